"""Playback on the stage. Run at scale 2, its 1920×1080 is a 4K screen."""

import numpy as np
from PySide6.QtWidgets import QApplication

from explorer.scene.sources import sample_scene
from tests.benchmarks import baseline
from tests.benchmarks.gestures import open_window, played_steps
from tests.benchmarks.scenes import busy
from tests.benchmarks.timing import time_frames


def measure():
    theirs = baseline.measure()["matplotlib_blit_ms"]
    window = open_window(busy(sample_scene("houses")))
    window.presenter.start()
    window.presenter.stage.showNormal()
    window.presenter.stage.resize(1920, 1080)
    for _ in range(5):
        QApplication.processEvents()
    assert window.presenter.stage.width() == 1920
    ours = np.median(time_frames(window.playback.seek, played_steps(1000)))
    window.close()
    return {"stage_playback_ms": ours, "stage_playback_speedup": theirs / ours}
