"""Arrays, lists and data frames as a table. Frames are known by their methods, not imported."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.progress import report
from explorer.tables.assembling import assemble
from explorer.tables.cells.kinds import DecimalMark, Kind
from explorer.tables.cells.raw_column import RawColumn
from explorer.tables.limits import check_shape
from explorer.tables.rows.body import Body
from explorer.tables.rows.layout import Layout
from explorer.tables.table import Column, Table

_NUMBERS = "iuf"  # kinds of dtype
_BLOCK = 20_000
_NO_VALUE = dict.fromkeys(("nan", "<NA>", "NaT"), "")  # as numpy and pandas print it


class Named(NamedTuple):
    name: str  # blank if it has none
    cells: NDArray[Any]  # (rows,)

    @property
    def is_ones(self) -> bool:
        return self.cells.dtype.kind in _NUMBERS and bool((self.cells == 1).all())


def columns_of(data: Any, what: str) -> list[Named]:
    """The columns of a frame, dict, series, array or list. `what` names it in messages."""
    if hasattr(data, "get_columns"):  # polars
        pairs = [(series.name, series) for series in data.get_columns()]
    elif isinstance(data, Mapping) or (hasattr(data, "columns") and hasattr(data, "items")):
        pairs = list(data.items())
    elif isinstance(data, np.ndarray) and data.dtype.names:
        pairs = [(name, data[name]) for name in data.dtype.names]
    else:
        array = _array(data, what)
        array = array.astype(float) if array.dtype == bool else array
        if array.ndim == 1:
            pairs = [(getattr(data, "name", None), array)]
        else:
            check_shape(*array.shape)
            pairs = [(None, column) for column in array.T]
    columns = [Named(_label(name), _array(cells, f"Column “{name}”")) for name, cells in pairs]
    if not columns or not len(columns[0].cells):
        raise InputError(f"{what} is empty.")
    if any(column.cells.shape != (len(columns[0].cells),) for column in columns):
        raise InputError(f"The columns of {what} must be lists of the same length.")
    return columns


def table_of(title: str, columns: Sequence[Named], decimal: DecimalMark | None) -> Table:
    """A copy of columns with safe, unique names. Words are read as those of a CSV file are."""
    rows = len(columns[0].cells)
    check_shape(rows, len(columns))
    typed = {name: column for name, cells in columns if (column := _typed(name, cells))}
    if len(typed) == len(columns):
        # Nothing to interpret: not even a last row that happens to be the sum of the others.
        return Table(title, tuple(typed.values()))
    raw_columns = [
        _parsed(typed[name]) if name in typed else _raw(cells) for name, cells in columns
    ]
    numeric = tuple(place for place, raw in enumerate(raw_columns) if raw.is_numeric)
    header = [column.name for column in columns]
    layout = Layout(len(columns), numeric, first_data=1, header_at=0, header=header)
    body = Body(raw_columns, np.arange(1, rows + 1, dtype=np.int64), [])
    table = assemble(title, [(0, header)], layout, body, decimal, ",", report)
    read = [
        replace(typed[c.name], values=c.values) if c.name in typed else c for c in table.columns
    ]
    # The header is known, so names that are numbers leave no doubt to note.
    notes = tuple(note for note in table.notes if not note.startswith("Took line 0"))
    return replace(table, columns=tuple(read), notes=notes)


def _array(data: Any, what: str) -> NDArray[Any]:
    if np.ma.isMaskedArray(data) and data.dtype.kind in _NUMBERS:
        data = np.ma.filled(data.astype(float), np.nan)
    try:
        array = np.asarray(data)
    except ValueError:
        raise InputError(f"The rows of {what} differ in length.") from None
    if array.ndim == 0:
        advice = ": use its .toarray()" if hasattr(data, "toarray") else ""
        kind = type(data).__name__
        raise InputError(f"{what} must be an array, a list or a DataFrame, not {kind}{advice}.")
    if array.ndim > 2:
        raise InputError(f"{what} has the shape {array.shape}, and needs one or two dimensions.")
    if array.dtype.kind == "c":
        raise InputError(f"{what} holds complex numbers, and needs real ones.")
    return array


def _label(name: object) -> str:
    if isinstance(name, tuple):  # a level of names above another
        return " ".join(map(str, name))
    return "" if name is None else str(name)


def _typed(name: str, cells: NDArray[Any]) -> Column | None:
    """Numbers, truth values and dates, which need not take the slow way through text."""
    if cells.dtype.kind in _NUMBERS:
        return Column(name, cells.astype(float))
    if cells.dtype.kind == "b":
        return Column(name, cells.astype(float), coding=("False", "True"))
    if cells.dtype.kind == "M" and not np.isnat(cells).all():
        first = cells[~np.isnat(cells)].min().astype("M8[D]")
        if isinstance(since := first.item(), date):
            return Column(name, (cells - first) / np.timedelta64(1, "D"), since=since)
    return None


def _parsed(column: Column) -> RawColumn:
    raw = RawColumn()
    raw.parsed.append(np.asarray(column.values))
    raw.kinds[Kind.POINT] = len(raw.parsed[0])
    return raw


def _raw(cells: NDArray[Any]) -> RawColumn:
    """The cells as a CSV file would have them."""
    if cells.dtype.kind == "m":
        cells = cells.astype("m8[us]")  # finer units would be listed as bare numbers
    elif cells.dtype.kind == "S":
        cells = np.char.decode(cells, errors="replace")
    raw = RawColumn()
    for first in range(0, len(cells), _BLOCK):
        block = cells[first : first + _BLOCK].tolist()
        texts = ["" if cell is None else str(cell) for cell in block]
        raw.extend(list(map(_NO_VALUE.get, texts, texts)))
    return raw
