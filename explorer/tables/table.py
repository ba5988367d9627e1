"""A table as it was read: named columns of equal length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in its table, never blank, on one line
    values: NDArray[np.float64] | None  # NaN where a row lacks a value; None for text and dates
    texts: Sequence[str] | None = None  # the cells of a column that has no values
    coding: tuple[str, str] | None = None  # the words behind 0 and 1 in a two-valued column


@dataclass(frozen=True, eq=False)
class Table:
    """Compared and hashed by identity, so a table is a cheap cache key."""

    name: str
    columns: tuple[Column, ...]
    notes: tuple[str, ...] = ()  # a sentence for each thing that reading skipped or assumed
    sheets: tuple[str, ...] = ()  # all sheets, if it came from a workbook
    sheet: str | None = None
    guessed_decimal: str | None = None  # "point" or "comma" where the numbers allow both

    @property
    def rows(self) -> int:
        first = self.columns[0]
        return len(first.values if first.values is not None else first.texts or ())
