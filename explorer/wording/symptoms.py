"""What can be seen in a run, without any formula for its future."""

import math
from enum import StrEnum

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.forecast import MOST_STEPS_COUNTED
from explorer.maths.objectives.objective import Run
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.notation import Notation
from explorer.text.numbers import readable, steps_text

_VISIBLE_SWING, _VISIBLE_MOVE = 0.03, 0.005  # of the view


class Swing(StrEnum):
    ZIGZAG = "Zigzags"
    BOUNCE = "Bounces"  # along one line


def swing(plotted: PlottedRun) -> Swing | None:
    """How the drawn path is seen to swing, if it does."""
    if plotted.optimizer != "gd" or plotted.run.steps < 3:
        return None
    points = _in_view(plotted, plotted.drawn_points[:5])
    turns = points[2:] - 2 * points[1:-1] + points[:-2]
    width = math.hypot(*turns[1].tolist())
    if width < 2 * _VISIBLE_SWING or ((turns[1:] * turns[:-1]).sum(axis=1) > 0).any():
        return None
    way, side = _in_view(plotted, plotted.drawn_points[-1]), turns[1] / width
    headway = math.hypot(*(way - way.dot(side) * side).tolist())
    return Swing.ZIGZAG if headway > _VISIBLE_SWING else Swing.BOUNCE


def stands_still(plotted: PlottedRun) -> bool:
    """Whether the marker is hardly seen to move in the last quarter of the run."""
    first = plotted.drawn_steps.searchsorted(0.75 * plotted.run.steps)
    late = _in_view(plotted, plotted.drawn_points[first:])
    return bool(np.ptp((late[1:] + late[:-1]) / 2, axis=0).max() < _VISIBLE_MOVE)


def _in_view(plotted: PlottedRun, points: Floats) -> Floats:
    """Points of the drawn path from its start, in shares of the home view."""
    home, count = plotted.home, points.shape[-1]
    size = max(home.size[:count].tolist())
    return np.asarray((points - plotted.drawn_points[0]) * (home.stretch[:count] / size))


def unsteadiness(plotted: PlottedRun) -> str | None:
    """Why J keeps rising late in the run: "batches", "momentum" or "alpha". None if it does not."""
    run, rule = plotted.run, OPTIMIZERS[plotted.optimizer]
    late = run.costs(np.arange(max(run.steps - 20, run.steps // 2), run.steps + 1))
    rises = np.count_nonzero(np.diff(late) > 1e-12 * np.abs(late[1:]))
    if rises > 1 and rule.batch_size(run.objective.rows, plotted.settings) < run.objective.rows:
        return "batches"
    if rises > 1 and rule.has_momentum:
        return "momentum"
    return "alpha" if rises > 1 or (run.steps and is_level(run) and _turns_back(run)) else None


def observed(plotted: PlottedRun, notation: Notation, where: str) -> str:
    """A verdict from what the cost did. `where` says how high it ended."""
    run = plotted.run
    if not run.steps:
        return f"No steps yet, {where}."
    if run.stopped_by_test:
        return f"Stopped by the test {where}, after {steps_text(run.steps)}."
    match unsteadiness(plotted):
        case "batches":
            return f"Wanders {where}: each batch pulls its own way."
        case "momentum":
            return f"Still swinging {where}: momentum carries it past."
        case "alpha":
            return f"Bounces {where}: {notation.rate} is too large to settle."
    if has_risen(run):
        return f"Overshoots, and ends {where} after {steps_text(run.steps)}."
    if run.steps > 7 and has_flattened(run):
        return f"Stalls {where}: the cost has all but stopped falling."
    return f"Still falling after {steps_text(run.steps)}, {where}."


def has_risen(run: Run) -> bool:
    """It ends above its start, or above the step before."""
    before = min(run.cost(max(run.steps - 1, 0)), run.cost(0))
    return run.cost(run.steps) > before + 1e-12 * abs(before)


def has_flattened(run: Run) -> bool:
    """The last quarter of the run gained little, against all that it gained and what is left."""
    first, late, last = run.costs(np.array([0, run.steps * 3 // 4, run.steps])).tolist()
    return bool(late - last <= 0.03 * min(first - last, last - run.objective.lowest))


def is_level(run: Run) -> bool:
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


def shortfall(run: Run) -> str:
    """How far above the lowest J it ends."""
    cost, lowest = run.cost(run.steps), run.objective.lowest
    if not lowest:
        return f"at J = {readable(cost)} instead of 0"
    if cost > 3 * lowest:
        return f"at {readable(cost / lowest, 2)}× the lowest J"
    if cost - lowest < 1e-5 * lowest:
        return "just above the lowest J"
    return f"{readable(100 * (cost / lowest - 1), 2)}% above the lowest J"


def still(run: Run) -> str:
    """Where an unfinished run stands, if the steps that it needs are unknown."""
    settled = run.cost(run.steps) - run.objective.lowest <= run.objective.allowed_excess
    return "not there yet" if settled else f"still {shortfall(run)}"


def steps_left(steps: float, exact: bool = True) -> str:
    if steps == math.inf:
        return f"over {steps_text(MOST_STEPS_COUNTED)}"
    return steps_text(int(steps)) if exact else f"about {steps_text(int(float(f'{steps:.1g}')))}"
