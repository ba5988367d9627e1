"""Splitting many lines at once, where their quotes leave no doubt about what csv would do."""

import csv

import numpy as np

from explorer.tables.cells.blocks import NEWLINE, MixedCells, Places

_QUOTE, _BLANK = b'" '
_DROPPED = 0  # which no text holds


def split_lines(lines: bytes, separator: str) -> tuple[MixedCells, Places] | None:
    """The cells of whole lines, and the place of each line's last cell.

    None if a quote is stray or spans lines, or if the separator is not one byte.
    """
    if not separator.isascii() or (separator.isspace() and separator != "\t"):
        return None
    data = np.frombuffer(lines, np.uint8).copy()
    ends = np.flatnonzero((data == ord(separator)) | (data == NEWLINE) | (data == _QUOTE))
    quotes = ends[:0]
    if _QUOTE in lines:
        marks = data.take(ends)
        is_quote = marks == _QUOTE
        inside = np.logical_xor.accumulate(is_quote)
        if (inside & (marks == NEWLINE)).any():
            return None
        quotes, ends = ends.compress(is_quote), ends.compress(~(inside | is_quote))
    lasts = np.flatnonzero(data.take(ends) == NEWLINE)
    data[ends] = NEWLINE

    if _QUOTE in lines or _BLANK in lines:
        starts = np.append(0, ends[:-1] + 1)
        padded = np.flatnonzero(data.take(starts) == _BLANK)
        while len(padded):
            data[starts[padded]] = _DROPPED
            starts[padded] += 1
            padded = padded[data[starts[padded]] == _BLANK]
        opening, closing = quotes[::2], quotes[1::2]
        doubled = data.take(closing + 1) == _QUOTE
        quoted = np.count_nonzero(data.take(starts) == _QUOTE)
        closed = np.count_nonzero(data.take(closing + 1) == NEWLINE)
        if not quoted == closed == len(closing) - np.count_nonzero(doubled):
            return None
        data[opening] = data[closing[~doubled]] = _DROPPED
        cells = MixedCells(data.tobytes().translate(None, bytes([_DROPPED])))
    else:
        cells = MixedCells(data.tobytes(), np.append(0, ends + 1))
    return (cells, lasts) if cells.lengths.max() <= csv.field_size_limit() else None
