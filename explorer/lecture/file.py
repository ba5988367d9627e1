"""Reading and writing .descent files. docs/lectures.md describes them."""

import math
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from explorer.errors import InputError
from explorer.files import replacing
from explorer.lecture.migration import slides_from_version_1
from explorer.lecture.slides import Lecture, Slide
from explorer.progress import report
from explorer.scene.generated import generated_data
from explorer.scene.scene import Recipe, Source
from explorer.scene.sources import sample_data
from explorer.tables.table import Column, Table

SUFFIX = ".descent"
VERSION = 2
_FORMAT = "descent-explorer lecture"
_MOST_BY_NAME = 100  # tables that are made from a few bytes
_LARGEST_FILE = 2**30
_Line = Annotated[int, msgspec.Meta(ge=0, le=2**40)]


class _Column(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    coding: tuple[str, str] | None = None
    is_index: bool = False
    values: list[float | Literal["inf", "-inf"] | None] | None = None
    texts: list[str] | None = None


class _Table(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    title: str = ""
    sample: str | None = None
    recipe: Recipe | None = None
    notes: tuple[str, ...] = ()
    lines: list[_Line] | _Line = 1  # each row's line in the original file, or the first of a series
    columns: list[_Column] | None = None  # None takes the sample's or the recipe's


class _Header(msgspec.Struct):
    format: str
    version: int


class _File(_Header, forbid_unknown_fields=True):
    slides: msgspec.Raw
    tables: list[_Table]


def is_lecture(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_lecture(lecture: Lecture, path: Path) -> None:
    sources: list[Source] = []

    def number(source: Source) -> int:
        if source not in sources:
            sources.append(source)
        return sources.index(source)

    slides = msgspec.json.encode(lecture.slides, enc_hook=number, order="deterministic")
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(f'{{\n"format": "{_FORMAT}",\n"version": {VERSION},\n"slides": '.encode())
        file.write(msgspec.json.format(slides, indent=2))
        file.write(b',\n"tables": [\n' + b",\n".join(map(_encoded, sources)) + b"\n]\n}\n")


def load_lecture(path: Path) -> Lecture:
    """Raises InputError with the cause. The file is only ever read."""
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError(f"{path.name} is over the limit of 1 GB for a lecture.")
        text = path.read_text(encoding="utf-8-sig")
        header = msgspec.json.decode(text, type=_Header)
    except OSError as error:
        raise InputError(f"Cannot open {path.name}: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{path.name} is damaged or is not a lecture: {error}.") from error
    if header.format != _FORMAT or header.version < 1:
        raise InputError(f"{path.name} is not a Descent Explorer lecture.")
    if header.version > VERSION:
        raise InputError(
            f"{path.name} was saved by a newer Descent Explorer (format {header.version}, "
            f"and this one reads {VERSION}); update to open it."
        )
    try:
        return _decoded(msgspec.json.decode(text, type=_File))
    except (msgspec.DecodeError, InputError, RecursionError) as error:
        raise InputError(f"{path.name} is damaged: {str(error).removesuffix('.')}.") from error


@lru_cache(maxsize=8)
def _encoded(source: Source) -> bytes:
    """A column on each line. Cached, since the lecture is saved for recovery at each change."""
    head = msgspec.json.encode(
        _Table(
            source.title,
            source.sample,
            source.recipe,
            source.table.notes,
            _saved_lines(source.table),
        )
    )
    columns = b",\n    ".join(msgspec.json.encode(_saved(each)) for each in source.table.columns)
    return b"  " + head[:-1] + b"," * (len(head) > 2) + b' "columns": [\n    ' + columns + b"\n  ]}"


def _saved_lines(table: Table) -> list[int] | int:
    if table.lines is not None and (np.diff(table.lines) != 1).any():
        return list(table.lines.tolist())
    return table.line(0)


def _saved(column: Column) -> _Column:
    if column.values is None:
        return _Column(column.name, None, column.is_index, texts=list(column.texts or ()))
    values = column.values.tolist()  # NaN is written as null
    for row in np.flatnonzero(np.isinf(column.values)):
        values[row] = str(values[row])
    return _Column(column.name, column.coding, column.is_index, values)


def _decoded(file: _File) -> Lecture:
    if sum(table.columns is None for table in file.tables) > _MOST_BY_NAME:
        raise InputError(f"over {_MOST_BY_NAME} of its tables lack their columns")
    sources = [_source(table) for table in file.tables]

    def source_numbered(kind: type, number: Any) -> Source:
        if type(number) is not int or not 0 <= number < len(sources):
            raise ValueError(f"there is no table {number}")
        return sources[number]

    saved = slides_from_version_1(file.slides) if file.version == 1 else file.slides
    slides = msgspec.json.decode(saved, type=tuple[Slide, ...], dec_hook=source_numbered)
    for number, slide in enumerate(slides, 1):
        report(number / len(slides))
        slide.check(f"in slide {number}")
    return Lecture(slides)


def _source(saved: _Table) -> Source:
    if saved.columns is None and saved.recipe:
        return generated_data(saved.recipe).source
    if saved.columns is None:
        return sample_data(saved.sample or "").source
    columns = []
    for each in saved.columns:
        values = None
        if each.values is not None:
            values = np.array([math.nan if v is None else v for v in each.values], dtype=float)
            if each.coding and not np.isin(values[~np.isnan(values)], (0, 1)).all():
                raise InputError(f"the two-valued column {each.name} holds other values")
        columns.append(Column(each.name, values, each.texts, each.coding, each.is_index))
    lengths = {len(c.texts or () if c.values is None else c.values) for c in columns}
    lengths |= {len(saved.lines)} if isinstance(saved.lines, list) else set()
    if len(lengths) != 1 or not columns or len({each.name for each in columns}) != len(columns):
        raise InputError(f"the columns of {saved.title} differ in length or repeat a name")
    lines = np.array(saved.lines) + (0 if isinstance(saved.lines, list) else np.arange(*lengths))
    table = Table(saved.title, tuple(columns), saved.notes, lines=lines)
    return Source(table, saved.title, sample=saved.sample, recipe=saved.recipe)
