"""J against the step, for every run in sight."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import BOTTOM_ROOM, Axes, paint_heading, plot_area
from explorer.figures.canvas import RIGHT, Canvas, dashed
from explorer.figures.contour_panel import MARKER, marker_shape
from explorer.figures.geometry import clip_segments
from explorer.figures.labels import Label, LabelPlacer
from explorer.figures.panel import Panel
from explorer.figures.theme import LABEL, NOTE, Look, mix
from explorer.figures.timeline import Timeline
from explorer.maths.arrays import Floats, Steps
from explorer.scene.numbers import readable
from explorer.scene.result import Trace

READOUT = 20  # units for each line under the plot


def cost_range(traces: tuple[Trace, ...], log: bool, revealed: bool) -> tuple[float, float]:
    objective = traces[0].bowl.objective
    first = max(float(traces[0].drawn_costs[0]), objective.lowest + 100 * objective.allowed_excess)
    high = max([first, *(float(trace.drawn_costs.max()) for trace in traces if revealed)])
    if not log:  # a run that blows up leaves by the top, or its first steps would look flat
        high = min(high, 5 * first)
    elif not all(trace.run.diverged for trace in traces):
        high = min(high, 100 * first)
    low = (objective.lowest or min(objective.allowed_excess, first / 100)) if log else 0.0
    return float(f"{low:.9g}"), float(f"{high:.9g}")  # rounding must not count as a new range


class CostFrame(Panel):
    def __init__(
        self, rect: QRectF, look: Look, steps: int, low: float, high: float, below: float
    ) -> None:
        """A `low` of 0 makes the axis linear."""
        super().__init__(rect, look)
        area, unit = plot_area(rect, look.unit, below), look.unit
        if low:  # with room under the lowest J for its label
            decades = max(math.log10(high) - math.log10(low), 0.1)
            low /= 10 ** (decades * min(34 * unit / area.height(), 0.3))
            high *= 10 ** (decades * 0.04)
        else:
            high *= 1.05
        corners = np.array([[0, low], [max(steps, 1), high]])
        self.axes = Axes.spanning(area, corners[0], corners[1], (False, low > 0))
        self.counter = QRectF(
            area.left() + 64 * unit, rect.top(), area.width() - 62 * unit, 25 * unit
        )
        top = area.bottom() + (BOTTOM_ROOM + 2) * unit
        self.readouts = QRectF(area.left(), top, area.width(), rect.bottom() - top)
        for live in (area, self.counter, self.readouts):
            self.region = self.region.subtracted(live.toAlignedRect())

    def paint(self, canvas: Canvas, step: int) -> None:
        paint_heading(canvas, self.axes.area, "Cost J", canvas.theme.ink)
        self.axes.paint(
            canvas, ("step", "J, log scale" if self.axes.logs[1] else "J"), whole_x=True
        )


class CostPanel(Panel):
    def __init__(
        self, frame: CostFrame, look: Look, curves: tuple["Curve", ...], revealed: bool
    ) -> None:
        self.axes = axes = frame.axes
        self._margin = margin = (MARKER + 4) * look.unit * look.weight
        super().__init__(axes.area.adjusted(-margin, -margin, margin, margin), look)
        self._frame, self._curves, self._revealed = frame, curves, revealed
        self._texts = QRegion(frame.counter.toAlignedRect()) + frame.readouts.toAlignedRect()
        self.region += self._texts
        self.steps = max(curve.trace.run.steps for curve in curves)
        lowest = curves[0].trace.bowl.objective.lowest
        floor = axes.pixels(np.array([[0, lowest]] * 2))
        floor[1, 0] = axes.area.right()
        floor[:, 1] = floor[:, 1].clip(axes.area.top(), axes.area.bottom() - 1)
        self._floor = dashed(floor[0], floor[1], look.unit)
        self.labels = self._place_labels(lowest, floor.mean(axis=0))

    def step_at(self, x: float) -> int:
        return round(min(max(self.axes.values(np.array([x, 0.0]))[0], 0), self.steps))

    def paint(self, canvas: Canvas, step: int) -> None:
        theme, unit, readouts = canvas.theme, canvas.unit, self._frame.readouts
        step = step if self._revealed else 0
        dirty = canvas.dirty(self.rect)
        if dirty.bottom() > self._floor[0, 1] - 2:
            canvas.lines(self._floor, theme.muted, 0.8)
        for curve in self._curves if self._revealed else ():
            curve.paint(canvas, step, dirty)
        for label in self.labels:
            label.paint(canvas)
        for line, curve in enumerate(self._curves):
            row, shape = curve.timeline.at(step), marker_shape(curve.trace)
            off_top = row[1] <= self.axes.area.top()
            canvas.marker(row[:2], "triangle" if off_top else shape, curve.ink, MARKER - 0.6)
            x, y = readouts.left(), readouts.top() + (line + 0.5) * READOUT * unit
            canvas.marker(np.array([x + 8 * unit, y]), shape, curve.ink, 4 / self.look.weight)
            text, room = f"J = {readable(float(row[2]), 5)}", readouts.width() - 20 * unit
            canvas.text(text, x + 20 * unit, y, LABEL, curve.ink, tabular=True, room=room)
        counter = f"step {step:,} of {self.steps:,}" if self._revealed else "step 0"
        area, room = self.axes.area, self._frame.counter.width() - 4 * unit
        y = area.top() - 18 * unit
        canvas.text(counter, area.right(), y, LABEL, theme.muted, RIGHT, tabular=True, room=room)

    def damage(self, old: int, new: int) -> QRegion:
        region, margin = self._texts, self._margin
        for curve in self._curves:
            (left, top, _), (right, bottom, _) = (curve.timeline.at(s).tolist() for s in (old, new))
            part = QRectF(left, top, right - left, bottom - top).normalized()
            if curve.trace.run.diverged:  # it may dip between two steps
                part.setBottom(self.axes.area.bottom())
            region = region + part.adjusted(-margin, -margin, margin, margin).toAlignedRect()
        return region

    def _place_labels(self, lowest: float, middle: Floats) -> list[Label]:
        look, curves = self.look, self._curves if self._revealed else ()
        paths = [self._floor[::4], *(curve.segments for curve in curves)]
        placer = LabelPlacer(self.axes.area, look.unit, paths, np.empty((0, 2)))
        labels = placer.place(
            f"lowest J = {readable(lowest, 5)}", middle, look.theme.muted, [], NOTE
        )
        for curve in curves if len(curves) > 1 else ():
            name = "scaled" if curve.trace.bowl.amount else "raw"
            labels += placer.place(name, curve.halfway, curve.ink, labels)
        return labels


class Curve:
    def __init__(self, trace: Trace, axes: Axes, look: Look) -> None:
        self.trace, self._axes = trace, axes
        self.ink = look.theme.run_colour(trace.bowl.amount)
        self.timeline = Timeline(self._markers, trace.run.steps)
        points = self._pixels(trace.drawn_steps, trace.drawn_costs)
        shown = points[:, 0] + 1j * np.maximum(points[:, 1], axes.area.top())
        along = np.append(0, np.abs(shown[1:] - shown[:-1]).cumsum())
        middle = complex(np.interp(0.45 * along[-1], along, shown))
        self.halfway = np.array([middle.real, middle.imag])
        pieces = along // (5 * look.unit)
        kept = np.ones(len(points), dtype=bool)
        kept[1:-1] = pieces[1:-1] != pieces[:-2]
        kept[:-1] |= pieces[1:] - pieces[:-1] > 1  # the corner before a long segment
        points, steps = points[kept], trace.drawn_steps[kept]
        self.segments, kept = clip_segments(
            points[:-1], points[1:], axes.area.adjusted(-1, 0, 1, 1)
        )
        self._ends = steps[1:][kept]

    def paint(self, canvas: Canvas, step: int, dirty: QRectF) -> None:
        reach = 4 * canvas.unit * canvas.look.weight
        first = int(self.segments[:, 2].searchsorted(dirty.left() - reach))
        last = int(self.segments[:, 0].searchsorted(dirty.right() + reach))
        done = min(max(int(self._ends.searchsorted(step, "right")), first), last)
        canvas.lines(self.segments[done:last], mix(self.ink, canvas.theme.paper, 0.65), 1.5)
        canvas.lines(self.segments[first:done], self.ink, 2.2)

    def _markers(self, steps: Steps) -> Floats:
        """For each step: the marker's pixel, held within the plot, and J."""
        costs = self.trace.run.costs(steps)
        pixels = self._pixels(steps, costs)
        return np.column_stack(
            [pixels[:, 0], np.maximum(pixels[:, 1], self._axes.area.top()), costs]
        )

    def _pixels(self, steps: Steps, costs: Floats) -> Floats:
        pixels = self._axes.pixels(np.column_stack([steps, costs]))
        pixels[:, 1] = np.minimum(pixels[:, 1], self._axes.area.bottom())  # an exact fit's 0
        return pixels
