"""A Canvas that paints with Qt: on a widget, an image, an SVG or a PDF."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QRegion

from explorer.figures.geometry import segments_of
from explorer.figures.paint.canvas import Canvas, Coats, Face
from explorer.figures.paint.fonts import font
from explorer.figures.paint.qt_arrays import draw_lines, polygon
from explorer.figures.paint.sprites import Sprites, outline_of
from explorer.figures.style import Style, colour
from explorer.maths.arrays import Floats

_SMOOTH = QPainter.RenderHint.Antialiasing
_FEW = 2  # markers
_NO_PEN = QPen(Qt.PenStyle.NoPen)


@lru_cache(maxsize=256)
def _pen(ink: str, pixels: float, opacity: float, capped: bool) -> QPen:
    pen = QPen(_brush(ink, opacity), pixels)
    pen.setCapStyle(Qt.PenCapStyle.SquareCap if capped else Qt.PenCapStyle.FlatCap)
    return pen


@lru_cache(maxsize=256)
def _brush(ink: str, opacity: float) -> QBrush:
    return QBrush(colour(ink, opacity))


class QtCanvas(Canvas):
    def __init__(
        self,
        painter: QPainter,
        style: Style,
        region: QRegion | None = None,
        sprites: Sprites | None = None,
    ) -> None:
        """`region` is what the painter is clipped to. With `sprites`, the canvas is `moving`."""
        super().__init__(style, region)
        self._painter, self._sprites, self.moving = painter, sprites, sprites is not None
        self.ratio = painter.device().devicePixelRatioF()
        engine = painter.paintEngine().type()
        self._raster = engine == QPaintEngine.Type.Raster
        # An SVG would need our font on the reader's machine, so its letters become outlines.
        self._outlined = engine == QPaintEngine.Type.SVG
        self._smooth, self._upright = True, True
        painter.setRenderHint(_SMOOTH)
        # As on a widget. In a file, a line that begins with an Arabic name would run backwards.
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        smooth = self._smooth
        self._painter.save()
        self._painter.setClipRect(rect.toRect(), Qt.ClipOperation.IntersectClip)
        yield
        self._painter.restore()
        self._smooth = smooth

    def lines(
        self, segments: Floats, ink: str, width: float, opacity: float = 1.0, capped: bool = True
    ) -> None:
        if len(segments):
            self._set_pen(ink, width, opacity, capped)
            draw_lines(self._painter, segments)

    def line(self, ends: tuple[float, float, float, float], ink: str, width: float) -> None:
        self._set_pen(ink, width)
        self._painter.drawLine(QLineF(*ends))

    def rules(self, segments: Floats, ink: str, width: float) -> None:
        self._set_pen(ink, width, capped=True, smooth=not self._raster or self.ratio % 1 > 0)
        draw_lines(self._painter, segments)

    def scribble(self, segments: Floats, ink: str) -> None:
        self._set_pen(ink, self.hairline, smooth=False)
        draw_lines(self._painter, segments)

    def curve(self, points: Floats, ink: str, width: float) -> None:
        if not len(points):
            return
        pixels = self._pixels(width) * self.ratio
        if not self._raster or pixels <= 1:
            self._set_pen(ink, width)
            self._painter.drawPolyline(polygon(points))
        elif self.moving and pixels < 2.6:  # three hairlines side by side pass for one line
            self._set_pen(ink, 0)
            outline, shift = polygon(points), (pixels - 1) / 2 / self.ratio
            for x, y in ((0, -1), (0.87, 0.5), (-0.87, 0.5)):
                self._painter.drawPolyline(outline.translated(x * shift, y * shift))
        else:  # Qt strokes a wide polyline many times more slowly than its segments
            self.lines(segments_of(points), ink, width)

    def fill(self, *loops: Floats, ink: str, opacity: float = 1.0, smooth: bool = True) -> None:
        self._set_brush(ink, opacity, smooth or not self._raster)
        if len(loops) == 1:
            self._painter.drawPolygon(polygon(loops[0]))
        else:
            path = QPainterPath()
            for loop in loops:
                path.addPolygon(polygon(loop))
            self._painter.drawPath(path)

    def box(self, rect: QRectF, ink: str, opacity: float = 1.0, rounding: float = 0.0) -> None:
        if rounding:
            self._set_brush(ink, opacity, not (self.moving and ink == self.theme.paper))
            self._painter.drawRoundedRect(rect, rounding * self.unit, rounding * self.unit)
        else:  # a smooth edge would let old paint show through where pixels are scaled
            self._set_smooth(False)
            self._painter.fillRect(rect, _brush(ink, opacity))

    def _coat(self, shape: str, coats: Coats, places: Sequence[list[float]]) -> None:
        if self._sprites and len(places) > _FEW:
            self._sprites.marker(shape, coats, self.ratio, 0, 0).copy_to_each(self._painter, places)
            return
        if self.moving:
            places = [at for at in places if not self._copy_marker(shape, coats, *at)]
        if places:
            super()._coat(shape, coats, places)

    def _copy_marker(self, shape: str, coats: Coats, x: float, y: float) -> bool:
        column, right = divmod(round(4 * x * self.ratio), 4)
        row, down = divmod(round(4 * y * self.ratio), 4)
        assert self._sprites
        sprite = self._sprites.marker(shape, coats, self.ratio, right / 4, down / 4)
        return sprite.copy_to(self._painter, column, row)

    def _stamp(self, shape: str, radius: float, places: Sequence[list[float]], ink: str) -> None:
        self._set_brush(ink)
        outline = outline_of(shape, radius)
        for x, y in places:
            self._painter.drawPolygon(outline.translated(x, y))

    def _write(self, text: str, x: float, y: float, face: Face, ink: str) -> None:
        # At a fractional scale a widget may begin within a pixel, and a copy would not fit.
        if self._raster and self._upright and not self.ratio % 1:
            ratio, paper = self.ratio, self.theme.paper
            column, right = divmod(math.floor(4 * x * ratio), 4)  # Qt places letters no more finely
            if self._sprites and ink != paper:  # a sprite is for text that lies on paper
                sprite = self._sprites.text(text, face, ink, paper, ratio, right)
                if sprite.copy_to(self._painter, column, math.floor(y * ratio + 0.5)):
                    return
            x = (column + right / 4) / ratio
        self._set_pen(ink, 0)
        if self._outlined:
            outline = QPainterPath()
            outline.setFillRule(Qt.FillRule.WindingFill)
            outline.addText(QPointF(x, y), font(*face), f"\N{LEFT-TO-RIGHT MARK}{text}")
            self._painter.fillPath(outline, colour(ink))
        else:
            self._painter.setFont(font(*face))
            self._painter.drawText(QPointF(x, y), text)

    @contextmanager
    def _turned(self, x: float, y: float, degrees: float) -> Iterator[None]:
        smooth, self._upright = self._smooth, False
        self._painter.save()
        self._painter.translate(x, y)
        self._painter.rotate(degrees)
        yield
        self._painter.restore()
        self._smooth, self._upright = smooth, True

    def image(self, corner: QPointF, image: QImage) -> None:
        """For a Layer."""
        self._painter.drawImage(corner, image)

    def _pixels(self, width: float) -> float:
        pixels = width * self.unit * self.style.weight
        # Qt draws lines of one pixel twenty times faster than lines that are a little wider.
        return 1 / self.ratio if self._raster and 0.7 < pixels * self.ratio < 1.2 else pixels

    def _set_pen(
        self,
        ink: str,
        width: float,
        opacity: float = 1.0,
        capped: bool = False,
        smooth: bool = True,
    ) -> None:
        self._set_smooth(smooth)
        self._painter.setPen(_pen(ink, self._pixels(width), opacity, capped))

    def _set_brush(self, ink: str, opacity: float = 1.0, smooth: bool = True) -> None:
        self._set_smooth(smooth)
        self._painter.setPen(_NO_PEN)
        self._painter.setBrush(_brush(ink, opacity))

    def _set_smooth(self, smooth: bool) -> None:
        if smooth != self._smooth:
            self._painter.setRenderHint(_SMOOTH, smooth)
            self._smooth = smooth
