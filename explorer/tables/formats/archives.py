"""Refusing a zipped workbook that is small on disk but would fill the memory.

calamine holds a sheet as a full rectangle, and ends the process if it cannot have the memory,
so the rectangle is measured first.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from explorer.errors import InputError
from explorer.progress import Progress
from explorer.tables.limits import MAX_CELLS, check_size
from explorer.tables.phrases import quoted

_BLOCK_BYTES = 1 << 20
_XLSX_CELL = re.compile(rb"""r=["']([A-Z]{1,7})(\d{1,10})["'][^>]*(?<!/)>(?!</)""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^>]*)?>")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,18})""")


def check_archive(data: bytes, name: str, progress: Progress) -> None:
    """Refuse an xlsx or ods file that is damaged, or too large once unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            size = sum(part.file_size for part in parts)
            check_size(size, f"{quoted(name)} unpacks to")
            if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
                raise InputError(f"{quoted(name)} is a zip file, but not an xlsx or ods workbook.")
            done = 0

            def whole_tags(part: zipfile.ZipInfo) -> Iterator[bytes]:
                nonlocal done
                rest = b""
                with archive.open(part) as stream:
                    while block := stream.read(_BLOCK_BYTES):
                        done += len(block)
                        progress(done / size)
                        whole, bracket, last = (rest[:_BLOCK_BYTES] + block).rpartition(b"<")
                        rest = bracket + last
                        yield whole

            for part in parts:
                if part.filename == "content.xml":
                    _check_extent(name, *_ods_extent(whole_tags(part)))
                elif part.filename.endswith(".xml"):
                    _check_extent(name, *_xlsx_extent(whole_tags(part)))
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise InputError(f"{quoted(name)} is damaged, or is not a workbook.") from error


def _check_extent(name: str, rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"A sheet of {quoted(name)} spans {rows:,} rows by {columns:,} columns, and the limit "
            f"is {MAX_CELLS:,} cells; look for a stray cell far from the table."
        )


def _xlsx_extent(blocks: Iterable[bytes]) -> tuple[int, int]:
    """The last row and column with a value. The sheet's own figure counts formatted cells too."""
    rows = columns = 0
    for block in blocks:
        if cells := _XLSX_CELL.findall(block):
            letters, numbers = map(set, zip(*cells, strict=True))
            rows = max(rows, *map(int, numbers))
            columns = max(columns, *map(_column_number, letters))
    return rows, columns


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_extent(blocks: Iterable[bytes]) -> tuple[int, int]:
    """The last row and column with a value, over all sheets, which calamine unpacks together."""
    earlier_rows = last_row = row = column = columns = 0
    for block in blocks:
        for tag, attributes in _ODS_TAG.findall(block):
            repeat = _ODS_REPEAT.search(attributes)
            count = int(repeat[1]) if repeat else 1
            if tag == b"table":
                earlier_rows, last_row, row = earlier_rows + last_row, 0, 0
            elif tag == b"table-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value" in attributes:
                    last_row, columns = row, max(columns, column)
    return earlier_rows + last_row, columns
