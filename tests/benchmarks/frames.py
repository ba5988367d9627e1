"""Frames of the real window, side by side at 1920×1080, against matplotlib's."""

import numpy as np

from explorer.scene.scene import Model
from explorer.scene.sources import sample_scene
from tests.benchmarks import baseline
from tests.benchmarks.gestures import alpha_drag, close, open_window, time_changes, time_playback
from tests.benchmarks.scenes import busy, random_scene

FRAMES, ROUNDS = 60, 3


def rows_slowdown():
    windows = [open_window(busy(random_scene(0, Model(), rows))) for rows in (100, 1_000_000)]
    medians = np.zeros((12, 2))  # in short turns, since a machine's speed drifts
    for turn, which in np.ndindex(medians.shape):
        medians[turn, which] = np.median(alpha_drag(windows[which], 15))
        windows[which].session.history.setIndex(0)
    for window in windows:
        close(window)
    return np.median(medians[:, 1] / medians[:, 0])


def one_round():
    found = baseline.measure(frames=12)
    window = open_window(busy(sample_scene("houses")))
    changes = time_changes(window, FRAMES)
    for name, times in {"playback": time_playback(window), **changes}.items():
        found[f"{name}_ms"], found[f"{name}_p95_ms"] = np.percentile(times, (50, 95))
    close(window)
    return found | {
        "playback_speedup": found["matplotlib_blit_ms"] / found["playback_ms"],
        "change_speedup": found["matplotlib_morph_ms"] / max(map(np.median, changes.values())),
    }


def measure():
    rounds = [one_round() for _ in range(ROUNDS)]
    found = {key: np.median([each[key] for each in rounds]) for key in rounds[0]}
    return found | {"rows_slowdown": rows_slowdown()}
