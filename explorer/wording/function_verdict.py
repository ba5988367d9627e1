"""The verdict on a run over a typed function."""

import numpy as np

from explorer.maths.objectives.surface import Surface
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.notation import Notation
from explorer.text.numbers import readable, steps_text
from explorer.wording.symptoms import is_level, observed


def function_verdict(plotted: PlottedRun, surface: Surface, notation: Notation) -> str:
    run = plotted.run
    cost = run.cost(run.steps)
    where = f"at f = {readable(cost)}"
    if not surface.attained and cost <= surface.lowest:
        manner = "settles" if is_level(run) else "is still falling"
        return f"Leaves the view, and {manner} {where}."
    if run.converged and surface.attained:
        starred = (
            np.abs(run.theta(run.steps) - surface.minimum).max() < plotted.home.size.max() / 20
        )
        goal = "the lowest point in view" if starred else "a point as low as the star"
        return f"Reaches {goal} in {steps_text(run.steps_needed or 0)}."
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
    return observed(plotted, notation, where)
