"""Every scene's slowest change, and its playback under the mouse, against matplotlib's."""

import sys

import numpy as np

from tests.benchmarks import baseline
from tests.benchmarks.gestures import close, open_window, time_changes, time_playback
from tests.benchmarks.scenes import all_scenes

FRAMES = 12
SCENES_A_BASELINE = 16  # matplotlib is timed again and again, since a machine's speed drifts


def time_scene(scene):
    """The median milliseconds of playback and of each change."""
    window = open_window(scene)
    times = time_changes(window, FRAMES)
    times["playback"] = time_playback(window, hovering=True, stretches=4, frames=FRAMES)
    close(window)
    return {name: np.median(each) for name, each in times.items()}


def measure():
    changes, playbacks = [], []
    for count, (name, scene) in enumerate(all_scenes().items()):
        if count % SCENES_A_BASELINE == 0:
            theirs = baseline.measure(frames=8)
        ours = time_scene(scene)
        told = "  ".join(f"{gesture} {ms:4.1f}" for gesture, ms in ours.items())
        print(f"  {name:38} {told}", file=sys.stderr)
        playbacks.append(theirs["matplotlib_blit_ms"] / ours.pop("playback"))
        changes.append(theirs["matplotlib_morph_ms"] / max(ours.values()))
    found = {"scenes": len(changes)}
    for name, speedups in (("change", changes), ("playback", playbacks)):
        found[f"worst_{name}_speedup"] = min(speedups)
        found[f"median_{name}_speedup"] = np.median(speedups)
        found[f"scenes_with_tenfold_{name}"] = sum(speedup >= 10 for speedup in speedups)
    return found
