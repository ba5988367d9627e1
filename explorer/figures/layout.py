"""Which panels a figure has, and where each lies."""

from importlib import import_module

import numpy as np
from PySide6.QtCore import QRectF, QSize

from explorer.figures.axes import plot_area
from explorer.figures.contours.panel import ContourPanel
from explorer.figures.contours.rings import Rings, rings_needed
from explorer.figures.contours.step_view import Contours
from explorer.figures.contours.surround import (
    ContourFrame,
    Headings,
    VerdictPanel,
    contour_axes,
    verdict_room,
)
from explorer.figures.cost_panel import READOUT, CostFrame, CostPanel, Curve, cost_range
from explorer.figures.marks.overlay import Marks
from explorer.figures.options import Dress
from explorer.figures.paint.fonts import LINE_HEIGHT, wrap
from explorer.figures.panel import Keep, Panel
from explorer.figures.style import NOTE, THEMES, TITLE, Look, mix
from explorer.figures.text_panels import UNTIL_IT_LEAVES, FootPanel, TextPanel, data_line, footnote
from explorer.scene.resolve.plotted_run import Trace
from explorer.scene.resolve.result import Result
from explorer.text.notation import NOTATIONS

_MARGIN = 14
_CAPTION = 17.0
_HEIGHT = 660  # units, and the widths for one, two and three plots in a row:
_WIDTHS = (620, 940, 1160)
_ROOM_FOR_BOTH = 490
_MARKS_OF_VIEWS = {"step": {"components"}, "solution": {"jump"}}


