"""Playback with eight runs in one plot, against matplotlib blitting eight paths and curves."""

import numpy as np
from msgspec.structs import replace

from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.sources import sample_scene
from tests.benchmarks import baseline
from tests.benchmarks.frames import open_window, played_steps
from tests.benchmarks.timing import time_frames


def measure():
    theirs = baseline.measure(runs=4)["matplotlib_blit_ms"]  # four in each of its two plots
    rivals = tuple(name for name in OPTIMIZERS if name != "newton")
    window = open_window(replace(sample_scene("houses"), rivals=rivals, iterations=1000))
    ours = np.median(time_frames(window.playback.seek, played_steps(1000)))
    window.close()
    return {"race_playback_ms": ours, "race_playback_speedup": theirs / ours}
