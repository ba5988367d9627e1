"""Finding the rows that sum up other rows, and so are not observations."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.tables.cells.kinds import Kind
from explorer.tables.cells.raw_column import RawColumn

_TOTAL = r"(?:grand |sub-?)?tota(?:ls?|le|al|ux)|sum(?:me|ma|a)?|somme|gesamt(?:summe)?|insgesamt"
_AVERAGE = r"averages?|avg|mean|median|mittelwert|moyenne|promedio|overall"
_SPREAD = r"min(?:imum)?|max(?:imum)?|count|sd|std?\.? ?(?:dev)?|standard deviation|variance"
_LABEL = re.compile(
    rf"^[ *]*(?:(?:\S+ ){{0,3}}(?:sub)?totals?\b.{{0,30}}|{_TOTAL}|{_AVERAGE}|{_SPREAD})[ *:.]*$",
    re.IGNORECASE | re.MULTILINE,
)
# "Max" and "Total Recall" can name an observation, so they need the numbers to agree as well.
_PLAIN_LABEL = re.compile(rf"\W*(?:{_TOTAL}|{_AVERAGE})\W*(?:\(.*\))?", re.IGNORECASE)
_LABEL_COLUMNS = 3
_FEWEST_UNLABELLED = 5  # in a shorter table the last row can be the sum by chance


def find_totals(
    raw_columns: Sequence[RawColumn],
    numbers: Sequence[NDArray[np.float64]],
    check_cancelled: Callable[[], None],
) -> list[int]:
    """The rows, from 0, that hold totals or summaries. `numbers` are the numeric columns."""
    rows = len(numbers[0])
    labels: dict[int, str] = {}
    totals: set[int] = set()
    for raw in raw_columns[:_LABEL_COLUMNS]:
        found = dict(_labels(raw, check_cancelled))
        labels |= found
        if raw.is_numeric:
            totals |= found.keys()

    end = rows
    while end - 1 in labels and end > 1:
        end -= 1
    uses = Counter(labels.values())
    summing_up = False
    for row in range(end, rows):
        label = labels[row]
        # "Average" is a grade, not a summary, if other rows have it too.
        if uses[label] == 1 and (
            summing_up or _PLAIN_LABEL.fullmatch(label) or _is_extreme(numbers, row, end)
        ):
            summing_up = True
            totals.add(row)

    start = 0
    for row in sorted(labels):
        if "total" in labels[row] or _PLAIN_LABEL.fullmatch(labels[row]):
            check_cancelled()
            parts = slice(start, row) if row else slice(1, rows)  # a total can come first
            if parts.stop - parts.start > 1 and _share_summed(numbers, row, parts) >= 0.5:
                totals.add(row)
            start = row + 1
    if "total" in labels.get(rows - 1, "") and len(totals) > 1:
        totals.add(rows - 1)  # the total of the subtotals
    if not totals and rows >= _FEWEST_UNLABELLED:
        filled = [column for column in numbers if np.isfinite(column[-1]) and column[-1]]
        if len(filled) > 1 and _share_summed(filled, rows - 1, slice(0, rows - 1), 1e-9) == 1:
            totals.add(rows - 1)
    return sorted(totals)


def _labels(raw: RawColumn, check_cancelled: Callable[[], None]) -> Iterator[tuple[int, str]]:
    """Each row whose cell reads like Total, Mean or Max, with that cell in lower case."""
    if not raw.kinds[Kind.WORDS]:
        return
    first = 0
    for block in raw.blocks:
        check_cancelled()
        cells = block.cells()
        if labels := set(_LABEL.findall("\n".join(set(cells)))):
            rows = enumerate(cells, first)
            yield from ((row, cell.strip().lower()) for row, cell in rows if cell in labels)
        first += len(cells)


def _share_summed(
    numbers: Sequence[NDArray[np.float64]], row: int, parts: slice, rounding: float = 1e-3
) -> float:
    """The share of the row's values that are the sum of those in the rows `parts`."""
    with np.errstate(all="ignore"):
        agree = [
            abs(np.nansum(column[parts]) - column[row]) <= rounding * abs(column[row])
            for column in numbers
            if np.isfinite(column[row]) and column[row]
        ]
    return sum(agree) / len(agree) if agree else 0.0


def _is_extreme(numbers: Sequence[NDArray[np.float64]], row: int, end: int) -> bool:
    """Whether the row holds every column's minimum, or maximum, over the rows before `end`."""
    filled = [column for column in numbers if np.isfinite(column[row])]
    return any(
        all(column[row] == extreme.reduce(column[:end]) for column in filled)
        for extreme in (np.fmin, np.fmax)
    )
