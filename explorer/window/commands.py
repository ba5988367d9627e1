"""Actions by name. Each is a menu entry with a tooltip, and can back any number of buttons."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from explorer.window.widgets.field import Field

Key = str | QKeySequence.StandardKey


class Commands:
    def __init__(self, window: QMainWindow) -> None:
        self.window = window
        self.actions: dict[str, QAction] = {}
        self._tips: dict[str, str] = {}
        self.keys_by_menu: dict[str, dict[str, str]] = {}  # menu title → entry → key
        self._on_stage: list[QAction] = []
        self._states: list[tuple[QAction, Callable[[], bool]]] = []

    def __getitem__(self, name: str) -> QAction:
        return self.actions[name]

    def add_menu(self, title: str) -> QMenu:
        return self.window.menuBar().addMenu(title)

    def add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        tip: str,
        run: Callable[[], object],
        keys: Sequence[Key] = (),
        *,
        checked: Callable[[], bool] | None = None,
        short: str = "",
        on_stage: bool = True,
    ) -> QAction:
        """`checked` makes it a toggle that shows that state; `short` is its text on a button.

        `on_stage` says whether its keys work while presenting.
        """
        action = QAction(text, self.window, checkable=checked is not None, iconText=short)
        action.setIconVisibleInMenu(False)
        action.triggered.connect(lambda: _finish_typing())
        action.triggered.connect(lambda: run())
        if checked:
            self._states.append((action, checked))
            action.triggered.connect(lambda: self.refresh())
        return self.adopt(menu, name, action, tip, keys, on_stage)

    def adopt(
        self, menu: QMenu, name: str, action: QAction, tip: str, keys: Sequence[Key], on_stage: bool
    ) -> QAction:
        """Put an action in a menu, and list it under its name."""
        sequences = [
            sequence
            for key in keys
            for sequence in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        ]
        # A key that is listed twice would be ambiguous, and then does nothing.
        action.setShortcuts(list({each.toString(): each for each in sequences}.values()))
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{tip} ({shown})" if shown else tip)
        self._tips[name] = action.toolTip()
        menu.setToolTipsVisible(True)
        menu.addAction(action)
        self.actions[name] = action
        if shown:
            title, text = menu.title().replace("&", ""), action.text().replace("&", "")
            self.keys_by_menu.setdefault(title, {})[text] = shown
        if on_stage:
            self._on_stage.append(action)
        return action

    def add_choice(
        self,
        menu: QMenu,
        name: str,
        title: str,
        options: Mapping[str, str],
        current: Callable[[], str | None],
        choose: Callable[[str], object],
    ) -> None:
        """A submenu of which one entry is ticked. Each entry's name is `name` and its key."""
        submenu, group = menu.addMenu(title), QActionGroup(self.window)
        group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)

        def add_option(value: str, text: str) -> None:
            key, tip = f"{name} {value}", f"{title}: {text}"
            run, ticked = lambda: choose(value), lambda: current() == value
            group.addAction(self.add(submenu, key, text, tip, run, checked=ticked))

        for value, text in options.items():
            add_option(value, text)

    def offer(self, name: str, why_not: str | None) -> None:
        """Disable an action, with the reason as its tooltip, or enable it again."""
        action = self.actions[name]
        if action.isEnabled() == bool(why_not):
            action.setEnabled(not why_not)
            action.setToolTip(why_not or self._tips[name])

    def press(self, key: int) -> None:
        """Do what a key does in the window, for when the stage has given it another meaning."""
        for action in self._on_stage:
            if QKeySequence(key) in action.shortcuts():
                action.trigger()

    def for_presenting(self) -> list[QAction]:
        """Those whose keys work on the stage: not what edits slides or opens a window."""
        return self._on_stage

    def refresh(self) -> None:
        for action, checked in self._states:
            action.setChecked(checked())


def _finish_typing() -> None:
    """What is half typed belongs to the scene or slide in sight, before a command moves on."""
    if isinstance(field := QApplication.focusWidget(), Field):
        field.hand_over()
