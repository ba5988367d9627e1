"""Keeping the display awake during a talk. Where the system declines, the talk goes on."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import ctypes

    _CONTINUOUS, _DISPLAY_REQUIRED = 0x80000000, 0x2

    @contextmanager
    def display_awake() -> Iterator[None]:
        ask = ctypes.windll.kernel32.SetThreadExecutionState
        ask(ctypes.c_uint(_CONTINUOUS | _DISPLAY_REQUIRED))
        yield
        ask(ctypes.c_uint(_CONTINUOUS))

elif sys.platform == "darwin":
    import subprocess

    @contextmanager
    def display_awake() -> Iterator[None]:
        # With -w it also ends if this process is killed.
        with subprocess.Popen(["/usr/bin/caffeinate", "-d", "-w", str(os.getpid())]) as helper:
            yield
            helper.terminate()

else:
    _SERVICE = "org.freedesktop.ScreenSaver"

    @contextmanager
    def display_awake() -> Iterator[None]:
        """The desktop lifts the request when its connection closes."""
        from PySide6.QtDBus import QDBusConnection, QDBusMessage

        name = f"awake-{os.getpid()}"
        call = QDBusMessage.createMethodCall(
            _SERVICE, "/org/freedesktop/ScreenSaver", _SERVICE, "Inhibit"
        )
        call.setArguments(["Descent Explorer", "Presenting"])
        QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, name).send(call)
        yield
        QDBusConnection.disconnectFromBus(name)
