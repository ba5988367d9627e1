"""The value of J on each contour that has room for it."""

import numpy as np

from explorer.figures.axes import Axes
from explorer.figures.geometry import inside
from explorer.figures.labels import Label, LabelPlacer
from explorer.figures.style import Style
from explorer.maths.arrays import Floats
from explorer.maths.plane import Plane
from explorer.text.numbers import readable

_HALF_LABEL = np.array([16, 7])  # units
_NOWHERE = np.full((1, 2), -1e9)


def level_labels(
    outlines: list[Floats],
    plane: Plane,
    theta: Floats,
    axes: Axes,
    style: Style,
    placer: LabelPlacer,
    others: list[Label],
) -> list[Label]:
    """Each sits on its own line, where the lines beside it are farthest away."""
    outlines = [line for line in outlines if inside(_evenly(line), axes.area).any()]
    lines = [line[inside(line, axes.area)] for line in map(_evenly, outlines)]
    with np.errstate(all="ignore"):
        levels = [float(plane.value(axes.values(line[0]), theta)) for line in lines]
    # As many digits as tell neighbours apart.
    digits = next((n for n in range(2, 9) if len({f"{v:.{n}g}" for v in levels}) == len(levels)), 3)
    labels: list[Label] = []
    for place, (line, level) in enumerate(zip(lines, levels, strict=True)):
        beside = np.vstack(
            [_NOWHERE, *lines[max(place - 1, 0) : place], *lines[place + 1 : place + 2]]
        )
        clearance = (
            (np.abs(line[:, None] - beside) / (_HALF_LABEL * style.unit)).max(axis=2).min(axis=1)
        )
        if len(line) == len(_evenly(outlines[place])) and clearance.max() < 1:
            # The tips of a thin ring are wedged between its neighbours, but lie in plain order.
            distances = np.hypot(*(line - line.mean(axis=0)).T)
            clearance[distances > 0.9999 * distances.max()] = 1
        if np.isfinite(level):
            text = readable(float(f"{level:.{max(digits, 3)}g}"), max(digits, 3))
            labels += placer.on_line(text, line, clearance, style.theme.muted, others + labels)
    return labels


def _evenly(outline: Floats) -> Floats:
    """Vertices, which unlike the middles of segments lie exactly on the contour."""
    return outline[:: len(outline) // 240 + 1]
