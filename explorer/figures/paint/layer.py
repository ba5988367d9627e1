"""Cached images that make motion cheap. They serve only while a QtCanvas is `moving`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.qt_canvas import QtCanvas


class Layer:
    """A transparent image that lies exactly on the device's pixels."""

    def __init__(self, area: QRectF, canvas: Canvas) -> None:
        assert isinstance(canvas, QtCanvas)
        self.style, ratio = canvas.style, canvas.ratio
        pixels = QRectF(area.topLeft() * ratio, area.size() * ratio).toAlignedRect()
        self._origin = QPointF(pixels.topLeft()) / ratio
        self._image = QImage(pixels.size(), QImage.Format.Format_ARGB32_Premultiplied)
        self._image.setDevicePixelRatio(ratio)
        self._image.fill(Qt.GlobalColor.transparent)

    @contextmanager
    def canvas(self) -> Iterator[Canvas]:
        with QPainter(self._image) as painter:
            painter.translate(-self._origin)
            yield QtCanvas(painter, self.style)

    def paint(self, canvas: Canvas, right: float = 0.0, down: float = 0.0) -> None:
        assert isinstance(canvas, QtCanvas)
        canvas.image(self._origin + QPointF(right, down), self._image)


class CachedDrawing:
    """Drawn directly at first and at rest, and from a layer while other parts move."""

    def __init__(self, area: QRectF) -> None:
        self._area, self._seen = area, False
        self.layer: Layer | None = None

    def paint(
        self, canvas: Canvas, draw: Callable[[Canvas], None], slide: tuple[int, int] = (0, 0)
    ) -> None:
        """`slide` is the pixels by which the drawing has moved since the layer was made."""
        worth_caching, self._seen = self._seen and canvas.moving, True
        if not worth_caching:
            self.layer = None
            draw(canvas)
            return
        if self.layer is None or self.layer.style != canvas.style:
            self.layer = Layer(self._area, canvas)
            with self.layer.canvas() as cached:
                draw(cached)
        self.layer.paint(canvas, *slide)
