"""Starting Qt, with advice in place of an abort where the machine lacks what it needs."""

import ctypes
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.errors import InputError
from explorer.resources import ASSETS

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def start_qt(on_screen: bool) -> "QApplication":
    try:
        from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(_missing_library(error)) from error
    if isinstance(app := QApplication.instance(), QApplication):
        return app

    def explain(kind: QtMsgType, context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort on return, so leave from here
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            print(_why_no_window(plugins, message), file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(explain)
    app = QApplication(["descent-explorer", *([] if on_screen else ["-platform", "offscreen"])])
    qInstallMessageHandler(None)
    return app


def _why_no_window(plugins: Path, message: str) -> str:
    if sys.platform != "linux":
        return message
    without = "`descent-explorer export -o figure.png` and `descent-explorer run` need none."
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display:
        return f"There is no display: start from a desktop or with `ssh -X`; {without}"
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        return _missing_library(error)
    return (
        f"The display {display} does not answer: start from a desktop or with `ssh -X`; {without}"
    )


def _missing_library(error: Exception) -> str:
    packages = " ".join((ASSETS / "debian-packages.txt").read_text(encoding="utf-8").split())
    remedy = f"on Debian or Ubuntu, run: sudo apt install {packages}"
    return f"Qt lacks a system library ({error}); {remedy}"
