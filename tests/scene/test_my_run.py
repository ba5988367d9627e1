"""Students' own code, with its usual mistakes, and what the product says about its steps."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.cli.main import main
from explorer.errors import InputError
from explorer.lecture.file import load_lecture, save_lecture
from explorer.lecture.slides import Lecture, Slide
from explorer.scene.my_run import (
    data_or_run,
    is_my_run,
    own_settings,
    with_my_run,
    with_own_settings,
)
from explorer.scene.resolve.companions import my_finding
from explorer.scene.sources import sample_data
from explorer.tables.history import history_of, read_history
from tests.figures.painting import scene_of

TABLE = sample_data("auto-mpg").source.table
RAW = np.column_stack([TABLE.column(name).values for name in ("weight (lb)", "horsepower")])
Y = TABLE.column("mpg").values
Z = (RAW - RAW.mean(axis=0)) / RAW.std(axis=0)


def descend(
    x=Z, y=Y, alpha=0.001, steps=40, start=(0, 0, 0), bug=None, link=lambda z: z, kind=float
):
    x, theta, history = np.column_stack([np.ones(len(x)), x]), np.array(start, kind), []

    def gradient():
        return x.T @ (link(x @ theta) - y) / (1 if bug == "no_mean" else len(y))

    for step in range(steps + 1):
        history.append(theta.copy())
        if bug == "one_at_a_time":
            for j in range(3):
                theta[j] -= alpha * gradient()[j]
        elif bug == "intercept_stuck":
            theta[1:] -= alpha * gradient()[1:]
        elif bug == "unknown" and step >= 6:
            theta -= alpha * gradient() * (1, 1, 0.3)
        else:
            theta[:] = theta - alpha * gradient() * {"factor_two": 2, "uphill": -1}.get(bug, 1)
    return np.array(history)


@pytest.fixture
def judged(tmp_path, capsys):
    def judge(history, options="--scaling zscore --alpha 0.001", form="%.18e"):
        path = tmp_path / "history.csv"
        if isinstance(history, str):
            path.write_text(history, encoding="utf-8")
        else:
            np.savetxt(path, history, fmt=form, delimiter=",")
        words = ["run", "--sample", "auto-mpg", *options.split(), "--my-run", str(path), "--json"]
        assert main(words) == 0
        return json.loads(capsys.readouterr().out)["my_run"]

    return judge


BUGS = ["no_mean", "factor_two", "uphill", "one_at_a_time", "intercept_stuck"]


@pytest.mark.parametrize("form", ["%.18e", "%.8f", "%.4g", "%.3f"])
@pytest.mark.parametrize("start", [(0, 0, 0), (0.5488135, 0.71518937, -0.60276338)])
@pytest.mark.parametrize("bug", [None, *BUGS])
def test_each_mistake_is_named_however_the_numbers_are_rounded(judged, bug, start, form):
    alpha = 0.002 if bug == "no_mean" else 0.1
    found = judged(
        descend(alpha=alpha, start=start, bug=bug), f"--scaling zscore --alpha {alpha}", form
    )
    assert (found["finding"], found["first_difference"]) == ((bug, 1) if bug else ("agrees", None))


@pytest.mark.parametrize("form", ["%.18e", "%.5g"])
@pytest.mark.parametrize("bug", [None, "uphill", "one_at_a_time", "intercept_stuck"])
def test_another_rate_is_found_with_or_without_a_mistake(judged, bug, form):
    found = judged(descend(alpha=0.035, bug=bug), form=form)
    assert (found["finding"], found["alpha"]) == (bug or "other_alpha", 0.035)


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        (Z * (1 - 1 / len(Z)) ** 0.5, Y, "m − 1"),
        ((RAW - RAW.min(axis=0)) / np.ptp(RAW, axis=0), Y, "(x − min)"),
        (RAW, Y, "not scaled"),
        (Z, (Y - Y.mean()) / Y.std(), "y too"),
    ],
)
def test_another_scaling_is_named(judged, x, y, words):
    found = judged(descend(x, y))
    assert found["finding"] == "other_scaling" and words in found["verdict"]


def test_what_fits_no_guess_is_worked_out_at_its_first_difference(judged):
    history, right = descend(alpha=0.1, bug="unknown"), descend(alpha=0.1)
    found = judged(history, "--scaling zscore --alpha 0.1")
    assert (found["finding"], found["first_difference"], found["alpha"]) == ("unknown", 7, None)
    should, yours = (f"{each[7, 2]:.4g}".replace("-", "−") for each in (right, history))
    assert (
        found["reason"].startswith("θ₂ should be")
        and f"= {should}; yours is {yours}." in found["reason"]
    )


def test_noise_is_never_given_a_name(judged):
    random = np.random.default_rng(0)
    for _ in range(4):
        history = descend(alpha=0.1) * random.normal(1, 0.01, (41, 3))
        assert judged(history, "--scaling zscore --alpha 0.1", "%.4f")["finding"] == "unknown"


def costs_of(history):
    return ((np.column_stack([np.ones(len(Z)), Z]) @ history.T - Y[:, None]) ** 2).mean(axis=0) / 2


RIGHT = descend(alpha=0.1, steps=30)
ROWS = list(zip(range(31), RIGHT, costs_of(RIGHT), strict=True))
PRINTOUTS = {
    "list": str(RIGHT.tolist()),
    "array": str(RIGHT),
    "repr": repr(RIGHT.astype(np.float32)),
    "list of arrays": str(list(RIGHT)),
    "column vectors": str([theta[:, None] for theta in RIGHT]),
    "tuples": str([tuple(theta) for theta in RIGHT]),
    "pairs of w and b": str([(theta[1:], theta[0]) for theta in RIGHT]),
    "a pair a line": "\n".join(str((theta[1:], float(theta[0]))) for theta in RIGHT),
    "unfilled rows": str(np.vstack([RIGHT, np.zeros((9, 3))]).tolist()),
    "unfilled, with steps": "\n".join(
        f"{k},{a},{b},{c}" for k, (a, b, c) in enumerate([*RIGHT, *np.zeros((9, 3))])
    ),
    "a print a step": "\n".join(map(str, RIGHT)),
    "with steps": "\n".join(f"{k},{a},{b},{c}" for k, (a, b, c), _ in ROWS),
    "with J": "\n".join(f"{a} {b} {c} {j}" for _, (a, b, c), j in ROWS),
    "named": "J;iter;w1;w2;b\n" + "\n".join(f"{j};{k};{b};{c};{a}" for k, (a, b, c), j in ROWS),
    "b last": "\n".join(f"{b},{c},{a}" for _, (a, b, c), _ in ROWS),
    "log": "Training\n"
    + "\n".join(
        f"Iteration {k:4}: Cost {j:0.2e} w: {t[1:]}, b:{t[0]: 0.5e}" for k, t, j in ROWS[::10]
    ),
}


@pytest.mark.parametrize("kind", PRINTOUTS)
def test_a_history_reads_however_it_was_printed(judged, kind):
    found = judged(PRINTOUTS[kind], "--scaling zscore --alpha 0.1")
    assert found["finding"] == "agrees" and "30 steps" in found["verdict"]
    assert "J" not in found["reason"]


def test_pairs_of_weights_and_intercept_are_taken_from_python():
    pairs = [(theta[1:], theta[0]) for theta in RIGHT]
    found = explorer.descend(RAW, Y, scaling="zscore", alpha=0.1, my_run=pairs).my_run
    assert found.finding == "agrees"


def test_a_listed_cost_is_checked_too(judged):
    for factor, words in ((2, "Your J is 2× ours"), (1.3, "not the cost")):
        history = np.column_stack([RIGHT, factor * costs_of(RIGHT)])
        assert words in judged(history, "--scaling zscore --alpha 0.1")["reason"]


def test_a_run_that_overflows_is_still_judged(judged):
    with np.errstate(all="ignore"):
        history = descend(alpha=0.1, steps=400, bug="no_mean")
    assert not np.isfinite(history).all()
    assert judged(history, "--scaling zscore --alpha 0.1")["finding"] == "no_mean"


A = np.column_stack([np.ones(len(RAW)), RAW])
RAW_LIMIT = 2 / np.linalg.eigvalsh(A.T @ A / len(A))[-1]


def overflowing():
    with np.errstate(all="ignore"):
        return descend(RAW, alpha=40 * RAW_LIMIT, steps=300)


def test_right_code_that_diverges_is_told_why_and_the_cure_works(judged):
    found = judged(overflowing(), f"--alpha {40 * RAW_LIMIT}")
    assert found["verdict"] == "Your code is right, but it diverges: α is 40× the limit."
    alpha = float(re.match(r"Z-score the features and take α = ([\d.]+)", found["reason"])[1])
    best = np.linalg.lstsq(np.column_stack([np.ones(len(Z)), Z]), Y, rcond=None)[0]
    assert descend(alpha=alpha, steps=200)[-1] == pytest.approx(best, rel=1e-3)


def as_saved(rows, form):
    if form == "printed":
        return "\n".join(map(str, rows))
    text = io.StringIO()
    if form == "pandas":
        pd.DataFrame(rows).to_csv(text, lineterminator="\n")  # which leaves NaN empty
    else:
        np.savetxt(text, rows, delimiter=",")
    return text.getvalue()


@pytest.mark.parametrize("form", ["savetxt", "pandas", "printed"])
def test_a_cost_that_overflows_first_does_not_shorten_the_run(judged, form):
    with np.errstate(all="ignore"):
        history = overflowing()
        costs = ((A @ history.T - Y[:, None]) ** 2).mean(axis=0) / 2
    assert np.isinf(history).any() and np.isnan(history[-1]).all()
    found = judged(as_saved(np.column_stack([history, costs]), form), f"--alpha {40 * RAW_LIMIT}")
    assert found == judged(history, f"--alpha {40 * RAW_LIMIT}")
    assert found == judged(history.T, f"--alpha {40 * RAW_LIMIT}")


@pytest.mark.parametrize("form", ["savetxt", "pandas", "printed"])
@pytest.mark.parametrize("alpha", [0.01, 3e-5])
def test_a_logistic_cost_may_be_nan_while_theta_goes_on(tmp_path, alpha, form):
    light = (Y > 23).astype(float)
    with np.errstate(all="ignore"):
        history = descend(RAW, 1 - light, alpha, link=lambda s: 1 / (1 + np.exp(-s)), steps=12)
        p = 1 / (1 + np.exp(-history @ A.T))
        costs = -((1 - light) * np.log(p) + light * np.log(1 - p)).mean(axis=1)
    (given := tmp_path / "run.txt").write_text(as_saved(np.column_stack([history, costs]), form))
    run = explorer.descend(RAW, 1 - light, model="logistic", alpha=alpha, my_run=given)
    assert (run.steps, run.my_run.finding) == (12, "agrees")
    assert f"Your J is not finite at step {np.isfinite(costs).argmin()}," in run.my_run.reason


def test_rows_that_numpy_prints_with_and_without_exponents_agree(judged):
    history = descend(alpha=0.001, start=(0, 0.0625, 0), steps=60)
    text = "\n".join(
        np.array2string(row, formatter={"float": "{:.8e}".format} if k < 5 else None)
        for k, row in enumerate(history)
    )
    assert judged(text)["finding"] == "agrees"


def test_forgotten_scaling_that_diverges_is_not_called_right(judged):
    found = judged(overflowing(), f"--scaling zscore --alpha {40 * RAW_LIMIT}")
    assert found["verdict"] == "Your run diverges: its features are not scaled."
    assert "40× the limit" in found["reason"] and "right" not in found["reason"]


@pytest.mark.parametrize(
    ("x", "scaling", "alpha", "fate", "cure"),
    [
        (RAW, "none", 1e-7, "creeps", "Z-score"),
        (Z, "zscore", 0.001, "creeps", "Take α"),
        (Z, "zscore", 1.07, "zigzags", "Take α"),
        (Z, "zscore", 1.5, "diverges", "Take α"),
    ],
)
def test_right_code_that_gets_nowhere_is_given_a_cure(judged, x, scaling, alpha, fate, cure):
    found = judged(descend(x, alpha=alpha), f"--scaling {scaling} --alpha {alpha}")
    assert found["verdict"].startswith(f"Your code is right, but it {fate}:")
    assert found["finding"] == "agrees" and found["reason"].startswith(cure)


def test_scaling_that_the_plot_lacks_is_to_be_turned_on(judged):
    assert "Turn Scaling on, with z-score" in judged(RIGHT, "--alpha 0.1")["reason"]
    found = judged(descend(alpha=0.1, bug="uphill"), "")
    assert found["finding"] == "uphill" and "(x − μ) / σ" in found["reason"]


@pytest.mark.parametrize(
    ("history", "finding", "words"),
    [
        (descend(alpha=0.1, steps=200)[::10], "agrees", "10 steps apart"),
        (descend(alpha=0.1, steps=200)[[0, *range(1, 200, 20)]], "agrees", "20 steps apart"),
        (descend(alpha=0.03, steps=200)[::5], "other_alpha", "5 steps apart"),
        (descend(alpha=0.1, kind=int), "integers", "whole numbers"),
        (descend(alpha=0.3, kind=int), "integers", "α is 0.3"),
        (descend((RAW - RAW.mean()) / RAW.std(), alpha=0.1), "no_axis", "axis=0"),
        (descend((RAW - RAW.min()) / np.ptp(RAW), alpha=0.1), "no_axis", "axis=0"),
        (descend((RAW - RAW.mean(axis=0)) / RAW.std(), alpha=0.1), "no_axis", "axis=0"),
        (descend(Z / RAW.std(axis=0), alpha=0.1), "other_scaling", "variance"),
        (np.tile(descend(alpha=0.5, steps=900)[-1], (9, 1)), "same_rows", "theta.copy()"),
        (RIGHT[[0, -1, -1, -1, -1]], "same_rows", "every later row"),
        (RIGHT[:, 1:], "intercept_stuck", "column of ones"),
        (np.column_stack([range(31), RIGHT[:, 1:]]), "intercept_stuck", "it has no θ₀"),
        (RIGHT.T, "agrees", "30 steps"),
    ],
)
def test_other_usual_histories_are_recognised_and_named(judged, history, finding, words):
    found = judged(history, "--scaling zscore --alpha 0.1")
    assert found["finding"] == finding and words in found["verdict"] + found["reason"]
    assert is_my_run(scene_of("--sample auto-mpg"), history_of(history))


def test_a_rate_that_is_m_times_a_round_one_is_pointed_out(judged):
    summed = descend(alpha=0.01, bug="no_mean")
    assert "3.92 is 0.01 × m" in judged(summed, "--scaling zscore")["reason"]
    found = judged(descend(alpha=3.92, bug="uphill"), "--scaling zscore --alpha 0.01")
    assert found["finding"] == "uphill" and "0.01 × m: 1/m is missing" in found["reason"]


@pytest.mark.parametrize(
    ("options", "history", "taken", "finding"),
    [
        ("", RIGHT, ("zscore", 0.1), "agrees"),
        ("", descend(alpha=0.1, bug="uphill"), ("zscore", 0.1), "uphill"),
        ("", descend(alpha=0.01, bug="no_mean"), ("zscore", None), "other_alpha"),
        ("--alpha 0.01", descend(alpha=0.01, bug="no_mean"), ("zscore", 0.01), "no_mean"),
        ("--scaling zscore --alpha 0.3", RIGHT, (None, None), "other_alpha"),
        ("--scaling zscore", descend(RAW, alpha=0.1, steps=5), (None, 0.1), "other_scaling"),
        ("", descend(alpha=0.1, bug="unknown"), (None, None), "unknown"),
    ],
)
def test_settings_are_taken_on_only_where_that_hides_no_mistake(options, history, taken, finding):
    scene, history = scene_of(f"--sample auto-mpg {options}"), history_of(history)
    assert own_settings(scene, history)[:2] == taken
    scene = with_own_settings(scene, history, own_settings(scene, history))
    assert my_finding(scene).kind == finding


@pytest.mark.parametrize(("alpha", "fate"), [(0.01, "bounces"), (1e-8, "creeps")])
def test_a_right_logistic_run_on_raw_features_is_told_how_it_fares(alpha, fate):
    light = (Y > 23).astype(float)
    with np.errstate(over="ignore"):
        history = descend(RAW, light, alpha, link=lambda s: 1 / (1 + np.exp(-s)), steps=6)
    found = explorer.descend(RAW, light, model="logistic", alpha=alpha, my_run=history).my_run
    assert found.verdict.startswith(f"Your code is right, but it {fate}")
    assert found.reason.startswith("Z-score")


def test_logistic_runs_and_numpy_files_are_judged(tmp_path):
    scene = scene_of("--sample penguin-sex --scaling zscore --alpha 0.5")
    table = scene.data.source.table
    rows = np.column_stack([table.column(n).values for n in (*scene.data.features, "sex")])
    rows = rows[np.isfinite(rows).all(axis=1)]
    z = (rows[:, :2] - rows[:, :2].mean(axis=0)) / rows[:, :2].std(axis=0)
    history = descend(z, rows[:, 2], 0.5, bug="one_at_a_time", link=lambda s: 1 / (1 + np.exp(-s)))
    np.save(tmp_path / "run.npy", history[..., None])
    assert (
        my_finding(with_my_run(scene, read_history(tmp_path / "run.npy"))).kind == "one_at_a_time"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (str(np.zeros((2000, 3))), "leaves out steps"),
        (str(RIGHT[:, :2].tolist()), "2 numbers for each step, and this model has 3"),
        (str(costs_of(RIGHT).tolist()), "has 1 number for each step.*record θ as well"),
        (str(descend(alpha=0.1, bug="unknown").T.tolist()), r"history\.T"),
        ("[[0, 0, 0]]", "two rows"),
        ("[[0, 0, 0], [1, 2]]", "same count"),
        ("[[0, 0, 0], [inf, nan, nan], [nan, nan, nan]]", "overflowed by its second row"),
    ],
)
def test_what_is_no_history_of_this_model_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        with_my_run(scene_of("--sample auto-mpg"), read_history(text))


def test_a_history_is_told_from_new_data():
    scene = scene_of("--sample auto-mpg")
    for bug in (None, *BUGS):
        assert is_my_run(scene, history_of(descend(alpha=0.002, bug=bug).round(4)))
    assert is_my_run(scene, history_of(descend(Z[:99], Y[:99], alpha=0.05)))  # on other rows
    rows = np.column_stack([RAW, Y])
    for table in (rows, rows[:5], np.sort(rows, axis=0), np.arange(90.0).reshape(30, 3)):
        assert not is_my_run(scene, history_of(table))
    assert not is_my_run(scene, history_of(rows, ("weight1", "weight2", "cost")))
    assert is_my_run(scene, history_of(rows, ("theta0", "theta1", "theta2")))


def test_dropped_data_may_have_gaps():
    text = "a,b,y\n1,5,18\n2,,14\n4,4,21\n7,2,9\n"
    assert data_or_run(scene_of("--sample auto-mpg"), text, lambda _: None).table.rows == 4


def test_a_lecture_keeps_a_run_that_overflowed(tmp_path):
    scene = with_my_run(scene_of("--sample auto-mpg"), history_of(overflowing()))
    save_lecture(Lecture((Slide(scene),)), tmp_path / "a.descent")
    assert load_lecture(tmp_path / "a.descent").slides[0].scene.my_run == scene.my_run


def test_a_lecture_keeps_the_run_but_not_where_it_came_from(tmp_path):
    np.savetxt(tmp_path / "private.csv", RIGHT, delimiter=",")
    scene = with_my_run(scene_of("--sample auto-mpg"), read_history(tmp_path / "private.csv"))
    save_lecture(Lecture((Slide(scene),)), tmp_path / "a.descent")
    assert load_lecture(tmp_path / "a.descent").slides[0].scene.my_run.values == scene.my_run.values
    assert "private" not in (tmp_path / "a.descent").read_text(encoding="utf-8")
