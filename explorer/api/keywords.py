"""Python keywords as the command's options, and the command's messages in terms of keywords."""

import math
import os
import re
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache
from numbers import Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import numpy as np
from msgspec import Struct

from explorer import errors
from explorer.tables.history import History, history_of

_ELSEWHERE = {  # what courses and other libraries call our options
    **dict.fromkeys(("learning_rate", "lr", "eta", "eta0", "step_size"), "alpha"),
    **dict.fromkeys(("epochs", "steps", "max_iter", "n_iter", "num_iters"), "iterations"),
    **dict.fromkeys(("theta", "theta0", "initial_theta"), "start"),
    "tol": "tolerance",
}
_FLAG = re.compile(r"(`[^`]*`|“[^”]*”)|(?<!\S)--([a-z]+(?:-[a-z]+)*)(?: (N)\b)?")


class InputError(errors.InputError, ValueError):
    """The data or an option cannot be used. The message names the cause."""

    __module__ = "explorer"


@contextmanager
def public_errors() -> Iterator[None]:
    """Raises the command's errors as the public InputError, with `hold_out=` for `--hold-out`."""
    try:
        yield
    except errors.InputError as error:
        raise InputError(_FLAG.sub(_as_keyword, str(error))) from None


def _as_keyword(found: re.Match[str]) -> str:
    quotation, flag, value = found.groups("")
    return quotation or f"{flag.replace('-', '_')}={value}"


def nearest(name: str, known: Collection[str]) -> str:
    if _ELSEWHERE.get(name) in known:
        return _ELSEWHERE[name]
    return get_close_matches(name.lower(), known, n=1, cutoff=0)[0]


def as_fields(kind: type[Struct], keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords as values for a struct's fields. None is a keyword that was not given."""
    hints = field_types(kind)
    for name in keywords:
        if name not in hints:
            raise InputError(
                f"There is no keyword {name}=; the nearest is {nearest(name, hints)}=."
            )
    given = {name: value for name, value in keywords.items() if value is not None}
    return {name: converted(name, value, hints[name]) for name, value in given.items()}


@cache
def field_types(kind: type[Struct]) -> dict[str, Any]:
    return get_type_hints(kind)


def converted(name: str, value: Any, hint: Any) -> Any:
    """A copy of a keyword's value, of the hinted type."""
    reader = reader_for(hint)
    try:
        return reader.read(value)
    except (TypeError, OverflowError):
        raise InputError(f"{name}= must be {reader.wanted}, not {reprlib.repr(value)}.") from None


class Reader(NamedTuple):
    wanted: str  # for a message
    read: Callable[[Any], Any]  # raises TypeError for a value of another kind


def reader_for(hint: Any) -> Reader:
    """Raises KeyError for a type that no Python value can be given for."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return _any_of([reader_for(part) for part in parts if part is not NoneType])
    if origin is Literal:  # the command's own checks name the choices
        return _READERS[str]
    if origin is tuple:
        return _list_of(reader_for(parts[0]), None if parts[-1] is ... else len(parts))
    if hint not in _READERS and issubclass(hint, Struct):
        return Reader("a dict", lambda value: hint(**as_fields(hint, {**value})))
    return _READERS[hint]


def _any_of(readers: list[Reader]) -> Reader:
    def read(value: Any) -> Any:
        for reader in readers[:-1]:
            try:
                return reader.read(value)
            except TypeError:
                continue
        return readers[-1].read(value)

    return Reader(" or ".join(reader.wanted for reader in readers), read)


def _list_of(item: Reader, count: int | None) -> Reader:
    def read(value: Any) -> tuple[Any, ...]:
        if hasattr(value, "__array__"):
            value = np.asarray(value).ravel().tolist()  # θ is often a column
        alone = isinstance(value, str) or not isinstance(value, Iterable)
        items = tuple(map(item.read, [value] if alone else value))
        if count not in (None, len(items)):
            raise TypeError
        return items

    return Reader(f"a list of {count or 'values'}, each {item.wanted}", read)


def _switch(value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError
    return bool(value)


def _number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise TypeError
    return float(value)


def _count(value: Any) -> int:
    if not _number(value).is_integer():
        raise TypeError
    return int(value)


def _text(value: Any) -> str:
    """A number may name a column or a sheet, and any value may name a class."""
    if not isinstance(value, str | Real | np.bool_):
        raise TypeError
    return str(value)


_READERS: dict[Any, Reader] = {
    bool: Reader("True or False", _switch),
    float: Reader("a finite number", _number),
    int: Reader("a whole number", _count),
    str: Reader("a string", _text),
    History: Reader("θ at each step", history_of),
    Path: Reader("a path", lambda value: Path(os.path.expanduser(value))),  # noqa: PTH111
}
