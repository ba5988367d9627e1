"""The rows that a model learns from: chosen, expanded into terms, split, and reduced once."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.caching import remembered
from explorer.errors import InputError
from explorer.maths.arrays import Floats, Steps
from explorer.maths.summary import Summary, summarise
from explorer.maths.terms import Term, expand, polynomial_terms
from explorer.progress import report
from explorer.scene.scene import Dataset, Inputs
from explorer.tables.choosing import levels_of
from explorer.tables.derived import term_name
from explorer.tables.limits import MAX_MAGNITUDE
from explorer.tables.phrases import listed
from explorer.tables.selection import Selection, select
from explorer.text.numbers import readable, superscript

MOON_CYCLE = 29.5  # days
_CALL = re.compile(r"\w+\([^()]*\)")  # log(area) needs no more brackets
_BRIEF = 110  # characters
_LINES_LISTED = 12
_SMALLEST = 1e-140
_MOST_NUMBERS = 70_000_000


@dataclass(frozen=True, eq=False)
class Rows:
    places: Steps  # (m,) in the table
    features: Floats  # (m, features) as in the table
    x: Floats  # (m, terms) what the model sees before scaling
    y: Floats  # (m,)

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.x, self.y)


@dataclass(frozen=True, eq=False)
class Problem:
    data: Dataset
    inputs: Inputs
    selection: Selection
    terms: list[Term]  # the moon phases follow these
    training: Rows
    held_out: Rows | None

    @property
    def summary(self) -> Summary:
        return self.training.summary

    @cached_property
    def names(self) -> tuple[str, ...]:
        """One for each column of x."""
        moons = [f"moon phase {number + 1}" for number in range(self.inputs.moons)]
        terms = [_term_name(term, self.data) for term in self.terms]
        return (*terms, *(["moon phase"] if len(moons) == 1 else moons))

    def x_of(self, features: Floats) -> Floats:
        """Feature values (k, features) as the model sees them, with any moon at its mean."""
        moons = np.tile(self.summary.mean[len(self.terms) :], (len(features), 1))
        return np.hstack([expand(features, self.terms), moons])

    @property
    def typical_query(self) -> tuple[float, ...]:
        """Round values from the upper part of each feature's range: away from the mean."""
        values = np.quantile(self.training.features[:5000], 0.75, axis=0, method="nearest")
        for places in map(list, self.data.categories.values()):  # a row is in only one class
            values[places] = self.training.features[0, places]
        return tuple(float(f"{value:.4g}") for value in values)

    def check_query(self, query: tuple[float, ...]) -> None:
        for category, places in self.data.categories.items():
            shares = [query[place] for place in places]
            if min(shares) < 0 or sum(shares) > 1 + 1e-9:
                raise InputError(
                    f"Of the terms of {category}, one at most is 1, and the rest are 0."
                )
        if self.inputs.roots and min(query) < 0:
            raise InputError(f"Cannot predict from {readable(min(query))}: it has no square root.")
        if not (np.abs(self.x_of(np.array([query]))) <= MAX_MAGNITUDE).all():
            raise InputError("The values to predict from are too large for this degree.")

    @cached_property
    def classes(self) -> tuple[float, float]:
        """The target's two values, which a classifier takes as 0 and 1."""
        values = np.unique(self.selection.y)
        if len(values) != 2:
            count = "only one" if len(values) == 1 else f"{len(values):,}"
            raise InputError(
                f"Logistic regression needs a target with two values, and {self.data.target} "
                f"has {count}."
            )
        return float(values[0]), float(values[1])

    @property
    def class_names(self) -> tuple[str, str]:
        coding = self.data.source.table.column(self.data.target).coding
        return coding or (readable(self.classes[0]), readable(self.classes[1]))

    @property
    def rows_used(self) -> str:
        held = f"; {len(self.held_out.y):,} held out" if self.held_out else ""
        return f"{self.selection.summary}{held}."

    @property
    def brief_notes(self) -> str | None:
        """The rows used and what reading assumed, if that is short and leaves no doubt."""
        table = self.data.source.table
        text = " ".join([self.rows_used, *table.notes])
        return text if len(text) < _BRIEF and not table.guessed_decimal else None

    @property
    def notes(self) -> list[str]:
        """Which rows are used, and all that was skipped or assumed in reading them."""
        table, which = self.data.source.table, []
        for name, rows in self.selection.lacking.items():
            lines = ", ".join(f"{table.line(int(row))}" for row in rows[:_LINES_LISTED])
            if len(rows) > _LINES_LISTED:
                lines += f" and {len(rows) - _LINES_LISTED:,} more"
            which.append(f"No usable {name} on {'lines' if len(rows) > 1 else 'line'} {lines}.")
        return [self.rows_used, *which[:3], *table.notes, *self.codings, *self._columns_left_out]

    @property
    def _columns_left_out(self) -> list[str]:
        source, used = self.data.source, self.data.columns_used
        names = [c.name for c in source.table.columns if c.name not in used and not c.is_index]
        return [f"Columns left out: {listed(names, 8)}."] if names and not source.built_in else []

    @property
    def skipped_lines(self) -> list[int]:
        table = self.data.source.table
        return [table.line(row) for row in np.flatnonzero(~self.selection.used).tolist()]

    @cached_property
    def codings(self) -> list[str]:
        """What the numbers stand for, in each column in use that the file has as words or dates."""
        table, used, notes = self.data.source.table, self.data.columns_used, []
        named = (*self.data.features, self.data.target)
        for column in (column for column in table.columns if column.name in used):
            if column.coding and column.name in named:
                notes.append(
                    f"In {column.name}, {column.coding[0]} is 0 and {column.coding[1]} is 1."
                )
            elif column.since:
                notes.append(f"{column.name} counts the days since {column.since}.")
            elif column.name in self.data.categories:
                rest = [v for v in levels_of(column) if term_name(column.name, v) not in named]
                if rest:
                    notes.append(f"The terms of {column.name} are all 0 for {listed(rest, 4)}.")
        return notes


