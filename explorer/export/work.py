"""How much computing a picture takes, so that clips and live pages can ration theirs."""

from itertools import chain

from explorer.maths.stepping import SteppedRun
from explorer.scene.resolve.result import Result

_ROWS_A_STEP = 1500  # that take as long as a step's own bookkeeping
_ROWS_READ = 50  # by contours or a side view, in the time of a step
_LEAST_WORK = 50.0  # steps, that take as long as resolving any scene


def work(result: Result) -> float:
    """What it takes to find these runs, counted in steps on a small table."""
    total, rows = _LEAST_WORK, len(result.problem.training.y) if result.problem else 0
    for plotted in chain(result.main_runs, *result.companions):
        if isinstance(plotted.run, SteppedRun):
            rows_read = 0 if plotted.scaled_cost.quadratic else rows
            total += plotted.run.steps * (1 + rows_read / _ROWS_A_STEP)
    summarised = (
        result.main_runs[0].scaled_cost.quadratic and not result.scene.display.side_view.name
    )
    return total if summarised else total + rows / _ROWS_READ


def picture_work(result: Result) -> float:
    """What one more picture takes: contours that are no ellipses are traced from the rows."""
    if not result.problem or result.main_runs[0].scaled_cost.quadratic:
        return 0.0
    return len(result.problem.training.y) / _ROWS_READ
