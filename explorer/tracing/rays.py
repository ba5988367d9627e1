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
_SAMPLES = np.array([0.11, 0.3, 0.65, 1.25, np.inf])  # of the way to the outermost ring
_CROOKED = 0.35  # pixels between a vertex and the chord of its neighbours, four times the error
_MOST_RAYS = 700
_BULGING = 0.12  # of a distance: a parabola this far from its chord needs checking
# J rises as a power of the distance: 1 in a cone, 2 in a bowl, and more where classes nearly part.
_STEEP, _CLIFF = 3, 6  # powers at which rough contours need checking, and more rays
_COMPASS = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
_CORNERS = np.array([[1.0, -1], [1, 1], [-1, 1], [-1, -1]])
_TINY = 1e-300


class _Rays(NamedTuple):
    angles: Floats
    directions: Floats  # (rays, 2) in θ
    edges: Floats  # (rays,) the distance at which each leaves the box
    samples: "_Samples | None"  # none where the crossings have a formula


class _Samples:
    """Distance against rise (k, rays), as logarithms: then a power law is a line."""

    def __init__(self, distances: Floats, rises: Floats) -> None:
        rises = np.maximum.accumulate(rises)
        self._inner = rises[1:-1, None]
        gains = np.maximum(rises[1:] - rises[:-1], 1e-12)
        slopes = np.minimum((distances[1:] - distances[:-1]) / gains, 1)  # no power is below 1
        self.steepest = 1 / float(slopes.min())  # the highest power
        bends = (slopes[1:] - slopes[:-1]) / (gains[1:] + gains[:-1])
        bends = np.concatenate([bends[:1], (bends[1:] + bends[:-1]) / 2, bends[-1:]])
        # For each span between two samples, its ends and a parabola through them.
        spans = distances[:-1], distances[1:], rises[:-1], rises[1:], slopes, bends
        self._spans = np.array(spans).reshape(len(spans), -1)

    def around(self, goals: Floats) -> Floats:
        """The spans (6, levels, rays) that hold the rises (levels, 1), or come nearest to them."""
        count, span = self._inner.shape[-1], (self._inner < goals).sum(axis=0)
        return self._spans.take(span * count + np.arange(count), axis=1)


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
        self._cliff = self._rays.samples is not None and self._rays.samples.steepest > _CLIFF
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
        kinked = self._slice.has_lasso
        return list(self._trace(level, checked=kinked)) if level[0] > 1e-200 else []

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
        edges = 1 / np.maximum(*(np.abs(directions) / room).T)
        if self._exact:
            return _Rays(angles, directions, edges, None)
        trial = np.minimum(edges, 1)
        shortfall = math.log(self._top) - self._log_rises(directions, trial)
        outermost = np.minimum(trial * np.exp((shortfall / 1.5).clip(-5, 5)), edges / 1.4)
        distances = np.minimum(outermost * _SAMPLES[:, None], edges)
        samples = _Samples(np.log(distances), self._log_rises(directions, distances))
        return _Rays(angles, directions, edges, samples)

    def _log_rises(self, directions: Floats, distances: Floats) -> Floats:
        offsets = (directions * distances[..., None]).reshape(-1, 2)
        rises = self._slice.rise(self._spot, offsets).reshape(distances.shape)
        return np.log(np.maximum(rises, _TINY))

    def _crossings(self, rays: _Rays, levels: Floats, checked: bool) -> Floats:
        """The pixels (levels, rays, 2) at which the rays reach the levels, or leave the box."""
        if rays.samples:
            reached = np.exp(self._log_distances(rays.directions, rays.samples, levels, checked))
        else:
            assert self._exact
            reached = self._exact.distances(self._spot, rays.directions, levels)
        reached = np.minimum(reached, rays.edges)[..., None]
        return self.origin + reached * (rays.directions * self._view.scale)

    def _log_distances(
        self, directions: Floats, samples: _Samples, levels: Floats, checked: bool
    ) -> Floats:
        """Unless `checked`, the parabola between two samples is trusted where it is gentle."""
        goals = np.log(levels)[:, None]
        near, far, below, above, slope, bend = samples.around(goals)
        below, above = below - goals, above - goals
        low, high = near - np.maximum(below, 0), np.where(below < 0, far, near)
        bulge = bend * below * above
        found = np.minimum(np.maximum(near - slope * below + bulge, low), high)
        unsure = above >= 0  # the others leave the box first
        if not checked:
            unsure &= (slope < 1 / _STEEP) | (np.abs(bulge) * np.exp(found - near) > _BULGING)
        if unsure.any():
            level, ray = at = unsure.nonzero()
            known = np.where(-below < above, (near, below), (far, above))[:, level, ray]
            search = np.array([found[at], low[at], high[at], *known, goals[level, 0]])
            found[at] = self._close_in(directions[ray], search)
        return np.where(above < 0, far, found)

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
