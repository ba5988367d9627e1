"""Memory over 10,000 changes, and the processor time of a paused window. Not for Windows."""

import resource
import sys
import time

from PySide6.QtCore import QEventLoop, QTimer

from explorer.scene import edits
from explorer.scene.sources import sample_scene
from explorer.window.main_window import MainWindow
from tests.benchmarks.timing import time_frames


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 ** (
        1 + (sys.platform == "darwin")
    )


def measure():
    window = MainWindow(edits.with_compare(sample_scene("houses"), True))
    window.resize(1920, 1080)
    window.show()

    def change(number):
        window.session.change("scaling", object(), amount=number * 0.6180339 % 1)
        window.playback.seek(number % 60)

    time_frames(change, range(1000))
    early = peak_mb()
    time_frames(change, range(1000, 10_000))
    loop, began = QEventLoop(), time.process_time()
    QTimer.singleShot(1000, loop.quit)
    loop.exec()
    paused = time.process_time() - began
    window.close()
    return {"peak_mb": peak_mb(), "growth_mb": peak_mb() - early, "paused_cpu_share": paused}
