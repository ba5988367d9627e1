"""The typed start and the stopping test."""

import numpy as np
import pytest

from tests.window.acting import (
    at_both_speeds,
    choose,
    click,
    plots,
    press,
    run_of,
    settle,
    type_into,
    unfolded,
)

pytestmark = at_both_speeds


def test_the_stopping_test_and_the_typed_start(window):
    box = unfolded(window, "start")
    type_into(box.start, "1; 2,5; -3")
    type_into(box.tolerance, "5")
    run = run_of(window)
    assert list(run.start) == [1, 2.5, -3] and box.stop.isChecked()
    assert run.cost(run.steps - 1) - run.cost(run.steps) < 5 and run.steps < 60
    click(box.stop)
    assert run_of(window).steps == 60


@pytest.mark.parametrize(
    "typed",
    [
        "1,2.5,-3",
        "1, 2.5, −3",
        "1 2,5 -3",
        "[ 1.0e+00  2.5e+00 -3.0e+00]",
        "[[ 1. ]\n [ 2.5]\n [-3. ]]",
        "array([ 1. ,  2.5, -3. ], dtype=float32)",
        "(np.float64(1.0), np.float64(2.5), np.float64(-3.0))",
    ],
)
def test_a_start_as_people_type_or_paste_it(window, typed):
    type_into(unfolded(window, "start").start, typed)
    assert list(run_of(window).start) == [1, 2.5, -3]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,650,2", "one number or two"),
        ("1,650; 2; 3", "1650 or 1.65"),
        ("1,650 2 3", "1650 or 1.65"),
        ("[1. ... 3.]", "must be a number"),
        ("1; 2", "3 numbers"),
    ],
)
def test_an_unclear_start_is_refused(window, typed, cause):
    before = window.session.scene
    type_into(unfolded(window, "start").start, typed)
    assert cause in window.banner.message.text() and window.session.scene == before


def test_a_trained_theta_lands_on_the_minimum_in_either_units(qtbot, window):
    box = unfolded(window, "start")
    assert not box.units.isVisible()
    press("S")
    settle(qtbot, window)
    data = window.session.scene.data
    *features, y = (data.source.table.column(name).values for name in (*data.features, data.target))
    raw = np.column_stack(features)
    scaled = (raw - raw.mean(axis=0)) / raw.std(axis=0)
    assert box.units.isVisible() and box.units.currentText() == "in scaled units"
    for units, x in (("in scaled", scaled), ("in original", raw)):
        design = np.column_stack([np.ones(len(y)), x])
        theta = np.linalg.lstsq(design, y)[0]
        type_into(box.start, "")
        choose(box.units, units)
        type_into(box.start, str(theta))
        assert run_of(window).cost(0) == pytest.approx(np.mean((design @ theta - y) ** 2) / 2)
        shown = [float(part.replace("−", "-")) for part in box.start.text().split(";")]
        assert shown == pytest.approx(theta, rel=1e-4)


def test_a_scaled_start_shows_as_typed_and_one_changed_number_leaves_the_others(qtbot, window):
    box = unfolded(window, "start")
    press("S")
    settle(qtbot, window)
    type_into(box.start, "0; 0.1; 7")
    assert box.start.text() == "0;  0.1;  7"
    click(window.view, plots(window.view)[0].star + np.array([70, 40]))
    before = run_of(window).start
    type_into(box.start, "5;" + box.start.text().partition(";")[2])
    np.testing.assert_allclose(run_of(window).start, [5, *before[1:]], rtol=1e-12)
