"""The File menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence

from explorer.window.commands import Commands
from explorer.window.controls.data_box import subject_of, subject_scene, subjects
from explorer.window.opener import Opener
from explorer.window.preferences import Preferences
from explorer.window.session import Session


def add_file_menu(
    commands: Commands,
    session: Session,
    preferences: Preferences,
    opener: Opener,
    export: Callable[[], object],
) -> None:
    menu = commands.add_menu("&File")
    add = partial(commands.add, menu, on_stage=False)
    tip = "Open a table or a lecture"
    add("open", "&Open…", tip, opener.ask, [QKeySequence.StandardKey.Open], short="Open…")
    recent = menu.addMenu("Open &recent")
    recent.aboutToShow.connect(lambda: opener.fill_recent_menu(recent))
    commands.add_choice(
        menu,
        "sample",
        "Sample",
        subjects(),
        lambda: subject_of(session.scene),
        lambda key: session.open(preferences.as_preferred(subject_scene(key))),
    )
    add("reload", "Re&load", "Read the file again", opener.reread, ["Ctrl+R"])
    menu.addSeparator()
    tip = "Check the θ of your own code, step by step. You can also paste or drop it."
    add("my run", "Open &my run…", tip, opener.ask_my_run)
    remove = partial(session.change, "remove my run", my_run=None)
    add("remove my run", "Remo&ve my run", "Take your own run off the plot", remove)
    menu.addSeparator()
    add("export", "&Export…", "Save the figure as a file", export, ["Ctrl+E"], short="Export")
    menu.addSeparator()
    add("quit", "&Quit", "Close Descent Explorer", commands.window.close, ["Ctrl+Q"])
