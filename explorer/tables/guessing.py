"""Which columns to use when nobody says. docs/data.md gives the rules in words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from explorer.tables.table import Column, Table

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+|\d+|#")
_ID_WORDS = {"id", "uuid", "zip", "zipcode", "postcode"}
_SAVED_INDEX = re.compile(r"index|Unnamed: \d+")  # as pandas names one that became a column
# These also name measurements, so the values must look like labels too.
_COUNTER_WORDS = {
    *("no", "nr", "num", "number", "#", "index", "idx", "row", "rownames", "obs", "observation"),
    *("case", "serial", "record", "sample", "subject", "instant", "unnamed", "key", "code"),
}
_NUMBERED_THINGS = {  # likewise, but only as a whole name
    *("listing", "lot", "item", "order", "invoice", "ticket", "ref", "reference", "entry"),
    *("student", "customer", "patient", "participant", "respondent", "employee"),
}
_TARGET_WORDS = {"target", "response", "outcome", "label"}
_EVENT_WORDS = {  # of a column with two values
    *("survived", "survival", "died", "death", "churn", "churned", "exited", "attrition"),
    *("default", "defaulted", "fraud", "spam", "admit", "admitted", "accepted", "approved"),
    *("pass", "passed", "purchased", "bought", "clicked", "diagnosis", "malignant", "chd"),
}
_AMOUNT_WORDS = {"price", "saleprice", "medv", "mpg", "salary", "sales", "profit", "charges"}
_OTHER_AMOUNTS = {  # only as a whole name, and only where nothing else tells
    *("tip", "wage", "wages", "rent", "revenue", "yield", "quality", "strength", "expenses"),
    *("cropyield", "grainyield", "harvest"),
    *("mark", "marks", "score", "grade", "exammark", "examscore", "examgrade"),
    *("preis", "prix", "precio", "prezzo", "preço", "цена", "価格", "价格", "가격"),
}
_UNIT_WORDS = {  # that may follow one of those, as in yield_t_ha
    *("t", "tons", "tonnes", "kg", "g", "lb", "bu", "ha", "acre", "mpa", "psi", "pct", "percent"),
    *("usd", "eur", "gbp", "k", "per", "in"),
}
_MARK_WORDS = {"score", "grade", "mark", "marks", "result"}
_RESULT_WORDS = {*_MARK_WORDS, "value", "cost", "class", "rating", "count"}
_INPUT_WORDS = {  # a file may be named after these, but they are seldom what is predicted
    *("year", "month", "day", "week", "hour", "hours", "age", "experience", "temperature"),
}
_X_NAME = re.compile(r"x[ _]?\d*", re.IGNORECASE)
_Y_NAME = re.compile(r"[yY]|Y .+|y \(.+")
_UNIT_IN_NAME = re.compile(r"\s*[(\[].*")
_MOST_TRIED = 10


class _Flaws(NamedTuple):
    """Reasons not to choose a column. The gravest comes first, so the best column sorts first."""

    is_id: bool
    constant: bool
    mostly_empty: bool
    dates: bool
    coded_words: bool
    nearly_constant: bool  # against its size, as a timestamp is
    two_valued: bool

    @property
    def useless(self) -> bool:
        return self.is_id or self.constant or self.mostly_empty or self.dates


def guess_target(table: Table, free: Sequence[Column]) -> str:
    """The likeliest target among the `free` columns, which hold numbers."""
    flaws = {column.name: _flaws(table, column) for column in reversed(free)}
    if named := next(_named_as_target(table, flaws), None):
        return named
    plain = [name for name, flaw in flaws.items() if not (flaw.is_id or flaw.dates)]
    if len(free) == len(plain) == 2 and not any(column.coding for column in free):
        return free[-1].name

    def unsuitability(name: str) -> tuple[bool, ...]:
        flaw = flaws[name]
        named_x = bool(_X_NAME.fullmatch(name)) or name.lower() in ("year", "month", "day")
        return flaw.dates, flaw.is_id, flaw.constant, flaw.mostly_empty, flaw.coded_words, named_x

    return min(flaws, key=unsuitability)


def guess_classes(table: Table, free: Sequence[Column]) -> str | None:
    """The likeliest target of a classifier: a column with exactly two values."""
    flaws = {column.name: _flaws(table, column) for column in reversed(free)}
    flaws = {name: flaw for name, flaw in flaws.items() if flaw.two_valued and not flaw.constant}
    return next(_named_as_target(table, flaws), next(iter(flaws), None))


def guess_features(table: Table, free: Sequence[Column]) -> list[str]:
    """One or two of the `free` columns, in the table's order."""
    flaws = {column.name: _flaws(table, column) for column in free}
    ranked = sorted(flaws, key=flaws.__getitem__)
    # One feature is better than a second that is an id, a constant, mostly empty or a copy.
    seconds = (
        name
        for name in ranked[1:_MOST_TRIED]
        if not flaws[name].useless and not _same_but_for_units(table, ranked[0], name)
    )
    # But the only other candidate is shown, with what is odd about it, unless it is an id.
    others = [name for name in ranked[1:] if not (flaws[name].is_id or flaws[name].dates)]
    only = others[0] if len(others) == 1 and not flaws[others[0]].mostly_empty else None
    best = (ranked[0], next(seconds, only))
    return [column.name for column in free if column.name in best]


