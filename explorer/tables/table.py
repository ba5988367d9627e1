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
    is_index: bool = False  # an unnamed first column that only labels the rows


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of equal length. Compared by identity, so a table is a cheap cache key."""

    name: str
    columns: tuple[Column, ...]
    notes: tuple[str, ...] = ()  # a sentence for each thing that reading skipped or assumed
    sheets: tuple[str, ...] = ()  # all sheets, if it came from a workbook
    sheet: str | None = None
    guessed_decimal: str | None = None  # "point" or "comma" where the numbers allow both
    lines: NDArray[np.int64] | None = None  # each row's line in the file or sheet, from 1

    @property
    def rows(self) -> int:
        first = self.columns[0]
        return len(first.values if first.values is not None else first.texts or ())

    def column(self, name: str) -> Column:
        return {column.name: column for column in self.columns}[name]

    def line(self, row: int) -> int:
        """Where the user finds a row: its line in the file or sheet, or else its number."""
        return row + 1 if self.lines is None else int(self.lines[row])
