"""How runs are told apart: by colour, and by marker as well."""

from explorer.figures.style import Theme
from explorer.scene.resolve.companions import GHOST, HELD_OUT
from explorer.scene.resolve.plotted_run import Trace

MARKER = 5.6
_SHAPES = ("circle", "triangle", "square", "wedge", "cross", "pentagon", "plus", "left", "right")


def ink_of(trace: Trace, theme: Theme) -> str:
    if trace.tint is None:
        return theme.run_colour(trace.bowl.amount)
    return {GHOST: theme.muted, HELD_OUT: theme.others[1]}.get(trace.tint) or theme.others[
        trace.tint
    ]


def shape_of(trace: Trace) -> str:
    if trace.tint is None:
        return "diamond" if trace.bowl.amount > 0.5 else "circle"
    return {GHOST: "pentagon", HELD_OUT: "square", 0: "hexagon"}.get(trace.tint) or _SHAPES[
        trace.tint
    ]
