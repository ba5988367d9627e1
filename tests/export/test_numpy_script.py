"""The script is run, and must print the θ that the program found."""

import ast
import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError, descend, errors
from explorer.maths.scaling import METHODS
from explorer.scene import edits
from tests.export.helpers import LECTURE, SAMPLE, export

RANDOM = np.random.default_rng(3)
X = RANDOM.normal([3, 5], [1, 2], (40, 2)).clip(0.1)
Y = X @ [2, -1] + 4 + RANDOM.normal(size=40)
TARGETS = {"linear": Y, "logistic": np.where(Y + RANDOM.normal(size=40) > 5, 7, 2)}


@pytest.fixture
def repeat(tmp_path, capsys):
    """Runs a run's script, checks what it prints, and gives its text."""

    def repeated(run):
        (path,) = run.save(tmp_path / "script.py")
        exec(compile(path.read_bytes(), path, "exec"), {})
        printed = dict(line.split(" = ") for line in capsys.readouterr().out.splitlines())
        cost, _, steps, _ = printed["J"].split()
        assert (float(cost), int(steps)) == (pytest.approx(run.cost[-1], rel=1e-8), run.steps)
        original = printed.get("in original units", printed["theta"])
        for text, theta in ((printed["theta"], run.theta), (original, run.theta_original)):
            assert json.loads(text) == pytest.approx(theta, abs=1e-8 * np.abs(theta).max())
        return path.read_text(encoding="utf-8")

    return repeated


@pytest.mark.parametrize("scaling", ["none", *METHODS])
@pytest.mark.parametrize("intercept", ["descend_intercept", "solve_intercept", "no_intercept"])
@pytest.mark.parametrize("model", TARGETS)
@pytest.mark.parametrize("more", [{}, {"ridge": 3, "cost": "mse"}], ids=["plain", "ridge"])
def test_every_scaling_intercept_and_model(repeat, scaling, intercept, model, more):
    options = {"scaling": scaling, "model": model, "iterations": 25, intercept: True, **more}
    if model == "logistic":
        options.pop("cost", None)
    repeat(descend(X, TARGETS[model], **options))


@pytest.mark.parametrize(
    "options",
    [
        {"degree": 3, "scaling": "zscore"},
        {"degree": 2, "no_products": True, "roots": True, "moons": 2, "scaling": "minmax"},
        {"start": [1, -2, 3], "scaling": "mean"},
        {"start": [1, -2, 3], "scaling": "whiten", "solve_intercept": True},
        {"tolerance": 1e-3, "iterations": 5000},
        {"tolerance": 1e-20, "iterations": 5000, "scaling": "zscore"},
        {"tolerance": 1e-4, "iterations": 5000, "scaling": "zscore", "model": "logistic"},
        {"skip_lines": [1, 7], "hold_out": 0.3, "scaling": "zscore"},
        {"alpha": 1, "iterations": 1000, "tolerance": 1e-3},
        {"iterations": 0},
        {"cost": "mse"},
        {"ridge": 2},
        {"compare": True, "race": ["adam"]},
    ],
    ids=str,
)
def test_other_settings(repeat, options):
    repeat(descend(X, TARGETS[options.get("model", "linear")], **options))


@pytest.mark.parametrize("scaling", ["zscore", "range", "max", "minmax"])
def test_features_that_never_vary(repeat, scaling):
    repeat(descend(np.column_stack([X, np.full(40, 0.1), np.zeros(40)]), Y, scaling=scaling))


def test_a_short_table_gives_a_short_script_that_needs_only_numpy(tmp_path):
    run = descend([1, 2, 4], [2, 3, 7], alpha=0.1)
    (path,) = run.save(tmp_path / "a.py")
    assert len(path.read_text(encoding="utf-8").splitlines()) < 40
    code = f"import runpy, sys; sys.modules['explorer'] = None; runpy.run_path({str(path)!r})"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout.split("theta = ")[1]) == pytest.approx(run.theta)


def test_a_messy_file_is_not_needed_and_its_other_columns_stay_private(repeat, tmp_path):
    rows = [f"Secret{row};{row % 17},5;{'' if row == 3 else row};{row % 5} €" for row in range(300)]
    (path := tmp_path / "a.csv").write_text("\n".join(["who;a;b;rent", *rows]), encoding="utf-8")
    run = descend(path, features=["a", "b"], target="rent", scaling="zscore")
    path.unlink()
    text = repeat(run)
    assert "Secret" not in text and "299 of 300 rows" in text
    assert text.index("for step") < text.index("0.5, 0, 0") < 2000


def test_categories_dates_formulas_and_one_class_against_the_rest(repeat):
    days = np.datetime64("2020-01-01") + np.arange(40) ** 2 * np.timedelta64(1, "D")
    table = {"a": X[:, 0], "k": list("pqrp" * 10), "day": days, "t": list("uvwuv" * 8)}
    options = {"target": "t", "positive": "v", "degree": 2, "scaling": "zscore"}
    text = repeat(descend(table, features=["log(a)", "k", "day"], **options))
    assert "# Columns: log(a), k = q, k = r, day, t = v" in text and "since 2020-01-01" in text


def test_it_ends_on_the_step_asked_for(tmp_path):
    (path,) = descend(X, Y).save(tmp_path / "a.py", step=3)
    exec(path.read_bytes(), found := {})
    assert found["theta"] == pytest.approx(descend(X, Y, iterations=3).theta)


@given(st.text() | st.sampled_from(['"""\nprint(1)', "a\rb()", "coding: utf-7 +AAo-f()", "\\"]))
def test_names_never_become_code(tmp_path_factory, name):
    def code(name):
        table = {f"a{name}": X[:, 0], "b": X[:, 1], "t": np.where(Y > 5, f"yes{name}", "no")}
        run = descend(table, features=[1, 2], target=3, model="logistic", degree=2, iterations=1)
        (path,) = run.save(tmp_path_factory.getbasetemp() / "names.py")
        return ast.dump(ast.parse(path.read_bytes()))

    assert code(name) == code("")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"optimizer": "adam"}, "uses Adam"),
        ({"lasso": 1}, "lasso"),
        ({"decay": 0.1}, "decays"),
        ({"scaling": "whiten"}, "cannot whiten"),
    ],
)
def test_what_it_cannot_express_is_refused(tmp_path, options, reason):
    with pytest.raises(InputError, match=reason):
        descend(np.column_stack([X, X.sum(axis=1)]), Y, **options).save(tmp_path / "a.py")
    assert not list(tmp_path.iterdir())


def test_a_function_and_the_morph_are_refused_and_a_lecture_gives_a_script_a_slide(tmp_path):
    with pytest.raises(InputError, match="a function has no data"):
        descend(function="x^2 + y^2").save(tmp_path / "a.py")
    with pytest.raises(errors.InputError, match="partly scaled"):
        export(tmp_path / "a.py", scene=edits.with_amount(SAMPLE, 0.5))
    assert len(export(tmp_path / "a.py", lecture=LECTURE)) == 3
