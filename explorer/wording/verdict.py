"""One sentence on what a run does and why, in its own numbers."""

import numpy as np

from explorer.maths.descent import MOST_STEPS_COUNTED, Descent
from explorer.maths.objectives.objective import Run
from explorer.maths.objectives.surface import Surface
from explorer.maths.optimizers import OPTIMIZERS
from explorer.maths.stepping import SteppedRun
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.scene import Model
from explorer.text.notation import Notation
from explorer.text.numbers import readable, steps_text

_ROUND = 1.15  # a ratio below this looks round
_CLEARLY_OVAL = 1.4
_NARROW = 3.0
_ZIGZAG = -0.3  # a step that multiplies the distance left by less than this visibly overshoots


def verdict(plotted: PlottedRun, notation: Notation) -> str:
    run = plotted.run
    if isinstance(run, SteppedRun) and run.left_domain:
        return f"Stops at step {run.steps:,}: the next would land where f is undefined."
    if run.diverged and run.cost(run.steps) < min(run.cost(0), run.objective.lowest):
        return "Runs off downhill: f falls without limit."
    if run.diverged and not abs(run.cost(run.steps)) < 1e50 * abs(run.cost(0)):
        return (
            f"Diverges towards NaN, as {notation.rate} is too large: stopped at step {run.steps:,}."
        )
    if run.diverged and plotted.settings.decay:
        return f"Blows up: {notation.rate} has not yet decayed enough."
    if run.diverged:
        return f"Diverges: {notation.rate} is too large, so each step overshoots more."
    if isinstance(run, Descent):
        return (
            _exact_arrival(plotted, run)
            if run.converged
            else _exact_shortfall(plotted, run, notation)
        )
    if isinstance(run.objective, Surface):
        return _on_a_surface(plotted, run.objective, notation)
    if not run.objective.attained:
        return "No minimum: the classes are separable, so the weights grow for ever."
    if run.converged:
        return _arrival(run)
    return _observed_shortfall(plotted, notation, _shortfall(run))


def settings_line(plotted: PlottedRun, notation: Notation, with_limit: bool = True) -> str:
    alpha, limit = plotted.run.alpha, plotted.alpha_limit
    name = "" if plotted.optimizer == "gd" else f"{OPTIMIZERS[plotted.optimizer].label}, "
    line = f"{name}{notation.rate} = "
    if not with_limit or limit is None or plotted.settings.decay:
        return line + readable(alpha) + (", decaying" if plotted.settings.decay else "")
    digits = next((n for n in range(3, 12) if readable(alpha, n) != readable(limit, n)), 3)
    line += readable(alpha, digits)
    if not plotted.scaled_cost.quadratic:
        return f"{line}; local limit {readable(limit, digits)} near the minimum"
    remedy = ". Whitening gives circles." if is_correlated(plotted) else ""
    if plotted.run.diverged:
        remedy = f". Z-scored, this {notation.rate} is safe." if _safe_if_scaled(plotted) else ""
    return f"{line}, diverges above {readable(limit, digits)}{remedy}"


def standing(run: Run) -> str:
    """A run's result in a word or two, for a race."""
    if run.diverged:
        return "diverges"
    return f"over {run.steps:,}" if run.steps_needed is None else readable(run.steps_needed, 2)


def is_correlated(plotted: PlottedRun) -> bool:
    """Whether the ellipses are oval after scaling because the shown features are correlated."""
    cost = plotted.scaled_cost
    centred = cost.amount == 1 and cost.method.centres and cost.scaling.intercept
    oval = _ROUND < plotted.plane.ratio < np.inf
    return centred and oval and not cost.method.decorrelates and abs(_correlation(plotted)) > 0.1


