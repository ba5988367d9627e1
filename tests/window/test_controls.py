"""Each control, through real clicks and keys, changes the picture as it should."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider

from explorer.figures.cost_panel import CostPanel
from tests.benchmarks.timing import wheel
from tests.figures.painting import panels_of
from tests.window.acting import (
    choose,
    click,
    drag,
    hover,
    picture,
    plots,
    press,
    settle,
    slide,
    type_into,
    unfolded,
    verdicts,
)


def run_of(window, place=-1):
    return plots(window.view)[place].plotted.run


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


def test_choosing_a_method_turns_it_on(qtbot, window):
    choose(window.sidebar.scaling.method, "by range")
    settle(qtbot, window)
    assert plots(window.view)[0].plotted.scaled_cost.title == "Scaled (by range)"
    assert window.sidebar.scaling.switch.isChecked()


@pytest.mark.parametrize(("typed", "alpha"), [("0.003", 0.003), ("0,003", 0.003), ("1e-7", 1e-7)])
def test_typing_a_rate(window, typed, alpha):
    type_into(window.sidebar.alpha.main.field, typed)
    assert run_of(window).alpha == alpha


def test_keys_step_the_rate_through_the_ladder_and_back_to_the_suggested(window):
    suggested, seen = run_of(window).alpha, []
    for key in ("A", "A", "Shift+A", "Shift+A", "Shift+A", "G"):
        press(key)
        seen.append(run_of(window).alpha)
    assert seen == [0.03, 0.1, 0.03, 0.01, 0.003, suggested]


def test_dragging_the_rate_bends_the_path_in_a_still_view_and_diverges_at_the_mark(window):
    slider, axes = window.sidebar.alpha.main.slider, plots(window.view)[0].axes
    mark, before = slider.share, picture(window.view)
    slide(slider, mark - 0.1, mark - 0.4)
    assert "too small" in verdicts(window.view)[0]
    assert (picture(window.view) != before).any()
    slide(slider, mark + 0.02)
    assert verdicts(window.view)[0].startswith("Diverges")
    assert plots(window.view)[0].axes is axes


@pytest.mark.parametrize(("typed", "steps"), [("0", 0), ("5", 5), ("1,000,000", 10**6)])
def test_iterations_move_the_end_and_the_playhead_with_it(window, typed, steps):
    type_into(window.sidebar.iterations.field, typed)
    assert window.view.figure.step == run_of(window).steps == steps
    assert picture(window.view).std() > 10


@pytest.mark.parametrize(
    ("box", "typed", "cause"),
    [
        ("alpha", "fast", "number"),
        ("alpha", "-1", "greater than 0"),
        ("iterations", "2e6", "1,000,000"),
    ],
)
def test_an_impossible_value_gets_a_sentence_and_changes_nothing(window, box, typed, cause):
    field = window.sidebar.alpha.main.field if box == "alpha" else window.sidebar.iterations.field
    shown, result = field.text(), window.session.result
    type_into(field, typed)
    assert window.banner.isVisible() and cause in window.banner.message.text()
    assert field.hasFocus() and field.selectedText() == typed
    press("Esc")
    assert (field.text(), window.session.result) == (shown, result)


def test_the_stopping_test_and_the_typed_start(window):
    box = unfolded(window, "Start and stop")
    type_into(box.start, "1; 2,5; -3")
    type_into(box.tolerance, "5")
    run = run_of(window)
    assert list(run.start) == [1, 2.5, -3] and box.stop.isChecked()
    assert run.cost(run.steps - 1) - run.cost(run.steps) < 5 and run.steps < 60
    click(box.stop)
    assert run_of(window).steps == 60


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


def test_the_cost_plot_seeks_and_switches_its_axis(window):
    (cost,) = panels_of(window.view.figure, CostPanel)
    click(window.view, cost.axes.pixels(np.array([20.0, 1000])))
    assert window.view.figure.step == 20 and cost.axes.logs[1]
    click(window.transport.viewing["log_cost"])
    assert not panels_of(window.view.figure, CostPanel)[0].axes.logs[1]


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


def test_the_theme_follows_the_system_unless_chosen(window, monkeypatch):
    assert picture(window.view).mean() > 200
    hints = QApplication.styleHints()
    monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert picture(window.view).mean() < 60
    window.commands["theme light"].trigger()
    assert picture(window.view).mean() > 200


def test_the_model_box(window):
    box = unfolded(window, "Model")
    choose(box.degree, "2")
    click(box.add_moon)
    click(box.intercept)
    choose(box.penalty, "Ridge")
    weak = np.abs(run_of(window).objective.minimum).sum()
    slide(box.strength.slider, 0.99)
    assert plots(window.view)[0].plotted.scaled_cost.names[-3:] == (
        "size·bedrooms",
        "bedrooms²",
        "moon phase",
    )
    assert len(run_of(window).start) == 6
    assert np.abs(run_of(window).objective.minimum).sum() < weak / 2
    choose(box.kind, "Logistic")
    assert "two values" in window.banner.message.text() and box.kind.currentText().startswith(
        "Linear"
    )


def test_a_race_and_a_ruled_out_optimizer(window):
    box = unfolded(window, "Optimizer")
    choose(box.choice, "Momentum")
    type_into(box.fields["momentum"], "0.5")
    click(box.rivals["newton"])
    assert run_of(window).settings.momentum == 0.5
    assert [(t.label, t.run.steps_needed) for t in window.session.result.companions[0]] == [
        ("Newton", 1)
    ]
    choose(window.sidebar.data.choice, "Surface: Saddle")
    assert not box.rivals["sgd"].isEnabled() and "rows" in box.rivals["sgd"].toolTip()
    assert not window.sidebar.scaling.isVisible()


def test_a_typed_function_and_the_place_of_its_fault(window):
    choose(window.sidebar.data.choice, "Type a function")
    field = window.sidebar.data.formula
    type_into(field, "(x-1)^2 + (y+2)^2")
    np.testing.assert_allclose(run_of(window).objective.minimum, (1, -2), atol=1e-9)
    type_into(field, "x + $y")
    assert field.selectedText() == "$" and window.banner.isVisible()
    assert window.session.scene.function.text == "(x-1)^2 + (y+2)^2"


def test_the_generators_sliders_reshape_the_ellipses(window):
    choose(window.sidebar.data.choice, "Make your own")
    dials = unfolded(window, "Make the data").dials
    slide(dials["ratio"].slider, 0.0)
    assert plots(window.view)[0].plotted.plane.ratio == pytest.approx(1)
    type_into(dials["correlation"].field, "0.6")
    assert plots(window.view)[0].plotted.plane.ratio == pytest.approx(2)


def test_a_long_run_computes_behind_a_veil_and_can_be_cancelled(qtbot, window, monkeypatch):
    choose(unfolded(window, "Optimizer").choice, "Stochastic")
    before = picture(window.view)
    monkeypatch.setattr("explorer.window.session.PATIENCE", 0)
    type_into(window.sidebar.iterations.field, "1000000")
    assert window.session.waiting and picture(window.view).std() < before.std() / 2
    QApplication.clipboard().setText("mine")
    window.commands["copy"].trigger()
    assert QApplication.clipboard().text() == "mine"
    qtbot.waitUntil(lambda: window.banner.button.text() == "Cancel")
    click(window.banner.button)
    assert window.sidebar.iterations.field.text() == "60"
    np.testing.assert_array_equal(picture(window.view), before)
    type_into(window.sidebar.iterations.field, "900000")
    type_into(window.sidebar.iterations.field, "9000")
    settle(qtbot, window)
    assert run_of(window).steps == 9000


def test_every_control_has_a_name_and_a_tip_and_is_reached_by_tab(window):
    for title, section in window.sidebar.sections.items():
        if section.isVisible():
            unfolded(window, title)
    controls = [
        each
        for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider)
        for each in window.centralWidget().findChildren(kind)
        if each.isVisible() and each.isEnabled()
    ]
    assert len(controls) > 50
    assert not [each for each in controls if not (each.accessibleName() and each.toolTip())]
    reached = set()
    for _ in range(len(controls) + 10):
        press("Tab")
        reached.add(QApplication.focusWidget())
    assert reached >= set(controls)


def test_no_key_has_two_meanings(window):
    keys = [
        key.toString() for action in window.commands.actions.values() for key in action.shortcuts()
    ]
    assert len(keys) == len(set(keys)) > 40


def test_the_window_fits_1024_by_720_with_slides_and_side_by_side(qtbot, window):
    press("C", "Ctrl+M")
    settle(qtbot, window)
    needed = window.minimumSizeHint()
    assert needed.width() <= 1024 and needed.height() <= 680
