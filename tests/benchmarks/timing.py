"""Timing frames from the input to painted pixels."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from explorer.window.main_window import MainWindow

WARM_UP = 3
LEFT = Qt.MouseButton.LeftButton


def time_frames(act, inputs):
    """CPU milliseconds for each input: the action, any work in the background, and painting."""
    times, windows = [], QApplication.topLevelWidgets()
    sessions = [window.session for window in windows if isinstance(window, MainWindow)]
    for value in inputs:
        began = time.process_time()
        act(value)
        while any(session.waiting for session in sessions):
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()
        times.append(1000 * (time.process_time() - began))
    return np.array(times[WARM_UP:])


def mouse(widget, kind, point, button=LEFT):
    position = QPointF(*point)
    held = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseButtonRelease else button
    event = QMouseEvent(kind, position, position, button, held, Qt.KeyboardModifier.NoModifier)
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
