"""Text that names its columns by a grammar of its own: JSON, ARFF, or a list of classes."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from explorer.errors import InputError
from explorer.progress import Progress
from explorer.tables.cells.kinds import Kind, kind_of
from explorer.tables.cells.raw_column import RawColumn
from explorer.tables.formats.workbooks import as_text
from explorer.tables.limits import check_shape
from explorer.tables.phrases import quoted
from explorer.tables.rows.body import Body
from explorer.tables.rows.layout import Layout
from explorer.tables.rows.splitting import NumberedRow
from explorer.tables.rows.text import count_lines, decoded_lines

_JSON = re.compile(rb'\s*(?:\[\s*)?\{\s*"')
_JSON_LINES = re.compile(rb"\s*\{[^\n]*\}[ \t]*\n\s*\{")
_ARFF = re.compile(rb"(?:\s*+%[^\n]*+)*+\s*+@relation\s", re.IGNORECASE)
_DATE_TYPE = re.compile(r"""(?i)^(\s*@attribute\s+(?:'[^']*'|"[^"]*"|\S+)\s+)date\b.*""")
_SEPARATOR = re.compile(rb"[,;\t]")
_BLOCK_CELLS = 20_000


class Parts(NamedTuple):
    """What `assemble` makes a table of."""

    head: list[NumberedRow]  # the first rows
    layout: Layout
    body: Body
    separator: str | None = None


def read_records(text: bytes, name: str, progress: Progress) -> Parts | None:
    """None if the text is neither JSON records nor ARFF."""
    if _ARFF.match(text):
        return _read_arff(text, name, progress)
    return _read_json(text, name, progress) if _JSON.match(text) else None


def read_labels(text: bytes, progress: Progress) -> Parts | None:
    """Classes in words, one on each line, under a name if the first never recurs."""
    last = text[-200:].decode(errors="ignore").strip().rpartition("\n")[2]
    if _SEPARATOR.search(text) or Kind.WORDS not in map(kind_of, last.strip('"').split()):
        return None
    labels = [
        (n, [line.strip().strip('"')]) for n, line in enumerate(decoded_lines(text.rstrip()), 1)
    ]
    is_named = len(labels) > 1 and all(row != labels[0][1] for _, row in labels[1:])
    names = labels.pop(0)[1] if is_named else [""]
    return parts_of(names, labels, len(labels), progress)


def parts_of(
    names: Sequence[str],
    rows: Iterable[tuple[int, Sequence[object]]],
    count: int,
    progress: Progress,
) -> Parts:
    """From rows of Python values, each with its line. There are about `count` of them."""
    check_shape(count, len(names))
    raw_columns, lines, rows = [RawColumn() for _ in names], list[int](), iter(rows)
    while block := list(islice(rows, 1 + _BLOCK_CELLS // len(names))):
        lines += [line for line, _ in block]
        columns = zip(*(row for _, row in block), strict=True)
        for raw, column in zip(raw_columns, columns, strict=True):
            raw.extend([_cell(value) for value in column])
        progress(min(1.0, len(lines) / count))
    layout = Layout(len(names), (), 1, 0, [_cell(name) for name in names])
    return Parts([(1, list(names))], layout, Body(raw_columns, np.array(lines, np.int64), []))


def _cell(value: object) -> str:
    if value is None:
        return ""
    text = as_text(float(value) if isinstance(value, float) else value)
    return text.encode(errors="replace").decode()  # JSON can spell half a character


def _read_json(text: bytes, name: str, progress: Progress) -> Parts | None:
    try:
        if _JSON_LINES.match(text):
            found = json.loads(
                b"[" + b",".join(line for line in text.split(b"\n") if line.strip()) + b"]"
            )
        else:
            found = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{quoted(name)} is damaged JSON: {error}.") from error
    records = _records_in(found)
    names = list(dict.fromkeys(key for record in records for key in record))
    if not names:
        return None
    if all(isinstance(value, list | dict) for value in records[0].values()):
        return None  # nested, and no table
    rows = ([record.get(key) for key in names] for record in records)
    return parts_of(names, enumerate(rows, 1), len(records), progress)


def _records_in(found: object) -> list[dict[str, object]]:
    """A list of records, alone or as the only one in an object such as {"data": […]}."""
    candidates = list(found.values()) if isinstance(found, dict) else [found]
    lists = [
        each
        for each in candidates
        if each and isinstance(each, list) and all(isinstance(record, dict) for record in each)
    ]
    return lists[0] if len(lists) == 1 else []


def _read_arff(text: bytes, name: str, progress: Progress) -> Parts:
    import arff

    number = 0

    def lines() -> Iterator[str]:
        nonlocal number
        for line in decoded_lines(text):
            number += 1
            line = line.strip()
            if line.startswith("@"):  # the library knows neither dates nor tabs here
                line = _DATE_TYPE.sub(r"\1string", line).replace("\t", " ")
            yield line

    try:
        found = arff.load(lines(), return_type=arff.DENSE_GEN)
        names = [attribute for attribute, _ in found["attributes"]]
        return parts_of(
            names, ((number, row) for row in found["data"]), count_lines(text), progress
        )
    except (arff.ArffException, ValueError, IndexError, OverflowError, ZeroDivisionError) as error:
        raise InputError(f"Line {number:,} of {quoted(name)} is not valid ARFF.") from error
