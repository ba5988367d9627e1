"""The command as an icon or a double click starts it, with a dialog in place of the terminal."""

import ctypes
import io
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import TextIO

_TITLE = "Descent Explorer"
_MOST_LINES = 25  # since a dialog does not scroll


class _Transcript(io.StringIO):
    """Keeps what is written, and passes it on if there is a stream. Without a console, none is."""

    def __init__(self, stream: TextIO | None) -> None:
        super().__init__()
        self._stream = stream
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Windows pipes lack θ

    def write(self, text: str) -> int:
        if self._stream is not None:
            self._stream.write(text)
            self._stream.flush()
        return super().write(text)


def main(arguments: Sequence[str] | None = None) -> int:
    """Shows what the command printed, or its error if it failed."""
    output, errors = _Transcript(sys.stdout), _Transcript(sys.stderr)
    with redirect_stdout(output), redirect_stderr(errors):
        status = _run_command(arguments)
    if status:  # a traceback's cause comes last
        lines = errors.getvalue().splitlines()[-_MOST_LINES:]
    else:
        lines = output.getvalue().splitlines()[:_MOST_LINES]
    if lines:
        _show("\n".join(lines), failed=status != 0)
    return status


def _run_command(arguments: Sequence[str] | None) -> int:
    try:
        from explorer.cli import main as command  # here, so that a broken install is reported

        return command.main(arguments)
    except SystemExit as ending:  # --help ends so
        return ending.code if isinstance(ending.code, int) else 0
    except Exception:
        traceback.print_exc()
        return 1


def _show(text: str, failed: bool) -> None:
    if sys.platform == "win32":  # its own dialog, since the error may be that Qt does not load
        error_icon, information_icon = 0x10, 0x40
        icon = error_icon if failed else information_icon
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, icon)
    else:
        from explorer.qt import start_qt

        start_qt(on_screen=True)
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QMessageBox

        icon = QMessageBox.Icon.Critical if failed else QMessageBox.Icon.Information
        dialog = QMessageBox(icon, _TITLE, text)
        dialog.setTextFormat(Qt.TextFormat.PlainText)
        dialog.exec()


if __name__ == "__main__":
    sys.exit(main())
