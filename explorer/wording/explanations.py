"""What the numbers around a contour plot mean, for whoever points at them."""

import math

from explorer.scene.resolve.cures import diagnosis
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.notation import Notation
from explorer.text.numbers import ratio_text, readable
from explorer.wording.reasons import ROUND, why_shape


def shape_words(plotted: PlottedRun, notation: Notation) -> tuple[str, str]:
    """The drawn rings' shape and, where it is clearly thinner, that of the whole bowl."""
    cost, plane = plotted.scaled_cost, plotted.plane
    if cost.function or plane.is_curve or not cost.objective.attained:
        return "", ""
    shape = ratio_text(plane.ratio) if cost.quadratic else f"locally {ratio_text(plane.ratio)}"
    whole = math.sqrt(cost.objective.condition_number)
    if not plane.held or not whole > ROUND * plane.ratio:
        return shape, ""
    where = f"with {cost.symbol(plane.held[0], notation)}" if len(plane.held) == 1 else "in all"
    return shape, f" here, {ratio_text(whole)} {where}"


def explain_shape(plotted: PlottedRun, notation: Notation) -> str:
    shape, whole = shape_words(plotted, notation)
    if not shape:
        return ""
    if plotted.plane.ratio == math.inf:
        return "The rings never close: along the floor of this trough, every fit is equally good."
    rings = "Each ring" if plotted.scaled_cost.quadratic else "Near the minimum, each ring"
    times = readable(plotted.plane.ratio, 2)
    parts = [f"{rings} is {times} times as long as it is wide.", why_shape(plotted, notation)]
    if whole:
        parts.append(
            "The second ratio counts the parameters that are not drawn too, and it is the one "
            "that decides the steps."
        )
    return " ".join(filter(None, parts))


def explain_verdict(plotted: PlottedRun, notation: Notation) -> str:
    rate = notation.rate
    if plotted.run.diverged:
        return f"Each step is {rate} times the slope. Too long a step lands higher than it began."
    if plotted.scaled_cost.function:
        symbol = plotted.scaled_cost.cost_symbol
        return f"A run has converged once {symbol} is all but as low as at the star."
    text = (
        "A run has converged once J is within 0.1% of its lowest, and each parameter within 1% "
        "of its best."
    )
    found = None if plotted.run.converged else diagnosis(plotted)
    cures = {
        "alpha": f"the best {rate}",
        "intercept": f"solving {notation.intercept}",
        "ranges": "equal ranges",
        "correlation": "whitening",
    }
    shares = (
        [(cures[c], share) for c, share in found.shares.items() if share > 1.5] if found else []
    )
    if found and shares:
        cuts = ", ".join(f"{cure} by {readable(float(f'{share:.2g}'))}" for cure, share in shares)
        divide = "divide" if found.exact else "roughly divide"
        text += f" One after another, these {divide} the steps: {cuts}."
    return text


def explain_intercept(plotted: PlottedRun, notation: Notation) -> str:
    """What the contours do with the parameters that they cannot show."""
    cost, held, intercept = plotted.scaled_cost, plotted.plane.held, notation.intercept
    if plotted.plane.is_curve:
        return "The tangent shows the slope. Each step goes against it, so downhill."
    text = f"Each ring joins the points that have one value of {cost.cost_symbol}."
    if cost.solves_intercept:
        text += f" At every point {intercept} takes its best value, and only the weights descend."
    if held and not plotted.plane.others_best:
        names = f"{cost.symbol(held[0], notation)} is" if len(held) == 1 else "Other parameters are"
        text += (
            f" {names} descending too, out of sight, so this is the slice through the current "
            "point. Its rings slide until they lie around the star."
        )
    return text
