"""The contours of a convex cost, traced along rays from its lowest point.

Each ray crosses each contour once, so no valley is too thin: it cannot break into beads.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from explorer.maths.arrays import Floats
from explorer.tracing.levels import Band, ContourLevels, Viewport
from explorer.tracing.ring_spacing import RINGS, RingSpacing
from explorer.tracing.slices import ConvexSlice, QuadraticSlice

_MOST_RINGS = 15
_OVERHANG = 0.2  # of the view; rays end out of sight, where cut corners do not show
_SAMPLES = np.array([0.11, 0.27, 0.5, 0.82, 1.3, np.inf])  # of the way to the outermost ring
_CROOKED = 0.35  # pixels between a vertex and the chord of its neighbours, four times the error
_MOST_RAYS = 700
# J rises as a power of the distance: 1 in a cone, 2 in a bowl, and more where classes nearly part.
_STEEP, _CLIFF = 3, 6  # powers at which rough contours need checking, and more rays
_COMPASS = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
_CORNERS = np.array([[1.0, -1], [1, 1], [-1, 1], [-1, -1]])
_TINY = 1e-300


class _Rays(NamedTuple):
    """Samples (rays, k) of distance and rise, as logarithms: then a power law is a line."""

    angles: Floats
    directions: Floats  # (rays, 2) in θ
    distances: Floats
    rises: Floats

    @property
    def steepest(self) -> float:
        """The highest power between two samples."""
        return float(
            (np.diff(self.rises) / np.maximum(np.diff(self.distances), 0.1)).max(initial=0)
        )


class RayTracing:
    note = ""

    def __init__(
        self, cost: ConvexSlice, view: Viewport, reach: float, spacing: RingSpacing, least: float
    ) -> None:
        """The rings go out to the radius `reach`, and `least` pixels up a valley's side."""
        top = reach**2 / 2
        self._slice, self._view, self._rough, self._plane = cost, view, cost.rough, cost.plane
        self._exact = cost if isinstance(cost, QuadraticSlice) else None
        half = (1 + 2 * _OVERHANG) * view.half / np.abs(view.scale)
        self._box = view.centre - half, view.centre + half
        plane, theta = cost.plane, cost.theta
        guesses = [plane.centre(theta), plane.objective.minimum[plane.axes], theta[plane.axes]]
        self._spot = spot = cost.lowest(*self._box, np.array(guesses))
        self.origin = view.middle + (spot.point - view.centre) * view.scale

        contour_levels = self._contour_levels(reach, spacing, half)
        # However far the view is zoomed or moved, the rings take up a fair part of it.
        curvatures, axes = np.linalg.eigh(spot.hessian / view.scale / view.scale[:, None])
        along, across = axes.T * [[0.8 * view.half.min()], [least]] / view.scale
        corners = view.centre + _CORNERS * view.half / view.scale
        probes = np.array([along, -along, across, -across, *(corners - spot.point)])
        rises = cost.rise(spot, probes).tolist()
        nearby, in_sight = max(min(rises[:2]), *rises[2:4]), max(rises[4:])
        self._top = max(min(max(top + contour_levels.floor, nearby), in_sight), _TINY)
        self._shape = self._shape_at(self._top, curvatures, axes)
        levels = (
            contour_levels.levels(0, self._top, _MOST_RINGS) if self._top > 1e-200 else np.zeros(0)
        )
        levels = levels[levels > 0]

        count = (128 if self._exact else 56) if cost.rough else 96
        self._rays = self._cast(self._first_angles(count, half))
        self._cliff = self._rays.steepest > _CLIFF
        rings = self._trace(levels)
        shades = np.arange(len(levels)) / max(len(levels) - 1, 1)
        self.bands = [Band(s, [ring], [ring]) for s, ring in zip(shades, rings, strict=True)][::-1]
        if in_sight <= self._top * (1 + 1e-9):
            everything = view.middle + _CORNERS * (1 + 2 * _OVERHANG) * view.half
            self.bands.insert(0, Band(float(len(levels) > 0), [everything], []))

    @cached_property
    def drift(self) -> Floats:
        """The pixels (held, 2) by which the contours move for a unit of each held parameter."""
        return self._slice.drift(self._spot) * self._view.scale

    def through(self, point: Floats) -> list[Floats]:
        offset = point.clip(-1e100, 1e100) - self._spot.point
        level = self._slice.rise(self._spot, offset[None])
        return list(self._trace(level, checked=True)) if level[0] > 1e-200 else []

    def _contour_levels(self, reach: float, spacing: RingSpacing, half: Floats) -> ContourLevels:
        """Levels as rises from the lowest spot in the box. The true floor may lie beyond it."""
        cost, floor, objective = self._slice, self._spot, self._plane.objective
        top = reach**2 / 2
        if not objective.attained:  # J flattens out for ever, so the levels must crowd downwards
            return ContourLevels(0.0, top / RINGS**3, 3.0)
        sunk, home = 0.0, self._plane.root
        if (np.abs(floor.point - self._view.centre) > 0.999 * half).any():
            minimum = objective.minimum[self._plane.axes]
            wide = 4 * np.maximum(half, np.abs(minimum - floor.point))
            floor = cost.lowest(floor.point - wide, floor.point + wide, floor.point[None])
            sunk = max(float(cost.rise(floor, (self._spot.point - floor.point)[None])[0]), 0.0)
        # Both costs lie between a cone and a bowl. Doubling a distance tells where.
        lengths = np.hypot(*home)
        arms = _COMPASS * math.sqrt(top) / np.where(lengths > 1e-100, lengths, np.inf)
        near, far = cost.rise(floor, np.vstack([arms / 2, arms])).reshape(2, -1).sum(axis=1)
        power = math.log2(min(max(far / near, 2), 4)) if near > _TINY else 2.0
        return ContourLevels(-sunk, top / reach**power, power, spacing)

    def _shape_at(self, level: float, curvatures: Floats, axes: Floats) -> Floats:
        """Takes the unit circle to about the contour at a level, or as much as is in the box.

        The curvatures are for each pixel, and `axes` has their directions as columns.
        """
        longest = 2 * math.hypot(*self._view.half)
        semi_axes = (np.minimum(curvatures.clip(0), 1e20 * level) / level / 2 + longest**-2) ** -0.5
        return (axes * semi_axes).T / self._view.scale

    def _first_angles(self, count: int, half: Floats) -> Floats:
        """Evenly around the contour; to the box's corners; and along the axes, for lasso."""
        corners = self._view.centre + _CORNERS * half
        x, y = np.linalg.solve(self._shape.T, np.vstack([corners - self._spot.point, _COMPASS]).T)
        return np.sort(np.append(np.arange(count) * (2 * np.pi / count) - np.pi, np.arctan2(y, x)))

    def _cast(self, angles: Floats) -> _Rays:
        directions = np.column_stack([np.cos(angles), np.sin(angles)]) @ self._shape
        (low, high), point = self._box, self._spot.point
        room = np.where(directions > 0, high - point, point - low)
        room = np.maximum(room, 1e-9 * (high - low))
        edge = 1 / (np.abs(directions) / room).max(axis=1, keepdims=True)
        if self._exact:  # its crossings have a formula, and need no samples
            return _Rays(angles, directions, edge, edge)
        trial = np.minimum(edge, 1)
        shortfall = math.log(self._top) - self._log_rises(directions[:, None], trial)
        outermost = np.minimum(trial * np.exp((shortfall / 1.5).clip(-5, 5)), edge / 1.4)
        distances = np.minimum(outermost * _SAMPLES, edge)
        rises = self._log_rises(directions[:, None], distances)
        return _Rays(angles, directions, np.log(distances), np.maximum.accumulate(rises, axis=1))

    def _log_rises(self, directions: Floats, distances: Floats) -> Floats:
        offsets = (directions * distances[..., None]).reshape(-1, 2)
        rises = self._slice.rise(self._spot, offsets).reshape(distances.shape)
        return np.log(np.maximum(rises, _TINY))

    def _crossings(self, rays: _Rays, levels: Floats, checked: bool) -> Floats:
        """The pixels (levels, rays, 2) at which the rays reach the levels, or leave the box.

        Unless `checked`, the line between two samples is trusted where it is not steep.
        """
        if self._exact:
            exact = self._exact.distances(self._spot, rays.directions, levels)
            reached = np.minimum(exact, rays.distances[:, 0])[..., None]
            return self.origin + reached * (rays.directions * self._view.scale)
        goals, each = np.log(levels)[:, None], np.arange(len(rays.angles))
        passed = (rays.rises.T[:, None] < goals).sum(axis=0)
        upper = np.minimum(np.maximum(passed, 1), len(_SAMPLES) - 1)
        near, far = rays.distances[each, upper - 1], rays.distances[each, upper]
        below, above = rays.rises[each, upper - 1] - goals, rays.rises[each, upper] - goals
        low, high = np.where(passed, near, near - 30), np.where(passed, far, near)
        found = np.minimum(np.maximum(_secant(near, below, far, above), low), high)
        unsure = (passed < len(_SAMPLES)) & (checked | (above - below > _STEEP * (far - near)))
        level, ray = at = unsure.nonzero()
        if len(ray):
            known = np.where(-below < above, (near, below), (far, above))[:, level, ray]
            search = np.array([found[at], low[at], high[at], *known, goals[level, 0]])
            found[at] = self._close_in(rays.directions[ray], search)
        return self.origin + np.exp(found)[..., None] * (rays.directions * self._view.scale)

    def _close_in(self, directions: Floats, search: Floats) -> Floats:
        """The secant method, and bisection wherever that is slow or leaves the bracket.

        The rows of `search` are a guess, its bracket, another distance with its miss, and the goal.
        """
        found, left = search[0].copy(), np.arange(len(directions))
        tolerance = 5e-3 if self._rough else 2e-4
        for _ in range(16):
            guess, low, high, other, other_miss, goal = search
            miss = self._log_rises(directions[left], np.exp(guess)) - goal
            # No power is below 1, so the distance is never off by more than the rise is.
            low = np.maximum(low, np.minimum(guess, guess - miss))
            high = np.minimum(high, np.maximum(guess, guess - miss))
            better = _secant(other, other_miss, guess, miss)
            good = (low <= better) & (better <= high) & (np.abs(miss) < np.abs(other_miss) / 2)
            found[left] = better = np.where(good, better, (low + high) / 2)
            going = (high - low > tolerance) & ~(good & (np.abs(miss) < 10 * tolerance))
            if not going.any():
                break
            search, left = np.array([better, low, high, guess, miss, goal])[:, going], left[going]
        return found

    def _trace(self, levels: Floats, checked: bool = False) -> Floats:
        """Closed outlines (levels, k, 2). Rays are added where they are crooked."""
        checked |= not self._rough or self._cliff
        angles, rings = self._rays.angles, self._crossings(self._rays, levels, checked)
        for _ in range(9 if not self._rough else 3 * self._cliff):
            crooked = self._crooked(rings)
            gaps = np.diff(angles, append=angles[0] + 2 * np.pi)
            added = (angles + gaps / 2)[crooked | np.roll(crooked, -1)]
            if not 0 < len(added) <= _MOST_RAYS - len(angles):
                break
            more = self._crossings(self._cast(added), levels, checked)
            order = np.argsort(angles := np.append(angles, added))
            angles, rings = angles[order], np.concatenate([rings, more], axis=1)[:, order]
        return np.concatenate([rings, rings[:, :1]], axis=1)

    def _crooked(self, rings: Floats) -> np.typing.NDArray[np.bool]:
        """For each ray, whether some ring turns sharply on it, within or next to the view."""
        before, after = np.roll(rings, 1, axis=1) - rings, np.roll(rings, -1, axis=1) - rings
        area = np.abs(before[..., 0] * after[..., 1] - before[..., 1] * after[..., 0])
        sides = np.linalg.norm(before, axis=2) + np.linalg.norm(after, axis=2)
        outside = (np.abs(rings - self._view.middle) - self._view.half).max(axis=2)
        allowed = _CROOKED * (6 if self._rough else 1)
        return ((area > allowed * sides) & (outside < sides)).any(axis=0)


def _secant(x0: Floats, y0: Floats, x1: Floats, y1: Floats) -> Floats:
    """Where the line through two points meets y = 0; x1 if it is level."""
    gain = y1 - y0
    return x1 - y1 * (x1 - x0) / np.where(np.abs(gain) > 1e-12, gain, np.inf)
