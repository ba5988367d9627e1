"""The Scaling switch and slider, alone and side by side."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.window.acting import (
    LEFT,
    PLAIN,
    at_both_speeds,
    await_result,
    choose,
    click,
    picture,
    plots,
    press,
    settle,
    slide,
    type_into,
    verdicts,
)


def test_the_switch_morphs_through_true_partial_scalings(qtbot, window, monkeypatch):
    monkeypatch.setattr("explorer.window.session.MORPH_MILLISECONDS", 600)
    seen = []
    window.session.changed.connect(lambda: seen.append(plots(window.view)[0].plotted.plane.ratio))
    before = picture(window.view)
    click(window.sidebar.scaling.switch)
    settle(qtbot, window)
    assert seen == sorted(seen, reverse=True) and any(1.2 < ratio < 7 for ratio in seen)
    assert seen[-1] == pytest.approx(1)
    assert verdicts(window.view) == ["Straight down a round bowl: converges in 17 steps."]
    press("Ctrl+Z")
    settle(qtbot, window)
    np.testing.assert_array_equal(picture(window.view), before)


@at_both_speeds
def test_the_slider_holds_the_morph_and_one_undo_takes_the_drag_back(window):
    slide(window.sidebar.scaling.amount, 0.1, 0.3, 0.5)
    plotted = plots(window.view)[0].plotted
    assert (
        plotted.scaled_cost.amount == pytest.approx(0.5, abs=0.01) and 2 < plotted.plane.ratio < 5
    )
    press("Ctrl+Z")
    assert plots(window.view)[0].plotted.scaled_cost.title == "Raw features"
    press("Ctrl+Y")
    assert plots(window.view)[0].plotted.scaled_cost.title == "50% scaled"


@at_both_speeds
def test_choosing_a_method_turns_it_on(qtbot, window):
    choose(window.sidebar.scaling.method, "by range")
    settle(qtbot, window)
    assert plots(window.view)[0].plotted.scaled_cost.title == "Scaled (by range)"
    assert window.sidebar.scaling.switch.isChecked()


@at_both_speeds
def test_side_by_side_has_two_rates_or_one_on_request(qtbot, window):
    click(window.toolbar.buttons["compare"])
    settle(qtbot, window)
    type_into(window.sidebar.alpha.raw.field, "0.002")
    assert [plot.plotted.run.alpha for plot in plots(window.view)] == [0.002, 0.3]
    click(window.sidebar.alpha.same)
    assert [plot.plotted.run.alpha for plot in plots(window.view)] == [0.002, 0.002]
    press("R")
    settle(qtbot, window)
    assert [plot.plotted.scaled_cost.title for plot in plots(window.view)] == ["Raw features"]


def titles(window):
    return [plot.plotted.scaled_cost.title for plot in plots(window.view)]


def alpha_titles(box):
    return [row.title.text() for row in (box.raw, box.main) if row.isVisible()]


@at_both_speeds
def test_scaling_off_ends_side_by_side_and_undo_brings_it_back(qtbot, window, monkeypatch):
    monkeypatch.setattr("explorer.window.session.MORPH_MILLISECONDS", 100)
    seen = []
    window.session.changed.connect(lambda: seen.append(titles(window)))
    both = ["Raw features", "Scaled (z-score)"], ["α, raw", "α, scaled"], True
    one = ["Raw features"], ["Learning rate α"], False
    for key, wanted in (("C", both), ("S", one), ("Ctrl+Z", both), ("Ctrl+Y", one)):
        press(key)
        settle(qtbot, window)
        ticked = window.toolbar.buttons["compare"].isChecked()
        assert (titles(window), alpha_titles(window.sidebar.alpha), ticked) == wanted
    assert ["Raw features"] * 2 not in seen


@at_both_speeds
def test_a_drag_to_raw_keeps_both_plots_until_it_is_let_go(qtbot, window):
    press("C")
    settle(qtbot, window)
    slider, steps = window.sidebar.scaling.amount, window.sidebar.iterations
    QTest.mousePress(slider, LEFT, PLAIN, QPoint(round(slider.x_of(0.5)), 10))
    await_result()
    assert alpha_titles(window.sidebar.alpha) == ["α, raw", "α, 50% scaled"]
    place = steps.pos()
    QTest.mouseMove(slider, QPoint(1, 10))
    await_result()
    assert (titles(window), steps.pos()) == (["Raw features", "1% scaled"], place)
    QTest.mouseRelease(slider, LEFT, PLAIN, QPoint(1, 10))
    await_result()
    assert titles(window) == ["Raw features"]
    press("Ctrl+Z")
    await_result()
    assert titles(window) == ["Raw features", "Scaled (z-score)"]


def test_scaling_off_ends_side_by_side_on_the_stage_and_in_a_slide(qtbot, window):
    press("C", "F5")
    stage = window.presenter.stage
    qtbot.waitUntil(stage.isActiveWindow)
    stage.bring_overlay()
    click(stage.overlay.scaling.switch)
    settle(qtbot, window)
    assert len(plots(stage)) == 1 and alpha_titles(stage.overlay.alpha) == ["Learning rate α"]
    press("Esc")
    qtbot.waitUntil(window.isActiveWindow)
    press("Ctrl+M")
    assert not window.deck.slide.scene.compare
