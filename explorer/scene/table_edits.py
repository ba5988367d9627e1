"""Moving, adding and removing one row by hand. The table that was read is never changed."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.maths.arrays import Steps
from explorer.scene.scene import Dataset, Source
from explorer.tables.table import Column, Table


def lines_of(table: Table) -> Steps:
    """Each row's line in the file. A row keeps it through edits, so it says which row is which."""
    return np.arange(1, table.rows + 1) if table.lines is None else table.lines


def moved(data: Dataset, row: int, values: dict[str, float]) -> Dataset:
    def change(column: Column) -> Column:
        if column.values is None or column.name not in values:
            return column
        changed = column.values.copy()
        changed[row] = values[column.name]
        return replace(column, values=changed)

    return _edited(data, change, data.source.table.lines, data.switched_off)


def added(data: Dataset, values: dict[str, float]) -> Dataset:
    """A new last row, which lacks the columns that `values` does not name."""

    def change(column: Column) -> Column:
        if column.values is None:
            return replace(column, texts=[*(column.texts or ()), ""])
        return replace(column, values=np.append(column.values, values.get(column.name, np.nan)))

    lines = lines_of(data.source.table)
    last = max(lines.max(), lines_of(data.source.unedited.table).max())
    return _edited(data, change, np.append(lines, last + 1), data.switched_off)


def removed(data: Dataset, row: int) -> Dataset:
    def change(column: Column) -> Column:
        if column.values is None:
            texts = list(column.texts or ())
            return replace(column, texts=texts[:row] + texts[row + 1 :])
        return replace(column, values=np.delete(column.values, row))

    if data.source.table.rows == 1:
        raise InputError("The only row cannot be removed.")
    off = frozenset(each - (each > row) for each in data.switched_off - {row})
    return _edited(data, change, np.delete(lines_of(data.source.table), row), off)


def _edited(
    data: Dataset, change: Callable[[Column], Column], lines: Steps | None, off: frozenset[int]
) -> Dataset:
    table, original = data.source.table, data.source.unedited
    table = replace(table, columns=tuple(map(change, table.columns)), lines=lines)
    title = f"{original.title.removesuffix(' (edited)')} (edited)"
    return Dataset(Source(table, title, edited_from=original), data.features, data.target, off)
