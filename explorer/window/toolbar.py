"""The row above the figure: the views as tabs, and the ways to share the picture."""

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.tables.phrases import listed
from explorer.window.commands import Commands
from explorer.window.widgets.basics import Button, describe, holder, keep_room, row

_FOLDED = ("view weights", "view solution", "view predict")
_SHARING = ("compare", "copy", "export", "add slide", "present")
_FIRST_TO_GO = ("copy", "export", "add slide", "compare", "present")  # the menus have them all


class _MoreViews(Button):
    """One tab for several views. It takes the name of the one that is in sight."""

    def __init__(self, views: list[QAction]) -> None:
        super().__init__("More", "tab")
        self._views = views
        describe(self, "More views", listed([view.text() for view in views]))
        menu = QMenu(self, toolTipsVisible=True)
        menu.addActions(views)
        self.setMenu(menu)
        self.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.setCheckable(True)
        for view in views:
            view.toggled.connect(self._show_state)
        self._show_state()

    def _show_state(self) -> None:
        shown = next((view.text() for view in self._views if view.isChecked()), None)
        self.setText(f"{shown or 'More'} ▾")
        self.setChecked(shown is not None)


class Toolbar(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        names = [f"view {name}" for name in ("cost", *SIDE_VIEWS)]
        tabs = {name: Button(commands[name], "tab") for name in names if name not in _FOLDED}
        tabs["more"] = _MoreViews([commands[name] for name in _FOLDED])
        sharing = {name: Button(commands[name]) for name in _SHARING}
        self.buttons = tabs | sharing
        self._withheld: frozenset[str] = frozenset()
        self._tabs = holder(row(*tabs.values(), spacing=0))
        keep_room(self._tabs)
        layout = row(self._tabs, None, *sharing.values(), spacing=4)
        layout.setContentsMargins(0, 4, 8, 4)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def withhold(self, controls: frozenset[str]) -> None:
        self._withheld = controls
        self._tabs.setVisible("views" not in controls)
        self._show_what_fits()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_what_fits()

    def _show_what_fits(self) -> None:
        """On a narrow screen, buttons give way rather than push the window off it."""
        widths = {name: button.sizeHint().width() for name, button in self.buttons.items()}
        needed = sum(widths.values()) + 4 * len(_SHARING) + 12
        for name in _FIRST_TO_GO:
            self.buttons[name].setVisible(needed <= self.width() and name not in self._withheld)
            if needed > self.width():
                needed -= widths[name] + 4
