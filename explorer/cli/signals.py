"""Ending on SIGTERM and SIGHUP without leaving half-written files."""

import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from explorer.files import exit_without_drafts


@contextmanager
def stopping_cleanly(also_on_interrupt: bool) -> Iterator[None]:
    """A thread hears the signal, since Python's handlers cannot run while Qt waits for events."""
    names = ("SIGTERM", "SIGHUP", "SIGINT") if also_on_interrupt else ("SIGTERM", "SIGHUP")
    numbers = [
        number
        for number in signal.Signals
        if number.name in names and signal.getsignal(number) != signal.SIG_IGN  # as by nohup
    ]
    receiver, sender = socket.socketpair()
    sender.setblocking(False)

    def listen() -> None:
        with receiver:
            while heard := receiver.recv(1):
                if heard[0] in numbers:
                    exit_without_drafts(128 + heard[0])

    threading.Thread(target=listen, daemon=True).start()
    wakeup = signal.set_wakeup_fd(sender.fileno())
    handlers = {number: signal.signal(number, lambda *_: None) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        signal.set_wakeup_fd(wakeup)
        sender.close()
