"""The normal equation, and how its θ and its cost in operations compare with descent's."""

from typing import Any, NamedTuple

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.resolve.singularity import why_singular
from explorer.text.notation import NOTATIONS, Notation
from explorer.text.numbers import readable, steps_text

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


def products(cost: ScaledCost) -> tuple[Floats, Floats]:
    """XᵀX and Xᵀy in the units in which descent runs, from the summary alone."""
    assert cost.problem is not None
    data, scaling = cost.problem.summary, cost.scaling
    mean, spread = scaling.apply(data.mean), (data.root * data.sigma) @ scaling.matrix
    if scaling.intercept:
        mean, spread = np.append(1, mean), np.column_stack([np.zeros(len(spread)), spread])
    # These few rows have the same products as the table's, divided by m.
    x, y = np.vstack([mean, spread]), np.append(data.target_mean, data.projected)
    gram, moments, lengths = x.T @ x, x.T @ y, np.linalg.norm(x, axis=0)
    gram[np.abs(gram) < _ROUNDING * np.outer(lengths, lengths)] = 0
    moments[np.abs(moments) < _ROUNDING * lengths * np.linalg.norm(y)] = 0
    return gram * data.rows, moments * data.rows


def singular_cause(cost: ScaledCost) -> str:
    """Empty where there is an inverse."""
    if not cost.is_trough:
        return ""
    return why_singular(cost) or "some columns carry the same information"


def operations(plotted: PlottedRun) -> list[Operations]:
    """For this data, and then for more parameters, which need at least as many rows."""
    run, rows = plotted.run, plotted.scaled_cost.objective.rows
    steps = run.steps if plotted.cut_short or run.steps_needed is None else run.steps_needed
    counts = []
    for n, m in [(len(run.start), rows), *((n, max(n, rows)) for n in _MORE_PARAMETERS)]:
        solving = float(n**3 + m * n**2)
        batch = OPTIMIZERS[plotted.optimizer].batch_size(m, plotted.settings)
        each = solving if OPTIMIZERS[plotted.optimizer].uses_hessian else float(batch * n)
        counts.append(Operations(n, m, steps, solving, np.inf if run.diverged else steps * each))
    return counts


def assumptions(plotted: PlottedRun) -> str:
    run = plotted.run
    counts = f"Rough counts for n parameters and m = {run.objective.rows:,} rows (n, if more)"
    if run.diverged:
        return f"{counts}. A run that diverges never arrives."
    if run.steps_needed is None:
        return f"{counts}, assuming this run's {steps_text(run.steps)}, which are too few."
    return f"{counts}, assuming the {steps_text(run.steps_needed)} needed here at every n."


def why_different(plotted: PlottedRun, step: int, notation: Notation) -> str:
    """The answer to “why do my two θ differ?” at this step."""
    run, cost, weight = plotted.run, plotted.scaled_cost, notation.weight
    objective, theta, scaled = cost.objective, run.theta(step), bool(cost.amount)
    excess = run.cost(step) - objective.lowest
    close = excess <= objective.allowed_excess
    assert cost.error_scale is not None
    with np.errstate(over="ignore", invalid="ignore"):
        arrived = close and bool(
            (np.abs((theta - objective.minimum) @ cost.error_scale) <= 1).all()
        )
    if close and _agree(cost, theta):
        if scaled:
            return f"Only the units differ: converted back, descent's scaled {weight} is the same."
        return f"The two {weight} agree: descent has reached the same minimum."
    if arrived and not run.diverged and not cost.is_trough:
        units = "Converted back, they" if scaled else "They"
        return f"{units} differ only slightly: descent is close enough to count as converged."
    if run.diverged:
        reason = f"descent diverges at this {notation.rate}"
    elif arrived:
        reason = f"many {weight} fit equally well, and descent's depends on its start"
    elif close:
        reason = f"{weight} has not yet settled to 1%, though J is within 0.1% of its lowest"
    elif run.steps_needed is not None:
        reason = f"descent has not converged yet: it needs {steps_text(run.steps_needed)}"
    else:
        reason = f"descent has not converged: J is still {readable(excess)} too high"
    return f"They differ {'in units, and ' * scaled}because {reason}."


def numbers(result: Result) -> dict[str, Any]:
    plotted = result.main_runs[-1]
    cost, step = plotted.scaled_cost, plotted.run.steps
    (gram, moments), theta, best = (products(cost), plotted.run.theta(step), cost.objective.minimum)
    return {
        "xtx": gram,
        "xty": moments,
        "ridge": cost.model.ridge,
        "singular": singular_cause(cost) or None,
        "solution": best,
        "solution_original": cost.scaling.to_original(best),
        "descent": theta,
        "descent_original": cost.scaling.to_original(theta),
        "why_different": why_different(plotted, step, NOTATIONS["theta"]),
        "operations": [count._asdict() for count in operations(plotted)],
        "assumptions": assumptions(plotted),
    }


def _agree(cost: ScaledCost, theta: Floats) -> bool:
    best = cost.objective.minimum
    # A weight that should be 0 has no size of its own to be measured against.
    lengths = np.linalg.norm(cost.root, axis=0)
    negligible = np.abs(theta - best) * lengths < 1e-8 * cost.objective.typical_cost**0.5
    mine, exact = cost.scaling.to_original(theta), cost.scaling.to_original(best)
    return bool(
        ((np.abs(mine - exact) <= _SAME * np.abs(exact)) | negligible & (lengths > 0)).all()
    )
