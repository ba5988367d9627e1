"""Finding a column whose numbers are in different units, such as 5% and 0.07, or $5 and €7."""

import re
from collections.abc import Iterable
from functools import lru_cache

from explorer.tables.cells.kinds import UNIT, comma_number, point_number, respelled
from explorer.tables.phrases import quoted

_SYNONYMS = {
    **{"USD": "$", "US$": "$", "CAD": "C$", "CA$": "C$", "AUD": "A$", "AU$": "A$"},
    **{"EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "Rs": "₹"},
}
# A plain number beside $5 is in dollars too, but one beside 5% may be a hundred times as large.
_FRACTIONS = {"%", "‰", "¢"}
_UNIT = re.compile(UNIT)


@lru_cache(maxsize=4096)
def unit_of(number: str) -> str:
    """The currency, percent or degree sign of a number, or "" for a plain number."""
    match = _UNIT.search(respelled(number))
    unit = match[0].removesuffix(".") if match else ""
    return _SYNONYMS.get(unit, unit)


def are_mixed(units: set[str]) -> bool:
    return len(units) > 1 and (len(units - {""}) > 1 or bool(units & _FRACTIONS))


def two_units_message(name: str, one: str, other: str) -> str:
    return (
        f"Column {quoted(name)} cannot be used, since it mixes {one} with {other}; write all its "
        "values in one unit."
    )


def mixed_units_message(name: str, cells: Iterable[tuple[int, str]]) -> str | None:
    """Why a column cannot be used, if its numbers differ in unit. Each cell has its line."""
    examples: dict[str, str] = {}
    for line, cell in cells:
        unit = unit_of(cell)
        if unit in examples or not (point_number(cell) or comma_number(cell)):
            continue  # 0 is the same in every unit
        example = f"{quoted(cell)} on line {line:,}"
        for other, earlier in examples.items():
            if are_mixed({unit, other}):
                return two_units_message(name, earlier, example)
        examples[unit] = example
    return None
