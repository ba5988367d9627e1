"""A clip's frames, painted one over another so that only what changes costs time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage, QPainter, QRegion

from explorer.export.clip import Clip
from explorer.figures.figure import Figure


class Frame(NamedTuple):
    pixels: NDArray[np.uint32]  # (height, width) of 0xffRRGGBB, which the next frame overwrites
    changed: QRect  # holds all that differs from the frame before
    ticks: int


def frames(clip: Clip, size: QSize) -> Iterator[Frame]:
    pixels = np.zeros((size.height(), size.width()), np.uint32)
    image = QImage(pixels.data, size.width(), size.height(), QImage.Format.Format_RGB32)
    figure = Figure()
    for index, shot in enumerate(clip.shots):
        region = figure.show(*shot.resolved(), size, clip.options)
        if shot.exact or not index:
            region = QRegion(image.rect())
        with QPainter(image) as painter:
            painter.setClipRegion(region)
            figure.paint(painter, region, moving=not shot.exact)
        yield Frame(pixels, region.boundingRect().intersected(image.rect()), shot.ticks)
