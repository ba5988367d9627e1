"""Frames of the real window where the contours are not ellipses, against matplotlib's."""

import time

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from explorer.figures.contours.panel import ContourPanel
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Dataset, Model, Scene, Source
from explorer.scene.sources import function_scene, sample_scene
from explorer.tables.table import Column, Table
from explorer.window.controls.model_box import ModelBox
from tests.benchmarks import baseline
from tests.benchmarks.frames import FRAMES, open_window, played_steps
from tests.benchmarks.timing import time_drag, time_frames, time_slide, wheel


def scenes():
    """Side by side where there is data, as the goals ask, and with the one plot that opens."""
    lasso = edits.with_model(sample_scene("houses"), penalty="lasso", strength=300.0)
    return {
        "logistic": edits.with_compare(sample_scene("penguin-sex"), True),
        "lasso": edits.with_compare(lasso, True),
        "logistic_single": edits.with_method(sample_scene("penguin-sex"), "zscore"),
        "lasso_single": edits.with_method(lasso, "zscore"),
        "rosenbrock": function_scene("rosenbrock"),
    }


def changes(window):
    view, sidebar, scene = window.view, window.sidebar, window.session.scene
    plot = [panel for panel in view.figure.panels if isinstance(panel, ContourPanel)][-1]
    circle = np.linspace(0, 6, FRAMES)
    around_start = plot.start + 30 * np.column_stack([1 - np.cos(circle), np.sin(circle)])
    turns = [30] * (FRAMES // 2) + [-30] * (FRAMES // 2)
    alpha = sidebar.alpha.main.slider
    found = {
        "alpha_drag": lambda: time_slide(alpha, alpha.share - 0.11, alpha.share - 0.01, FRAMES),
        "start_drag": lambda: time_drag(view, around_start),
        "zoom": lambda: time_frames(lambda t: wheel(view, plot.axes.area.center(), t), turns),
    }
    if not scene.function:
        found["morph"] = lambda: time_slide(sidebar.scaling.amount, 1, 0, FRAMES)
    if scene.model.penalty == "lasso":
        sidebar.sections["model"].header.setChecked(True)
        QApplication.processEvents()
        strength = sidebar.findChild(ModelBox).strength.slider
        found["lambda_drag"] = lambda: time_slide(strength, 0.5, 0.9, FRAMES)
    return found


def time_playback(window):
    QApplication.sendEvent(window.view, QEvent(QEvent.Type.Leave))  # the mouse goes to Play
    return time_frames(window.playback.seek, played_steps(window.playback.last))


def time_rest(window):
    """The one sharp frame that follows any motion, at steps not yet traced."""
    times = []
    for step in (5, 10, 20):
        window.playback.seek(step)
        QApplication.processEvents()
        began = time.perf_counter()
        window.view.come_to_rest()
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - began))
    return max(times)


def measure_scene(scene, matplotlib):
    window, found = open_window(scene), {}
    for name, run in changes(window).items():
        QApplication.sendEvent(window.view, QEvent(QEvent.Type.Leave))  # to the next control
        found[f"{name}_ms"] = np.median(run())
        assert window.session.history.index(), f"{name} changed nothing"
        window.session.history.setIndex(0)
    found["change_speedup"] = matplotlib["matplotlib_morph_ms"] / max(found.values())
    found["playback_ms"], found["playback_p95_ms"] = np.percentile(time_playback(window), (50, 95))
    found["rest_ms"] = time_rest(window)
    found["playback_speedup"] = matplotlib["matplotlib_blit_ms"] / found["playback_ms"]
    window.close()
    return found


def classified(rows):
    random = np.random.default_rng(rows)
    a, b = random.normal(12, 4, rows), random.normal(3, 1, rows)
    y = (0.4 * a + b - 7 + random.logistic(size=rows) > 0).astype(float)
    table = Table("generated", (Column("a", a), Column("b", b), Column("y", y)))
    scene = Scene(Dataset(Source(table, table.name), ("a", "b"), "y"), model=Model("logistic"))
    return replace(edits.with_method(scene, "zscore"), iterations=100)


def measure_rows(rows):
    times = []
    for _ in range(3):
        scene = classified(rows)  # a new table, so that nothing is remembered
        began = time.perf_counter()
        resolve(scene)
        times.append(1000 * (time.perf_counter() - began))
    window = open_window(scene)
    frames = time_playback(window)  # the slowest are those in which the slice moves
    found = {"resolve_ms": min(times), "frame_ms": np.median(frames), "slowest_ms": frames.max()}
    found["rest_ms"] = time_rest(window)
    window.close()
    return found


def measure():
    matplotlib = baseline.measure()
    groups = {name: measure_scene(scene, matplotlib) for name, scene in scenes().items()}
    groups |= {f"logistic_{rows}_rows": measure_rows(rows) for rows in (100, 100_000)}
    return {
        f"{name}_{key}": value for name, found in groups.items() for key, value in found.items()
    }
