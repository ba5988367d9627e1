"""Moving, adding and removing one row by hand. The table that was read is never changed."""

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.scene.scene import Dataset


def moved(data: Dataset, row: int, values: dict[str, float]) -> Dataset:
    edits = data.source.edits
    row = edits.unedited_row(row)
    kept = [each for each in edits.values if each[0] != row or each[1] not in values]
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
