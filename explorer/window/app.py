"""Running the window until it is closed."""

import signal
import socket
import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from explorer.options import Opening
from explorer.window.lecture.offer import offer_recovery
from explorer.window.main_window import MainWindow

_SMALL_SCREEN = 850


def run_window(found: Opening, plain_start: bool = False, as_given: bool = False) -> int:
    """On a `plain_start` nothing was asked for, so what a crash left may take the scene's place.
    On any other it is offered.

    Unless it is wanted `as_given`, a table or a sample treats θ₀ as the user last chose.
    """
    window = MainWindow(found.scene, as_given=as_given or found.lecture is not None)
    QApplication.setWindowIcon(window.windowIcon())  # for the Dock, and windows with no parent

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
    if found.lecture:
        window.document.open(found.lecture, found.path, found.lesson)
        if found.note:
            window.banner.tell(found.note)
    else:
        window.playback.play()
        window.opener.announce()
        if plain_start:
            window.document.recover()
    if window.document.can_recover:
        offer_recovery(window, window.commands["recover"])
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
