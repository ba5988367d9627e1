"""The verdict on a run over a typed function.

It never says what is in view, since that depends on the zoom and on the window's shape.
"""

import numpy as np

from explorer.maths.objectives.surface import Surface
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.notation import Notation
from explorer.text.numbers import readable, steps_text
from explorer.wording.symptoms import is_level, observed, unsteadiness


def function_verdict(plotted: PlottedRun, surface: Surface, notation: Notation) -> str:
    run, symbol = plotted.run, plotted.scaled_cost.cost_symbol
    cost, theta = run.cost(run.steps), run.theta(run.steps)
    where = f"at {symbol} = {readable(cost)}"
    if run.converged:
        starred = np.abs(theta - surface.minimum).max() < np.ptp(surface.box[:2]) / 20
        goal = "the star" if starred else "a point as low as the star"
        return f"Converges to {goal} in {steps_text(run.steps_needed or 0)}."
    kind = surface.kind_of_point(theta)
    if kind != "plateau" and unsteadiness(plotted) and not _at_rest(plotted, surface):
        kind = "slope"  # it only passes through
    match kind:
        case "local" if cost < surface.lowest:
            return f"Settles in a dip beyond the range searched, {where}."
        case "local":
            lower = "at the star it is" if surface.attained else "elsewhere it falls to"
            return f"Settles in a local minimum {where}: {lower} {readable(surface.lowest)}."
        case "saddle":
            return f"Halts on a saddle {where}: level, but no minimum."
        case "peak":
            return f"Sits on a peak {where}: the gradient is 0 there."
        case "plateau" if is_level(run) or not unsteadiness(plotted):
            return f"Stalls on a plateau {where}: the slope is almost 0."
    return observed(plotted, notation, where)


def _at_rest(plotted: PlottedRun, surface: Surface) -> bool:
    """Whether the last few steps made no difference worth the name."""
    run = plotted.run
    late = run.costs(np.arange(max(run.steps - 5, 0), run.steps + 1))
    return bool(np.ptp(late) <= surface.allowed_excess)
