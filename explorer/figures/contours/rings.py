"""Exact elliptical contours, as quiet bands."""

import math

import numpy as np

from explorer.figures.axes import Axes
from explorer.figures.contours.step_view import StepView
from explorer.figures.ellipses import Ellipses
from explorer.figures.geometry import corners
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.style import mix
from explorer.maths.arrays import Floats
from explorer.maths.plane import Plane
from explorer.scene.resolve.home_view import HomeView
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.tracing.ring_spacing import RINGS

_FEWEST_IN_SIGHT, _MOST_IN_SIGHT = 5.5, 25
_FINEST_GAP = 1.2  # units
_THINNEST_VALLEY = 18  # units from the middle to the outermost ring
_SLACK = 24  # pixels by which the cached picture can slide before it is drawn anew


def rings_needed(plotted: PlottedRun) -> int:
    """The rings stay as they are while the start is dragged, and more are added to reach it."""
    home = plotted.home
    farthest = max(float(plotted.plane.radius(plotted.run.start)), home.reach)
    return max(math.ceil(home.spacing.number(farthest) - 0.01), RINGS)


class Rings:
    """As the held parameters move, the rings keep their shape and only slide."""

    def __init__(self, plane: Plane, home: HomeView, axes: Axes, unit: float, count: int) -> None:
        self._area = axes.area.adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK)
        self.ellipses = ellipses = Ellipses(plane.root / axes.scale, self._area)
        self._spacing = spacing = home.spacing
        self._outermost = max(count, spacing.number(_THINNEST_VALLEY * unit * ellipses.steepness))
        self._drawing, self._drawn_at = CachedDrawing(self._area), np.zeros(2)
        self._highlight: tuple[StepView | None, Floats] = None, np.empty((0, 2))
        self._closed = plane.ratio < math.inf
        # Rings are drawn at the multiples of this number, which halves as the view zooms in.
        nearest, farthest = map(spacing.number, ellipses.radii_in_sight(axes.pixels(home.focus)))
        in_sight = min(farthest - nearest, self._outermost) or self._outermost
        halvings = max(math.ceil(math.log2(_FEWEST_IN_SIGHT / in_sight)), 0)
        self._stride = 2.0 ** -min(halvings, math.floor(math.log2(_MOST_IN_SIGHT / in_sight)))
        self._finest = _FINEST_GAP * unit * ellipses.steepness

    def paint(self, canvas: Canvas, now: StepView, ink: str | None) -> None:
        slide = self._slide(now.centre)
        if slide is None or (self._drawing.layer and self._drawing.layer.style != canvas.style):
            self._drawing.layer, self._drawn_at, slide = None, now.centre, (0, 0)
        self._drawing.paint(canvas, lambda on: self._draw(on, now.centre), slide)
        if ink:
            canvas.curve(self.through(now), ink, 1.4)

    def lowest(self, now: StepView) -> Floats | None:
        return now.centre if self._closed else None

    def outlines(self, now: StepView) -> list[Floats]:
        return [outline for _, outline in self._rings(now.centre)]

    def through(self, now: StepView) -> Floats:
        if self._highlight[0] is not now:  # the next frame asks again, to paint over it
            self._highlight = now, self.ellipses.outline(now.centre, now.radius)
        return self._highlight[1]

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

    def _rings(self, centre: Floats) -> list[tuple[float, Floats]]:
        """The shade, from 0 to 1, and the outline of each ring in sight, innermost first."""
        if not self.ellipses.steepness:  # J does not depend on either parameter
            return []
        spacing, stride = self._spacing, self._stride
        nearest, farthest = (
            spacing.number(r) / stride for r in self.ellipses.radii_in_sight(centre)
        )
        outermost, first = math.ceil(self._outermost / stride - 1e-6), math.floor(nearest) + 1
        last = min(math.ceil(farthest), outermost, first + 2 * _MOST_IN_SIGHT)
        lightest = max(min(outermost, max(last, RINGS)) - 1, 1)
        rings, before = [], 0.0
        for ring in range(first, last + 1):
            radius = spacing.radius(ring * stride)
            if radius - before > self._finest or ring == last:  # or lines would merge into one
                rings.append(((ring - 1) / lightest, self.ellipses.outline(centre, radius)))
                before = radius
        return rings

    def _draw(self, canvas: Canvas, centre: Floats) -> None:
        theme, rings = canvas.theme, self._rings(centre)
        if not self.ellipses.steepness:
            canvas.fill(corners(self._area), ink=theme.band_low, smooth=False)
        for shade, outline in rings[::-1]:
            canvas.fill(outline, ink=mix(theme.band_low, theme.band_high, shade), smooth=False)
        for _, outline in rings:
            canvas.curve(outline, theme.ring, 0.8)
