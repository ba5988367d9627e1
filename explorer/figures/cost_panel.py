"""J against the step, for every run in sight."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import BOTTOM_ROOM, Axes, paint_heading, plot_area
from explorer.figures.cost_curve import CostCurve
from explorer.figures.geometry import dashed, inside, sides
from explorer.figures.labels import Label, LabelPlacer, Placing
from explorer.figures.paint.canvas import RIGHT, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.panel import Panel
from explorer.figures.path_namer import PathNamer
from explorer.figures.run_styles import MARKER
from explorer.figures.style import HEADING, LABEL, NOTE, Style
from explorer.maths.arrays import Floats
from explorer.scene.resolve.companions import HELD_OUT, PINNED
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.numbers import readable

READOUT = 20  # units for each line under the plot


class Extent(NamedTuple):
    low: float
    high: float
    log: bool


def cost_range(
    runs: tuple[PlottedRun, ...], log: bool, revealed: bool, floor_shown: bool
) -> Extent:
    """Until a run is revealed, the range tells no more than its start and a lowest J in sight."""
    objective = runs[0].scaled_cost.objective
    costs = [plotted.drawn_costs[: None if revealed else 1] for plotted in runs]
    calm = [each for each, plotted in zip(costs, runs, strict=True) if not plotted.run.diverged]
    lowest = min([objective.lowest, *(float(each.min()) for each in calm)])
    first = max(float(costs[0][0]), lowest + 100 * objective.allowed_excess)
    high = max([first, *(float(each.max()) for each in costs)])
    log = log and lowest >= 0
    if not log:  # a run that blows up leaves by the top, or its first steps would look flat
        low = min(lowest, 0.0)
        high = min(high, low + 5 * (first - low))
    elif not (revealed or floor_shown):
        low = first / 10
    else:
        high = min(high, 100 * first) if calm else high
        floor = min(objective.allowed_excess, first / 100)
        low = max(lowest, floor / 100) if objective.lowest > floor / 100 else floor
        if not objective.attained:
            low = max(min(float(each.min()) for each in costs), first * 1e-9) / 2
    return Extent(float(f"{low:.9g}"), float(f"{high:.9g}"), log)  # rounding is no new range


class CostSurround(Panel):
    """The heading and axes. `which` follows J in the heading, as in "J, raw"."""

    def __init__(
        self,
        rect: QRectF,
        style: Style,
        steps: int,
        extent: Extent,
        below: float,
        symbol: str,
        which: str,
    ) -> None:
        super().__init__(rect, style)
        area, unit, (low, high, log) = plot_area(rect, style.unit, below), style.unit, extent
        self.steps, self.symbol = steps, symbol
        self._title = style.text("cost_heading", symbol if which else f"Cost {symbol}") + which
        if log:  # with room under the lowest J for its label
            decades = max(math.log10(high) - math.log10(low), 0.1)
            low /= 10 ** (decades * min(34 * unit / area.height(), 0.25))
            high *= 10 ** (decades * 0.04)
        else:
            low, high = low + 0.08 * min(low, 0), high + 0.05 * (high - low)
        corners = np.array([[0, low], [max(steps, 1), high]])
        self.axes = Axes.spanning(area, corners[0], corners[1], (False, log))
        left = area.left() + text_width(self._title, round(HEADING * unit), True) + 4 * unit
        self.counter = QRectF(left, rect.top(), max(area.right() + 2 - left, 1), 25 * unit)
        top = area.bottom() + (BOTTOM_ROOM + 2) * unit
        self.readouts = QRectF(area.left(), top, area.width(), max(rect.bottom() - top, 0))
        for live in (area, self.counter, self.readouts):
            self.region = self.region.subtracted(live.toAlignedRect())

    def paint(self, canvas: Canvas, step: int) -> None:
        paint_heading(canvas, self.axes.area, self._title, canvas.theme.ink)
        name = f"{self.symbol}, log scale" if self.axes.logs[1] else self.symbol
        names = self.style.text("cost_x", "step"), self.style.text("cost_y", name)
        self.axes.paint(canvas, names, whole_x=True)


class _Floor(NamedTuple):
    """The line at a lowest J."""

    text: str
    ink: str
    y: float
    dashes: Floats  # none if it lies below the scale


class CostPanel(Panel):
    def __init__(
        self,
        surround: CostSurround,
        style: Style,
        curves: tuple[CostCurve, ...],
        readouts: int,
        revealed: bool,
        placing: Placing,
    ) -> None:
        self.axes = axes = surround.axes
        self._margin = margin = (MARKER + 4) * style.unit * style.weight
        super().__init__(axes.area.adjusted(-margin, -margin, margin, margin), style)
        self._surround, self._curves = surround, curves
        self._back_to_front = sorted(curves, key=lambda curve: curve.noise)[::-1]
        self._readouts, self._revealed = readouts, revealed
        self._texts = QRegion(surround.counter.toAlignedRect())
        self.region += self._texts
        if readouts:
            self.region += surround.readouts.toAlignedRect()
            self._texts += surround.readouts.adjusted(19 * style.unit, 0, 0, 0).toAlignedRect()
        self._floors = self._find_floors() if style.shows("lowest", "minimum") else []
        self.labels = self._place_labels(placing)

    def step_at(self, x: float) -> int:
        return round(min(max(self.axes.values(np.array([x, 0.0]))[0], 0), self._surround.steps))

    def paint(self, canvas: Canvas, step: int) -> None:
        theme, unit, surround = canvas.theme, canvas.unit, self._surround
        step = step if self._revealed else 0
        dirty = canvas.dirty(self.rect.adjusted(0, self._margin / 2, 0, 0))  # below the counter
        for _, ink, y, dashes in self._floors:
            if dirty.bottom() > y - 2:
                first, last = dashes[:, 0].searchsorted((dirty.left() - 4 * unit, dirty.right()))
                canvas.lines(dashes[first : last + 1], ink, 0.8)
        for curve in self._back_to_front if self._revealed else ():
            curve.paint(canvas, step, dirty)
        for label in self.labels:
            label.paint(canvas)
        off_scale = {self.axes.area.top(): "triangle", self.axes.area.bottom(): "wedge"}
        for curve in self._curves:
            here = curve.timeline.at(step)[:2]
            shape = off_scale.get(float(here[1]), curve.shape)
            canvas.marker(here, shape, curve.ink, MARKER - (0.6 if len(self._curves) < 4 else 1.6))
        for line, curve in enumerate(self._curves[: self._readouts]):
            x, y = surround.readouts.left(), surround.readouts.top() + (line + 0.5) * READOUT * unit
            canvas.legend_marker(x, y, curve.shape, curve.ink)
            name = "held out" if curve.plotted.tint == HELD_OUT else surround.symbol
            text = f"{name} = {readable(float(curve.timeline.at(step)[2]), 5)}"
            room = surround.readouts.width() - 20 * unit
            canvas.text(text, x + 20 * unit, y, LABEL, curve.ink, tabular=True, room=room)
        counter = f"step {step:,} of {surround.steps:,}"
        x, y = self.axes.area.right(), self.axes.area.top() - 18 * unit
        room = surround.counter.width() - 4
        if text_width(counter, round(0.85 * LABEL * unit), False, True) > room:
            counter = f"step {step:,}"
        if room > 24 * unit:  # an author's long heading may leave none
            canvas.text(counter, x, y, LABEL, theme.muted, RIGHT, tabular=True, room=room)

    def damage(self, old: int, new: int) -> QRegion:
        region, margin, area = self._texts, self._margin, self.axes.area
        for curve in self._curves:
            (left, top, _), (right, bottom, _) = (curve.timeline.at(s).tolist() for s in (old, new))
            if not curve.only_falls:
                top, bottom = area.top(), area.bottom()
            part = QRectF(left, top, right - left, bottom - top).normalized()
            region = region + part.adjusted(-margin, -margin, margin, margin).toAlignedRect()
        return region

    def _find_floors(self) -> list[_Floor]:
        """One, unless a penalty gives raw and scaled weights different costs."""
        main = [curve for curve in self._curves if curve.plotted.tint is None]
        apart = len(main) > 1 and main[0].plotted.scaled_cost.model.penalises
        (left, top, right, bottom), floors = sides(self.axes.area), []
        for curve in main if apart else self._curves[:1]:
            objective = curve.plotted.scaled_cost.objective
            if objective.attained:
                y = min(max(self.axes.pixel(1, objective.lowest), top), bottom - 1)
                on_scale = objective.lowest > 0 or not self.axes.logs[1]
                text = f"lowest {self._surround.symbol} = {readable(objective.lowest, 5)}"
                dashes = _dashes(left, right, y, self.style.unit)[: None if on_scale else 0]
                ink = curve.ink if apart else self.style.theme.muted
                floors.append(_Floor(text if on_scale else f"{text} ↓", ink, y, dashes))
        return floors

    def _place_labels(self, placing: Placing) -> list[Label]:
        style, area, curves = self.style, self.axes.area, self._curves if self._revealed else ()
        paths, nothing = [curve.segments for curve in curves], np.empty((0, 2))
        lines = [*paths, *(floor.dashes for floor in self._floors)]
        placer = partial(LabelPlacer, area, style.unit, lines, nothing)
        labels: list[Label] = []
        for text, ink, y, _ in self._floors:
            look = text, np.array([area.center().x(), y]), ink, labels, NOTE
            placed = placer(placing=placing).place(*look)
            if placing.steady and any(_hides(label, curves) for label in placed):
                placed = placer(placing=Placing(placing.places)).place(*look)
            labels = labels + placed
        if len(curves) > 1 and not curves[0].plotted.cut_short:
            names = [curve.plotted.label or "scaled" for curve in curves]
            first = "scaled" if curves[0].plotted.scaled_cost.amount else "raw"
            first = {HELD_OUT: "training", PINNED: "this run"}.get(
                curves[1].plotted.tint or 0, first
            )
            names[0] = curves[0].plotted.label or first
            namer = PathNamer(area, style.unit, paths, nothing, placing)
            size = LABEL if len(curves) < 4 else NOTE - 1
            for place, (curve, name) in enumerate(zip(curves, names, strict=True)):
                shape = curve.shape if len(curves) > 2 else ""
                labels += namer.name(place, name, curve.ink, labels, size, shape)
        return labels


def _hides(label: Label, curves: tuple[CostCurve, ...]) -> bool:
    return any(inside(curve.segments, label.rect).any() for curve in curves)


@lru_cache(maxsize=2)
def _dashes(left: float, right: float, y: float, unit: float) -> Floats:
    return dashed(np.array([left, y]), np.array([right, y]), unit)
