"""θ₀ solved, against descent on centred data and against a scalar search."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.optimize import brentq
from scipy.special import expit

from explorer.maths.objectives.objective import Objective
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Dataset, Model, Scene, Source
from explorer.tables.table import Column, Table
from tests.figures.painting import scene_of
from tests.wording.random_scenes import random_table


def main_run(scene):
    return resolve(scene).main_runs[0]


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("penalty", ["none", "ridge", "lasso"])
def test_least_squares_descends_as_on_centred_data(optimizer, penalty):
    if OPTIMIZERS[optimizer].why_not(True, penalty == "lasso"):
        penalty = "ridge"
    data = random_table(np.random.default_rng(4), 3)
    columns = data.source.table.columns
    centred = Table("centred", tuple(Column(c.name, c.values - c.values.mean()) for c in columns))
    model = Model(penalty=penalty, strength=30.0, solve_intercept=True)
    solved = main_run(Scene(data, model=model, optimizer=optimizer))
    plain = Scene(
        Dataset(Source(centred, "centred"), data.features, data.target),
        model=replace(model, intercept=False),
        optimizer=optimizer,
    )
    oracle, steps = main_run(plain), np.arange(21)
    assert solved.run.alpha == oracle.run.alpha and solved.plane.held == [3]
    assert solved.alpha_limit == pytest.approx(oracle.alpha_limit)
    thetas, means = solved.run.thetas(steps), np.array([c.values.mean() for c in columns])
    assert thetas[:, 1:] == pytest.approx(oracle.run.thetas(steps), rel=1e-6, abs=1e-9)
    assert thetas[:, 0] == pytest.approx(means[-1] - thetas[:, 1:] @ means[:-1])
    assert solved.run.costs(steps) == pytest.approx(oracle.run.costs(steps))


@pytest.mark.parametrize("seed", range(6))
def test_logistic_descends_with_the_best_intercept_at_every_step(seed):
    data = random_table(np.random.default_rng(seed), 2, classes=True)
    plotted = main_run(Scene(data, model=Model("logistic", solve_intercept=True)))
    rows, weights = plotted.scaled_cost.problem.training, np.zeros(2)
    for step in range(15):
        scores = rows.x @ weights
        best = brentq(lambda b, z=scores: (expit(z + b) - rows.y).mean(), -1e3, 1e3, xtol=1e-13)
        assert plotted.run.theta(step) == pytest.approx([best, *weights], rel=1e-6, abs=1e-9)
        weights = weights - plotted.run.alpha * (expit(scores + best) - rows.y) @ rows.x / len(
            rows.y
        )


@pytest.mark.parametrize("size", [1, 1e3, 1e40])
def test_the_quick_search_for_the_intercept_agrees_with_the_general_one(size):
    objective = main_run(scene_of("--sample penguin-sex --scaling zscore")).run.objective
    thetas = np.random.default_rng(1).normal(size=(5, 3)) * size
    quick, general = thetas.copy(), thetas.copy()
    quick[:, 0] = objective.best_intercepts(thetas)
    general[:, 0] = [Objective.best_intercept(objective, theta) for theta in thetas]
    assert objective.value(quick) == pytest.approx(objective.value(general), rel=1e-9)
    quick[:, 0] = [objective.best_intercept(theta) for theta in thetas]
    assert objective.value(quick) == pytest.approx(objective.value(general), rel=1e-9)


@pytest.mark.parametrize("sample", ["houses", "penguin-sex"])
def test_the_rings_stand_still_around_the_minimum_and_each_step_leaves_at_a_right_angle(sample):
    plotted = main_run(scene_of(f"--sample {sample} --solve-intercept --scaling range"))
    plane, (theta, after) = plotted.plane, plotted.run.thetas(np.array([3, 4]))
    assert plane.centre(theta) == pytest.approx(plotted.run.objective.minimum[1:])
    assert plane.value(theta[1:], plotted.run.start) == pytest.approx(plotted.run.cost(3))
    step = (after - theta)[1:] * 1e-3
    across, along = (
        plane.value(theta[1:] + move, theta) - plane.value(theta[1:] - move, theta)
        for move in (step, step[::-1] * (1, -1))
    )
    assert abs(along) < 1e-4 * -across


def test_with_one_feature_the_intercept_is_an_axis_and_descends():
    plain, asked = (
        main_run(scene_of(f"--features 1 {more}")) for more in ("", "--solve-intercept")
    )
    assert asked.run is plain.run and not asked.scaled_cost.solves_intercept


def test_held_out_rows_take_the_intercept_of_the_training_rows():
    result = resolve(scene_of("--sample penguins --solve-intercept --hold-out 0.3"))
    rows, theta = result.problem.held_out, result.main_runs[0].run.theta(5)
    errors = theta[0] + rows.x @ theta[1:] - rows.y
    assert result.held_out[0].run.cost(5) == pytest.approx((errors**2).mean() / 2)


def test_a_pinned_run_keeps_its_own_way_with_the_intercept():
    scene = scene_of("--sample houses")
    both = resolve(edits.with_intercept_solved(edits.with_pin_flipped(scene), True))
    (pinned,) = both.companions[0]
    assert pinned.run.theta(9) == pytest.approx(main_run(scene).run.theta(9))
    assert pinned.label == "pinned, intercept descends"
