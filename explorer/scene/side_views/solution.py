"""The normal equation, and how its θ and its cost in operations compare with descent's."""

from typing import Any, NamedTuple

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.resolve.plotted_run import Trace
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import Bowl
from explorer.text.notation import NOTATIONS, Notation
from explorer.text.numbers import readable, steps_text
from explorer.wording.oddities import why_singular

_MORE_PARAMETERS = (1_000, 100_000)
_ROUNDING = 1e-13  # of the columns' lengths: a smaller product is really 0
_SAME = 1e-4  # two θ agree within this share


class Operations(NamedTuple):
    """Orders of magnitude: constant factors are left out, and the steps are taken as fixed."""

    n: int
    m: int
    steps: int
    normal_equation: float
    descent: float


def products(bowl: Bowl) -> tuple[Floats, Floats]:
    """XᵀX and Xᵀy in the units in which descent runs, from the summary alone."""
    assert bowl.problem is not None
    data, scaling = bowl.problem.summary, bowl.scaling
    mean, spread = scaling.apply(data.mean), (data.root * data.sigma) @ scaling.matrix
    if scaling.intercept:
        mean, spread = np.append(1, mean), np.column_stack([np.zeros(len(spread)), spread])
    # These few rows have the same products as the table's, divided by m.
    x, y = np.vstack([mean, spread]), np.append(data.target_mean, data.projected)
    gram, moments, lengths = x.T @ x, x.T @ y, np.linalg.norm(x, axis=0)
    gram[np.abs(gram) < _ROUNDING * np.outer(lengths, lengths)] = 0
    moments[np.abs(moments) < _ROUNDING * lengths * np.linalg.norm(y)] = 0
    return gram * data.rows, moments * data.rows


def ridge_of(bowl: Bowl) -> float:
    return bowl.model.strength * (bowl.model.penalty == "ridge")


def singular_cause(bowl: Bowl) -> str:
    """Empty where there is an inverse."""
    if len(bowl.root) == len(bowl.objective.minimum):
        return ""
    return why_singular(bowl) or "some columns carry the same information"


def operations(trace: Trace) -> list[Operations]:
    """For this data, and then for more parameters, which need at least as many rows."""
    run, rows = trace.run, trace.bowl.objective.rows
    steps = run.steps if run.steps_needed is None else run.steps_needed
    counts = []
    for n, m in [(len(run.start), rows), *((n, max(n, rows)) for n in _MORE_PARAMETERS)]:
        solving = float(n**3 + m * n**2)
        batch = OPTIMIZERS[trace.optimizer].batch_size(m, trace.settings)
        each = solving if trace.optimizer == "newton" else float(batch * n)
        counts.append(Operations(n, m, steps, solving, np.inf if run.diverged else steps * each))
    return counts


def assumptions(trace: Trace) -> str:
    run = trace.run
    counts = f"Rough counts for n parameters and m = {run.objective.rows:,} rows (n, if more)"
    if run.diverged:
        return f"{counts}. A run that diverges never arrives."
    if run.steps_needed is None:
        return f"{counts}, assuming this run's {steps_text(run.steps)}, which are too few."
    return f"{counts}, assuming the {steps_text(run.steps_needed)} needed here at every n."


def why_different(trace: Trace, step: int, notation: Notation) -> str:
    """The answer to “why do my two θ differ?” at this step."""
    run, bowl, weight = trace.run, trace.bowl, notation.weight
    objective, theta, scaled = bowl.objective, run.theta(step), bool(bowl.amount)
    excess = run.cost(step) - objective.lowest
    close = excess <= objective.allowed_excess
    if close and _agree(bowl, theta):
        if scaled:
            return f"Only the units differ: converted back, descent's scaled {weight} is the same."
        return f"The two {weight} agree: descent has reached the same minimum."
    if run.diverged:
        reason = f"descent diverges at this {notation.rate}"
    elif close and singular_cause(bowl):
        reason = f"many {weight} fit equally well, and descent's depends on its start"
    elif close:
        reason = f"{weight} has not quite settled, though J is all but at its lowest"
    elif run.steps_needed is not None:
        reason = f"descent has not converged yet: it needs {steps_text(run.steps_needed)}"
    else:
        reason = f"descent has not converged: J is still {readable(excess)} too high"
    return f"They differ {'in units, and ' * scaled}because {reason}."


def numbers(result: Result) -> dict[str, Any]:
    trace = result.traces[-1]
    bowl, step = trace.bowl, trace.run.steps
    (gram, moments), theta, best = products(bowl), trace.run.theta(step), bowl.objective.minimum
    return {
        "xtx": gram,
        "xty": moments,
        "ridge": ridge_of(bowl),
        "singular": singular_cause(bowl) or None,
        "solution": best,
        "solution_original": bowl.scaling.to_original(best),
        "descent": theta,
        "descent_original": bowl.scaling.to_original(theta),
        "why_different": why_different(trace, step, NOTATIONS["theta"]),
        "operations": [count._asdict() for count in operations(trace)],
        "assumptions": assumptions(trace),
    }


def _agree(bowl: Bowl, theta: Floats) -> bool:
    best = bowl.objective.minimum
    # A weight that should be 0 has no size of its own to be measured against.
    lengths = np.linalg.norm(bowl.root, axis=0)
    negligible = np.abs(theta - best) * lengths < 1e-8 * bowl.objective.typical_cost**0.5
    mine, exact = bowl.scaling.to_original(theta), bowl.scaling.to_original(best)
    return bool(
        ((np.abs(mine - exact) <= _SAME * np.abs(exact)) | negligible & (lengths > 0)).all()
    )
