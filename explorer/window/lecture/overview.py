"""All the slides at once, over the stage."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QListWidget, QWidget

from explorer.window.lecture.deck import Deck
from explorer.window.lecture.thumbnails import Thumbnails
from explorer.window.preferences import Preferences

_COLUMNS = 4


class Overview(Thumbnails):
    def __init__(self, stage: QWidget, deck: Deck, preferences: Preferences) -> None:
        super().__init__(deck, preferences, (stage.width() - 24) // _COLUMNS - 8)
        self.setParent(stage)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setDragDropMode(QListWidget.DragDropMode.NoDragDrop)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setGeometry(stage.rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows choose a slide, and so do a clicker's two buttons."""
        key, row = event.key(), self.currentRow()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.picked.emit(row)
        elif key in (Qt.Key.Key_Right, Qt.Key.Key_PageDown):
            self.setCurrentRow(min(row + 1, self.count() - 1))
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_PageUp):
            self.setCurrentRow(max(row - 1, 0))
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QListWidget.wheelEvent(self, event)
