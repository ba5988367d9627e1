"""The row above the figure: the views as tabs, and the ways to share the picture."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.window.commands import Commands
from explorer.window.widgets.basics import Button, row

_SHARING = ("compare", "copy", "export", "add slide", "present")
_FIRST_TO_GO = ("copy", "export", "add slide", "compare", "present")  # the menus have them all


class Toolbar(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        names = [f"view {name}" for name in ("cost", *SIDE_VIEWS)]
        tabs = {name: Button(commands[name], "tab") for name in names}
        sharing = {name: Button(commands[name]) for name in _SHARING}
        self.buttons = tabs | sharing
        layout = row(row(*tabs.values(), spacing=0), None, *sharing.values(), spacing=4)
        layout.setContentsMargins(0, 4, 8, 4)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a narrow screen, buttons give way rather than push the window off it."""
        widths = {name: button.sizeHint().width() for name, button in self.buttons.items()}
        needed = sum(widths.values()) + 4 * len(_SHARING) + 12
        for name in _FIRST_TO_GO:
            self.buttons[name].setVisible(needed <= self.width())
            if needed > self.width():
                needed -= widths[name] + 4
