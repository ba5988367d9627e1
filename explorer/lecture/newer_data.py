"""Newer data for old slides: which table it replaces, and what was done by hand to that."""

import numpy as np

from explorer.errors import InputError
from explorer.maths.arrays import Floats
from explorer.scene import table_edits
from explorer.scene.scene import Dataset, Source
from explorer.scene.sources import has_columns
from explorer.tables.phrases import listed, quoted


def older_versions(source: Source, used: list[Dataset]) -> set[str]:
    """The plain titles of the tables that `source` replaces.

    Those have its name or mostly its rows. Failing that, it is the only one with its columns.
    """
    fitting = [data for data in used if has_columns(source, data)]
    alike = {data.source.plain_title for data in used} & {source.plain_title}
    alike |= {data.source.plain_title for data in fitting if _mostly_in(data, source)}
    others = dict.fromkeys(data.source.plain_title for data in fitting or used)
    if not alike and fitting and len(others) > 1:
        raise InputError(
            f"{source.title} has the columns of {listed([*map(quoted, others)], 4)}. "
            "Give it the name of the one that it replaces."
        )
    return alike or set(others)


def with_edits_of(data: Dataset, source: Source) -> tuple[Source, int]:
    """The newer table with what was typed, added and removed in the older.

    Also gives the number of edited rows that it lacks. Its own edits win.
    """
    edits, before = data.source.edits, data.source.unedited
    if not data.source.edited_from or data.source is source:
        return source, 0
    names = (*data.features, data.target)
    old, new = _numbers(before, names), _numbers(source, names)
    own = {(row, name) for row, name, _ in source.edits.values}
    typed: dict[int, dict[str, float]] = {}
    for row, name, value in edits.values:
        if source.table.has_numbers(name):
            typed.setdefault(row, {})[name] = value
    result, lost, gone = Dataset(source, data.features, data.target), 0, set()
    for row in sorted({*typed, *edits.removed}):
        values = typed.get(row, {})
        if row >= len(old):
            there = np.array([values.get(name, np.nan) for name in names])
            if values and not _equal_rows(new, there):
                result = table_edits.added(result, values)
            continue
        found = _same_row(old, row, new, np.array([name in values for name in names]))
        if found is None:
            lost += row not in edits.removed or bool(np.isnan(old[row]).all())
        elif row in edits.removed:
            gone.add(found)
        else:
            there_row = source.edits.unedited_row(found)
            wanted = {n: value for n, value in values.items() if (there_row, n) not in own}
            result = table_edits.moved(result, found, wanted) if wanted else result
    for row in sorted(gone, reverse=True):
        result = table_edits.removed(result, row)
    return result.source, lost


def _same_row(old: Floats, row: int, new: Floats, typed_over: Floats) -> int | None:
    """A saved lecture lacks the values that were typed over, so the rest must tell the row."""
    rest = np.where(typed_over, np.nan, old[row])
    for known in (old[row], rest):
        equal = _equal_rows(new, known)
        if row in equal or len(equal) == 1:
            return row if row in equal else equal[0]
    if np.isnan(old[row]).all():  # only its neighbours are left to tell it by
        around = [row - 1, row + 1]
        within = 0 < row < min(len(old), len(new)) - 1
        return row if within and (old[around] == new[around]).all() else None
    return None


def _equal_rows(table: Floats, row: Floats) -> list[int]:
    """Those that agree with a row wherever it has a number."""
    known = ~np.isnan(row)
    return np.flatnonzero(known.any() & (table[:, known] == row[known]).all(axis=1)).tolist()


def _mostly_in(data: Dataset, source: Source) -> bool:
    names = (*data.features, data.target)
    old, new = (
        {row.tobytes() for row in _numbers(each, names)} for each in (data.source.unedited, source)
    )
    return 2 * len(old & new) > len(old)


def _numbers(source: Source, names: tuple[str, ...]) -> Floats:
    return np.column_stack([np.asarray(source.table.column(name).values) for name in names])
