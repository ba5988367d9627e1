"""Least squares, its scalings and its runs, against numpy, scikit-learn and exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model, preprocessing

from explorer.maths.descent import Descent
from explorer.maths.objectives.lasso import Lasso
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.plane import Plane
from explorer.maths.scaling import METHODS, fit_scaling
from explorer.maths.summary import summarise
from explorer.maths.terms import expand, polynomial_terms, term_count

seeds, methods = st.integers(0, 10**6), st.sampled_from(list(METHODS))
amounts = st.sampled_from([0.0, 0.3, 1.0])


def table(seed, features=2, rows=40):
    random = np.random.default_rng(seed)
    sizes = 10 ** random.uniform(-1, 2, features)
    x = (random.normal(size=(rows, features)) @ (np.eye(features) + 0.4) + 2) * sizes
    return x, x @ (random.normal(size=features) / sizes) + 3 + random.normal(size=rows)


def problem(x, y, method="zscore", amount=0.0, intercept=True, ridge=0.0):
    summary = summarise(x, y)
    scaling = fit_scaling(summary, METHODS[method], amount, intercept)
    return LeastSquares(summary, scaling, lambda: (x, y), ridge), scaling


def by_the_rule(design, y, theta, alpha, steps):
    thetas = [theta]
    for _ in range(steps):
        thetas.append(thetas[-1] - alpha / len(y) * design.T @ (design @ thetas[-1] - y))
    return np.array(thetas), ((np.array(thetas) @ design.T - y) ** 2).mean(axis=1) / 2


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("max", lambda x: preprocessing.MaxAbsScaler().fit_transform(x)),
        ("range", lambda x: x / np.ptp(x, axis=0)),
        ("mean", lambda x: (x - x.mean(axis=0)) / np.ptp(x, axis=0)),
        ("zscore", lambda x: preprocessing.StandardScaler().fit_transform(x)),
        ("zscore-sample", lambda x: (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)),
    ],
)
def test_each_scaling_is_its_formula(method, expected):
    x, y = table(1)
    x[:, 1] *= -1
    np.testing.assert_allclose(problem(x, y, method, 1.0)[1].apply(x), expected(x), atol=1e-12)


def test_whitening_is_the_symmetric_root_and_gives_a_round_bowl():
    x, y = table(2, features=3)
    objective, scaling = problem(x, y, "whiten", 1.0)
    np.testing.assert_allclose(np.cov(scaling.apply(x).T, bias=True), np.eye(3), atol=1e-12)
    root = scaling.matrix * x.std(axis=0)[:, None]
    np.testing.assert_allclose(root, root.T, atol=1e-12)
    assert objective.condition_number == pytest.approx(1)


def test_partial_scaling_subtracts_part_of_the_mean_and_divides_by_a_power():
    x, y = table(3)
    expected = (x - 0.3 * x.mean(axis=0)) / x.std(axis=0) ** 0.3
    np.testing.assert_allclose(problem(x, y, "zscore", 0.3)[1].apply(x), expected)


@given(seeds, methods, amounts, st.booleans())
def test_scaling_changes_the_coordinates_and_not_the_model(seed, method, amount, intercept):
    x, y = table(seed, features=3)
    objective, scaling = problem(x, y, method, amount, intercept)
    raw = np.column_stack([np.ones(len(y)), x])[:, 1 - intercept :]
    theta = np.random.default_rng(seed).normal(size=raw.shape[1])
    scaled = scaling.from_original(theta)
    np.testing.assert_allclose(scaling.design(x) @ scaled, raw @ theta, rtol=1e-8, atol=1e-8)
    assert objective.value(scaled) == pytest.approx(((raw @ theta - y) ** 2).mean() / 2)
    best = np.linalg.lstsq(raw, y)[0]
    np.testing.assert_allclose(scaling.to_original(objective.minimum), best, rtol=1e-7)


@given(seeds, methods, amounts, st.sampled_from([1e-4, 0.3, 0.5, 0.97, 1.05]))
def test_the_closed_form_equals_the_update_rule(seed, method, amount, share):
    x, y = table(seed)
    objective, scaling = problem(x, y, method, amount)
    design, start = scaling.design(x), np.random.default_rng(seed).normal(size=3)
    limit = 2 / np.linalg.eigvalsh(design.T @ design / len(y))[-1]
    assert objective.alpha_limit == pytest.approx(limit)
    run = Descent(objective, start, share * limit, 80)
    thetas, costs = by_the_rule(design, y, start, share * limit, 80)
    np.testing.assert_allclose(run.thetas(np.arange(81)), thetas, rtol=1e-7, atol=1e-9)
    np.testing.assert_allclose(run.costs(np.arange(81)), costs, rtol=1e-7)
    assert run.diverged == (share > 1)


@given(seeds, st.sampled_from([0.02, 0.4, 0.95]))
def test_steps_needed_and_the_stopping_test_match_a_loop(seed, share):
    x, y = table(seed)
    objective, scaling = problem(x, y, "zscore", 1.0)
    alpha = share * objective.alpha_limit
    costs = by_the_rule(scaling.design(x), y, np.zeros(3), alpha, 3000)[1]
    run = Descent(objective, np.zeros(3), alpha, 3000, tolerance=1e-3)
    assert run.steps_needed == np.argmax(costs <= 1.001 * objective.lowest)
    assert run.steps == np.argmax(-np.diff(costs) < 1e-3) + 1


def test_a_rise_never_passes_the_stopping_test_and_a_blow_up_ends_before_overflow():
    objective, _ = problem(*table(4))
    for factor in (1.5, 1e3, 1e90):
        run = Descent(objective, np.zeros(3), factor * objective.alpha_limit, 10**6, tolerance=1.0)
        assert not run.stopped_by_test
        assert 0 < run.steps < 200
        assert np.isfinite([run.cost(run.steps), *run.theta(run.steps)]).all()


@given(seeds, st.booleans())
def test_ridge_and_lasso_match_scikit_learn(seed, intercept):
    x, y = table(seed, features=4)
    strength = 10 ** np.random.default_rng(seed).uniform(-1, 1.5)
    ridge, scaling = problem(x, y, "zscore", 1.0, intercept, ridge=strength)
    squares, _ = problem(x, y, "zscore", 1.0, intercept)
    lasso = Lasso(squares, scaling.penalised * strength / len(y))
    tight = {"fit_intercept": intercept, "tol": 1e-13, "max_iter": 10**6}
    for ours, theirs, penalty in (
        (ridge, linear_model.Ridge(strength, **tight), lambda w: (w**2).sum() / 2),
        (lasso, linear_model.Lasso(strength / len(y), **tight), lambda w: np.abs(w).sum()),
    ):
        weights = theirs.fit(scaling.apply(x), y).coef_
        np.testing.assert_allclose(ours.minimum[-4:], weights, atol=1e-6)
        assert list(ours.minimum[-4:] == 0) == list(weights == 0)
        errors = theirs.predict(scaling.apply(x)) - y
        assert ours.lowest == pytest.approx(
            (errors**2).mean() / 2 + strength * penalty(weights) / 40
        )


def test_batches_average_to_the_whole_gradient():
    objective, _ = problem(*table(5), "mean", 1.0, ridge=3.0)
    theta = np.array([1.0, -2.0, 0.5])
    halves = [objective.gradient(theta, rows) for rows in np.arange(40).reshape(2, 20)]
    np.testing.assert_allclose(np.mean(halves, axis=0), objective.gradient(theta))


def exact_solution(x, y):
    rows = [
        [Fraction(1), *map(Fraction, row), Fraction(target)]
        for row, target in zip(x, y, strict=True)
    ]
    size = len(rows[0]) - 1
    system = [[sum(row[i] * row[j] for row in rows) for j in range(size + 1)] for i in range(size)]
    for i in range(size):
        system[i] = [value / system[i][i] for value in system[i]]
        for j in set(range(size)) - {i}:
            system[j] = [a - system[j][i] * b for a, b in zip(system[j], system[i], strict=True)]
    return [float(row[-1]) for row in system]


@pytest.mark.parametrize(
    "distort",
    [
        lambda x: x * (1e-12, 1e15),
        lambda x: x + np.array([1.7e9, 0]),
        lambda x: expand(x[:, :1] / x[:, 0].max() + 2, polynomial_terms(1, 7, True, False)),
    ],
    ids=["tiny and huge", "timestamp", "degree 7"],
)
def test_awkward_columns_keep_their_digits(distort):
    x, y = table(6)
    objective, _ = problem(x := distort(x), y)
    np.testing.assert_allclose(objective.minimum, exact_solution(x, y), rtol=1e-5)
    run = Descent(objective, np.zeros(x.shape[1] + 1), objective.suggested_alpha, 30)
    design = np.column_stack([np.ones(40), x])
    expected = by_the_rule(design, y, run.start, run.alpha, 30)[1]
    np.testing.assert_allclose(run.costs(np.arange(31)), expected, rtol=1e-5)


@pytest.mark.parametrize(
    ("columns", "redundant"),
    [(lambda a, b: [a, a, b], [0, 1]), (lambda a, b: [a, 0 * a + 7, b], [1])],
)
def test_a_flat_direction_gives_the_smallest_solution(columns, redundant):
    x, y = table(7)
    x = np.column_stack(columns(*x.T))
    objective, _ = problem(x, y)
    smallest = np.linalg.pinv(np.column_stack([np.ones(40), x])) @ y
    np.testing.assert_allclose(objective.minimum, smallest, rtol=1e-8)
    assert summarise(x, y).redundant == redundant


@given(seeds, amounts, st.booleans())
def test_the_plane_is_the_slice_of_the_true_cost(seed, amount, others_best):
    x, y = table(seed, features=3)
    objective, scaling = problem(x, y, "zscore", amount)
    plane, design = Plane(objective, objective.root, (3, 1), others_best), scaling.design(x)
    theta = np.random.default_rng(seed).normal(size=4)

    def cost(point):
        rest = y - design[:, [3, 1]] @ point
        held = np.linalg.lstsq(design[:, [0, 2]], rest)[0] if others_best else theta[[0, 2]]
        return ((design[:, [0, 2]] @ held - rest) ** 2).mean() / 2

    centre = plane.centre(theta)
    assert plane.value(theta[[3, 1]], theta) == pytest.approx(cost(theta[[3, 1]]))
    assert plane.radius(theta) ** 2 / 2 == pytest.approx(cost(theta[[3, 1]]) - cost(centre))


@pytest.mark.parametrize(("features", "degree"), [(1, 10), (2, 3), (3, 4)])
def test_polynomial_terms_are_in_scikit_learns_order(features, degree):
    x = np.abs(table(8, features)[0])
    terms = polynomial_terms(features, degree, products=True, roots=True)
    powers = preprocessing.PolynomialFeatures(degree, include_bias=False).fit_transform(x)
    np.testing.assert_allclose(expand(x, terms), np.hstack([powers, np.sqrt(x)]))
    assert len(terms) == term_count(features, degree, products=True, roots=True)
