"""A script that repeats a run of plain descent with numpy alone, for a beginner to read.

It carries the rows in use, so it needs no file and none of the cleaning that ours did.
Users' text appears only in comments, on one line each.
"""

from collections.abc import Iterator
from textwrap import indent
from typing import BinaryIO

import msgspec
import numpy as np

from explorer.errors import InputError
from explorer.export.page import Page
from explorer.maths.arrays import Floats
from explorer.maths.optimizers import OPTIMIZERS
from explorer.maths.terms import Term
from explorer.progress import Progress
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.scene import Scene
from explorer.tables.names import safe_name

_MOST_ROWS_ON_TOP = 50  # a longer table would bury the code, so it goes at the end
_PREVIEW_ROWS = 200
_BLOCK = 10_000
_NOISE = 1e-11  # of J: a smaller fall is lost in the rounding of a plain sum
_RANGE = "X.max(axis=0) - X.min(axis=0)"
_SCALINGS = {  # what is subtracted, and the divisor
    "max": ("", "np.abs(X).max(axis=0)"),
    "range": ("", _RANGE),
    "minmax": ("X.min(axis=0)", _RANGE),
    "mean": ("X.mean(axis=0)", _RANGE),
    "zscore": ("X.mean(axis=0)", "X.std(axis=0)"),
    "zscore-sample": ("X.mean(axis=0)", "X.std(axis=0, ddof=1)"),
    "whiten": ("X.mean(axis=0)", "X.std(axis=0)"),
}
_WHITEN = """\
values, vectors = np.linalg.eigh(np.atleast_2d(np.corrcoef(X, rowvar=False)))
whiten = vectors @ np.diag(values**-0.5) @ vectors.T
X = X @ whiten  # now the features are uncorrelated"""
_SIGMOID = """\
def sigmoid(z):
    return 1 / (1 + np.exp(-np.clip(z, -700, 700)))
"""
_BEST_INTERCEPT = {
    "linear": """\
def best_intercept(theta):
    return np.mean(y - X[:, 1:] @ theta[1:])
""",
    "logistic": """\
def best_intercept(theta):
    # The mean prediction must equal the mean of y. Halve a range until it does.
    z = X[:, 1:] @ theta[1:]
    log_odds = np.log(y.mean() / (1 - y.mean()))
    low, high = log_odds - z.max(), log_odds - z.min()
    for _ in range(70):
        middle = (low + high) / 2
        if sigmoid(middle + z).mean() > y.mean():
            high = middle
        else:
            low = middle
    return middle
""",
}


def why_not(scene: Scene) -> str | None:
    """Why no script can repeat this scene's run, if none can."""
    if scene.function:
        reason = "a function has no data: open a table"
    elif scene.optimizer != "gd":
        reason = f"this run uses {OPTIMIZERS[scene.optimizer].label}: choose gradient descent"
    elif scene.settings.decay:
        reason = "this run's learning rate decays: set the decay to 0"
    elif scene.model.lasso:
        reason = "lasso needs a step of another kind: use ridge, or no penalty"
    elif 0 < scene.amount < 1:
        reason = "the features are only partly scaled: scale them fully, or not at all"
    elif scene.model.kind not in _BEST_INTERCEPT or scene.method not in _SCALINGS:
        reason = "it has no formula for this model or scaling"
    else:
        return None
    return f"The script is for plain gradient descent on a table, and {reason}."


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    (page,) = pages
    file.writelines(f"{part}\n".encode() for part in script(page.result, page.steps[1], progress))


def preview(page: Page, progress: Progress) -> str:
    """The script, as far as the first rows of a long table."""
    return "\n".join(script(page.result, page.steps[1], progress, _PREVIEW_ROWS))


