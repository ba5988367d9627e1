"""Memory over 10,000 random actions, and the processor time of a paused window. For Linux."""

import re
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from explorer.scene.sources import sample_scene
from explorer.window import session
from explorer.window.main_window import MainWindow
from tests.window.walk import Walk

ACTIONS = 10_000


def resident_mb(field="VmRSS"):
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def peak_mb():
    return resident_mb("VmHWM")


def measure():
    session.MORPH_MILLISECONDS = 30
    window, sizes = MainWindow(sample_scene()), []
    window.resize(1280, 720)
    window.show()
    with tempfile.TemporaryDirectory() as folder:
        walk = Walk(window, 1, Path(folder), setattr)
        for _ in range(ACTIONS):
            walk.act()
            walk.wait()
            sizes.append(resident_mb())
        window.presenter.stop()
        for dialog in walk.dialogs():
            dialog.close()
        walk.wait()
        loop = QEventLoop()
        for _ in range(2):  # in the first second, thumbnails may still be drawn
            began = time.process_time()
            QTimer.singleShot(1000, loop.quit)
            loop.exec()
        paused = time.process_time() - began
        window.shut_down()
    early, late = (max(half) for half in (sizes[: ACTIONS // 2], sizes[ACTIONS // 2 :]))
    return {"resident_mb": max(sizes), "growth_mb": late - early, "paused_cpu_share": paused}
