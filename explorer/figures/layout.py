"""Which panels a figure has, and where each lies."""

from PySide6.QtCore import QRectF, QSize

from explorer.figures.contours.plot import contour_plot
from explorer.figures.contours.verdict_panel import verdict_room
from explorer.figures.cost_panel import READOUT, CostCurve, CostPanel, CostSurround, cost_range
from explorer.figures.options import FigureOptions
from explorer.figures.paint.fonts import LINE_HEIGHT, wrap
from explorer.figures.panel import Panel, PartCache
from explorer.figures.rectangles import split, whole
from explorer.figures.style import HEADING, NOTE, THEMES, TITLE, Style, mix
from explorer.figures.text_panels import FootPanel, TextPanel
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.text.notation import NOTATIONS
from explorer.wording.explanations import explain_intercept
from explorer.wording.figure_notes import data_line, footnote, intercept_note

_MARGIN = 14
_CAPTION = 17.0
_HEIGHT = 660  # units, and the widths for one, two and three plots in a row:
_WIDTHS = (620, 940, 1160)
_ROOM_FOR_BOTH = 490  # the height that a side view and the cost need to share a column


class Layout:
    """Its `panels` are in the order of painting."""

    def __init__(
        self, result: Result, size: QSize, options: FigureOptions, cached: PartCache
    ) -> None:
        self._result, self._options, self._cached = result, options, cached
        count, side_view = len(result.main_runs), result.scene.display.side_view.name
        panel = "all" if options.panel == "detail" and not side_view else options.panel
        upright = size.width() < 1.15 * size.height() and panel == "all"
        in_a_row = {"all": count if upright else count + 1, "contours": count}.get(panel, 1)
        features = side_view == "features" and panel == "all"
        if features:  # side by side it adds a row, not a column
            in_a_row = min(in_a_row, 2)
        width = _WIDTHS[in_a_row - 1] + (120 if side_view and panel == "all" else 0)
        unit = min(size.width() / width, size.height() / _HEIGHT)
        unit = max(unit, options.smallest_unit) * options.text_scale
        # However large the type is asked to be, the plots keep some room.
        unit = min(unit, size.width() / width * 1.45, size.height() / 430)
        # A slide's words keep their size, however many plots lie under them.
        fuller = min(size.width() / _WIDTHS[1], size.height() / _HEIGHT) * options.text_scale
        self._words_scale = min(max(fuller / unit, 1), 1.25)
        theme = THEMES[options.theme]
        theme = theme.sharpened() if options.high_contrast else theme
        self.style = Style(theme, NOTATIONS[options.notation], unit, options.line_weight)
        self.panels: list[Panel] = []
        margin = _MARGIN * unit
        self._free = QRectF(0, 0, size.width(), size.height())
        self._free.adjust(0.6 * margin, 0.7 * margin, -margin, -0.6 * margin)
        self._add_words(with_contours=panel in ("all", "contours"))
        if features:
            self._add_features()
            return

        contours = cost = aside = self._free
        if panel == "all":
            shares = (0.47, 0.6) if side_view else (0.66, 0.745)  # for one contour plot, and two
            upright_share = 0.6 if side_view else 0.64
            share = upright_share if upright else shares[count - 1]
            contours, cost = split(self._free, share, upright)
            aside = cost
            if side_view and (upright or cost.height() > _ROOM_FOR_BOTH * unit):
                aside, cost = split(cost, 0.58 if upright else 0.66, not upright)
            elif side_view:  # in so little height, the side view needs the whole column
                cost = QRectF()
        below = 0.0
        if panel in ("all", "contours"):
            plots = split(contours, 0.5, False) if count == 2 else (whole(contours),)
            below = verdict_room(plots[0], unit, (result.main_runs[0], *result.companions[0]))
            for place, rect in enumerate(plots):
                self.panels += contour_plot(rect, self.style, result, place, below, options, cached)
        if panel in ("all", "cost") and not cost.isEmpty():
            low = upright and cost.height() < 280 * unit
            compact = panel == "all" and (bool(side_view) or low)
            self._add_costs(whole(cost), 0 if upright else below, compact)
        if panel in ("all", "detail") and side_view:
            from explorer.figures.side_views.registry import SIDE_VIEW_PANELS  # not at launch

            build = SIDE_VIEW_PANELS[side_view]
            self.panels += build(whole(aside), self.style, result, options.revealed, cached)

    def _add_features(self) -> None:
        """This view is the contours' equal, so it arranges them too, and the cost curve goes."""
        from explorer.figures.side_views.features.arrangement import whole_figure  # not at launch
        from explorer.wording.features import lesson

        result, options = self._result, self._options
        if not (options.title or options.caption or options.answer):  # a slide has its own words
            text, ink = lesson(result.main_runs[0]), self.style.theme.ink
            rect = self._take_room([text], HEADING, 2, top=True)
            self.panels.append(self._cached(TextPanel, rect, self.style, text, HEADING, ink, True))
            self._free.adjust(0, 4 * self.style.unit, 0, 0)
        self.panels += whole_figure(whole(self._free), self.style, result, options, self._cached)

    def _add_words(self, with_contours: bool) -> None:
        options, theme = self._options, self.style.theme
        ink = mix(theme.ink, theme.paper, 0.6) if options.faded else theme.ink
        if options.title:
            self._add_text(options.title, TITLE * self._words_scale, ink, 1)
        if options.caption or options.answer:
            shown, other = options.caption, options.answer
            if options.answer and options.revealed:
                shown, other = other, shown
            self._add_text(shown, _CAPTION * self._words_scale, ink, 3, other)
        elif options.data_line and (line := data_line(self._result)):
            self._add_text(line, _CAPTION - 3, theme.muted, 2)
        result, notation = self._result, self.style.notation
        # Room is kept for the usual text: what divergence adds must not move the plots.
        texts = [footnote(result, notation, tell) for tell in (options.revealed, False)]
        if not with_contours:
            texts = [intercept_note(result.main_runs[0], notation)] * 2
        elif options.data_line and (options.caption or options.answer):
            texts = [f"{data_line(result)} {text}".strip() for text in texts]
        text, usual = texts
        if text:
            rect, note = self._take_room([usual], NOTE, 2, top=False), options.note
            explained = explain_intercept(result.main_runs[0], notation)
            foot = rect, self.style, text, note, options.note_is_success, explained
            self.panels.append(self._cached(FootPanel, *foot))
        self._free.adjust(0, 4 * self.style.unit, 0, -4 * self.style.unit)

    def _add_text(self, text: str, size: float, ink: str, most_lines: int, other: str = "") -> None:
        rect = self._take_room([text, other], size, most_lines, top=True)
        self.panels.append(
            self._cached(TextPanel, rect, self.style, text, size, ink, size >= TITLE)
        )

    def _take_room(self, texts: list[str], size: float, most_lines: int, top: bool) -> QRectF:
        """Cut from the free space the room for the longest of the texts."""
        free, unit = self._free, self.style.unit
        width = free.width() - 2 * _MARGIN * unit
        needed = max(
            len(wrap(text, round(size * unit), size >= TITLE, width - 3)) for text in texts
        )
        height = round((min(needed, most_lines) * size * LINE_HEIGHT + 3) * unit)
        y = free.top() if top else free.bottom() - height
        free.adjust(0, height if top else 0, 0, 0 if top else -height)
        return whole(QRectF(free.left() + _MARGIN * unit, y, width, height))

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
        extent = cost_range(runs, result.scene.display.log_cost, revealed)
        steps = result.steps if revealed else result.scene.iterations  # or it would tell
        symbol = runs[0].scaled_cost.cost_symbol
        surround = cached(CostSurround, rect, style, steps, extent, below, symbol, which)
        curves = tuple(
            cached(CostCurve, plotted, surround.axes, style, len(runs) < 4) for plotted in runs
        )
        self.panels += [surround, cached(CostPanel, surround, style, curves, readouts, revealed)]
