"""Regions and lines traced from a grid whose nodes are already in pixels."""

import numpy as np
from contourpy import contour_generator
from numpy.typing import NDArray

from explorer.maths.arrays import Floats


class Mesh:
    """Values (rows, columns) at pixels (rows, columns, 2). NaN leaves a hole."""

    def __init__(self, pixels: Floats, values: Floats) -> None:
        self._tracer = contour_generator(
            pixels[..., 0],
            pixels[..., 1],
            np.ma.masked_invalid(values) if np.isnan(values).any() else values,
            line_type="Separate",
            fill_type="OuterOffset",
        )

    def between(self, low: float, high: float) -> list[Floats]:
        """Polygons. Each hole is joined to its outline by a seam of no width."""
        polygons = []
        for points, starts in zip(*self._tracer.filled(low, high)[:2], strict=True):
            polygon, ends = np.asarray(points), np.asarray(starts, dtype=int)[2:]
            polygons.append(np.insert(polygon, ends, polygon[0], axis=0) if len(ends) else polygon)
        return polygons

    def at(self, level: float) -> list[Floats]:
        return [np.asarray(line) for line in self._tracer.lines(level)]


def sides(pixels: Floats, heights: Floats) -> tuple[Mesh, Mesh | None]:
    """The parts of a surface that show their upper side, and those that show their under side.

    Apart, neither folds over itself on the screen. x grows along a row, and y from row to row.
    """
    first, second = pixels[1:, 1:] - pixels[:-1, :-1], pixels[1:, :-1] - pixels[:-1, 1:]
    under = first[..., 0] * second[..., 1] > first[..., 1] * second[..., 0]
    if not under.any():
        return Mesh(pixels, heights), None
    upper, lower = (np.where(_nodes_of(cells), heights, np.nan) for cells in (~under, under))
    return Mesh(pixels, upper), Mesh(pixels, lower)


def _nodes_of(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    nodes = np.zeros((cells.shape[0] + 1, cells.shape[1] + 1), dtype=bool)
    for part in (nodes[1:, 1:], nodes[1:, :-1], nodes[:-1, 1:], nodes[:-1, :-1]):
        part |= cells
    return nodes
