"""A run as numbers, for `descent-explorer run`."""

import math
from typing import Any

import numpy as np

from explorer.scene.resolve.companions import MY_RUN, my_finding
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.side_views.fit import Judge
from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.text.notation import Notation
from explorer.text.numbers import ratio_text, readable
from explorer.wording.my_run import my_run_verdict
from explorer.wording.oddities import oddities
from explorer.wording.verdict import settings_line, standing, verdict


def report(result: Result, notation: Notation) -> dict[str, Any]:
    """Strict JSON: None stands for what is infinite, out of reach or does not apply."""
    plotted, problem = result.main_runs[-1], result.problem
    run, scaling, objective = (
        plotted.run,
        plotted.scaled_cost.scaling,
        plotted.scaled_cost.objective,
    )
    theta, steps = run.theta(run.steps), np.arange(run.steps + 1)
    judged = verdict(plotted, notation)
    found = {
        "rows": problem and len(problem.training.y),
        "skipped_rows": problem and problem.data.source.table.rows - len(problem.selection.y),
        "skipped_lines": problem and problem.skipped_lines,
        "features": problem and problem.names,
        "target": problem and problem.data.target,
        "solve_intercept": plotted.scaled_cost.solves_intercept,
        "optimizer": plotted.optimizer,
        "alpha": run.alpha,
        "alpha_limit": plotted.alpha_limit,
        "steps": run.steps,
        "status": plotted.status,
        "steps_needed": run.steps_needed,
        "verdict": judged.sentence,
        "reason": judged.reason or None,
        "cause": judged.cause,
        "notes": _notes(result),
        "cost": run.costs(steps).tolist(),
        "theta": theta.tolist(),
        "theta_original": scaling.to_original(theta).tolist(),
        "minimum": scaling.to_original(objective.minimum).tolist() if objective.attained else None,
        "minimum_cost": objective.lowest if objective.attained else None,
        "axis_ratio": None if plotted.plane.is_curve else _strict(plotted.plane.ratio),
        "condition_number": _strict(objective.condition_number),
    }
    held_out = result.held_out[-1].run.costs(steps).tolist() if result.held_out else None
    return found | {
        "held_out_cost": held_out,
        "other_runs": [_other_run(other) for other in _rivals(result, -1)] or None,
        "my_run": _my_run(result, notation),
        "view": _view_numbers(result) or None,
        "accuracy": None,
        "prediction": None,
        **_strict(_scores(result, plotted)),
    }


def _my_run(result: Result, notation: Notation) -> dict[str, Any] | None:
    if not result.scene.my_run:
        return None
    finding = my_finding(result.scene)
    said = my_run_verdict(finding, notation)
    return {
        "finding": finding.kind,
        "first_difference": finding.first_step,
        "alpha": None if finding.kind == "unknown" else finding.alpha,
        "verdict": said.sentence,
        "reason": said.reason,
    }


def _rivals(result: Result, place: int) -> list[PlottedRun]:
    return [other for other in result.companions[place] if other.tint != MY_RUN]


def _other_run(other: PlottedRun) -> dict[str, Any]:
    return {
        "label": other.label,
        "optimizer": other.optimizer,
        "alpha": other.run.alpha,
        "status": other.status,
        "steps_needed": other.run.steps_needed,
        "last_cost": other.run.cost(other.run.steps),
    }


