"""Changes made by hand, kept apart from the table so that each takes only a few bytes."""

from bisect import bisect
from dataclasses import replace
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from explorer.caching import remembered
from explorer.tables.table import Column, Table

_Row = Annotated[int, Meta(ge=0)]


class Edits(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """Rows count from 0 through the unedited table, and on through those that were added."""

    values: tuple[tuple[_Row, str, float], ...] = ()  # (row, column, its new value)
    added: Annotated[int, Meta(ge=0, le=1_000_000)] = 0  # rows at the end, empty but for `values`
    removed: frozenset[_Row] = frozenset()

    def unedited_row(self, row: int) -> int:
        """The number here of a row of the edited table."""
        for gone in sorted(self.removed):
            if gone <= row:
                row += 1
        return row


def lines_of(table: Table) -> NDArray[np.int64]:
    """Each row's line in the file. A row keeps it through edits, so it says which row is which."""
    return np.arange(1, table.rows + 1) if table.lines is None else table.lines


@remembered(3)
def edited_table(table: Table, edits: Edits) -> Table:
    """It shares with `table` every column that the edits leave alone."""
    resized, removed = bool(edits.added or edits.removed), sorted(edits.removed)

    def edited(column: Column) -> Column:
        changes = {row: value for row, name, value in edits.values if name == column.name}
        if not (resized or changes):
            return column
        if column.values is None:
            texts = [*(column.texts or ()), *[""] * edits.added]
            for row in reversed(removed):
                del texts[row]
            return replace(column, texts=texts)
        values = np.append(column.values, np.full(edits.added, np.nan))
        values[list(changes)] = list(changes.values())
        return replace(column, values=np.delete(values, removed))

    lines = table.lines
    if resized:
        lines = lines_of(table)
        lines = np.delete(np.append(lines, lines.max() + 1 + np.arange(edits.added)), removed)
    read = {column.name for column in table.columns}
    overrides = tuple(
        (row - bisect(removed, row), name, value)
        for row, name, value in edits.values
        if name not in read and row not in edits.removed
    )
    columns = tuple(map(edited, table.columns))
    return replace(table, columns=columns, lines=lines, overrides=overrides)