class Layout:
    def __init__(self, result: Result, size: QSize, dress: Dress, keep: Keep) -> None:
        self._result, self._dress, self._keep = result, dress, keep
        count, detail = len(result.traces), result.scene.detail.name
        panel = "all" if dress.panel == "detail" and not detail else dress.panel
        upright = size.width() < 1.15 * size.height() and panel == "all"
        in_a_row = {"all": count + (not upright), "contours": count}.get(panel, 1)
        width = _WIDTHS[in_a_row - 1] + 120 * (bool(detail) and panel == "all")
        unit = min(size.width() / width, size.height() / _HEIGHT)
        unit = max(unit, dress.smallest_unit) * dress.text_scale
        # However large the type is asked to be, the plots keep some room.
        unit = min(unit, size.width() / width * 1.45, size.height() / 430)
        # A slide's words keep their size, however many plots lie under them.
        fuller = min(size.width() / _WIDTHS[1], size.height() / _HEIGHT) * dress.text_scale
        self._wording = min(max(fuller / unit, 1), 1.25)
        theme = THEMES[dress.theme].sharpened() if dress.high_contrast else THEMES[dress.theme]
        self.look = Look(theme, NOTATIONS[dress.notation], unit, dress.line_weight)
        self.panels: list[Panel] = []
        margin = _MARGIN * unit
        self._free = QRectF(0, 0, size.width(), size.height())
        self._free.adjust(0.6 * margin, 0.7 * margin, -margin, -0.6 * margin)
        self._add_words(with_footnote=panel in ("all", "contours"))

        contours = cost = aside = self._free
        if panel == "all":
            share = (0.47, 0.6) if detail else (0.66, 0.745)
            contours, cost = _split(
                self._free, (0.6 if detail else 0.64) if upright else share[count - 1], upright
            )
            aside = cost
            if detail and (upright or cost.height() > _ROOM_FOR_BOTH * unit):
                aside, cost = _split(cost, 0.58 if upright else 0.66, not upright)
            elif detail:  # in so little height, the side view needs the whole column
                cost = QRectF()
        below = 0.0
        if panel in ("all", "contours"):
            plots = _split(contours, 0.5, False) if count == 2 else (_whole(contours),)
            below = verdict_room(plots[0], unit, len(result.companions[0]))
            for place, rect in enumerate(plots):
                self._add_contours(rect, place, below)
        if panel in ("all", "cost") and not cost.isEmpty():
            compact = panel == "all" and (bool(detail) or (upright and cost.height() < 280 * unit))
            self._add_costs(_whole(cost), 0 if upright else below, compact)
        if panel in ("all", "detail") and detail:
            view = import_module(
                f"explorer.figures.side_views.{detail}" + ".panel" * (detail in ("fit", "bowl"))
            )
            self.panels += view.build(_whole(aside), self.look, result, dress.revealed, keep)

    def _add_words(self, with_footnote: bool) -> None:
        dress, theme = self._dress, self.look.theme
        ink = mix(theme.ink, theme.paper, 0.6) if dress.faded else theme.ink
        if dress.title:
            self._add_text(dress.title, TITLE * self._wording, ink, 1)
        if dress.caption or dress.answer:
            texts = [dress.caption, dress.answer][:: -1 if dress.answer and dress.revealed else 1]
            self._add_text(texts[0], _CAPTION * self._wording, ink, 3, other=texts[1])
        elif dress.data_line and (line := data_line(self._result)):
            self._add_text(line, _CAPTION - 3, theme.muted, 2)
        if with_footnote:
            text = footnote(self._result, self.look.notation, dress.revealed)
            if dress.data_line and (dress.caption or dress.answer):
                text = f"{data_line(self._result)} {text}".strip()
            # What a diverging run adds must not move the plots while α is dragged.
            usual = text.replace(UNTIL_IT_LEAVES, "")
            rect = self._take_room([usual], NOTE, 2, top=False)
            self.panels.append(self._keep(FootPanel, rect, self.look, text, dress.note))
        self._free.adjust(0, 4 * self.look.unit, 0, -4 * self.look.unit)

    def _add_text(self, text: str, size: float, ink: str, most_lines: int, other: str = "") -> None:
        rect = self._take_room([text, other], size, most_lines, top=True)
        self.panels.append(self._keep(TextPanel, rect, self.look, text, size, ink, size >= TITLE))

    def _take_room(self, texts: list[str], size: float, most_lines: int, top: bool) -> QRectF:
        """Cut from the free space the room for the longest of the texts."""
        free, unit = self._free, self.look.unit
        width = free.width() - 2 * _MARGIN * unit
        needed = max(
            len(wrap(text, round(size * unit), size >= TITLE, width - 3)) for text in texts
        )
        height = round((min(needed, most_lines) * size * LINE_HEIGHT + 3) * unit)
        y = free.top() if top else free.bottom() - height
        free.adjust(0, height * top, 0, -height * (not top))
        return _whole(QRectF(free.left() + _MARGIN * unit, y, width, height))

    def _add_contours(self, rect: QRectF, place: int, below: float) -> None:
        keep, look, dress, result = self._keep, self.look, self._dress, self._result
        trace, view, scene = result.traces[place], result.views[place], result.scene
        window = np.concatenate([*trace.frame.box(view), trace.frame.stretch]).tolist()
        axes = keep(contour_axes, plot_area(rect, look.unit, below), *window)
        frame = keep(ContourFrame, rect, look, axes, Headings.of(trace, look))
        geometry = trace.plane, trace.frame, axes, look.unit
        contours: Contours
        if trace.plane.exact:
            contours = keep(Rings, *geometry, rings_needed(trace))
        else:
            from explorer.figures.contours.traced import Field

            contours = keep(Field, *geometry)
        wanted = scene.marks | _MARKS_OF_VIEWS.get(scene.detail.name, set())
        marks = keep(Marks, axes, look, trace, wanted)
        traces = (trace, *result.companions[place])
        self.panels += [
            frame,
            keep(ContourPanel, axes, look, contours, marks, traces, view, dress.revealed),
            keep(VerdictPanel, frame.below, look, traces, dress.revealed, dress.settings),
        ]

    def _add_costs(self, rect: QRectF, below: float, compact: bool) -> None:
        """One chart or, where each plot has several runs, one for each plot."""
        result = self._result
        groups = [
            (trace, *result.held_out[place : place + 1], *result.companions[place])
            for place, trace in enumerate(result.traces)
        ]
        if len(groups) == 1 or len(groups[0]) == 1:
            traces = tuple(trace for group in groups for trace in group)
            readouts = 0 if compact or result.companions[0] else len(traces)
            below = 0 if compact else max(below, READOUT * readouts + 4)
            self._add_cost(rect, traces, "", below, readouts)
        elif compact:
            self._add_cost(rect, groups[1], ", scaled", 0, 0)
        else:
            for part, group, name in zip(
                _split(rect, 0.5, True), groups, ("raw", "scaled"), strict=True
            ):
                self._add_cost(part, group, f", {name}", 0, 0)

    def _add_cost(
        self, rect: QRectF, traces: tuple[Trace, ...], which: str, below: float, readouts: int
    ) -> None:
        keep, look, result, revealed = self._keep, self.look, self._result, self._dress.revealed
        extent = cost_range(traces, result.scene.log_cost, revealed)
        steps = result.steps if revealed else result.scene.iterations  # or it would tell
        symbol = traces[0].bowl.cost_symbol
        frame = keep(CostFrame, rect, look, steps, extent, below, symbol, which)
        curves = tuple(keep(Curve, trace, frame.axes, look, len(traces) < 4) for trace in traces)
        self.panels += [frame, keep(CostPanel, frame, look, curves, readouts, revealed)]


def _split(rect: QRectF, share: float, stacked: bool) -> tuple[QRectF, QRectF]:
    first, second = QRectF(rect), QRectF(rect)
    if stacked:
        first.setHeight(rect.height() * share)
        second.setTop(first.bottom())
    else:
        first.setWidth(rect.width() * share)
        second.setLeft(first.right())
    return _whole(first), _whole(second)


def _whole(rect: QRectF) -> QRectF:
    """On whole pixels, so that neighbours share an edge and never a pixel."""
    left, top = round(rect.left()), round(rect.top())
    return QRectF(left, top, round(rect.right()) - left, round(rect.bottom()) - top)
