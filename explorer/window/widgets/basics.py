"""Labels, buttons, rows and icons in the window's style."""

from collections.abc import Callable
from functools import cache
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from explorer.resources import ASSETS

Part = QWidget | QLayout | None  # None is free space


@cache
def icon(name: str, ink: str = "#7d889c") -> QIcon:
    drawing = (ASSETS / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    drawing = drawing.replace("currentColor", ink).replace("<svg ", '<svg width="96" height="96" ')
    pixmap = QPixmap()
    pixmap.loadFromData(drawing.encode())
    return QIcon(pixmap)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Never HTML, whatever the text."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def menu_text(text: str) -> str:
    """Text for a menu entry, where a single & would mark a key and vanish."""
    return text.replace("&", "&&")


def set_title(window: QWidget, title: str) -> None:
    """Show a title literally. Qt takes a single [*] for the place of an "unsaved" mark."""
    window.setWindowTitle(title.replace("[*]", "[*][*]"))


def describe(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(f"<p>{escape(tip)}</p>")


def keep_room(widget: QWidget) -> None:
    """Hiding it will move nothing else."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def claims_space(event: QEvent) -> bool:
    """Let Space press a focused button, although it is also the key for Play."""
    if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
        event.setAccepted(event.key() == Qt.Key.Key_Space)
        return event.isAccepted()
    return False


class Button(QToolButton):
    def __init__(self, source: QAction | str, role: str = "") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setProperty("role", role)
        if isinstance(source, QAction):
            self.setDefaultAction(source)
        else:
            self.setText(source)
        self.setAccessibleName(self.text())

    def event(self, event: QEvent) -> bool:
        return claims_space(event) or super().event(event)


class CheckBox(QCheckBox):
    def __init__(self, text: str, tip: str, clicked: Callable[[bool], object]) -> None:
        super().__init__(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, text, tip)
        self.clicked.connect(lambda: clicked(self.isChecked()))

    def event(self, event: QEvent) -> bool:
        return claims_space(event) or super().event(event)


def button(text: str, tip: str, clicked: Callable[[], object], role: str = "") -> QAbstractButton:
    made = Button(text, role)
    describe(made, text, tip)
    made.clicked.connect(lambda: clicked())
    return made


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
