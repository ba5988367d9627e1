"""How runs are told apart: by colour, by marker as well, and in print by dashes."""

import numpy as np
from numpy.typing import NDArray

from explorer.figures.geometry import cut_dashes
from explorer.figures.style import Style, Theme
from explorer.maths.arrays import Floats
from explorer.scene.resolve.companions import HELD_OUT, MY_RUN, PINNED
from explorer.scene.resolve.plotted_run import PlottedRun

MARKER = 5.6
_SHAPES = ("circle", "triangle", "square", "wedge", "cross", "pentagon", "plus", "left", "right")
_DASH, _DOTS, _DASH_DOT = (7.0, 3.5), (1.8, 2.4), (10.0, 2.5, 1.8, 2.5)  # ink, gap, ink, gap
_SEE_THROUGH = (6.0, 9.0)
_PATTERNS = (_DASH, _DOTS, _DASH_DOT, _DASH, _DOTS, _DASH_DOT, _DOTS, _DASH_DOT, _DASH)


def ink_of(plotted: PlottedRun, theme: Theme) -> str:
    if plotted.tint is None:
        return theme.run_colour(plotted.scaled_cost.amount)
    special = {PINNED: theme.muted, HELD_OUT: theme.violet, MY_RUN: theme.violet}
    return special.get(plotted.tint) or theme.rivals[plotted.tint]


def shape_of(plotted: PlottedRun) -> str:
    if plotted.tint is None:
        return main_shape(plotted.scaled_cost.amount)
    special = {PINNED: "pentagon", HELD_OUT: "square", MY_RUN: "triangle", 0: "hexagon"}
    return special.get(plotted.tint) or _SHAPES[plotted.tint]


def main_shape(amount: float) -> str:
    return "diamond" if amount > 0.5 else "circle"


def line_of(
    plotted: PlottedRun, style: Style, segments: Floats
) -> tuple[Floats, NDArray[np.intp] | slice]:
    """The segments that draw a run's line, and which of the given ones each comes from."""
    if plotted.tint is None or not (style.theme.dashes or coincides(plotted)):
        return segments, slice(None)
    pattern = _SEE_THROUGH if coincides(plotted) else _PATTERNS[plotted.tint]
    return cut_dashes(segments, np.array(pattern) * style.unit * style.weight)


def coincides(plotted: PlottedRun) -> bool:
    """Whether it is the user's own run, and lies exactly on the main one."""
    return plotted.finding is not None and plotted.finding.first_difference is None
