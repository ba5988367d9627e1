"""A table whose target is in a file of its own."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from explorer.errors import InputError
from explorer.tables.assembling import NO_HEADER
from explorer.tables.guessing import is_id, words_of
from explorer.tables.names import unique_names
from explorer.tables.phrases import counted, quoted
from explorer.tables.table import Column, Table

_X_IN_NAME = re.compile(r"(?<![A-Za-z])[xX](?![A-Za-z])")


def features_and_targets(one: Path, other: Path) -> tuple[Path, Path]:
    """Two files in that order: by their names, such as split_y.dat, or else by their sizes."""

    def like_targets(path: Path) -> tuple[bool, bool, int]:
        words = set(words_of(path.stem))
        try:
            size = path.stat().st_size
        except OSError:
            size = 0  # reading it will give the cause
        named = bool(words & {"y", "target", "targets", "label", "labels", "response"})
        return named, not words & {"x", "features", "inputs"}, -size

    features, targets = sorted((one, other), key=like_targets)
    return features, targets


def note_on_targets(path: Path) -> tuple[str, ...]:
    """A note if split_y.dat lies beside split_x.dat, which is being read alone."""
    stems = (_X_IN_NAME.sub(letter, path.stem) for letter in "yY")
    for other in (path.with_stem(stem) for stem in stems if stem != path.stem):
        if other.is_file():
            return (
                f"If the targets are in {quoted(other.name)}, open both files together, or give "
                "--target-file.",
            )
    return ()


def with_target(features: Table, targets: Table) -> Table:
    """The features with one more column. Rows are paired in their order."""
    columns = list(targets.columns)
    if targets.rows == 1 and len(columns) == features.rows and targets.lacks_names:
        in_a_row = [np.nan if each.values is None else each.values[0] for each in columns]
        targets = replace(targets, columns=(Column("column 1", np.array(in_a_row)),))
        columns = list(targets.columns)
    labels = [c for c in columns[:-1] if c.values is not None and is_id(targets, c)]
    columns = [column for column in columns if column not in labels]
    if len(columns) != 1:
        raise InputError(
            f"A file of targets has one column, and {quoted(targets.name)} has {len(columns)}."
        )
    if targets.rows != features.rows:
        raise InputError(
            f"{quoted(features.name)} has {counted(features.rows, 'row')} and "
            f"{quoted(targets.name)} has {targets.rows:,}, so they cannot be paired."
        )
    for label in labels:
        for own in (column for column in features.columns if column.name == label.name):
            if not np.array_equal(np.asarray(own.values), np.asarray(label.values)):
                raise InputError(
                    f"The two files differ in {quoted(label.name)}, so their rows cannot be "
                    "paired; sort both by it."
                )
    written = "y" if targets.lacks_names else columns[0].name
    name = unique_names([*(column.name for column in features.columns), written], "column")[-1]
    notes = (
        *features.notes,
        f"{quoted(name)} is from {quoted(targets.name)}.",
        *(f"{targets.name}: {note}" for note in targets.notes if note != NO_HEADER),
    )
    joined = (*features.columns, replace(columns[0], name=name))
    return replace(features, columns=joined, notes=notes, target=name)
