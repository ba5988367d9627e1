"""The steps needed at each learning rate. Nothing here depends on the present α."""

from contextvars import copy_context
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer import progress
from explorer.caching import remembered
from explorer.maths.arrays import Floats
from explorer.maths.curvature import three_digits
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.optimizers import OPTIMIZERS, Settings
from explorer.maths.stepping import SteppedRun
from explorer.scene.resolve.cures import forecast_of
from explorer.scene.resolve.learning_rates import alpha_limit
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost, cost_at
from explorer.scene.scene import Scene

_BELOW_LIMIT = 300  # how many times smaller than the limit the smallest α is
_NEAR_LIMIT = np.append(np.linspace(0.2, 0.98, 40), 1 - np.geomspace(0.01, 1e-12, 8))
_UNSEEN = 0.004  # of a count, on a log scale
_FAR_BELOW = 1 - np.linspace(1, 0, 24, endpoint=False) ** 2  # closer where whole steps show
_RUNS, _CLOSER_RUNS = 16, 6
_MOST_LISTED = 24
_Start = tuple[float, ...] | None


@dataclass(frozen=True, eq=False)
class Sweep:
    """One cost, descended at many rates."""

    scaled_cost: ScaledCost
    alphas: Floats  # rising
    steps: (
        Floats  # ∞ where the run does not arrive; from the formula, only as exact as a plot needs
    )
    best: tuple[float, int] | None  # the α, of three digits, with the fewest steps; and those
    limit: float | None
    budget: int | None = None  # the steps that each real run was given; None for the formula

    @property
    def name(self) -> str:
        if self.scaled_cost.function:
            return "f"
        return {0.0: "raw", 1.0: "scaled"}.get(self.scaled_cost.amount) or self.scaled_cost.title


def sweeps(scene: Scene) -> tuple[Sweep, ...]:
    """Raw and scaled and, where that is quick, the part-way scaling too. A function has one."""
    costs = [cost_at(scene, amount) for amount in ((0.0,) if scene.function else (0.0, 1.0))]
    plain = scene.optimizer == "gd" and not scene.settings.decay
    if plain and isinstance(costs[0].objective, LeastSquares):
        smallest = min(cost.objective.alpha_limit for cost in costs) / _BELOW_LIMIT
        costs += [cost_at(scene, scene.amount)] if 0 < scene.amount < 1 else []
        return tuple(_by_formula(cost, scene.start, smallest) for cost in costs)
    found, outside = [], copy_context()
    for place, cost in enumerate(costs):
        limit = alpha_limit(scene, cost, scene.optimizer)

        def report(share: float, done: int = place) -> None:
            outside.run(progress.report, (done + share) / len(costs))

        with progress.reporting_to(report):
            found.append(_by_running(cost, scene.start, scene.optimizer, scene.settings, limit))
    return tuple(found)


def same_sweeps(first: Scene, second: Scene) -> bool:
    """Whether the raw and the scaled sweep of one scene serve the other."""
    inputs = {(s.start, s.method, s.optimizer, s.settings) for s in (first, second)}
    return first.same_cost(second) and len(inputs) == 1


def numbers(result: Result) -> dict[str, Any]:
    return {
        "curves": [
            {
                "name": sweep.name,
                "limit": sweep.limit,
                "limit_is_local": sweep.limit is not None and not sweep.scaled_cost.quadratic,
                "best_alpha": sweep.best and sweep.best[0],
                "best_steps": sweep.best and sweep.best[1],
                "step_budget": sweep.budget,
                **_listed(sweep, result.scene.start),
            }
            for sweep in sweeps(result.scene)
        ]
    }


def _listed(sweep: Sweep, start: _Start) -> dict[str, Any]:
    """Some of its points, with exact counts."""
    some = slice(None, None, len(sweep.alphas) // _MOST_LISTED + 1)
    alphas, steps = sweep.alphas[some], sweep.steps[some]
    if sweep.budget is None:
        steps = forecast_of(sweep.scaled_cost, start).steps_needed(alphas)
    counts = [int(each) if each < np.inf else None for each in steps]
    return {"alphas": alphas.tolist(), "steps": counts}


@remembered(6)
def _by_formula(cost: ScaledCost, start: _Start, smallest: float) -> Sweep:
    forecast, limit = forecast_of(cost, start), cost.objective.alpha_limit
    alphas = np.append(smallest * (limit / 5 / smallest) ** _FAR_BELOW, limit * _NEAR_LIMIT)
    best, fewest = forecast.best_alpha()
    alphas = np.unique(np.append(alphas, best))
    found = (best, int(fewest)) if fewest < np.inf else None
    return Sweep(cost, alphas, forecast.steps_needed(alphas, _UNSEEN), found, limit)


@remembered(6)
def _by_running(
    cost: ScaledCost, start: _Start, optimizer: str, settings: Settings, limit: float | None
) -> Sweep:
    objective, theta, rule = (cost.objective, cost.from_original(start), OPTIMIZERS[optimizer])
    usual, budget = (rule.suggested_alpha(objective, theta, settings), _budget(cost, optimizer))
    high = limit * (0.97 if cost.quadratic else 2) if limit else 60 * usual
    low = min(high / _BELOW_LIMIT, usual / 10)
    tried: dict[float, float] = {}
    outside = copy_context()

    def report(share: float) -> None:
        outside.run(progress.report, (len(tried) + share) / (_RUNS + _CLOSER_RUNS + 1))

    def run_at(alpha: float) -> None:
        if alpha not in tried:
            report(0.0)
            with progress.reporting_to(report):
                run = SteppedRun(
                    objective,
                    theta,
                    alpha,
                    budget,
                    None,
                    rule,
                    settings,
                    error_scale=cost.error_scale,
                )
            tried[alpha] = np.inf if run.steps_needed is None else run.steps_needed

    grid = sorted({usual, *map(three_digits, np.geomspace(low, high, _RUNS))}, reverse=True)
    if not objective.attained:
        return Sweep(cost, np.array(grid[::-1]), np.full(len(grid), np.inf), None, limit, budget)
    for alpha in grid:
        run_at(alpha)
    if min(tried.values()) < np.inf:
        middle, gap = min(tried, key=tried.__getitem__), (high / low) ** (1 / (_RUNS - 1))
        for alpha in np.geomspace(middle / gap, min(middle * gap, high), _CLOSER_RUNS + 2)[1:-1]:
            run_at(three_digits(alpha))
    alphas, steps = np.array(sorted(tried.items())).T
    return Sweep(cost, alphas, steps, _best(alphas, steps), limit, budget)


def _budget(cost: ScaledCost, optimizer: str) -> int:
    """Fewer steps where each is dear. It never depends on the clock, so that figures repeat."""
    uses_hessian = OPTIMIZERS[optimizer].uses_hessian
    if cost.function and not uses_hessian:
        return 10_000
    count = len(cost.objective.minimum)
    work = count * (count if cost.quadratic else max(cost.objective.rows, count))
    if work > 200_000:
        return 100
    return 300 if work > 20_000 or uses_hessian else 2000


def _best(alphas: Floats, steps: Floats) -> tuple[float, int] | None:
    place = steps.argmin()
    return (float(alphas[place]), int(np.ceil(steps[place]))) if steps[place] < np.inf else None
