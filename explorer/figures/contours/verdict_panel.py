"""The words under a contour plot: the verdict, its reason and α; or a race's standings."""

import math

from PySide6.QtCore import QRectF

from explorer.figures.axes import LEFT_ROOM
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.fonts import LINE_HEIGHT, broken_at_clause, text_width
from explorer.figures.panel import Panel
from explorer.figures.run_styles import ink_of, shape_of
from explorer.figures.style import LABEL, PROMPT, TICK, VERDICT, Style
from explorer.maths.arrays import Floats
from explorer.scene.resolve.companions import MY_RUN
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.numbers import readable, steps_text
from explorer.wording.explanations import explain_verdict
from explorer.wording.my_run import my_run_verdict
from explorer.wording.verdict import settings_line, standing, verdict

_REASON = 13.5
_SETTINGS_ROOM = 22
_STANDING_WIDTH, _STANDING_HEIGHT = 200, 18
_WIDE = 590  # units, from which a sentence fits on one line


def verdict_room(rect: QRectF, style: Style, runs: tuple[PlottedRun, ...]) -> float:
    """The units kept under a plot. They do not depend on the words, so that the plot stays put."""
    words, settings = verdict_rect(rect, style.unit, 0), _SETTINGS_ROOM + 4
    if not style.shows("verdict"):
        return settings if style.shows("alpha") else 0
    if len(runs) > 2 and not runs[-1].finding:
        return 26 + _STANDING_HEIGHT * math.ceil(len(runs) / _columns(words.width(), style.unit))
    has_reason = style.shows("reason", "ratio") and not runs[0].scaled_cost.function
    height = (
        _lines(words, style.unit) * (VERDICT + _REASON if has_reason else VERDICT) * LINE_HEIGHT
    )
    return height + (settings if _has_last_line(style, runs) else 6)


def _has_last_line(style: Style, runs: tuple[PlottedRun, ...]) -> bool:
    """The line with α also tells how a second run fares."""
    return style.shows("alpha") or len(runs) == 2


def verdict_rect(rect: QRectF, unit: float, top: float) -> QRectF:
    """Under the plot's left edge where that leaves room, and else as wide as can be."""
    left = rect.left() + (LEFT_ROOM if rect.width() > (_WIDE + LEFT_ROOM) * unit else 14) * unit
    return QRectF(round(left), top, rect.right() - left - 4 * unit, rect.bottom() - top)


def _lines(rect: QRectF, unit: float) -> int:
    return 1 if rect.width() > (_WIDE - 40) * unit else 2


def _columns(width: float, unit: float) -> int:
    return max(int(width / (_STANDING_WIDTH * unit)), 2)


class VerdictPanel(Panel):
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
        judged = revealed and style.shows("verdict") and not plotted.cut_short
        self._judged = plotted if judged else None
        self._race = runs if len(runs) > 2 and judged else ()
        self.sentence, self.reason, self._ink = "", "", theme.ink
        if self._race:
            self.sentence = "Steps to the minimum"
        elif judged:
            self.sentence, self.reason, _ = verdict(plotted, style.notation)
            self._ink = theme.danger if plotted.run.diverged else ink_of(plotted, theme)
        elif revealed and plotted.cut_short and style.shows("verdict"):
            self.sentence = f"The first {steps_text(plotted.run.steps)}; the rest will follow"
            self._ink = theme.muted
        elif style.shows("verdict", PROMPT):
            self.sentence = "What will happen?"
        with_alpha = (settings or not revealed) and style.shows("alpha")
        with_limit = judged and style.shows("limit")  # beside α, the limit tells a divergence
        self.settings = settings_line(plotted, style.notation, with_limit) if with_alpha else ""
        if judged and (mine := runs[-1]).finding:
            self.sentence, self.reason, _ = my_run_verdict(mine.finding, style.notation)
            self._ink, self._race, self._judged = ink_of(mine, theme), (), None
        elif len(runs) == 2 and judged and runs[1].tint != MY_RUN:
            label, run = runs[1].label, runs[1].run
            rate = f" at {readable(run.alpha)}" if style.shows("alpha") else ""
            other = f"{label[0].upper()}{label[1:]}{rate}: {standing(run)}"
            own = settings_line(plotted, style.notation, with_limit=False)
            other = other if run.diverged else f"{other} steps"
            self.settings = f"{own}. {other}" if with_alpha else other
        if judged:
            self.sentence = style.text("verdict", self.sentence)
        # A reason may state the shape, and that for a divergence is the limit.
        if not style.shows("reason", "ratio") or (
            plotted.run.diverged and not style.shows("limit")
        ):
            self.reason = ""
        self._last_line = _SETTINGS_ROOM - 2 if _has_last_line(style, runs) else 0

    def explanation(self, pixel: Floats) -> str:
        return explain_verdict(self._judged, self.style.notation) if self._judged else ""

    def paint(self, canvas: Canvas, step: int) -> None:
        if self._race:
            self._paint_standings(canvas)
            return
        unit, theme = canvas.unit, canvas.theme
        room = self.rect.adjusted(1, 2 * unit, -1, 0)
        room.setHeight(_lines(self.rect, unit) * VERDICT * LINE_HEIGHT * unit)
        sentence = broken_at_clause(
            self.sentence, round(VERDICT * unit), room.width(), room.height()
        )
        y = room.top()
        if sentence:
            y = canvas.paragraph(sentence, room, VERDICT, self._ink, bold=True)
        if self.reason:
            room.setCoords(
                room.left(),
                y + unit,
                room.right(),
                self.rect.bottom() - self._last_line * unit,
            )
            y = canvas.paragraph(self.reason, room, _REASON, theme.ink)
        canvas.text(self.settings, room.left(), y + 10 * unit, TICK, theme.muted, room=room.width())

    def _paint_standings(self, canvas: Canvas) -> None:
        unit, rect = canvas.unit, self.rect
        canvas.text(
            self.sentence,
            rect.left() + 1,
            rect.top() + 11 * unit,
            LABEL,
            self._ink,
            bold=True,
            room=rect.width(),
        )
        columns = _columns(rect.width(), unit)
        width = rect.width() / columns

        def rank(plotted: PlottedRun) -> tuple[bool, float, float]:
            run = plotted.run
            # Only some runs have a forecast, so beyond the last step the cost reached decides.
            needed = math.inf if run.steps_needed is None else run.steps_needed
            return run.diverged, min(needed, run.steps + 1), run.cost(run.steps)

        ranked, room = sorted(self._race, key=rank), width - 26 * unit
        texts = [self._standing(plotted) for plotted in ranked]
        widest = max(text_width(text, round(TICK * unit)) for text in texts)
        size = math.floor(round(TICK * unit) * min(max(room / widest, 0.75), 1)) / unit  # for all
        for place, (plotted, text) in enumerate(zip(ranked, texts, strict=True)):
            x = rect.left() + place % columns * width
            y = rect.top() + (31 + place // columns * _STANDING_HEIGHT) * unit
            ink = ink_of(plotted, canvas.theme)
            canvas.legend_marker(x, y, shape_of(plotted), ink, 3.8)
            canvas.text(text, x + 18 * unit, y, size, ink, room=room + 4 * unit)

    def _standing(self, plotted: PlottedRun) -> str:
        rate = f" ({self.style.notation.rate} {readable(plotted.run.alpha, 3)})"
        rate = "" if plotted.label_has_rate or not self.style.shows("alpha") else rate
        return f"{plotted.label}{rate}: {standing(plotted.run)}"
