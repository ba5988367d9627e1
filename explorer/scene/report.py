"""A run as numbers, for `descent-explorer run`."""

import math
from typing import Any

import numpy as np

from explorer.scene.notation import Notation
from explorer.scene.numbers import ratio_text, readable
from explorer.scene.result import Result
from explorer.scene.verdict import oddities, settings_line, verdict


def report(result: Result, notation: Notation) -> dict[str, Any]:
    """Strict JSON: None stands for what is infinite or out of reach."""
    trace, problem = result.traces[-1], result.problem
    run, scaling, objective = trace.run, trace.bowl.scaling, trace.bowl.objective
    theta = run.theta(run.steps)
    return {
        "rows": problem.summary.rows,
        "skipped_rows": problem.data.source.table.rows - problem.summary.rows,
        "features": problem.data.features,
        "target": problem.data.target,
        "alpha": run.alpha,
        "alpha_limit": objective.alpha_limit,
        "steps": run.steps,
        "status": trace.status,
        "steps_needed": run.steps_needed,
        "verdict": verdict(trace, notation).sentence,
        "notes": _notes(result),
        "cost": run.costs(np.arange(run.steps + 1)).tolist(),
        "theta": theta.tolist(),
        "theta_original": scaling.to_original(theta).tolist(),
        "minimum": scaling.to_original(objective.minimum).tolist(),
        "minimum_cost": objective.lowest,
        "axis_ratio": _finite(trace.plane.ratio),
        "condition_number": _finite(objective.condition_number),
    }


def report_text(result: Result, notation: Notation) -> str:
    data = result.scene.data
    lines = [
        f"{data.source.title}: {data.target} from {', '.join(data.features)}",
        *_notes(result),
    ]
    for trace in result.traces:
        run, scaling, objective = trace.run, trace.bowl.scaling, trace.bowl.objective
        theta = run.theta(run.steps)
        columns = {
            f"step {run.steps:,}": [*theta, run.cost(run.steps)],
            "in original units": [*scaling.to_original(theta), run.cost(run.steps)],
            "minimum": [*scaling.to_original(objective.minimum), objective.lowest],
        }
        if not trace.bowl.amount:
            del columns["in original units"]
        names = [
            f"{notation.parameter(index)} {name}" for index, name in enumerate(data.features, 1)
        ]
        names = ["", f"{notation.parameter(0)} intercept", *names, "J"]
        cells = [[head, *(readable(v, 7) for v in values)] for head, values in columns.items()]
        width = max(map(len, names))
        lines += [
            "",
            f"{trace.bowl.title}, contours {ratio_text(trace.plane.ratio)}",
            settings_line(trace, notation),
            verdict(trace, notation).sentence,
            *(
                name.ljust(width) + "".join(cell.rjust(20) for cell in row)
                for name, *row in zip(names, *cells, strict=True)
            ),
        ]
    return "\n".join(lines)


def _notes(result: Result) -> list[str]:
    return [*result.problem.notes, *oddities(result.traces[-1])]


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None
