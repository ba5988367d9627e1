"""The words of the Features view."""

import math

from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.resolve.cures import Cause, Cure
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.side_views.features import Scatter, other_influence
from explorer.text.notation import Notation
from explorer.text.numbers import readable, subscript

_LONG_AND_NARROW = "Where the data is long, the cost"
_LESSONS = {
    None: f"{_LONG_AND_NARROW} is narrow: the same ellipse, turned a quarter.",
    "loss": f"{_LONG_AND_NARROW} tends to be narrow, but this loss weighs some rows more.",
    "penalty": f"{_LONG_AND_NARROW} tends to be narrow, but the penalty reshapes the rings.",
    "others": f"{_LONG_AND_NARROW} tends to be narrow, but the other parameters move too.",
}


def lesson(plotted: PlottedRun) -> str:
    """The sentence that ties the scatter to the contours."""
    influence = other_influence(plotted)
    if influence is None and plotted.plane.ratio == math.inf:
        return "Where the data has no width, the cost has no slope: its valley is a flat trough."
    if influence is None and plotted.home.stretched:
        return f"{_LESSONS[None][:-1]} (and here stretched)."
    return _LESSONS[influence]


def feature_name(cost: ScaledCost, index: int) -> str:
    number = index + 1 - cost.scaling.intercept
    if not number:
        return "x₀ = 1, the intercept's feature"
    scaled = ", whitened" if cost.method.decorrelates else ", scaled"
    return f"x{subscript(number)}  {cost.names[index]}{scaled if cost.amount else ''}"


def scatter_note(scatter: Scatter) -> str:
    note = f"Ellipse about {'the mean' if scatter.about_mean else 'the origin'}"
    if len(scatter.points) < scatter.rows:
        note += f"\n{len(scatter.points)} of its {scatter.rows:,} rows drawn"
    return note


def thinness_note(scatter: Scatter) -> str:
    """For an ellipse that looks like a line."""
    if not scatter.semi_axes.any():
        return "Every row is the same point."
    if scatter.ratio == math.inf:
        return "The rows lie exactly on a line."
    length, width = (readable(2 * math.hypot(*axis), 2) for axis in scatter.semi_axes)
    return f"Too thin to see:\n{length} long, {width} wide"


def explain_scatter(scatter: Scatter, cost: ScaledCost, notation: Notation) -> str:
    text = (
        "Each dot is a row, as descent sees it, with both axes to the same scale. Where the rows "
        "reach far, a small change of the weights moves the predictions far, so the cost is steep."
    )
    if len(scatter.points) < scatter.rows:
        text += (
            f" {len(scatter.points)} rows are drawn, and the ellipse is of all {scatter.rows:,}."
        )
    if cost.solves_intercept:
        return f"{text} With {notation.intercept} solved, only the spread about the mean counts."
    why = f"While {notation.intercept} descends" if cost.scaling.intercept else "With no intercept"
    return f"{text} {why}, the distance from 0 counts, so features far from 0 tilt the valley."


def cure_name(cause: Cause, notation: Notation, quadratic: bool) -> str:
    """On any other cost a bolder α may arrive sooner, or bounce for ever."""
    return {
        "alpha": f"{'Best' if quadratic else 'Safe'} {notation.rate}",
        "intercept": f"Solve {notation.intercept}",
        "ranges": "Z-score",
        "correlation": "Whiten",
    }[cause]


def explain_cure(cure: Cure, notation: Notation) -> str:
    what = {
        "alpha": "Keep the features as they are",
        "intercept": f"Solve {notation.intercept}, so that only the weights descend",
        "ranges": "Z-score the features",
        "correlation": "Whiten the features",
    }[cure.cause]
    if cure.method and cure.solve_intercept:
        what += f", with {notation.intercept} solved"
    rate = f"{notation.rate} = {readable(cure.alpha)}"
    return f"{what}, and run plain descent at {rate}. Click to apply this."


def why_no_cures(plotted: PlottedRun) -> str:
    cost = plotted.scaled_cost
    if not cost.objective.attained:
        return "This cost has no minimum, so there are no steps to count."
    if not cost.root.any():
        return "This cost is flat, so there are no steps to count."
    label = OPTIMIZERS[plotted.optimizer].label
    return f"{label} sizes its own steps. Choose gradient descent to count what each cure saves."
