"""Dragging λ, the generator and α on the Rates view, side by side at 1920×1080."""

import numpy as np
from PySide6.QtWidgets import QApplication

from explorer.figures.side_views.rates import RateCurves
from explorer.scene import edits
from explorer.scene.sources import generated_scene, sample_scene
from tests.benchmarks import baseline
from tests.benchmarks.frames import FRAMES, open_window
from tests.benchmarks.timing import time_drag, time_slide


def unfolded(window, title):
    section = window.sidebar.sections[title]
    section.header.setChecked(True)
    QApplication.processEvents()
    return section.body


def drag_strength(window):
    return time_slide(unfolded(window, "model").strength.slider, 0.2, 0.8, FRAMES)


def drag_generator(window):
    return time_slide(unfolded(window, "recipe").dials["ratio"].slider, 0.1, 0.6, FRAMES)


def drag_rates(window):
    (panel,) = (each for each in window.view.figure.panels if isinstance(each, RateCurves))
    scaled = panel.curves[1]
    return time_drag(window.view, np.linspace(scaled.points[35], scaled.best, FRAMES))


def measure():
    """The better of two rounds, for both sides, since other work on the machine comes and goes."""
    sample = edits.with_compare(sample_scene("houses"), True)
    drags = {
        "ridge": (edits.with_model(sample, penalty="ridge", strength=1.0), drag_strength),
        "lasso": (edits.with_model(sample, penalty="lasso", strength=1.0), drag_strength),
        "generator": (edits.with_compare(generated_scene(), True), drag_generator),
        "rates": (edits.with_side_view(sample, name="rates"), drag_rates),
    }
    references, rounds, found = [], {name: [] for name in drags}, {}
    for _ in range(2):
        references.append(baseline.measure()["matplotlib_morph_ms"])
        for name, (scene, drag) in drags.items():
            window = open_window(scene)
            rounds[name].append(drag(window))
            assert window.session.history.index(), f"{name} changed nothing"
            window.close()
    for name, both in rounds.items():
        times = min(both, key=np.median)
        found[f"{name}_drag_ms"], found[f"{name}_drag_p95_ms"] = np.percentile(times, (50, 95))
        found[f"{name}_drag_change_speedup"] = min(references) / np.median(times)
    return found
