"""The fast path: a body of plain numbers only, parsed by numpy."""

import numpy as np

from explorer.progress import Progress
from explorer.tables.cells.kinds import Kind
from explorer.tables.cells.raw_column import RawColumn
from explorer.tables.rows.body import Body
from explorer.tables.rows.layout import Layout
from explorer.tables.rows.splitting import BLANKS, NumberedRow, Splitter
from explorer.tables.rows.text import blocks_of, start_of_line

_PLAIN = b"0123456789.eE+- \n"


def plain_number_body(
    text: bytes, head: list[NumberedRow], layout: Layout, splitter: Splitter, progress: Progress
) -> Body | None:
    """The same result as text_body, or None if any row holds more than plain numbers."""
    first_rows = head[layout.first_data :]
    separator = splitter.separator
    if splitter.cuts or len(separator) > 1 or {len(row) for _, row in first_rows} != {layout.width}:
        return None
    raw_columns = [RawColumn() for _ in range(layout.width)]
    for raw, cells in zip(
        raw_columns, zip(*(row for _, row in first_rows), strict=True), strict=True
    ):
        raw.extend(cells)
        raw.blocks.clear()  # only their kinds are wanted
    first_line = first_rows[0][0]
    start = start_of_line(text, first_line)
    shows_point = any(raw.kinds[Kind.POINT] for raw in raw_columns)
    if separator != "," and not shows_point and text.find(b".", start) >= 0:
        return None  # 1.234 may be a thousand, and the user must be told

    rows = 0
    for data in blocks_of(text, start):
        start += len(data)
        data = data.rstrip(b"\n") if start == len(text) else data.removesuffix(b"\n")
        if not data.strip() or data.translate(None, _PLAIN + separator.encode()):
            return None
        block = data.decode().split("\n")
        try:
            delimiter = None if separator == BLANKS else separator
            numbers = np.loadtxt(block, delimiter=delimiter, comments=None, ndmin=2)
        except ValueError:
            return None
        if numbers.shape != (len(block), layout.width):
            return None
        for raw, column in zip(raw_columns, numbers.T, strict=True):
            raw.parsed.append(column)
        rows += len(block)
        progress(start / len(text))
    for raw in raw_columns:
        raw.kinds.clear()
        raw.kinds[Kind.POINT] = rows
    return Body(raw_columns, np.arange(first_line, first_line + rows, dtype=np.int64), [])
