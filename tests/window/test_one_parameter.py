"""One feature and no intercept, in the window."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from explorer.errors import InputError
from explorer.figures.contours.curve_panel import CurvePanel
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from tests.figures.painting import painted, panels_of, pixels_of, scene_of
from tests.window.acting import drag, hover, picture, settle


@pytest.fixture
def line(tmp_path):
    path = tmp_path / "line.csv"
    path.write_text("x,y\n1,3\n2,6\n4,12\n")
    return f"'{path}' --no-intercept"


def test_a_click_on_the_parabola_sets_the_start(qtbot, window, line):
    window.session.open(scene_of(line))
    settle(qtbot, window)
    window.view.repaint()
    (panel,) = panels_of(window.view.figure, CurvePanel)
    weight, cost = panel.axes.values(panel.curve.pieces[0]).T
    assert cost == pytest.approx(21 / 6 * (weight - 3) ** 2, abs=1e-9)
    spot = tuple(panel.axes.pixels(np.array([5.0, 30.0])).tolist())
    drag(window.view, [spot, spot], Qt.MouseButton.LeftButton)
    settle(qtbot, window)
    assert window.session.scene.start == pytest.approx((5,), abs=0.03)


def test_side_by_side_each_star_is_in_its_own_units(qapp, line):
    raw, scaled = panels_of(painted(scene_of(f"{line} --compare"))[0], CurvePanel)
    assert raw.axes.values(raw.star)[0] == pytest.approx(3)
    assert scaled.axes.values(scaled.star)[0] == pytest.approx(3 * np.std([1, 2, 4]))


def test_the_bowl_refuses_one_parameter_or_steps_aside(line):
    with pytest.raises(InputError, match="the curve is the whole bowl"):
        resolve(scene_of(f"{line} --view bowl"))
    two = scene_of(line.replace("--no-intercept", "--view bowl"))
    assert edits.with_model(two, intercept=False).display.side_view.name == ""


def test_pointing_puts_a_dot_on_the_parabola(qtbot, window, line):
    window.session.open(scene_of(line))
    settle(qtbot, window)
    window.playback.seek(0)
    before = picture(window.view)
    (panel,) = panels_of(window.view.figure, CurvePanel)
    x, y = panel.axes.pixels(np.array([5.0, 21 / 6 * 2**2])).round().astype(int).tolist()
    hover(window.view, (x, y - 80))
    changed = pixels_of(window.view.grab().toImage()) != before
    assert changed[y - 2, x - 2].any() and changed[y + 2, x + 2].any()
