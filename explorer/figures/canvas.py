"""The few marks that figures are made of, painted in pixels from numpy arrays."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF

from explorer.figures.theme import Look, colour
from explorer.figures.type import LINE_HEIGHT, fit, font, text_width
from explorer.maths.arrays import Floats

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_SMOOTH = QPainter.RenderHint.Antialiasing
_CAP_MIDDLE = 0.364  # of the type size, above the baseline


def _corners(radii: list[float], turn: float = 0.0) -> Floats:
    angles = (np.arange(len(radii)) + turn) * 2 * np.pi / len(radii)
    return np.column_stack([np.sin(angles), -np.cos(angles)]) * np.array(radii)[:, None]


SHAPES = {
    "circle": _corners([1.0] * 28),
    "diamond": _corners([1.28] * 4),
    "square": _corners([1.25] * 4, 0.5),
    "triangle": _corners([1.4] * 3),
    "wedge": _corners([1.4] * 3, 0.5),
    "pentagon": _corners([1.15] * 5),
    "plus": _corners([1.3, 1.3, 0.55] * 4, -0.5),
    "cross": _corners([1.3, 1.3, 0.55] * 4, 1.0),
    "star": _corners([1.0, 0.42] * 5),
}


def polygon(points: Floats) -> QPolygonF:
    made: QPolygonF = create_qpolygonf(len(points))
    ndarray_from_qpolygonf(made)[:] = points
    return made


class Canvas:
    """Positions are in pixels; widths, radii and type sizes are in the look's units."""

    def __init__(self, painter: QPainter, look: Look) -> None:
        self.painter, self.look = painter, look
        self.theme, self.unit = look.theme, look.unit
        engine = painter.paintEngine().type()
        self._raster = engine == QPaintEngine.Type.Raster
        # An SVG would need our font on the reader's machine, so its letters become outlines.
        self._outlined = engine == QPaintEngine.Type.SVG
        painter.setRenderHint(_SMOOTH)

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(rect.toRect(), Qt.ClipOperation.IntersectClip)
        yield
        self.painter.restore()

    def lines(self, segments: Floats, ink: str, width: float, opacity: float = 1.0) -> None:
        """Segments (k, 4), one by one: Qt strokes a wide polyline many times more slowly."""
        if len(segments):
            array = PrimitiveArray(QLineF, 4)
            array.resize(len(segments))
            array.ndarray()[:] = segments
            self._pen(ink, width, opacity, Qt.PenCapStyle.SquareCap)
            self.painter.drawLines(*array.drawargs())

    def line(self, ends: tuple[float, float, float, float], ink: str, width: float) -> None:
        self._pen(ink, width)
        self.painter.drawLine(QLineF(*ends))

    def curve(self, points: Floats, ink: str, width: float) -> None:
        if not len(points) or (self._raster and self._pixels(width) > 1):
            self.lines(np.hstack([points[:-1], points[1:]]), ink, width)
        else:
            self._pen(ink, width)
            self.painter.drawPolyline(polygon(points))

    def dashes(self, start: Floats, end: Floats, ink: str, width: float, dash: float = 1.5) -> None:
        length = math.dist(start, end) or 1.0
        along = np.arange(0, length, (dash + 3.5) * self.unit)[:, None]
        ends = np.minimum(along + dash * self.unit, length)
        direction = (end - start) / length
        self.lines(np.hstack([start + along * direction, start + ends * direction]), ink, width)

    def dots(self, points: Floats, ink: str, radius: float, opacity: float = 1.0) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour(ink, opacity))
        pixels = radius * self.unit * self.look.weight
        for x, y in points.tolist():
            self.painter.drawEllipse(QPointF(x, y), pixels, pixels)

    def fill(self, points: Floats, ink: str, opacity: float = 1.0, smooth: bool = True) -> None:
        """A polygon. One whose edge a line will cover need not be smooth, which is much faster."""
        self.painter.setRenderHint(_SMOOTH, smooth or not self._raster)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour(ink, opacity))
        self.painter.drawPolygon(polygon(points))
        self.painter.setRenderHint(_SMOOTH)

    def marker(self, at: Floats, shape: str, ink: str, radius: float, hollow: bool = False) -> None:
        """A shape with a rim of paper, so that it stands out from whatever lies under it."""
        corners = SHAPES[shape] * (self.unit * self.look.weight)
        self.fill(at + corners * (radius + (2.6 if shape == "star" else 1.4)), self.theme.paper)
        self.fill(at + corners * radius, ink)
        if hollow:
            self.fill(at + corners * (radius - 2.1), self.theme.paper)

    def arrow(self, start: Floats, end: Floats, ink: str, width: float = 1.8) -> None:
        length = math.dist(start, end)
        head = min(5.2 * width * self.unit * self.look.weight, length * 0.6)
        along = (end - start) * (head / (length or 1))
        across = np.array([along[1], -along[0]]) * 0.42
        neck = end - along
        self.line((*start.tolist(), *(neck + along * 0.1).tolist()), ink, width)
        self.fill(np.array([end, neck + across, neck - across]), ink)

    def box(self, rect: QRectF, ink: str, opacity: float = 1.0, rounding: float = 4.0) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour(ink, opacity))
        self.painter.drawRoundedRect(rect, rounding * self.unit, rounding * self.unit)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        ink: str,
        align: float = LEFT,
        *,
        bold: bool = False,
        tabular: bool = False,
        room: float = math.inf,
    ) -> float:
        """One line of plain text, centred on the height y, no wider than `room`. Gives its width."""
        pixels = round(size * self.unit)
        width = text_width(text, pixels, bold, tabular)
        if width > room:
            (text,), pixels = fit(text, pixels, bold, room, 1)
            width, tabular = text_width(text, pixels, bold), False
        origin = QPointF(x - align * width, y + _CAP_MIDDLE * pixels)
        if self._outlined:
            outline = QPainterPath()
            outline.setFillRule(Qt.FillRule.WindingFill)
            outline.addText(origin, font(pixels, bold, tabular), text)
            self.painter.fillPath(outline, colour(ink))
        else:
            self.painter.setFont(font(pixels, bold, tabular))
            self.painter.setPen(colour(ink))
            self.painter.drawText(origin, text)
        return width

    def upright_text(self, text: str, x: float, y: float, size: float, room: float) -> None:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(-90)
        self.text(text, 0, 0, size, self.theme.ink, CENTRE, room=room)
        self.painter.restore()

    def paragraph(
        self, text: str, rect: QRectF, size: float, ink: str, *, bold: bool = False
    ) -> float:
        """Wrapped text that shrinks to stay in the rectangle. Gives the height at which it ends."""
        pixels = round(size * self.unit)
        most = max(int(rect.height() / (size * self.unit * LINE_HEIGHT) + 0.1), 1)
        lines, pixels = fit(text, pixels, bold, rect.width(), most)
        height = pixels * LINE_HEIGHT
        for number, line in enumerate(lines):
            y = rect.top() + (number + 0.5) * height
            self.text(line, rect.left(), y, pixels / self.unit, ink, bold=bold)
        return rect.top() + len(lines) * height

    def _pixels(self, width: float) -> float:
        pixels = width * self.unit * self.look.weight
        # Qt draws lines of one pixel twenty times faster than lines that are a little wider.
        return 1.0 if self._raster and 0.7 < pixels < 1.2 else pixels

    def _pen(
        self,
        ink: str,
        width: float,
        opacity: float = 1.0,
        cap: Qt.PenCapStyle = Qt.PenCapStyle.FlatCap,
    ) -> None:
        pen = QPen(colour(ink, opacity), self._pixels(width))
        pen.setCapStyle(cap)
        self.painter.setPen(pen)
