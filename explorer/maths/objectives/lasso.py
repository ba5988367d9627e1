"""Least squares plus (λ/m) Σ |θⱼ|. Its minimum has weights that are exactly 0."""

import numpy as np

from explorer.maths.arrays import Floats, Steps
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.objectives.objective import CLOSE_ENOUGH, Objective


class Lasso(Objective):
    attained = True

    def __init__(self, squares: LeastSquares, lasso: Floats) -> None:
        """`lasso` (n,) is λ/m for each weight, and 0 for the intercept."""
        self.squares, self.lasso, self.root = squares, lasso, squares.root
        self.rows, self.typical_cost = squares.rows, squares.typical_cost
        self.alpha_limit, self.suggested_alpha = squares.alpha_limit, squares.suggested_alpha
        self.condition_number = squares.condition_number
        self.intercept_slope = squares.intercept_slope
        origin = np.zeros(len(lasso))
        weights = lasso_step(self.root, squares.residual(origin), lasso, origin)
        self.minimum = squares.with_best_intercept(weights)
        self.lowest = float(self.value(self.minimum))
        self.allowed_excess = CLOSE_ENOUGH * self.lowest or squares.allowed_excess

    def value(self, theta: Floats) -> Floats:
        return self.squares.value(theta) + np.abs(theta) @ self.lasso

    def gradient(self, theta: Floats, batch: Steps | None = None) -> Floats:
        return self.squares.gradient(theta, batch)

    def hessian(self, theta: Floats) -> Floats:
        return self.squares.hessian(theta)


def lasso_step(root: Floats, residual: Floats, lasso: Floats, theta: Floats) -> Floats:
    """The step d that minimises ½‖residual + root·d‖² + Σ lasso·|θ + d|.

    With the signs of θ + d fixed this is least squares. A weight that reaches 0 is held there,
    and one held is let go once its slope beats its penalty (Osborne, Presnell and Turlach 2000).
    """
    units = np.linalg.norm(root, axis=0)
    units[units == 0] = 1
    # A little damping keeps duplicated columns solvable, and does not move the minimum.
    root = np.vstack([root / units, 1e-10 * np.eye(len(theta))])
    residual = np.concatenate([residual, np.zeros(len(theta))])
    lasso, start = lasso / units, theta * units
    point, signs = start.copy(), np.sign(start)
    for _ in range(20 * len(theta)):
        moving = (signs != 0) | (lasso == 0)
        left, values, axes = np.linalg.svd(root[:, moving], full_matrices=False)
        pull = axes @ (lasso * signs)[moving]
        pull[np.abs(pull) < 1e-13 * np.abs(pull).max(initial=0)] = 0  # rounding, along a trough
        move = np.zeros_like(point)
        move[moving] = -((residual + root @ (point - start)) @ left + pull / values) / values @ axes
        crossing = np.flatnonzero((lasso > 0) & (signs * (point + move) < 0))
        if len(crossing):
            shares = -point[crossing] / move[crossing]
            point += shares.min() * move
            point[crossing[shares.argmin()]] = signs[crossing[shares.argmin()]] = 0
            continue
        point += move
        slope = (residual + root @ (point - start)) @ root
        urge = np.where(moving, 0, np.abs(slope) - lasso * (1 + 1e-9))
        if urge.max() <= 0:
            break
        signs[urge.argmax()] = -np.sign(slope[urge.argmax()])
    return point / units - theta
