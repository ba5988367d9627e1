"""Text to rows of cells: finding the separator, and splitting by it."""

import csv
import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

from explorer.errors import InputError
from explorer.tables.cells.kinds import kinds_of, kinds_of_rows
from explorer.tables.limits import check_shape
from explorer.tables.rows.layout import HEAD_CELLS, HEAD_ROWS, Layout, Row, find_layout
from explorer.tables.rows.text import decoded_lines

NumberedRow = tuple[int, Row]  # with the line on which it begins

BLANKS = " "
GAPS = "  "  # two or more blanks, so that a cell may hold single ones
_BOX = "│"  # of tables drawn with lines, as polars prints them
_RARE_IN_TEXT = ("\t", ";", "|", _BOX)
_SEP_LINE = re.compile(
    rb'"?sep=([^"\n\x80-\xff]|[\xc2-\xf4][\x80-\xbf]+)"?[,;\t ]*\n', re.IGNORECASE
)
_GAP = re.compile(r"\s{2,}|\t")
_TOKEN = re.compile(r"\S+")
_LONGEST_LINE = 200_000  # characters of a line that are looked at to find the separator


@dataclass(frozen=True)
class Splitter:
    """One way to split lines into cells: at a separator, or at fixed positions."""

    separator: str
    cuts: tuple[float, ...] = ()  # where the columns of aligned text meet

    @property
    def keeps_empty_cells(self) -> bool:
        """Whether an empty cell keeps its place in a row."""
        return bool(self.cuts) or self.separator not in (BLANKS, GAPS)

    def rows(self, lines: Iterable[str], first_line: int = 1) -> Iterator[NumberedRow]:
        if self.cuts:
            return enumerate(map(self._by_position, lines), first_line)
        if self.separator == GAPS:
            return enumerate((_GAP.split(line.strip()) for line in lines), first_line)
        if self.separator == BLANKS:
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        if self.separator == _BOX:
            lines = (line.replace("┆", _BOX) for line in lines)
        return self._by_separator(lines, first_line)

    def _by_separator(self, lines: Iterable[str], first_line: int) -> Iterator[NumberedRow]:
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        line = first_line
        try:
            for row in reader:
                yield line, row
                line = reader.line_num + first_line
        except csv.Error as error:
            raise InputError(
                f"Line {line:,} has a quote that is never closed, or a cell of more than "
                f"{csv.field_size_limit():,} characters."
            ) from error

    def _by_position(self, line: str) -> Row:
        cells = [""] * (len(self.cuts) + 1)
        end = 0
        for token in _TOKEN.finditer(line):
            place = bisect(self.cuts, (token.start() + token.end()) / 2)
            cells[place] += line[end : token.end()] if cells[place] else token[0]
            end = token.end()
        return cells


@dataclass(frozen=True)
class _Candidate:
    """A splitter, and how well it did on the first lines."""

    splitter: Splitter
    layout: Layout
    rows: int  # that have a number where one belongs
    digits: int  # characters that were understood as numbers
    ragged: bool  # the rows differ in length
    indexed: bool


def take_sep_line(text: bytes) -> tuple[bytes, str | None]:
    """The text with Excel's `sep=` line left empty, and the separator that the line names."""
    match = _SEP_LINE.match(text)
    if match is None:
        return text, None
    return text[match.end() - 1 :], match[1].decode()


def find_splitter(text: bytes, declared: str | None) -> tuple[Splitter, Layout] | None:
    """The way of splitting that makes most sense of the first lines, if any finds numbers."""
    head = _head(text)
    sample = "".join(head)
    spaced = sample.replace("\t", "\t ")  # tabs are blanks too
    separators = [s for s in (*_RARE_IN_TEXT, ",", BLANKS, GAPS) if s in spaced] or [","]
    splitters = [Splitter(separator) for separator in ([declared] if declared else separators)]
    gutters = _gutters(head) if not declared and GAPS in sample else []
    if gutters:
        splitters.append(Splitter(BLANKS, tuple((start + end) / 2 for start, end in gutters)))
    candidates = [candidate for splitter in splitters if (candidate := _candidate(splitter, head))]
    # pandas aligns names to the right, so a long one reaches far into the gutter on its left.
    if gutters:
        by_starts = _candidate(Splitter(BLANKS, tuple(start for start, _ in gutters)), head)
        if by_starts and by_starts.indexed:
            candidates.append(by_starts)
    candidates = [candidate for candidate in candidates if candidate.layout.width > 1] or candidates
    if not candidates:
        return None
    best = _best(candidates, "\t\t" in sample)
    return best.splitter, best.layout


