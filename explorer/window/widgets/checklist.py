"""A menu of ticks that stays open, since several are changed at a time."""

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu


class Checklist(QMenu):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if action := self.actionAt(event.position().toPoint()):
            action.trigger()
        else:
            super().mouseReleaseEvent(event)
