"""The few marks that figures are made of, painted in pixels from numpy arrays."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF, QRegion

from explorer.figures.paint.fonts import LINE_HEIGHT, fit, font, text_width
from explorer.figures.style import Style, colour
from explorer.maths.arrays import Floats

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_SMOOTH = QPainter.RenderHint.Antialiasing
_EVERYWHERE = QRegion(-100_000, -100_000, 200_000, 200_000)
_CAP_MIDDLE = 0.364  # of the type size, above the baseline


def _corners(radii: list[float], turn: float = 0.0) -> Floats:
    angles = (np.arange(len(radii)) + turn) * 2 * np.pi / len(radii)
    return np.column_stack([np.sin(angles), -np.cos(angles)]) * np.array(radii)[:, None]


SHAPES = {
    "circle": _corners([1.0] * 20),
    "diamond": _corners([1.28] * 4),
    "square": _corners([1.25] * 4, 0.5),
    "triangle": _corners([1.4] * 3),
    "wedge": _corners([1.4] * 3, 0.5),
    "left": _corners([1.4] * 3, 0.25),
    "right": _corners([1.4] * 3, 0.75),
    "hexagon": _corners([1.1] * 6),
    "pentagon": _corners([1.15] * 5),
    "plus": _corners([1.3, 1.3, 0.55] * 4, -0.5),
    "cross": _corners([1.3, 1.3, 0.55] * 4, 1.0),
    "star": _corners([1.0, 0.42] * 5),
}


def polygon(points: Floats) -> QPolygonF:
    made: QPolygonF = create_qpolygonf(len(points))
    ndarray_from_qpolygonf(made)[:] = points
    return made


@lru_cache(maxsize=128)
def _outline(shape: str, radius: float) -> QPolygonF:
    return polygon(SHAPES[shape] * radius)


def dashed(start: Floats, end: Floats, unit: float, dash: float = 1.5) -> Floats:
    """The segments (k, 4) of a dashed line. Qt's own dashes are slow."""
    length = math.dist(start, end) or 1.0
    along = np.arange(0, length, (dash + 3.5) * unit)[:, None]
    ends, direction = np.minimum(along + dash * unit, length), (end - start) / length
    return np.hstack([start + along * direction, start + ends * direction])


class Canvas:
    """Positions are in pixels; widths, radii and type sizes are in the look's units."""

    def __init__(
        self,
        painter: QPainter,
        style: Style,
        region: QRegion | None = None,
        moving: bool = False,
        preview: Floats | None = None,
    ) -> None:
        self.painter, self.style, self.moving = painter, style, moving
        self.preview = preview  # the θ under the pointer, in the original units
        self._region = region or _EVERYWHERE
        self.theme, self.unit = style.theme, style.unit
        engine = painter.paintEngine().type()
        self._raster = engine == QPaintEngine.Type.Raster
        # An SVG would need our font on the reader's machine, so its letters become outlines.
        self._outlined = engine == QPaintEngine.Type.SVG
        self._ratio = painter.device().devicePixelRatioF()
        self._turned = False
        painter.setRenderHint(_SMOOTH)

    def wants(self, left: float, top: float, width: float, height: float) -> bool:
        """Whether any of a rectangle is being painted. Skipping the rest saves much in playback."""
        near = abs(left) + abs(top) < 1e5
        return near and self._region.intersects(
            QRect(int(left) - 1, int(top) - 1, int(width) + 3, int(height) + 3)
        )

    def dirty(self, rect: QRectF) -> QRectF:
        """The part of a rectangle that is being painted."""
        return QRectF(self._region.intersected(rect.toAlignedRect()).boundingRect())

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
        if not len(points):
            return
        pixels = self._pixels(width) * self._ratio
        if not self._raster or pixels <= 1:
            self._pen(ink, width)
            self.painter.drawPolyline(polygon(points))
        elif self.moving and pixels < 2.6:  # three hairlines side by side pass for one line
            self.painter.setPen(QPen(colour(ink), 0))
            outline, shift = polygon(points), (pixels - 1) / 2 / self._ratio
            for x, y in ((0, -1), (0.87, 0.5), (-0.87, 0.5)):
                self.painter.drawPolyline(outline.translated(x * shift, y * shift))
        else:
            self.lines(np.hstack([points[:-1], points[1:]]), ink, width)

    def fill(self, points: Floats, ink: str, opacity: float = 1.0, smooth: bool = True) -> None:
        """A polygon. One whose edge a line will cover need not be smooth, which is much faster."""
        self.painter.setRenderHint(_SMOOTH, smooth or not self._raster)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour(ink, opacity))
        self.painter.drawPolygon(polygon(points))
        self.painter.setRenderHint(_SMOOTH)

    def marker(self, at: Floats, shape: str, ink: str, radius: float, hollow: bool = False) -> None:
        self.markers(at[None], shape, ink, radius, 2.6 if shape == "star" else 1.4, hollow)

    def markers(
        self, points: Floats, shape: str, ink: str, radius: float, rim: float, hollow: bool = False
    ) -> None:
        """Shapes with a rim of paper, so that they stand out from whatever lies under them."""
        size, painter = self.unit * self.style.weight, self.painter
        reach = 1.5 * (radius + rim) * size
        places = [
            (x, y)
            for x, y in points.tolist()
            if self.wants(x - reach, y - reach, 2 * reach, 2 * reach)
        ]
        coats = [(self.theme.paper, radius + rim)] * (rim > 0) + [(ink, radius)]
        coats += [(self.theme.paper, radius - 2.1)] * hollow
        painter.setPen(Qt.PenStyle.NoPen)
        for coat, coat_radius in coats if places else ():
            painter.setBrush(colour(coat))
            outline = _outline(shape, coat_radius * size)
            for x, y in places:
                painter.drawPolygon(outline.translated(x, y))

    def arrow(self, start: Floats, end: Floats, ink: str, width: float = 1.8) -> None:
        length = math.dist(start, end)
        head = min(5.2 * width * self.unit * self.style.weight, length * 0.6)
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
        """One line of plain text, centred on the height y, within `room`. Gives its width."""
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
        elif self._turned or self.wants(origin.x(), y - pixels, width, 2 * pixels):
            self.painter.setFont(font(pixels, bold, tabular))
            self.painter.setPen(colour(ink))
            self.painter.drawText(origin, text)
        return width

    def upright_text(self, text: str, x: float, y: float, size: float, room: float) -> None:
        if not self.wants(x - size * self.unit, y - room / 2, 2 * size * self.unit, room):
            return
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(-90)
        self._turned = True
        self.text(text, 0, 0, size, self.theme.ink, CENTRE, room=room)
        self._turned = False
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
        pixels = width * self.unit * self.style.weight
        # Qt draws lines of one pixel twenty times faster than lines that are a little wider.
        return 1 / self._ratio if self._raster and 0.7 < pixels * self._ratio < 1.2 else pixels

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
