"""Renaming columns, and moving, adding and removing a row. The table as read never changes."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.scene.scene import Dataset, Source
from explorer.tables.renaming import name_after, with_names


def renamed(data: Dataset, names: Sequence[str]) -> Dataset:
    """The same data under other names, which a reload keeps."""
    old = data.source.unedited
    table = with_names(old.table, names)
    if [c.name for c in table.columns] == [c.name for c in old.table.columns]:
        return data
    options = dataclasses.replace(old.options, names=tuple(c.name for c in table.columns))
    source = Source(table, old.title, path=old.path, pasted=old.pasted, options=options)
    if data.source.edited_from:
        edits = data.source.edits
        values = ((row, name_after(n, old.table, table), value) for row, n, value in edits.values)
        source = source.edited(replace(edits, values=tuple(values)))
    *features, target = (name_after(n, old.table, table) for n in (*data.features, data.target))
    return Dataset(source, tuple(features), target, data.switched_off)


def moved(data: Dataset, row: int, values: dict[str, float]) -> Dataset:
    edits = data.source.edits
    row = edits.unedited_row(row)
    table = data.source.unedited.table
    # A value set by hand in log(area) gives way to a newer one in area.
    kept = [
        (other, name, value)
        for other, name, value in edits.values
        if other != row or values.keys().isdisjoint((name, *table.column(name).made_from))
    ]
    changed = [(row, name, float(value)) for name, value in values.items()]
    return replace(data, source=data.source.edited(replace(edits, values=(*kept, *changed))))


def added(data: Dataset, values: dict[str, float]) -> Dataset:
    """A new last row, which lacks the columns that `values` does not name."""
    source = data.source
    longer = source.edited(replace(source.edits, added=source.edits.added + 1))
    return moved(replace(data, source=longer), source.table.rows, values)


def removed(data: Dataset, row: int) -> Dataset:
    if data.source.table.rows == 1:
        raise InputError("The only row cannot be removed.")
    edits = data.source.edits
    gone = edits.unedited_row(row)
    values = tuple(each for each in edits.values if each[0] != gone)
    source = data.source.edited(replace(edits, values=values, removed=edits.removed | {gone}))
    off = frozenset(each - (each > row) for each in data.switched_off - {row})
    return replace(data, source=source, switched_off=off)
