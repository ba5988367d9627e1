"""A typed function as a cost over its one or two variables, and the gallery of ready-made ones."""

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
    arguments,
    bottomless,
    fades,
    gradients,
    grid_minima,
    heights,
    hessians,
    polish,
    still_falling,
)
from explorer.resources import ASSETS

Box = tuple[float, ...]  # the low and the high end of each variable
Kind = Literal["lowest", "local", "saddle", "peak", "plateau", "slope"]

DEFAULT_BOX: Box = (-4.0, 4.0, -4.0, 4.0)
_GRID = {1: 1025, 2: 129}  # points along each side, by the number of variables
_START = {1: [0.08], 2: [0.14, 0.76]}  # in shares of the box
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
        self.rows, self.lasso = 0, np.zeros(len(box) // 2)
        low, high = np.array(box[::2], dtype=float), np.array(box[1::2], dtype=float)
        if not (all(abs(edge) < 1e50 for edge in box) and (high - low > 1e-50).all()):
            raise InputError("The range of each variable must run from a lower to a higher number.")
        self._size: Floats = high - low
        self._width = float(self._size.mean())
        sides = np.linspace(low, high, _GRID[len(low)]).T
        self.grid: Floats = np.stack(np.meshgrid(*sides), axis=-1)
        values = heights(formula, self.grid)
        defined = np.isfinite(values)
        if not defined.any():
            raise InputError("The formula is undefined or too large everywhere in view.")

        above = values[defined] - values.min()
        self.typical_cost = float(np.median(above) or above.max() or 1.0)
        noise = 1e-13 * (self.typical_cost + abs(float(np.median(values[defined]))))
        # What counts as level is measured against this, which a pole does not inflate.
        self._relief = min(
            float(np.ptp(np.quantile(above, [0.05, 0.95]))) or math.inf, self.typical_cost
        )
        depth = float(np.quantile(above, 0.1)) or self.typical_cost
        self.allowed_excess = _CLOSE_ENOUGH * depth + noise
        self._find_minima(grid_minima(self.grid, values), low, high, noise)
        coarse = (slice(None, None, 2),) * len(low)
        self._survey(values[coarse], self.grid[coarse])

        gentlest, steepest = self._curvatures(self.minimum)
        self._is_bowl = self.attained and gentlest > 0
        self.condition_number = steepest / gentlest if self._is_bowl else math.inf
        self.alpha_limit = 2 / max(max(steepest, -gentlest) or 1.0, 1 / _LARGEST)
        self.suggested_alpha = self.suggested_alpha_from(default_start(self))

    def value(self, theta: Floats) -> Floats:
        return self.formula.value(*arguments(theta))

    def gradient(self, theta: Floats, batch: Steps | None = None) -> Floats:
        return gradients(self.formula, theta)

    def hessian(self, theta: Floats) -> Floats:
        return hessians(self.formula, theta)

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
        if not math.hypot(*gradient) * self._width < 0.1 * self._relief:
            return "slope"
        gentlest, steepest = self._curvatures(theta)
        with np.errstate(all="ignore"):
            way = newton_direction(self.hessian(theta), gradient)
            fall = float(way @ gradient)
        at_bottom = gentlest > 0 and (np.abs(way) < 1e-6 * self._size).all()
        if max(steepest, -gentlest) * self._width**2 < 2 * self.typical_cost and not at_bottom:
            return "plateau"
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
        self.fades = fades(self.formula, self.minimum, self._size, noise)
        self.attained = not (endless.any() or (on_edge and falling[best]) or self.fades)

        minima = [self.minimum] if self.attained else []
        for point in points[order[~(falling | endless)[order]]]:
            if any((np.abs(point - other) < _SAME_PLACE * self._size).all() for other in minima):
                continue
            if not self._is_level(point, noise):
                minima.append(point)
        self.minima: Floats = np.array(minima).reshape(-1, len(low))

    def _is_level(self, point: Floats, noise: float) -> bool:
        """Whether the point is one of many in a trough or on a plain, and not worth a mark."""
        gentlest, steepest = self._curvatures(point)
        if steepest * self._width**2 > 1e6 * noise:
            return gentlest < 1e-7 * steepest
        ways = [[1, 0], [0, 1], [1, 1], [1, -1]] if len(point) == 2 else [[1], [-1]]
        beside = point + _SAME_PLACE * self._size * np.array(ways)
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
        slopes = _tamed(gradients(self.formula, points))
        curvatures = np.linalg.eigvalsh(_tamed(hessians(self.formula, points)))
        return np.linalg.norm(slopes, axis=-1), np.abs(curvatures).max(axis=-1)

    def _curvatures(self, theta: Floats) -> list[float]:
        """The lowest and the highest."""
        return np.linalg.eigvalsh(_tamed(self.hessian(theta)))[[0, -1]].tolist()


def default_start(surface: Surface) -> Floats:
    """A point in the upper left of the box, or as near as f is defined and has a slope."""
    low, high = np.reshape(surface.box, (-1, 2)).T
    count, size = len(low), high - low
    # Off the axes and diagonals of symmetry.
    points = surface.grid[np.s_[1::4, 2::4][:count]].reshape(-1, count)
    for candidates in (points, surface.grid.reshape(-1, count)):
        defined = np.isfinite(heights(surface.formula, candidates))
        if defined.any():
            points = candidates[defined]
            break
    slopes = np.abs(_tamed(gradients(surface.formula, points))).max(axis=1)
    sloping = slopes >= min(0.3 * surface.typical_cost / size.mean(), slopes.max() / 2)
    offsets = (points[sloping] - low) / size - _START[count]
    return points[sloping][(offsets**2).sum(axis=1).argmin()]


def _tamed(derivatives: Floats) -> Floats:
    return np.where(np.isnan(derivatives), 0, derivatives.clip(-_LARGEST, _LARGEST))