def _safe_if_scaled(plotted: PlottedRun) -> bool:
    """Z-scores leave the correlation matrix as the Hessian, beside a 1 for the intercept."""
    cost = plotted.scaled_cost
    if cost.problem is None or cost.amount or cost.model != Model() or plotted.optimizer != "gd":
        return False
    steepest = (cost.problem.summary.root**2).sum(axis=1).max(initial=1)
    return bool(plotted.run.alpha < 2 / steepest)


def _arrival(run: Run, manner: str = "Converges") -> str:
    if run.steps_needed is None:
        return "At the minimum, but only passing through: it has not settled."
    if not run.steps_needed:
        return "Converged already: it starts at the minimum."
    return f"{manner} in {steps_text(run.steps_needed)}."


def _exact_arrival(plotted: PlottedRun, run: Descent) -> str:
    if run.steps_needed and (reason := _why_oval(plotted)):
        oval = "still oval" if plotted.plane.ratio > _CLEARLY_OVAL else "slightly oval"
        return f"Converges in {steps_text(run.steps_needed)}; {oval}, as {reason}."
    if run.factors[0] < _ZIGZAG:
        return _arrival(run, "Zigzags, but converges")
    if plotted.plane.ratio < _ROUND:
        whole = run.objective.condition_number < _NARROW
        return _arrival(run, "Straight down a round bowl: converges" if whole else "Converges")
    return _arrival(
        run, "Curves in, and converges" if plotted.plane.ratio < np.inf else "Converges"
    )


def _exact_shortfall(plotted: PlottedRun, run: Descent, notation: Notation) -> str:
    needed, rate = run.steps_needed, notation.rate
    needs = "needs " + (steps_text(needed) if needed else f"over {steps_text(MOST_STEPS_COUNTED)}")
    zigzags = run.factors[0] < _ZIGZAG
    if not run.steps:
        return f"No steps yet, at J = {readable(run.cost(0))}: {needs}."
    if run.stopped_by_test:
        return f"Stopped by the test {_shortfall(run)}: {needs}."
    if run.factors[0] <= -1:
        return f"Bounces for ever: {rate} is exactly at the limit."
    settled = abs(float(run.factors[0])) ** run.steps < 0.05
    if settled and (needed is None or needed > 100 * run.steps) and _has_flattened(run):
        return f"Stalls {_shortfall(run)} in a nearly flat valley: {needs}."
    if zigzags and plotted.plane.ratio > _NARROW:
        return f"Zigzags across a narrow valley: {needs}."
    if zigzags and run.factors[0] < -abs(run.factors[-1]):
        return f"Zigzags, as {rate} is near the limit: {needs}."
    if run.alpha < run.objective.suggested_alpha / 2:
        return f"Crawls, as {rate} is too small: {needs}."
    in_sight = run.objective.condition_number < 4 * plotted.plane.ratio**2
    if in_sight and (reason := _why_oval(plotted)):
        return f"Still oval, as {reason}: {needs}."
    if not in_sight and run.objective.condition_number > _NARROW**2:
        held = [plotted.scaled_cost.symbol(index, notation) for index in plotted.plane.held]
        slow = f"{held[0]} is" if len(held) == 1 else "the parameters not shown are"
        return f"Creeps, as {slow} slow to follow: {needs}."
    if run.objective.condition_number > _NARROW**2:
        return f"Creeps along a long valley: {needs}."
    return f"On its way, but cut short: {needs}."


def _on_a_surface(plotted: PlottedRun, surface: Surface, notation: Notation) -> str:
    run = plotted.run
    cost = run.cost(run.steps)
    where = f"at f = {readable(cost)}"
    if not surface.attained and cost <= surface.lowest:
        manner = "settles" if _is_level(run) else "is still falling"
        return f"Leaves the view, and {manner} {where}."
    if run.converged and surface.attained:
        starred = (
            np.abs(run.theta(run.steps) - surface.minimum).max() < plotted.home.size.max() / 20
        )
        goal = "the lowest point in view" if starred else "a point as low as the star"
        return _arrival(run, f"Reaches {goal}")
    lowest = f"the lowest in view is {readable(surface.lowest)}"
    match surface.kind_of_point(run.theta(run.steps)):
        case "local":
            return f"Settles in a local minimum {where}: {lowest}."
        case "saddle":
            return f"Halts on a saddle {where}: level, but no minimum."
        case "peak":
            return f"Sits on a peak {where}: the gradient is 0 there."
        case "plateau":
            return f"Stalls on a plateau {where}: the slope is almost 0."
    return _observed_shortfall(plotted, notation, where)


