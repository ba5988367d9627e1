"""Starting Qt, with advice in place of an abort where the machine lacks what it needs."""

import ctypes
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.errors import InputError
from explorer.memory import share_one_heap
from explorer.resources import ASSETS

if TYPE_CHECKING:
    from PySide6.QtGui import QGuiApplication

_WITHOUT = "`descent-explorer export -o figure.png` and `descent-explorer run` need none."


def start_qt(on_screen: bool = False, without: str = _WITHOUT) -> "QGuiApplication":
    """`without` ends the message for a missing display, by saying what needs none."""
    if on_screen:
        share_one_heap()
        # Waking threads for each fill costs Qt more than it saves, up to 4K.
        os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    return _start([] if on_screen else ["offscreen"], without)


def share_qt() -> "QGuiApplication":
    """Qt for drawing in someone else's program.

    A process has one Qt application. Were it offscreen, a script's later `plt.show()` would wait
    on a window that nobody sees. A notebook draws inline, and must outlive its display.
    """
    displays = {"xcb": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}
    plugins = [plugin for plugin, variable in displays.items() if os.environ.get(variable)]
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        plugins = [chosen]
    return _start(
        ["offscreen"] if "ipykernel" in sys.modules else [*plugins, "offscreen"], _WITHOUT
    )


def _start(plugins: list[str], without: str) -> "QGuiApplication":
    """On Linux, Qt takes the first of the plugins that works, or its own choice if there are none.

    Elsewhere it always chooses: the offscreen plugin would lack the system's fonts.
    """
    try:
        from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
        from PySide6.QtGui import QGuiApplication
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(_missing_library(error)) from error
    if isinstance(app := QApplication.instance(), QGuiApplication):
        return app
    if app is not None:
        raise InputError("This program's QCoreApplication cannot draw: make it a QApplication.")

    def explain(kind: QtMsgType, context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort on return, so leave from here
            folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            print(_why_no_window(folder, message, without), file=sys.stderr, flush=True)
            os._exit(2)

    platform = ["-platform", ";".join(plugins)] if plugins and sys.platform == "linux" else []
    QApplication.setApplicationName("Descent Explorer")  # before the platform reads it
    qInstallMessageHandler(explain)
    app = QApplication(["descent-explorer", *platform])
    qInstallMessageHandler(None)
    return app


def _why_no_window(plugins: Path, message: str, without: str) -> str:
    if sys.platform != "linux":
        return message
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
    if others := [
        name for name in ("PyQt5", "PyQt6", "PySide2") if f"{name}.QtCore" in sys.modules
    ]:
        return f"Qt cannot be loaded beside {others[0]} ({error}): draw in a program without it."
    if sys.platform != "linux":
        return f"Qt cannot be loaded ({error}): install Descent Explorer in a new environment."
    packages = " ".join((ASSETS / "debian-packages.txt").read_text(encoding="utf-8").split())
    remedy = f"on Debian or Ubuntu, run: sudo apt install {packages}"
    return f"Qt lacks a system library ({error}); {remedy}"
