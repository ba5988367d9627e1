"""One contour plot, or the curve of a cost with one parameter, put together from its panels."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes, plot_and_foot, plot_area
from explorer.figures.contours.intercept_gauge import GAUGE_ROOM, InterceptGauge, needs_gauge
from explorer.figures.contours.panel import ContourPanel
from explorer.figures.contours.rings import Rings, rings_needed
from explorer.figures.contours.step_view import Contours
from explorer.figures.contours.surround import ContourSurround, Headings, contour_axes, curve_axes
from explorer.figures.contours.verdict_panel import VerdictPanel, verdict_rect
from explorer.figures.labels import Places, Placing
from explorer.figures.marks.overlay import Marks
from explorer.figures.options import FigureOptions
from explorer.figures.panel import Panel, PartCache
from explorer.figures.slide.pins import Pinned, Pins
from explorer.figures.style import Style
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.side_views.registry import SIDE_VIEWS


def contour_plot(
    rect: QRectF,
    style: Style,
    result: Result,
    place: int,
    below: float,
    options: FigureOptions,
    cached: PartCache,
    title: str = "",
) -> list[Panel]:
    """The plot of the main run at `place`, with `below` units for its verdict, or 0 for none."""
    plotted, zoom, display = result.main_runs[place], result.zooms[place], result.scene.display
    runs, revealed, unit = (plotted, *result.companions[place]), options.revealed, style.unit
    style = style.of_raw_plot() if place < len(result.main_runs) - 1 else style
    gauge_height = round(GAUGE_ROOM * unit) if needs_gauge(plotted) and style.shows("gauge") else 0
    area = plot_area(rect.adjusted(0, gauge_height, 0, 0), unit, below)
    gauge = QRectF(
        area.left(), area.top() - gauge_height - 3 * round(unit), area.width(), gauge_height
    )
    window = np.concatenate([*plotted.home.box(zoom), plotted.home.stretch]).tolist()
    top, foot = plot_and_foot(rect, area, unit)
    side_view = SIDE_VIEWS.get(display.side_view.name)
    wanted = display.marks | (side_view.marks if side_view else frozenset())
    wanted = wanted if style.shows("minimum") else wanted - {"jump"}

    inside: Panel
    if plotted.plane.is_curve:
        from explorer.figures.contours.curve import Curve  # not at launch
        from explorer.figures.contours.curve_panel import CurvePanel

        axes = cached(curve_axes, area, *window)
        curve = cached(Curve, axes, plotted.scaled_cost)
        pins = _pins(axes, style, plotted, options, cached)
        inside = cached(CurvePanel, curve, style, wanted, runs, zoom, revealed, pins)
    else:
        axes = cached(contour_axes, area, *window)
        contours = _contours(plotted, axes, unit, cached)
        marks = cached(Marks, axes, style, plotted, wanted)
        pins = _pins(axes, style, plotted, options, cached)
        placing = Placing(cached(Places, place), options.steady_labels)
        drawn = contours, marks, runs
        inside = cached(ContourPanel, axes, style, *drawn, zoom, revealed, pins, placing)
    headings = Headings.of(plotted, style, revealed)
    headings = replace(headings, title=style.text("heading", title or headings.title))
    panels = [cached(ContourSurround, top, style, axes, headings, gauge), inside]
    if gauge_height:
        panels.append(cached(InterceptGauge, gauge, style, runs, revealed))
    if below:
        words = verdict_rect(rect, unit, foot.top())
        panels.append(cached(VerdictPanel, words, style, runs, revealed, options.settings))
    return panels


def _pins(
    axes: Axes, style: Style, plotted: PlottedRun, options: FigureOptions, cached: PartCache
) -> Pins | None:
    if not (options.callouts or options.question or options.guess):
        return None
    answer = options.question, options.chosen, options.guess, options.revealed
    return cached(Pins, axes, style, plotted, Pinned(options.callouts, *answer, options.formulas))


def _contours(plotted: PlottedRun, axes: Axes, unit: float, cached: PartCache) -> Contours:
    geometry = plotted.plane, plotted.home, axes, unit
    if plotted.plane.exact:
        return cached(Rings, *geometry, rings_needed(plotted))
    from explorer.figures.contours.traced import TracedContours  # not at launch

    return cached(TracedContours, *geometry, plotted.scaled_cost.kind)
