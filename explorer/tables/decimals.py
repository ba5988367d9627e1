"""Deciding whether 1,234 and 1.234 are near one or near a thousand."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.tables.cells import Decimal, Kind
from explorer.tables.phrases import listed, quoted
from explorer.tables.strips import Strip, numbers_in


@dataclass(frozen=True)
class Decimals:
    marks: dict[str, Decimal]  # by column name
    guessed: Decimal | None
    notes: list[str]


def choose_decimals(
    numeric: dict[str, Strip], asked: Decimal | None, separator: str | None
) -> Decimals:
    """A column's own cells decide; failing that the user, the other columns, the separator."""
    shown = {name: _shown_by([strip]) for name, strip in numeric.items()}
    undecided = {
        name: next(strip.find(Kind.EITHER))[1].strip()
        for name, strip in numeric.items()
        if shown[name] is None and strip.kinds[Kind.EITHER]
    }
    elsewhere = _shown_by(list(numeric.values()))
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
        for name, strip in numeric.items()
        if strip.kinds[Kind.POINT] and strip.kinds[Kind.COMMA]
    ]
    if doubtful:
        example = undecided[doubtful[0]]
        notes.append(
            f"Numbers in {listed([quoted(name) for name in doubtful], 3)} could have a decimal "
            f"point or a decimal comma; taking a decimal {mark}, {quoted(example)} was read as "
            f"{numbers_in(example, mark)[0]:g}."
        )
    marks = {name: shown[name] or mark for name in numeric}
    return Decimals(marks, mark if doubtful else None, notes)


def _shown_by(strips: Sequence[Strip]) -> Decimal | None:
    """The decimal mark, if the cells show one and never the other."""
    point = any(strip.kinds[Kind.POINT] for strip in strips)
    comma = any(strip.kinds[Kind.COMMA] for strip in strips)
    return None if point == comma else "point" if point else "comma"
