import numpy as np
import pytest

from explorer import progress
from explorer.errors import Cancelled, InputError
from explorer.maths import stepping
from explorer.maths.optimizers import OPTIMIZERS, Settings
from explorer.scene.resolve.scaled_cost import cost_at
from tests.figures.painting import scene_of
from tests.maths.stand_ins import run, squares, surface


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_the_worked_step_is_the_step_taken(name):
    made = run(squares(), name, iterations=100, decay=0.01)
    for step in [99, 0, 41, 32]:
        named = made.explain(step)
        assert (named[0][0], named[-1][0]) == ("g", "move")
        np.testing.assert_array_equal(named[-1][1], made.theta(step + 1) - made.theta(step))


@pytest.mark.parametrize(("name", "weight"), [("momentum", 1), ("nesterov", 1.9), ("adam", None)])
def test_the_move_is_momentum_plus_gradient(name, weight):
    made = run(squares(), name, 0.05)
    named = dict(made.explain(7))
    weight = weight or 0.1 / (1 - 0.9**8) / (named["√v̂"] + 1e-8)
    np.testing.assert_allclose(named["move"], made.momentum_move(7) - 0.05 * weight * named["g"])
    assert not made.momentum_move(0).any()
    assert run(squares(), "rmsprop").momentum_move(7) is None


def test_each_epoch_uses_every_row_once_in_a_new_order():
    cost = squares()
    made = run(cost, "minibatch", 0.1)
    assert made.steps_per_epoch == 3
    first, second = (np.concatenate([made.batch(k + i) for i in range(3)]) for k in (0, 3))
    assert sorted(first) == sorted(second) == list(range(40))
    assert list(first) != list(second)
    np.testing.assert_array_equal(made.theta(1), -0.1 * cost.gradient(np.zeros(3), first[:16]))
    np.testing.assert_array_equal(made.theta(50), run(cost, "minibatch", 0.1, 50).theta(50))


def test_a_settled_run_keeps_its_length_without_the_work():
    made = run(surface("(x - 1)^2 + (y - 2)^2"), "gd", 0.5, 4_000_000)
    assert (made.steps, made.steps_needed) == (4_000_000, 1)
    assert list(made.theta(4_000_000)) == [1, 2]
    assert len(made._costs) < 100


@pytest.mark.parametrize("name", [name for name, rule in OPTIMIZERS.items() if rule.linear])
@pytest.mark.parametrize("decay", [0, 0.01])
@pytest.mark.parametrize(
    "options", ["", "--solve-intercept --ridge 5", "--degree 3", "--scaling zscore --degree 2"]
)
def test_leaps_land_where_single_steps_do(name, decay, options, monkeypatch):
    scene = scene_of(f"--sample houses {options}")
    cost, steps = cost_at(scene, scene.amount), np.arange(1301)
    how = {"iterations": 1300, "start": cost.from_original(None), "decay": decay}
    leapt = run(cost.objective, name, **how)
    monkeypatch.setattr(stepping, "_MOST_LEAPING", 0)
    walked = run(cost.objective, name, **how).thetas(steps)
    assert (np.abs(leapt.thetas(steps) - walked) <= 1e-10 * np.abs(walked).max(axis=0)).all()


@pytest.mark.parametrize("alpha", [3, 1e20, 1e300])
def test_a_leap_that_overflows_ends_as_single_steps_do(alpha, monkeypatch):
    cost = cost_at(scene_of("--sample houses"), 1.0).objective
    starts = None, cost.minimum
    leapt = [run(cost, "nesterov", alpha, 2000, start=start) for start in starts]
    monkeypatch.setattr(stepping, "_MOST_LEAPING", 0)
    walked = run(cost, "nesterov", alpha, 2000)
    assert (leapt[0].diverged, leapt[0].steps) == (True, walked.steps)
    assert (leapt[1].diverged, leapt[1].steps) == (False, 2000)


def test_a_run_too_long_to_keep_is_refused():
    with pytest.raises(InputError, match="1,999,999 steps"):
        run(squares(), "adam", 0.1, 2_000_000)


def test_steps_needed_is_the_last_arrival_not_the_first():
    cost = squares()
    made = run(cost, "momentum", 0.3)
    close = made.costs(np.arange(201)) - cost.lowest <= cost.allowed_excess
    assert close[made.steps_needed :].all()
    assert not close[made.steps_needed - 1]


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize("alpha", [1e6, 1e300])
def test_a_wild_run_stays_finite(name, alpha):
    made = run(squares(), name, alpha)
    assert made.diverged or name in ("adagrad", "rmsprop", "adam")  # their moves are bounded
    assert not made.left_domain
    steps = np.arange(made.steps + 1)
    assert np.isfinite(made.thetas(steps)).all()
    assert np.isfinite(made.costs(steps)).all()
    assert all(np.isfinite(vector).all() for _, vector in made.explain(made.steps))


def test_a_bounce_that_dies_down_is_not_divergence():
    made = run(squares(), "adam", 1000, 30)
    assert made.cost(1) > 1e4 * made.cost(0)
    assert not made.diverged


def test_a_run_can_be_declared_unstable():
    made = stepping.SteppedRun(
        squares(), np.zeros(3), 0.5, 50, 1, OPTIMIZERS["gd"], Settings(), stable=False
    )
    assert (made.diverged, made.converged, made.stopped_by_test) == (True, False, False)


def test_overflow_in_a_formula_is_divergence():
    made = run(surface("exp(x^2) - exp(y^2)/9"), "gd", 1, start=[2, 0])
    assert (made.diverged, made.left_domain, made.steps) == (True, False, 0)


@pytest.mark.parametrize("iterations", [4, 5, 100])
@pytest.mark.parametrize("text", ["x + 0 ln(x - 0.5)", "x + 0 sqrt(x)", "x + sqrt(x) sqrt(x) - x"])
def test_a_run_ends_on_its_last_step_inside_the_domain(text, iterations):
    made = run(surface(text), "gd", 1, iterations, start=[4, 0])
    last = 4 if "0 sqrt" in text else 3  # at x = 0 the third has a value but no slope
    assert (made.steps, made.left_domain, made.diverged) == (last, iterations > last, False)


def test_a_start_outside_the_domain_is_refused():
    with pytest.raises(InputError, match="start"):
        run(surface("ln(x)"), "adam", start=[-1, 0])


@pytest.mark.parametrize(("name", "alpha"), [("gd", 0.02), ("momentum", 0.3), ("minibatch", 0.05)])
def test_the_stopping_test_takes_the_first_small_fall_over_an_epoch(name, alpha):
    whole, stopped = (run(squares(), name, alpha, 400, tolerance=limit) for limit in (None, 1e-3))
    falls = -np.diff(whole.costs(np.arange(0, 401, whole.steps_per_epoch)))
    assert stopped.stopped_by_test
    assert stopped.steps == (1 + np.argmax((falls >= 0) & (falls < 1e-3))) * whole.steps_per_epoch


def test_a_rise_never_passes_the_stopping_test():
    assert not run(surface("x^2"), "gd", 1.0001, start=[1, 0], tolerance=1).stopped_by_test


def test_a_long_run_can_be_cancelled():
    def cancel(share):
        assert 0 < share < 1
        raise Cancelled

    with progress.reporting_to(cancel), pytest.raises(Cancelled):
        run(squares(), "sgd", iterations=100_000)
