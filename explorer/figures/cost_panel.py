"""J against the step, for every run in sight."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import BOTTOM_ROOM, Axes, paint_heading, plot_area
from explorer.figures.canvas import RIGHT, Canvas
from explorer.figures.contour_panel import MARKER, marker_shape
from explorer.figures.geometry import bounds, clip_segments
from explorer.figures.labels import Label, LabelPlacer
from explorer.figures.panel import Panel
from explorer.figures.theme import LABEL, NOTE, Look, mix
from explorer.maths.arrays import Floats
from explorer.scene.numbers import readable
from explorer.scene.result import Trace

_READOUT = 20  # units for each line under the plot


class CostPanel(Panel):
    def __init__(
        self,
        rect: QRectF,
        look: Look,
        traces: tuple[Trace, ...],
        log: bool,
        revealed: bool,
        below: float,
    ) -> None:
        super().__init__(rect, look)
        self._traces, self._revealed, unit = traces, revealed, look.unit
        self.steps = max(trace.run.steps for trace in traces)
        area = plot_area(rect, unit, max(below, _READOUT * len(traces)))
        low, high = _cost_range(traces if revealed else traces[:1], log, revealed)
        if log:  # room under the lowest J for its label
            low *= (low / high) ** min(30 * unit / area.height(), 0.3)
        self.axes = Axes.spanning(
            area, np.array([0, low]), np.array([max(self.steps, 1), high]), (False, log)
        )
        self._curves = [_Curve(trace, self.axes, look) for trace in traces]
        lowest = traces[0].bowl.objective.lowest
        self._floor = self.axes.pixels(np.array([[0, lowest], [max(self.steps, 1), lowest]]))
        self._floor[:, 1] = self._floor[:, 1].clip(area.top(), area.bottom() - 1)
        self._labels = self._place_labels(lowest)

        self._margin = (MARKER + 4) * unit * look.weight
        self._around = area.adjusted(-self._margin, -self._margin, self._margin, self._margin)
        self._counter = QRectF(
            area.left() + 66 * unit, rect.top(), area.width() - 65 * unit, 26 * unit
        )
        top = area.bottom() + (BOTTOM_ROOM + 2) * unit
        self._readouts = QRectF(area.left(), top, area.width(), _READOUT * len(traces) * unit)
        self._texts = QRegion(self._counter.toAlignedRect()) + self._readouts.toAlignedRect()
        self.live = self._texts + area.toRect()

    def step_at(self, x: float) -> int:
        return round(min(max(self.axes.values(np.array([x, 0.0]))[0], 0), self.steps))

    def paint_still(self, canvas: Canvas) -> None:
        paint_heading(canvas, self.axes.area, "Cost J", canvas.theme.ink)
        self.axes.paint(
            canvas, ("step", "J, log scale" if self.axes.logs[1] else "J"), whole_x=True
        )

    def paint_live(self, canvas: Canvas, step: int, playing: bool) -> None:
        theme, unit = canvas.theme, canvas.unit
        step = step if self._revealed else 0
        canvas.dashes(*self._floor, theme.muted, 0.8)
        for curve in self._curves:
            if self._revealed:
                curve.paint(canvas, step)
        for label in self._labels:
            label.paint(canvas)
        for line, curve in enumerate(self._curves):
            cost, here = curve.at(step)
            shape = marker_shape(curve.trace)
            off_top = here[1] <= self.axes.area.top()
            canvas.marker(here, "triangle" if off_top else shape, curve.ink, MARKER - 0.6)
            x, y = self._readouts.left(), self._readouts.top() + (line + 0.5) * _READOUT * unit
            canvas.marker(np.array([x + 8 * unit, y]), shape, curve.ink, 4 / self.look.weight)
            room = self._readouts.width() - 20 * unit
            text = f"J = {readable(cost, 5)}"
            canvas.text(text, x + 20 * unit, y, LABEL, curve.ink, tabular=True, room=room)
        counter = f"step {step:,} of {self.steps:,}" if self._revealed else "step 0"
        area, room = self.axes.area, self._counter.width() - 4 * unit
        y = area.top() - 17 * unit
        canvas.text(counter, area.right(), y, LABEL, theme.muted, RIGHT, tabular=True, room=room)

    def damage(self, old: int, new: int) -> QRegion:
        region = self._texts
        for curve in self._curves:
            points = np.array([curve.at(old)[1], curve.at(new)[1]])
            if curve.trace.run.diverged:  # it may dip between two steps
                points = np.vstack([points, [points[0, 0], self.axes.area.bottom()]])
            region = region + bounds(points, self._margin, self._around)
        return region

    def _place_labels(self, lowest: float) -> list[Label]:
        look, area = self.look, self.axes.area
        floor = np.linspace(*self._floor, 9)
        segments = [np.hstack([floor[:-1], floor[1:]]), *(curve.segments for curve in self._curves)]
        placer = LabelPlacer(area, look.unit, segments, np.empty((0, 2)))
        middle = self._floor.mean(axis=0)
        labels = placer.place(
            f"lowest J = {readable(lowest, 5)}", middle, look.theme.muted, [], NOTE
        )
        if len(self._curves) > 1 and self._revealed:
            for curve in self._curves:
                name = "scaled" if curve.trace.bowl.amount else "raw"
                labels += placer.place(name, curve.halfway(), curve.ink, labels)
        return labels


class _Curve:
    def __init__(self, trace: Trace, axes: Axes, look: Look) -> None:
        self.trace, self._axes = trace, axes
        self.ink = look.theme.run_colour(trace.bowl.amount)
        self._known: dict[int, tuple[float, Floats]] = {}
        points = self._pixels(np.column_stack([trace.drawn_steps, trace.drawn_costs]))
        travelled = np.abs(np.diff(points, axis=0)).sum(axis=1).cumsum() // (4 * look.unit)
        moved = np.ones(len(points), dtype=bool)
        moved[1:-1] = travelled[1:] != travelled[:-1]
        self._points, self._steps = points[moved], trace.drawn_steps[moved]
        self._area = axes.area.adjusted(-1, 0, 1, 1)
        self.segments, kept = clip_segments(self._points[:-1], self._points[1:], self._area)
        self._ends = self._steps[1:][kept]

    def at(self, step: int) -> tuple[float, Floats]:
        """J at a step, and its pixel or the nearest in the plot."""
        step = min(step, self.trace.run.steps)
        if step not in self._known:
            cost = self.trace.run.cost(step)
            here = self._pixels(np.array([step, cost]))
            here[1] = max(here[1], self._axes.area.top())
            self._known = dict(list(self._known.items())[-1:]) | {step: (cost, here)}
        return self._known[step]

    def halfway(self) -> Floats:
        """The point that is halfway along what is in sight of the curve."""
        if not len(self.segments):
            return self.at(0)[1]
        points = np.vstack([self.segments[:1, :2], self.segments[:, 2:]])
        along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
        return np.array([np.interp(0.45 * along[-1], along, values) for values in points.T])

    def paint(self, canvas: Canvas, step: int) -> None:
        done = int(self._ends.searchsorted(step, "right"))
        canvas.lines(self.segments[done:], mix(self.ink, canvas.theme.paper, 0.65), 1.5)
        canvas.lines(self.segments[:done], self.ink, 2.2)

    def _pixels(self, points: Floats) -> Floats:
        pixels = self._axes.pixels(points)
        pixels[..., 1] = np.minimum(pixels[..., 1], self._axes.area.bottom())  # an exact fit's 0
        return pixels


def _cost_range(traces: tuple[Trace, ...], log: bool, revealed: bool) -> tuple[float, float]:
    objective = traces[0].bowl.objective
    first = max(float(traces[0].drawn_costs[0]), objective.lowest + 100 * objective.allowed_excess)
    high = max(first, *(float(trace.drawn_costs.max()) for trace in traces if revealed), first)
    if not log:  # a run that blows up leaves by the top, or its first steps would look flat
        return 0.0, min(high, 5 * first) * 1.05
    if not all(trace.run.diverged for trace in traces):
        high = min(high, 100 * first)
    low = objective.lowest or min(objective.allowed_excess, first / 100)
    margin = max((np.log10(high) - np.log10(low)) * 0.05, 0.01)
    return low / 10 ** (margin / 5), high * 10**margin
