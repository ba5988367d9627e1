"""The figure: lays out panels for a Result and paints them. The window and exports both use it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QRegion

from explorer.figures.canvas import Canvas
from explorer.figures.contour_panel import ContourPanel, verdict_room
from explorer.figures.cost_panel import CostPanel
from explorer.figures.panel import Panel
from explorer.figures.text_panels import TextPanel, data_line, footnote
from explorer.figures.theme import NOTE, THEMES, TITLE, Look, colour
from explorer.figures.type import LINE_HEIGHT, wrap
from explorer.scene.notation import NOTATIONS
from explorer.scene.result import Result

_MARGIN = 14
_CAPTION = 16.0


@dataclass(frozen=True)
class Dress:
    """What a figure shows beside the result itself, and in what style."""

    theme: str = "light"
    notation: str = "theta"
    title: str = ""
    caption: str = ""
    settings: bool = True  # the α line under each verdict
    data_line: bool = False  # names the data where there is no caption
    panel: str = "all"  # or "contours" or "cost"
    revealed: bool = True  # False hides the path and the verdict
    transparent: bool = False
    text_scale: float = 1.0
    line_weight: float = 1.0
    smallest_unit: float = 0.0


class Figure:
    """Call `show` for each change. It keeps the panels that did not change, and says what did."""

    def __init__(self) -> None:
        self.panels: list[Panel] = []
        self.step = 0
        self._shown: tuple[Result, QSize, Dress] | None = None
        self._built: dict[Hashable, Panel] = {}
        self._playing: set[Panel] = set()

    def show(self, result: Result, step: int, size: QSize, dress: Dress) -> QRegion:
        """Gives the region that must be painted again."""
        kept, damage = set(self.panels), QRegion()
        if self._shown != (result, size, dress):
            self._lay_out(result, size, dress)
            for panel in kept.symmetric_difference(self.panels):
                damage += panel.rect.toAlignedRect()
            if self._shown is None or self._shown[1:] != (size, dress):
                damage = QRegion(0, 0, size.width(), size.height())
            self._shown = result, size, dress
            kept.intersection_update(self.panels)
            self._playing &= kept
        if step != self.step:
            for panel in kept:
                damage += panel.damage(self.step, step)
            self._playing = kept
        self.step = step
        return damage

    def paint(self, painter: QPainter, region: QRegion | None = None) -> None:
        """Paint a region of the figure or, with no region, all of it without any cached image."""
        assert self._shown is not None
        _, size, dress = self._shown
        canvas = Canvas(painter, self.look)
        whole = QRect(0, 0, size.width(), size.height())
        if not dress.transparent:
            painter.fillRect(
                whole if region is None else region.boundingRect(), colour(canvas.theme.paper)
            )
        for panel in self.panels:
            part = (
                QRegion(whole) if region is None else region.intersected(panel.rect.toAlignedRect())
            )
            if part.isEmpty():
                continue
            if not part.subtracted(panel.live).isEmpty():
                panel.paint_still(canvas)
            panel.paint_live(canvas, self.step, region is not None and panel in self._playing)

    def _lay_out(self, result: Result, size: QSize, dress: Dress) -> None:
        plots = {"all": len(result.traces) + 1, "contours": len(result.traces)}.get(dress.panel, 1)
        upright = size.width() < 1.15 * size.height() and dress.panel == "all"
        unit = min(size.width() / (620, 940, 1160)[plots - 1 - upright], size.height() / 660)
        unit = max(unit, dress.smallest_unit) * dress.text_scale
        self.look = look = Look(
            THEMES[dress.theme], NOTATIONS[dress.notation], unit, dress.line_weight
        )
        self.panels, before, self._built = [], self._built, {}

        def add(kind: Callable[..., Panel], rect: QRectF, *details: Hashable) -> None:
            rect = QRectF(rect.toRect())
            key = (kind, rect.getRect(), look, details)
            self._built[key] = before.get(key) or kind(rect, look, *details)
            self.panels.append(self._built[key])

        margin = _MARGIN * unit
        free = QRectF(margin, margin * 0.7, size.width() - 2 * margin, size.height() - 1.3 * margin)

        def add_text(text: str, type_size: float, ink: str, most: int, top: bool = True) -> None:
            bold = type_size == TITLE
            width = free.width() - 2 * margin
            lines = min(len(wrap(text, round(type_size * unit), bold, width)), most)
            height = (lines * type_size * LINE_HEIGHT + 3) * unit
            y = free.top() if top else free.bottom() - height
            add(
                TextPanel,
                QRectF(free.left() + margin, y, width, height),
                text,
                type_size,
                ink,
                bold,
            )
            free.adjust(0, height * top, 0, -height * (not top))

        theme = look.theme
        if dress.title:
            add_text(dress.title, TITLE, theme.ink, 1)
        if dress.caption:
            add_text(dress.caption, _CAPTION, theme.ink, 3)
        elif dress.data_line:
            add_text(data_line(result), _CAPTION - 2, theme.muted, 2)
        if dress.panel != "cost":
            add_text(footnote(result, look.notation), NOTE, theme.muted, 2, top=False)
        free.adjust(0, 4 * unit, 0, -4 * unit)

        contours, cost = _split(free, len(result.traces), dress.panel, upright)
        for rect, trace, view in zip(contours, result.traces, result.views, strict=False):
            add(ContourPanel, rect, trace, view, dress.revealed, dress.settings)
        if dress.panel != "contours":
            below = verdict_room(contours[0], unit) if contours and not upright else 0
            add(CostPanel, cost, result.traces, result.scene.log_cost, dress.revealed, below)


def _split(free: QRectF, count: int, panel: str, upright: bool) -> tuple[list[QRectF], QRectF]:
    """The rectangles of the contour plots and of the cost plot."""
    if panel == "cost":
        return [], free
    share = 1.0 if panel == "contours" else 0.66 if upright or count == 1 else 0.75
    x, y, width, height = free.getRect()
    if upright:
        cost = QRectF(x, y + height * share, width, height * (1 - share))
        height *= share
    else:
        cost = QRectF(x + width * share, y, width * (1 - share), height)
        width *= share
    return [
        QRectF(x + index * width / count, y, width / count, height) for index in range(count)
    ], cost
