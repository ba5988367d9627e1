"""The minimum of the logistic cost, by Newton's method with a line search.

Steps are solved in whitened coordinates, so raw columns and high powers keep their digits.
With lasso they are proximal Newton steps (Lee, Sun and Saunders 2014).
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from explorer import progress
from explorer.maths.arrays import Floats
from explorer.maths.objectives.lasso import lasso_step
from explorer.maths.objectives.log_loss import loss_curvature, sigmoid

_MOST_STEPS = 200
_LAST_FALL = 1e-11  # after a step that promises less than this share of J, rounding is all
_FAR_DOWN = 0.01  # without a minimum, the point shown is this close to the infimum


class Minimum(NamedTuple):
    theta: Floats
    lowest: float
    attained: bool  # otherwise θ is only far down
    root: Floats  # rootᵀ·root is the Hessian there. A flat direction is a row that it lacks.


Hint = Minimum | Floats | None  # the minimum itself, a θ near it, or nothing


class MinimumSearch:
    """`signed` is (n, m), such that θ @ signed gives the margins; `cost` is J."""

    def __init__(
        self, signed: Floats, ridge: Floats, lasso: Floats, cost: Callable[[Floats], Floats]
    ) -> None:
        self._signed, self._ridge, self._lasso, self._cost = signed, ridge, lasso, cost
        self._free = (ridge == 0) & (lasso == 0)
        triangle = np.linalg.qr(signed.T, mode="r") / np.sqrt(signed.shape[1])
        self._root = np.vstack([triangle, np.diag(np.sqrt(ridge))])
        self._units, values, axes, rank = _balanced_svd(self._root)
        self._flat = rank < len(ridge)
        self._to_white = values[:rank, None] * axes[:rank] * self._units
        self._from_white = (axes[:rank] / self._units).T / values[:rank]
        self._white = self._from_white.T @ signed
        self._white_ridge = (self._from_white.T * ridge) @ self._from_white

    def find(self, guess: Floats | None) -> Minimum:
        theta, lowest, attained = self._lowest(guess)
        slopes, axes = self._white_curvature(theta @ self._signed)
        return Minimum(theta, lowest, attained, slopes[:, None] * axes.T @ self._to_white)

    def _lowest(self, guess: Floats | None) -> tuple[Floats, float, bool]:
        start, cost = np.zeros(len(self._ridge)), math.log(2)
        if guess is not None and (guessed := float(self._cost(guess))) < cost:
            start, cost = guess, guessed
        path, attained = self._descend(start, cost)
        if attained:
            minimum = self._shortest(path[-1][0])
            return minimum, float(self._cost(minimum)) if self._flat else path[-1][1], True
        if start is guess:  # a far point that depended on the guess would creep in a morph
            return self._lowest(None)
        if self._separates(path[-1][0]):
            return self._shortest(path[-1][0]), 0.0, False
        lowest = path[-1][1] if path[-1][1] > _LAST_FALL else 0.0
        far = next(theta for theta, cost in path if cost <= lowest + _FAR_DOWN)
        return self._shortest(far), lowest, False

    def _descend(self, theta: Floats, cost: float) -> tuple[list[tuple[Floats, float]], bool]:
        """Each θ on the way with its J, and whether the way ends at a minimum."""
        path = [(theta, cost)]
        for count in range(_MOST_STEPS):
            if cost < _FAR_DOWN and self._separates(theta):
                return path, False
            step, promised = self._newton_step(theta)
            if promised < _LAST_FALL and self._runs_away(step):
                return path, False
            if promised < _LAST_FALL * cost:
                if (last := float(self._cost(theta + step))) <= cost * (1 + _LAST_FALL):
                    path.append((theta + step, last))
                break
            for halvings in range(40):
                trial = theta + step / 2**halvings
                if (lower := float(self._cost(trial))) < cost - 1e-4 * promised / 2**halvings:
                    break
            else:
                return path, not self._runs_away(step)
            theta, cost = trial, lower
            path.append((theta, cost))
            progress.report(count / (count + 10))
        return path, True

    def _newton_step(self, theta: Floats) -> tuple[Floats, float]:
        """The step, and the fall in J that the slope along it promises."""
        margins = theta @ self._signed
        gradient = self._from_white.T @ (self._ridge * theta)
        gradient -= self._white @ sigmoid(-margins) / len(margins)
        slopes, axes = self._white_curvature(margins)
        residual, pull = gradient @ axes / slopes, self._lasso * np.sign(theta)
        # While no weight is at 0 or passes it, lasso is only one more slope.
        pulled = residual + pull @ self._from_white @ axes / slopes
        step = -self._from_white @ (axes @ (pulled / slopes))
        if (((theta + step) * pull > 0) & (not self._flat) | (self._lasso == 0)).all():
            return step, float(pulled @ pulled)
        root = slopes[:, None] * axes.T @ self._to_white
        step = lasso_step(root, residual, self._lasso, theta)
        penalty = self._lasso @ (np.abs(theta + step) - np.abs(theta))
        return step, -float(residual @ root @ step + penalty)

    def _white_curvature(self, margins: Floats) -> tuple[Floats, Floats]:
        """The square roots of the whitened Hessian's eigenvalues, and its axes."""
        hessian = (self._white * loss_curvature(margins)) @ self._white.T / len(margins)
        curvatures, axes = np.linalg.eigh(hessian + self._white_ridge)
        return np.sqrt(np.maximum(curvatures, 1e-16 * curvatures.max(initial=1e-200))), axes

    def _separates(self, theta: Floats) -> bool:
        return bool(self._free.all() and (theta @ self._signed > 0).all())

    def _runs_away(self, step: Floats) -> bool:
        """Whether going on for ever would help some rows and harm none, at no penalty.

        Towards a minimum Newton's steps shrink. Towards infinity each adds about 1 to a margin.
        """
        gains = (step * self._free) @ self._signed
        return bool(gains.max() > 0.3 and gains.min() > -1e-3)

    def _shortest(self, theta: Floats) -> Floats:
        """Of the points with the same predictions and penalty, the one of smallest norm."""
        if not self._flat:
            return theta
        slope = self._signed @ sigmoid(-theta @ self._signed) / self._signed.shape[1]
        movable = (theta != 0) | (np.abs(slope) >= self._lasso * (1 - 1e-6))
        units, _, axes, rank = _balanced_svd(self._root[:, movable])
        null = np.where(np.abs(axes[rank:]) > 1e-13, axes[rank:], 0)  # units would magnify noise
        trough = np.linalg.qr((null / units).T)[0]
        shorter = theta.copy()
        shorter[movable] -= trough @ (theta[movable] @ trough)
        return shorter if self._cost(shorter) <= self._cost(theta) + _LAST_FALL else theta


def _balanced_svd(matrix: Floats) -> tuple[Floats, Floats, Floats, int]:
    """The columns' lengths; then, with those divided out, singular values, axes and rank."""
    units = np.linalg.norm(matrix, axis=0)
    units[units == 0] = 1
    _, values, axes = np.linalg.svd(matrix / units, full_matrices=False)
    return units, values, axes, int((values > 1e-13).sum())
