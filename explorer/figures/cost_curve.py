"""One run's J against the step, as a line."""

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes
from explorer.figures.geometry import clip_steps, sides
from explorer.figures.paint.canvas import Canvas
from explorer.figures.run_styles import ink_of, line_of, shape_of
from explorer.figures.style import Style, mix
from explorer.figures.timeline import Timeline
from explorer.maths.arrays import Floats, Steps
from explorer.maths.stepping import SteppedRun
from explorer.scene.resolve.plotted_run import PlottedRun

_NOISY = 300  # segments; wide lines through more would merge into a blot
_BEFORE_NOISE = 12  # units of the step axis, in which such a cost mostly falls
_STRETCHES = 500  # of a long run; about one for each pixel
_FAR_BELOW = 1e5  # pixels


class CostCurve:
    """One run's J in pixels, with no more segments than can be told apart."""

    def __init__(self, plotted: PlottedRun, axes: Axes, style: Style, among_few: bool) -> None:
        self.plotted, self._axes, self._among_few = plotted, axes, among_few
        self.ink, self.shape = ink_of(plotted, style.theme), shape_of(plotted)
        drawn_steps, costs = plotted.drawn_steps, plotted.drawn_costs
        if isinstance(plotted.run, SteppedRun) and len(drawn_steps) <= plotted.run.steps:
            # A mere sample of a noisy cost would look calmer than it is.
            drawn_steps = np.union1d(drawn_steps, plotted.run.extremes(_STRETCHES))
            costs = plotted.run.costs(drawn_steps)
        self.timeline = Timeline(self._markers, plotted.run.steps)
        points, (_, top, _, bottom) = (
            self._pixels(drawn_steps, costs),
            sides(axes.area),
        )
        x, y = points
        self.only_falls = bool((y[1:] - y[:-1]).min(initial=0) >= -0.1)
        shown = np.minimum(np.maximum(y, top), bottom + 6 * style.unit)
        lengths = np.sqrt((x[1:] - x[:-1]) ** 2 + (shown[1:] - shown[:-1]) ** 2)
        pieces = np.zeros(len(x))
        np.floor(lengths.cumsum() / (5 * style.unit), out=pieces[1:])
        gained, kept = pieces[1:] - pieces[:-1], np.ones(len(x), dtype=bool)
        kept[1:-1] = (gained[:-1] > 0) | (gained[1:] > 1)  # and the corner before a long segment
        steps, area = drawn_steps[kept], axes.area.adjusted(-1, 0, 1, 1)
        segments, seen = clip_steps(points.compress(kept, 1).T, area)
        self.segments, source = line_of(plotted, style, segments)
        self._ends = steps[1:][seen][source]
        self._lefts, self._rights = self.segments[:, 0].copy(), self.segments[:, 2].copy()
        self._thin_from = len(self.segments)
        self.noise = 0.0  # the height of its usual jump, where it would hide a calmer curve
        if len(segments) > _NOISY and not self.only_falls:
            self.noise = float(np.abs(segments[:, 3] - segments[:, 1]).mean())
            self._thin_from = int(self._rights.searchsorted(x[0] + _BEFORE_NOISE * style.unit))
        self._marked = self._ends[:0]
        if plotted.tint is not None:  # markers tell it from the others where colour cannot
            apart = (self._rights / (56 * style.unit) + 0.37 * plotted.tint).astype(int)
            self._marked = (apart[1:] != apart[:-1]).nonzero()[0] + 1

    def paint(self, canvas: Canvas, step: int, dirty: QRectF) -> None:
        reach = 4 * canvas.unit * canvas.style.weight
        first = int(self._rights.searchsorted(dirty.left() - reach))
        last = int(self._lefts.searchsorted(dirty.right() + reach))
        done = min(max(int(self._ends.searchsorted(step, "right")), first), last)
        width = 2.2 if self._among_few and (self.only_falls or len(self._ends) < 150) else 1.4
        self._draw(canvas, done, last, mix(self.ink, canvas.theme.paper, 0.65), width - 0.7)
        self._draw(canvas, first, done, self.ink, width)
        if len(self._marked):
            marked = self._marked[slice(*self._marked.searchsorted((first - 2, done)).tolist())]
            canvas.markers(self.segments[marked, 2:], self.shape, self.ink, 2.8, rim=0.6)

    def _draw(self, canvas: Canvas, first: int, last: int, ink: str, width: float) -> None:
        canvas.lines(self.segments[first : min(last, self._thin_from)], ink, width)
        noise = self.segments[max(first, self._thin_from) : last]
        if canvas.moving and len(noise) > _NOISY / 2:
            canvas.scribble(noise, ink)
        elif len(noise):
            canvas.lines(noise, ink, canvas.hairline)

    def _markers(self, steps: Steps) -> Floats:
        """For each step: the marker's pixel, held within the plot, and J."""
        costs, (_, top, _, bottom) = self.plotted.costs(steps), sides(self._axes.area)
        x, y = self._pixels(self.plotted.run.latest_known(steps), costs)
        return np.array([x, np.minimum(np.maximum(y, top), bottom), costs]).T

    def _pixels(self, steps: Steps, costs: Floats) -> Floats:
        """As (2, k)."""
        y = np.minimum(self._axes.along(1, costs), _FAR_BELOW)  # an exact fit's 0
        return np.array([self._axes.along(0, steps), y])
