"""Reading a file or pasted cells into a Table."""

import stat
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from explorer.errors import InputError
from explorer.progress import Progress
from explorer.tables.assembling import assemble
from explorer.tables.body import gather_body
from explorer.tables.cells import Decimal
from explorer.tables.clean import clean_body
from explorer.tables.layout import HEAD_CELLS, HEAD_ROWS, find_layout, is_blank
from explorer.tables.limits import check_shape, check_size
from explorer.tables.names import find_name
from explorer.tables.phrases import quoted
from explorer.tables.plausibility import check_not_markup, check_plausible, no_table
from explorer.tables.splitting import NumberedRow, find_splitter, lines_of, pieces, take_sep_line
from explorer.tables.table import Table
from explorer.tables.workbooks import SIGNATURES, Workbook

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


@dataclass(frozen=True)
class ReadOptions:
    sheet: str | None = None  # a name, or a number from 1
    decimal: Decimal | None = None  # for columns whose numbers could be read both ways


_DEFAULTS = ReadOptions()


def _unwatched(_fraction: float) -> None:
    pass


def read_file(
    path: Path, options: ReadOptions = _DEFAULTS, progress: Progress = _unwatched
) -> Table:
    """The content decides the format, not the ending. `progress` may raise Cancelled."""
    progress(0.0)
    data = _contents(path)
    if data.startswith(SIGNATURES):
        return _read_workbook(data, path, options, progress)
    text = _decoded(data, path.name)
    del data
    return read_text(text, path.name, options, progress)


def read_text(
    text: str, name: str, options: ReadOptions = _DEFAULTS, progress: Progress = _unwatched
) -> Table:
    progress(0.0)
    check_size(len(text), f"{quoted(name)} holds")
    if options.sheet is not None:
        raise InputError(f"{quoted(name)} is not a workbook, so it has no sheets to choose from.")
    text = text.lstrip("\ufeff").replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise InputError(f"{quoted(name)} is empty.")
    check_not_markup(name, text)
    line_count = text.count("\n") + (not text.endswith("\n"))
    check_shape(line_count - 1, 1)
    text, declared = take_sep_line(text)
    splitter, layout = find_splitter(text, declared) or (None, None)
    if splitter is None or layout is None:
        raise no_table(name)
    check_shape(line_count - layout.first_data, layout.width)

    def rows() -> Iterator[NumberedRow]:
        return splitter.rows(chain.from_iterable(map(lines_of, pieces(text))))

    head = list(islice(rows(), layout.first_data + 20))
    check_plausible(name, head, layout, splitter)
    body = None
    if options.decimal != "comma":
        body = clean_body(text, head, layout, splitter, _stage(progress, 0.0, 0.2))
    if body is None:
        watched = _watched(rows(), line_count, layout.width, _stage(progress, 0.2, 0.7))
        body = gather_body(watched, layout, splitter)
    table = assemble(
        name, head, layout, body, options.decimal, splitter.separator, _stage(progress, 0.7, 1.0)
    )
    progress(1.0)
    return table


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


def _decoded(data: bytes, name: str) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise InputError(f"{quoted(name)} is a binary file, not text or a workbook.")
    return data.decode(found["encoding"], errors="replace")


def _read_workbook(data: bytes, path: Path, options: ReadOptions, progress: Progress) -> Table:
    name = path.name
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
        layout = find_layout([row for _, row in head], placed=True)
        # A cover sheet may hold a year or a version, but hardly two columns of numbers.
        if layout and (found is None or len(layout.numeric) > 1):
            found = sheet, count, rows, head, layout
            if len(layout.numeric) > 1:
                break
    if found is None:
        place = f"Sheet {quoted(sheets[0])} of " if options.sheet is not None else ""
        raise InputError(f"{place}{quoted(name)} holds no table of numbers.")
    sheet, count, rows, head, layout = found
    watched = _watched(chain(head, rows), count, layout.width, _stage(progress, 0.4, 0.9))
    body = gather_body(watched, layout, None)
    table = assemble(name, head, layout, body, options.decimal, None, _stage(progress, 0.9, 1.0))
    notes = table.notes
    if options.sheet is None and len(book.sheets) > 1:
        notes = (f"Read sheet {quoted(sheet)}, one of {len(book.sheets)}.", *notes)
    progress(1.0)
    return replace(table, notes=notes, sheets=book.sheets, sheet=sheet)


def _sheet_head(rows: Iterator[NumberedRow]) -> list[NumberedRow]:
    head: list[NumberedRow] = []
    for numbered in rows:
        if head or not is_blank(numbered[1]):
            head.append(numbered)
        if len(head) >= min(HEAD_ROWS, max(30, HEAD_CELLS // max(1, len(numbered[1])))):
            break
    return head


def _watched(
    rows: Iterator[NumberedRow], count: int, width: int, progress: Progress
) -> Iterator[NumberedRow]:
    def blocks() -> Iterator[list[NumberedRow]]:
        while block := list(islice(rows, 1 + 1000 // width)):
            progress(min(1.0, block[0][0] / count))
            yield block

    return chain.from_iterable(blocks())


def _stage(progress: Progress, start: float, end: float) -> Progress:
    return lambda fraction: progress(start + (end - start) * fraction)
