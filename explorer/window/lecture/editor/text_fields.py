"""Fields whose text goes into the slide as it is typed. One stretch of typing is one Undo."""

from collections.abc import Callable

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy

from explorer.window.widgets.basics import describe

Typed = Callable[[str, object], object]  # is given the text and the gesture


class Line(QLineEdit):
    def __init__(self, name: str, tip: str, typed: Typed) -> None:
        super().__init__(placeholderText=name)
        describe(self, name, tip)
        self._gesture = object()
        self.textEdited.connect(lambda text: typed(text, self._gesture))
        self.returnPressed.connect(self.clearFocus)

    def show_text(self, text: str) -> None:
        if text != self.text():
            self._gesture = object()
            self.setText(text)
            self.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._gesture = object()
        super().focusInEvent(event)


class Lines(QPlainTextEdit):
    def __init__(self, name: str, tip: str, typed: Typed) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=name)
        describe(self, name, tip)
        self._gesture = object()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.document().setDocumentMargin(1)
        self.textChanged.connect(lambda: typed(self.toPlainText(), self._gesture))

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            self._gesture = object()
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._gesture = object()
        super().focusInEvent(event)
