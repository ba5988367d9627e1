"""Reading a file or pasted cells into a Table."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from traceback import clear_frames

from explorer.errors import InputError
from explorer.progress import Progress
from explorer.tables.assembling import assemble
from explorer.tables.cells.kinds import DecimalMark
from explorer.tables.cells.measures import without_units
from explorer.tables.choosing import find_name
from explorer.tables.formats.arrays import NPY_SIGNATURE, read_array
from explorer.tables.formats.foreign import check_not_foreign
from explorer.tables.formats.records import Parts, read_labels, read_records
from explorer.tables.formats.workbooks import SIGNATURES, Workbook
from explorer.tables.joining import note_on_targets, with_target
from explorer.tables.limits import check_shape, check_size
from explorer.tables.names import safe_name
from explorer.tables.phrases import quoted
from explorer.tables.renaming import with_names
from explorer.tables.rows.body import sheet_body, text_body
from explorer.tables.rows.fast_path import plain_number_body
from explorer.tables.rows.layout import HEAD_CELLS, HEAD_ROWS, Layout, Row, find_layout, is_blank
from explorer.tables.rows.plausibility import check_not_markup, check_plausible, no_table
from explorer.tables.rows.printouts import (
    check_no_columns_omitted,
    check_no_rows_omitted,
    check_not_array,
    has_named_index,
)
from explorer.tables.rows.splitting import NumberedRow, Splitter, find_splitter, take_sep_line
from explorer.tables.rows.text import (
    as_utf8,
    count_lines,
    decoded_lines,
    detect_encoding,
    encoding_title,
    find_encoding,
    first_and_last_lines,
)
from explorer.tables.table import Table


@dataclass(frozen=True)
class ReadOptions:
    sheet: str | None = None  # a name, or a number from 1
    decimal: DecimalMark | None = None  # for columns whose numbers could be read both ways
    encoding: str | None = None  # in place of the one that is detected
    names: tuple[str, ...] = ()  # for all the columns, in order
    target_file: Path | None = None  # one more column, with a row for each of the table's


_DEFAULTS = ReadOptions()
_HEAD_BYTES = 50_000


def _ignore_progress(_fraction: float) -> None:
    pass


def read_file(
    path: Path, options: ReadOptions = _DEFAULTS, progress: Progress = _ignore_progress
) -> Table:
    """Read any kind of table, whatever its ending. `progress` may raise Cancelled."""
    if options.target_file is None:
        table = with_names(_read_one(path, options, progress), options.names)
        return replace(table, notes=(*note_on_targets(path), *table.notes))
    features = _read_one(path, options, _stage(progress, 0.0, 0.8))
    options_of_targets, last_stage = replace(options, sheet=None), _stage(progress, 0.8, 1.0)
    targets = _read_one(options.target_file, options_of_targets, last_stage, labels=True)
    return with_names(with_target(features, targets), options.names)


def read_text(
    text: str, name: str, options: ReadOptions = _DEFAULTS, progress: Progress = _ignore_progress
) -> Table:
    """Read pasted cells, or any other text that is in memory already."""
    progress(0.0)
    name = safe_name(name)
    check_size(len(text), f"{quoted(name)} holds")
    with _refusing_lack_of_memory(name):
        parts = _split_text(
            as_utf8(text.encode(errors="replace"), "utf-8"), name, options, progress
        )
        return with_names(_assemble_text(name, parts, options, progress), options.names)


def _read_one(path: Path, options: ReadOptions, progress: Progress, labels: bool = False) -> Table:
    """With `labels`, the file may be a list of words with no number at all."""
    progress(0.0)
    name = safe_name(path.name)
    with _refusing_lack_of_memory(name):
        data = _contents(path)
        check_not_foreign(name, data)
        if data.startswith(SIGNATURES):
            return _read_workbook(data, path, options, progress)
        if data.startswith(NPY_SIGNATURE):
            _check_no_sheet(name, options)
            return read_array(data, name, progress)
        given = options.encoding and find_encoding(options.encoding)
        encoding = given or detect_encoding(data, name)
        is_legacy = not (encoding.startswith("utf") or data.isascii())
        try:
            data = as_utf8(data, encoding)
        except UnicodeError as error:
            raise InputError(f"{quoted(name)} is not in {encoding}.") from error
        parts = read_labels(data, progress) if labels else None
        parts = parts or _split_text(data, name, options, progress)
        del data  # the body holds the cells now
        table = _assemble_text(name, parts, options, progress)
    notes = (f"Read as {encoding_title(encoding)} text.",) if is_legacy else ()
    shown = encoding if is_legacy or given else None
    return replace(table, notes=(*notes, *table.notes), encoding=shown)


def _assemble_text(name: str, parts: Parts, options: ReadOptions, progress: Progress) -> Table:
    head, layout, body, separator = parts
    return assemble(name, head, layout, body, options.decimal, separator, _stage(progress, 0.7, 1))


def _check_no_sheet(name: str, options: ReadOptions) -> None:
    if options.sheet is not None:
        raise InputError(f"{quoted(name)} is not a workbook, so it has no sheets to choose from.")


@contextmanager
def _refusing_lack_of_memory(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        clear_frames(error.__traceback__)  # frees what was read so far
        raise InputError(
            f"There is not enough memory to read {quoted(name)}; close other programs, or save a "
            "copy with fewer rows or columns."
        ) from None


def _split_text(text: bytes, name: str, options: ReadOptions, progress: Progress) -> Parts:
    """The first rows of UTF-8 text, their layout, the cells below the header, and the separator."""
    _check_no_sheet(name, options)
    if not text or text.isspace():
        raise InputError(f"{quoted(name)} is empty.")
    if records := read_records(text, name, _stage(progress, 0.0, 0.7)):
        return records
    ends = first_and_last_lines(text)
    check_not_array(ends)
    check_not_markup(name, text)
    check_no_rows_omitted(ends)
    line_count = count_lines(text)
    check_shape(line_count - 1, 1)
    text, declared = take_sep_line(text)
    splitter, layout = find_splitter(text, declared) or (None, None)
    if splitter is None or not splitter.keeps_empty_cells:
        splitter, layout = _splitter_of_measures(text, declared) or (splitter, layout)
    if splitter is None or layout is None:
        raise no_table(name)
    check_shape(line_count - layout.first_data, layout.width)

    head = list(islice(splitter.rows(decoded_lines(text)), layout.first_data + 20))
    check_no_columns_omitted(ends, head, layout)
    check_plausible(name, head, layout, splitter)
    layout = replace(layout, named_index=has_named_index(ends, head, layout))
    body = None
    if options.decimal != "comma":
        body = plain_number_body(text, head, layout, splitter, _stage(progress, 0.0, 0.2))
    if body is None:
        body = text_body(text, head, layout, splitter, _stage(progress, 0.2, 0.7))
    return Parts(head, layout, body, splitter.separator)


def _splitter_of_measures(text: bytes, declared: str | None) -> tuple[Splitter, Layout] | None:
    """For a table in which every number has a unit, so that no column holds plain numbers."""
    head = text[:_HEAD_BYTES].decode(errors="ignore")
    bare = without_units(head)
    found = find_splitter(bare.encode(), declared) if bare != head else None
    if found and found[0].keeps_empty_cells and found[1].width > 1:
        return found[0], replace(found[1], numeric=())
    return None


def _sheet_layout(rows: list[Row]) -> Layout | None:
    if layout := find_layout(rows, keeps_empty_cells=True):
        return layout
    bare = find_layout([list(map(without_units, row)) for row in rows], keeps_empty_cells=True)
    return bare and replace(bare, numeric=())


def _contents(path: Path) -> bytes:
    name = quoted(path.name or str(path), 80)
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(f"{name} is a folder, not a file.")
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"{name} is a device or a pipe, not a file.")
        check_size(status.st_size, f"{name} holds")
        return path.read_bytes()
    except FileNotFoundError as error:
        raise InputError(f"There is no file {quoted(str(path), 200)}.") from error
    except PermissionError as error:
        raise InputError(
            f"{name} is locked by another program, or you lack permission to read it."
        ) from error
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from error


def _read_workbook(data: bytes, path: Path, options: ReadOptions, progress: Progress) -> Table:
    name = safe_name(path.name)
    book = Workbook(data, path, _stage(progress, 0.0, 0.2))
    if options.sheet is not None:
        sheets = [find_name(book.sheets, options.sheet, "sheet")]
    else:
        sheets = sorted(book.sheets, key=book.hidden.__contains__)
    found = None
    for sheet in sheets:
        progress(0.2)
        count, rows = book.rows(sheet)
        head = _sheet_head(rows)
        layout = _sheet_layout([row for _, row in head])
        # A cover sheet may hold a year or a version, but hardly two columns of numbers.
        if layout and (found is None or len(layout.numeric) > 1):
            found = sheet, count, rows, head, layout
            if len(layout.numeric) > 1:
                break
    if found is None:
        place = f"Sheet {quoted(sheets[0])} of " if options.sheet is not None else ""
        raise InputError(f"{place}{quoted(name)} holds no table of numbers.")
    sheet, count, rows, head, layout = found
    watched = _with_progress(chain(head, rows), count, layout.width, _stage(progress, 0.4, 0.9))
    body = sheet_body(watched, layout)
    table = assemble(name, head, layout, body, options.decimal, None, _stage(progress, 0.9, 1.0))
    notes = table.notes
    if options.sheet is None and len(book.sheets) > 1:
        notes = (f"Read sheet {quoted(sheet)}, one of {len(book.sheets)}.", *notes)
    return replace(table, notes=notes, sheets=book.sheets, sheet=sheet)


def _sheet_head(rows: Iterator[NumberedRow]) -> list[NumberedRow]:
    head: list[NumberedRow] = []
    for numbered in rows:
        if head or not is_blank(numbered[1]):
            head.append(numbered)
        if len(head) >= min(HEAD_ROWS, max(30, HEAD_CELLS // max(1, len(numbered[1])))):
            break
    return head


def _with_progress(
    rows: Iterator[NumberedRow], count: int, width: int, progress: Progress
) -> Iterator[NumberedRow]:
    def blocks() -> Iterator[list[NumberedRow]]:
        while block := list(islice(rows, 1 + 1000 // width)):
            progress(min(1.0, block[0][0] / count))
            yield block

    return chain.from_iterable(blocks())


def _stage(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a step that covers `start` to `end` of the whole job."""
    return lambda fraction: progress(start + (end - start) * fraction)
