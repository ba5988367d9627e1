"""A text field for a value that the scene owns."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from explorer.text.typed import typed_form
from explorer.window.widgets.basics import describe


def number_text(value: float, digits: int = 6) -> str:
    """A number for a field: in full if someone could have typed it, or else rounded to `digits`."""
    short = math.isclose(value, float(f"{value:.10g}"), rel_tol=1e-14)
    return typed_form(value, 10 if short else digits)


class Field(QLineEdit):
    """Hands over what was typed on Enter or on leaving. Esc takes the typing back."""

    stepped = Signal(bool)  # Up (True) or Down was pressed

    def __init__(
        self, name: str, tip: str, entered: Callable[[str], object], width: int = 0
    ) -> None:
        super().__init__()
        describe(self, name, tip)
        self._entered, self._shown = entered, ""
        if width:
            self.setFixedWidth(width)
            self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.editingFinished.connect(self.hand_over)

    def show_value(self, text: str) -> None:
        self._shown = text
        if not self.isModified() and text != self.text():
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def reject(self, text: str, position: int | None = None) -> None:
        """Give a faulty text back for mending, with all of it or the fault's place selected."""
        self.setText(text)
        self.setModified(True)
        if position is None:
            self.selectAll()
        else:
            self.setSelection(min(position, max(len(text) - 1, 0)), 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.hand_over()
            self.stepped.emit(key == Qt.Key.Key_Up)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            if key == Qt.Key.Key_Escape:
                self.setText(self._shown)
            typed = self.text()
            if self.hand_over():
                self.clearFocus()  # so that the keys work the figure again
            elif not self.isModified():
                self.reject(typed)
        else:
            super().keyPressEvent(event)

    def hand_over(self) -> bool:
        """False if the text was refused, which `entered` says by returning False."""
        if not self.isModified():
            return True
        self.setModified(False)  # the owner now shows the new value, or the old one again
        return self._entered(self.text()) is not False
