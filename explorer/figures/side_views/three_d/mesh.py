"""Regions and lines traced from a grid whose nodes are already in pixels."""

from itertools import pairwise

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp
from numpy.typing import NDArray

from explorer.maths.arrays import Floats


class Mesh:
    """Values (rows, columns) at pixels (rows, columns, 2). NaN leaves a hole."""

    def __init__(self, pixels: Floats, values: Floats) -> None:
        # Its `contour_generator` would spend longer on checks than the tracing takes.
        self._tracer = SerialContourGenerator(
            pixels[..., 0],
            pixels[..., 1],
            values,
            np.isnan(values),
            corner_mask=True,
            line_type=LineType.Separate,
            fill_type=FillType.OuterOffset,
            quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )

    def between(self, low: float, high: float) -> list[Floats]:
        """Polygons. Each hole is joined to its outline by a seam of no width."""
        polygons = []
        for points, starts in zip(*self._tracer.filled(low, high)[:2], strict=True):
            polygon, ends = np.asarray(points), np.asarray(starts).tolist()[1:]
            parts = [polygon[: ends[0]]]
            for first, last in pairwise(ends):
                parts += [polygon[first:last], polygon[:1]]
            polygons.append(np.concatenate(parts) if len(ends) > 1 else polygon)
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
