"""Reducing any number of rows to the few marks that a plot has room for, hiding none of them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.maths.arrays import Floats, Steps

Mask = NDArray[np.bool_]  # one for each row of the table
Range = tuple[float, float]

_LARGEST = 1e300  # beyond this, the length of an axis can overflow
_MARGIN = 0.06


def drawable(values: Floats) -> Mask:
    return np.abs(values) <= _LARGEST


def padded_range(values: Floats) -> Range:
    """An axis that holds all the values, and has a length even if they are equal."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    size = max(abs(low), abs(high))
    margin = max((high - low) * _MARGIN, size * 1e-13) if high > low else size / 2
    margin = margin if margin > 1 / _LARGEST else 1.0
    return low - margin, high + margin


class Histogram(NamedTuple):
    low: float
    high: float
    counts: Steps  # in equal bins from `low` to `high`


def histogram(values: Floats, most_bins: int) -> Histogram | None:
    """None without values. Whole numbers get bins of whole width, which do not look combed."""
    values = values[drawable(values)]
    if not len(values):
        return None
    low, high = float(values.min()), float(values.max())
    bins = min(most_bins, max(round(2 * len(values) ** 0.5), 5))
    if low == high:
        return Histogram(low, high, np.array([0, 0, len(values), 0, 0]))
    if high - low < 1e9 and (values == np.rint(values)).all():
        places = (values - low) / np.ceil((high - low + 1) / bins)
    else:
        places = np.minimum((values - low) / (high - low) * bins, bins - 1)
    return Histogram(low, high, np.bincount(places.astype(np.intp)))


def within(x: Floats, y: Floats, across: Range, up: Range) -> Mask:
    return (x >= across[0]) & (x <= across[1]) & (y >= up[0]) & (y <= up[1])


class Cells:
    """The rows that are in sight, each in its cell of a grid laid over the plot."""

    def __init__(
        self, x: Floats, y: Floats, across: Range, up: Range, shape: tuple[int, int]
    ) -> None:
        self.shape = shape  # cells across, cells up
        self.rows = np.flatnonzero(within(x, y, across, up))
        i, j = (
            ((values[self.rows] - low) * (count * (1 - 1e-9) / (high - low))).astype(np.intp)
            for values, (low, high), count in zip((x, y), (across, up), shape, strict=True)
        )
        self._cell = i * shape[1] + j

    def counts(self, among: Mask) -> Steps:
        """How many of these rows each cell holds, as an array of `shape`."""
        cells = self._cell[among[self.rows]]
        return np.bincount(cells, minlength=self.shape[0] * self.shape[1]).reshape(self.shape)

    def one_each(self, among: Mask) -> Steps:
        """One of these rows for each cell, as an array of `shape`, or −1 where it holds none."""
        chosen, found = among[self.rows], np.full(self.shape, -1)
        found.ravel()[self._cell[chosen]] = self.rows[chosen]
        return found


def neighbourhood_sums(counts: Steps) -> Steps:
    """For each cell, the sum over the 11 × 11 cells around it."""
    sums = np.pad(counts, 5)
    for axis in (0, 1):
        sums = np.lib.stride_tricks.sliding_window_view(sums, 11, axis).sum(axis=-1)
    return sums
