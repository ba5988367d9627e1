"""Using the window as a person does."""

import gc
import threading
import time
from collections import Counter
from contextlib import contextmanager

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.contours.verdict_panel import VerdictPanel
from tests.figures.painting import panels_of, pixels_of

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
at_both_speeds = pytest.mark.parametrize("speed", ["quick", "slow"], indirect=True)
slowly = pytest.mark.parametrize("speed", ["slow"], indirect=True)
awaited = None  # the session whose result each action waits for; the window fixture sets it


def await_result():
    QApplication.processEvents()
    deadline = time.monotonic() + 60
    while awaited and awaited.waiting:
        assert time.monotonic() < deadline, "the result never came"
        time.sleep(0.001)
        QApplication.processEvents()


@contextmanager
def result_held_back(window):
    """Within this no background work begins, and actions do not wait for it."""
    global awaited
    before, awaited, gate = awaited, None, threading.Event()
    window.session.jobs._pool.submit(gate.wait)
    try:
        yield
    finally:
        awaited = before
        gate.set()
    await_result()


def alive(*kinds):
    """How many objects of each class are in memory."""
    gc.collect()
    counts = Counter(map(type, gc.get_objects()))
    return np.array([counts[kind] for kind in kinds])


def press(*keys):
    for key in keys:
        QTest.keySequence(
            QApplication.focusWidget() or QApplication.activeWindow(), QKeySequence(key)
        )
        await_result()


def click(widget, at=None):
    QApplication.processEvents()
    assert widget.isVisible() and widget.isEnabled()
    near_left = QPoint(min(widget.width() // 2, 12), widget.height() // 2)
    QTest.mouseClick(widget, LEFT, PLAIN, near_left if at is None else QPoint(*map(round, at)))
    await_result()


def drag(widget, points, button=LEFT):
    points = [QPoint(*map(round, point)) for point in points]
    QTest.mousePress(widget, button, PLAIN, points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, button, PLAIN, points[-1])
    await_result()


def hover(widget, point):
    at, none = QPointF(*point), Qt.MouseButton.NoButton
    QApplication.sendEvent(widget, QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, PLAIN))


def slide(slider, *shares):
    drag(slider, [(slider.x_of(share), 10) for share in shares])


def type_into(field, text):
    click(field)
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    if text.isascii() and text.isprintable():
        QTest.keyClicks(field, text)
    else:  # QTest has no keys for these
        QApplication.clipboard().setText(text)
        field.paste()
    QTest.keyClick(field, Qt.Key.Key_Return)
    await_result()


def choose(choice, text):
    """Open a drop-down list, and pick the entry that begins with the text."""
    click(choice)
    view = choice.view()
    row = choice.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert row >= 0
    view.setCurrentIndex(choice.model().index(row, 0))
    QTest.keyClick(view, Qt.Key.Key_Return)
    choice.hidePopup()
    choice.window().activateWindow()
    await_result()


def is_offered(choice, row):
    model = choice.model()
    return bool(model.flags(model.index(row, 0)) & Qt.ItemFlag.ItemIsEnabled)


def unfolded(window, name):
    section = window.sidebar.sections[name]
    if not section.header.isChecked():
        click(section.header)
    return section.body


def settle(qtbot, window):
    session = window.session
    qtbot.waitUntil(
        lambda: not (session.morphing or session.waiting or window.opener.jobs.busy), timeout=20_000
    )


def picture(view):
    view.forget_pointer()
    view.come_to_rest()
    return pixels_of(view.grab().toImage())


def plots(view):
    return panels_of(view.figure, ContourPanel)


def run_of(window, place=-1):
    return plots(window.view)[place].plotted.run


def verdicts(view):
    return [panel.sentence for panel in panels_of(view.figure, VerdictPanel)]


def drop(qtbot, window, path):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    place, details = QPointF(600, 300), (Qt.DropAction.CopyAction, content, LEFT, PLAIN)
    QApplication.sendEvent(window, QDragEnterEvent(place.toPoint(), *details))
    QApplication.sendEvent(window, QDropEvent(place, *details))
    settle(qtbot, window)
    window.playback.pause()


def paste(qtbot, window, text):
    QApplication.clipboard().setText(text)
    window.view.setFocus()
    press("Ctrl+V")
    settle(qtbot, window)
