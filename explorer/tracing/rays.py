"""The contours of a convex cost, traced along rays from its lowest point.

Each ray crosses each contour once, so no valley is too thin: it cannot break into beads.
"""

import cmath
import math
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from explorer.maths.arrays import Floats
from explorer.tracing.levels import Band, ContourLevels, Viewport
from explorer.tracing.profiles import Profiles
from explorer.tracing.ring_spacing import RINGS, RingSpacing
from explorer.tracing.slices import ConvexSlice, QuadraticSlice, Spot

_MOST_RINGS = 15
_OVERHANG = 0.2  # of the view; rays end out of sight, where cut corners do not show
_SAMPLES = np.array([0.11, 0.29, 0.54, 0.85, 1.25, np.inf])  # of the way to the outermost ring
# Or to the tip of a wedge, where the contours crowd together.
_WEDGE_SAMPLES = np.array([1, 3, 8, 18, 35, 55, 73, 86, 93.5, 97.5, 100, 103, np.inf]) / 100
_CROWDING = 1.8  # of rays towards a wedge's tip
_CROOKED = 0.35  # pixels between a vertex and the chord of its neighbours, four times the error
_MOST_RAYS = 700
_CLIFF = 6  # a power of the distance at which rough contours need checking, and more rays
_COMPASS = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
_CORNERS = np.array([[1.0, -1], [1, 1], [-1, 1], [-1, -1]])
_TINY = 1e-300


class _Rays(NamedTuple):
    angles: Floats
    directions: Floats  # (rays, 2) in θ
    edges: Floats  # (rays,) the distance at which each leaves the box
    profiles: Profiles | None  # none where the crossings have a formula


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
        self._faintest = max(1e-11 * self._top, 1e-200)  # a lower contour lies within a pixel
        self._shape = self._shape_at(self._top, curvatures, axes)
        # With separable classes each contour is a wedge, with its tip near θ = 0.
        self._tip = 0j  # where that is, in units of the shape
        if not (plane.objective.attained or plane.held):
            self._tip = complex(*np.linalg.solve(self._shape.T, -spot.point))
        levels = (
            contour_levels.levels(0, self._top, _MOST_RINGS) if self._top > 1e-200 else np.zeros(0)
        )
        levels = levels[levels > 0]

        count = (128 if self._exact else 56) if cost.rough else 96
        self._rays = self._cast(self._first_angles(count, half))
        self._cliff = self._rays.profiles is not None and self._rays.profiles.steepest > _CLIFF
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
        return list(self._trace(level, checked=kinked)) if level[0] > self._faintest else []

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
        """Around the contour; to the box's corners; and along the axes, for lasso."""
        aims = self._view.centre + _CORNERS * half - self._spot.point
        x, y = np.linalg.solve(self._shape.T, np.vstack([aims, _COMPASS]).T)
        angles = np.arange(count) * (2 * np.pi / count) - np.pi
        if self._tip:
            crowded = np.pi * np.sinh(_CROWDING * angles[::2]) / math.sinh(_CROWDING * np.pi)
            angles = (cmath.phase(self._tip) + crowded + np.pi) % (2 * np.pi) - np.pi
        return np.sort(np.append(angles, np.arctan2(y, x)))

    def _cast(self, angles: Floats) -> _Rays:
        directions = np.column_stack([np.cos(angles), np.sin(angles)]) @ self._shape
        (low, high), point = self._box, self._spot.point
        room = np.where(directions > 0, high - point, point - low)
        room = np.maximum(room, 1e-9 * (high - low))
        edges = 1 / np.maximum(*(np.abs(directions) / room).T)
        if self._exact:
            return _Rays(angles, directions, edges, None)
        log_rises = partial(_log_rises, self._slice, self._spot)
        if self._tip:
            shares, outermost = _WEDGE_SAMPLES, np.minimum(abs(self._tip), edges / 1.1)
        else:
            shares, trial = _SAMPLES, np.minimum(edges, 1)
            shortfall = math.log(self._top) - log_rises(directions, trial)
            outermost = np.minimum(trial * np.exp((shortfall / 1.5).clip(-5, 5)), edges / 1.4)
        distances = np.minimum(outermost * shares[:, None], edges)
        profiles = Profiles(log_rises, directions, distances, self._view.scale, self._rough)
        return _Rays(angles, directions, edges, profiles)

    def _crossings(self, rays: _Rays, levels: Floats, checked: bool) -> Floats:
        """The pixels (levels, rays, 2) at which the rays reach the levels, or leave the box."""
        if rays.profiles:
            reached = rays.profiles.distances(levels, checked)
        else:
            assert self._exact
            reached = np.minimum(
                self._exact.distances(self._spot, rays.directions, levels), rays.edges
            )
        return self.origin + reached[..., None] * (rays.directions * self._view.scale)

    def _trace(self, levels: Floats, checked: bool = False) -> Floats:
        """Closed outlines (levels, k, 2). Rays are added where they are crooked."""
        checked |= not self._rough or self._cliff
        angles, rings = self._rays.angles, self._crossings(self._rays, levels, checked)
        rounds = 9 if not self._rough else 3 * (self._cliff or not self._plane.objective.attained)
        for _ in range(rounds):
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


def _log_rises(cost: ConvexSlice, spot: Spot, directions: Floats, distances: Floats) -> Floats:
    offsets = (directions * distances[..., None]).reshape(-1, 2)
    return np.log(np.maximum(cost.rise(spot, offsets).reshape(distances.shape), _TINY))
