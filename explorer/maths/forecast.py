"""How many steps plain descent needs on a quadratic cost, without taking them.

Along each eigenvector of the Hessian, with curvature λ, one step multiplies the distance left by
1 − αλ. So any step of a run is known without the steps before it.
"""

import math
from functools import cache, cached_property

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
        self._divisors = np.where(self._slopes > 0, self._slopes, np.inf)
        self._moves = self.axes.copy()  # of all of θ, where a solved θ₀ follows the weights
        if intercept_slope is not None:
            self._moves[:, 0] = self.axes @ intercept_slope

    def split(self, offset: Floats) -> tuple[Floats, Floats]:
        """θ − minimum along each eigenvector: as √(2·excess) (r,), and as a move of θ (r, n)."""
        heights = offset.dot(self.root.T).dot(self._left)
        return heights, (heights / self._divisors)[:, None] * self._moves

    @cached_property
    def round_alphas(self) -> tuple[Floats, Floats]:
        """Each α of three digits that may be the best; and, for each eigenvector and α, the steps
        in which the distance falls by a factor of e.
        """
        # Up to half the limit, a larger α is faster along every eigenvector.
        limit = 2 / float(self.curvatures[0])
        unit = 10.0 ** (math.floor(math.log10(limit * 0.999)) - 2)
        alphas = unit * np.arange(limit / unit // 2, limit / unit * 0.9995)
        return alphas, -1 / np.minimum(log_factors(self.curvatures[:, None] * alphas), -1e-100)


def log_factors(rates: Floats) -> Floats:
    """ln |1 − αλ| for rates αλ, exact even where they are tiny."""
    with np.errstate(divide="ignore"):
        return np.maximum(np.log1p(np.maximum(-rates, rates - 2)), -700)


class Forecast:
    """Descent from one start. It has converged once the excess of J is at most `allowed_excess`,
    and no part of (θ − minimum)·error_scale lies beyond ±1.
    """

    def __init__(
        self, spectrum: Spectrum, offset: Floats, allowed_excess: float, error_scale: Floats
    ) -> None:
        self._spectrum, self.curvatures = spectrum, spectrum.curvatures
        self.alpha_limit = 2 / float(self.curvatures[0])
        heights, distances = spectrum.split(offset)
        with np.errstate(over="ignore", invalid="ignore"):
            self._heights = (heights / math.sqrt(2 * allowed_excess))[:, None]
            self._errors = distances.dot(error_scale).T
        worst = np.abs(np.concatenate([self._heights.T, self._errors])).max(axis=0)
        self._log_sizes = np.log(np.fmax(np.fmin(worst, 1e300), 1e-300))[:, None]

    def steps_needed(self, alphas: Floats, slack: float = 0.0) -> Floats:
        """For each α, the step from which the run stays converged; ∞ if that is out of reach.

        A count may be too high by the share `slack`, which saves most of the search.
        """
        rates = self.curvatures[:, None] * np.minimum(alphas, self.alpha_limit)
        logs = np.minimum(log_factors(rates), -1e-100)
        # By this step every eigenvector's part is so small that even their sum is within bounds.
        enough = ((-math.log(len(logs)) - self._log_sizes) / logs).max(axis=0, initial=-1) + 1
        high = np.minimum(enough, MOST_STEPS_COUNTED).astype(np.int64)[:, None]
        low, rows, size = np.full_like(high, -1), np.arange(len(high))[:, None], _FIRST_GRID
        in_reach, factors = alphas <= self.alpha_limit, (1 - rates)[..., None]
        with np.errstate(over="ignore", invalid="ignore"):
            while True:
                grid = low + np.ceil((high - low) * _shares(size)).astype(np.int64)
                grid[:, -1:] = high
                close = self._converged(factors, logs[..., None], np.maximum(grid, 0))
                close[:, 0] = False
                in_reach &= close[:, -1]
                last = (size - 1 - close[:, -2::-1].argmin(axis=1))[:, None]
                low, high = grid[rows, last], grid[rows, last + 1]
                if (high - low <= np.maximum(slack * high, 1)).all():
                    return np.where(in_reach, high[:, 0], np.inf)
                size = max(_GRID // len(alphas), 8)

    def best_alpha(self) -> tuple[float, float]:
        """The α of three digits that needs the fewest steps, and those steps."""
        alphas, lifetimes = self._spectrum.round_alphas
        likeliest = (self._log_sizes * lifetimes).max(axis=0).argsort()[:_RATES_COUNTED]
        alphas = np.array([three_digits(alpha) for alpha in alphas[likeliest].tolist()])
        steps = self.steps_needed(alphas)
        best = steps.argmin()
        return float(alphas[best]), float(steps[best])

    def _converged(self, factors: Floats, logs: Floats, steps: Steps) -> NDArray[np.bool_]:
        """Whether each of the steps (alphas, k) has converged, and the step after it too.

        In a zigzag, only every other step may have.
        """
        left = np.exp(np.maximum(logs * steps, -700))
        np.copysign(left, np.where(steps & 1, factors, 1), out=left)
        both = np.concatenate([left, left * factors], axis=1).reshape(len(left), -1)
        errors = np.abs(self._errors.dot(both)).max(axis=0, initial=0)
        both *= self._heights
        close = np.maximum(errors, np.add.reduce(both * both)) <= 1
        return np.asarray(close[: steps.size] & close[steps.size :]).reshape(steps.shape)


@cache
def _shares(size: int) -> Floats:
    return np.arange(size + 1) / size
