"""Drags and playback with the Fit and Bowl views open, at 1920×1080, against matplotlib's."""

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from explorer.figures.side_views.bowl.panel import BowlPanel
from explorer.figures.side_views.fit.panel import FitPanel
from explorer.scene import edits
from explorer.scene.sources import sample_scene
from tests.benchmarks import baseline
from tests.benchmarks.frames import FRAMES, open_window, played_steps
from tests.benchmarks.timing import time_drag, time_frames


def scenes():
    """Each drag, with the name of its view's playback time."""
    houses = replace(sample_scene("houses"), iterations=1000)
    one_feature = edits.with_data(houses, replace(houses.data, features=houses.data.features[:1]))
    return {
        ("point_drag", "line"): edits.with_side_view(one_feature, name="fit"),
        ("plane_drag", "plane"): edits.with_side_view(houses, name="fit"),
        ("bowl_drag", "bowl"): edits.with_side_view(houses, name="bowl"),
    }


def time_view(scene):
    window = open_window(scene)
    panel = next(p for p in window.view.figure.panels if isinstance(p, FitPanel | BowlPanel))
    grabbed = (
        panel.chart.points[30] if isinstance(panel, FitPanel) else panel.rect.center().toTuple()
    )
    circle = np.linspace(0, 6, FRAMES)
    drag = time_drag(
        window.view, grabbed + 60 * np.column_stack([np.cos(circle) - 1, np.sin(circle)])
    )
    assert window.session.scene != scene, "the drag changed nothing"
    window.session.history.setIndex(0)
    QApplication.sendEvent(window.view, QEvent(QEvent.Type.Leave))
    playback = time_frames(window.playback.seek, played_steps(window.playback.last))
    window.close()
    return drag, playback


def measure():
    morph, found = baseline.measure()["matplotlib_morph_ms"], {}
    for (drag, view), scene in scenes().items():
        for name, times in zip((drag, f"{view}_playback"), time_view(scene), strict=True):
            found[f"{name}_ms"], found[f"{name}_p95_ms"] = np.percentile(times, (50, 95))
        found[f"{drag}_change_speedup"] = morph / found[f"{drag}_ms"]
    return found
