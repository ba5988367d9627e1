"""Min-max scaling, a cost of 1/m and high degrees, against loops and scikit-learn."""

import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler

from explorer.errors import InputError
from explorer.scene.resolve.pipeline import resolve
from tests.figures.painting import scene_of


def main_run(options):
    return resolve(scene_of(options)).main_runs[0]


def test_min_max_is_scikit_learns():
    cost = main_run("--scaling minmax").scaled_cost
    x = cost.problem.training.x
    assert cost.scaling.apply(x) == pytest.approx(MinMaxScaler().fit_transform(x))


def test_a_cost_of_one_over_m_descends_as_its_loop_does():
    plotted = main_run("--cost mse --alpha 0.001 --start 0 0 0")
    rows, theta = plotted.scaled_cost.problem.training, np.zeros(3)
    x = np.column_stack([np.ones(len(rows.y)), rows.x])
    for _ in range(20):
        theta = theta - 0.001 * 2 * x.T @ (x @ theta - rows.y) / len(rows.y)
    assert plotted.run.theta(20) == pytest.approx(theta)
    assert plotted.run.cost(20) == pytest.approx(np.mean((x @ theta - rows.y) ** 2))


@pytest.mark.parametrize(
    "options",
    [
        "--ridge 50",
        "--lasso 200 --solve-intercept",
        "--optimizer sgd --ridge 5",
        "--solve-intercept",
    ],
)
def test_it_doubles_the_whole_cost_and_moves_no_minimum(options):
    half = main_run(f"{options} --alpha 0.002").run
    whole = main_run(f"{options} --alpha 0.001 --cost mse").run
    assert whole.theta(30) == pytest.approx(half.theta(30))
    assert whole.cost(30) == pytest.approx(2 * half.cost(30))
    assert whole.objective.minimum == pytest.approx(half.objective.minimum)


def test_only_least_squares_has_a_choice_of_cost():
    with pytest.raises(InputError, match="least squares"):
        scene_of("--sample penguin-sex --cost mse")


def test_degree_fifteen_reaches_the_least_squares_fit():
    cost = main_run(
        "--sample auto-mpg --features horsepower --degree 15 --scaling zscore"
    ).scaled_cost
    x, y = cost.problem.training.features[:, 0], cost.problem.training.y
    fitted = np.polynomial.Chebyshev.fit(x, y, 15)
    assert cost.objective.lowest == pytest.approx(np.mean((fitted(x) - y) ** 2) / 2, rel=0.02)
