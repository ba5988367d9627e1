import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import Lasso

from explorer.errors import InputError
from explorer.maths.optimizers import OPTIMIZERS, Settings, check_settings
from tests.maths.stand_ins import Squares, run, squares, surface

TORCH_RUNS = json.loads(Path(__file__).with_name("torch_runs.json").read_text())


@pytest.mark.parametrize("case", TORCH_RUNS, ids=lambda case: case["optimizer"])
def test_steps_equal_pytorchs(case):
    f = surface(case["formula"])
    ours = run(f, case["optimizer"], case["alpha"], 40, start=case["start"], **case["settings"])
    np.testing.assert_allclose(ours.thetas(np.array(case["steps"])), case["thetas"], rtol=1e-12)


@pytest.mark.parametrize("name", ["gd", "minibatch", "momentum", "nesterov", "newton"])
def test_the_limit_divides_converging_from_diverging(name):
    cost = squares()
    limit = OPTIMIZERS[name].alpha_limit(cost, Settings(batch_size=40))
    assert run(cost, name, 0.98 * limit, 600, batch_size=40).converged
    assert run(cost, name, 1.02 * limit, 600, batch_size=40).diverged


def test_no_limit_is_claimed_where_none_is_exact():
    for name in ["sgd", "minibatch", "adagrad", "rmsprop", "adam"]:
        assert OPTIMIZERS[name].alpha_limit(squares(), Settings()) is None
    assert OPTIMIZERS["gd"].alpha_limit(squares(), Settings(decay=0.1)) is None


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize(("scales", "share_left"), [((1, 1), 0.02), ((1000, 1), 1)])
def test_the_suggested_alpha_goes_down_without_a_great_leap(name, scales, share_left):
    cost = squares(scales)
    made = run(cost, name)
    excess = made.costs(np.arange(201)) - cost.lowest
    assert excess.max() < 2 * excess[0]
    assert np.median(excess[150:]) < share_left * excess[0]
    assert made.alpha == float(f"{made.alpha:.3g}")


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_a_start_at_the_minimum_still_gets_an_alpha(name):
    cost = squares()
    assert 0 < OPTIMIZERS[name].suggested_alpha(cost, cost.minimum, Settings()) < np.inf


def test_newton_takes_one_step_whatever_the_units():
    cost = squares()
    units = np.array([1, 1e12, 1e-9])
    cost.design = cost.design * units
    np.testing.assert_allclose(run(cost, "newton", 1, 1).theta(1) * units, cost.minimum)


def test_newton_leaves_flat_directions_alone():
    plain = squares()
    cost = Squares(np.column_stack([plain.design, plain.design[:, 1], np.zeros(40)]), plain.y)
    np.testing.assert_allclose(run(cost, "newton", 1, 5).theta(5), cost.minimum, atol=1e-10)


@pytest.mark.parametrize(
    ("name", "alpha"), [("gd", 0.3), ("adagrad", 1), ("rmsprop", 0.01), ("adam", 0.05)]
)
def test_proximal_steps_reach_the_lasso_minimum_with_exact_zeros(name, alpha):
    cost = squares(lasso=np.array([0, 0.4, 0.4]))
    oracle = Lasso(alpha=0.4, tol=1e-12).fit(cost.design[:, 1:], cost.y)
    theta = run(cost, name, alpha, 800).theta(800)
    assert theta[2] == 0
    np.testing.assert_allclose(theta, [oracle.intercept_, *oracle.coef_], atol=0.01)


def test_senseless_combinations_are_refused_with_the_reason():
    def refused(*situation):
        return {name for name, optimizer in OPTIMIZERS.items() if optimizer.why_not(*situation)}

    assert refused(True, False) == set()
    assert refused(False, False) == {"sgd", "minibatch"}
    assert refused(True, True) == {"momentum", "nesterov", "newton"}
    with pytest.raises(InputError, match="rows"):
        run(surface("x^2"), "sgd")


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_an_optimizer_lists_exactly_the_settings_that_change_its_run(name):
    plain = run(squares(), name, 0.01, 5).theta(5)
    changing = set()
    for field in Settings.__struct_fields__:
        other = 3 if field in ("batch_size", "seed") else 0.5
        if (run(squares(), name, 0.01, 5, **{field: other}).theta(5) != plain).any():
            changing.add(field)
    assert changing == set(OPTIMIZERS[name].settings)


@pytest.mark.parametrize(
    "bad",
    [
        {"momentum": 1},
        {"beta1": -0.1},
        {"beta2": np.nan},
        {"rms_smoothing": 2},
        {"batch_size": 0},
        {"seed": -1},
        {"decay": np.inf},
    ],
)
def test_impossible_settings_are_refused(bad):
    check_settings(Settings())
    with pytest.raises(InputError):
        check_settings(Settings(**bad))
