"""Which panels a figure has, and where each lies."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from PySide6.QtCore import QRectF, QSize

from explorer.figures.contour_frame import ContourFrame, VerdictPanel, verdict_room
from explorer.figures.contour_panel import ContourPanel
from explorer.figures.cost_panel import READOUT, CostFrame, CostPanel, Curve, cost_range
from explorer.figures.dress import Dress
from explorer.figures.panel import Panel
from explorer.figures.rings import Rings, rings_needed
from explorer.figures.text_panels import FootPanel, TextPanel, data_line, footnote
from explorer.figures.theme import NOTE, THEMES, TITLE, Look
from explorer.figures.type import LINE_HEIGHT, wrap
from explorer.scene.notation import NOTATIONS
from explorer.scene.result import Result, Trace
from explorer.scene.scene import View

_Made = TypeVar("_Made")
_MARGIN = 14
_CAPTION = 16.0
_HEIGHT = 660  # units, and the widths for one, two and three plots in a row:
_WIDTHS = (620, 940, 1160)


class Keep(Protocol):
    """Builds a part, or hands back the one that was last built from the same inputs."""

    def __call__(self, kind: Callable[..., _Made], *inputs: Any) -> _Made: ...


class Layout:
    def __init__(self, result: Result, size: QSize, dress: Dress, keep: Keep) -> None:
        self._result, self._dress, self._keep = result, dress, keep
        count = len(result.traces)
        upright = size.width() < 1.15 * size.height() and dress.panel == "all"
        in_a_row = {"all": count + (not upright), "contours": count}.get(dress.panel, 1)
        unit = min(size.width() / _WIDTHS[in_a_row - 1], size.height() / _HEIGHT)
        unit = max(unit, dress.smallest_unit) * dress.text_scale
        theme = THEMES[dress.theme].sharpened() if dress.high_contrast else THEMES[dress.theme]
        self.look = Look(theme, NOTATIONS[dress.notation], unit, dress.line_weight)
        self.panels: list[Panel] = []
        margin = _MARGIN * unit
        self._free = QRectF(0, 0, size.width(), size.height()).adjusted(
            0.6 * margin, 0.7 * margin, -margin, -0.6 * margin
        )
        self._add_words()

        contours, cost = _split(self._free, count, dress.panel, upright)
        for rect, trace, view in zip(contours, result.traces, result.views, strict=False):
            self._add_contours(rect, trace, view)
        if dress.panel != "contours":
            self._add_cost(cost, verdict_room(contours[0], unit) if contours and not upright else 0)

    def _add_words(self) -> None:
        dress, theme = self._dress, self.look.theme
        if dress.title:
            self._add_text(dress.title, TITLE, theme.ink, 1)
        if dress.caption or dress.answer:
            texts = [dress.caption, dress.answer][:: -1 if dress.answer and dress.revealed else 1]
            self._add_text(texts[0], _CAPTION, theme.ink, 3, other=texts[1])
        elif dress.data_line:
            self._add_text(data_line(self._result), _CAPTION - 2, theme.muted, 2)
        if dress.panel != "cost":
            text = footnote(self._result, self.look.notation)
            rect = self._take_room([text], NOTE, 2, top=False)
            self.panels.append(self._keep(FootPanel, rect, self.look, text, dress.note))
        self._free.adjust(0, 4 * self.look.unit, 0, -4 * self.look.unit)

    def _add_text(self, text: str, size: float, ink: str, most_lines: int, other: str = "") -> None:
        rect = self._take_room([text, other], size, most_lines, top=True)
        self.panels.append(self._keep(TextPanel, rect, self.look, text, size, ink, size == TITLE))

    def _take_room(self, texts: list[str], size: float, most_lines: int, top: bool) -> QRectF:
        """Cut from the free space the room for the longest of the texts."""
        free, unit = self._free, self.look.unit
        width = free.width() - 2 * _MARGIN * unit
        needed = max(
            len(wrap(text, round(size * unit), size == TITLE, width - 3)) for text in texts
        )
        height = round((min(needed, most_lines) * size * LINE_HEIGHT + 3) * unit)
        y = free.top() if top else free.bottom() - height
        free.adjust(0, height * top, 0, -height * (not top))
        return _whole(QRectF(free.left() + _MARGIN * unit, y, width, height))

    def _add_contours(self, rect: QRectF, trace: Trace, view: View) -> None:
        keep, look, dress = self._keep, self.look, self._dress
        frame = keep(ContourFrame, rect, look, trace.bowl, trace.plane, trace.frame, view)
        rings = keep(Rings, trace.plane, trace.frame, frame.axes, look.unit, rings_needed(trace))
        self.panels += [
            frame,
            keep(ContourPanel, frame.axes, look, rings, trace, view, dress.revealed),
            keep(VerdictPanel, frame.below, look, trace, dress.revealed, dress.settings),
        ]

    def _add_cost(self, rect: QRectF, below: float) -> None:
        keep, look, result, revealed = self._keep, self.look, self._result, self._dress.revealed
        low, high = cost_range(result.traces, result.scene.log_cost, revealed)
        below = max(below, READOUT * len(result.traces) + 4)
        steps = result.steps if revealed else result.scene.iterations  # or it would tell
        frame = keep(CostFrame, rect, look, steps, low, high, below)
        curves = tuple(keep(Curve, trace, frame.axes, look) for trace in result.traces)
        self.panels += [frame, keep(CostPanel, frame, look, curves, revealed)]


def _split(free: QRectF, count: int, panel: str, upright: bool) -> tuple[list[QRectF], QRectF]:
    """The rectangles of the contour plots and of the cost plot."""
    if panel == "cost":
        return [], _whole(free)
    share = 1.0 if panel == "contours" else 0.66 if upright or count == 1 else 0.745
    x, y, width, height = free.x(), free.y(), free.width(), free.height()
    if upright:
        cost = QRectF(x, y + height * share, width, height * (1 - share))
        height *= share
    else:
        cost = QRectF(x + width * share, y, width * (1 - share), height)
        width *= share
    plots = [QRectF(x + index * width / count, y, width / count, height) for index in range(count)]
    return [_whole(plot) for plot in plots], _whole(cost)


def _whole(rect: QRectF) -> QRectF:
    """On whole pixels, so that neighbours share an edge and never a pixel."""
    left, top = round(rect.left()), round(rect.top())
    return QRectF(left, top, round(rect.right()) - left, round(rect.bottom()) - top)
