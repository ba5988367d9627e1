"""A small dialog that asks for one or more texts."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from explorer.errors import InputError
from explorer.window.widgets.basics import column, holder, label

_WIDTH, _TALLEST = 420, 380


class TypingDialog(QDialog):
    """Stays open, and says why, while `entered` raises InputError. A field is (label, text)."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        advice: str,
        fields: Sequence[tuple[str, str]],
        entered: Callable[[list[str]], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._entered = entered
        self.message = label(advice, wrap=True)
        self.fields = [QLineEdit(text) for _, text in fields]
        form = QFormLayout(verticalSpacing=4)
        form.setContentsMargins(0, 0, 0, 0)
        for (name, _), field in zip(fields, self.fields, strict=True):
            field.setAccessibleName(name)
            form.addRow(label(name, "quiet"), field)
        content, scroller = holder(form), QScrollArea(widgetResizable=True)
        scroller.setWidget(content)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setFixedHeight(min(content.sizeHint().height(), _TALLEST))
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        for each in buttons.buttons():
            each.setIcon(QIcon())
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.message, scroller, buttons, spacing=10, margin=14))
        self.setFixedWidth(_WIDTH)
        self.fields[0].setFocus()
        self.fields[0].selectAll()

    def accept(self) -> None:
        try:
            self._entered([field.text() for field in self.fields])
        except InputError as error:
            self.message.setText(str(error))
            self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        else:
            super().accept()