def script(
    result: Result, last: int, progress: Progress, most_rows: int | None = None
) -> Iterator[str]:
    """Pieces of whole lines. It repeats the run that `run --json` reports, up to the last step."""
    if reason := why_not(result.scene):
        raise InputError(reason)
    plotted, problem = result.main_runs[-1], result.problem
    assert problem is not None
    cost, (names, data) = plotted.scaled_cost, _data(plotted.scaled_cost, problem)
    sections = (
        _features(problem),
        _scaling(cost, result.scene.method),
        _model(cost),
        _descent(plotted, result.scene, min(last, plotted.run.steps)),
        _printing(cost),
    )
    code = "\n\n".join(filter(None, map("\n".join, sections)))
    # Python looks for an encoding in the comments of the first two lines, so those are ours.
    yield f'"""{cost.kind.label} by gradient descent. Written by Descent Explorer."""\n'
    yield "import numpy as np\n"
    yield _comment(f"{result.scene.title}. {problem.rows_used}")
    yield from map(_comment, problem.codings)
    yield _comment(f"Columns: {', '.join(names)}")
    if len(data) <= _MOST_ROWS_ON_TOP:
        yield "data = np.array(["
        yield from (f"    [{row}]," for row in _lines(data).split("\n"))
        yield f"], dtype=float)\n{code}"
        return
    yield "# The rows are at the end.\n"
    yield f"def fit(data):\n{indent(code, '    ')}\n    return theta\n\n"
    yield 'ROWS = """\\'
    shown = data[:most_rows]
    for first in range(0, len(shown), _BLOCK):
        progress(first / len(shown))
        yield _lines(shown[first : first + _BLOCK])
    if len(shown) < len(data):
        yield f"… and {len(data) - len(shown):,} more"
    yield '"""\ntheta = fit(np.loadtxt(ROWS.splitlines(), delimiter=","))'


def _data(cost: ScaledCost, problem: Problem) -> tuple[list[str], Floats]:
    """The training rows and their columns' names: features, any moon phases, and the target."""
    rows, terms, target = problem.training, len(problem.terms), problem.data.target
    y = rows.y
    if cost.kind.classifies:
        y = (y == problem.classes[1]).astype(float)
        if problem.classes != (0, 1):
            target += f" (1 is {problem.class_names[1]})"
    names = [*problem.names[: rows.features.shape[1]], *problem.names[terms:], target]
    return names, np.column_stack([rows.features, rows.x[:, terms:], y])


def _features(problem: Problem) -> Iterator[str]:
    yield "X, y = data[:, :-1], data[:, -1]\nm = len(y)"
    count = problem.training.features.shape[1]
    if len(problem.terms) > count:
        moons = [f"X[:, {count + moon}]" for moon in range(problem.inputs.moons)]
        yield "X = np.column_stack(["
        for term, name in zip([*map(_term, problem.terms), *moons], problem.names, strict=True):
            yield f"    {term},  {_comment(name)}"
        yield "])"


def _term(term: Term) -> str:
    return " * ".join(f"X[:, {j}]" if power == 1 else f"X[:, {j}] ** {power}" for j, power in term)


def _scaling(cost: ScaledCost, method: str) -> Iterator[str]:
    assert cost.problem is not None
    if cost.amount:
        summary, (shift, divisor) = cost.problem.summary, _SCALINGS[method]
        shifts = shift and cost.scaling.intercept
        yield f"# Scale the features: {cost.method.label}."
        if shifts:
            yield f"shift = {shift}"
        elif shift:
            yield "# With no intercept, subtracting would change the model, so only divide."
        yield f"scale = {divisor}"
        if constant := np.flatnonzero(cost.method.divisor(summary) == 0).tolist():
            yield f"scale[{constant}] = 1  # what never varies cannot be divided by its spread"
        yield "X = (X - shift) / scale" if shifts else "X = X / scale"
        if cost.method.decorrelates:
            if summary.redundant or np.linalg.cond(summary.root) > 1e4:
                raise InputError(
                    "The script cannot whiten features that are constant or all but determine one "
                    "another: leave one out, or choose another scaling."
                )
            yield _WHITEN
    if cost.scaling.intercept:
        yield "X = np.column_stack([np.ones(m), X])  # theta[0] multiplies the ones"


