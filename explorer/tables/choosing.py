"""Which columns can be used, which the user means, and which to use when nobody says."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse, islice
from typing import NamedTuple

import numpy as np

from explorer.errors import InputError
from explorer.tables.cells import Kind, is_missing, is_mostly_numbers, kind_of
from explorer.tables.names import folded
from explorer.tables.phrases import listed, quoted
from explorer.tables.table import Column, Table
from explorer.tables.units import mixed_units_message

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+|\d+|#")
_ID_WORDS = {"id", "uuid", "zip", "zipcode", "postcode"}
# These also name measurements, so the values must look like labels too.
_COUNTER_WORDS = {
    *("no", "nr", "num", "number", "#", "index", "idx", "row", "rownames", "obs", "observation"),
    *("case", "serial", "record", "sample", "subject", "instant", "unnamed", "key", "code"),
}
_TARGET_WORDS = (  # the surest first
    {"target", "response", "outcome", "label"},
    {"price", "saleprice", "medv", "mpg", "salary", "sales", "profit", "charges"},
)
_X_NAME = re.compile(r"x[ _]?\d*", re.IGNORECASE)
_Y_NAME = re.compile(r"[yY]|Y .+|y \(.+")
_MOST_TRIED = 10
_SAMPLE_CELLS = 1000


class _Flaws(NamedTuple):
    """Reasons not to choose a column. The gravest comes first, so the best column sorts first."""

    is_id: bool
    constant: bool
    mostly_empty: bool
    coded_words: bool
    nearly_constant: bool  # against its size, as a timestamp is
    two_valued: bool

    @property
    def useless(self) -> bool:
        return self.is_id or self.constant or self.mostly_empty


def usable_columns(table: Table) -> tuple[str, ...]:
    """The numeric and the two-valued columns."""
    return tuple(column.name for column in table.columns if column.values is not None)


def find_name(names: Sequence[str], wanted: str, noun: str) -> str:
    """The column or sheet meant: as written, or but for case and padding, or by number from 1."""
    if wanted.strip() in names:
        return wanted.strip()
    key = folded(wanted)
    alike = [name for name in names if folded(name) == key]
    if len(alike) > 1:
        choices = listed([quoted(name) for name in alike])
        raise InputError(f"{quoted(wanted)} fits the {noun}s {choices}; write it exactly.")
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    if found := alike[0] if alike else by_number.get(key):
        return found
    choices = listed([quoted(name, 80) for name in names], 50)
    raise InputError(f"There is no {noun} {quoted(wanted)}; the {noun}s are {choices}.")


def find_column(table: Table, name_or_number: str) -> str:
    """The exact name of the usable column that the user means."""
    name = find_name([column.name for column in table.columns], name_or_number, "column")
    column = table.column(name)
    if column.values is not None:
        return name
    if message := _mixed_units(table, column):
        raise InputError(message)
    for row, text in enumerate(column.texts or ()):
        if kind_of(text) is Kind.WORDS:
            raise InputError(
                f"Column {quoted(name)} holds text, not numbers: "
                f"{quoted(text)} on line {table.line(row)} is not a number."
            )
    raise InputError(f"Column {quoted(name)} has no values.")


def choose_columns(
    table: Table, features: Sequence[str] | None, target: str | None
) -> tuple[tuple[str, ...], str]:
    """The features and target asked for, and sensible ones for what is not."""
    chosen = [find_column(table, feature) for feature in features or ()]
    target = None if target is None else find_column(table, target)
    for position, name in enumerate(chosen):
        if name == target:
            raise InputError(f"{quoted(name)} cannot be both a feature and the target.")
        if name in chosen[:position]:
            raise InputError(f"{quoted(name)} is given twice as a feature.")
    if chosen and target is not None:
        return tuple(chosen), target

    free = [c for c in table.columns if c.values is not None and c.name not in (*chosen, target)]
    needed = 1 if chosen or target is not None else 2
    if len(free) < needed:
        raise InputError(_too_few(table))
    flaws = {column.name: _flaws(table, column) for column in free}
    if target is None:
        target = _default_target(free, flaws)
    if not chosen:
        ranked = sorted((c.name for c in free if c.name != target), key=flaws.__getitem__)
        # One feature is better than a second that is an id, a constant, mostly empty or a copy.
        seconds = (
            name
            for name in ranked[1:_MOST_TRIED]
            if not flaws[name].useless and not _same_but_for_units(table, ranked[0], name)
        )
        # But the only other candidate is shown, with what is odd about it, unless it is an id.
        others = [name for name in ranked[1:] if not flaws[name].is_id]
        only = others[0] if len(others) == 1 and not flaws[others[0]].mostly_empty else None
        best = (ranked[0], next(seconds, only))
        chosen = [column.name for column in free if column.name in best]
    return tuple(chosen), target


def _mixed_units(table: Table, column: Column) -> str | None:
    """The message for a column that is held as text only because its units differ."""
    texts = column.texts or ()
    sample = islice(filterfalse(is_missing, texts), _SAMPLE_CELLS)
    if not is_mostly_numbers(Counter(map(kind_of, sample))):
        return None
    return mixed_units_message(column.name, ((table.line(i), text) for i, text in enumerate(texts)))


def _too_few(table: Table) -> str:
    """Why the table has no feature and target to offer."""
    for column in table.columns:
        if message := _mixed_units(table, column):
            return message
    usable = [quoted(name) for name in usable_columns(table)]
    if len(usable) > 1:
        return "Every column of numbers is a feature, which leaves none for the target."
    return (
        f"A feature and a target need two columns of numbers, and {quoted(table.name)} has "
        f"{'only ' + listed(usable) if usable else 'none'}."
    )


def _default_target(free: Sequence[Column], flaws: dict[str, _Flaws]) -> str:
    last_first = [column.name for column in reversed(free)]
    # A constant or mostly empty column is still the target if it is named so.
    named = [name for name in last_first if not flaws[name].is_id]
    has_z = any(name.lower() == "z" for name in named)  # then y is a coordinate
    by_name = (
        *(name for name in named if _Y_NAME.fullmatch(name) and not has_z),
        *(name for words in _TARGET_WORDS for name in named if words & set(_words(name))),
    )
    if by_name:
        return by_name[0]
    if len(free) == 2 and len(named) == 2 and not any(column.coding for column in free):
        return last_first[0]

    def unsuitability(name: str) -> tuple[bool, ...]:
        flaw = flaws[name]
        named_x = bool(_X_NAME.fullmatch(name))
        return flaw.is_id, flaw.constant, flaw.mostly_empty, flaw.coded_words, named_x

    return min(last_first, key=unsuitability)


def _flaws(table: Table, column: Column) -> _Flaws:
    assert column.values is not None
    values = column.values[np.isfinite(column.values)]
    constant = not len(values) or bool(values.min() == values.max())
    return _Flaws(
        is_id=_is_id(table, column),
        constant=constant,
        mostly_empty=2 * len(values) <= len(column.values),
        coded_words=column.coding is not None,
        nearly_constant=not constant and bool(np.ptp(values) < 0.005 * np.abs(values).min()),
        two_valued=constant or bool(np.all((values == values.min()) | (values == values.max()))),
    )


def _is_id(table: Table, column: Column) -> bool:
    """Whether the column only labels the rows, going by its name and its values."""
    values = column.values
    assert values is not None
    words = _words(column.name)
    if column.is_index or (words and (words[-1] in _ID_WORDS or words[0] == "id")):
        return True
    is_first = column is table.columns[0]
    named_so = bool(_COUNTER_WORDS & {*words[-1:], *words[:1]}) and len(words) <= 2
    if not (is_first or named_so) or not np.all(np.isfinite(values) & (values == values.round())):
        return False
    if named_so and (
        np.all(values[1:] > values[:-1]) or len(np.unique(values)) == len(values) > 30
    ):
        return True
    # 1, 2, 3 is data if it is called x, or if the table has little else.
    counts_rows = len(values) > 2 and values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))
    others = sum(other.values is not None for other in table.columns) - 1
    return counts_rows and others >= 2 and not _X_NAME.fullmatch(column.name)


def _same_but_for_units(table: Table, first: str, second: str) -> bool:
    """Whether one column is a linear function of the other, as metres are of feet."""
    pair = np.array([table.column(first).values, table.column(second).values])
    pair = pair[:, np.isfinite(pair).all(axis=0)]
    with np.errstate(all="ignore"):
        return pair.shape[1] > 5 and bool(abs(np.corrcoef(pair)[0, 1]) > 1 - 1e-9)


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]
