"""Small images of markers and words. In motion, Qt copies one far faster than it draws it anew."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF

from explorer.figures.paint.canvas import SHAPES, Face
from explorer.figures.paint.fonts import font, text_width
from explorer.figures.paint.qt_arrays import polygon
from explorer.figures.style import colour

_FORMAT = QImage.Format.Format_ARGB32_Premultiplied


@lru_cache(maxsize=128)
def outline_of(shape: str, radius: float) -> QPolygonF:
    return polygon(SHAPES[shape] * radius)


@lru_cache(maxsize=64)
def marker_sprite(shape: str, radius: float, ink: str, ratio: float) -> QImage:
    """A shape in the middle of a small image."""
    side = 2 * math.ceil(1.5 * radius * ratio)
    image = QImage(side, side, _FORMAT)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(ink))
        painter.drawPolygon(outline_of(shape, radius * ratio).translated(side / 2, side / 2))
    image.setDevicePixelRatio(ratio)
    return image


class TextSprite:
    """A line of text, whose baseline begins `quarters` of a pixel to the right of a whole one."""

    def __init__(
        self, text: str, face: Face, ink: str, paper: str, ratio: float, quarters: int
    ) -> None:
        self._text, self._face, self._ink, self._paper = text, face, ink, paper
        self._ratio, self._quarters = ratio, quarters
        size = face[0] * ratio
        self.left, self.above = math.ceil(0.3 * size), math.ceil(1.25 * size)  # of that pixel
        self._seen = False
        self._image: QImage | None = None

    def image(self) -> QImage | None:
        """None when first asked for, since in motion much text is seen only once."""
        if self._seen and self._image is None:
            self._image = self._drawn()
        self._seen = True
        return self._image

    def _drawn(self) -> QImage:
        ratio, paper = self._ratio, colour(self._paper)
        width = math.ceil(text_width(self._text, *self._face) * ratio) + 2 * self.left + 1
        image = QImage(width, math.ceil(1.4 * self.above), _FORMAT)
        image.setDevicePixelRatio(ratio)
        image.fill(paper)  # on a transparent image, Qt would give the letters another weight
        with QPainter(image) as painter:
            painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            painter.setFont(font(*self._face))
            painter.setPen(colour(self._ink))
            start = QPointF(self.left + self._quarters / 4, self.above) / ratio
            painter.drawText(start, self._text)
        pixels = np.frombuffer(image.bits(), np.uint32)
        pixels[pixels == paper.rgba()] = 0
        return image


text_sprite = lru_cache(maxsize=256)(TextSprite)
