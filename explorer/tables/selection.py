"""The rows that have a value in every column in use, and an account of the others."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.tables.limits import MAX_MAGNITUDE
from explorer.tables.phrases import quoted
from explorer.tables.table import Table

_MOST_NAMED = 4


@dataclass(frozen=True, eq=False)
class Selection:
    """The design matrix and targets of the usable rows, and why the other rows were left out."""

    x: NDArray[np.float64]  # (m, n)
    y: NDArray[np.float64]  # (m,)
    used: NDArray[np.bool_]  # over the table's rows
    lacking: dict[str, NDArray[np.intp]]  # rows, from 0, for each column that lacks any value
    summary: str


def select(
    table: Table, features: Sequence[str], target: str, switched_off: Collection[int] = ()
) -> Selection:
    names = [*features, target]
    columns = {name: np.asarray(table.column(name).values, np.float64) for name in names}
    used = np.ones(table.rows, bool)
    used[[row for row in switched_off if 0 <= row < table.rows]] = False
    off = table.rows - int(used.sum())
    lacking = {}
    reasons = []
    for name, values in columns.items():
        rows = np.flatnonzero(~np.isfinite(values))
        if not len(rows):
            continue
        lacking[name] = rows
        used[rows] = False
        infinite = int(np.isinf(values[rows]).sum())
        if absent := len(rows) - infinite:
            reasons.append(f"{absent:,} {'lacks' if absent == 1 else 'lack'} {name}")
        if infinite:
            reasons.append(f"{infinite:,} {'has' if infinite == 1 else 'have'} infinite {name}")
    if len(reasons) > _MOST_NAMED:
        reasons[_MOST_NAMED - 1 :] = ["some lack other columns"]
    if off:
        reasons.append(f"{off:,} switched off")
    if not used.any():
        raise InputError(f"No row can be used: {'; '.join(reasons) or 'the table has none'}.")

    for name, values in columns.items():
        for row in np.flatnonzero(used & (np.abs(values) > MAX_MAGNITUDE))[:1]:
            raise InputError(
                f"{quoted(name)} is {values[row]:.3g} on line {table.line(int(row))}, and values "
                f"beyond {MAX_MAGNITUDE:g} are too large to square and sum."
            )
    x = np.empty((int(used.sum()), len(features)))
    for position, name in enumerate(names[:-1]):
        x[:, position] = columns[name][used]
    if reasons:
        summary = "; ".join((f"{len(x):,} of {table.rows:,} rows used", *reasons))
    else:
        summary = f"All {len(x):,} rows used" if len(x) > 1 else "The only row is used"
    return Selection(x, columns[names[-1]][used], used, lacking, summary)
