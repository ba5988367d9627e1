"""Collecting the observations under the header, column by column."""

import io
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from explorer.progress import Progress
from explorer.tables.cells.blocks import MixedCells, Places, one_on_each_line
from explorer.tables.cells.raw_column import RawColumn
from explorer.tables.rows.layout import Layout
from explorer.tables.rows.row_filter import RowFilter
from explorer.tables.rows.splitting import NumberedRow, Splitter
from explorer.tables.rows.text import blocks_of, start_of_line
from explorer.tables.rows.unquoting import split_lines

_BLOCK_CELLS = 20_000
_BLOCK_BYTES = 300_000
_FEWEST_ROWS = 200  # in a block, or a wide table would spend its time on calls to numpy


@dataclass(frozen=True)
class Body:
    """The observations of a table, column by column, and notes on the rows that were skipped."""

    raw_columns: list[RawColumn]
    lines: NDArray[np.int64]  # of each observation, from 1
    notes: list[str]


def sheet_body(rows: Iterable[NumberedRow], layout: Layout) -> Body:
    """The observations among `rows`, which start at the top of the sheet."""
    rows = iter(rows)
    above = [row for _, row in islice(rows, layout.first_data)]
    collector = _Collector(layout, RowFilter(layout, None, above))
    collector.add_rows(rows)
    return collector.body()


def text_body(
    text: bytes, head: list[NumberedRow], layout: Layout, splitter: Splitter, progress: Progress
) -> Body:
    """The observations in UTF-8 text, of which `head` holds the first rows."""
    above = [row for _, row in head[: layout.first_data]]
    collector = _Collector(layout, RowFilter(layout, splitter, above))
    line = head[layout.first_data][0]
    stream = io.BytesIO(text)
    stream.seek(start_of_line(text, line))
    size = int(_BLOCK_BYTES * math.sqrt(min(layout.width, 50)))  # each column costs numpy calls
    while (start := stream.tell()) < len(text) and not collector.row_filter.stopped_at:
        progress(start / len(text))
        lines = next(blocks_of(text, start, size))
        end = start + len(lines)
        if split := split_lines(
            lines if lines.endswith(b"\n") else lines + b"\n", splitter.separator
        ):
            collector.add_lines(lines, line, *split, splitter)
            stream.seek(end)
            line += len(split[1])
        else:
            collector.add_rows(_rows_up_to(end, stream, line, splitter))
            line += text.count(b"\n", start, stream.tell())
    return collector.body()


def _rows_up_to(
    end: int, stream: io.BytesIO, line: int, splitter: Splitter
) -> Iterator[NumberedRow]:
    """The rows that begin before byte `end`. The last may reach beyond it."""
    for row in splitter.rows(map(bytes.decode, stream), line):
        yield row
        if stream.tell() >= end:
            return


class _Collector:
    """Deals the cells of the observations out to their columns."""

    def __init__(self, layout: Layout, row_filter: RowFilter) -> None:
        self.row_filter = row_filter
        self._width = layout.width
        self._raw_columns = [RawColumn() for _ in range(layout.width)]
        self._lines = [np.empty(0, np.int64)]

    def body(self) -> Body:
        return Body(self._raw_columns, np.concatenate(self._lines), self.row_filter.notes())

    def add_rows(self, rows: Iterable[NumberedRow]) -> None:
        observations = self.row_filter.observations(rows)
        while block := list(islice(observations, max(_FEWEST_ROWS, _BLOCK_CELLS // self._width))):
            lines, text = _flattened(block)
            self._add(MixedCells(text), np.arange(len(lines)) * self._width, lines)

    def add_lines(
        self, text: bytes, line: int, cells: MixedCells, lasts: Places, splitter: Splitter
    ) -> None:
        """Add lines that are split already. Only those in doubt go through the filter."""
        firsts = np.append(0, lasts[:-1] + 1)
        lines = np.arange(line, line + len(firsts), dtype=np.int64)
        plain = (lasts - firsts + 1 == self._width) & self.row_filter.are_plain(cells, firsts)
        # The filter also sees the plain row after each doubtful one, which ends a run of blanks.
        asked = np.flatnonzero(~(plain & np.append(False, plain[:-1])))
        written = text.split(b"\n", asked[-1] + 1)
        rows = (row for _, row in splitter.rows(written[i].decode() for i in asked.tolist()))
        numbered = zip(lines[asked].tolist(), rows, strict=True)
        passed = list(self.row_filter.observations(numbered))
        kept = plain & (lines < (self.row_filter.stopped_at or np.inf))
        kept[[number - line for number, _ in passed]] = True
        if doubted := [(number, row) for number, row in passed if not plain[number - line]]:
            numbers, more = _flattened(doubted)  # the filter may have mended them
            firsts[numbers - line] = lasts[-1] + 1 + np.arange(len(numbers)) * self._width
            cells = MixedCells(cells.text + more)
        if kept.any():
            self._add(cells, firsts[kept], lines[kept])

    def _add(self, cells: MixedCells, firsts: Places, lines: NDArray[np.int64]) -> None:
        self._lines.append(lines)
        for position, raw in enumerate(self._raw_columns):
            raw.add(cells.take(firsts + position))


def _flattened(rows: list[NumberedRow]) -> tuple[NDArray[np.int64], bytes]:
    """The rows' lines, and all their cells."""
    cells = list(chain.from_iterable(row for _, row in rows))
    return np.array([line for line, _ in rows], np.int64), one_on_each_line(cells)
