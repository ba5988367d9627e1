"""How runs are told apart: by colour, and by marker as well."""

from explorer.figures.style import Theme
from explorer.scene.resolve.companions import HELD_OUT, MY_RUN, PINNED
from explorer.scene.resolve.plotted_run import PlottedRun

MARKER = 5.6
_SHAPES = ("circle", "triangle", "square", "wedge", "cross", "pentagon", "plus", "left", "right")


def ink_of(plotted: PlottedRun, theme: Theme) -> str:
    if plotted.tint is None:
        return theme.run_colour(plotted.scaled_cost.amount)
    special = {PINNED: theme.muted, HELD_OUT: theme.others[1], MY_RUN: theme.others[1]}
    return special.get(plotted.tint) or theme.others[plotted.tint]


def shape_of(plotted: PlottedRun) -> str:
    if plotted.tint is None:
        return main_shape(plotted.scaled_cost.amount)
    special = {PINNED: "pentagon", HELD_OUT: "square", MY_RUN: "triangle", 0: "hexagon"}
    return special.get(plotted.tint) or _SHAPES[plotted.tint]


def main_shape(amount: float) -> str:
    return "diamond" if amount > 0.5 else "circle"
