"""How many steps plain descent needs on a quadratic cost, without taking them.

Along each eigenvector of the Hessian, with curvature λ, one step multiplies the distance left by
1 − αλ. So any step of a run is known without the steps before it.
"""

import numpy as np
from numpy.typing import NDArray

from explorer.maths.arrays import Floats, Steps, graded_svd
from explorer.maths.curvature import three_digits

MOST_STEPS_COUNTED = 10**18
_FIRST_GRID = 64  # steps tried at first; later rounds share _GRID among all the rates
_GRID = 256
_RATES_COUNTED = 4  # of those that look best


class Spectrum:
    """The eigenvectors of a Hessian rootᵀ·root, steepest first. `root` has full row rank."""

    def __init__(self, root: Floats, intercept_slope: Floats | None = None) -> None:
        self.root = root
        self._left, self._slopes, self.axes = graded_svd(root)
        self.curvatures: Floats = self._slopes**2
        self._moves = self.axes.copy()  # of all of θ, where a solved θ₀ follows the weights
        if intercept_slope is not None:
            self._moves[:, 0] = self.axes @ intercept_slope

    def split(self, offset: Floats) -> tuple[Floats, Floats]:
        """θ − minimum along each eigenvector: as √(2·excess) (r,), and as a move of θ (r, n)."""
        heights, slopes = offset @ self.root.T @ self._left, self._slopes
        lengths = np.divide(heights, slopes, out=np.zeros_like(slopes), where=slopes > 0)
        return heights, lengths[:, None] * self._moves


def log_factors(rates: Floats) -> Floats:
    """ln |1 − αλ| for rates αλ, exact even where they are tiny."""
    with np.errstate(divide="ignore"):
        return np.maximum(np.log1p(np.where(rates < 1, -rates, rates - 2)), -700)


class Forecast:
    """Descent from one start. It has converged once the excess of J is at most `allowed_excess`,
    and no part of (θ − minimum)·error_scale lies beyond ±1.
    """

    def __init__(
        self, spectrum: Spectrum, offset: Floats, allowed_excess: float, error_scale: Floats
    ) -> None:
        self.curvatures = spectrum.curvatures
        self.alpha_limit = 2 / float(self.curvatures[0])
        heights, distances = spectrum.split(offset)
        with np.errstate(over="ignore", invalid="ignore"):
            self._heights = heights / np.sqrt(2 * allowed_excess)
            self._errors = distances @ error_scale
        worst = np.maximum(np.abs(self._heights), np.abs(self._errors).max(axis=1, initial=0))
        self._log_sizes = np.log(np.fmax(np.fmin(worst, 1e300), 1e-300))[:, None]

    def steps_needed(self, alphas: Floats) -> Floats:
        """For each α, the step from which the run stays converged; ∞ if that is out of reach."""
        rates = self.curvatures[:, None] * np.minimum(alphas, self.alpha_limit)
        logs = np.minimum(log_factors(rates), -1e-100)
        # By this step every eigenvector's part is so small that even their sum is within bounds.
        enough = ((self._log_sizes + np.log(len(logs))) / -logs).max(axis=0) + 1
        high = np.minimum(np.maximum(enough, 0), MOST_STEPS_COUNTED).astype(np.int64)
        low, each, size = np.full_like(high, -1), np.arange(len(high)), _FIRST_GRID
        in_reach = alphas <= self.alpha_limit
        while True:
            shares = np.arange(size + 1) / size
            grid = low[:, None] + np.ceil((high - low)[:, None] * shares).astype(np.int64)
            grid[:, -1] = high
            away = ~self._converged(rates, logs, np.maximum(grid, 0))
            away[:, 0] = True
            in_reach &= ~away[:, -1]
            last = size - 1 - away[:, -2::-1].argmax(axis=1)
            low, high = grid[each, last], grid[each, last + 1]
            if (high - low <= 1).all():
                return np.where(in_reach, high, np.inf)
            size = max(_GRID // len(alphas), 8)

    def best_alpha(self) -> tuple[float, float]:
        """The α of three digits that needs the fewest steps, and those steps."""
        # Up to half the limit, a larger α is faster along every eigenvector.
        unit = 10 ** (np.floor(np.log10(self.alpha_limit * 0.999)) - 2)
        alphas = unit * np.arange(self.alpha_limit / unit // 2, self.alpha_limit / unit * 0.9995)
        logs = np.minimum(log_factors(self.curvatures[:, None] * alphas), -1e-100)
        roughly = (self._log_sizes / -logs).max(axis=0)
        alphas = np.array([three_digits(a) for a in alphas[roughly.argsort()[:_RATES_COUNTED]]])
        steps = self.steps_needed(alphas)
        return float(alphas[steps.argmin()]), float(steps.min())

    def _converged(self, rates: Floats, logs: Floats, steps: Steps) -> NDArray[np.bool_]:
        """Whether each of the steps (alphas, k) has converged, and the step after it too.

        In a zigzag, only every other step may have.
        """
        left = np.exp(np.maximum(logs[..., None] * steps, -700))
        overshooting = left[: np.count_nonzero(rates.max(axis=1) > 1)]
        overshooting *= 1 - 2 * (steps & (rates > 1)[: len(overshooting), :, None])
        both = np.concatenate([left, left * (1 - rates)[..., None]], axis=1).reshape(len(left), -1)
        with np.errstate(over="ignore", invalid="ignore"):
            errors = np.abs(self._errors.T @ both).max(axis=0, initial=0)
            excess = ((self._heights[:, None] * both) ** 2).sum(axis=0)
        return (np.maximum(errors, excess) <= 1).reshape(2, *steps.shape).all(axis=0)
