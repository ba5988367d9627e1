"""Playback with each side view open, on the opening sample."""

import numpy as np

from explorer.scene import edits
from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.scene.sources import sample_scene
from tests.benchmarks.frames import open_window, played_steps
from tests.benchmarks.timing import time_frames


def measure():
    found = {}
    for name in SIDE_VIEWS:
        window = open_window(edits.with_side_view(sample_scene("houses"), name=name))
        times = time_frames(window.playback.seek, played_steps(window.playback.last))
        found[f"{name}_view_playback_ms"] = np.median(times)
        window.close()
    return found
