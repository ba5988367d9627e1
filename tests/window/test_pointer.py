"""The mouse on the figure, and other ways of looking."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from explorer.scene.edits import with_zooms_moved
from tests.benchmarks.timing import wheel
from tests.window.acting import (
    at_both_speeds,
    await_result,
    choose,
    drag,
    hover,
    plots,
    press,
    run_of,
    settle,
    unfolded,
)

pytestmark = at_both_speeds


def test_dragging_sets_the_start_under_the_pointer_without_moving_the_view(window):
    before = plots(window.view)[0]
    x, y = before.start.round()
    drag(window.view, [(x, y), (x - 50, y - 40), (x - 90, y - 200)])
    after = plots(window.view)[0]
    np.testing.assert_allclose(after.start, (x - 90, y - 200), atol=1e-6)
    np.testing.assert_allclose(after.star, before.star)
    assert window.session.history.count() == 1


def test_zoom_pan_and_the_two_fits(window):
    view, home = window.view, plots(window.view)[0]
    wheel(view, QPointF(*home.star), 360)
    await_result()
    zoomed = plots(view)[0]
    np.testing.assert_allclose(zoomed.star, home.star)
    np.testing.assert_allclose(zoomed.axes.scale, home.axes.scale * 1.25**3)
    drag(view, [(300, 300), (340, 270)], Qt.MouseButton.RightButton)
    np.testing.assert_allclose(plots(view)[0].star - zoomed.star, (40, -30))
    press("P")
    fitted = plots(view)[0]
    path = fitted.axes.pixels(fitted.plotted.drawn_points)
    assert np.ptp(path[:, 1]) == pytest.approx(0.8 * fitted.rect.height())
    press("0")
    np.testing.assert_allclose(plots(view)[0].start, home.start)


def test_hovering_reads_theta_and_the_cost(window):
    press("Home")
    hover(window.view, plots(window.view)[0].start)
    parts = [part.split(" = ") for part in window.view.reading.text.split("    ")]
    values = [float(value.replace(",", "").replace("−", "-")) for _, value in parts]
    assert [name for name, _ in parts] == ["θ₁", "θ₂", "J"]
    assert values == pytest.approx([31, -22, run_of(window).cost(0)], rel=0.03)


@pytest.mark.parametrize("optimizer", ["Adam", "Momentum"])
def test_looking_never_changes_a_run(window, optimizer):
    choose(unfolded(window, "optimizer").choice, optimizer)
    x, y = plots(window.view)[0].start
    drag(window.view, [(x, y), (x - 90, y - 200)])

    def path():
        run = run_of(window)
        return run.alpha, run.thetas(np.arange(run.steps + 1)).tolist()

    before = path()
    (view_menu,) = (m for m in window.menuBar().actions() if m.text() == "&View")
    groups = [view_menu.menu(), *view_menu.menu().findChildren(type(view_menu.menu()))]
    looks = [action for menu in groups for action in menu.actions() if action.toolTip()]
    others = window.commands["compare"], window.commands["table"]
    assert window.commands["fit all"] in looks and window.commands["theme dark"] in looks
    for action in looks:
        if action not in others:
            action.trigger()
            await_result()
            assert path() == before, action.text()
    choose(unfolded(window, "columns").axes[0], "θ₀")
    wheel(window.view, QPointF(*plots(window.view)[0].star), 240)
    await_result()
    drag(window.view, [(300, 300), (340, 270)], Qt.MouseButton.RightButton)
    press("0")
    assert plots(window.view)[0].plotted.plane.axes[0] == 0 and path() == before


def test_a_start_dragged_on_scaled_features_is_in_sight_on_raw_ones(qtbot, window):
    press("S")
    settle(qtbot, window)
    corner = plots(window.view)[0].rect.adjusted(20, 20, -20, -20).topRight().toTuple()
    drag(window.view, [corner, corner])
    press("S")
    settle(qtbot, window)
    raw = plots(window.view)[0]
    assert not raw.plotted.scaled_cost.amount and raw.rect.contains(*raw.start)


def test_a_start_dragged_while_zoomed_out_leaves_no_speck_after_the_morph(qtbot, window):
    window.session.edit("zoom", lambda scene: with_zooms_moved(scene, 1 / 15))
    settle(qtbot, window)
    corner = plots(window.view)[0].rect.adjusted(20, 20, -20, -20).topRight().toTuple()
    drag(window.view, [corner, corner])
    for _ in range(2):
        press("S")
        settle(qtbot, window)
        (plot,) = plots(window.view)
        assert plot.rect.contains(*plot.start) and np.hypot(*(plot.start - plot.star)) > 80
