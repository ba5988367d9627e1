"""The learning rate, typed, stepped and dragged."""

import pytest

from explorer.figures.contours.verdict_panel import VerdictPanel
from tests.figures.painting import panels_of
from tests.window.acting import (
    at_both_speeds,
    picture,
    plots,
    press,
    run_of,
    slide,
    type_into,
    verdicts,
)

pytestmark = at_both_speeds


@pytest.mark.parametrize(("typed", "alpha"), [("0.003", 0.003), ("0,003", 0.003), ("1e-7", 1e-7)])
def test_typing_a_rate(window, typed, alpha):
    type_into(window.sidebar.alpha.main.field, typed)
    assert run_of(window).alpha == alpha


def test_keys_step_the_rate_through_round_values_and_back_to_the_suggested(window):
    suggested, seen = run_of(window).alpha, []
    for key in ("A", "A", "Shift+A", "Shift+A", "Shift+A", "G"):
        press(key)
        seen.append(run_of(window).alpha)
    assert seen == [0.03, 0.1, 0.03, 0.01, 0.003, suggested]


def test_dragging_the_rate_bends_the_path_in_a_still_view_and_diverges_at_the_mark(window):
    slider, axes = window.sidebar.alpha.main.slider, plots(window.view)[0].axes
    mark, before = slider.share, picture(window.view)
    slide(slider, mark - 0.1, mark - 0.4)
    assert "too small" in panels_of(window.view.figure, VerdictPanel)[0].reason
    assert (picture(window.view) != before).any()
    slide(slider, mark + 0.02)
    assert verdicts(window.view)[0].startswith("Diverges")
    assert plots(window.view)[0].axes is axes


@pytest.mark.parametrize(("typed", "key", "alpha"), [("0.297", "A", 1), ("0.103", "Shift+A", 0.03)])
def test_a_key_skips_a_round_rate_that_is_too_near_to_show(window, typed, key, alpha):
    type_into(window.sidebar.alpha.main.field, typed)
    window.view.setFocus()
    press(key)
    assert window.session.result.main_runs[0].run.alpha == alpha
