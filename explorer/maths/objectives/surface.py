"""A typed f(x, y) as a cost over θ = (x, y), and the gallery of ready-made ones."""

import math
from functools import cache
from typing import Literal

import msgspec
import numpy as np

from explorer.errors import InputError
from explorer.maths.arrays import Floats, Steps
from explorer.maths.curvature import newton_direction, share_of_limit, three_digits
from explorer.maths.formula.evaluation import Formula
from explorer.maths.objectives.objective import Objective
from explorer.maths.objectives.surface_minima import (
    bottomless,
    grid_minima,
    heights,
    polish,
    still_falling,
)
from explorer.resources import ASSETS

Box = tuple[float, ...]  # x_low, x_high, y_low, y_high
Kind = Literal["lowest", "local", "saddle", "peak", "plateau", "slope"]

DEFAULT_BOX: Box = (-4.0, 4.0, -4.0, 4.0)
_GRID = 129
_CLOSE_ENOUGH = 1e-4  # of the depth of the lowest tenth; a share of f would depend on where 0 is
_SAME_PLACE = 0.005  # of the box
_LARGEST = 1e150


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    formula: str
    box: Box
    start: tuple[float, float]
    iterations: int
    hint: str


@cache
def gallery() -> dict[str, Entry]:
    return msgspec.toml.decode((ASSETS / "surfaces.toml").read_bytes(), type=dict[str, Entry])


