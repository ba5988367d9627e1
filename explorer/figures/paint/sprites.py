"""Small images of markers and words. In motion, Qt copies one far faster than it draws it anew."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from explorer.figures.paint.canvas import SHAPES, Coats, Face
from explorer.figures.paint.fonts import font, text_width
from explorer.figures.paint.qt_arrays import polygon
from explorer.figures.style import colour

_FORMAT = QImage.Format.Format_ARGB32_Premultiplied


class Sprite:
    """An image of which the pixel (left, top) goes on the device's pixel that holds its place."""

    def __init__(self, left: int, top: int, ratio: float, draw: Callable[[], QImage]) -> None:
        self._left, self._top, self._ratio, self._draw = left, top, ratio, draw
        self._seen = False
        self._image: QImage | None = None

    def copy_to(self, painter: QPainter, column: int, row: int) -> bool:
        """False when it is first asked for, since in motion much is seen only once."""
        if self._image is None:
            if not self._seen:
                self._seen = True
                return False
            self._image = self._draw()
        corner = QPointF((column - self._left) / self._ratio, (row - self._top) / self._ratio)
        painter.drawImage(corner, self._image)
        return True

    def copy_to_each(self, painter: QPainter, places: Sequence[list[float]]) -> None:
        """For a crowd, each on its nearest whole pixel."""
        if self._image is None:
            self._image = self._draw()
        image, left, top, ratio = self._image, self._left, self._top, self._ratio
        for x, y in places:
            x, y = (round(x * ratio) - left) / ratio, (round(y * ratio) - top) / ratio
            painter.drawImage(QPointF(x, y), image)


class Sprites:
    """Those of one figure, so that an export never depends on what the window has shown."""

    def __init__(self) -> None:
        self.marker, self.text = lru_cache(256)(_marker), lru_cache(256)(_text)


@lru_cache(maxsize=128)
def outline_of(shape: str, radius: float) -> QPolygonF:
    return polygon(SHAPES[shape] * radius)


def _marker(shape: str, coats: Coats, ratio: float, right: float, down: float) -> Sprite:
    """Its middle lies so far to the right of a whole pixel, and below it."""
    half = math.ceil(1.5 * coats[0][0] * ratio)

    def draw() -> QImage:
        image = _blank(2 * half + 1, 2 * half + 1, QColor(0, 0, 0, 0), ratio)
        x, y = (half + right) / ratio, (half + down) / ratio
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for radius, ink in coats:
                painter.setBrush(colour(ink))
                painter.drawPolygon(outline_of(shape, radius).translated(x, y))
        return image

    return Sprite(half, half, ratio, draw)


def _text(text: str, face: Face, ink: str, paper: str, ratio: float, right: int) -> Sprite:
    """Its baseline begins so many quarters of a pixel to the right of a whole one."""
    left, top = math.ceil(0.3 * face[0] * ratio), math.ceil(1.25 * face[0] * ratio)

    def draw() -> QImage:
        width = math.ceil(text_width(text, *face) * ratio) + 2 * left + 1
        # On a transparent image, Qt would give the letters another weight.
        image = _blank(width, math.ceil(1.4 * top), colour(paper), ratio)
        with QPainter(image) as painter:
            painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            painter.setFont(font(*face))
            painter.setPen(colour(ink))
            painter.drawText(QPointF(left + right / 4, top) / ratio, text)
        pixels = np.frombuffer(image.bits(), np.uint32)
        pixels[pixels == colour(paper).rgba()] = 0
        return image

    return Sprite(left, top, ratio, draw)


def _blank(width: int, height: int, ground: QColor, ratio: float) -> QImage:
    image = QImage(width, height, _FORMAT)
    image.setDevicePixelRatio(ratio)
    image.fill(ground)
    return image
