"""The Help menu and its pages."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from explorer.lecture.course import lessons
from explorer.resources import ASSETS
from explorer.window.commands import Commands
from explorer.window.lecture.course import Course
from explorer.window.widgets.basics import column

_MOUSE = {
    "Set the start": "Click or drag on the contours",
    "Zoom": "Wheel or pinch",
    "Pan": "Drag with Shift or the right button",
    "Go to a step": "Click on the cost plot",
}
_HALL = {
    "Next": "→, ↓, Space, Enter or PageDown",
    "Back": "←, ↑, Backspace or PageUp",
    "Go to a slide": "Its number, then Enter",
    "A step, or a view": "Ctrl with the usual key",
    "The controls": "Tab, or point at the foot of the screen",
}


def add_help_menu(commands: Commands, course: Course) -> None:
    menu = commands.add_menu("&Help")
    add, tip = partial(commands.add, menu, on_stage=False), "Short lessons, from the very beginning"
    add("tour", "Take the course", tip, course.show_list, ["F2"])
    submenu = menu.addMenu("Lessons")
    for name, title in lessons().items():
        commands.add(
            submenu, f"lesson {name}", title, "Open this lesson", partial(course.open, name)
        )
    menu.addSeparator()
    show_keys = partial(_show_keys, commands)
    add("keys", "Keys and mouse", "List every key", show_keys, ["F1"])
    add("about", "About", "Version and credits", partial(_show_about, commands.window))


def _show_keys(commands: Commands) -> None:
    rows = []
    for title, keys in {"Mouse": _MOUSE, **commands.keys_by_menu, "Presenting": _HALL}.items():
        rows.append(f"<tr><td><br><b>{title}</b></td></tr>")
        for text, key in keys.items():
            rows.append(f"<tr><td width=240>{escape(text)}</td><td>{escape(key)}</td></tr>")
    page = _page(commands.window, "Keys and mouse")
    page.setHtml(f"<table cellpadding=2>{''.join(rows)}</table>")


def _show_about(window: QWidget) -> None:
    from importlib.metadata import version

    credits = (ASSETS / "samples" / "README.md").read_text(encoding="utf-8")
    heading = (
        f"# Descent Explorer {version('descent-explorer')}\n\nSet in Inter (SIL Open Font License)."
    )
    _page(window, "About").setMarkdown(f"{heading}\n\n#{credits}")


def _page(window: QWidget, title: str) -> QTextBrowser:
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page = QTextBrowser(openLinks=False)
    dialog.setLayout(column(page, margin=10))
    dialog.resize(580, 600)
    dialog.show()
    return page
