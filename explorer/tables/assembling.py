"""From the cells under a header to a Table: numbers, two-valued columns, text, and the notes."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress, takewhile

import numpy as np
from numpy.typing import NDArray

from explorer.progress import Progress
from explorer.tables.categories import is_level
from explorer.tables.cells.dates import date_column
from explorer.tables.cells.decimals import choose_decimals
from explorer.tables.cells.kinds import DecimalMark, Kind, kinds_of
from explorer.tables.cells.measures import bare_numbers
from explorer.tables.cells.raw_column import RawColumn
from explorer.tables.cells.units import are_mixed, mixed_units_message
from explorer.tables.cells.values import numbers_in
from explorer.tables.names import safe_name, unique_names
from explorer.tables.phrases import counted, on_lines, quoted
from explorer.tables.rows.body import Body
from explorer.tables.rows.layout import Layout, is_blank
from explorer.tables.rows.plausibility import no_table
from explorer.tables.rows.splitting import NumberedRow
from explorer.tables.rows.totals import find_totals
from explorer.tables.table import Column, Table

NO_HEADER = "No header was found, so the columns are numbered."
# In other pairs (no/yes, false/true, off/on, fail/pass) the alphabet puts the negative first.
_NEGATIVES = ("no", "not", "non", "none", "nein", "nee", "nej", "nie")


def assemble(
    name: str,
    head: Sequence[NumberedRow],
    layout: Layout,
    body: Body,
    decimal: DecimalMark | None,
    separator: str | None,
    progress: Progress,
) -> Table:
    """`head` holds the first rows of the file; `decimal` is the mark that the user asked for."""
    header = layout.header or [""] * layout.width
    # Margins and trailing separators leave columns with neither a name nor a value.
    present = [
        (cell, raw)
        for cell, raw in zip(header, body.raw_columns, strict=True)
        if cell.strip() or raw.kinds.total() > raw.kinds[Kind.MISSING]
    ]
    names = unique_names([cell for cell, _ in present], "column")
    raw_columns = {title: raw for title, (_, raw) in zip(names, present, strict=True)}
    unit_notes = []
    for title, raw in raw_columns.items():
        if not raw.is_numeric and (measured := bare_numbers(raw, lambda: progress(0.0))):
            raw_columns[title], unit = measured
            unit_notes.append(f"{quoted(title)} is in {safe_name(unit)}.")
    numeric = {title: raw for title, raw in raw_columns.items() if raw.is_numeric}
    lists_classes = layout.width == 1 and names and not layout.numeric
    if not numeric and not lists_classes:
        raise no_table(name)
    decimals = choose_decimals(numeric, decimal, separator)

    blocks, done = sum(len(raw.blocks) for raw in raw_columns.values()), 0

    def check_cancelled() -> None:
        progress(done / max(1, blocks))

    def block_done() -> None:
        nonlocal done
        done = min(done + 1, blocks)
        check_cancelled()

    values = {
        title: _values(raw, decimals.marks[title], block_done) for title, raw in numeric.items()
    }
    totals = []
    if values:
        totals = find_totals(list(raw_columns.values()), list(values.values()), check_cancelled)
    kept = np.ones(len(body.lines), bool)
    kept[totals] = False
    notes = [*_layout_notes(head, layout), *body.notes, *decimals.notes, *unit_notes]
    if totals:
        where = on_lines(body.lines[totals].tolist())
        notes.append(f"Left out {where}: a total or summary is not an observation.")

    rows = kept if totals else slice(None)  # which copies nothing
    lines = body.lines[rows]
    # Under a header, the unnamed columns on the left are an index if they hold whole numbers.
    unnamed = len(list(takewhile(lambda pair: not pair[0].strip(), present)))
    index = names[: 1 if layout.named_index else unnamed] if layout.header else []
    columns = []
    for title, raw in raw_columns.items():
        mixed = None
        if title in numeric and are_mixed(raw.units):
            cells = chain.from_iterable(_kept_cells(raw, kept, check_cancelled))
            mixed = mixed_units_message(title, zip(lines, cells, strict=True))
        if mixed:
            notes.append(mixed)
            columns.append(Column(title, None, _texts(raw, kept, block_done)))
        elif title in numeric:
            column = values.pop(title)[rows]
            is_index = title in index and (layout.row_names or _are_whole(column))
            columns.append(Column(title, column, is_index=is_index))
            notes += _notes_on_words(title, raw, kept, body.lines)
            check_cancelled()
        else:
            texts = _texts(raw, kept, block_done)
            columns.append(date_column(title, texts, check_cancelled) or _text_column(title, texts))
    progress(1.0)
    return Table(name, tuple(columns), tuple(notes), guessed_decimal=decimals.guessed, lines=lines)


def _values(
    raw: RawColumn, decimal: DecimalMark, block_done: Callable[[], None]
) -> NDArray[np.float64]:
    parts = list(raw.parsed)
    for block in raw.blocks:
        parts.append(numbers_in(block, decimal))
        block_done()
    return np.concatenate(parts)


def _are_whole(values: NDArray[np.float64]) -> bool:
    return bool(np.all((values == np.round(values)) | np.isnan(values)))


def _kept_cells(
    raw: RawColumn, kept: NDArray[np.bool_], block_done: Callable[[], None]
) -> Iterator[list[str]]:
    """The cells of the rows that are kept, block by block."""
    row = 0
    for block in raw.blocks:
        cells, wanted = block.cells(), kept[row : row + len(block.codes)]
        yield cells if wanted.all() else list(compress(cells, wanted))
        row += len(cells)
        block_done()


def _texts(
    raw: RawColumn, kept: NDArray[np.bool_], block_done: Callable[[], None]
) -> tuple[str, ...]:
    @lru_cache(maxsize=4096)  # cells that repeat also share one string
    def shown(cell: str) -> str:
        return cell.strip() if cell.isprintable() else safe_name(cell)

    return tuple(map(shown, chain.from_iterable(_kept_cells(raw, kept, block_done))))


def _text_column(name: str, texts: tuple[str, ...]) -> Column:
    """A column of exactly two words becomes 0 and 1, and any other stays text."""
    spellings: dict[str, str] = {}
    seen = set()
    for word in texts:
        if word in seen:
            continue
        seen.add(word)
        if is_level(word):
            spellings.setdefault(word.casefold(), word)
        if len(spellings) > 2:
            break
    if len(spellings) != 2:
        return Column(name, None, texts)
    zero, one = sorted(spellings, key=lambda word: (word.split()[0] not in _NEGATIVES, word))
    codes = {text: {zero: 0.0, one: 1.0}.get(text.casefold(), np.nan) for text in seen}
    values = np.fromiter(map(codes.__getitem__, texts), np.float64, len(texts))
    return Column(name, values, coding=(spellings[zero], spellings[one]))


def _notes_on_words(
    name: str, raw: RawColumn, kept: NDArray[np.bool_], lines: NDArray[np.int64]
) -> list[str]:
    """A note on the words in a column of numbers, if it has any."""
    if not raw.kinds[Kind.WORDS]:
        return []
    words = [(row, cell) for row, cell in raw.find(Kind.WORDS) if kept[row]]
    if not words:
        return []
    row, cell = words[0]
    ending = " is the first" if len(words) > 1 else ""
    return [
        f"{quoted(name)} has {counted(len(words), 'cell')} with no number, counted as missing: "
        f"{quoted(cell)} on line {lines[row]}{ending}."
    ]


def _layout_notes(head: Sequence[NumberedRow], layout: Layout) -> list[str]:
    notes = []
    skipped = [
        (line, row)
        for i, (line, row) in enumerate(head[: layout.first_data])
        if i not in (layout.header_at, layout.group_at) and not is_blank(row)
    ]
    if skipped:
        where = on_lines([line for line, _ in skipped])
        notes.append(f"Skipped {where} above the data: {quoted(' '.join(skipped[0][1]))}.")
    if layout.header_at is None:
        notes.append(NO_HEADER)
    elif layout.row_names:
        notes.append("The header is one name short, so the first column was taken as row names.")
    elif layout.named_index:
        notes.append(f"{quoted(layout.header[0])} is printed like an index, so it labels the rows.")
    elif any(kind.is_number for kind in kinds_of(list(layout.header))):
        notes.append(f"Took line {head[layout.header_at][0]} as the header, though it has numbers.")
    return notes
