"""Where the scatters, the contour plots, the verdicts and the cures lie."""

from PySide6.QtCore import QRectF

from explorer.figures.axes import LEFT_ROOM, RIGHT_ROOM
from explorer.figures.contours.plot import contour_plot
from explorer.figures.contours.verdict_panel import VerdictPanel, verdict_rect, verdict_room
from explorer.figures.options import FigureOptions
from explorer.figures.panel import Panel, PartCache
from explorer.figures.rectangles import split, whole
from explorer.figures.side_views.features.cures import CuresPanel, cures_room
from explorer.figures.side_views.features.scatter import ScatterPanel
from explorer.figures.style import Style
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result

_WORDS_SHARE = 0.31  # of the width, side by side
_COST_TITLE = "Their cost"
_GAP = 8  # units
_GUTTER = 42  # units, so that an axis's name is nearer to its own ticks than to the next plot
_WIDEST = 560  # units, for the cures
_ROOMY = 420  # the width, in units, from which the cures begin under their plot's left edge


def build(
    rect: QRectF, style: Style, result: Result, revealed: bool, cached: PartCache
) -> list[Panel]:
    """The view without the contours: each scatter, above the cures."""
    first = result.main_runs[0]
    plots, foot = _cut(rect, _cures_height(first, style))
    parts = _pair(plots, style.unit) if result.scene.compare else (plots,)
    return [
        *(_scatter(*each, style, cached) for each in zip(parts, result.main_runs, strict=True)),
        *_cures(foot, first, style, revealed, cached),
    ]


def whole_figure(
    rect: QRectF, style: Style, result: Result, options: FigureOptions, cached: PartCache
) -> list[Panel]:
    """Each scatter beside its cost. Side by side, the raw pair lies above the scaled pair."""
    unit, first, upright = style.unit, result.main_runs[0], rect.width() < 1.15 * rect.height()
    runs = [(plotted, *result.companions[i]) for i, plotted in enumerate(result.main_runs)]
    cures_height = _cures_height(first, style)
    if len(runs) == 1:
        data, cost = split(rect, 0.5, True) if upright else _pair(rect, unit)
        below = verdict_room(cost, style, runs[0])
        if not upright:  # so that the two plots end at one height
            below = max(below, cures_height / unit)
        data, foot = _cut(data, cures_height if upright else below * unit)
        return [
            _scatter(data, first, style, cached),
            *_cures(foot, first, style, options.revealed, cached),
            *contour_plot(cost, style, result, 0, below, options, cached, _COST_TITLE),
        ]

    if upright:
        verdict_height = verdict_room(split(rect, 0.5, False)[0], style, runs[0]) * unit
        plots, words = _cut(rect, verdict_height + cures_height)
        above, foot = _cut(words, cures_height)
        verdicts = split(above, 0.5, False)
    else:
        has_words = style.shows("verdict") or style.shows("alpha")
        plots, words = split(rect, 1 - _WORDS_SHARE if has_words else 1, False)
        words.adjust(0, round(_GAP * unit), 0, 0)
        verdict_height = verdict_room(words, style, runs[0]) * unit
        upper, rest = _cut(words, words.height() - verdict_height)
        foot, rest = _cut(rest, rest.height() - cures_height)
        rest.setTop(max(rest.top(), min(words.center().y() + 12, rest.bottom() - verdict_height)))
        verdicts = upper, whole(rest)
    panels = _cures(foot, first, style, options.revealed, cached)
    for place, row in enumerate(split(plots, 0.5, True)):
        data, cost = _pair(row, unit)
        said = verdict_rect(verdicts[place], unit, verdicts[place].top())
        said.setHeight(min(said.height(), round(verdict_height)))
        panels += [
            _scatter(data, runs[place][0], style, cached),
            *contour_plot(cost, style, result, place, 0, options, cached, _COST_TITLE),
        ]
        if verdict_height:
            own = style if place else style.of_raw_plot()
            panels.append(
                cached(VerdictPanel, said, own, runs[place], options.revealed, options.settings)
            )
    return panels


def _pair(rect: QRectF, unit: float) -> tuple[QRectF, QRectF]:
    """For two plots in a row."""
    left, right = split(rect, 0.5, False)
    half = round(min(_GUTTER * unit, rect.width() / 12) / 2)
    return left.adjusted(0, 0, -half, 0), right.adjusted(half, 0, 0, 0)


def _scatter(rect: QRectF, plotted: PlottedRun, style: Style, cached: PartCache) -> Panel:
    return cached(ScatterPanel, rect, style, plotted.scaled_cost, *plotted.plane.axes)


def _cures_height(plotted: PlottedRun, style: Style) -> float:
    """The cures go with the verdict, since they tell the steps needed and the cause."""
    return (cures_room(plotted) + _GAP) * style.unit if style.shows("verdict", "reason") else 0


def _cures(
    rect: QRectF, plotted: PlottedRun, style: Style, revealed: bool, cached: PartCache
) -> list[Panel]:
    if not _cures_height(plotted, style):
        return []
    unit = style.unit
    left = LEFT_ROOM if rect.width() > _ROOMY * unit else RIGHT_ROOM
    rect = whole(rect.adjusted(left * unit, _GAP * unit, -RIGHT_ROOM * unit, 0))
    rect.setWidth(min(rect.width(), round(_WIDEST * unit)))
    return [cached(CuresPanel, rect, style, plotted, revealed)]


def _cut(rect: QRectF, foot: float) -> tuple[QRectF, QRectF]:
    """What lies above a foot of this height, and the foot."""
    return split(rect, min(max(1 - foot / max(rect.height(), 1), 0), 1), True)
