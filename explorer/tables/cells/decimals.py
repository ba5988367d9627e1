"""Deciding whether 1,234 and 1.234 are near one or near a thousand."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.tables.cells.kinds import DecimalMark, Kind
from explorer.tables.cells.raw_column import RawColumn
from explorer.tables.cells.values import number_in
from explorer.tables.phrases import listed, quoted


@dataclass(frozen=True)
class Decimals:
    """The decimal mark of each column of numbers."""

    marks: dict[str, DecimalMark]  # by column name
    guessed: DecimalMark | None  # the mark taken for columns that could be read both ways
    notes: list[str]


def choose_decimals(
    numeric: dict[str, RawColumn], asked: DecimalMark | None, separator: str | None
) -> Decimals:
    """A column's own cells decide; failing that the user, the other columns, the separator."""
    evident = {name: _evident_mark([raw]) for name, raw in numeric.items()}
    undecided = {
        name: next(raw.find(Kind.EITHER))[1].strip()
        for name, raw in numeric.items()
        if evident[name] is None and raw.kinds[Kind.EITHER]
    }
    elsewhere = _evident_mark(list(numeric.values()))
    has_commas = any("," in cell for cell in undecided.values())
    mark = asked or elsewhere or ("comma" if separator == ";" and has_commas else "point")
    expected = elsewhere or ("point" if separator == "," else None)
    doubtful = [
        name
        for name, cell in undecided.items()
        if mark != expected or ("," if mark == "point" else ".") in cell
    ]
    notes = [
        f"{quoted(name)} mixes decimal points and decimal commas; both were read as decimals."
        for name, raw in numeric.items()
        if raw.kinds[Kind.POINT] and raw.kinds[Kind.COMMA]
    ]
    if doubtful:
        example = undecided[doubtful[0]]
        notes.append(
            f"Numbers in {listed([quoted(name) for name in doubtful], 3)} could have a decimal "
            f"point or a decimal comma; taking a decimal {mark}, {quoted(example)} was read as "
            f"{number_in(example, mark):g}."
        )
    marks = {name: evident[name] or mark for name in numeric}
    return Decimals(marks, mark if doubtful else None, notes)


def _evident_mark(raw_columns: Sequence[RawColumn]) -> DecimalMark | None:
    """The decimal mark, if the cells show one and never the other."""
    point = any(raw.kinds[Kind.POINT] for raw in raw_columns)
    comma = any(raw.kinds[Kind.COMMA] for raw in raw_columns)
    return None if point == comma else "point" if point else "comma"
