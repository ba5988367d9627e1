"""What surrounds a contour plot: its heading, ticks and names, and the verdict under it."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.axes import LEFT_ROOM, Axes, paint_heading, plot_and_foot
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.fonts import LINE_HEIGHT, broken_at_clause
from explorer.figures.panel import Panel
from explorer.figures.run_styles import ink_of, shape_of
from explorer.figures.style import LABEL, TICK, VERDICT, Style
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.text.numbers import ratio_text, readable
from explorer.wording.verdict import settings_line, standing, verdict

_SETTINGS_ROOM = 26
_STANDING_WIDTH, _STANDING_HEIGHT = 200, 18


def verdict_room(rect: QRectF, unit: float, companions: int) -> float:
    """The units kept under a plot: for one or two lines of verdict, or for a race's standings."""
    if companions > 1:
        columns = _columns(_below(rect, unit, 0).width(), unit)
        return 26 + _STANDING_HEIGHT * math.ceil((companions + 1) / columns)
    return (2 if rect.width() < 560 * unit else 1) * VERDICT * LINE_HEIGHT + _SETTINGS_ROOM


def _columns(width: float, unit: float) -> int:
    return max(int(width / (_STANDING_WIDTH * unit)), 2)


def _below(rect: QRectF, unit: float, top: float) -> QRectF:
    left = rect.left() + (14 if rect.width() < 400 * unit else LEFT_ROOM) * unit
    return QRectF(round(left), top, rect.right() - left - 4 * unit, rect.bottom() - top)


class Headings(NamedTuple):
    title: str
    ink: str
    shape: str
    names: tuple[str, str]

    @classmethod
    def of(cls, plotted: PlottedRun, style: Style) -> "Headings":
        cost, shape = plotted.scaled_cost, ratio_text(plotted.plane.ratio)
        if not cost.quadratic:
            shape = f"locally {shape}" if cost.objective.attained and not cost.function else ""
        first, second = (axis_name(cost, index, style) for index in plotted.plane.axes)
        return cls(cost.title, style.theme.run_colour(cost.amount), shape, (first, second))


def contour_axes(area: QRectF, *window: float) -> Axes:
    """Equal scales, but for the stretch. `window` is the centre, the size and the stretch."""
    centre, size, stretch = np.reshape(window, (3, 2))
    scale = min(area.width() / size[0], area.height() / size[1])
    return Axes(area, centre, stretch * (scale, -scale))


class ContourSurround(Panel):
    def __init__(self, rect: QRectF, style: Style, axes: Axes, headings: Headings) -> None:
        plot, foot = plot_and_foot(rect, axes.area, style.unit)
        super().__init__(plot, style)
        self.region = self.region.subtracted(axes.area.toRect())
        self._axes, self._headings = axes, headings
        self.below = _below(rect, style.unit, foot.top())

    def paint(self, canvas: Canvas, step: int) -> None:
        title, ink, shape, names = self._headings
        paint_heading(canvas, self._axes.area, title, ink, shape)
        self._axes.paint(canvas, names, boxed=True)


def axis_name(cost: ScaledCost, index: int, style: Style) -> str:
    name = cost.names[index]
    if cost.amount and index >= cost.scaling.intercept:
        name += ", whitened" if cost.method.decorrelates else ", scaled"
    return f"{cost.symbol(index, style.notation)}  {name}".strip()


class VerdictPanel(Panel):
    """The sentence under a plot and its α line or, for three runs or more, the standings."""

    def __init__(
        self,
        rect: QRectF,
        style: Style,
        runs: tuple[PlottedRun, ...],
        revealed: bool,
        settings: bool,
    ) -> None:
        super().__init__(rect, style)
        plotted, theme = runs[0], style.theme
        self._race = runs if len(runs) > 2 and revealed else ()
        self.sentence, self._ink = "What will happen?", theme.ink
        if self._race:
            self.sentence = "Steps to the minimum"
        elif revealed:
            self.sentence = verdict(plotted, style.notation).sentence
            self._ink = theme.danger if plotted.run.diverged else ink_of(plotted, theme)
        shown = settings or not revealed
        self._settings = settings_line(plotted, style.notation, revealed) if shown else ""
        if len(runs) == 2 and revealed:
            label, run = runs[1].label, runs[1].run
            other = f"{label[0].upper()}{label[1:]} at {readable(run.alpha)}: {standing(run)}"
            own = settings_line(plotted, style.notation, with_limit=False)
            other = other if run.diverged else f"{other} steps"
            self._settings = f"{own}. {other}" if settings and own else other

    def paint(self, canvas: Canvas, step: int) -> None:
        unit = canvas.unit
        room = self.rect.adjusted(1, 2 * unit, -1, (3 - _SETTINGS_ROOM) * unit)
        if self._race:
            self._paint_standings(canvas)
            return
        sentence = broken_at_clause(
            self.sentence, round(VERDICT * unit), room.width(), room.height()
        )
        y = canvas.paragraph(sentence, room, VERDICT, self._ink, bold=True) + 12 * unit
        canvas.text(self._settings, room.left(), y, LABEL, canvas.theme.muted, room=room.width())

    def _paint_standings(self, canvas: Canvas) -> None:
        unit, rect = canvas.unit, self.rect
        canvas.text(
            self.sentence, rect.left() + 1, rect.top() + 11 * unit, LABEL, self._ink, bold=True
        )
        columns = _columns(rect.width(), unit)
        width = rect.width() / columns

        def rank(plotted: PlottedRun) -> tuple[bool, float, float]:
            run = plotted.run
            needed = math.inf if run.steps_needed is None else run.steps_needed
            return run.diverged, needed, run.cost(run.steps)

        for place, plotted in enumerate(sorted(self._race, key=rank)):
            x = rect.left() + place % columns * width
            y = rect.top() + (31 + place // columns * _STANDING_HEIGHT) * unit
            ink = ink_of(plotted, canvas.theme)
            canvas.legend_marker(x, y, shape_of(plotted), ink, 3.8)
            rate = f" ({self.style.notation.rate} {readable(plotted.run.alpha, 3)})"
            rate = "" if plotted.label_has_rate else rate
            text = f"{plotted.label}{rate}: {standing(plotted.run)}"
            canvas.text(text, x + 18 * unit, y, TICK, ink, room=width - 22 * unit)
