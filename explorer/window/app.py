"""Running the window until it is closed."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from explorer.lecture.slides import Lecture
from explorer.scene.scene import Scene
from explorer.scene.sources import sample_scene
from explorer.window.main_window import MainWindow

_SMALL_SCREEN = 850


def run_window(scene: Scene, lecture: Lecture | None, path: Path | None, lesson: str) -> int:
    window = MainWindow(scene)

    def report(
        kind: type[BaseException], error: BaseException, stack: TracebackType | None
    ) -> None:
        traceback.print_exception(kind, error, stack)
        window.document.keep_for_recovery()
        text = f"Something went wrong ({kind.__name__}: {error}). Your work is kept; Undo may help."
        window.banner.tell(text, error=True)

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python cannot see Ctrl+C while Qt waits
    if window.screen().availableSize().height() < _SMALL_SCREEN:
        window.showMaximized()
    else:
        window.show()
    if lecture:
        window.document.open(lecture, path, lesson)
    else:
        window.playback.play()
        window.opener.announce()
        if scene == sample_scene():  # never in place of what was asked for
            window.document.recover()
    return QApplication.exec()
