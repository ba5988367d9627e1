"""The numbers of the step, solution and prediction views, against plain numpy and scikit-learn."""

import json

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.side_views.bowl import quick_cost
from explorer.scene.side_views.step import worked_step
from explorer.text.notation import NOTATIONS
from explorer.wording.report import report
from tests.figures.painting import scene_of


def result_of(arguments):
    return resolve(scene_of(arguments))


def view_of(arguments):
    """The view as the command line prints it, and the training rows."""
    result = result_of(arguments)
    printed = json.dumps(report(result, NOTATIONS["theta"]), allow_nan=False)
    return json.loads(printed)["view"], result.problem.training


def standardised(x):
    return np.column_stack([np.ones(len(x)), (x - x.mean(axis=0)) / x.std(axis=0)])


def test_a_plain_step_is_the_textbooks():
    view, rows = view_of("--view step --scaling zscore --alpha 0.1 --iterations 3 --row 7")
    x, theta = standardised(rows.x), np.array(view["theta"])
    gradient = x.T @ (x @ theta - rows.y) / len(x)
    new = theta - 0.1 * gradient
    assert view["gradient"] == pytest.approx(gradient)
    assert view["descent"] == pytest.approx(0.1 * gradient)
    assert view["new_theta"] == pytest.approx(new)
    assert view["new_cost"] == pytest.approx(np.mean((x @ new - rows.y) ** 2) / 2)
    assert (view["h"], view["y"]) == pytest.approx((x[6] @ theta, rows.y[6]))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_each_rule_leads_to_the_runs_next_step(optimizer):
    plotted = result_of(f"--scaling zscore --optimizer {optimizer} --decay 0.5").main_runs[-1]
    for step in (0, 4):
        worked = worked_step(plotted, step)
        assert worked.alpha == pytest.approx(plotted.run.alpha / (1 + step / 2))
        assert worked.theta - worked.descent == pytest.approx(plotted.run.theta(step + 1))


@pytest.mark.parametrize("optimizer", ["gd", "sgd"])
def test_a_solved_intercept_takes_no_step_and_the_weights_see_centred_features(optimizer):
    view, rows = view_of(f"--view step --solve-intercept --optimizer {optimizer} --iterations 2")
    used = [view["batch"]["first_row"] - 1] if "batch" in view else slice(None)
    errors = (view["theta"][0] + rows.x @ view["theta"][1:] - rows.y)[used]
    centred = (rows.x - rows.x.mean(axis=0))[used]
    assert view["gradient"][1:] == pytest.approx(errors @ centred / len(errors))
    assert view["descent"][0] == 0
    assert view["new_theta"][0] == pytest.approx(np.mean(rows.y - rows.x @ view["new_theta"][1:]))


def test_adam_can_be_checked_by_hand():
    view, _ = view_of("--view step --scaling zscore --optimizer adam --alpha 2 --iterations 4")
    g, own = np.array(view["gradient"]), {k: np.array(v) for k, v in view["workings"].items()}
    m, v = 0.9 * own["old m"] + 0.1 * g, 0.999 * own["old v"] + 0.001 * g**2
    assert own["m"] == pytest.approx(m)
    assert view["descent"] == pytest.approx(2 * m / (1 - 0.9**5) / np.sqrt(v / (1 - 0.999**5)))


def test_a_stochastic_step_names_the_row_that_it_used():
    view, rows = view_of("--view step --scaling zscore --optimizer sgd --iterations 65")
    batch = view["batch"]
    x, y = standardised(rows.x)[batch["first_row"] - 1], rows.y[batch["first_row"] - 1]
    assert (batch["epoch"], batch["number"], batch["of"]) == (2, 6, 60)
    assert view["gradient"] == pytest.approx((x @ view["theta"] - y) * x)


def test_lasso_shrinks_the_weights_but_not_past_zero():
    view, _ = view_of("--view step --scaling zscore --lasso 600 --moons 1 --alpha 0.3")
    assert view["shrink"][:3] == pytest.approx([0, 3, 3])
    assert view["shrink"][3] == pytest.approx(-view["descent"][3])
    assert view["new_theta"][3] == 0


@pytest.mark.parametrize("more", ["", "--no-intercept", "--hold-out 0.3 --degree 2"])
def test_the_matrices_are_those_of_the_rows(more):
    view, rows = view_of(f"--view solution --sample ames {more}")
    x = rows.x if "intercept" in more else np.column_stack([np.ones(len(rows.y)), rows.x])
    assert np.array(view["xtx"]) == pytest.approx(x.T @ x)
    assert view["xty"] == pytest.approx(x.T @ rows.y)


