"""Running the window until it is closed."""

import signal
import socket
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from explorer.lecture.slides import Lecture
from explorer.scene.scene import Scene
from explorer.window.main_window import MainWindow

_SMALL_SCREEN = 850


def run_window(
    scene: Scene, lecture: Lecture | None, path: Path | None, lesson: str, plain_start: bool = False
) -> int:
    """On a `plain_start` nothing was asked for, so what a crash left may take the scene's place."""
    window = MainWindow(scene)

    def report(
        kind: type[BaseException], error: BaseException, stack: TracebackType | None
    ) -> None:
        traceback.print_exception(kind, error, stack)
        window.document.keep_for_recovery()
        text = f"Something went wrong ({kind.__name__}: {error}). Your work is kept; Undo may help."
        window.banner.tell(text, error=True)

    sys.excepthook = report
    _keep_work_on_signals(window)
    if window.screen().availableSize().height() < _SMALL_SCREEN:
        window.showMaximized()
    else:
        window.show()
    if lecture:
        window.document.open(lecture, path, lesson)
    else:
        window.playback.play()
        window.opener.announce()
        if plain_start:
            window.document.recover()
    return QApplication.exec()


def _keep_work_on_signals(window: MainWindow) -> None:
    """Ctrl+C, SIGTERM and SIGHUP end the program once its work is copied, or at once if twice."""
    # Python cannot see a signal while Qt waits, so the signal's number wakes Qt through a socket.
    sender, receiver = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.fileno())
    hangup = [] if sys.platform == "win32" else [signal.SIGHUP]
    heeded = [number for number in hangup if signal.getsignal(number) != signal.SIG_IGN]  # nohup
    for number in (signal.SIGINT, signal.SIGTERM, *heeded):
        signal.signal(number, lambda received, _: signal.signal(received, signal.SIG_DFL))

    def end() -> None:
        with sender, receiver:
            received = receiver.recv(1)[0]
            try:
                window.document.interrupt()
                window.shut_down()
            finally:
                signal.raise_signal(received)

    QSocketNotifier(receiver.fileno(), QSocketNotifier.Type.Read, window).activated.connect(end)
