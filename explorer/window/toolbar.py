"""The row above the figure: the views as tabs, and the ways to share the picture."""

from PySide6.QtWidgets import QWidget

from explorer.scene.details import DETAILS
from explorer.window.commands import Commands
from explorer.window.widgets.basics import Button, row


class Toolbar(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        tabs = {
            f"view {name}": Button(commands[f"view {name}"], "tab") for name in ("cost", *DETAILS)
        }
        sharing = {
            name: Button(commands[name])
            for name in ("compare", "copy", "export", "add slide", "present")
        }
        self.buttons = tabs | sharing
        layout = row(row(*tabs.values(), spacing=0), None, *sharing.values(), spacing=4)
        layout.setContentsMargins(0, 4, 8, 4)
        self.setLayout(layout)
