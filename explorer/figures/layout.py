"""Which panels a figure has, and where each lies."""

import re
from dataclasses import replace

from PySide6.QtCore import QRectF, QSize

from explorer.figures.contours.plot import contour_plot
from explorer.figures.contours.verdict_panel import verdict_room
from explorer.figures.cost_curve import CostCurve
from explorer.figures.cost_panel import READOUT, CostPanel, CostSurround, cost_range
from explorer.figures.labels import Places, Placing
from explorer.figures.options import FigureOptions
from explorer.figures.paint.fonts import LINE_HEIGHT, text_width, wrap
from explorer.figures.panel import Panel, PartCache
from explorer.figures.rectangles import split, whole
from explorer.figures.slide.block import block
from explorer.figures.slide.choices import AnswerState
from explorer.figures.slide.words import Words, WordsPanel, arranged
from explorer.figures.style import HEADING, LABEL, NOTE, PROMPT, THEMES, Style
from explorer.figures.text_panels import Foot, FootPanel, TextPanel
from explorer.lecture.markup import plain
from explorer.lecture.questions import choice_near
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.text.notation import NOTATIONS
from explorer.wording.explanations import explain_intercept
from explorer.wording.figure_notes import data_line, footnote, intercept_note

_MARGIN = 14
_DATA_LINE, _SLIDE_NOTE = 14.0, 17.0  # type sizes
_HEIGHT = 660  # units, and the widths for one, two and three plots in a row:
_WIDTHS = (620, 940, 1160)
_PLOTS_HEIGHT, _VIEW_HEIGHT = 440, 470  # the least that words may leave, before the plots shrink
_BESIDE_WORDS = 520  # and the least width
_ROOM_FOR_BOTH = 490  # the height that a side view and the cost need to share a column
_WORKED = ("step", "solution", "predict")  # side views that drop formulas where room is short
_PLOTS = {"contours": "contours", "cost": "cost", "detail": "view"}  # a panel's name as a part


