"""The Fit view: the data, and what the hypothesis at this step makes of it."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import Axes, paint_heading, plot_and_foot, plot_area
from explorer.figures.labels import Label
from explorer.figures.paint.canvas import RIGHT, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.panel import DragAction, Panel, PartCache
from explorer.figures.run_styles import ink_of
from explorer.figures.side_views.fit.chart import Chart, LegendEntry, class_styles
from explorer.figures.side_views.fit.flat_charts import (
    BoundaryChart,
    CurveChart,
    PredictedActualChart,
    ProbabilityChart,
)
from explorer.figures.side_views.fit.surface_chart import SHAPE, SWING, SurfaceChart
from explorer.figures.side_views.three_d.camera import Camera
from explorer.figures.style import HEADING, NOTE, TICK, Style
from explorer.figures.ticks import Ticks
from explorer.figures.timeline import Timeline
from explorer.maths.arrays import Floats
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.side_views.controls import TILT, TURN
from explorer.scene.side_views.fit import MOST_JUDGED, Judge, Shown, scores, shown_rows
from explorer.text.numbers import readable

_LINE = 18  # units for the legend, and for the note


def build(
    rect: QRectF, style: Style, result: Result, revealed: bool, cached: PartCache
) -> list[Panel]:
    plotted, scene = result.main_runs[-1], result.scene
    assert result.problem is not None
    shown, judge = shown_rows(result.problem), cached(Judge, plotted.scaled_cost, MOST_JUDGED)
    features, kind = len(result.problem.data.features), plotted.scaled_cost.kind
    legend, note = _legend(shown, style, kind.classifies), _note(shown, judge)
    area = plot_area(rect, style.unit, sum(_LINE for line in (legend, note) if line))
    plot, foot = plot_and_foot(rect, area, style.unit)

    panels: list[Panel] = []
    chart: Chart
    if features == 2 and not kind.classifies:
        state = scene.display.side_view
        camera = cached(
            Camera, area, style.unit, TURN.value(state), TILT.value(state), SWING, SHAPE
        )
        chart = cached(SurfaceChart, plot, style, shown, kind, camera)
    else:
        many = ProbabilityChart if kind.classifies else PredictedActualChart
        chart_type = {1: CurveChart, 2: BoundaryChart}.get(features, many)
        flat = cached(chart_type, area, style, shown, kind)
        limits = tuple(flat.limits.ravel().tolist())
        panels.append(cached(FitSurround, plot, area, style, limits, flat.names, flat.strips))
        chart = flat
    panels.append(cached(FitPanel, plot, style, chart, plotted, judge, revealed))
    if legend or note:
        panels.append(cached(LegendPanel, foot, style, legend, note))
    return panels


def _legend(shown: Shown, style: Style, classifies: bool) -> tuple[LegendEntry, ...]:
    problem, theme, legend = shown.problem, style.theme, []
    if classifies:
        styles = zip(problem.class_names, class_styles(theme), strict=True)
        legend = [LegendEntry(name, shape, ink) for name, (shape, ink) in styles]
        if len(problem.data.features) == 2:
            legend.append(LegendEntry("wrong", "cross", theme.danger))
    elif problem.held_out:
        legend = [LegendEntry("training", "circle", theme.muted)]
    if problem.held_out:
        shape, ink = ("circle", theme.muted) if classifies else ("square", theme.violet)
        legend.append(LegendEntry("held out", shape, ink, hollow=True))
    return tuple(legend)


def _note(shown: Shown, judge: Judge) -> str:
    parts = []
    if len(shown.places) < shown.total:
        parts.append(f"A sample of {len(shown.places):,} of {shown.total:,} rows is drawn")
        parts[-1] += f"; accuracy is from {MOST_JUDGED:,}." if judge.estimates else "."
    if shown.problem.inputs.moons and len(shown.problem.data.features) < 3:
        parts.append("h is drawn at the mean moon phase.")
    return " ".join(parts)


class FitSurround(Panel):
    """The ticks and names of a flat chart."""

    def __init__(
        self,
        rect: QRectF,
        area: QRectF,
        style: Style,
        limits: tuple[float, ...],
        names: tuple[str, str],
        strips: tuple[str, ...],
    ) -> None:
        super().__init__(
            rect.adjusted(0, round(area.top() - rect.top() - 7 * style.unit), 0, 0), style
        )
        self.region = self.region.subtracted(area.toRect())
        self._names, self._strips = names, strips
        low, high = np.reshape(limits, (2, 2))
        self._axes = (_Unticked if strips else Axes).spanning(area, low, high)
        self._drawing = CachedDrawing(rect)

    def paint(self, canvas: Canvas, step: int) -> None:
        self._drawing.paint(canvas, self._draw)

    def _draw(self, canvas: Canvas) -> None:
        area, unit = self._axes.area, canvas.unit
        self._axes.paint(canvas, self._names)
        for name, share in zip(self._strips, (0.75, 0.25), strict=False):
            y = area.top() + share * area.height()
            canvas.text(
                name, area.left() - 7 * unit, y, TICK, canvas.theme.muted, RIGHT, room=52 * unit
            )


class _Unticked(Axes):
    """The height only keeps rows apart, so it has no numbers."""

    def _ticks(self, axis: int, most: float, whole: bool) -> Ticks:
        return Ticks([], []) if axis else super()._ticks(axis, most, whole)


class LegendPanel(Panel):
    def __init__(
        self, rect: QRectF, style: Style, legend: tuple[LegendEntry, ...], note: str
    ) -> None:
        super().__init__(rect, style)
        self.legend, self.note = legend, note

    def paint(self, canvas: Canvas, step: int) -> None:
        unit, muted = canvas.unit, canvas.theme.muted
        x = left = self.rect.left() + 14 * unit
        y, width = self.rect.top() + _LINE / 2 * unit, self.rect.right() - left
        for entry in self.legend:
            radius = 4 / self.style.weight
            canvas.markers(
                np.array([[x + 6 * unit, y]]), entry.shape, entry.ink, radius, 0, entry.hollow
            )
            room = width / len(self.legend) - 28 * unit
            x += canvas.text(entry.text, x + 16 * unit, y, NOTE, muted, room=room) + 28 * unit
        y += _LINE * unit if self.legend else 0
        canvas.text(self.note, left, y, NOTE, muted, room=width)


class FitPanel(Panel):
    previews = True

    def __init__(
        self,
        rect: QRectF,
        style: Style,
        chart: Chart,
        plotted: PlottedRun,
        judge: Judge,
        revealed: bool,
    ) -> None:
        super().__init__(rect, style)
        self.chart, self._plotted, self._judge = chart, plotted, judge
        self._last = plotted.run.steps if revealed else 0
        self._diverged = plotted.run.diverged and revealed
        self._thetas = Timeline(plotted.run.thetas, self._last)
        area = chart.area
        heading = QRectF(area.left(), rect.top(), area.width() + 1, 0)
        heading.setBottom(round(area.top() - 7 * style.unit))
        remark = area.adjusted(0, 0, 0, min(round(26 * style.unit) - area.height(), 0))
        self._moving = QRegion(chart.live.toRect()) + remark.toRect() + heading.toRect()
        if not isinstance(chart, SurfaceChart):
            self.region = self._moving
        self._designs = [_design(plotted.scaled_cost, x) for x in (chart.shown.x, chart.probes)]

    def damage(self, old: int, new: int) -> QRegion:
        return QRegion() if min(old, self._last) == min(new, self._last) else self._moving

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        return self.chart.drag_action(pixel, secondary)

    def paint(self, canvas: Canvas, step: int) -> None:
        theme, area = canvas.theme, self.chart.area
        theta, ink, title = self._thetas.at(step), ink_of(self._plotted, theme), "Fit"
        previewed = canvas.preview is not None and canvas.preview.shape == theta.shape
        if canvas.preview is not None and previewed:
            with np.errstate(over="ignore", invalid="ignore"):
                theta = self._plotted.scaled_cost.scaling.from_original(canvas.preview)
            ink, title = theme.ink, "Preview"
        with canvas.clipped(self.rect):
            headline = self.headline(theta) if self.style.shows("error") else ""
            paint_heading(canvas, area, title, ink, headline)
            self.chart.paint_around(canvas)
        with canvas.clipped(area):
            rows, probes = (scores(design, theta) for design in self._designs)
            remark = self.chart.paint(canvas, rows, probes, ink)
            if remark:
                alarm = self._diverged and step > 0 and not previewed and bool(theta.any())
                remark = f"Diverged: {remark}" if alarm else remark
                Label.in_corner(remark, area, self.style, alarm=alarm).paint(canvas)

    def headline(self, theta: Floats) -> str:
        """The fullest wording that leaves room for the title."""
        judge, unit = self._judge, self.style.unit
        if judge.classifies:
            # Only a faultless fit reads 100%.
            values = [f"{share if share == 1 else min(share, 0.999):.1%}" for share in judge(theta)]
            name = "accuracy ≈" if judge.estimates else "accuracy"
        else:
            values = [readable(math.inf if math.isnan(each) else each) for each in judge(theta)]
            name = "RMS error"
        room = self.chart.area.width() - 88 * unit
        wordings = f"{name} {', held out '.join(values)}", f"{name} {values[0]}", values[0]
        pixels = round(HEADING * unit)
        return next((text for text in wordings if text_width(text, pixels, True) <= room), "")


def _design(cost: ScaledCost, x: Floats) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):
        return cost.scaling.design(x)
