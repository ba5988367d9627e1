"""Numbers that are followed by a unit in words, as in 31 m2 or 65kg."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from explorer.tables.cells.kinds import Kind, is_missing, kind_of
from explorer.tables.cells.raw_column import RawColumn

_NUMBER = r"[-+−]?[$€£]?\d(?:[\d.,']|[ \xa0\u202f]\d{3})*+"
# One word, or a few such as "sq ft". Ordinals and times of day are not measures.
_UNIT = (
    r"(?!(?:st|nd|rd|th|[aApP][mM])\b)(?:sq\.? |square |cu\.? |deg )?"
    r"(?:[^\W\d_]|[°℃㎡/])(?:[^\W\d_]|[°/·^]){0,14}[23]?\.?"
)
_MEASURE = re.compile(rf"({_NUMBER})\s?({_UNIT})")
_MEASURE_CELL = re.compile(rf'(?:^|(?<=[,;\t|"])) *({_NUMBER}) ?{_UNIT}(?= *(?:[,;\t|"]|$))', re.M)
_DIGIT = re.compile(r"\d")
_SAME_UNIT = str.maketrans("²³", "23", "^. ")
_BLOCK = 20_000


def without_units(text: str) -> str:
    """A cell, or lines of separated cells, with the bare number in place of each measure."""
    return _MEASURE_CELL.sub(r"\1", text)


def bare_numbers(raw: RawColumn, check: Callable[[], None]) -> tuple[RawColumn, str] | None:
    """The column without its unit, and that unit, if all its numbers have the same one."""
    bare, units = RawColumn(), dict[str, str]()
    for number, block in enumerate(raw.blocks, 1):
        cells = block.cells()
        numbers = {}
        for cell, count in Counter(cells).items():
            if match := _MEASURE.fullmatch(cell.strip()):
                numbers[cell] = match[1]
                units.setdefault(match[2], cell)
            elif _DIGIT.search(cell) and not is_missing(cell):
                may_be_total = (number, cell, count) == (len(raw.blocks), cells[-1], 1)
                if not (may_be_total and kind_of(cell).is_number):
                    return None
        if not units and not all(map(is_missing, cells)):
            return None
        if len(set(map(_plain, units))) > 1:
            return None
        bare.extend([numbers.get(cell, cell) for cell in cells])
        check()
    # A stray word is a missing value, but 4WD among many FWD is a class.
    stray = bare.kinds[Kind.WORDS] <= 1 + bare.kinds.total() // 100
    return (bare, next(iter(units))) if units and stray and bare.is_numeric else None


def differing_measures(texts: Sequence[str]) -> Iterable[int]:
    """The rows of two cells in different units, if the column is one of measures."""
    rows: dict[str, int] = {}
    for row, text in enumerate(texts[:_BLOCK]):
        match = _MEASURE.fullmatch(text)
        # 1A, 1B and 2A are classes at a school.
        if match and not (text[-1].isupper() and text[-2].isdecimal()):
            rows.setdefault(_plain(match[2]), row)
        elif text.replace(".", "").isdecimal():
            rows.setdefault("", row)
        elif not is_missing(text):
            return ()
    return list(rows.values())[:2] if len(rows) > 1 else ()


def _plain(unit: str) -> str:
    """One spelling of a unit. Case and a last s matter in short ones: mW and MW, m and ms."""
    unit = unit.translate(_SAME_UNIT)
    return unit.lower().removesuffix("s") if len(unit) > 2 else unit
