"""Reading and writing .descent files. docs/lecture-format.md describes them."""

import codecs
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from explorer.errors import InputError
from explorer.files import replacing
from explorer.lecture import migration
from explorer.lecture.saved_tables import SavedTable, decoded_table, encoded_table
from explorer.lecture.slides import Lecture, Slide
from explorer.progress import report
from explorer.scene.scene import Function, Scene, Source
from explorer.tables.names import safe_name

SUFFIX = ".descent"
VERSION = 2
_FORMAT = "descent-explorer lecture"
_MOST_BY_NAME = 100  # tables that are made from a few bytes
_LARGEST_FILE = 2**30
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but tab and newline


class _Header(msgspec.Struct):
    format: str
    version: int


class _File(_Header, forbid_unknown_fields=True):
    slides: msgspec.Raw
    tables: list[msgspec.Raw]  # decoded one at a time, which takes far less memory
    keep_other_columns: bool = False
    for_students: bool = False


def is_lecture(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_lecture(lecture: Lecture, path: Path, keep: Collection[Path] = ()) -> None:
    """Never replaces a file that a slide's data was read from, or one of `keep`."""
    read = [file for source in lecture.sources for file in source.files]
    with replacing(path, keep=[*keep, *read]) as draft, draft.open("wb") as file:
        for piece in _encoded(lecture):
            if file.tell() + len(piece) > _LARGEST_FILE:
                raise InputError(
                    f"Cannot write {path.name}: it would be over the limit of 1 GB for a lecture. "
                    "Leave out the other columns, or the slides on one of the tables."
                )
            file.write(piece)


def load_lecture(path: Path) -> Lecture:
    """Raises InputError with the cause. The file is only ever read."""
    try:
        with path.open("rb") as file:
            # Format 1 was saved at any size, and whatever was saved must open.
            if path.stat().st_size > _LARGEST_FILE and not file.peek().startswith(_head(1)):
                raise InputError(f"{path.name} is over the limit of 1 GB for a lecture.")
            content = file.read().removeprefix(codecs.BOM_UTF8)
        header = msgspec.json.decode(content, type=_Header)
    except OSError as error:
        raise InputError(f"Cannot open {path.name}: {error.strerror}.") from error
    except MemoryError as error:
        raise InputError(f"There is not enough memory to open {path.name}.") from error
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
        return _decoded(msgspec.json.decode(content, type=_File))
    except (msgspec.DecodeError, InputError, UnicodeError, RecursionError) as error:
        cause = safe_name(str(error)).removesuffix(".")
        raise InputError(f"{path.name} is damaged: {cause}.") from error


def _head(version: int) -> bytes:
    return f'{{\n"format": "{_FORMAT}",\n"version": {version},\n'.encode()


def _encoded(lecture: Lecture) -> Iterator[bytes]:
    sources = list(dict.fromkeys(each for s in lecture.sources for each in (s.unedited, s)))
    slides = msgspec.json.encode(
        tuple(map(_without_path, lecture.slides)), enc_hook=sources.index, order="deterministic"
    )
    yield _head(VERSION)
    if lecture.keep_other_columns:
        yield b'"keep_other_columns": true,\n'
    if lecture.for_students:
        yield b'"for_students": true,\n'
    yield b'"slides": ' + msgspec.json.format(slides, indent=2) + b',\n"tables": ['
    for place, source in enumerate(sources):
        yield b",\n  " if place else b"\n  "
        yield from encoded_table(source, sources, lecture)
    yield b"\n]\n}\n"


def _without_path(slide: Slide) -> Slide:
    run = slide.scene.my_run
    return (
        replace(slide, scene=replace(slide.scene, my_run=replace(run, path=""))) if run else slide
    )


def _decoded(file: _File) -> Lecture:
    sources: list[Source] = []
    safe_names: dict[Source, dict[str, str]] = {}
    by_name, old = 0, file.version == 1
    for raw in file.tables:
        report(0.0)
        table = migration.table_from_version_1(raw) if old else raw
        saved = msgspec.json.decode(table, type=SavedTable)
        if saved.columns is None and saved.edited_from is None:
            by_name += 1
        if by_name > _MOST_BY_NAME:
            raise InputError(f"over {_MOST_BY_NAME} of its tables lack their columns")
        source, names = decoded_table(saved, sources)
        sources.append(source)
        safe_names[source] = names

    def source_numbered(kind: type, number: Any) -> Source:
        if type(number) is not int or not 0 <= number < len(sources):
            raise ValueError(f"there is no table {number}")
        return sources[number]

    written = migration.slides_from_version_1(file.slides) if old else file.slides
    slides = msgspec.json.decode(written, type=tuple[Slide, ...], dec_hook=source_numbered)
    safe = tuple(_safe(slide, safe_names) for slide in slides)
    lecture = Lecture(safe, old or file.keep_other_columns, file.for_students)
    lecture.check()
    return lecture


def _safe(slide: Slide, safe_names: dict[Source, dict[str, str]]) -> Slide:
    """The slide with no control characters in its words, or in the names of its columns."""
    subject = slide.scene.subject
    if isinstance(subject, Function):
        subject = replace(subject, text=safe_name(subject.text))
    else:
        names = safe_names[subject.source.unedited]
        *features, target = (
            names.get(n, safe_name(n)) for n in (*subject.features, subject.target)
        )
        subject = replace(subject, features=tuple(features), target=target)
    scene = replace(slide.scene, subject=subject)
    return replace(_without_controls(slide), scene=scene, title=safe_name(slide.title))


def _without_controls(value: Any) -> Any:
    """In every text of a slide, however deep, but for those of its scene."""
    if isinstance(value, str):
        return _CONTROL.sub("\ufffd", value)
    if isinstance(value, tuple):
        return tuple(map(_without_controls, value))
    if isinstance(value, msgspec.Struct) and not isinstance(value, Scene):
        fields = msgspec.structs.asdict(value)
        safe = {name: _without_controls(each) for name, each in fields.items()}
        return value if safe == fields else replace(value, **safe)
    return value
