"""Actions by name. Each is a menu entry with a tooltip, and can back any number of buttons."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from explorer.window.widgets.field import Field

Key = str | QKeySequence.StandardKey


class Commands:
    def __init__(self, owner: QWidget) -> None:
        self._owner = owner
        self.actions: dict[str, QAction] = {}
        self._tips: dict[str, str] = {}
        self.desk_only: set[str] = set()
        self._states: list[tuple[QAction, Callable[[], bool]]] = []

    def __getitem__(self, name: str) -> QAction:
        return self.actions[name]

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
    ) -> QAction:
        """`checked` makes it a toggle that shows that state; `short` is its text on a button."""
        action = QAction(text, self._owner, checkable=checked is not None, iconText=short)
        action.setIconVisibleInMenu(False)
        action.triggered.connect(lambda: _finish_typing())
        action.triggered.connect(lambda: run())
        if checked:
            self._states.append((action, checked))
            action.triggered.connect(lambda: self.refresh())
        return self.adopt(menu, name, action, tip, keys)

    def adopt(
        self, menu: QMenu, name: str, action: QAction, tip: str, keys: Sequence[Key]
    ) -> QAction:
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
        return action

    def add_choice(
        self,
        menu: QMenu,
        title: str,
        options: Mapping[str, str],
        current: Callable[[], str | None],
        choose: Callable[[str], object],
    ) -> None:
        """A submenu of which one entry is ticked."""
        submenu, group = menu.addMenu(title), QActionGroup(self._owner)
        group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)

        def add_option(value: str, text: str) -> None:
            name = f"{title.lower()} {value}"
            run, ticked = lambda: choose(value), lambda: current() == value
            group.addAction(self.add(submenu, name, text, f"{title}: {text}", run, checked=ticked))

        for value, text in options.items():
            add_option(value, text)

    def offer(self, name: str, why_not: str | None) -> None:
        """Disable an action, with the reason as its tooltip, or enable it again."""
        action = self.actions[name]
        if action.isEnabled() == bool(why_not):
            action.setEnabled(not why_not)
            action.setToolTip(why_not or self._tips[name])

    def for_presenting(self) -> list[QAction]:
        """Those whose keys work on the stage: not what edits slides or opens a window."""
        return [action for name, action in self.actions.items() if name not in self.desk_only]

    def refresh(self) -> None:
        for action, checked in self._states:
            action.setChecked(checked())


def _finish_typing() -> None:
    """What is half typed belongs to the scene or slide in sight, before a command moves on."""
    if isinstance(field := QApplication.focusWidget(), Field):
        field.hand_over()
