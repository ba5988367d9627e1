"""The cost of linear regression, J = (1/2m) Σ (θᵀx − y)², in the units in which descent runs."""

from collections.abc import Callable
from copy import copy
from functools import cached_property

import numpy as np

from explorer.maths.arrays import Floats, Steps, column_lengths, span
from explorer.maths.batches import Stretch
from explorer.maths.curvature import share_of_limit, three_digits
from explorer.maths.forecast import Spectrum
from explorer.maths.objectives.objective import CLOSE_ENOUGH, Objective
from explorer.maths.scaling import Scaling
from explorer.maths.summary import Summary

_CLOSE_TO_EXACT = 1e-6  # where the lowest J is 0: converged within this share of y's variance


class LeastSquares(Objective):
    """J(θ) = lowest + ½‖root·(θ − minimum)‖², which cannot go negative or noisy near the minimum.

    The Hessian is rootᵀ·root. A flat direction is a row that `root` lacks. Ridge adds
    (λ/2m) Σ θⱼ² for all but the intercept.
    """

    attained = True

    def __init__(
        self,
        data: Summary,
        scaling: Scaling,
        observations: Callable[[], tuple[Floats, Floats]],
        ridge: float = 0.0,
        factor: float = 1.0,
    ) -> None:
        """`observations` gives the raw x and y; only a batch of rows ever needs them.

        `factor` multiplies all of J: it is 2 for a cost of 1/m.
        """
        self._scaling, self._observations, self.rows = scaling, observations, data.rows
        mean = scaling.apply(data.mean)
        # The weights alone solve ‖system·w − goal‖², since the intercept absorbs the means.
        system, goal = (data.root * data.sigma) @ scaling.matrix, data.projected
        if ridge:
            system = np.vstack([system, np.eye(len(mean)) * (ridge / data.rows) ** 0.5])
            goal = np.append(goal, np.zeros(len(mean)))
        if not scaling.intercept:
            system, goal = np.vstack([system, mean]), np.append(goal, data.target_mean)
        self.lowest = data.unexplained
        if len(system) > len(data.root):
            basis = span(system)
            left_over = goal - basis @ (basis.T @ goal)
            if np.linalg.norm(left_over) > 1e-13 * np.linalg.norm(goal):
                self.lowest += float(left_over @ left_over) / 2
            system, goal = basis.T @ system, basis.T @ goal

        lengths = column_lengths(system)
        lengths[lengths == 0] = 1
        self.root: Floats = system
        self.minimum: Floats = np.linalg.lstsq(system / lengths, goal, rcond=1e-16)[0] / lengths
        if scaling.intercept:
            self.root = np.zeros((len(system) + 1, len(mean) + 1))
            self.root[0], self.root[1:, 1:] = [1, *mean], system
            self.minimum = np.append(data.target_mean - mean @ self.minimum, self.minimum)
        self._factor, self.lowest, self.root = factor, factor * self.lowest, factor**0.5 * self.root
        self.ridge = scaling.penalised * (ridge / data.rows)
        self.lasso = np.zeros(len(self.minimum))
        self.typical_cost = data.target_variance or data.target_mean**2 or 1.0
        self.allowed_excess = (
            CLOSE_ENOUGH * self.lowest or _CLOSE_TO_EXACT * factor * self.typical_cost
        )
        self._measure(len(self.minimum))

    def with_intercept_solved(self) -> "LeastSquares":
        """θ₀ = ȳ − Σ θⱼ·x̄ⱼ at every point, which is the same as descent on centred data."""
        solved = copy(self)
        solved.root, solved.intercept_slope = (
            self.root[1:],
            np.append(0, -self.root[0, 1:] / self.root[0, 0]),
        )
        solved._measure(len(self.minimum) - 1)
        return solved

    def _measure(self, descending: int) -> None:
        """The bowl's shape, for so many parameters that descend."""
        self.spectrum = spectrum = Spectrum(self.root, self.intercept_slope)
        flat = len(self.root) < descending
        if flat:  # of all the minima, the one of smallest norm
            smallest = spectrum.axes.T @ (spectrum.axes @ self.minimum)
            self.minimum = self.with_best_intercept(smallest)
        steepest, gentlest = float(spectrum.curvatures[0]), float(spectrum.curvatures[-1])
        self.alpha_limit = 2 / steepest  # plain descent diverges above this
        self.condition_number: float = np.inf if flat or not gentlest else steepest / gentlest
        share = share_of_limit(steepest / gentlest if gentlest else np.inf)
        self.suggested_alpha = three_digits(self.alpha_limit * share)

    def value(self, theta: Floats) -> Floats:
        residual = self.residual(theta)
        return self.lowest + np.einsum("...i,...i", residual, residual) / 2

    def gradient(self, theta: Floats, batch: Steps | None = None) -> Floats:
        # On arrays this small, dot takes half as long as @, and every step needs it.
        if batch is None:
            return (theta - self.minimum).dot(self.root.T).dot(self.root)
        x, y = self._design[0].take(batch, axis=0), self._design[1].take(batch)
        gradient = (x.dot(theta) - y).dot(x) / len(y) + self.ridge * theta
        return self._factor * self.along_weights(gradient)

    def hessian(self, theta: Floats) -> Floats:
        return self.root.T @ self.root

    def on_batches(self, theta: Floats, batches: Stretch) -> tuple[Floats, Floats]:
        """The gradient (k, n) and Hessian (k, n, n) on each of k batches."""
        x, y = (each.take(batches.rows, axis=0) for each in self._design)
        rows = np.zeros((len(y) + 1, len(theta) + 1))  # with h − y last; row −1 adds nothing
        rows[:-1, :-1], rows[:-1, -1] = self.along_weights(x), x.dot(theta) - y
        rows = rows.take(batches.places, axis=0)
        means = rows[..., :-1].mT @ rows / batches.sizes[:, None, None]
        gradients, hessians = (
            means[..., -1] + self.ridge * theta,
            means[..., :-1] + np.diag(self.ridge),
        )
        return self._factor * gradients, self._factor * hessians

    def residual(self, theta: Floats) -> Floats:
        return (theta - self.minimum) @ self.root.T

    @cached_property
    def _design(self) -> tuple[Floats, Floats]:
        x, y = self._observations()
        return self._scaling.design(x), y
