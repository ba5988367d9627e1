"""Where the table's window opens: beside the contours, so that they can be watched."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from explorer.figures.contours.panel import ContourPanel
from explorer.window.figure_view import FigureView

_NARROWEST, _WIDEST, _TALLEST = 350, 620, 900
_GAP = 8


def beside_contours(window: QWidget) -> QRect:
    """From the contours' right edge towards the screen's, and as tall as the window."""
    screen, view = window.screen().availableGeometry(), window.findChild(FigureView)
    assert view
    edges = [each.rect.right() for each in view.figure.panels if isinstance(each, ContourPanel)]
    left = view.mapToGlobal(QPoint(round(max(edges, default=view.width())) + _GAP, 0)).x()
    right = screen.x() + screen.width()
    width = min(max(right - left, _NARROWEST), _WIDEST)
    top = max(window.geometry().top(), screen.top())
    height = min(window.height(), screen.y() + screen.height() - top, _TALLEST)
    return QRect(min(left, right - width), top, width, height)
