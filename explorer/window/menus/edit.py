"""The Edit menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QUndoStack

from explorer.window.commands import Commands

_Key = QKeySequence.StandardKey
_Run = Callable[[], object]


def add_edit_menu(
    commands: Commands, history: QUndoStack, reset: _Run, copy: _Run, copy_code: _Run, paste: _Run
) -> None:
    menu = commands.add_menu("&Edit")
    add, adopt = partial(commands.add, menu), partial(commands.adopt, menu, on_stage=False)
    undo, redo = history.createUndoAction(menu), history.createRedoAction(menu)
    adopt("undo", undo, "Take back the last change", [_Key.Undo])
    adopt("redo", redo, "Make the change again", [_Key.Redo, "Ctrl+Y"])
    tip = "Return to the slide as prepared, or else to the default settings"
    add("reset", "Reset", tip, reset, ["R"])
    menu.addSeparator()
    add("copy", "&Copy the figure", "Copy the figure as a picture", copy, [_Key.Copy], short="Copy")
    tip = "Copy a short script that repeats this run"
    add("copy code", "Copy as &numpy code", tip, copy_code, ["Ctrl+Shift+C"], on_stage=False)
    tip = "Open cells copied from a spreadsheet"
    add("paste", "&Paste cells", tip, paste, [_Key.Paste], on_stage=False)
