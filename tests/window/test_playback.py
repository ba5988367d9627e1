"""Playing, stepping and seeking."""

import numpy as np

from explorer.figures.cost_panel import CostPanel
from tests.figures.painting import panels_of
from tests.window.acting import (
    at_both_speeds,
    await_result,
    click,
    press,
    slide,
)

pytestmark = at_both_speeds


def test_playback_keys_and_buttons(qtbot, window):
    steps = []
    for key in ("Home", "Right", "Right", "Left", "Shift+Right", "End"):
        press(key)
        steps.append(window.view.figure.step)
    slide(window.transport.scrubber, 0.5)
    click(window.transport.buttons["forward"])
    assert [*steps, window.view.figure.step] == [0, 1, 2, 1, 7, 60, 31]
    press("F", "F", "Space")
    assert window.transport.speed.currentText() == "4×"
    qtbot.waitUntil(lambda: not window.playback.playing)
    assert window.view.figure.step == 60
    press("L", "Left", "Space")
    qtbot.waitUntil(lambda: window.view.figure.step < 30)
    press("Space")
    assert not window.playback.playing


def test_the_cost_plot_seeks_and_switches_its_axis(window):
    (cost,) = panels_of(window.view.figure, CostPanel)
    click(window.view, cost.axes.pixels(np.array([20.0, 1000])))
    assert window.view.figure.step == 20 and cost.axes.logs[1]
    click(window.transport.viewing["log_cost"])
    assert not panels_of(window.view.figure, CostPanel)[0].axes.logs[1]


def test_loop_and_true_scale_are_in_the_bar_only_while_they_apply(window):
    loop, true_scale = window.transport.buttons["loop"], window.transport.viewing["true_scale"]
    assert not loop.isVisible() and not true_scale.isVisible()
    press("L")
    click(loop)
    assert not window.playback.loop and not loop.isVisible()
    window.commands["sample auto-mpg"].trigger()
    await_result()
    click(true_scale)
    assert window.session.scene.display.true_scale and true_scale.isVisible()