def _named_as_target(table: Table, flaws: dict[str, _Flaws]) -> Iterator[str]:
    """The columns whose names mark them as the target, the surest first, and then the last."""
    # A constant or mostly empty column is still the target if it is named so.
    named = {
        name: words_of(_UNIT_IN_NAME.sub("", name)) or words_of(name)
        for name, flaw in flaws.items()
        if not (flaw.is_id or flaw.dates)
    }
    if not any(name.lower() == "z" for name in named):  # or else y is a coordinate
        yield from filter(_Y_NAME.fullmatch, named)
    yield from (name for name in named if _TARGET_WORDS & set(words_of(name)))
    for name, words in named.items():
        if flaws[name].two_valued and _EVENT_WORDS & {*words[:1], *words[-1:]}:
            yield name
    amounts = [name for name in named if _AMOUNT_WORDS & set(words_of(name))]
    yield from (name for name in amounts if named[name] == ["sales"])  # they follow from a price
    yield from amounts
    for name, words in named.items():
        if "final" in words and {*words} <= {"final", "exam", *_MARK_WORDS}:
            yield name
    last = next(iter(named.values()), [])
    if len(named) > 2 and not _RESULT_WORDS & set(last):
        for name, words in named.items():
            if (
                "".join([*words[:1], *(w for w in words[1:] if w not in _UNIT_WORDS)])
                in _OTHER_AMOUNTS
            ):
                yield name
        for name, words in named.items():
            if not flaws[name].useless and _is_subject(words, table.name):
                yield name


def _is_subject(words: list[str], file_name: str) -> bool:
    """Whether a file is named after a column, as tips.csv is, or ozone_by_month.csv."""
    subject = words_of(file_name.rpartition(".")[0])
    for link in {"by", "vs", "versus", "from", "per", "on"} & set(subject[1:]):
        subject = subject[: subject.index(link)] if link in subject else subject

    def is_named(word: str) -> bool:
        return any(
            each in (word, f"{word}s", f"{word}es") or (len(word) >= 6 and each[:6] == word[:6])
            for each in subject
        )

    whole = "".join(words)
    return (
        len(whole) > 2
        and _INPUT_WORDS.isdisjoint(words)
        and (is_named(whole) or all(map(is_named, words)))
    )


def _flaws(table: Table, column: Column) -> _Flaws:
    assert column.values is not None
    values = column.values[np.isfinite(column.values)]
    constant = not len(values) or bool(values.min() == values.max())
    return _Flaws(
        is_id=is_id(table, column),
        constant=constant,
        mostly_empty=2 * len(values) <= len(column.values),
        dates=column.since is not None,
        coded_words=column.coding is not None,
        nearly_constant=not constant and bool(np.ptp(values) < 0.005 * np.abs(values).min()),
        two_valued=constant or bool(np.all((values == values.min()) | (values == values.max()))),
    )


def is_id(table: Table, column: Column) -> bool:
    """Whether the column only labels the rows, going by its name and its values."""
    values = column.values
    assert values is not None
    words = words_of(column.name)
    if column.is_index or (words and (words[-1] in _ID_WORDS or words[0] == "id")):
        return True
    is_first = column is table.columns[0]
    named_so = bool(_COUNTER_WORDS & {*words[-1:], *words[:1]}) and len(words) <= 2
    named_so |= "".join(words) in _NUMBERED_THINGS
    if not (is_first or named_so) or not np.all(np.isfinite(values) & (values == values.round())):
        return False
    fewest = 0 if _SAVED_INDEX.fullmatch(column.name) else 30
    if named_so and (
        np.all(values[1:] > values[:-1]) or len(np.unique(values)) == len(values) > fewest
    ):
        return True
    # 1, 2, 3 is data if it is called x, or if the table has little else.
    if len(values) <= 2 or np.any(np.diff(values) != 1):
        return False
    # Running numbers also begin at 101 or 5000, unlike ages, years and wavelengths.
    is_serial = (values[0] % 100 == 1 or values[0] >= 1000) and not 1500 <= values[0] <= 2200
    counts_rows = values[0] in (0, 1) or (bool(is_serial) and _INPUT_WORDS.isdisjoint(words))
    others = sum(other.values is not None and not other.since for other in table.columns) - 1
    return counts_rows and others >= 2 and not _X_NAME.fullmatch(column.name)


def _same_but_for_units(table: Table, first: str, second: str) -> bool:
    """Whether one column is a linear function of the other, as metres are of feet."""
    pair = np.array([table.column(first).values, table.column(second).values])
    pair = pair[:, np.isfinite(pair).all(axis=0)]
    with np.errstate(all="ignore"):
        return pair.shape[1] > 5 and bool(abs(np.corrcoef(pair)[0, 1]) > 1 - 1e-9)


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]
