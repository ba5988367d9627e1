"""What the points of a contour plot are called, and what their labels must leave in sight."""

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes
from explorer.figures.contours.paths import Trail
from explorer.figures.ellipses import Ellipses
from explorer.figures.geometry import clip_segments, middle_of
from explorer.figures.style import Style
from explorer.maths.arrays import Floats
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.tracing.ring_spacing import CLOSED_RINGS

VISIBLY_ELSEWHERE = 14  # units
_SIDES = np.array([[-1], [0], [1]])
_WIDEST_VALLEY = 40  # units from its floor to a side


def start_name(trail: Trail, unit: float) -> str:
    """Of a lone run. A path that hides under its markers would look like no run at all."""
    plotted, steps = trail.plotted, trail.plotted.run.steps
    stuck = not plotted.cut_short and steps > 1 and plotted.status == "unfinished"
    hidden = stuck and trail.reach() < VISIBLY_ELSEWHERE * unit
    return f"start, and all {steps:,} steps" if hidden else "start"


def star_name(plotted: PlottedRun, style: Style, from_rings: float) -> str:
    """Where the rings end up some pixels from the star, it says what the star is waiting for."""
    cost, held = plotted.scaled_cost, plotted.plane.held
    if cost.function:
        return "lowest found"
    if from_rings < VISIBLY_ELSEWHERE * style.unit:
        return "minimum"
    if len(held) == 1:
        return f"minimum, at the best {cost.symbol(held[0], style.notation)}"
    return "minimum, in another slice"


def centre_name(plotted: PlottedRun, style: Style) -> str:
    held = plotted.plane.held
    which = plotted.scaled_cost.symbol(held[0], style.notation) if len(held) == 1 else "slice"
    return f"lowest for this {which}"


def signposted(text: str, at: Floats, area: QRectF) -> tuple[str, Floats]:
    """A point's name and place or, if it is out of sight, a signpost at the edge."""
    if area.contains(*at.tolist()):
        return text, at
    middle = middle_of(area)
    shares = np.abs(at - middle) / (area.width() / 2 - 2, area.height() / 2 - 2)
    side = int(shares.argmax())
    arrow = ("←→", "↑↓")[side][int(at[side] > middle[side])]
    text = f"{arrow} {text}" if arrow == "←" else f"{text} {arrow}"
    return text, middle + (at - middle) / shares.max()


def valley_of(plotted: PlottedRun, axes: Axes, unit: float, centre: Floats) -> Floats | None:
    """The floor and the sides of the valley as segments, if a label could hide them."""
    if plotted.scaled_cost.function or not plotted.plane.root.any():
        return None
    ellipses = Ellipses(plotted.plane.root / axes.scale, axes.area)
    half_width = plotted.home.spacing.radius(CLOSED_RINGS) / ellipses.steepness
    if half_width > _WIDEST_VALLEY * unit or ellipses.steepness < 2 * ellipses.gentleness:
        return None
    across, along = ellipses.directions * [[half_width], [1e4]]
    middles = centre + _SIDES * across
    return clip_segments(middles - along, middles + along, axes.area)[0]
