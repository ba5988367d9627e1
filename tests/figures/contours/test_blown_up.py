"""Runs that blow up: the gauge of θ₀, and the user's own run beside a right one."""

import numpy as np
import pytest
from PySide6.QtGui import QColor

from explorer.figures.contours.intercept_gauge import InterceptGauge
from explorer.scene.my_run import with_my_run
from explorer.scene.resolve.pipeline import resolve
from explorer.tables.history import history_of
from tests.figures.painting import painted, panels_of, pixels_of, scene_of
from tests.scene.test_my_run import RAW, RAW_LIMIT, descend, overflowing

pytestmark = pytest.mark.usefixtures("qapp")
DIVERGING = f"--sample auto-mpg --alpha {40 * RAW_LIMIT}"


@pytest.mark.parametrize(("step", "outwards"), [(10, -1), (11, 1)])
def test_an_intercept_off_the_scale_points_out_past_the_start_or_the_star(step, outwards):
    scene = scene_of(f"{DIVERGING} --start 0 0 0")
    figure, image = painted(scene, step)
    (gauge,), run = panels_of(figure, InterceptGauge), resolve(scene).main_runs[0].run
    x, unit = gauge.x_of(run.theta(step)[0]), gauge.style.unit
    assert all((x - gauge.x_of(t[0])) * outwards > 20 for t in (run.start, run.objective.minimum))
    rows = pixels_of(image)[round(gauge.rect.top()) : round(gauge.rect.top() + 16 * unit)]
    inked = (rows == QColor(gauge.style.theme.danger).getRgb()[:3]).all(axis=2).sum(axis=0)
    base, middle, tip = (inked[int(x + along * outwards * unit)] for along in (-4, -1, 3))
    assert base > middle > tip


def runs_with(history):
    result = resolve(with_my_run(scene_of(DIVERGING), history_of(history)))
    return result.steps, *(plotted.run for plotted in result.runs)


@pytest.mark.parametrize("stride", [1, 10, 25])
def test_two_runs_that_blow_up_alike_end_together(stride):
    steps, correct, yours = runs_with(overflowing()[::stride])
    assert steps == correct.steps == yours.steps < 30
    assert yours.cost(steps) == pytest.approx(correct.cost(steps))


def test_a_wrong_run_that_blows_up_too_ends_there_with_its_own_numbers():
    history = descend(RAW, alpha=80 * RAW_LIMIT, steps=40)
    steps, correct, yours = runs_with(history)
    assert steps == correct.steps < 30 and yours.theta(steps) == pytest.approx(history[steps])


def test_a_run_that_does_not_blow_up_goes_on_after_the_right_one_is_stopped():
    steps, correct, yours = runs_with(descend(RAW, alpha=RAW_LIMIT / 2, steps=50))
    assert correct.steps < yours.steps == steps == 50 and np.isfinite(yours.cost(50))
