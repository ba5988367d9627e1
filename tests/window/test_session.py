"""Slow work in the background: nothing is lost, shown stale, or kept for ever."""

import numpy as np
import pytest
from PySide6.QtWidgets import (
    QApplication,
)

from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Dataset, Scene, Source
from explorer.tables.table import Column, Table
from tests.window.acting import (
    alive,
    at_both_speeds,
    await_result,
    choose,
    click,
    picture,
    press,
    result_held_back,
    run_of,
    settle,
    slowly,
    type_into,
    unfolded,
)


def test_a_long_run_computes_behind_a_veil_and_can_be_cancelled(qtbot, window, monkeypatch):
    choose(unfolded(window, "optimizer").choice, "Stochastic")
    before = picture(window.view)
    monkeypatch.setattr("explorer.window.session.PATIENCE", 0)
    type_into(window.sidebar.iterations.field, "1000000")
    assert window.session.waiting and picture(window.view).std() < before.std() / 2
    QApplication.clipboard().setText("mine")
    window.commands["copy"].trigger()
    assert QApplication.clipboard().text() == "mine"
    qtbot.waitUntil(lambda: window.banner.button.text() == "Cancel")
    click(window.banner.button)
    assert QApplication.clipboard().text() == "mine"  # the copy that waited is cancelled too
    assert window.sidebar.iterations.field.text() == "60"
    np.testing.assert_array_equal(picture(window.view), before)
    type_into(window.sidebar.iterations.field, "900000")
    type_into(window.sidebar.iterations.field, "9000")
    settle(qtbot, window)
    assert run_of(window).steps == 9000


@slowly
def test_edits_made_while_a_result_is_on_its_way_all_arrive_in_order(window):
    optimizer = unfolded(window, "optimizer")
    with result_held_back(window):
        type_into(window.sidebar.alpha.main.field, "0.001")
        press("A", "A", "N", "I", "J", "J", "+")
        click(optimizer.rivals["adam"])
        click(optimizer.rivals["newton"])
        assert window.session.waiting and run_of(window).steps == 60
    scene = window.session.result.scene
    assert (run_of(window).alpha, scene.pinned.alpha, run_of(window).steps) == (0.01, 0.01, 100)
    assert scene.display.log_cost and scene.display.raw_zoom.width < 1
    assert set(scene.rivals) == {"adam", "newton"} and window.session.history.count() == 10


@slowly
def test_epochs_count_the_batch_size_that_was_just_typed(window):
    box = unfolded(window, "optimizer")
    choose(box.choice, "Mini")
    rows = window.session.result.problem.summary.rows
    with result_held_back(window):
        type_into(box.fields["batch_size"], "1")
        type_into(box.epochs, "2")
    assert run_of(window).steps == 2 * rows


@slowly
def test_an_edit_that_fails_late_takes_only_itself_back(window):
    with result_held_back(window):
        press("I")
        choose(unfolded(window, "model").kind, "Logistic")
    assert window.banner.isVisible() and "two values" in window.banner.message.text()
    assert run_of(window).steps == 100
    press("Ctrl+Z")
    assert run_of(window).steps == 60 and not window.session.history.canUndo()


@slowly
def test_cancel_leaves_no_trace_in_the_undo_history(qtbot, window):
    press("I")
    with result_held_back(window):
        press("I", "I", "A")
        qtbot.waitUntil(window.banner.isVisible)
        click(window.banner.button)
    assert window.session.scene.iterations == 100 and not window.session.history.canRedo()
    press("Ctrl+Z")
    assert run_of(window).steps == 60


@slowly
def test_a_refusal_is_not_hidden_by_the_progress_bar_or_the_result(window):
    with result_held_back(window):
        press("I")
        type_into(window.sidebar.alpha.main.field, "fast")
        window.session.jobs._timer.timeout.emit()
    assert window.banner.isVisible() and "fast" in window.banner.message.text()


@slowly
def test_a_new_sample_does_not_play_before_it_has_arrived(qtbot, window):
    with result_held_back(window):
        choose(window.sidebar.data.choice, "Ames")
        qtbot.wait(400)
        assert window.playback.step == 0
    qtbot.waitUntil(lambda: window.playback.step > 0)


@at_both_speeds
@pytest.mark.parametrize("what", ["pin", "λ"])
def test_sixty_changes_on_100_000_rows_keep_no_earlier_problem(window, what):
    before = alive(Problem, Result)  # what other tests left
    values = np.random.default_rng(0).normal(size=(3, 100_000))
    table = Table("big", tuple(map(Column, "aby", values)))
    window.session.open(Scene(Dataset(Source(table, "big"), ("a", "b"), "y")))
    await_result()
    box = unfolded(window, "model")
    if what == "pin":
        press("N")
    else:
        choose(box.penalty, "Ridge")
    choose(box.held_out, "20%")
    for number in range(60):
        click(box.redraw)  # a new problem
        if what == "λ":
            type_into(box.strength.field, str(number + 1))
    assert window.session.result.scene.inputs.seed == 60
    problems, results = alive(Problem, Result) - before
    assert problems <= 10 and results <= 4
