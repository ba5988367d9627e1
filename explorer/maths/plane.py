"""A quadratic cost over two of its parameters: the exact ellipses that are drawn."""

import math

import numpy as np

from explorer.maths.arrays import Floats, graded_svd, span
from explorer.maths.least_squares import LeastSquares


class Plane:
    """J = floor + ½‖root·(point − centre)‖² over the two shown parameters.

    The other parameters are held where θ has them or, with `others_best`, at their best values.
    A contour's radius is ‖root·(point − centre)‖, so even radii give evenly spaced rings.
    """

    def __init__(self, objective: LeastSquares, axes: tuple[int, int], others_best: bool) -> None:
        self.objective, self.axes = objective, list(axes)
        self.held = [index for index in range(len(objective.minimum)) if index not in axes]
        self.others_best = others_best and bool(self.held)
        shown, held = objective.root[:, self.axes], objective.root[:, self.held]
        if self.others_best:
            absorbed = span(held)
            left = shown - absorbed @ (absorbed.T @ shown)
            shown = left * (np.abs(left).max(axis=0) > 1e-14 * np.abs(shown).max(axis=0))
            held = np.zeros_like(held)

        basis = span(shown)
        rank = basis.shape[1]
        self.root: Floats = np.zeros((2, 2))
        self.root[:rank] = basis.T @ shown
        left, slopes, right = graded_svd(self.root[:rank])
        self.ratio = float(slopes[0] / slopes[1]) if rank == 2 and slopes[1] else math.inf
        # How far the centre moves, and how much the floor rises, as the held parameters move.
        gentleness = np.divide(1, slopes, out=np.zeros_like(slopes), where=slopes > 0)
        self._drift = -(right.T * gentleness) @ left.T @ basis.T @ held
        self._rise = held - basis @ (basis.T @ held)

    def centre(self, theta: Floats) -> Floats:
        """The lowest point (..., 2) of the slice through θ (..., n + 1)."""
        minimum = self.objective.minimum
        return minimum[self.axes] + (theta - minimum)[..., self.held] @ self._drift.T

    def radius(self, theta: Floats) -> Floats:
        """The radius of the contour through θ in its own slice."""
        offset = (theta[..., self.axes] - self.centre(theta)) @ self.root.T
        return np.hypot(offset[..., 0], offset[..., 1])

    def value(self, point: Floats, theta: Floats) -> float:
        """J at a point (2,) of the slice through θ."""
        rise = self._rise @ (theta - self.objective.minimum)[self.held]
        offset = self.root @ (point - self.centre(theta))
        return float(self.objective.lowest + (rise @ rise + offset @ offset) / 2)
