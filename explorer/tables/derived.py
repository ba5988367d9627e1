"""Columns that are computed from others. Each one's name says how.

"log(area)" is a formula, and "district = south" is a 0/1 term. So they need no saving, and follow
every edit and reload of the columns that they are made from.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.maths.formula.operations import OPERATIONS
from explorer.maths.formula.parsing import Tree, columns_in, read_tree
from explorer.tables.categories import MOST_LEVELS, category_of
from explorer.tables.cells.kinds import point_number
from explorer.tables.column import Column
from explorer.tables.names import folded
from explorer.tables.phrases import quoted


def term_name(column: str, level: str) -> str:
    return f"{column} = {level}"


def derive(columns: Mapping[str, Column], name: str) -> Column:
    """Raises InputError if the name is neither a term nor a formula of these columns."""
    for place in (place for place, sign in enumerate(name) if sign == "="):
        before = name[:place].strip()
        alike = (column for column in columns.values() if folded(column.name) == folded(before))
        if column := columns.get(before) or next(alike, None):
            return _term(column, name[place + 1 :].strip())
    tree = read_tree(name, list(columns))
    made_from = tuple(dict.fromkeys(used for _, _, used in columns_in(name, list(columns))))
    if not made_from:
        raise InputError("A formula needs a column.")
    for used in made_from:
        if columns[used].values is None:
            raise InputError(f"{quoted(used)} holds text, not numbers.")
    with np.errstate(all="ignore"):
        values = np.array(_evaluate(tree, columns), np.float64)
    return Column(name, values, made_from=made_from)


def renamed_formula(formula: str, names: Mapping[str, str]) -> str:
    """The same formula over columns that have new names, given by their old ones."""
    for start, end, old in reversed(columns_in(formula, list(names))):
        if names[old] != old:
            plain = names[old].isidentifier()
            formula = formula[:start] + (names[old] if plain else f"`{names[old]}`") + formula[end:]
    return formula


def _evaluate(tree: Tree, columns: Mapping[str, Column]) -> NDArray[np.float64]:
    if isinstance(tree, str):
        return np.asarray(columns[tree].values)
    if isinstance(tree, float):
        return np.asarray(tree)
    operation, branches = tree
    return OPERATIONS[operation].on_arrays(*[_evaluate(each, columns) for each in branches])


def _term(column: Column, level: str) -> Column:
    """1 where the column has this value, 0 where it has another, and NaN where it has none."""
    if column.values is None:
        if (category := category_of(column)) is None:
            raise InputError(f"{quoted(column.name)} has more than {MOST_LEVELS} different values.")
        place = category.place(level)
        level = level if place is None else category.levels[place]
        marked, lacking = category.codes == place, category.codes < 0
    else:
        words = [folded(word) for word in column.coding or ()]
        number = point_number(level)
        if column.coding and folded(level) in words:
            number = words.index(folded(level))
            level = column.coding[number]
        marked, lacking = column.values == number, np.isnan(column.values)
    values, coding = np.where(lacking, np.nan, marked), (f"not {level}", level)
    return Column(term_name(column.name, level), values, coding=coding, made_from=(column.name,))
