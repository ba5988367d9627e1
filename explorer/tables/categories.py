"""A column of a few repeating words, such as north, south and west."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from explorer.tables.cells.kinds import is_missing
from explorer.tables.column import Column
from explorer.tables.names import folded, safe_name

MOST_LEVELS = 100


@dataclass(frozen=True)
class Category:
    levels: tuple[str, ...]  # its values, in the order of the alphabet
    codes: NDArray[np.int8]  # each row's place among them, or −1 where it lacks a value

    def place(self, level: str) -> int | None:
        return {folded(each): place for place, each in enumerate(self.levels)}.get(folded(level))


_categories: WeakKeyDictionary[Column, Category | None] = WeakKeyDictionary()


def is_level(cell: str) -> bool:
    return not is_missing(cell) or cell.lower() in ("none", "nd")  # a level, North Dakota


def category_of(column: Column) -> Category | None:
    """A column of text by its values, in any case. None if it has too many."""
    if column not in _categories:
        _categories[column] = _category(column)
    return _categories[column]


def _category(column: Column) -> Category | None:
    texts = column.texts or ()
    keys, spellings = dict.fromkeys(texts, ""), dict[str, str]()
    for text in filter(is_level, keys):
        keys[text] = folded(text)
        spellings.setdefault(keys[text], safe_name(text))
        if len(spellings) > MOST_LEVELS:
            return None
    order = sorted(spellings)
    places = {text: order.index(key) if key else -1 for text, key in keys.items()}
    codes = np.fromiter(map(places.__getitem__, texts), np.int8, len(texts))
    return Category(tuple(spellings[key] for key in order), codes)
