"""The cost of linear regression, J(θ) = (1/2m) Σ (θᵀx − y)², in the units in which descent runs."""

import numpy as np

from explorer.maths.arrays import Floats, graded_svd
from explorer.maths.scaling import Scaling
from explorer.maths.summary import Summary

CLOSE_ENOUGH = 1e-3  # converged: J is within this share of the lowest J
_CLOSE_TO_EXACT = 1e-6  # or, where the lowest J is 0, within this share of the target's variance


class LeastSquares:
    """J(θ) = lowest + ½‖root·(θ − minimum)‖², which cannot go negative or noisy near the minimum.

    The Hessian is rootᵀ·root. A flat direction is a row that `root` lacks.
    """

    def __init__(self, data: Summary, scaling: Scaling) -> None:
        mean = scaling.apply(data.mean)
        self.root = np.zeros((len(data.root) + 1, len(mean) + 1))
        self.root[0] = [1, *mean]
        self.root[1:, 1:] = (data.root * data.sigma) @ scaling.matrix
        self.residual_modes, self.slopes, self.modes = graded_svd(self.root)
        self.curvatures: Floats = self.slopes**2  # the Hessian's eigenvalues, largest first
        self.flat = len(self.root) < len(mean) + 1

        standard = data.root.T @ (data.projected / (data.root**2).sum(axis=1))
        weights = scaling.inverse @ (standard / np.where(data.sigma > 0, data.sigma, 1))
        self.minimum: Floats = np.array([data.target_mean - mean @ weights, *weights])
        if self.flat:  # of all the minima, the one of smallest norm
            self.minimum = self.modes.T @ (self.modes @ self.minimum)

        self.lowest = data.unexplained
        self.typical_cost = data.target_variance or data.target_mean**2 or 1.0
        self.allowed_excess = CLOSE_ENOUGH * self.lowest or _CLOSE_TO_EXACT * self.typical_cost

    def value(self, theta: Floats) -> Floats:
        """J at θ (..., n + 1)."""
        return np.asarray(self.lowest + (self.residual(theta) ** 2).sum(axis=-1) / 2)

    def gradient(self, theta: Floats) -> Floats:
        return self.residual(theta) @ self.root

    def residual(self, theta: Floats) -> Floats:
        return (theta - self.minimum) @ self.root.T

    @property
    def alpha_limit(self) -> float:
        """Plain descent diverges above 2 / λmax."""
        return float(2 / self.curvatures[0])

    @property
    def condition_number(self) -> float:
        steepest, gentlest = float(self.curvatures[0]), float(self.curvatures[-1])
        return np.inf if self.flat or not gentlest else steepest / gentlest

    @property
    def suggested_alpha(self) -> float:
        """15% of the limit in a round bowl, so that steps can be seen; up to 95% in a thin one."""
        roundness = float(self.slopes[-1] / self.slopes[0])
        return float(f"{self.alpha_limit * min(0.15 + 0.9 * (1 - roundness) ** 2, 0.95):.3g}")