@remembered(2)
def problem_of(data: Dataset, inputs: Inputs) -> Problem:
    table = data.source.table
    selection = select(table, data.features, data.target, data.switched_off)
    places = np.flatnonzero(selection.used)
    groups = tuple(data.categories.values())
    terms = polynomial_terms(
        len(data.features), inputs.degree, inputs.products, inputs.roots, groups
    )
    if len(places) * (len(terms) + inputs.moons) > _MOST_NUMBERS:
        raise InputError(
            f"{len(places):,} rows of {len(terms) + inputs.moons} features are over the limit of "
            f"{_MOST_NUMBERS:,} numbers."
        )
    x = expand(selection.x, terms)
    if x is not selection.x:
        _check_terms(x, terms, selection.x, places, data)
    names = [*(_term_name(term, data) for term in terms), data.target]
    for name, column in zip(names, [*x.T, selection.y], strict=True):
        if 0 < max(column.max(), -column.min()) < _SMALLEST:
            raise InputError(f"{name} stays below 10⁻¹⁴⁰, which is too small to square and sum.")

    # Chance is drawn for every row of the table, so that switching one off changes no other.
    def chance(stream: int) -> Floats:
        report(stream / (inputs.moons + 1))
        return np.random.default_rng([inputs.seed, stream]).random(table.rows)[places]

    if inputs.moons:
        x = np.column_stack([x, *(MOON_CYCLE * chance(1 + moon) for moon in range(inputs.moons))])
    everything = Rows(places, selection.x, x, selection.y)
    if not inputs.held_out:
        return Problem(data, inputs, selection, terms, everything, None)
    if len(places) < 2:
        raise InputError("With only one row, none can be held out.")
    held = np.zeros(len(places), dtype=bool)
    count = min(max(round(inputs.held_out * len(places)), 1), len(places) - 1)
    held[np.argsort(chance(0))[:count]] = True
    training, rest = (Rows(places[p], selection.x[p], x[p], selection.y[p]) for p in (~held, held))
    return Problem(data, inputs, selection, terms, training, rest)


def _check_terms(
    x: Floats, terms: list[Term], features: Floats, places: Steps, data: Dataset
) -> None:
    for row, column in np.argwhere(~(np.abs(x) <= MAX_MAGNITUDE))[:1]:
        line, (feature, power) = data.source.table.line(int(places[row])), terms[column][0]
        if power == 0.5:
            raise InputError(
                f"{data.features[feature]} is {readable(features[row, feature])} on line {line:,}, "
                "and a negative value has no square root."
            )
        name = _term_name(terms[column], data)
        raise InputError(
            f"{name} is too large to square and sum on line {line:,}; lower the degree."
        )


def _term_name(term: Term, data: Dataset) -> str:
    features, table = data.features, data.source.unedited.table
    if len(term) == 1 and term[0][1] == 1:
        return features[term[0][0]]
    factors = []
    for feature, power in term:
        name = features[feature]
        if table.column(name).made_from:
            name = name if _CALL.fullmatch(name) else f"({name})"
        else:
            name = name.split(" (")[0]  # a unit would now be wrong
            name = f"({name})" if " " in name and power != 1 else name
        factors.append({0.5: f"√{name}", 1: name}.get(power, name + superscript(int(power))))
    return "·".join(factors)
