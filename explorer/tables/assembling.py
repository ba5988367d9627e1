"""From the cells under a header to a Table: numbers, two-valued columns, text, and the notes."""

from collections.abc import Callable, Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from explorer.progress import Progress
from explorer.tables.body import Body
from explorer.tables.cells import Decimal, Kind, is_missing, kinds_of
from explorer.tables.decimals import choose_decimals
from explorer.tables.layout import Layout, is_blank
from explorer.tables.names import unique_names
from explorer.tables.phrases import counted, on_lines, quoted
from explorer.tables.plausibility import no_table
from explorer.tables.splitting import NumberedRow
from explorer.tables.strips import Strip, numbers_in
from explorer.tables.table import Column, Table
from explorer.tables.totals import find_totals

# In other pairs (no/yes, false/true, off/on, fail/pass) the alphabet puts the negative first.
_NEGATIVES = ("no", "not", "non", "none", "nein", "nee", "nej", "nie")


def assemble(
    name: str,
    head: Sequence[NumberedRow],
    layout: Layout,
    body: Body,
    decimal: Decimal | None,
    separator: str | None,
    progress: Progress,
) -> Table:
    header = layout.header or [""] * layout.width
    # Margins and trailing separators leave columns with neither a name nor a value.
    present = [
        (cell, strip)
        for cell, strip in zip(header, body.strips, strict=True)
        if cell.strip() or strip.kinds.total() > strip.kinds[Kind.MISSING]
    ]
    names = unique_names([cell for cell, _ in present])
    strips = {title: strip for title, (_, strip) in zip(names, present, strict=True)}
    numeric = {title: strip for title, strip in strips.items() if strip.is_numeric}
    if not numeric:
        raise no_table(name)
    decimals = choose_decimals(numeric, decimal, separator)

    chunks, done = sum(len(strip.chunks) for strip in strips.values()), 0

    def tick(steps: int = 1) -> None:
        nonlocal done
        done += steps
        progress(done / max(1, chunks))

    values = {
        title: _values(strip, decimals.marks[title], tick) for title, strip in numeric.items()
    }
    totals = find_totals(list(strips.values()), list(values.values()), lambda: tick(0))
    kept = np.ones(len(body.lines), bool)
    kept[totals] = False
    notes = [*_layout_notes(head, layout), *body.notes, *decimals.notes]
    if totals:
        where = on_lines(body.lines[totals].tolist())
        notes.append(f"Left out {where}: a total or summary is not an observation.")

    columns = []
    for title, strip in strips.items():
        if title in numeric:
            is_index = title == names[0] and bool(layout.header) and not present[0][0].strip()
            column = values.pop(title)[kept]
            is_index = is_index and _labels_rows(column)
            columns.append(Column(title, column, is_index=is_index))
            notes += _stray_notes(title, strip, kept, body.lines)
            tick(0)
        else:
            columns.append(_text_column(title, strip, kept, tick))
    return Table(
        name, tuple(columns), tuple(notes), guessed_decimal=decimals.guessed, lines=body.lines[kept]
    )


def _values(strip: Strip, decimal: Decimal, tick: Callable[[], None]) -> NDArray[np.float64]:
    parts = list(strip.parsed)
    for chunk in strip.chunks:
        parts.append(numbers_in(chunk, decimal))
        tick()
    return np.concatenate(parts)


def _labels_rows(values: NDArray[np.float64]) -> bool:
    return bool(np.all(values == np.round(values)))


def _text_column(
    name: str, strip: Strip, kept: NDArray[np.bool_], tick: Callable[[], None]
) -> Column:
    texts: list[str] = []
    spellings: dict[str, str] = {}  # of the first few different words
    row = 0
    for chunk in strip.chunks:
        cells = chunk.split("\n")
        stripped = list(compress(map(str.strip, cells), kept[row : row + len(cells)].tolist()))
        row += len(cells)
        texts += stripped
        for word in dict.fromkeys(stripped):
            if len(spellings) > 2:
                break
            if not is_missing(word) or word.lower() in ("none", "nd"):  # a level, North Dakota
                spellings.setdefault(word.casefold(), word)
        tick()
    if len(spellings) != 2:
        return Column(name, None, tuple(texts))
    zero, one = sorted(spellings, key=lambda word: (word.split()[0] not in _NEGATIVES, word))
    codes = {text: {zero: 0.0, one: 1.0}.get(text.casefold(), np.nan) for text in set(texts)}
    values = np.fromiter(map(codes.__getitem__, texts), np.float64, len(texts))
    return Column(name, values, coding=(spellings[zero], spellings[one]))


def _stray_notes(
    name: str, strip: Strip, kept: NDArray[np.bool_], lines: NDArray[np.int64]
) -> list[str]:
    if not strip.kinds[Kind.WORDS]:
        return []
    strays = [(row, cell) for row, cell in strip.find(Kind.WORDS) if kept[row]]
    return [
        f"{quoted(name)} has {counted(len(strays), 'cell')} with no number, counted as missing: "
        f"{quoted(cell)} on line {lines[row]}{' is the first' if len(strays) > 1 else ''}."
        for row, cell in strays[:1]
    ]


def _layout_notes(head: Sequence[NumberedRow], layout: Layout) -> list[str]:
    notes = []
    skipped = [
        (line, row)
        for i, (line, row) in enumerate(head[: layout.first_data])
        if i != layout.header_at and not is_blank(row)
    ]
    if skipped:
        where = on_lines([line for line, _ in skipped])
        notes.append(f"Skipped {where} above the data: {quoted(' '.join(skipped[0][1]))}.")
    if layout.header_at is None:
        notes.append("No header was found, so the columns are numbered.")
    elif layout.row_names:
        notes.append("The header is one name short, so the first column was taken as row names.")
    elif any(kind.is_number for kind in kinds_of(list(layout.header))):
        notes.append(f"Took line {head[layout.header_at][0]} as the header, though it has numbers.")
    return notes
