"""Handing numpy arrays to Qt without a Python loop."""

import threading
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPolygonF
from shiboken6 import Shiboken

from explorer.maths.arrays import Floats

_AT_ONCE = 2048  # segments
_Pointer: Any = Shiboken.VoidPtr  # its stub leaves out the size, and that it is a buffer


class _Lines(threading.local):
    """Memory that numpy writes as segments, and Qt reads as an array of lines."""

    def __init__(self) -> None:
        self.segments = np.empty((_AT_ONCE, 4))
        self.first: Any = Shiboken.wrapInstance(self.segments.ctypes.data, QLineF)


_lines = _Lines()


def polygon(points: Floats) -> QPolygonF:
    made = QPolygonF()
    made.resize(len(points))
    if len(points):
        memory = _Pointer(made.data(), 16 * len(points), True)
        np.ndarray(points.shape, np.float64, memory)[:] = points
    return made


def draw_lines(painter: QPainter, segments: Floats) -> None:
    for start in range(0, len(segments), _AT_ONCE):
        part = segments[start : start + _AT_ONCE]
        _lines.segments[: len(part)] = part
        painter.drawLines(_lines.first, len(part))
