"""Handing numpy arrays to Qt without a Python loop. The only use of pyqtgraph's private calls."""

from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPolygonF

from explorer.maths.arrays import Floats


def polygon(points: Floats) -> QPolygonF:
    made: QPolygonF = create_qpolygonf(len(points))
    ndarray_from_qpolygonf(made)[:] = points
    return made


def draw_lines(painter: QPainter, segments: Floats) -> None:
    if len(segments) < 5:  # not worth an array
        painter.drawLines([QLineF(*ends) for ends in segments.tolist()])
        return
    array = PrimitiveArray(QLineF, 4)
    array.resize(len(segments))
    array.ndarray()[:] = segments
    painter.drawLines(*array.drawargs())
