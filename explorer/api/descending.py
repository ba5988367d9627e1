"""descend(): from Python's data and keywords to the command's Options, and on to a Run."""

import inspect
import os
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import structs

from explorer.api.columns import Named, columns_of, table_of
from explorer.api.keywords import InputError, as_fields, converted, public_errors
from explorer.api.run import Run
from explorer.options import Options, opening
from explorer.scene.scene import Source
from explorer.tables.history import History
from explorer.tables.names import unique_names
from explorer.tables.phrases import counted
from explorer.tables.reading import ReadOptions
from explorer.text.notation import NOTATIONS

_TITLE = "Data from Python"
_ONES = "The column of ones in X is the intercept, whose θ comes first."


def descend(
    X: Any = None,
    y: Any = None,
    *,
    notation: str = "theta",
    slide: int | None = None,
    **options: Any,
) -> Run:
    """Run gradient descent, and give its numbers and its figure.

    >>> descend(X, y, scaling="zscore", alpha=0.1, iterations=400).theta
    >>> descend(frame_or_path, features=["size", "rooms"], target="price", compare=True)

    With y (m,), X holds the features (m, n). Alone, X is a whole table or the path of one.
    The keywords are the options of `descent-explorer run`, with `hold_out=` for `--hold-out`.
    The input is copied. Raises InputError, a ValueError, for data or options that cannot be used.
    """
    with public_errors():
        if "source" in options:
            raise InputError("Give the table as the first argument, in place of source=.")
        if converted("notation", notation, str) not in NOTATIONS:
            raise InputError(f"The notation must be one of {', '.join(NOTATIONS)}.")
        chosen = _with_data(Options(**as_fields(Options, options)), X, y)
        read = [value.resolve() for value in structs.astuple(chosen) if isinstance(value, Path)]
        slide = None if slide is None else converted("slide", slide, int)
        return Run(opening(chosen), notation, slide, read)


def _with_data(options: Options, X: Any, y: Any) -> Options:
    if y is not None and options.target:
        raise InputError("Give either y or target=, not both.")
    if isinstance(y, str):
        options, y = structs.replace(options, target=y), None
    if X is None or isinstance(X, str | os.PathLike):
        if y is not None:
            raise InputError("With y, X must be an array, a list or a DataFrame of the features.")
        return structs.replace(options, source=None if X is None else converted("X", X, Path))

    for name in options.given(
        *{field.name for field in fields(ReadOptions)} - {"decimal", "names"}
    ):
        raise InputError(f"{name}= is for reading a file, and this table is in memory.")
    if y is not None:
        if isinstance(y, np.ndarray) and y.shape[:-1] == (1,):  # a row vector
            y = y.T
        return _with_features_and_target(options, columns_of(X, "X"), columns_of(y, "y"))
    if any(getattr(getattr(X, "index", None), "names", ())):  # pandas, after set_index()
        X = X.reset_index(allow_duplicates=True)
    return _with_table(options, columns_of(X, "The table"))


def _with_features_and_target(options: Options, x: list[Named], y: list[Named]) -> Options:
    rows = len(x[0].cells)
    if len(y) > 1:
        raise InputError(f"y has {len(y):,} columns, and needs one.")
    if (count := len(y[0].cells)) != rows:
        advice = "; X needs a row for each example, so try X.T" if len(x) == count else ""
        raise InputError(f"X has {counted(rows, 'row')} and y has {count:,}{advice}.")

    may_drop = len(x) > 1 and not options.no_intercept
    ones = [place for place, column in enumerate(x) if may_drop and column.is_ones]
    if options.names:
        *x, named_y = _renamed([*x, *y], options.names, ones)
        options, y = structs.replace(options, names=()), [named_y]
    notes = []
    if ones:
        options = _with_intercept_at(options, ones[0], len(x))
        del x[ones[0]]
        notes = [_ONES]
    numbered = [f"x{number}" for number in range(1, len(x) + 1)] if len(x) > 1 else ["x"]
    usual = zip([*x, *y], [*numbered, "y"], strict=True)
    columns = [Named(column.name or name, column.cells) for column, name in usual]
    options = _with_table(options, columns, notes)
    assert isinstance(options.source, Source)
    *features, target = (column.name for column in options.source.table.columns)
    return structs.replace(options, features=options.features or tuple(features), target=target)


def _renamed(columns: list[Named], names: Sequence[str], ones: list[int]) -> list[Named]:
    """The columns of X and y. y need not be named, nor then a column of ones."""
    given, features = list(names), len(columns) - 1 - bool(ones)
    if len(given) == features:
        if ones:
            given.insert(ones[0], "")
        given.append("")
    if len(given) != len(columns):
        every = f"{len(columns)} with {'the column of ones and ' if ones else ''}y"
        raise InputError(f"names= needs {counted(features, 'name')} for the features, or {every}.")
    return [Named(name or old, cells) for name, (old, cells) in zip(given, columns, strict=True)]


def _with_intercept_at(options: Options, place: int, parameters: int) -> Options:
    """The θ of the user's own run follows the columns of their X, wherever its ones are."""
    history = options.my_run
    if not (place and isinstance(history, History) and history.names == ("",) * parameters):
        return options
    names = tuple("intercept" if column == place else "" for column in range(parameters))
    return structs.replace(options, my_run=structs.replace(history, names=names))


def _with_table(options: Options, columns: list[Named], notes: Sequence[str] = ()) -> Options:
    names = unique_names([column.name for column in columns], "column")
    named = [Named(name, column.cells) for name, column in zip(names, columns, strict=True)]
    table = table_of(_TITLE, named, options.decimal)
    table = replace(table, notes=(*notes, *table.notes))
    return structs.replace(options, source=Source(table, _TITLE))


def _signature() -> inspect.Signature:
    """With every option spelt out, for help() and a notebook's completion."""
    written, keyword = inspect.signature(descend), inspect.Parameter.KEYWORD_ONLY
    options = [
        inspect.Parameter(field.name, keyword, default=field.default, annotation=field.type)
        for field in structs.fields(Options)
        if field.name != "source"
    ]
    return written.replace(parameters=[*list(written.parameters.values())[:-1], *options])


descend.__signature__ = _signature()  # type: ignore[attr-defined]