class Layout:
    """Its `panels` are in the order of painting."""

    def __init__(
        self, result: Result, size: QSize, options: FigureOptions, cached: PartCache
    ) -> None:
        self._result, self._options, self._cached = result, options, cached
        self._shown = shown = _plots_shown(result, options)
        count = len(result.main_runs) if "contours" in shown else 0
        self._upright = size.width() < 1.15 * size.height() and len(shown) > 1
        features = result.scene.display.side_view.name == "features" and len(shown) > 1
        if not count:
            in_a_row = 1 if self._upright else len(shown)
        else:
            in_a_row = count + (len(shown) > 1 and not self._upright)
        if features:  # side by side it adds a row, not a column
            in_a_row = min(in_a_row, 2)
        width = _WIDTHS[max(in_a_row, 1) - 1] + (120 if "view" in shown and len(shown) > 1 else 0)
        unit = min(size.width() / width, size.height() / _HEIGHT)
        unit = max(unit, options.smallest_unit) * options.text_scale
        # However large the type is asked to be, the plots keep some room.
        unit = min(unit, size.width() / width * 1.45, size.height() / 430)
        # A slide's words keep their size, however many plots lie under them.
        fuller = min(size.width() / _WIDTHS[1], size.height() / _HEIGHT) * options.text_scale
        self._words_unit = min(max(fuller, unit), 1.25 * unit)
        self.style = _style(result, options, unit)
        self.panels: list[Panel] = []
        margin = _MARGIN * unit
        self._free = QRectF(0, 0, size.width(), size.height())
        self._free.adjust(0.6 * margin, 0.7 * margin, -margin, -0.6 * margin)
        texts = options.title, options.caption, options.answer, *options.room_for
        self._has_words = any(texts) or options.question is not None
        self._add_foot()
        if self._has_words:
            self._add_words(len(shown) + max(count - 1, 0))
        if options.data_line and not (options.caption or options.answer) and shown:
            self._add_text(data_line(result), _DATA_LINE, self.style.theme.muted, False)
        self._free.adjust(0, 4 * unit, 0, -4 * unit)
        if features and count:
            self._add_features()
        elif shown:
            self._add_plots(count)

    def _add_plots(self, count: int) -> None:
        """With so many contour plots."""
        result, options, cached, shown = self._result, self._options, self._cached, self._shown
        unit, upright, has_view = self.style.unit, self._upright, "view" in shown
        contours = cost = aside = self._free
        if count and len(shown) > 1:
            shares = (0.47, 0.6) if has_view else (0.66, 0.745)  # for one contour plot, and two
            upright_share = 0.6 if has_view else 0.64
            share = upright_share if upright else shares[count - 1]
            contours, cost = split(self._free, share, upright)
            aside = cost
        if has_view and "cost" in shown:
            worked = self._has_words and result.scene.display.side_view.name in _WORKED
            if not count:
                aside, cost = split(cost, 0.58, upright)
            elif upright or (cost.height() > _ROOM_FOR_BOTH * unit and not worked):
                aside, cost = split(cost, 0.58 if upright else 0.66, not upright)
            else:  # in so little height, the side view needs the whole column
                cost = QRectF()
        below = 0.0
        if count:
            plots = split(contours, 0.5, False) if count == 2 else (whole(contours),)
            below = verdict_room(plots[0], self.style, (result.main_runs[0], *result.companions[0]))
            for place, rect in enumerate(plots):
                self.panels += contour_plot(rect, self.style, result, place, below, options, cached)
        if "cost" in shown and not cost.isEmpty():
            low = upright and cost.height() < 280 * unit
            self._add_costs(whole(cost), 0 if upright else below, has_view or low)
        if has_view:
            from explorer.figures.side_views.registry import SIDE_VIEW_PANELS  # not at launch

            build = SIDE_VIEW_PANELS[result.scene.display.side_view.name]
            self.panels += build(whole(aside), self.style, result, options.revealed, cached)

    def _add_features(self) -> None:
        """This view is the contours' equal, so it arranges them too."""
        from explorer.figures.side_views.features.arrangement import whole_figure  # not at launch
        from explorer.wording.features import lesson

        result, options = self._result, self._options
        if not self._has_words and self.style.shows("ratio") and options.revealed:
            self._add_text(lesson(result.main_runs[0]), HEADING, self.style.theme.ink, True)
            self._free.adjust(0, 4 * self.style.unit, 0, 0)
        self.panels += whole_figure(whole(self._free), self.style, result, options, self._cached)

    def _add_words(self, plots: int) -> None:
        """Above the plots, beside a single one, or alone. The plots give way to them."""
        options, free, unit = self._options, self._free, self.style.unit
        texts = options.title, options.caption, options.answer
        room = whole(free.adjusted(_MARGIN * unit, 0, -_MARGIN * unit, 0))
        words = Words(*texts, options.question, options.formulas, options.room_for)
        column, rect, beside = arranged(words, room.getRect(), self._words_unit, plots)
        state = AnswerState(options.chosen, options.guess is not None, options.revealed)
        self.panels.append(self._cached(WordsPanel, rect, self.style, column, state, options.faded))
        if beside:
            free.setLeft(rect.right() + _MARGIN * unit)
            fitting = free.width() / _BESIDE_WORDS
        else:
            free.setTop(rect.bottom() + 3 * unit)
            fitting = free.height() / (_VIEW_HEIGHT if "view" in self._shown else _PLOTS_HEIGHT)
        if plots and (fitting := fitting * options.text_scale) < unit:
            self.style = replace(self.style, unit=max(fitting, 0.6 * unit))

    def _add_foot(self) -> None:
        """Its room is fixed: what divergence or a short note adds must not move the plots."""
        result, options, style, unit = self._result, self._options, self.style, self.style.unit
        text = usual = self._footnote(False)
        if options.revealed and any(plotted.run.diverged for plotted in result.main_runs):
            text = self._footnote(True)
        on_slide = self._has_words or bool(options.number or options.parts.hidden)
        if not (text or on_slide or options.note):
            return
        width = self._free.width() - 2 * _MARGIN * unit
        room = width - 3
        if options.number:
            room -= text_width(options.number, round(LABEL * unit), False, True) + 16 * unit
        text_height = self._height(usual, NOTE, False, room) if text else 0
        pixels = _SLIDE_NOTE * self._words_unit if on_slide else LABEL * unit
        note = block(options.note, pixels, room, options.formulas, True)
        height = max(text_height, note.height + 1, 1.4 * pixels if on_slide else 0)
        rect = self._take_room(min(height, self._free.height() / 3), top=False)
        explained = explain_intercept(result.main_runs[0], style.notation) if text else ""
        foot = Foot(text, explained, note, options.note_is_success, options.number)
        self.panels.append(self._cached(FootPanel, rect, style, foot, text_height))

    def _footnote(self, tell_divergence: bool) -> str:
        result, options, style = self._result, self._options, self.style
        if not self._shown or not style.shows("footnote"):
            return ""
        if "contours" not in self._shown:
            return intercept_note(result.main_runs[0], style.notation)
        tell_divergence = tell_divergence and style.shows("verdict", "path")
        tangent = options.revealed and style.shows("tangent")
        text = footnote(result, style.notation, tell_divergence, tangent)
        has_caption = options.caption or options.answer
        return f"{data_line(result)} {text}".strip() if options.data_line and has_caption else text

    def _add_text(self, text: str, size: float, ink: str, bold: bool) -> None:
        if text:
            width = self._free.width() - 2 * _MARGIN * self.style.unit - 3
            rect = self._take_room(self._height(text, size, bold, width), top=True)
            self.panels.append(self._cached(TextPanel, rect, self.style, text, size, ink, bold))

    def _height(self, text: str, size: float, bold: bool, width: float) -> int:
        """Of one of the figure's own sentences, which shrink to stay within two lines."""
        unit = self.style.unit
        lines = len(wrap(text, round(size * unit), bold, width))
        return round((min(lines, 2) * size * LINE_HEIGHT + 3) * unit)

    def _take_room(self, height: float, top: bool) -> QRectF:
        """Cut a strip from the free space."""
        free, margin = self._free, _MARGIN * self.style.unit
        y = free.top() if top else free.bottom() - height
        free.adjust(0, height if top else 0, 0, 0 if top else -height)
        return whole(QRectF(free.left() + margin, y, free.width() - 2 * margin, height))

    def _add_costs(self, rect: QRectF, below: float, compact: bool) -> None:
        """One chart or, where each plot has several runs, one for each plot."""
        result = self._result
        groups = [
            (plotted, *result.held_out[place : place + 1], *result.companions[place])
            for place, plotted in enumerate(result.main_runs)
        ]
        if len(groups) == 1 or len(groups[0]) == 1:
            runs = tuple(plotted for group in groups for plotted in group)
            readouts = 0 if compact or result.companions[0] else len(runs)
            below = 0 if compact else max(below, READOUT * readouts + 4)
            self._add_cost(rect, runs, "", below, readouts)
        elif compact:
            self._add_cost(rect, groups[1], ", scaled", 0, 0)
        else:
            halves = split(rect, 0.5, True)
            for part, group, name in zip(halves, groups, ("raw", "scaled"), strict=True):
                self._add_cost(part, group, f", {name}", 0, 0)

    def _add_cost(
        self, rect: QRectF, runs: tuple[PlottedRun, ...], which: str, below: float, readouts: int
    ) -> None:
        cached, style, result, revealed = (
            self._cached,
            self.style,
            self._result,
            self._options.revealed,
        )
        floor_shown = style.shows("lowest", "minimum")
        extent = cost_range(runs, result.scene.display.log_cost, revealed, floor_shown)
        steps = result.steps_on_axis(revealed)
        symbol = runs[0].scaled_cost.cost_symbol
        surround = cached(CostSurround, rect, style, steps, extent, below, symbol, which)
        curves = tuple(
            cached(CostCurve, plotted, surround.axes, style, len(runs) < 4) for plotted in runs
        )
        placing = Placing(cached(Places, "cost", which), self._options.steady_labels)
        panel = cached(CostPanel, surround, style, curves, readouts, revealed, placing)
        self.panels += [surround, panel]


