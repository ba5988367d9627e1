"""The window in a process of its own, so that a notebook stays alive while it is open.

The scene goes down a pipe from this program to its own child, and never onto the disk.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread

from explorer.errors import InputError
from explorer.options import Opening
from explorer.qt import start_qt

_READY = "The window is opening."
_CHILD = (
    "import sys; sys.path.insert(0, sys.argv[1]); import explorer; del sys.path[0]; "
    "from explorer.api.window import serve; sys.exit(serve())"
)


def open_window(found: Opening) -> None:
    """Returns once the child has a display. Raises InputError with its reason if it has none."""
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    else:
        flags = 0
    # -P: a random.py beside the notebook must not stand in for the real one.
    command = [sys.executable, "-P", "-X", "utf8", "-c", _CHILD, str(Path(__file__).parents[2])]
    child = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,  # interrupting or restarting the kernel must not close the window
        creationflags=flags,
    )
    Thread(target=child.wait, daemon=True).start()
    assert child.stdin and child.stdout
    with suppress(OSError), child.stdin:  # a child that ended early says why below
        pickle.dump(found, child.stdin, pickle.HIGHEST_PROTOCOL)
    said = "The window's process ended without a word."
    with child.stdout:
        for line in child.stdout:
            said = line.decode(errors="replace").strip() or said
            if said == _READY:
                return
    raise InputError(said)


def serve() -> int:
    """The child's whole life."""
    found = pickle.load(sys.stdin.buffer)
    try:
        start_qt(on_screen=True, without="the figure in a notebook and `run.save()` need none.")
    except InputError as error:
        print(error)
        return 2
    from explorer.window.app import run_window

    print(_READY, flush=True)
    for stream in (sys.stdout, sys.stderr):  # nobody reads the pipe from here on
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return run_window(found, as_given=True)
