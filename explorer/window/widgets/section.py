"""A folded section. Its contents are built when it is first opened, which keeps launch quick."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.window.widgets.basics import Button, column, describe, icon


class Section(QWidget):
    def __init__(self, title: str, tip: str, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build = build
        self.body: QWidget | None = None
        self.header = Button(title, "section")
        describe(self.header, title, tip)
        self.header.setCheckable(True)
        self.header.setIcon(icon("forward"))
        self.header.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.header.toggled.connect(self._unfold)
        self._layout = column(self.header, spacing=4)
        self.setLayout(self._layout)

    def _unfold(self, unfolded: bool) -> None:
        if self.body is None:
            self.body = self._build()
            self._layout.addWidget(self.body)
        self.header.setIcon(icon("down" if unfolded else "forward"))
        self.body.setVisible(unfolded)
