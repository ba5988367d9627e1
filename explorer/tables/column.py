"""One column of a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in its table, never blank, on one line
    values: NDArray[np.float64] | None  # NaN where a row lacks a value; None for text
    texts: Sequence[str] | None = None  # the cells of a column that has no values
    coding: tuple[str, str] | None = None  # the words behind 0 and 1 in a two-valued column
    is_index: bool = False  # an unnamed first column that only labels the rows
    since: date | None = None  # of a column of dates, whose values count the days from this one
    made_from: tuple[str, ...] = ()  # the columns that a formula or a 0/1 term is computed from

    @property
    def category(self) -> str | None:
        """Of a 0/1 term such as "district = south", the column whose value it marks."""
        return self.made_from[0] if self.made_from and self.coding else None
