"""Which columns can be used, and which the user means."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse, islice

import numpy as np

from explorer.errors import InputError
from explorer.tables.categories import MOST_LEVELS, category_of
from explorer.tables.cells.dates import is_ambiguous, is_date
from explorer.tables.cells.kinds import Kind, is_missing, is_mostly_numbers, kind_of
from explorer.tables.cells.measures import differing_measures
from explorer.tables.cells.units import mixed_units_message, two_units_message
from explorer.tables.derived import term_name
from explorer.tables.guessing import guess_classes, guess_features, guess_target
from explorer.tables.names import folded, safe_name
from explorer.tables.phrases import listed, quoted
from explorer.tables.table import Column, Table

_FORMULA_SIGN = re.compile(r"[-+*/^(=²³√×·÷−|`]")
_SAMPLE_CELLS = 1000


def usable_columns(table: Table) -> tuple[str, ...]:
    """The columns of numbers, of dates and of two words."""
    return tuple(column.name for column in table.columns if column.values is not None)


def levels_of(column: Column) -> tuple[str, ...]:
    """The values of a category, or none if the column is not one: its words must repeat."""
    sample = (column.texts or ())[:_SAMPLE_CELLS]
    if not sample or len(set(sample)) > 3 * MOST_LEVELS or differing_measures(sample):
        return ()
    cells = list(filterfalse(is_missing, sample))
    if is_mostly_numbers(Counter(map(kind_of, cells))) or 2 * sum(map(is_date, cells)) > len(cells):
        return ()
    category = category_of(column)
    repeats = category and 1 < len(category.levels) < np.count_nonzero(category.codes >= 0)
    return category.levels if category and repeats else ()


def terms_of(column: Column) -> list[str]:
    """A category's 0/1 terms: one for each value but the first."""
    return [term_name(column.name, level) for level in levels_of(column)[1:]]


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


def find_column(table: Table, wanted: str) -> str:
    """The exact name of the usable column, formula or 0/1 term that the user means."""
    column = _find(table, wanted)
    if column.values is not None:
        return column.name
    if levels := levels_of(column):
        raise InputError(
            f"Column {quoted(column.name)} holds {len(levels)} classes, "
            f"{listed([quoted(level) for level in levels], 6)}; set one against the rest with "
            "--positive."
        )
    raise InputError(_why_text(table, column))


def find_features(table: Table, wanted: str) -> list[str]:
    """As find_column, but a category gives its 0/1 terms."""
    return terms_of(_find(table, wanted)) or [find_column(table, wanted)]


def find_classes(table: Table, taken: Sequence[str], target: str | None, positive: str) -> str:
    """The 0/1 term that sets one value of the target against the rest."""
    if target is not None:
        return find_column(table, term_name(_find(table, target).name, positive))
    free = _free(table, taken)
    for column in reversed(free):
        if folded(positive) in map(folded, column.coding or levels_of(column)):
            return find_column(table, term_name(column.name, positive))
    numeric = [column for column in free if column.values is not None]
    if not numeric or kind_of(positive) is Kind.WORDS:
        raise InputError(f"No column that could be the target has the value {quoted(positive)}.")
    return find_column(table, term_name(guess_target(table, numeric), positive))


def choose_columns(
    table: Table,
    features: Sequence[str] | None,
    target: str | None,
    classifies: bool = False,
    positive: str | None = None,
) -> tuple[tuple[str, ...], str]:
    """The features and target asked for, and sensible ones for what is not."""
    chosen = [name for feature in features or () for name in find_features(table, feature)]
    if target is None and table.target and table.target not in table.columns_behind(chosen):
        classes = terms_of(table.column(table.target)) if positive is None else []
        target = classes[-1] if classes else table.target
    if positive is not None:
        target = find_classes(table, chosen, target, positive)
    elif target is not None:
        target = find_column(table, target)
    else:
        free = [column for column in _free(table, chosen) if column.values is not None]
        if not free:
            raise InputError(_too_few(table))
        target = (guess_classes(table, free) if classifies else None) or guess_target(table, free)
    if not chosen:
        free = _free(table, [target])
        numeric = [column for column in free if column.values is not None]
        categories = filter(None, map(terms_of, free))
        chosen = guess_features(table, numeric) if numeric else next(categories, [])
        if not chosen:
            raise InputError(_too_few(table))
    category = table.column(target).category
    for position, name in enumerate(chosen):
        if name == target or (category and category in (name, table.column(name).category)):
            raise InputError(f"{quoted(category or name)} cannot be both a feature and the target.")
        if name in chosen[:position]:
            raise InputError(f"{quoted(name)} is given twice as a feature.")
    return tuple(chosen), target


