"""Exact elliptical contours at even distances, as quiet bands."""

import math

import numpy as np

from explorer.figures.axes import Axes
from explorer.figures.canvas import Canvas
from explorer.figures.geometry import Ellipses, corners
from explorer.figures.theme import mix
from explorer.maths.arrays import Floats
from explorer.scene.result import Trace

_RINGS = 8
_FEWEST_IN_SIGHT, _MOST_IN_SIGHT = 5.5, 25
_FINEST_GAP = 2.6  # units
_THINNEST_VALLEY = 12  # units from the middle to the outermost ring


class Rings:
    def __init__(self, trace: Trace, axes: Axes, unit: float) -> None:
        self._plane, self._axes = trace.plane, axes
        self.ellipses = Ellipses(trace.plane.root / axes.scale, axes.area)
        # The rings stay as they are while the start is dragged, and more are added to reach it.
        start = trace.run.start
        self._gap = trace.frame.reach / _RINGS
        thinnest = _THINNEST_VALLEY * unit * self.ellipses.steepness
        self._reach = max(trace.frame.reach, float(trace.plane.radius(start)), thinnest)
        if self.ellipses.steepness:
            self._space_rings(self.centre(start), unit)

    def _space_rings(self, centre: Floats, unit: float) -> None:
        """Halve or double the gap until enough rings are in sight, and each can be told apart."""
        ellipses, area = self.ellipses, self._axes.area
        nearest, farthest = ellipses.radii_in_sight(centre)
        in_sight = min(farthest - nearest, self._reach)
        closing = ellipses.gentleness * min(area.width(), area.height()) * 0.42
        widest = min(in_sight / _FEWEST_IN_SIGHT, closing)
        finest = max(in_sight / _MOST_IN_SIGHT, _FINEST_GAP * unit * ellipses.steepness)
        halvings = max(math.ceil(math.log2(self._gap / widest)), 0)
        self._gap /= 2.0 ** min(halvings, math.floor(math.log2(self._gap / finest)))

    def centre(self, theta: Floats) -> Floats:
        return self._axes.pixels(self._plane.centre(theta))

    def through(self, theta: Floats, centre: Floats) -> Floats:
        """The contour through θ."""
        return self.ellipses.outline(centre, float(self._plane.radius(theta)))

    def paint(self, canvas: Canvas, centre: Floats) -> None:
        theme = canvas.theme
        if not self.ellipses.steepness:  # J does not depend on either parameter
            canvas.fill(corners(self._axes.area), theme.band_low, smooth=False)
            return
        nearest, farthest = self.ellipses.radii_in_sight(centre)
        outermost = math.ceil(self._reach / self._gap - 1e-6)
        first = math.floor(nearest / self._gap) + 1
        last = min(math.ceil(farthest / self._gap), outermost, first + 2 * _MOST_IN_SIGHT)
        outlines = [
            self.ellipses.outline(centre, ring * self._gap) for ring in range(first, last + 1)
        ]
        shades = np.arange(first - 1, last) / max(min(outermost, max(last, _RINGS)) - 1, 1)
        for outline, shade in zip(outlines[::-1], shades[::-1].tolist(), strict=True):
            canvas.fill(outline, mix(theme.band_low, theme.band_high, shade), smooth=False)
        for outline in outlines:
            canvas.curve(outline, theme.ring, 0.8)
