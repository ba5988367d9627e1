"""Feature scalings. Each is one affine map, and a new one is one more entry in METHODS."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.summary import Summary


@dataclass(frozen=True)
class Method:
    label: str
    formula: str
    divisor_symbol: str
    divisor: Callable[[Summary], Floats]
    shift_symbol: str = ""
    shift: Callable[[Summary], Floats] | None = None  # what is subtracted
    decorrelates: bool = False


def _sample_sigma(data: Summary) -> Floats:
    return data.sigma * (data.rows / max(data.rows - 1, 1)) ** 0.5


def _range(data: Summary) -> Floats:
    return data.high - data.low


_sigma, _mean, _lowest = attrgetter("sigma"), attrgetter("mean"), attrgetter("low")
METHODS = {
    "max": Method("by maximum", "x / max |x|", "max |x|", lambda d: np.maximum(-d.low, d.high)),
    "range": Method("by range", "x / (max − min)", "max − min", _range),
    "minmax": Method("min-max", "(x − min) / (max − min)", "max − min", _range, "min", _lowest),
    "mean": Method("mean normalization", "(x − μ) / (max − min)", "max − min", _range, "μ", _mean),
    "zscore": Method("z-score", "(x − μ) / σ", "σ", _sigma, "μ", _mean),
    "zscore-sample": Method("z-score, sample σ", "(x − μ) / s", "s", _sample_sigma, "μ", _mean),
    "whiten": Method("whitened", "(x − μ) / σ, decorrelated", "σ", _sigma, "μ", _mean, True),
}


@dataclass(frozen=True, eq=False)
class Scaling:
    """x becomes (x − shift)·matrix. It changes the coordinates of θ, never the model."""

    shift: Floats  # (n,)
    matrix: Floats  # (n, n)
    inverse: Floats  # (n, n)
    intercept: bool = True  # whether θ begins with θ₀

    @property
    def penalised(self) -> Floats:
        """1 for each weight, and 0 for the intercept."""
        return np.array([0.0] * self.intercept + [1.0] * len(self.shift))

    def apply(self, x: Floats) -> Floats:
        return (x - self.shift) @ self.matrix

    def design(self, x: Floats) -> Floats:
        """Rows (m, n) scaled, with x₀ = 1 before them if there is an intercept."""
        scaled = self.apply(x)
        return np.column_stack([np.ones(len(x)), scaled]) if self.intercept else scaled

    def to_original(self, theta: Floats) -> Floats:
        """θ (..., n + 1) for scaled features, as the same model on raw ones."""
        first = int(self.intercept)
        weights = theta[..., first:] @ self.matrix.T
        return np.concatenate(
            [theta[..., :first] - weights @ self.shift[:, None], weights], axis=-1
        )

    def from_original(self, theta: Floats) -> Floats:
        first = int(self.intercept)
        weights = theta[..., first:]
        intercept = theta[..., :first] + weights @ self.shift[:, None]
        return np.concatenate([intercept, weights @ self.inverse.T], axis=-1)


def fit_scaling(data: Summary, method: Method, amount: float, intercept: bool = True) -> Scaling:
    """The scaling that is `amount` of the way from raw (0) to the method (1): (x − t·μ) / sᵗ.

    With no intercept to absorb it, centring would change the model, so then it only divides.
    """
    divisor = method.divisor(data)
    divisor = np.where(divisor > 0, divisor, 1) ** amount
    shift = amount * method.shift(data) if method.shift and intercept else 0 * data.mean
    matrix, inverse = np.diag(1 / divisor), np.diag(divisor)
    if method.decorrelates:
        matrix = matrix @ _correlation_root(data, -amount)
        inverse = _correlation_root(data, amount) @ inverse
    return Scaling(shift, matrix, inverse, intercept)


def _correlation_root(data: Summary, power: float) -> Floats:
    """The symmetric root of the correlation matrix to a power; flat directions are left alone."""
    spread = np.linalg.norm(data.root, axis=1)
    directions = data.root / spread[:, None]
    return np.asarray(np.eye(len(data.mean)) + directions.T * (spread**power - 1) @ directions)
