"""What a hand does to the real window, with the time of each frame."""

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from explorer.figures import pace
from explorer.figures.contours.panel import ContourPanel
from explorer.window.main_window import MainWindow
from tests.benchmarks.timing import mouse, time_drag, time_frames, time_slide, wheel


def open_window(scene):
    window = MainWindow(scene)
    window.resize(1920, 1080)
    window.show()
    window.playback.seek(window.playback.last)
    for _ in range(5):
        QApplication.processEvents()
    return window


def close(window):
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def plots_of(window):
    return [panel for panel in window.view.figure.panels if isinstance(panel, ContourPanel)]


def leave(window):
    QApplication.sendEvent(window.view, QEvent(QEvent.Type.Leave))


def morph(window, frames):
    if window.session.scene.data:
        return time_slide(window.sidebar.scaling.amount, 0.99, 0.01, frames)


def alpha_drag(window, frames):
    alpha = window.sidebar.alpha
    slider = (alpha.raw if window.session.scene.compare else alpha.main).slider
    return time_slide(slider, slider.share - 0.11, slider.share - 0.01, frames)


def start_drag(window, frames):
    return _circle(window, plots_of(window)[0].start, frames)


def zoom(window, frames):
    middle, turn = plots_of(window)[0].axes.area.center(), 1200 // frames
    turns = [2 * turn] * (frames // 2) + [-2 * turn + 1] * (frames // 2)
    return time_frames(lambda turn: wheel(window.view, middle, turn), turns)


def view_drag(window, frames):
    """Whatever a drag does in the side view: turn it, move a point, or choose α."""
    for panel in window.view.figure.panels:
        middle = np.array(panel.rect.center().toTuple())
        if (action := panel.drag_action(middle, False)) and not action.once:
            return _circle(window, middle, frames)


def dial_drag(window, frames):
    """λ, or else the generator's first slider."""
    scene, sections = window.session.scene, window.sidebar.sections
    if scene.model.penalty != "none":
        sections["model"].header.setChecked(True)
        QApplication.processEvents()
        return time_slide(sections["model"].body.strength.slider, 0.2, 0.8, frames)
    if scene.data and scene.data.source.recipe:
        return time_slide(sections["recipe"].body.dials["ratio"].slider, 0.1, 0.6, frames)


CHANGES = (morph, alpha_drag, start_drag, zoom, view_drag, dial_drag)


def time_changes(window, frames):
    """For each change that the scene allows, the times of its frames."""
    times, history, scene = {}, window.session.history, window.session.scene
    for change in CHANGES:
        if (found := change(window, frames)) is not None:
            times[change.__name__] = found
            assert history.index(), f"{change.__name__} changed nothing"
            leave(window)
            time_frames(history.setIndex, [0])
            assert window.session.scene == scene
    return times


def played_steps(last):
    """The steps that playback shows at 60 frames a second."""
    times = np.arange(0, pace.duration(last), 1 / 60)
    return sorted({pace.position_at(seconds, last)[0] for seconds in times})


def time_playback(window, hovering=False, stretches=1, frames=None):
    """All of playback, or so many frames in a row at evenly spaced stretches of it."""
    leave(window)
    if hovering:
        middle = plots_of(window)[0].axes.area.center().toTuple()
        mouse(window.view, QEvent.Type.MouseMove, middle, Qt.MouseButton.NoButton)
        assert window.view.reading
    parts = np.array_split(played_steps(window.playback.last), stretches)
    return np.concatenate([time_frames(window.playback.seek, p[:frames].tolist()) for p in parts])


def _circle(window, start, frames):
    turn = np.linspace(0, 6, frames)
    return time_drag(window.view, start + 30 * np.column_stack([np.cos(turn) - 1, np.sin(turn)]))
