import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from explorer.maths.objectives.logistic import Logistic
from explorer.maths.objectives.logistic_minimum import Minimum
from explorer.maths.scaling import Scaling
from tests.maths.stand_ins import numerical_derivative, run


def classes(seed=0, rows=120):
    random = np.random.default_rng(seed)
    design = np.column_stack([np.ones(rows), random.normal(size=(rows, 3))])
    return design, (design @ [0.5, 2, -1, 0] + random.logistic(size=rows) > 0).astype(float)


def logistic(design, y, ridge=0.0, lasso=0.0, guess=None):
    weights = np.sign(np.arange(design.shape[1])) / len(y)
    return Logistic(design, y, ridge * weights, lasso * weights, guess)


@given(st.integers(0, 10**6), st.sampled_from([0, 5]))
def test_derivatives_equal_numerical_ones(seed, ridge):
    cost = logistic(*classes(seed, 30), ridge)
    theta = np.random.default_rng(seed).normal(size=4) * 3
    np.testing.assert_allclose(
        cost.gradient(theta), numerical_derivative(cost.value, theta), atol=1e-8
    )
    np.testing.assert_allclose(
        cost.hessian(theta), numerical_derivative(cost.gradient, theta), atol=1e-8
    )


def test_a_batch_gradient_is_the_gradient_of_those_rows():
    design, y = classes()
    rows, theta, ridge = np.array([5, 77, 3]), np.arange(4.0), np.full(4, 0.1)
    whole, part = (Logistic(design[r], y[r], ridge, np.zeros(4)) for r in (slice(None), rows))
    np.testing.assert_allclose(whole.gradient(theta, rows), part.gradient(theta))


@pytest.mark.parametrize(("ridge", "lasso"), [(0, 0), (4, 0), (0, 8), (3, 6)])
def test_the_minimum_equals_scikit_learns(ridge, lasso):
    design, y = classes()
    cost, penalty = logistic(design, y, ridge, lasso), ridge + lasso or 1e-12
    oracle = LogisticRegression(
        C=1 / penalty,
        l1_ratio=lasso / penalty,
        solver="saga",
        tol=1e-10,
        max_iter=9999,
        random_state=0,
    ).fit(design[:, 1:], y)
    np.testing.assert_allclose(cost.minimum, [*oracle.intercept_, *oracle.coef_[0]], atol=1e-6)
    assert (cost.minimum[3] == 0) == (lasso > 0)
    assert np.mean(cost.minimum @ cost.signed > 0) == oracle.score(design[:, 1:], y)
    theta = cost.minimum[1:]
    fine = (ridge * theta @ theta / 2 + lasso * np.abs(theta).sum()) / len(y)
    assert cost.lowest == pytest.approx(log_loss(y, oracle.predict_proba(design[:, 1:])) + fine)
    assert run(cost, "gd").converged


@given(st.integers(0, 10**6), st.sampled_from([0, 1e-3, 2]), st.sampled_from([0, 1e-3, 2]))
def test_the_minimum_is_optimal_in_any_units_and_from_any_guess(seed, ridge, lasso):
    design, y = classes(seed)
    random = np.random.default_rng(seed)
    design[:, 1:] = (design[:, 1:] + [0, 1000, 10]) * 10.0 ** random.integers(-6, 9, 3)
    cost = logistic(design, y, ridge, lasso)
    slope, theta = cost.gradient(cost.minimum), cost.minimum
    unmet = np.where(
        theta == 0, np.abs(slope) - cost.lasso, np.abs(slope + cost.lasso * np.sign(theta))
    )
    assert cost.attained
    assert (unmet < 1e-8 * np.abs(design).max(axis=0)).all()
    for guess in (theta * 1.3, random.normal(size=4) * 1e9):
        assert logistic(design, y, ridge, lasso, guess).lowest == pytest.approx(cost.lowest, 1e-9)


