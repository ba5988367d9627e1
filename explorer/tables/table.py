"""A table as it was read: named columns of equal length."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.tables.column import Column
from explorer.tables.derived import derive

__all__ = ["Column", "Table"]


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
    encoding: str | None = None  # of a text file, if it is not Unicode or was given
    target: str | None = None  # the column that came from a file of its own
    overrides: tuple[tuple[int, str, float], ...] = ()  # (row, derived column, value set by hand)

    @property
    def rows(self) -> int:
        first = self.columns[0]
        return len(first.values if first.values is not None else first.texts or ())

    def column(self, name: str) -> Column:
        """One of `columns` or, by a name such as log(area), a column derived from them."""
        if name not in self._by_name:
            column = derive({column.name: column for column in self.columns}, name)
            assert column.values is not None
            for row, overridden, value in self.overrides:
                if overridden == name:
                    column.values[row] = value
            self._by_name[name] = column
        return self._by_name[name]

    def has_numbers(self, name: str) -> bool:
        try:
            return self.column(name).values is not None
        except InputError:
            return False

    def columns_behind(self, names: Iterable[str]) -> set[str]:
        """Those of `columns` that the named ones are, or are derived from."""
        return {each for name in names for each in self.column(name).made_from or (name,)}

    @property
    def lacks_names(self) -> bool:
        """Whether the columns are only numbered."""
        return all(
            column.name in (f"column {number}", self.target)
            for number, column in enumerate(self.columns, 1)
        )

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def line(self, row: int) -> int:
        """Where the user finds a row: its line in the file or sheet, or else its number."""
        return row + 1 if self.lines is None else int(self.lines[row])
