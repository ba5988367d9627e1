"""One step worked out: the move from a step to the next, and h for one row."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.optimizers import OPTIMIZERS
from explorer.maths.stepping import SteppedRun
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost


class Batch(NamedTuple):
    """All counted from 1."""

    epoch: int
    number: int
    of: int
    size: int
    first_row: int  # among the training rows


class WorkedStep(NamedTuple):
    """new_theta = theta − descent − shrink, in the units in which descent runs.

    A solved θ₀ is the exception: it has no descent, and its new value is the best one.
    """

    alpha: float
    theta: Floats
    gradient: Floats
    workings: dict[str, Floats]  # the rule's own vectors, and as "old v" what it remembered
    descent: Floats  # α·∇J, or what the rule has in its place
    shrink: Floats  # lasso's pull towards 0
    new_theta: Floats
    cost: float
    new_cost: float  # NaN where f is undefined
    batch: Batch | None = None


@dataclass(frozen=True, eq=False)
class WorkedRow:
    row: int  # among the training rows, from 1
    line: int  # in the file
    x: Floats  # scaled, after x₀ = 1 if there is an intercept
    y: float

    def terms(self, theta: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return (theta * self.x).clip(-1e305, 1e305)


def worked_step(plotted: PlottedRun, step: int) -> WorkedStep:
    """At the run's last step, this is the move that would come next."""
    run = plotted.run
    with np.errstate(all="ignore"):
        if isinstance(run, SteppedRun):
            return _by_rule(run, step)
        both = np.array([step, step + 1])
        (theta, new), (cost, new_cost) = run.thetas(both), run.costs(both).tolist()
        gradient = run.objective.gradient(theta)
        descent = run.alpha * gradient
        new = np.where(np.isfinite(new), new, theta - descent)
    return WorkedStep(
        run.alpha, theta, gradient, {}, descent, np.zeros(len(new)), new, cost, new_cost
    )


def worked_row(cost: ScaledCost, row: int) -> WorkedRow | None:
    if cost.problem is None:
        return None
    rows = cost.problem.training
    row = min(row, len(rows.y) - 1)
    y = rows.y[row] == cost.problem.classes[1] if cost.kind.classifies else rows.y[row]
    line = cost.problem.data.source.table.line(int(rows.places[row]))
    return WorkedRow(row + 1, line, cost.scaling.design(rows.x[row : row + 1])[0], float(y))


def numbers(result: Result) -> dict[str, Any]:
    plotted = result.main_runs[-1]
    step = plotted.run.steps
    worked = worked_step(plotted, step)
    rule = "; ".join(OPTIMIZERS[plotted.optimizer].rule)
    if plotted.scaled_cost.solves_intercept:
        rule += "; then θ₀ is solved"
    found = {"step": step, "rule": rule} | worked._asdict()
    found["batch"] = worked.batch and worked.batch._asdict()
    if not plotted.scaled_cost.objective.lasso.any():
        del found["shrink"]
    if row := worked_row(plotted.scaled_cost, result.scene.display.side_view.row):
        found |= asdict(row) | {"h": plotted.scaled_cost.output(row.terms(worked.theta).sum())}
    return {key: value for key, value in found.items() if _applies(value)}


def _applies(value: object) -> bool:
    return bool(value) if isinstance(value, dict) else value is not None


def _by_rule(run: SteppedRun, step: int) -> WorkedStep:
    objective, rule, theta, alpha = (
        run.objective,
        run.optimizer,
        run.theta(step),
        run.alpha_at(step),
    )
    (_, gradient), *workings, (_, move) = run.explain(step)
    # A rule's first workings are what it remembers.
    state = [(name, np.zeros(len(theta))) for name, _ in workings[: rule.remembers]]
    if state and step:
        state = run.explain(step - 1)[1 : 1 + rule.remembers]
    descent, shrink, new = -move, np.zeros(len(theta)), theta + move
    if objective.lasso.any():
        old = tuple(vector for _, vector in state)
        gain, direction, _ = rule.update(gradient, old, step + 1, run.settings, (objective, theta))
        descent = alpha * gain * direction
        shrink = np.where(objective.lasso > 0, theta - descent - new, 0)
    if objective.intercept_slope is not None:
        descent[0] = 0
    new_cost = run.cost(step + 1) if step < run.steps else float(objective.value(new))
    named = {f"old {name}": vector for name, vector in state} | dict(workings)
    batch = None
    if (rows := run.batch(step)) is not None:
        epoch, index = divmod(step, run.steps_per_epoch)
        batch = Batch(epoch + 1, index + 1, run.steps_per_epoch, len(rows), int(rows[0]) + 1)
    return WorkedStep(
        alpha, theta, gradient, named, descent, shrink, new, run.cost(step), new_cost, batch
    )
