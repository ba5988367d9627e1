"""Where the table's window opens: beside the figure, so that it can be watched."""

from PySide6.QtCore import QEvent, QObject, QRect, QTimer
from PySide6.QtWidgets import QWidget

from explorer.window.figure_view import FigureView

_NARROWEST, _WIDEST, _TALLEST = 350, 620, 900
_GAP = 8
_NARROWEST_FIGURE = 520
_ANY_WIDTH = 2**24 - 1  # Qt's own for no limit
_MOVES = (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Move, QEvent.Type.Resize)


def beside(window: QWidget) -> QRect:
    """To its right as far as the screen allows, and as tall as it."""
    screen = window.screen().availableGeometry()
    left, right = window.frameGeometry().right() + _GAP, screen.x() + screen.width()
    width = min(max(right - left, _NARROWEST, screen.width() // 4), _WIDEST)
    top = max(window.geometry().top(), screen.top())
    height = min(window.height(), screen.y() + screen.height() - top, _TALLEST)
    return QRect(min(left, right - width), top, width, height)


class FigureRoom(QObject):
    """Narrows the figure while the table lies over its right side, so that all of it is seen."""

    def __init__(self, table: QWidget, window: QWidget) -> None:
        super().__init__(table)
        view = window.findChild(FigureView)
        assert view
        self._table, self._window, self._view = table, window, view
        self._later = QTimer(self, singleShot=True)  # a window also hides as it is destroyed
        self._later.timeout.connect(self._fit)
        for watched in (table, window):
            watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self._later.start()
        return False

    def _fit(self) -> None:
        table = self._table.frameGeometry()
        room = self._view.mapFromGlobal(table.topLeft()).x()
        covers = self._table.isVisible() and table.intersects(self._window.geometry())
        self._view.setMaximumWidth(room if covers and room >= _NARROWEST_FIGURE else _ANY_WIDTH)
