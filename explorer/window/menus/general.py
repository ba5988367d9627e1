"""The File, Edit, Playback and Help menus."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from explorer.lecture import course
from explorer.window import help_pages
from explorer.window.controls.data_box import subject_of, subject_scene, subjects

if TYPE_CHECKING:
    from explorer.window.main_window import MainWindow

_Standard = QKeySequence.StandardKey


def fill_file_menu(window: "MainWindow", menu: QMenu) -> None:
    add, opener, session = partial(window.commands.add, menu), window.opener, window.session
    add("open", "&Open…", "Open a table or a lecture", opener.ask, [_Standard.Open], short="Open…")
    recent = menu.addMenu("Open &recent")
    recent.aboutToShow.connect(lambda: opener.fill_recent_menu(recent))
    window.commands.add_choice(
        menu,
        "Sample",
        subjects(),
        lambda: subject_of(session.scene),
        lambda key: session.open(subject_scene(key)),
    )
    add("reload", "Re&load", "Read the file again", opener.reread, ["Ctrl+R"])
    menu.addSeparator()
    add(
        "export", "&Export…", "Save the figure as a file", window.export, ["Ctrl+E"], short="Export"
    )
    menu.addSeparator()
    add("quit", "&Quit", "Close Descent Explorer", window.close, ["Ctrl+Q"])


def fill_edit_menu(window: "MainWindow", menu: QMenu) -> None:
    commands, session = window.commands, window.session
    add, history = partial(commands.add, menu), session.history
    undo, redo = history.createUndoAction(window), history.createRedoAction(window)
    commands.adopt(menu, "undo", undo, "Take back the last change", [_Standard.Undo])
    commands.adopt(menu, "redo", redo, "Make the change again", [_Standard.Redo, "Ctrl+Y"])
    add(
        "reset",
        "Reset",
        "Return to the slide as prepared, or else to the default settings",
        window.reset,
        ["R"],
    )
    menu.addSeparator()
    add(
        "copy",
        "&Copy the figure",
        "Copy the figure as a picture",
        window.copy,
        [_Standard.Copy],
        short="Copy",
    )
    add(
        "paste",
        "&Paste cells",
        "Open cells copied from a spreadsheet",
        window.opener.paste,
        [_Standard.Paste],
    )


def fill_playback_menu(window: "MainWindow", menu: QMenu) -> None:
    add, playback = partial(window.commands.add, menu), window.playback

    def scrub(direction: int) -> None:
        playback.skip(direction * max(playback.last // 10, 1))

    add("play", "Play or pause", "Play or pause", playback.toggle, ["Space"], short="Play")
    add("forward", "Step", "One step forward", partial(playback.skip, 1), ["Right"])
    add("back", "Step back", "One step back", partial(playback.skip, -1), ["Left"])
    add(
        "scrub forward",
        "Skip forward",
        "A tenth of the run forward",
        partial(scrub, 1),
        ["Shift+Right"],
    )
    add("scrub back", "Skip back", "A tenth of the run back", partial(scrub, -1), ["Shift+Left"])
    add("first", "First step", "Go to the start", partial(playback.seek, 0), ["Home"])
    add("last", "Last step", "Go to the end", lambda: playback.seek(playback.last), ["End"])
    menu.addSeparator()
    add("faster", "Faster", "Play faster", partial(playback.change_speed, 1), ["F"])
    add("slower", "Slower", "Play more slowly", partial(playback.change_speed, -1), ["Shift+F"])
    add(
        "loop",
        "Loop",
        "Play again and again",
        lambda: playback.set_loop(not playback.loop),
        ["L"],
        checked=lambda: playback.loop,
    )


def fill_help_menu(window: "MainWindow", menu: QMenu) -> None:
    add = partial(window.commands.add, menu)
    add(
        "tour",
        "Take the tour",
        "Short lessons to click through",
        partial(window.open_lesson, course.WHOLE_COURSE),
    )
    lessons = menu.addMenu("Lessons")
    for name, title in course.lessons().items():
        window.commands.add(
            lessons, f"lesson {name}", title, "Open this lesson", partial(window.open_lesson, name)
        )
    menu.addSeparator()
    add("keys", "Keys and mouse", "List every key", partial(help_pages.show_keys, window), ["F1"])
    add("about", "About", "Version and credits", partial(help_pages.show_about, window))
