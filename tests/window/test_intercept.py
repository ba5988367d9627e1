"""The θ₀ switch, the glide of the marker and the figure's tooltips, in the window."""

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from explorer.figures.contours.verdict_panel import VerdictPanel
from explorer.scene.sources import sample_scene
from explorer.window.main_window import MainWindow
from tests.figures.painting import panels_of
from tests.window.acting import (
    at_both_speeds,
    choose,
    click,
    hover,
    picture,
    press,
    settle,
    type_into,
    unfolded,
    verdicts,
)


def solved(window):
    return window.session.result.main_runs[0].scaled_cost.solves_intercept


@at_both_speeds
def test_the_switch_changes_the_algorithm_and_is_remembered(qtbot, window, tmp_path):
    switch = window.transport.intercept
    assert switch["descends"].isChecked() and "θ₀ is slow" in verdicts(window.view)[0]
    assert "Homework" in switch["solved"].toolTip()
    click(switch["solved"])
    assert switch["solved"].isChecked() and not switch["descends"].isChecked()
    assert "converges" in verdicts(window.view)[0]
    press("Ctrl+Z")
    assert not solved(window)
    for way in ("descends", "solved"):
        click(switch[way])
        choose(window.sidebar.data.choice, "Auto MPG" if way == "solved" else "Flats")
        settle(qtbot, window)
        assert solved(window) == (way == "solved")
        table = tmp_path / f"{way}.csv"
        table.write_text("a,b,y\n1,20,3\n2,10,5\n4,70,6\n5,30,9\n")
        window.opener.open(table)
        settle(qtbot, window)
        assert window.session.scene.title == table.name and solved(window) == (way == "solved")


def test_a_new_window_solves_the_intercept_unless_the_scene_is_wanted_as_given(qtbot):
    for as_given in (False, True):
        window = MainWindow(sample_scene("houses"), as_given)
        qtbot.addWidget(window)
        assert solved(window) != as_given


def test_the_marker_glides_in_playback_and_rests_on_a_step_when_paused(qtbot, window):
    window.playback.replay()
    qtbot.waitUntil(lambda: 0.2 < window.view.figure.glide < 1)
    window.playback._timer.stop()
    gliding = picture(window.view)
    window.playback._timer.start()
    window.playback.pause()
    assert window.view.figure.glide == 0 and (picture(window.view) != gliding).any()


def test_resting_on_the_verdict_explains_it(window):
    at = panels_of(window.view.figure, VerdictPanel)[0].rect.center().toPoint()
    hover(window.view, at.toTuple())
    QApplication.sendEvent(window.view, QHelpEvent(QEvent.Type.ToolTip, at, QPoint(5, 5)))
    assert "within 1% of its best" in QToolTip.text() and "solving θ₀ by" in QToolTip.text()
    for each in QApplication.topLevelWidgets():
        if each.inherits("QTipLabel"):
            each.hide()


@pytest.mark.parametrize("typed", ["solved; 0.1; 2", "0.1 2", "7; 0.1; 2"])
def test_a_solved_intercept_has_no_start_and_the_field_says_so(window, typed):
    click(window.transport.intercept["solved"])
    field = unfolded(window, "start").start
    type_into(field, typed)
    assert field.text() == "solved;  0.1;  2"
    assert window.session.result.main_runs[0].run.start[1:].tolist() == [0.1, 2]
