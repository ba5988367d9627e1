"""The cost of logistic regression, in the units in which descent runs.

J(θ) = −(1/m) Σ [y log h + (1 − y) log(1 − h)] + ½ Σ ridge·θ² + Σ lasso·|θ|, with h = σ(θᵀx).
"""

import math

import numpy as np

from explorer.maths.arrays import Floats, Steps
from explorer.maths.objectives.log_loss import (
    best_offset,
    best_offsets,
    chance_of_error,
    log_loss,
    loss_curvature,
)
from explorer.maths.objectives.logistic_minimum import Hint, Minimum, MinimumSearch
from explorer.maths.objectives.objective import CLOSE_ENOUGH, Curved
from explorer.maths.scaling import Scaling

_LARGEST_THETA = 1e140  # beyond this J stops growing, so that θ² and θᵀx stay finite
_MARGINS_AT_ONCE = 2**15  # few enough to stay in the processor's cache


class Logistic(Curved):
    """`design` is (m, n) and y is 0 or 1. A `hint` only saves time."""

    def __init__(
        self, design: Floats, y: Floats, ridge: Floats, lasso: Floats, hint: Hint = None
    ) -> None:
        self.rows, self.ridge, self.lasso = len(y), ridge, lasso
        self.signs = np.where(y > 0, 1.0, -1.0)
        # θ @ signed gives each row's margin, which is positive where the row is classified rightly.
        self.signed = np.ascontiguousarray(design.T * self.signs)
        self._half_signs, self._share_of_ones = self.signs / 2, np.count_nonzero(y) / len(y)
        self._weights = np.full(len(y), 1 / len(y))
        self._penalised = bool(ridge.any() or lasso.any())

        if not isinstance(hint, Minimum):
            hint = MinimumSearch(self.signed, ridge, lasso, self.value).find(hint)
        self.minimum, self.lowest, self.attained, self.root = hint
        self.flat = len(self.root) < len(ridge)
        self.typical_cost = math.log(2)  # J at θ = 0
        self.allowed_excess = CLOSE_ENOUGH * (self.lowest or self.typical_cost)

    def hint_for(self, scaling: Scaling) -> Hint:
        """What this cost, in raw units, tells of the minimum in others: all, a guess or nothing.

        A penalty, and which point of a trough is taken, depend on the units.
        """
        theta = scaling.from_original(self.minimum)
        if self._penalised or self.flat:
            return theta if self.attained else None
        root = self.root.dot(scaling.to_original(np.eye(len(theta))).T)
        return Minimum(theta, self.lowest, self.attained, root)

    def value(self, theta: Floats) -> Floats:
        """J at θ (..., n)."""
        points = _bounded(theta).reshape(-1, theta.shape[-1])
        costs = np.empty(len(points))
        size = max(_MARGINS_AT_ONCE // self.rows, 1)
        for first in range(0, len(points), size):
            costs[first : first + size] = log_loss(points[first : first + size] @ self.signed)
        if self._penalised:
            costs += points**2 @ self.ridge / 2 + np.abs(points) @ self.lasso
        return costs.reshape(theta.shape[:-1])

    def gradient(self, theta: Floats, batch: Steps | None = None) -> Floats:
        """(1/m) Σ (h − y)·x + ridge·θ."""
        theta = _bounded(theta)
        signed = self.signed if batch is None else self.signed.take(batch, axis=1)
        gradient = signed.dot(chance_of_error(theta.dot(signed)))
        gradient *= -1 / signed.shape[1]
        return gradient + self.ridge * theta if self._penalised else gradient

    def hessian(self, theta: Floats) -> Floats:
        """(1/m) Σ h(1 − h)·xxᵀ + ridge."""
        weights = loss_curvature(_bounded(theta).dot(self.signed))
        hessian = (self.signed * weights).dot(self.signed.T) / self.rows
        return hessian + np.diag(self.ridge) if self._penalised else hessian

    def best_intercepts(self, thetas: Floats) -> Floats:
        """For each θ (k, n), the θ₀ with the lowest J. Its own θ₀ is the first guess."""
        found, size = np.empty(len(thetas)), max(_MARGINS_AT_ONCE // self.rows, 1)
        for first in range(0, len(thetas), size):
            block = _bounded(thetas[first : first + size])
            offsets = best_offsets(
                block @ self.signed * self.signs, self._share_of_ones, self._weights
            )
            found[first : first + size] = block[:, 0] + offsets
        return found

    def best_intercept(self, theta: Floats) -> float:
        theta = _bounded(theta)
        halves = theta.dot(self.signed) * self._half_signs
        return float(theta[0]) + best_offset(halves, self._share_of_ones, self._weights)


def _bounded(theta: Floats) -> Floats:
    if theta.ndim == 1 and math.hypot(*theta.tolist()) < _LARGEST_THETA:  # quicker, for each step
        return theta
    return theta.clip(-_LARGEST_THETA, _LARGEST_THETA)
