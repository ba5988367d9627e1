"""Exact elliptical contours at even distances, as quiet bands."""

import math

import numpy as np

from explorer.figures.axes import Axes
from explorer.figures.contours.step_view import StepView
from explorer.figures.geometry import Ellipses, corners
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.style import mix
from explorer.maths.arrays import Floats
from explorer.maths.plane import Plane
from explorer.scene.resolve.home_view import HomeView
from explorer.scene.resolve.plotted_run import PlottedRun

_RINGS = 8
_FEWEST_IN_SIGHT, _MOST_IN_SIGHT = 5.5, 25
_FINEST_GAP = 2.6  # units
_THINNEST_VALLEY = 12  # units from the middle to the outermost ring
_SLACK = 24  # pixels by which the cached picture can slide before it is drawn anew


def rings_needed(plotted: PlottedRun) -> int:
    """The rings stay as they are while the start is dragged, and more are added to reach it."""
    share = float(plotted.plane.radius(plotted.run.start)) / plotted.home.reach
    return max(math.ceil(_RINGS * share), _RINGS)


class Rings:
    """As the held parameters move, the rings keep their shape and only slide."""

    def __init__(self, plane: Plane, home: HomeView, axes: Axes, unit: float, count: int) -> None:
        self._area = axes.area.adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK)
        self.ellipses = ellipses = Ellipses(plane.root / axes.scale, self._area)
        self._gap = home.reach / _RINGS
        self._reach = max(count * self._gap, _THINNEST_VALLEY * unit * ellipses.steepness)
        self._drawing, self._drawn_at = CachedDrawing(self._area), np.zeros(2)
        self._closed = plane.ratio < math.inf
        if not ellipses.steepness:
            return
        # Halve or double the gap until enough rings are in sight, and each can be told apart.
        nearest, farthest = ellipses.radii_in_sight(axes.pixels(home.focus))
        in_sight = min(farthest - nearest, self._reach) or self._reach
        closing = ellipses.gentleness * min(axes.area.width(), axes.area.height()) * 0.42
        widest = min(in_sight / _FEWEST_IN_SIGHT, closing)
        finest = max(in_sight / _MOST_IN_SIGHT, _FINEST_GAP * unit * ellipses.steepness)
        halvings = max(math.ceil(math.log2(self._gap / widest)), 0)
        self._gap /= 2.0 ** min(halvings, math.floor(math.log2(self._gap / finest)))

    def paint(self, canvas: Canvas, now: StepView, ink: str | None) -> None:
        slide = self._slide(now.centre)
        if slide is None:
            self._drawing.layer, self._drawn_at, slide = None, now.centre, (0, 0)
        self._drawing.paint(canvas, lambda on: self._draw(on, now.centre), slide)
        if ink:
            canvas.curve(self.through(now), ink, 1.4)

    def lowest(self, now: StepView) -> Floats | None:
        return now.centre if self._closed else None

    def through(self, now: StepView) -> Floats:
        return self.ellipses.outline(now.centre, now.radius)

    def changes(self, before: StepView, after: StepView) -> Floats | None:
        slide = self._slide(after.centre)
        if slide is None or slide != self._slide(before.centre):
            return None
        return self.through(before if before.radius > after.radius else after)

    def _slide(self, centre: Floats) -> tuple[int, int] | None:
        """The whole pixels by which the cached picture must move, if it can serve."""
        if self._drawing.layer is None:
            return None
        right, down = (centre - self._drawn_at).tolist()
        return (round(right), round(down)) if max(abs(right), abs(down)) < _SLACK else None

    def _draw(self, canvas: Canvas, centre: Floats) -> None:
        theme = canvas.theme
        if not self.ellipses.steepness:  # J does not depend on either parameter
            canvas.fill(corners(self._area), ink=theme.band_low, smooth=False)
            return
        nearest, farthest = self.ellipses.radii_in_sight(centre)
        outermost = math.ceil(self._reach / self._gap - 1e-6)
        first = math.floor(nearest / self._gap) + 1
        last = min(math.ceil(farthest / self._gap), outermost, first + 2 * _MOST_IN_SIGHT)
        rings = range(first, last + 1)
        outlines = [self.ellipses.outline(centre, ring * self._gap) for ring in rings]
        lightest = max(min(outermost, max(last, _RINGS)) - 1, 1)
        for ring, outline in zip(rings[::-1], outlines[::-1], strict=True):
            ink = mix(theme.band_low, theme.band_high, (ring - 1) / lightest)
            canvas.fill(outline, ink=ink, smooth=False)
        for outline in outlines:
            canvas.curve(outline, theme.ring, 0.8)