def _observed_shortfall(plotted: PlottedRun, notation: Notation, where: str) -> str:
    """For runs whose future has no formula: judged by what the cost did."""
    run, rate = plotted.run, notation.rate
    late = run.costs(np.arange(max(run.steps - 20, run.steps // 2), run.steps + 1))
    rises = np.count_nonzero(np.diff(late) > 1e-12 * np.abs(late[1:]))
    if not run.steps:
        return f"No steps yet, {where}."
    if run.stopped_by_test:
        return f"Stopped by the test {where}, after {steps_text(run.steps)}."
    if rises > 1 and "seed" in OPTIMIZERS[plotted.optimizer].settings:
        return f"Wanders {where}: each batch pulls its own way."
    if rises > 1 and plotted.optimizer in ("momentum", "nesterov", "adam"):
        return f"Still swinging {where}: momentum carries it past."
    if rises > 1 or (_is_level(run) and _turns_back(run)):
        return f"Bounces {where}: {rate} is too large to settle."
    if run.steps > 7 and _has_flattened(run):
        return f"Stalls {where}: the cost has all but stopped falling."
    if run.cost(run.steps) > min(run.cost(run.steps - 1), run.cost(0)):
        return f"Overshoots, and ends {where} after {steps_text(run.steps)}."
    return f"Still falling after {steps_text(run.steps)}, {where}."


def _why_oval(plotted: PlottedRun) -> str | None:
    cost = plotted.scaled_cost
    if is_correlated(plotted):
        return f"the features are correlated (r\u00a0=\u00a0{readable(_correlation(plotted), 2)})"
    centres = cost.method.centres and cost.scaling.intercept
    if cost.amount == 1 and plotted.plane.ratio > _ROUND and not centres:
        return "this scaling does not centre"
    return None


def _correlation(plotted: PlottedRun) -> float:
    first, second = plotted.plane.axes
    problem = plotted.scaled_cost.problem
    if problem is None or not (first and second):
        return 0.0
    return float(problem.summary.correlation[first - 1, second - 1])


def _has_flattened(run: Run) -> bool:
    """The last quarter of the run gained little, against all that it gained and what is left."""
    first, late, last = run.costs(np.array([0, run.steps * 3 // 4, run.steps])).tolist()
    return bool(late - last <= 0.03 * min(first - last, last - run.objective.lowest))


def _is_level(run: Run) -> bool:
    """The last step changed nothing in the cost."""
    before, last = run.cost(max(run.steps - 1, 0)), run.cost(run.steps)
    return abs(last - before) <= 1e-12 * max(abs(run.cost(0)), abs(last))


def _turns_back(run: Run) -> bool:
    """Its last step undoes the one before, and is no shorter than its first by much."""
    start, second, *last = run.thetas(
        np.array([0, 1, max(run.steps - 2, 0), run.steps - 1, run.steps])
    )
    earlier, later = np.diff(last, axis=0)
    return bool(earlier @ later < -0.01 * ((second - start) ** 2).sum())


def _shortfall(run: Run) -> str:
    cost, lowest = run.cost(run.steps), run.objective.lowest
    if not lowest:
        return f"at J = {readable(cost)} instead of 0"
    if cost > 3 * lowest:
        return f"at {readable(cost / lowest, 2)}× the lowest J"
    return f"{readable(100 * (cost / lowest - 1), 2)}% above the lowest J"