def _best(candidates: list[_Candidate], has_tab_runs: bool) -> _Candidate:
    if has_tab_runs and any(t.splitter == Splitter(BLANKS) and not t.ragged for t in candidates):
        # The tabs only line the columns up.
        candidates = [t for t in candidates if t.splitter.separator != "\t" or not t.ragged]
    most_rows = max(candidate.rows for candidate in candidates)
    most_digits = max(candidate.digits for candidate in candidates)

    def merit(candidate: _Candidate) -> tuple[bool, bool, bool, int, bool]:
        rare = candidate.splitter.separator in _RARE_IN_TEXT
        header = candidate.layout.header_at is not None
        # Blanks and commas also cut numbers out of text and dates, so digits alone mislead.
        trusted = rare or (header and candidate.splitter.separator == ",")
        plausible = candidate.rows >= 0.7 * most_rows and (
            trusted or candidate.digits >= 0.8 * most_digits
        )
        return plausible, header, rare, candidate.digits, candidate.indexed

    return max(candidates, key=merit)


def _head(text: bytes) -> list[str]:
    """The first lines, which decide how to split all of them."""
    head: list[str] = []
    cells = 0
    for line in islice(decoded_lines(text), HEAD_ROWS):
        separators = max(map(line.count, (*_RARE_IN_TEXT, ",")))
        check_shape(1, separators // 2)  # the other half may be decimal commas
        head.append(line[:_LONGEST_LINE])
        cells += separators or len(head[-1].split())
        if cells > HEAD_CELLS and len(head) >= 30:
            break
    return head


def _candidate(splitter: Splitter, head: list[str]) -> _Candidate | None:
    try:
        rows = [row for _, row in splitter.rows(head)]
    except InputError:
        return None
    layout = find_layout(rows, splitter.keeps_empty_cells)
    if layout is None:
        return None
    numbers = [
        [row[i].strip() for i in layout.numeric if i < len(row)]
        for row in rows[layout.first_data :]
        if len(row) == layout.width or (splitter.keeps_empty_cells and len(row) > 1)
    ]
    sizes = [
        sum(len(cell) for cell, kind in zip(cells, kinds, strict=True) if kind.is_number)
        for cells, kinds in zip(numbers, kinds_of_rows(numbers), strict=True)
    ]
    ragged = len({len(row) for row in rows[layout.first_data :] if any(row)}) > 1
    indexed = _has_index(splitter, layout, head, rows)
    return _Candidate(splitter, layout, sum(map(bool, sizes)), sum(sizes), ragged, indexed)


def _has_index(splitter: Splitter, layout: Layout, lines: list[str], rows: list[Row]) -> bool:
    """Whether the first column alone has no name, as when pandas prints a table."""
    names = [name.strip() for name in layout.header]
    if layout.header_at is None or names[0] or not all(names[1:]):
        return False
    if splitter.cuts:
        return lines[layout.header_at][: int(splitter.cuts[0])].isspace()
    if splitter.separator == BLANKS or layout.first_data == len(rows):
        return splitter.separator == BLANKS
    header, first = lines[layout.header_at].strip(), lines[layout.first_data].rstrip()
    return rows[layout.first_data][:1] == ["0"] or _stands_over_all_but_first(header, first)


def _stands_over_all_but_first(header: str, row: str) -> bool:
    """Whether each name ends over a cell's end. Copying often drops the header's indent."""
    cells = list(_TOKEN.finditer(row))
    indent = len(row) - len(header)
    ends = [indent + gap.start() for gap in _GAP.finditer(header)] + [len(row)]
    return bool(cells) and indent > cells[0].end() and ends == [cell.end() for cell in cells[1:]]


def _gutters(head: list[str]) -> list[tuple[int, int]]:
    """The start and end of each blank band that runs down the longest run of lines with numbers."""
    stretches = groupby(head, lambda line: any(kind.is_number for kind in kinds_of(line.split())))
    lines = max((list(run) for numbers, run in stretches if numbers), key=len, default=[])
    if not any(GAPS in line for line in lines):
        return []
    marks = {(i, mark) for line in lines for i, mark in enumerate(line) if not mark.isspace()}
    digits = {i for i, mark in marks if mark.isdigit()}
    return [
        (left + 1, right)
        for left, right in pairwise(sorted({i for i, _ in marks}))
        # One blank between letters is a space inside a name.
        if right - left > (1 if {left, right} & digits else 2)
    ]
