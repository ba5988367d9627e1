"""One parameter: the cost as a curve, by geometry and by pixels."""

import numpy as np
import pytest

from explorer.figures.contours.curve_panel import CurvePanel
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from tests.figures.painting import painted, panels_of, pixels_of, scene_of

PARABOLA = "--function (x-5)^2 --start 1 --alpha 0.1"


def panel_of(options, step=None):
    return panels_of(painted(scene_of(options), step)[0], CurvePanel)[-1]


def test_the_curve_the_hops_the_tangent_and_the_star_are_where_the_formula_puts_them(qapp):
    panel = panel_of(PARABOLA)
    x, height = panel.axes.values(panel.curve.pieces[0]).T
    assert height == pytest.approx((x - 5) ** 2, abs=1e-9)
    assert panel.axes.values(panel.star) == pytest.approx([5, 0], abs=1e-6)
    hop = panel.axes.values(panel.hops[0].hop(0))
    assert hop[[0, -1]] == pytest.approx(np.array([[1, 16], [1.8, 3.2**2]]))
    ends, slope = panel.tangent(0)
    x, height = panel.axes.values(ends).T
    assert slope == -8
    assert height == pytest.approx(16 - 8 * (x - 1))


def test_the_marker_is_painted_at_its_step(qapp):
    figure, image = painted(scene_of(PARABOLA), 2)
    (panel,) = panels_of(figure, CurvePanel)
    x, y = panel.axes.pixels(np.array([5 - 4 * 0.8**2, 16 * 0.8**4])).astype(int)
    assert pixels_of(image)[y, x].tolist() == list(bytes.fromhex(panel.hops[0].ink[1:]))


def test_no_line_joins_the_two_sides_of_a_pole(qapp):
    panel = panel_of("--function 1/(x-0.013)")
    assert len(panel.curve.pieces) == 2


def test_a_click_sets_the_start_and_leaves_the_view(qapp):
    scene = scene_of(PARABOLA)
    before = resolve(scene).main_runs[0]
    after = resolve(edits.with_start_at(scene, before, np.array([8.0, 123.0]))).main_runs[0]
    assert after.run.start.tolist() == [8]
    assert (after.home.centre == before.home.centre).all()


def test_fitting_the_path_frames_it(qapp):
    scene = edits.fitted_to_paths(scene_of(f"{PARABOLA} --iterations 1"))
    (panel,) = panels_of(painted(scene)[0], CurvePanel)
    assert np.array(panel.axes.limits) == pytest.approx(np.array([[0.9, 9.52], [1.9, 16.72]]))


@pytest.mark.parametrize(
    ("typed", "title", "variables"),
    [
        ("'J(w,b) = w^2 + b^2'", "J = w² + b²", ("w", "b")),
        ("x1^2+x2^2", "f = x1²+x2²", ("x₁", "x₂")),
        ("'J(w) = w^4'", "J = w⁴", ("w",)),
        ("'f(x, y) = x^2'", "f = x²", ("x", "y")),
    ],
)
def test_a_function_keeps_the_names_that_were_typed(typed, title, variables):
    cost = resolve(scene_of(f"--function {typed}")).main_runs[0].scaled_cost
    assert (cost.title, cost.variables) == (title, variables)