def _plots_shown(result: Result, options: FigureOptions) -> set[str]:
    """Of "contours", "cost" and "view"."""
    side_view = result.scene.display.side_view.name
    present = {"contours", "cost", "view"} if side_view else {"contours", "cost"}
    if _PLOTS.get(options.panel) in present:
        present = {_PLOTS[options.panel]}
    shown = present - options.parts.hidden
    # The Features view leaves no room for the cost.
    return shown - {"cost"} if side_view == "features" and "view" in shown else shown


def _style(result: Result, options: FigureOptions, unit: float) -> Style:
    theme, hidden, question = THEMES[options.theme], options.parts.hidden, options.question
    if question and question.choices:
        hidden |= {PROMPT}
    if question and not options.revealed:  # the star may be the very place that is asked for
        plotted = result.main_runs[-1]
        cost = plotted.scaled_cost
        near = choice_near(question, plotted, cost.scaling.to_original(cost.objective.minimum))
        if near is not None and question.choices[near].right:
            hidden |= {"minimum"}
    texts = tuple(
        (key, re.sub(r"\s+", " ", plain(text, options.formulas)))
        for key, text in options.parts.texts
    )
    theme = theme.sharpened() if options.high_contrast else theme
    return Style(theme, NOTATIONS[options.notation], unit, options.line_weight, hidden, texts)