def test_raw_powers_fit_as_well_as_centred_ones():
    design, y = classes()
    raw, centred = (
        np.vander(x, 5, increasing=True) for x in (1970 + 30 * design[:, 1], design[:, 1])
    )
    assert logistic(raw, y).lowest == pytest.approx(logistic(centred, y).lowest, 1e-7)


@pytest.mark.parametrize("lasso", [0, 3])
def test_flat_directions_get_the_smallest_norm(lasso):
    design, y = classes()
    single = logistic(design, y, lasso=lasso).minimum
    cost = logistic(np.column_stack([design, design[:, 1], 0 * y]), y, lasso=lasso)
    expected = [single[0], single[1] / 2, *single[2:], single[1] / 2, 0]
    np.testing.assert_allclose(cost.minimum, expected, atol=1e-7)
    assert cost.condition_number == np.inf


def test_separable_classes_have_no_minimum_until_there_is_a_penalty():
    design, _ = classes()
    y = (design[:, 1] > 0.2).astype(float)
    cost = logistic(design, y)
    assert (cost.attained, cost.lowest, np.mean(cost.minimum @ cost.signed > 0)) == (False, 0, 1)
    assert 1e-4 < cost.value(cost.minimum) < 0.01
    np.testing.assert_array_equal(logistic(design, y, guess=9 * cost.minimum).minimum, cost.minimum)
    assert logistic(design, y, ridge=1e-6).attained
    assert logistic(design, y, lasso=1e-6).attained


def test_classes_that_only_touch_have_an_infimum_above_zero():
    design = np.column_stack([np.ones(6), [1, 2, 3, 3, 4, 5]])
    cost = logistic(design, np.array([0.0, 0, 0, 1, 1, 1]))
    assert not cost.attained
    assert cost.lowest == pytest.approx(2 * np.log(2) / 6)
    assert cost.value(cost.minimum) < cost.lowest + 0.01
    assert np.abs(cost.minimum).max() < 30


@pytest.mark.parametrize("penalty", [{}, {"ridge": 1}, {"lasso": 1}])
def test_a_single_class_sends_the_intercept_away(penalty):
    cost = logistic(classes()[0], np.ones(120), **penalty)
    assert (cost.attained, cost.lowest) == (False, 0)


@pytest.mark.parametrize("size", [1e3, 1e100, 1.7e308])
def test_nothing_overflows(size):
    cost, theta = logistic(*classes(), 1, 1), size * np.array([1.0, -1, 1, -1])
    for method in (cost.value, cost.gradient, cost.hessian):
        assert np.isfinite(method(theta)).all()


def test_a_grid_of_values_equals_single_ones():
    cost = logistic(*classes(), 1, 1)
    grid = np.random.default_rng(0).normal(size=(30, 20, 4))
    np.testing.assert_allclose(cost.value(grid), np.apply_along_axis(cost.value, 2, grid))


@pytest.mark.parametrize("noise", [0, 1])
def test_a_rescaled_minimum_is_the_one_that_a_search_finds(noise):
    random = np.random.default_rng(0)
    x = random.normal(size=(80, 2))
    y = 1.0 * (x.sum(axis=1) + noise * random.logistic(size=80) > 0)
    x = x * (300, 0.01) + (5000, 0)
    matrix = np.array([[0.003, 0.001], [20, 90]])
    scaling = Scaling(x.mean(axis=0), matrix, np.linalg.inv(matrix))
    hint = logistic(np.column_stack([np.ones(80), x]), y).hint_for(scaling)
    told, searched = (logistic(scaling.design(x), y, guess=each) for each in (hint, None))
    assert isinstance(hint, Minimum) and told.attained == searched.attained == bool(noise)
    assert told.minimum == pytest.approx(searched.minimum, rel=1e-7)
    assert told.root.T @ told.root == pytest.approx(searched.hessian(searched.minimum), rel=1e-6)