def report_text(result: Result, notation: Notation) -> str:
    scene = result.scene
    subject = f": {scene.data.target} from {', '.join(scene.data.features)}" if scene.data else ""
    lines = [scene.title + subject, *_notes(result)]
    for place, plotted in enumerate(result.main_runs):
        shape = f", contours {ratio_text(plotted.plane.ratio)}"
        if not plotted.scaled_cost.quadratic:
            shape = f"{shape} near the minimum" if plotted.alpha_limit else ""
        lines += [
            "",
            plotted.scaled_cost.title + ("" if plotted.plane.is_curve else shape),
            settings_line(plotted, notation),
            " ".join(verdict(plotted, notation)[:2]).strip(),
            *_parameters(plotted, notation),
            *(f"{key}: {readable(value, 7)}" for key, value in _scores(result, plotted).items()),
        ]
        for held in result.held_out[place : place + 1]:
            lines.append(f"held-out cost: {readable(held.run.cost(held.run.steps), 7)}")
        for other in _rivals(result, place):
            name = other.label
            if not other.label_has_rate:
                name += f" ({readable(other.run.alpha)})"
            lines.append(f"steps for {name}: {standing(other.run)}")
    if mine := _my_run(result, notation):
        lines += ["", mine["verdict"], mine["reason"]]
    if numbers := _view_numbers(result):
        lines += ["", *_outlined(numbers)]
    return "\n".join(lines)


def _view_numbers(result: Result) -> dict[str, Any]:
    view = SIDE_VIEWS.get(result.scene.display.side_view.name)
    return _strict(view.numbers(result)) if view and view.numbers else {}


def _strict(value: Any) -> Any:
    """Plain lists and numbers, with None for what is not finite."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _strict(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _outlined(numbers: dict[str, Any], indent: str = "") -> list[str]:
    """A line for each number or vector; matrices and records are indented under their name."""
    lines = []
    for key, value in numbers.items():
        name = f"{indent}{key.replace('_', ' ')}:"
        rows = [value] if isinstance(value, dict) else value
        if not (isinstance(rows, list) and rows and isinstance(rows[0], list | dict)):
            if value not in (None, [], ""):
                lines.append(f"{name} {_plain(value)}")
            continue
        lines.append(name)
        for row in rows:
            if isinstance(row, dict) and any(isinstance(each, list) for each in row.values()):
                lines += _outlined(row, indent + "    ")
            else:
                lines.append(f"{indent}    {_plain(row)}")
    return lines


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key.replace('_', ' ')} {_plain(each)}" for key, each in value.items())
    if isinstance(value, list):
        return "  ".join(map(_plain, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return readable(value, 7) if isinstance(value, float) else "–" if value is None else str(value)


def _parameters(plotted: PlottedRun, notation: Notation) -> list[str]:
    cost, run = plotted.scaled_cost, plotted.run
    objective, theta, last = cost.objective, run.theta(run.steps), run.cost(run.steps)
    columns = {f"step {run.steps:,}": [*theta, last]}
    if cost.amount:
        columns["in original units"] = [*cost.scaling.to_original(theta), last]
    if objective.attained:
        columns["minimum"] = [*cost.scaling.to_original(objective.minimum), objective.lowest]
    names = [f"{cost.symbol(index, notation)} {name}" for index, name in enumerate(cost.names)]
    names = ["", *names, cost.cost_symbol]
    cells = [[head, *(readable(value, 7) for value in values)] for head, values in columns.items()]
    return [
        name.ljust(max(map(len, names))) + "".join(cell.rjust(20) for cell in row)
        for name, *row in zip(names, *cells, strict=True)
    ]


def _scores(result: Result, plotted: PlottedRun) -> dict[str, float]:
    """What the last step's model makes of the data and of the query."""
    cost, theta, query = (
        plotted.scaled_cost,
        plotted.run.theta(plotted.run.steps),
        result.scene.display.side_view.query,
    )
    scores = {}
    if cost.problem and cost.kind.classifies:
        scores["accuracy"] = Judge(cost)(theta)[0]
    if query is not None and cost.problem:
        with np.errstate(over="ignore", invalid="ignore"):
            scores["prediction"] = float(
                cost.predict(theta, cost.problem.x_of(np.array([query])))[0]
            )
    return scores


def _notes(result: Result) -> list[str]:
    return [
        *(result.problem.notes if result.problem else ()),
        *oddities(result.main_runs[-1].scaled_cost),
    ]
