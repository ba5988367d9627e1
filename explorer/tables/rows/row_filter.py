"""Separating the observations under the header from remarks, repeated headers and the like."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.tables.cells.blocks import MixedCells, Places
from explorer.tables.cells.kinds import Kind, kinds_of, shape_of
from explorer.tables.names import folded
from explorer.tables.phrases import counted, on_lines, quoted
from explorer.tables.rows.layout import (
    Layout,
    Row,
    count_numbers_and_words,
    filled_width,
    is_blank,
    is_comment,
)
from explorer.tables.rows.splitting import NumberedRow, Splitter

_COMMENT_MARKS = ("#", "/", "%")
_NUMBER_LIKE = re.compile(r"\W*\d[\W\deE]*")

_REPEATED = "Skipped the repeated header on {lines}."
_REMARK = "Skipped text that is not data on {lines}: {example}."
_WRONG_WIDTH = (
    "Left out the values on {lines}, where the cells do not match the {columns}: {example}."
)
_SHORT = "The last cells are absent on {lines} and count as missing."
_SECOND_TABLE = "Stopped at {lines}, where another table begins: {example}."


def _key(row: Sequence[str]) -> tuple[str, ...]:
    """The row in a form in which two spellings of one header are equal."""
    return tuple(folded(cell.strip('\ufeff"')) for cell in row if cell.strip())


class RowFilter:
    """Passes on the rows that are observations, and keeps notes on the others."""

    def __init__(self, layout: Layout, splitter: Splitter | None, above: list[Row]) -> None:
        self._layout = layout
        self._splitter = splitter
        self._header = [] if layout.header_at is None else above[layout.header_at]
        self._name_shapes = set(map(shape_of, self._header))
        self._header_key = _key(self._header)
        self._above = {_key(row) for row in above}
        self._text_columns = sorted(set(range(layout.width)) - set(layout.numeric))
        self._lines: dict[str, list[int]] = defaultdict(list)
        self._examples: dict[str, str] = {}
        self._after_blank = False
        self.stopped_at: int | None = None  # the line on which a second table begins

    def notes(self) -> list[str]:
        columns = counted(self._layout.width, "column")
        return [
            note.format(lines=on_lines(lines), example=self._examples[note], columns=columns)
            for note, lines in self._lines.items()
        ]

    def are_plain(self, cells: MixedCells, firsts: Places) -> NDArray[np.bool_]:
        """Which rows of the right width surely pass as they are, given each one's first cell."""
        plain = np.zeros(len(firsts), bool)
        numbers = cells.block.where(
            lambda s: _NUMBER_LIKE.fullmatch(s) and s not in self._name_shapes
        )
        for position in self._layout.numeric:
            plain |= numbers.take(firsts + position, mode="clip")  # the last row may be short
        initials = np.frombuffer(cells.text, np.uint8).take(cells.bounds.take(firsts))
        for mark in _COMMENT_MARKS:
            plain &= initials != ord(mark)
        return plain

    def observations(self, rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
        """The rows of data, each as wide as the table. A later call goes on from these rows."""
        width, numeric = self._layout.width, self._layout.numeric
        names = set(self._header)
        number_like = _NUMBER_LIKE.fullmatch
        previous_line, previous = 0, Row()
        for numbered in rows:
            line, row = numbered
            if line > previous_line + 1 and previous_line:
                self._check_quotes(previous_line, previous)
            previous_line, previous = line, row
            # Nearly every row passes this test, which is far cheaper than the ones below.
            plain = False
            if len(row) == width and not row[0].startswith(_COMMENT_MARKS):
                for position in numeric:
                    if number_like(row[position]) and row[position] not in names:
                        plain = True
                        break
            if plain:
                self._after_blank = False
                yield numbered
                continue
            if is_blank(row):
                self._after_blank = True
                continue
            kinds = kinds_of(row)
            numbers, words = count_numbers_and_words(kinds, self._layout.numeric)
            if self._is_header(row, numbers, words):
                self._note(_REPEATED, line, row)
                self._after_blank = False
            elif self._begins_table(row, kinds, words):
                self._note(_SECOND_TABLE, line, row)
                self.stopped_at = line
                return
            elif self._is_remark(row, kinds, numbers, words):
                self._note(_REMARK, line, row)
            else:
                self._after_blank = False
                yield line, self._fit_to_width(line, row, kinds)
        self._check_quotes(previous_line, previous)

    def _is_header(self, row: Row, numbers: int, words: int) -> bool:
        if not words:  # a header of years; a row of data can equal one of 0, 1, 2
            return row == self._header and Kind.WORDS in kinds_of(row)
        return _key(row) == self._header_key or (not numbers and _key(row) in self._above)

    def _begins_table(self, row: Row, kinds: list[Kind], words: int) -> bool:
        if words < 2 or is_comment(row) or any(kind.is_number for kind in kinds):
            return False
        reordered = sorted(_key(row)) == sorted(self._header_key)
        splitter = self._splitter
        may_be_sentence = splitter is not None and (splitter.cuts or not splitter.keeps_empty_cells)
        as_wide = filled_width(row) == self._layout.width
        return reordered or (self._after_blank and (as_wide or not may_be_sentence))

    def _is_remark(self, row: Row, kinds: list[Kind], numbers: int, words: int) -> bool:
        fits = len(row) == self._layout.width
        if is_comment(row):  # but "#3" may label a row
            return not numbers or not fits or 0 in self._layout.numeric or row[0][1:2] == " "
        if numbers:
            return not fits and words > numbers
        return words > 0 or (
            Kind.WORDS in kinds and (self._after_blank or not fits) and filled_width(row) == 1
        )

    def _fit_to_width(self, line: int, row: Row, kinds: list[Kind]) -> Row:
        """The row with exactly one cell for each column."""
        width = self._layout.width
        keeps_empty_cells = self._splitter is None or self._splitter.keeps_empty_cells
        surplus = filled_width(row) - width
        if len(row) >= width and surplus <= 0:
            return row[:width]
        if keeps_empty_cells and surplus < 0:
            self._note(_SHORT, line, row)
            return row + [""] * (width - len(row))
        if not keeps_empty_cells and surplus > 0 and len(self._text_columns) == 1:
            start = self._text_columns[0]  # a name with blanks in it
            end = start + surplus + 1
            if start == width - 1 or kinds[start] is kinds[end - 1] is Kind.WORDS:
                return [*row[:start], " ".join(row[start:end]), *row[end:]]
        # Which cell belongs to which column is unknown, and a guess would misread.
        self._note(_WRONG_WIDTH, line, row)
        return [""] * width

    def _check_quotes(self, line: int, row: Row) -> None:
        """A stray quote makes one cell of all the rows up to the next quote."""
        if self._splitter is None:
            return
        for cell in row:
            for _, inner in self._splitter.rows(cell.split("\n")[1:3]):
                numbers, words = count_numbers_and_words(kinds_of(inner), self._layout.numeric)
                if len(inner) == self._layout.width and numbers and not words:
                    raise InputError(f"Line {line:,} has a quote that is never closed.")

    def _note(self, note: str, line: int, row: Row) -> None:
        self._lines[note].append(line)
        if note not in self._examples:
            self._examples[note] = quoted(" ".join(row))
