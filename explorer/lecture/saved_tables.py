"""The tables in a lecture file: each one once, and an edited one as its edits."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Annotated, Literal
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from explorer.errors import InputError
from explorer.lecture.slides import Lecture
from explorer.scene.generated import generated_data
from explorer.scene.scene import Dataset, Recipe, Source
from explorer.scene.sources import sample_data
from explorer.tables.edits import Edits
from explorer.tables.names import safe_name, unique_names
from explorer.tables.table import Column, Table

_Line = Annotated[int, msgspec.Meta(ge=0, le=2**40)]
# Kept for as long as the column lives, since each change of a slide is saved for recovery.
_encoded_columns: WeakKeyDictionary[Column, bytes] = WeakKeyDictionary()


class _Column(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    coding: tuple[str, str] | None = None
    is_index: bool = False
    since: date | None = None
    values: list[float | Literal["inf", "-inf"] | None] | None = None
    texts: list[str] | None = None


class SavedTable(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    title: str = ""
    sample: str | None = None
    recipe: Recipe | None = None
    notes: tuple[str, ...] = ()
    lines: list[_Line] | _Line = 1  # each row's line in the original file, or the first of a series
    columns: list[_Column] | None = None  # None takes those of the sample, recipe or earlier table
    edited_from: int | None = None  # the place of an earlier table
    edits: Edits = Edits()


def encoded_table(source: Source, sources: list[Source], lecture: Lecture) -> Iterator[bytes]:
    """Pieces of JSON, with a column on each line. `sources` are all those of the file, in order."""
    left_out = [] if lecture.keep_other_columns else lecture.other_columns(source)
    if source.edited_from:
        behind = source.unedited.table.columns_behind
        values = tuple(v for v in source.edits.values if behind([v[1]]).isdisjoint(left_out))
        edits = msgspec.structs.replace(source.edits, values=values)
        saved = SavedTable(edited_from=sources.index(source.edited_from), edits=edits)
        yield msgspec.json.encode(saved, order="deterministic")
        return
    table, whole = source.table, lecture.keep_other_columns or source.built_in
    lines: list[int] | int = table.line(0)
    if table.lines is not None and (np.diff(table.lines) != 1).any():
        lines = table.lines.tolist()
    notes = table.notes if whole else ()  # they quote cells and skipped lines
    saved = SavedTable(source.title, source.sample, source.recipe, notes, lines, columns=[])
    yield msgspec.json.encode(saved).removesuffix(b"]}")
    on_data = (slide.scene.data for slide in lecture.slides)
    uses = [data for data in on_data if data and data.source.unedited is source]
    for place, column in enumerate(c for c in table.columns if c.name not in left_out):
        yield b",\n    " if place else b"\n    "
        yield _encoded(column if whole else _without_unseen(column, uses))
    yield b"\n  ]}"


def _without_unseen(column: Column, uses: list[Dataset]) -> Column:
    """The column less the cells that were typed over or removed wherever a slide uses them."""
    replaced = [
        {*edits.removed, *(row for row, each, _ in edits.values if each in (name, column.name))}
        for data in uses
        for edits in [data.source.edits]
        for name in (*data.features, data.target)
        if column.name in data.source.unedited.table.columns_behind([name])
    ]
    unseen = set.intersection(*replaced)
    if not unseen:
        return column
    if column.values is None:
        texts = ["" if row in unseen else text for row, text in enumerate(column.texts or ())]
        return replace(column, texts=texts)
    values = column.values.copy()
    values[[row for row in unseen if row < len(values)]] = np.nan
    return replace(column, values=values)


def _encoded(column: Column) -> bytes:
    if column not in _encoded_columns:
        saved = _Column(column.name, column.coding, column.is_index, column.since)
        if column.values is None:
            saved.texts = list(column.texts or ())
        else:
            saved.values = values = column.values.tolist()  # NaN is written as null
            for row in np.flatnonzero(np.isinf(column.values)):
                values[row] = str(values[row])
        _encoded_columns[column] = msgspec.json.encode(saved)
    return _encoded_columns[column]


def decoded_table(saved: SavedTable, earlier: list[Source]) -> tuple[Source, dict[str, str]]:
    """Also gives each column's safe name, by its name in the file."""
    if saved.edited_from is not None:
        return _edited(saved.edited_from, saved.edits, earlier), {}
    if saved.columns is None:
        data = generated_data(saved.recipe) if saved.recipe else sample_data(saved.sample or "")
        return data.source, {}
    title, written = safe_name(saved.title), [each.name for each in saved.columns]
    names = dict(zip(written, unique_names(written, "column"), strict=True))
    columns = []
    for each in saved.columns:
        values = None if each.values is None else np.array(each.values, dtype=float)
        coding = each.coding and (safe_name(each.coding[0]), safe_name(each.coding[1]))
        if coding and values is not None and not np.isin(values[~np.isnan(values)], (0, 1)).all():
            raise InputError(f"the two-valued column {each.name} holds other values")
        columns.append(
            Column(names[each.name], values, each.texts, coding, each.is_index, each.since)
        )
    lengths = {len(c.texts or () if c.values is None else c.values) for c in columns}
    lengths |= {len(saved.lines)} if isinstance(saved.lines, list) else set()
    if len(lengths) != 1 or not columns or len(names) != len(columns):
        raise InputError(f"the columns of {title} differ in length or repeat a name")
    lines = np.array(saved.lines) + (0 if isinstance(saved.lines, list) else np.arange(*lengths))
    table = Table(title, tuple(columns), tuple(map(safe_name, saved.notes)), lines=lines)
    return Source(table, title, sample=saved.sample, recipe=saved.recipe), names


def _edited(place: int, edits: Edits, earlier: list[Source]) -> Source:
    if not 0 <= place < len(earlier) or earlier[place].edited_from:
        raise InputError(f"there is no unedited table {place} before its edits")
    table = earlier[place].table
    rows = [*edits.removed, *(row for row, _, _ in edits.values)]
    if not table.rows or max(rows, default=0) >= table.rows + edits.added:
        raise InputError(f"an edit of table {place} is of a row that it lacks")
    for _, name, value in edits.values:
        if not table.has_numbers(name) or (table.column(name).coding and value not in (0, 1)):
            raise InputError(f"an edit of table {place} does not suit its column {name}")
    return earlier[place].edited(edits)
