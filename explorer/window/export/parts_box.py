"""The export dialog's choice of parts to leave out, and of texts to overwrite."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from explorer.lecture.slide_parts import HIDABLE, REWORDABLE, Parts
from explorer.window.widgets.basics import column, describe
from explorer.window.widgets.checklist import Checklist
from explorer.window.widgets.choice import Choice


class PartsBox(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._texts: dict[str, str] = {}
        self.menu = Checklist(self)
        self.shown = {key: self.menu.addAction(name) for key, name in HIDABLE.items()}
        for action in self.shown.values():
            action.setCheckable(True)
        self.menu.triggered.connect(self._tell)
        self.button = QPushButton(autoDefault=False)
        describe(self.button, "Parts", "Untick what the figure leaves out")
        self.button.setMenu(self.menu)
        self.which = Choice("Text to overwrite", "One of the figure's own texts", self._choose)
        self.which.offer(REWORDABLE, "heading")
        self.text = QLineEdit(placeholderText="your words in its place")
        describe(self.text, "Your words", "Empty keeps the usual text")
        self.text.textEdited.connect(self._reword)
        self.setLayout(column(self.button, self.which, self.text))
        self.show_parts(Parts())

    @property
    def parts(self) -> Parts:
        hidden = frozenset(key for key, action in self.shown.items() if not action.isChecked())
        return Parts(
            hidden, tuple((key, text) for key, text in self._texts.items() if text.strip())
        )

    def show_parts(self, parts: Parts) -> None:
        for key, action in self.shown.items():
            action.setChecked(key not in parts.hidden)
        self._texts = dict(parts.texts)
        self._choose(self.which.value)
        self._label()

    def _choose(self, key: str) -> None:
        self.text.setText(self._texts.get(key, ""))

    def _reword(self, text: str) -> None:
        self._texts[self.which.value] = text
        self._tell()

    def _tell(self) -> None:
        self._label()
        self.changed.emit()

    def _label(self) -> None:
        hidden, texts = len(self.parts.hidden), dict(self.parts.texts)
        self.button.setText(f"{hidden} hidden" if hidden else "Hide parts")
        names = {key: f"✓ {name}" if key in texts else name for key, name in REWORDABLE.items()}
        self.which.offer(names, self.which.value)