class Surface(Objective):
    """`minimum` is the lowest point in the box, and `minima` the local ones, lowest first."""

    def __init__(self, formula: Formula, box: Box) -> None:
        self.formula, self.box = formula, box
        self.rows, self.lasso = 0, np.zeros(2)
        low, high = np.array(box[::2], dtype=float), np.array(box[1::2], dtype=float)
        if not (all(abs(edge) < 1e50 for edge in box) and (high - low > 1e-50).all()):
            raise InputError("The ranges of x and y must each run from a lower to a higher number.")
        self._size: Floats = high - low
        self._width = float(self._size.mean())
        self.grid: Floats = np.stack(np.meshgrid(*np.linspace(low, high, _GRID).T), axis=-1)
        values = heights(formula, self.grid)
        defined = np.isfinite(values)
        if not defined.any():
            raise InputError("The formula is undefined or too large everywhere in view.")

        above = values[defined] - values.min()
        self.typical_cost = float(np.median(above) or above.max() or 1.0)
        noise = 1e-13 * (self.typical_cost + abs(float(np.median(values[defined]))))
        depth = float(np.quantile(above, 0.1)) or self.typical_cost
        self.allowed_excess = _CLOSE_ENOUGH * depth + noise
        self._find_minima(grid_minima(self.grid, values), low, high, noise)
        self._survey(values[::2, ::2], self.grid[::2, ::2])

        gentlest, steepest = self._curvatures(self.minimum)
        self._is_bowl = self.attained and gentlest > 0
        self.condition_number = steepest / gentlest if self._is_bowl else math.inf
        self.alpha_limit = 2 / max(max(steepest, -gentlest) or 1.0, 1 / _LARGEST)
        self.suggested_alpha = self.suggested_alpha_from(default_start(self))

    def value(self, theta: Floats) -> Floats:
        if theta.ndim == 1:
            return self.formula.value(*theta.tolist())
        return self.formula.value(theta[..., 0], theta[..., 1])

    def gradient(self, theta: Floats, batch: Steps | None = None) -> Floats:
        return self.formula.gradient(*theta.tolist())

    def hessian(self, theta: Floats) -> Floats:
        return self.formula.hessian(*theta.tolist())

    def suggested_alpha_from(self, start: Floats) -> float:
        """For plain descent, from the sharpest and steepest ground that is no higher than start."""
        level = float(np.nan_to_num(self.value(start), nan=np.inf))
        slope, curvature = (
            max(float(np.interp(level, self._levels, worst)), float(here), 1 / _LARGEST)
            for worst, here in zip(self._worst, self._roughness(start), strict=True)
        )
        if max(slope, curvature) == 1 / _LARGEST:
            return 0.1  # level ground
        # Only in a bowl can long steps be trusted to come back.
        share, stride = (share_of_limit(self.condition_number), 0.6)
        if not self._is_bowl:
            share, stride = share_of_limit(1), 0.04
        return three_digits(min(share * 2 / curvature, stride * self._width / slope))

    def kind_of_point(self, theta: Floats) -> Kind:
        value = float(self.value(theta))
        if self.attained and abs(value - self.lowest) <= self.allowed_excess:
            return "lowest"
        near = self.minima[(np.abs(self.minima - theta) < 4 * _SAME_PLACE * self._size).all(axis=1)]
        if (value <= self.value(near) + self.allowed_excess).any():
            return "local"

        gradient = self.gradient(theta)
        if not math.hypot(*gradient) * self._width < 0.1 * self.typical_cost:
            return "slope"
        gentlest, steepest = self._curvatures(theta)
        if max(steepest, -gentlest) * self._width**2 < 2 * self.typical_cost:
            return "plateau"
        with np.errstate(all="ignore"):
            way = newton_direction(self.hessian(theta), gradient)
            fall = float(way @ gradient)
        if not (np.abs(way) < _SAME_PLACE * self._size).all():
            return "slope"
        if gentlest < 0:
            return "saddle" if steepest > 0 else "peak"
        # A minimum outside the box, or a trough; unless it is the last of the way to the lowest.
        arrived = fall < self.allowed_excess < abs(value - self.lowest) - 2 * fall
        return "local" if arrived else "slope"

    def _find_minima(self, rough: Floats, low: Floats, high: Floats, noise: float) -> None:
        points = polish(self.formula, rough, low, high)
        endless = bottomless(self.formula, points, self._size, noise)
        points[endless] = rough[endless]  # or `lowest` would be as deep as rounding allows
        falling = still_falling(self.formula, points, self._size, noise)
        values = heights(self.formula, points)
        # Minima that differ only by rounding are equal, and the most central one leads.
        off_centre = np.abs(points - (low + high) / 2).sum(axis=1)
        order = np.lexsort((off_centre, falling, np.maximum(values, values.min() + noise)))
        best = order[0]
        self.minimum: Floats = points[best]
        self.lowest = float(values[best])
        on_edge = ((self.minimum == low) | (self.minimum == high)).any()
        self.attained = not (endless.any() or (on_edge and falling[best]))

        minima = [self.minimum] if self.attained else []
        for point in points[order[~(falling | endless)[order]]]:
            if any((np.abs(point - other) < _SAME_PLACE * self._size).all() for other in minima):
                continue
            if not self._is_level(point, noise):
                minima.append(point)
        self.minima: Floats = np.array(minima).reshape(-1, 2)

    def _is_level(self, point: Floats, noise: float) -> bool:
        """Whether the point is one of many in a trough or on a plain, and not worth a mark."""
        gentlest, steepest = self._curvatures(point)
        if steepest * self._width**2 > 1e6 * noise:
            return gentlest < 1e-7 * steepest
        beside = point + _SAME_PLACE * self._size * np.array([[1, 0], [0, 1], [1, 1], [1, -1]])
        return bool(heights(self.formula, beside).min() <= self.value(point) + noise)

    def _survey(self, values: Floats, points: Floats) -> None:
        """For each level of f, the largest slope and curvature at or below it."""
        values, points = np.append(values, self.lowest), np.vstack([*points, self.minimum])
        order = np.argsort(values)[: np.isfinite(values).sum()]
        self._levels = values[order]
        kept = 0.99 if self.attained else 0.75  # or one corner, or a line of poles, would decide α
        self._worst = [
            np.maximum.accumulate(np.minimum(sizes, np.quantile(sizes, kept)))
            for sizes in self._roughness(points[order])
        ]

    def _roughness(self, points: Floats) -> tuple[Floats, Floats]:
        """The size of the slope, and of the largest curvature; 0 where they are undefined."""
        gradients = _tamed(self.formula.gradient(*points.T))
        curvatures = np.linalg.eigvalsh(_tamed(self.formula.hessian(*points.T)))
        return np.linalg.norm(gradients, axis=-1), np.abs(curvatures).max(axis=-1)

    def _curvatures(self, theta: Floats) -> list[float]:
        return np.linalg.eigvalsh(_tamed(self.hessian(theta))).tolist()


def default_start(surface: Surface) -> Floats:
    """A point in the upper left of the box, or as near as f is defined and has a slope."""
    points = surface.grid[1::4, 2::4].reshape(-1, 2)  # off the axes and diagonals of symmetry
    for candidates in (points, surface.grid.reshape(-1, 2)):
        defined = np.isfinite(heights(surface.formula, candidates))
        if defined.any():
            points = candidates[defined]
            break
    slopes = np.abs(_tamed(surface.formula.gradient(*points.T))).max(axis=1)
    x_low, x_high, y_low, y_high = surface.box
    size = np.array([x_high - x_low, y_high - y_low])
    sloping = slopes >= min(0.3 * surface.typical_cost / size.mean(), slopes.max() / 2)
    offsets = (points[sloping] - [x_low, y_low]) / size - [0.14, 0.76]
    return points[sloping][(offsets**2).sum(axis=1).argmin()]


def _tamed(derivatives: Floats) -> Floats:
    return np.where(np.isnan(derivatives), 0, derivatives.clip(-_LARGEST, _LARGEST))