def _model(cost: ScaledCost) -> Iterator[str]:
    """The functions for J, its gradient and a solved intercept."""
    doubled = cost.model.cost == "mse" and not cost.kind.classifies
    over, twice = ("m", "2 * ") if doubled else ("(2 * m)", "")
    weights = "theta[1:]" if cost.scaling.intercept else "theta"
    if cost.model.ridge:
        yield f"ridge = {cost.model.ridge!r}  # lambda\n"
    if cost.kind.classifies:
        yield _SIGMOID
        yield "def cost(theta):\n    z = X @ theta"
        yield "    # The mean of -y log(h) - (1 - y) log(1 - h), in a form that cannot overflow."
        loss, prediction = "np.mean(np.logaddexp(0, z) - y * z)", "sigmoid(X @ theta)"
    else:
        yield "def cost(theta):"
        loss, prediction = f"np.sum((X @ theta - y) ** 2) / {over}", "X @ theta"
    penalty = f" + ridge * np.sum({weights} ** 2) / {over}" if cost.model.ridge else ""
    yield f"    return {loss}{penalty}\n"
    yield f"def gradient(theta):\n    errors = {prediction} - y"
    if cost.model.ridge:
        yield f"    slopes = {twice}X.T @ errors / m"
        yield f"    {weights.replace('theta', 'slopes')} += {twice}ridge * {weights} / m"
        yield "    return slopes"
    else:
        yield f"    return {twice}X.T @ errors / m"
    if cost.solves_intercept:
        yield "\n" + _BEST_INTERCEPT[cost.model.kind].rstrip()


def _descent(plotted: PlottedRun, scene: Scene, last: int) -> Iterator[str]:
    run, cost, tolerance = plotted.run, plotted.scaled_cost, scene.tolerance
    if run.diverged or (tolerance or 0) <= _NOISE * run.cost(last):
        tolerance = None
    iterations, why = last, ""
    if last == run.steps < scene.iterations:
        if tolerance:
            iterations = scene.iterations
        else:
            why = (
                "  # it diverges" if run.diverged else "  # then J falls by less than the tolerance"
            )
    if not cost.quadratic and run.alpha > (plotted.alpha_limit or np.inf):
        yield "# This alpha is too large to settle, so rounding errors can grow and change theta."
    yield f"alpha = {float(run.alpha)!r}\niterations = {iterations}{why}"
    if scene.start and run.start.any():
        units = ", for the scaled features" if cost.amount else ""
        yield f"theta = np.array({run.start.tolist()})  # the start{units}"
    else:
        yield "theta = np.zeros(X.shape[1])"
    if cost.solves_intercept:
        yield "theta[0] = best_intercept(theta)"
    yield "history = [cost(theta)]\nfor step in range(iterations):"
    if cost.solves_intercept:
        yield "    theta[1:] = theta[1:] - alpha * gradient(theta)[1:]  # only the weights descend"
        yield "    theta[0] = best_intercept(theta)"
    else:
        yield "    theta = theta - alpha * gradient(theta)"
    yield "    history.append(cost(theta))"
    if tolerance:
        yield f"    if 0 <= history[-2] - history[-1] < {tolerance!r}:  # J has all but stopped"
        yield "        break"


def _printing(cost: ScaledCost) -> Iterator[str]:
    yield 'print("J =", history[-1], "after", len(history) - 1, "steps")'
    yield 'print("theta =", theta.tolist())'
    if not cost.amount:
        return
    weights = "theta[1:]" if cost.scaling.intercept else "theta"
    yield "\n# The same model, for the features as they were before scaling."
    yield f"weights = {'whiten @ ' if cost.method.decorrelates else ''}{weights} / scale"
    original = "weights.tolist()"
    if cost.scaling.intercept:
        yield "intercept = theta[0]" + (" - weights @ shift" if cost.scaling.shift.any() else "")
        original = "[float(intercept), *weights.tolist()]"
    yield f'print("in original units =", {original})'


def _lines(rows: Floats) -> str:
    """A line for each row, with every digit, and 3 for 3.0. JSON is far faster than repr()."""
    text = msgspec.json.encode(rows.tolist()).decode().replace(".0,", ",").replace(".0]", "]")
    return text[2:-2].replace("],[", "\n").replace(",", ", ")


def _comment(text: str) -> str:
    return f"# {safe_name(text)}"
