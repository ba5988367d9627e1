"""Pointing at a place in the contours: with the mouse, or with a cursor that the arrows move."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from explorer.figures.contours.panel import ContourPanel
from explorer.maths.arrays import Floats
from explorer.window.figure_view import FigureView

_Key = Qt.Key
_MOVES = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_STRIDE, _FINE_STRIDE, _SIZE = 12, 1, 33  # pixels


class Place(NamedTuple):
    panel: ContourPanel
    pixel: Floats
    theta: tuple[float, ...]  # in the original units


def place_at(view: FigureView, position: QPointF) -> Place | None:
    pixel = np.array([position.x(), position.y()])
    for panel in _plots(view):
        if panel.axes.area.contains(position):
            theta = panel.theta_under(pixel, view.figure.step)
            original = panel.plotted.scaled_cost.scaling.to_original(theta)
            return Place(panel, pixel, tuple(original.tolist()))
    return None


class PlotCursor(QWidget):
    """It shows from the first key until it is hidden, and begins in the middle of the plot."""

    def __init__(self, view: FigureView) -> None:
        super().__init__(view, visible=False)
        self._view = view
        self.setFixedSize(_SIZE, _SIZE)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def uses(self, event: QKeyEvent) -> bool:
        return bool(_plots(self._view)) and (event.key() in _MOVES or event.key() in _ENTER)

    def press(self, event: QKeyEvent) -> Place | None:
        """An arrow moves it, by less with Shift. Enter gives its place."""
        area, shown = _plots(self._view)[-1].axes.area.adjusted(2, 2, -2, -2), self.isVisible()
        here = self.geometry().center() if shown else area.center().toPoint()
        if shown and event.key() in _ENTER:
            return place_at(self._view, QPointF(here))
        fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        move = np.array(_MOVES.get(_Key(event.key()), (0, 0))) * (_FINE_STRIDE if fine else _STRIDE)
        corners = area.topLeft().toTuple(), area.bottomRight().toTuple()
        x, y = (move + here.toTuple()).clip(*corners)
        self.move(round(x) - _SIZE // 2, round(y) - _SIZE // 2)
        self.show()
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, middle = self._view.figure.style.theme, QPointF(_SIZE / 2, _SIZE / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, width in ((theme.paper, 5), (theme.ink, 2)):
                painter.setPen(QPen(QColor(ink), width))
                for arm in (QPointF(*move) for move in _MOVES.values()):
                    painter.drawLine(middle + arm * 5, middle + arm * 13)


def _plots(view: FigureView) -> list[ContourPanel]:
    return [panel for panel in view.figure.panels if isinstance(panel, ContourPanel)]
