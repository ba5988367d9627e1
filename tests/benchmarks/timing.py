"""Timing frames from the input to painted pixels."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

WARM_UP = 3
LEFT = Qt.MouseButton.LeftButton


def time_frames(act, inputs):
    """Milliseconds for each input: the action, and all the painting that it causes."""
    times = []
    for value in inputs:
        began = time.perf_counter()
        act(value)
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - began))
    return np.array(times[WARM_UP:])


def mouse(widget, kind, point):
    position = QPointF(*point)
    held = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseButtonRelease else LEFT
    event = QMouseEvent(kind, position, position, LEFT, held, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, event)


def time_drag(widget, points):
    mouse(widget, QEvent.Type.MouseButtonPress, points[0])
    times = time_frames(lambda point: mouse(widget, QEvent.Type.MouseMove, point), points[1:])
    mouse(widget, QEvent.Type.MouseButtonRelease, points[-1])
    return times


def time_slide(slider, first, last, frames):
    return time_drag(slider, [(slider.x_of(s), 10) for s in np.linspace(first, last, frames)])


def wheel(widget, position, turn):
    still = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase)
    event = QWheelEvent(position, position, QPoint(), QPoint(0, turn), *still, False)
    QApplication.sendEvent(widget, event)
