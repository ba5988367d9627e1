"""The menu bar, and with it every key."""

from typing import TYPE_CHECKING

from explorer.window.menus.descent import fill_descent_menu
from explorer.window.menus.general import (
    fill_edit_menu,
    fill_file_menu,
    fill_help_menu,
    fill_playback_menu,
)
from explorer.window.menus.lecture import NEED_A_LECTURE, NEED_A_SLIDE, fill_lecture_menu
from explorer.window.menus.view import fill_view_menu

if TYPE_CHECKING:
    from explorer.window.main_window import MainWindow


def build_menus(window: "MainWindow") -> None:
    for title, fill in (
        ("&File", fill_file_menu),
        ("&Edit", fill_edit_menu),
        ("&View", fill_view_menu),
        ("&Descent", fill_descent_menu),
        ("&Playback", fill_playback_menu),
        ("&Lecture", fill_lecture_menu),
        ("&Help", fill_help_menu),
    ):
        fill(window, window.menuBar().addMenu(title))
    files = (
        "open",
        "reload",
        "export",
        "quit",
        "paste",
        "table",
        "keys",
        "add slide",
        "undo",
        "redo",
    )
    window.commands.desk_only = {*files, *NEED_A_SLIDE, *NEED_A_LECTURE}
