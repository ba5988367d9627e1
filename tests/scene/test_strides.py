"""Histories that keep only every so many steps, or that lost them all to an overflow."""

import numpy as np
import pytest

import explorer
from explorer.errors import InputError
from explorer.scene.my_run import data_or_run
from explorer.tables.history import History, read_history
from tests.figures.painting import scene_of
from tests.scene.test_my_run import RAW, Y, Z, as_saved, descend


def in_round_bowl(history, **options):
    return explorer.descend(RAW[:, :1], Y, my_run=history, **options).my_run


def round_descent(alpha, steps=200, bug=None):
    return descend(Z[:, :1], alpha=alpha, steps=steps, start=(0, 0), bug=bug)


@pytest.mark.parametrize(("alpha", "stride"), [(0.03, 10), (0.1, 2), (0.017, 5), (3, 10)])
def test_in_a_round_bowl_the_alpha_that_was_set_wins(alpha, stride):
    found = in_round_bowl(round_descent(alpha)[::stride], scaling="zscore", alpha=alpha)
    assert found.finding == "agrees" and f"{stride} steps apart" in found.reason


@pytest.mark.parametrize("scaling", [None, "zscore"])
@pytest.mark.parametrize(("alpha", "stride"), [(0.03, 10), (0.025, 20), (3, 10), (0.25, 1)])
def test_in_a_round_bowl_the_rounder_alpha_wins_if_none_was_set(alpha, stride, scaling):
    found = in_round_bowl(round_descent(alpha)[::stride], scaling=scaling)
    assert found.alpha == alpha and found.finding in ("other_alpha", "other_scaling")
    assert (f"{stride} steps apart" in found.reason) == (stride > 1)


def test_a_mistake_in_a_round_bowl_is_not_blamed_on_alpha_too():
    found = in_round_bowl(round_descent(0.03, bug="uphill")[::10], scaling="zscore", alpha=0.03)
    assert (found.finding, found.alpha) == ("uphill", 0.03)


def test_a_run_that_arrives_in_one_step_is_not_given_a_stride():
    found = in_round_bowl(round_descent(1, steps=20), scaling="zscore", alpha=0.1)
    assert (found.finding, found.alpha) == ("other_alpha", 1)


@pytest.mark.parametrize("form", ["savetxt", "printed"])
@pytest.mark.parametrize(
    ("alpha", "stride", "steps"), [(1e-4, 10, 1000), (1e-4, 5, 20), (3e-7, 50, 900), (0.01, 5, 99)]
)
def test_right_code_that_diverges_is_recognised_from_every_so_many_steps(
    alpha, stride, steps, form
):
    with np.errstate(all="ignore"):
        text = as_saved(descend(RAW, alpha=alpha, steps=steps)[::stride], form)
    history = data_or_run(scene_of("--sample auto-mpg"), text, lambda _: None)
    assert isinstance(history, History)
    found = explorer.descend(RAW, Y, my_run=history.rows).my_run
    assert (found.finding, found.alpha) == ("other_alpha", alpha)
    assert "It diverges" in found.reason and f"{stride} steps apart" in found.reason


LOST = np.full((20, 3), np.nan)


@pytest.mark.parametrize(
    "text",
    [
        *(as_saved(LOST, form) for form in ("savetxt", "pandas", "printed")),
        str(LOST.tolist()),
        "theta0,theta1,theta2\n" + "-inf,inf,nan\n" * 9,
        "".join(f"{step} nan nan nan\n" for step in range(9)),
        "0,0,0\n" + "nan,nan,nan\n" * 9,
    ],
    ids=["savetxt", "pandas", "printed", "list", "named", "with steps", "after its start"],
)
def test_a_history_of_nothing_but_nan_is_given_both_causes(text):
    scene = scene_of("--sample auto-mpg")
    for read in (read_history, lambda text: data_or_run(scene, text, lambda _: None)):
        with pytest.raises(InputError, match=r"diverges.*\.copy\(\) is missing"):
            read(text).columns(3)
