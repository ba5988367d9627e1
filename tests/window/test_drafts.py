"""In motion, runs that are slow to compute show their first steps, and say so."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.figures.side_views.rates import PresentRate, RateCurves
from explorer.lecture.challenges import challenge_status
from explorer.lecture.slides import Slide
from explorer.scene import edits
from explorer.scene.resolve.pipeline import draft, resolve
from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.window.widgets.motion import Motion
from tests.figures.painting import panels_of
from tests.window.acting import drag, picture, plots, press, run_of, slide, verdicts


@pytest.fixture
def window(window, monkeypatch):
    """Adam for 400 steps, on a machine where no frame has time for them."""
    monkeypatch.setattr("explorer.window.session._SHARE_IN_MOTION", -1)
    monkeypatch.setattr("explorer.scene.resolve.pipeline._DRAFT_SECONDS", 0)
    window.session.change("set up", optimizer="adam", iterations=400)
    return window


def drag_start(window):
    start = plots(window.view)[0].start
    drag(window.view, [start, start + 9, start + 20])


def wait_until_whole(qtbot, window):
    qtbot.waitUntil(lambda: not window.session.result.draft_after)


def test_a_drag_shows_the_true_first_steps_without_a_verdict_and_then_the_rest(qtbot, window):
    area = plots(window.view)[0].rect
    slide(window.sidebar.alpha.main.slider, 0.3, 0.4, 0.5)
    first, steps = run_of(window), np.arange(51)
    assert verdicts(window.view) == ["The first 50 steps; the rest will follow"]
    assert (window.playback.step, window.sidebar.iterations.field.text()) == (50, "400")
    assert plots(window.view)[0].rect == area
    wait_until_whole(qtbot, window)
    assert (window.playback.step, run_of(window).steps) == (400, 400)
    np.testing.assert_array_equal(first.thetas(steps), run_of(window).thetas(steps))


@pytest.mark.parametrize(("pace", "steps"), [(1e-7, 400), (3.1e-5, 90), (1, 50)])
def test_a_draft_is_as_long_as_time_allows_and_stays_so(window, monkeypatch, pace, steps):
    monkeypatch.setattr("explorer.scene.resolve.pipeline._DRAFT_SECONDS", 0.003)
    scene, before = window.session.scene, window.session.result
    monkeypatch.setattr(before.main_runs[0].run, "pace", pace)
    drafts = [draft(replace(scene, amount=amount), before) for amount in (0.1, pace / 2)]
    assert [(each.steps, each.cut_short) for each in drafts] == 2 * [(steps, steps < 400)]


def test_a_click_and_an_undo_are_whole_at_once(window):
    drag_start(window)
    assert window.session.result.cut_short
    press("Ctrl+Z")
    assert run_of(window).steps == 400
    QTest.mouseClick(window.sidebar.alpha.main.slider, Qt.MouseButton.LeftButton)
    assert run_of(window).steps == 400


def test_a_race_morphs_with_all_runs_at_one_step_and_ends_whole(qtbot, window):
    window.session.edit("race", lambda s: edits.with_race_flipped(edits.with_pin_flipped(s)))
    press("S")
    qtbot.waitUntil(lambda: window.session.result.cut_short)
    assert {plotted.run.steps for plotted in window.session.result.runs} == {10}
    wait_until_whole(qtbot, window)
    assert window.session.result is resolve(replace(window.session.scene, amount=1.0))


def test_playback_outlasts_a_draft_that_is_shorter_than_the_playhead(qtbot, window):
    window.playback.seek(150)
    window.playback.play()
    drag_start(window)
    wait_until_whole(qtbot, window)
    assert window.playback.playing and 150 <= window.playback.step < 400


def test_rates_draws_no_curves_from_the_start_before(qtbot, window):
    window.session.edit("view", lambda scene: edits.with_side_view(scene, name="rates"))
    slide(window.sidebar.alpha.main.slider, 0.3, 0.4, 0.5)
    assert panels_of(window.view.figure, RateCurves)[0].curves
    assert not panels_of(window.view.figure, PresentRate)[0].has_dot
    drag_start(window)
    assert not panels_of(window.view.figure, RateCurves)[0].curves
    wait_until_whole(qtbot, window)
    assert panels_of(window.view.figure, RateCurves)[0].curves


def test_cancelling_the_rest_returns_to_a_whole_result(qtbot, window, monkeypatch):
    slide(window.sidebar.iterations.slider, 0.5, 0.9, 1.0)
    assert window.session.result.cut_short
    monkeypatch.setattr("explorer.window.session.PATIENCE", -1)
    qtbot.waitUntil(lambda: window.session.waiting)
    window.session.jobs.cancel()
    assert window.session.scene == window.session.result.scene
    assert run_of(window).steps == window.session.scene.iterations < 2000


@pytest.mark.parametrize("view", sorted(set(SIDE_VIEWS) - {"rates"}))
def test_every_view_paints_a_draft(window, view):
    window.session.edit("view", lambda scene: edits.with_side_view(scene, name=view))
    drag_start(window)
    assert window.session.result.cut_short and picture(window.view).std() > 10


def test_a_slow_hand_leaves_more_time_than_a_quick_one(monkeypatch):
    now, motion, gesture, spare = [0.0], Motion(), object(), []
    monkeypatch.setattr("explorer.window.widgets.motion._idle_clock", lambda: now[0])
    for pause in (9, 0.1, 0.001, 0.001, 0.001):
        now[0] += pause
        with motion.editing(gesture):
            spare.append(motion.dragging and round(motion.frames_to_spare))
            motion.note_result()
    assert spare == [False, 6, 6, 6, 1]


def test_a_draft_is_not_copied_nor_veiled_while_the_rest_is_computed(qtbot, window, monkeypatch):
    slide(window.sidebar.iterations.slider, 0.5, 0.9, 1.0)
    before = picture(window.view)
    QApplication.clipboard().setText("mine")
    window.commands["copy"].trigger()
    assert QApplication.clipboard().text() == "mine"
    monkeypatch.setattr("explorer.window.session.PATIENCE", -1)
    qtbot.waitUntil(lambda: window.session.waiting)
    window.banner.hide()
    np.testing.assert_array_equal(picture(window.view), before)


def test_a_challenge_is_not_judged_on_a_draft(window):
    asked = Slide(window.session.scene, goal_steps=300)
    slide(window.sidebar.alpha.main.slider, 0.3, 0.4, 0.5)
    assert challenge_status(asked, window.session.result) == ("Counting the steps…", False)


def test_copy_in_motion_waits_for_the_whole_run(qtbot, window):
    clipboard = QApplication.clipboard()
    clipboard.clear()
    drag_start(window)
    press("Ctrl+C")
    assert clipboard.image().isNull()
    wait_until_whole(qtbot, window)
    waited = clipboard.image()
    press("Ctrl+C")
    assert not waited.isNull() and waited == clipboard.image()
    clipboard.clear()
