"""The Help menu's pages."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QTextBrowser, QWidget

from explorer.resources import ASSETS
from explorer.window.widgets.basics import column

_MOUSE = {
    "Set the start": "Click or drag on the contours",
    "Zoom": "Wheel or pinch",
    "Pan": "Drag with Shift or the right button",
    "Go to a step": "Click on the cost plot",
}


def show_keys(window: QMainWindow) -> None:
    """The list is read from the menus, so it cannot go out of date."""
    groups = {"Mouse": _MOUSE}
    for menu in window.menuBar().findChildren(QMenu):
        groups[menu.title().replace("&", "")] = {
            action.text().replace("&", "").split(" ")[0]
            if action.text().startswith(("&Undo", "&Redo"))
            else action.text().replace("&", ""): action.shortcut().toString(
                QKeySequence.SequenceFormat.NativeText
            )
            for action in menu.actions()
            if not action.shortcut().isEmpty()
        }
    rows = "".join(
        f"<tr><td><br><b>{title}</b></td></tr>"
        + "".join(f"<tr><td width=240>{text}</td><td>{key}</td></tr>" for text, key in keys.items())
        for title, keys in groups.items()
        if keys
    )
    _page(window, "Keys and mouse").setHtml(f"<table cellpadding=2>{rows}</table>")


def show_about(window: QWidget) -> None:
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