def _free(table: Table, taken: Sequence[str]) -> list[Column]:
    used = table.columns_behind(taken)
    return [column for column in table.columns if column.name not in used]


def _find(table: Table, wanted: str) -> Column:
    try:
        return table.column(find_name([column.name for column in table.columns], wanted, "column"))
    except InputError as no_column:
        is_column = any(folded(column.name) == folded(wanted) for column in table.columns)
        if is_column or not _FORMULA_SIGN.search(wanted):
            raise
        try:
            column = table.column(safe_name(wanted))
        except InputError as error:
            raise InputError(f"{no_column} Nor is it a formula: {error}") from error
    if column.category and column.coding and not np.any(column.values == 1):
        source = table.column(column.category)
        levels = [quoted(level) for level in source.coding or levels_of(source)]
        offered = f"; its values are {listed(levels, 12)}" if levels else ""
        raise InputError(f"{quoted(source.name)} is never {quoted(column.coding[1])}{offered}.")
    return column


def _why_text(table: Table, column: Column) -> str:
    texts, name = column.texts or (), quoted(column.name)
    if message := _why_not_numbers(table, column):
        return message
    words = (row for row, text in enumerate(texts) if kind_of(text) is Kind.WORDS)
    if (row := next(words, None)) is None:
        return f"Column {name} has no values."
    if is_date(texts[row]):
        for odd in (row for row in words if not is_date(texts[row])):
            return f"In column {name}, {_cell(table, texts, odd)} is not a date."
        return f"Column {name} mixes dates of several forms; write them all as 2024-03-31."
    return f"Column {name} holds text, not numbers: {_cell(table, texts, row)} is not a number."


def _cell(table: Table, texts: Sequence[str], row: int) -> str:
    return f"{quoted(texts[row])} on line {table.line(row)}"


def _why_not_numbers(table: Table, column: Column) -> str | None:
    """The message for a column that is held as text only because it can be read in several ways."""
    texts, name = column.texts or (), quoted(column.name)
    if cells := [_cell(table, texts, row) for row in differing_measures(texts)]:
        return two_units_message(column.name, *cells)
    if is_ambiguous(texts):
        row = next(row for row, text in enumerate(texts) if is_ambiguous([text]))
        return (
            f"The dates in column {name}, such as {_cell(table, texts, row)}, could have the day "
            "or the month first. Write them as 2024-03-31: in a spreadsheet, give the column the "
            "format YYYY-MM-DD, or save it as xlsx."
        )
    sample = islice(filterfalse(is_missing, texts), _SAMPLE_CELLS)
    if not is_mostly_numbers(Counter(map(kind_of, sample))):
        return None
    return mixed_units_message(column.name, ((table.line(i), text) for i, text in enumerate(texts)))


def _too_few(table: Table) -> str:
    """Why the table has no feature and target to offer."""
    for column in table.columns:
        if message := _why_not_numbers(table, column):
            return message
    usable = [quoted(name) for name in usable_columns(table)]
    if len(usable) > 1:
        return "Every column of numbers is a feature, which leaves none for the target."
    return (
        f"A feature and a target need two columns of numbers, and {quoted(table.name)} has "
        f"{'only ' + listed(usable) if usable else 'none'}."
    )
