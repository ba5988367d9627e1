"""The one undo command: an old frozen value and a new one."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QUndoCommand

from explorer.window.widgets.basics import menu_text


class Change(QUndoCommand):
    def __init__(
        self, label: str, put: Callable[[Any, object], None], old: Any, new: Any, gesture: object
    ) -> None:
        super().__init__(menu_text(label))
        self._put, self.old, self.new, self._gesture = put, old, new, gesture

    def redo(self) -> None:
        self._put(self.new, self._gesture)

    def undo(self) -> None:
        self._put(self.old, self._gesture)

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Change) or other._gesture is not self._gesture:
            return False
        self.new = other.new
        return True
