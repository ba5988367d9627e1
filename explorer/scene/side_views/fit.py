"""The Fit view's numbers: which rows it shows, what a θ makes of them, and how well it does."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.caching import remembered
from explorer.maths.arrays import Floats, Steps
from explorer.maths.objectives.objective import Objective
from explorer.scene.models import MODELS
from explorer.scene.resolve.problem import Problem, Rows
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.scene import Model, Source
from explorer.tables.edits import lines_of

MOST_DRAWN = 400
MOST_JUDGED = 20_000  # rows on which a figure counts accuracy, since it does so at every frame
_MOST_LISTED = 10
_LARGEST = 1e150
_MARGIN = 0.08
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def sampled(problem: Problem, rows: Rows, most: int) -> Rows:
    """About `most` of the rows: the same ones whichever others are edited, and all those added."""
    if len(rows.y) <= most:
        return rows
    source = problem.data.source
    lines = lines_of(source.table)[rows.places]
    lots = _lots(lines)
    lots[lines > lines_of(source.unedited.table).max()] = 0
    kept = np.sort(np.argpartition(lots, most)[:most])
    return Rows(rows.places[kept], rows.features[kept], rows.x[kept], rows.y[kept])


def _lots(lines: Steps) -> NDArray[np.uint64]:
    """A number for each line that looks random, and depends on nothing else."""
    lots = lines.astype(np.uint64) * _GOLDEN
    return (lots ^ (lots >> np.uint64(29))) * _GOLDEN


@dataclass(frozen=True, eq=False)
class Shown:
    """The rows that are drawn, training rows first."""

    problem: Problem
    places: Steps
    values: Floats  # (k, features + 1) with the target last
    x: Floats
    training: int  # how many of them

    @property
    def total(self) -> int:
        return len(self.problem.selection.y)

    @cached_property
    def limits(self) -> Floats:
        """Low and high (2, features + 1). They are the unedited table's, so edits move no axis."""
        data = self.problem.data
        off = frozenset(map(data.source.table.line, data.switched_off))
        low, high = _limits(data.source.unedited, (*data.features, data.target), off)
        return np.array([np.fmin(low, self.values.min(0)), np.fmax(high, self.values.max(0))])


@remembered(2)
def shown_rows(problem: Problem) -> Shown:
    share = min(MOST_DRAWN / len(problem.selection.y), 1)
    groups = [rows for rows in (problem.training, problem.held_out) if rows]
    parts = [sampled(problem, rows, max(round(share * len(rows.y)), 1)) for rows in groups]
    return Shown(
        problem,
        np.concatenate([part.places for part in parts]),
        np.vstack([np.column_stack([part.features, part.y]) for part in parts]),
        np.vstack([part.x for part in parts]),
        len(parts[0].y),
    )


@remembered(1)
def _limits(source: Source, names: tuple[str, ...], off: frozenset[int]) -> Floats:
    columns = [np.asarray(source.table.column(name).values) for name in names]
    used = ~np.isin(lines_of(source.table), list(off))
    for column in columns:
        used &= np.abs(column) <= _LARGEST
    if used.sum() > 2 * MOST_DRAWN:  # an outlier that is not drawn should not take up the plot
        lots = _lots(lines_of(source.table))
        used &= lots < np.partition(lots[used], 2 * MOST_DRAWN)[2 * MOST_DRAWN]
    if not used.any():
        return np.full((2, len(names)), np.nan)
    low, high = np.array([(each[used].min(), each[used].max()) for each in columns]).T
    if 0 < low[-1] < (high[-1] - low[-1]) / 2:  # descent from θ = 0 then begins in sight
        low[-1] = 0
    size = np.maximum(np.abs(low), np.abs(high))
    margin = np.where(high > low, np.maximum((high - low) * _MARGIN, size * 1e-13), size / 2)
    margin[margin < 1e-150] = 1
    return np.array([low - margin, high + margin])


def scores(design: Floats, theta: Floats) -> Floats:
    """θᵀx for rows (..., n), kept finite however far a run has diverged."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.fmax(np.fmin(design @ theta, _LARGEST), -_LARGEST)


class Judge:
    """How well θ does on the training rows and on any held out: RMS error, or accuracy."""

    def __init__(self, cost: ScaledCost, most: float = math.inf) -> None:
        assert cost.problem is not None
        problem, self.classifies = cost.problem, cost.kind.classifies
        groups = [rows for rows in (problem.training, problem.held_out) if rows]
        self.estimates = self.classifies and any(len(rows.y) > most for rows in groups)
        self._classified: list[tuple[Floats, Floats]] = []
        self._costs: list[Objective] = []
        plain = Model(intercept=cost.model.intercept)
        for rows in groups:
            if self.classifies:
                rows = _judged_rows(problem, rows, int(most)) if self.estimates else rows
                self._classified.append((cost.scaling.design(rows.x), rows.y == problem.classes[1]))
            elif rows is problem.training and cost.model == plain:
                self._costs.append(cost.objective)
            else:
                self._costs.append(
                    MODELS[plain.kind].objective(problem, rows, cost.scaling, plain, None)
                )

    def __call__(self, theta: Floats) -> list[float]:
        if self.classifies:
            return [
                np.count_nonzero((scores(design, theta) >= 0) == truth) / len(truth)
                for design, truth in self._classified
            ]
        with np.errstate(over="ignore", invalid="ignore"):
            return [math.sqrt(2 * float(cost.value(theta))) for cost in self._costs]


_judged_rows = remembered(2)(sampled)


def numbers(result: Result) -> dict[str, Any]:
    plotted = result.main_runs[-1]
    cost, theta = plotted.scaled_cost, plotted.run.theta(plotted.run.steps)
    assert cost.problem is not None
    problem, judge = cost.problem, Judge(cost)
    name = "accuracy" if judge.classifies else "rms_error"
    found: dict[str, Any] = {"step": plotted.run.steps}
    found |= dict(zip((name, f"held_out_{name}"), judge(theta), strict=False))
    if not judge.classifies and (variance := problem.summary.target_variance):
        found["r_squared"] = 1 - found[name] * found[name] / variance

    rows, first = problem.training, slice(_MOST_LISTED)
    actual = 1.0 * (rows.y[first] == problem.classes[1]) if judge.classifies else rows.y[first]
    predicted = cost.output(scores(cost.scaling.design(rows.x[first]), theta))
    found["first_rows"] = [
        {"line": problem.data.source.table.line(place), "y": y, "h": h, "residual": h - y}
        for place, y, h in zip(
            rows.places[first].tolist(), actual.tolist(), predicted.tolist(), strict=True
        )
    ]
    return found
