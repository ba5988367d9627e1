"""One rectangle of a figure, and the cached layers that make playback cheap."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from explorer.figures.canvas import Canvas
from explorer.figures.theme import Look


class Panel:
    """Built for one result, size and look, and kept for as long as those stay the same."""

    def __init__(self, rect: QRectF, look: Look) -> None:
        self.rect, self.look = rect, look
        self.live = QRegion()  # all that depends on the step

    def paint_still(self, canvas: Canvas) -> None:
        """What is the same at every step. It lies outside `live`."""

    def paint_live(self, canvas: Canvas, step: int, playing: bool) -> None:
        """What depends on the step. While `playing`, more steps will follow, so caching pays."""

    def damage(self, old: int, new: int) -> QRegion:
        """Where the pictures of two steps differ."""
        return self.live


class Layer:
    """A transparent image that lies exactly on the device's pixels."""

    def __init__(self, area: QRectF, canvas: Canvas) -> None:
        self._look = canvas.look
        ratio = canvas.painter.device().devicePixelRatioF()
        pixels: QRect = QRectF(area.topLeft() * ratio, area.size() * ratio).toAlignedRect()
        self._origin = QPointF(pixels.topLeft()) / ratio
        self._image = QImage(pixels.size(), QImage.Format.Format_ARGB32_Premultiplied)
        self._image.setDevicePixelRatio(ratio)
        self.clear()

    def clear(self) -> None:
        self._image.fill(Qt.GlobalColor.transparent)

    @contextmanager
    def canvas(self) -> Iterator[Canvas]:
        with QPainter(self._image) as painter:
            painter.translate(-self._origin)
            yield Canvas(painter, self._look)

    def paint(self, canvas: Canvas) -> None:
        canvas.painter.drawImage(self._origin, self._image)
