"""The text of a table, held as UTF-8.

One emoji makes a Python string take four bytes for every character, so the whole is never a string.
"""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from explorer.errors import InputError
from explorer.tables.phrases import quoted

CODE_PAGES = {  # of Windows, in which Excel saves CSV
    **{"cp1252": "Western", "cp1250": "Central European", "cp1251": "Cyrillic", "cp1253": "Greek"},
    **{"cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic"},
    **{"cp874": "Thai", "cp932": "Japanese", "cp949": "Korean"},
    **{"gb18030": "Simplified Chinese", "cp950": "Traditional Chinese"},
}
# With more than these, Spanish and French are taken for other languages.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "cp932", "gb18030", "cp949", "cp950"),
)
_UNIT_SIGNS = "°µ²³£€".encode("cp1252")  # °C and µm are also characters of Chinese
_WORD = re.compile(rb"(?:[\x81-\xfe]\d[\x81-\xfe]\d|[^\t-\r -?])+")  # GB 18030 spells with digits
_BLOCK = 200_000  # bytes or characters: a few milliseconds of work
_END_LINES = 1000
_END_BYTES = 20_000


def detect_encoding(data: bytes, name: str) -> str:
    import chardet

    sample = _telling_part(data)
    only_units = not sample.isascii() and sample.translate(None, _UNIT_SIGNS).isascii()
    candidates = ("cp1252",) if only_units and b"\0" not in sample else _ENCODINGS
    found = chardet.detect(sample, include_encodings=candidates, max_bytes=len(sample) + 1)
    if found["encoding"] is None:
        raise InputError(f"{quoted(name)} is a binary file, not text or a workbook.")
    encoding = codecs.lookup(found["encoding"]).name
    return "cp950" if encoding.startswith("big5") else encoding


def _telling_part(data: bytes) -> bytes:
    """The words beyond ASCII. Among rows of numbers, chardet takes größe for Chinese."""
    if b"\0" in data:  # UTF-16, or not text
        return data
    blocks = islice((block for block in blocks_of(data, 0) if not block.isascii()), 5)
    words = dict.fromkeys(word for block in blocks for word in _WORD.findall(block))
    sample = b",".join(word for word in words if not word.isascii()) or data[:_BLOCK]
    return sample.replace(b"\x1b", b"")  # or a log with colour codes is taken for binary


def find_encoding(wanted: str) -> str:
    """Python's name for the encoding that the user means."""
    try:
        b"\xff\xfe".decode(wanted, errors="replace")  # refuses codecs that are not for text
        return codecs.lookup(wanted).name
    except (LookupError, ValueError) as error:
        raise InputError(
            f"There is no encoding {quoted(wanted)}; some are utf-8, {', '.join(CODE_PAGES)}."
        ) from error


def encoding_title(encoding: str) -> str:
    return f"{CODE_PAGES[encoding]} ({encoding})" if encoding in CODE_PAGES else encoding


def as_utf8(data: bytes, encoding: str) -> bytes:
    """The text in UTF-8, with \\n at the ends of lines, and no byte order mark or NUL."""
    if encoding in ("utf-8", *CODE_PAGES) and data.isascii() and not (b"\r" in data or 0 in data):
        return data
    source = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")
    target = io.BytesIO()
    block = source.read(_BLOCK).lstrip("\ufeff")
    while block:
        target.write(block.replace("\0", "").encode())
        block = source.read(_BLOCK)
    return target.getvalue()


def decoded_lines(text: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text), "utf-8", newline="\n")


def start_of_line(text: bytes, line: int) -> int:
    return sum(map(len, islice(io.BytesIO(text), line - 1)))


def count_lines(text: bytes) -> int:
    ends = (np.frombuffer(block, np.uint8) == ord("\n") for block in blocks_of(text, 0))
    return sum(map(int, map(np.count_nonzero, ends))) + (not text.endswith(b"\n"))


def first_and_last_lines(text: bytes) -> list[tuple[int, str]]:
    """The lines at both ends of the text, each with its number, and cut short if very long."""
    first = list(islice(io.BytesIO(text[: 10 * _BLOCK]), _END_LINES))
    last = list(io.BytesIO(text[-_END_BYTES:]))[1:]
    numbered = dict(enumerate(first, 1)) | dict(enumerate(last, count_lines(text) - len(last) + 1))
    return [(line, data[:_END_BYTES].decode(errors="ignore")) for line, data in numbered.items()]


def blocks_of(text: bytes, start: int, size: int | None = None) -> Iterator[bytes]:
    """The text from byte `start` on, in blocks of whole lines."""
    while start < len(text):
        end = text.find(b"\n", start + (size or _BLOCK)) + 1 or len(text)
        yield text[start:end]
        start = end
