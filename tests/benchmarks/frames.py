"""Frames of the real window, side by side at 1920×1080, against matplotlib's."""

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from explorer.figures import pace
from explorer.figures.contours.panel import ContourPanel
from explorer.scene import edits
from explorer.scene.resolve.scaled_cost import cost_at
from explorer.scene.scene import Dataset, Scene, Source
from explorer.scene.sources import sample_scene
from explorer.tables.table import Column, Table
from explorer.window.main_window import MainWindow
from tests.benchmarks import baseline
from tests.benchmarks.timing import time_drag, time_frames, time_slide, wheel

FRAMES = 80


def busy(scene):
    """Like the baseline's: both runs still move after 1,000 steps, and the raw one zigzags."""
    scene = replace(edits.with_compare(scene, True), iterations=1000)
    scene = edits.with_alpha(scene, 0.0, cost_at(scene, 0.0).objective.alpha_limit * 0.9985)
    return edits.with_alpha(scene, 1.0, 0.003)


def open_window(scene):
    window = MainWindow(scene)
    window.resize(1920, 1080)
    window.show()
    window.playback.seek(window.playback.last)
    for _ in range(5):
        QApplication.processEvents()
    return window


def played_steps(last):
    """The steps that playback shows at 60 frames a second."""
    return sorted({pace.step_at(t, last) for t in np.arange(0, pace.duration(last), 1 / 60)})


def time_alpha_drag(window):
    slider = window.sidebar.alpha.raw.slider
    return time_slide(slider, slider.share - 0.11, slider.share, FRAMES)


def time_changes(window):
    view, history = window.view, window.session.history
    raw, scaled = (panel for panel in view.figure.panels if isinstance(panel, ContourPanel))
    circle = np.linspace(0, 6, FRAMES)
    around_start = raw.start + 30 * np.column_stack([np.cos(circle) - 1, np.sin(circle)])
    turns = [30] * (FRAMES // 2) + [-30] * (FRAMES // 2)
    times = {}
    for name, run in {
        "morph": lambda: time_slide(window.sidebar.scaling.amount, 1, 0, FRAMES),
        "alpha_drag": lambda: time_alpha_drag(window),
        "start_drag": lambda: time_drag(view, around_start),
        "zoom": lambda: time_frames(lambda t: wheel(view, raw.axes.area.center(), t), turns),
        "zoom_scaled": lambda: time_frames(
            lambda t: wheel(view, scaled.axes.area.center(), t), turns
        ),
    }.items():
        before = window.session.scene
        times[name] = run()
        assert history.index(), f"{name} changed nothing"
        history.setIndex(0)
        assert window.session.scene == before
    return times


def generated(rows):
    random = np.random.default_rng(rows)
    size, bedrooms = random.uniform(4, 20, rows), random.integers(1, 6, rows).astype(float)
    price = 50 + 11 * size + 25 * bedrooms + random.normal(0, 16, rows)
    table = Table("generated", (Column("a", size), Column("b", bedrooms), Column("y", price)))
    return Scene(
        Dataset(Source(table, table.name), ("a", "b"), "y"), start=sample_scene("houses").start
    )


def rows_slowdown():
    windows = [open_window(busy(generated(rows))) for rows in (100, 1_000_000)]
    medians = np.zeros((3, 2))
    for turn, which in np.ndindex(medians.shape):
        medians[turn, which] = np.median(time_alpha_drag(windows[which]))
        windows[which].session.history.setIndex(0)
    for window in windows:
        window.close()
    few, many = np.median(medians, axis=0)
    return many / few


def measure():
    found = baseline.measure()
    window = open_window(busy(sample_scene("houses")))
    changes = time_changes(window)
    QApplication.sendEvent(window.view, QEvent(QEvent.Type.Leave))  # the mouse goes to Play
    playback = time_frames(window.playback.seek, played_steps(window.playback.last))
    window.close()
    for name, times in {"playback": playback, **changes}.items():
        found[f"{name}_ms"], found[f"{name}_p95_ms"] = np.percentile(times, (50, 95))
    slowest = max(np.median(times) for times in changes.values())
    return found | {
        "playback_speedup": found["matplotlib_blit_ms"] / found["playback_ms"],
        "change_speedup": found["matplotlib_morph_ms"] / slowest,
        "rows_slowdown": rows_slowdown(),
    }