def test_ridge_is_solved_in_the_scaled_units():
    view, rows = view_of("--view solution --sample houses-five --scaling zscore --ridge 500")
    fitted = Ridge(500).fit(standardised(rows.x)[:, 1:], rows.y)
    solved = np.linalg.solve(view["xtx"] + view["ridge"] * np.diag([0] + [1] * 5), view["xty"])
    assert view["solution"] == pytest.approx([fitted.intercept_, *fitted.coef_])
    assert view["solution"] == pytest.approx(solved)


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        ("--scaling zscore", "Only the units differ"),
        ("--scaling zscore --iterations 2", "in units, and because descent has not converged yet"),
        ("--scaling zscore --iterations 18", "close enough to count as converged"),
        ("--solve-intercept --iterations 50", "not yet settled to 1%"),
        ("--iterations 100000", "The two θ agree"),
        ("--alpha 1", "differ because descent diverges"),
    ],
)
def test_why_the_two_differ(arguments, answer):
    assert answer in view_of(f"--view solution {arguments}")[0]["why_different"]


def test_a_sampled_bowl_with_the_intercept_solved_is_close_to_the_true_one(tmp_path):
    random, table = np.random.default_rng(0), tmp_path / "many.csv"
    x = random.normal(5, 1, (4000, 2))
    y = x @ (1, -2) + 5 + random.logistic(size=len(x)) > 0
    np.savetxt(table, np.column_stack([x, y]), delimiter=",", header="a,b,y", comments="")
    cost = result_of(f"{table} --model logistic --solve-intercept").main_runs[0].scaled_cost
    objective = cost.objective
    thetas = objective.minimum + np.array([[0, 0, 0], [0, 1, 0], [0, -1, 2]])
    heights = quick_cost(cost, objective.minimum)(thetas)
    assert heights[0] == pytest.approx(objective.lowest)
    assert heights == pytest.approx(objective.value(objective.with_best_intercept(thetas)), rel=0.1)


def test_a_singular_matrix_names_its_columns(tmp_path):
    table = tmp_path / "twice.csv"
    table.write_text("feet,inches,y\n1,12,3\n2,24,4\n4,48,9\n7,84,11\n")
    view, _ = view_of(f"{table} --view solution --features feet inches --target y")
    assert "feet and inches" in view["singular"]
    assert view["solution"] == pytest.approx(np.linalg.pinv(view["xtx"], 1e-12) @ view["xty"])


def test_operations_follow_the_stated_formulas():
    here, _, huge = view_of("--view solution --scaling zscore")[0]["operations"]
    assert (here["normal_equation"], here["descent"]) == (27 + 60 * 9, here["steps"] * 180)
    assert huge["m"] == huge["n"] and huge["descent"] < huge["normal_equation"]
    assert view_of("--view solution --alpha 1")[0]["operations"][0]["descent"] is None


def test_a_prediction_scales_with_the_training_rows():
    view, rows = view_of(
        "--view predict --scaling zscore --degree 2 --hold-out 0.3 --iterations 99999 --predict 9 7"
    )
    model = make_pipeline(
        PolynomialFeatures(include_bias=False), StandardScaler(), LinearRegression()
    ).fit(rows.features, rows.y)
    assert view["shift"][1:] == pytest.approx(model[1].mean_)
    assert view["divisor"][1:] == pytest.approx(model[1].scale_)
    assert view["prediction"] == pytest.approx(model.predict([[9, 7]])[0])
    forgetful = model[2].predict(model[0].transform([[9, 7]]))[0]
    assert view["prediction_unscaled"] == pytest.approx(forgetful)
    assert view["outside_range"] == ["bedrooms"]


def test_a_classifier_predicts_a_probability_and_a_class():
    view, rows = view_of(
        "--view predict --sample penguin-sex --scaling zscore --iterations 2000 --predict 3800 17"
    )
    model = make_pipeline(StandardScaler(), LogisticRegression(C=1e12, tol=1e-10))
    chance = model.fit(rows.x, rows.y).predict_proba([[3800, 17]])[0, 1]
    assert view["prediction"] == pytest.approx(chance, rel=1e-4)
    assert (view["class"], view["class_unscaled"]) == ("female", "male")
