"""A history: the θ that someone's own code had at each step, as they saved or printed it."""

import io
import math
import re
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from explorer.errors import InputError
from explorer.maths.arrays import Floats
from explorer.tables.formats.arrays import NPY_SIGNATURE
from explorer.tables.formats.printed_steps import is_printed, printed_steps
from explorer.tables.limits import MAX_MAGNITUDE
from explorer.tables.names import safe_name
from explorer.tables.phrases import counted
from explorer.tables.reading import read_file, read_text
from explorer.tables.rows.text import as_utf8, detect_encoding
from explorer.tables.table import Table

MOST_NUMBERS = 2_000_000
_MOST_STEPS = 1_000_000
_LONGEST_PRINTOUT = 50_000_000  # bytes
_STEP = re.compile(r"steps?|iter\w*|epochs?|index|[ikt]", re.IGNORECASE)
_COST = re.compile(r"(j|cost|loss|mse|error)(_\w+|\(.*\))?", re.IGNORECASE)
_INTERCEPT = re.compile(r"b|bias|intercept", re.IGNORECASE)
_PARAMETER = re.compile(r"(theta|θ|w|weights?|beta|β)[\W_]*[\d₀-₉]*\W*", re.IGNORECASE)
_TELLING = re.compile(r"theta|θ|[wβ]_?[0₀]|bias|intercept|step|iter|epoch|loss|j$", re.IGNORECASE)
# Perhaps after the row's number. pandas leaves NaN empty.
_LOST_ROW = re.compile(r"\d*+(?=.*(?:nan|inf|,,))(?:[\s,;-]|nan|inf)+", re.IGNORECASE)


class Columns(NamedTuple):
    """A history's columns, by what they hold, up to the row in which θ overflowed."""

    steps: NDArray[np.int64]  # (k,) from 0
    thetas: Floats  # (k, n)
    costs: Floats | None  # (k,) NaN where J overflowed or is missing


class History(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    names: tuple[str, ...]  # of its columns; "" where there is none
    values: tuple[float | None, ...]  # row after row; None where one overflowed or is missing
    path: str = ""  # the file that it was read from, which is never saved

    @property
    def rows(self) -> Floats:
        return np.array(self.values, float).reshape(-1, len(self.names))

    @property
    def has_fitting_names(self) -> bool:
        """Whether a history's columns could have these names. So could "weight" and "cost"."""
        known = (_STEP, _COST, _INTERCEPT, _PARAMETER)
        return all(any(kind.fullmatch(name) for kind in known) for name in filter(None, self.names))

    @property
    def is_labelled(self) -> bool:
        """Whether its columns' names leave no doubt that it is a history."""
        parameters = [name for name in self.names if _PARAMETER.fullmatch(name)]
        telling = any(map(_TELLING.match, self.names))
        return self.has_fitting_names and bool(parameters) and telling

    @property
    def is_lost(self) -> bool:
        """Whether no row after the first holds a number."""
        later = self.values[len(self.names) :]
        return self.has_fitting_names and bool(later) and all(each is None for each in later)

    def check_fits(self, parameters: int) -> None:
        """Raise InputError unless there is a θ of this size in each of at least two rows."""
        width = len(self.names)
        if self.is_lost:
            raise _overflowed()
        if not width or len(self.values) % width or len(self.values) < 2 * width:
            raise InputError("Your run needs at least two rows: the start, and one step.")
        if not parameters <= width <= parameters + 3:
            raise _misfit(width, parameters, len(self.values) // width)

    def columns(self, parameters: int) -> Columns:
        """For a θ of this size. Names decide which column is which, and else their values."""
        self.check_fits(parameters)
        rows, names = self.rows, self.names
        rest, steps, costs = list(range(len(names))), np.arange(float(len(rows))), None
        for place in (place for place, name in enumerate(names) if _COST.fullmatch(name)):
            costs = rows[:, place]
            rest.remove(place)
        # pandas puts its index before any column of steps
        for place in rest[:2] + [place for place in rest[2:] if names[place]]:
            column, name = rows[:, place], names[place]
            known = column[~np.isnan(column)]
            counts = (np.diff(known) >= 1).all() and (known == known.round()).all()
            if len(rest) > parameters and counts and (not name or _STEP.fullmatch(name)):
                steps = column - column[0]
                rest.remove(place)
        if len(rest) == parameters + 1 and costs is None and not names[rest[-1]]:
            # J is the one that is never negative, and that does not begin at 0 as θ may.
            first, last = (rows[:, rest[end]] for end in (0, -1))
            leads = not (first <= 0).any() and (last <= 0).any()
            costs = rows[:, rest.pop(0 if leads else -1)]
        if len(rest) != parameters:
            raise _misfit(len(rest), parameters, len(rows))
        end = _rows_before_overflow(np.column_stack([steps, rows[:, rest]]))
        if steps[end - 1] > _MOST_STEPS:
            raise InputError(f"Your run is longer than the limit of {_MOST_STEPS:,} steps.")
        ranks = [_rank(names[place]) for place in rest]
        if len(set(ranks)) == len(ranks) and math.inf not in ranks:
            rest.sort(key=lambda place: _rank(names[place]))
        rest.sort(key=lambda place: not _INTERCEPT.fullmatch(names[place]))
        costs = None if costs is None else costs[:end]
        return Columns(steps[:end].astype(np.int64), rows[:end, rest], costs)


def _rows_before_overflow(rows: Floats) -> int:
    """An overflow of θ lasts, so a whole row after one that lacks a number shows a gap."""
    whole = np.asarray((np.abs(rows) <= MAX_MAGNITUDE).all(axis=1))
    end = int(np.logical_and.accumulate(whole).sum())
    if whole[end:].any() or (not end and np.isfinite(rows[:, 1:]).any()):
        raise InputError(
            f"Row {end + 1:,} of your run lacks a number. Fill it in, or remove its row or column."
        )
    if end < 2:
        raise _overflowed()
    return end


def _overflowed() -> InputError:
    return InputError(
        "Your run is NaN or has overflowed by its second row. Such a run usually diverges, from "
        "too large an α or unscaled features, and has lost its early steps because .copy() is "
        "missing. Record theta.copy() at every step."
    )


def _lost_everything(text: str) -> bool:
    """Whether every θ is NaN or inf, so that no table would be found."""
    header, _, body = text.partition("\n")
    if _LOST_ROW.fullmatch(header) or _TELLING.search(header) or header.startswith(",0,1"):
        lines = (line for line in io.StringIO(body) if line.strip())
        return bool(body.strip()) and all(map(_LOST_ROW.fullmatch, lines))
    return False


def _rank(name: str) -> float:
    """The place in θ that a name such as b, theta0 or w₂ shows, or infinity if it shows none."""
    if _INTERCEPT.fullmatch(name):
        return -1
    number = re.search(r"\d+", normalize("NFKC", name))
    return float(number[0]) if number and _PARAMETER.fullmatch(name) else math.inf


def history_of(rows: ArrayLike, names: tuple[str, ...] = (), path: str = "") -> History:
    """From anything that numpy takes as one θ a row; each θ may be a column, or a pair (w, b)."""
    try:
        values = _as_array(rows)
    except (TypeError, ValueError) as error:
        raise InputError("Your run must hold the same count of numbers for every step.") from error
    if values.size > MOST_NUMBERS:
        raise InputError(f"Your run holds over {MOST_NUMBERS:,} numbers; keep fewer steps.")
    values = values.reshape(len(values), -1 if values.size else 0)
    names = names or tuple(map(str, getattr(rows, "columns", ()))) or ("",) * values.shape[1]
    names = tuple("" if name.isdigit() else safe_name(name) for name in names)
    # Zeros at the end were allocated and never filled. The first column may count the rows.
    filled = np.flatnonzero((values[:, 1:] if values.shape[1] > 1 else values).any(axis=1))
    values = values[: filled[-1] + 1] if filled.any() else values
    # A lecture file cannot hold NaN, and two scenes that held it would never be equal.
    numbers = values.astype(object)
    numbers[~(np.abs(values) <= MAX_MAGNITUDE)] = None
    return History(names, tuple(numbers.ravel().tolist()), path)


def _as_array(rows: Any) -> Floats:
    if isinstance(rows, list | tuple) and rows and isinstance(rows[0], list | tuple):
        rows = [[number for part in row for number in np.ravel(part)] for row in rows]
    return np.array(rows, dtype=float, ndmin=1)


def history_in(table: Table, path: Path | None = None) -> History:
    numeric = [column for column in table.columns if column.values is not None]
    made_up = re.compile(r"column \d+")
    names = tuple("" if c.is_index or made_up.fullmatch(c.name) else c.name for c in numeric)
    values = np.column_stack([np.asarray(column.values) for column in numeric])
    return history_of(values, names, str(path or ""))


def read_history(origin: Path | str) -> History:
    """From a file or, given text, from what was pasted."""
    if printed := printed_history(origin):
        return printed
    if isinstance(origin, Path):
        return history_in(read_file(origin), origin.resolve())
    return history_in(read_text(origin, "Your run"))


def printed_history(origin: Path | str) -> History | None:
    """A printed list, array or log, or a .npy file. None for anything that may be a table."""
    path = ""
    if isinstance(origin, Path):
        try:
            if not origin.is_file() or origin.stat().st_size > _LONGEST_PRINTOUT:
                return None
            data, path = origin.read_bytes(), str(origin.resolve())
            if data.startswith(NPY_SIGNATURE):
                return history_of(np.load(io.BytesIO(data), allow_pickle=False), path=path)
        except (OSError, ValueError, EOFError, MemoryError):
            return None  # reading it as a table names the cause
        try:
            origin = as_utf8(data, detect_encoding(data, origin.name)).decode()
        except InputError:  # it is binary, as a workbook is
            return None
    if _lost_everything(origin):
        return history_of([[math.nan]] * 2, path=path)
    if not is_printed(origin):
        return None
    rows = printed_steps(origin)
    names = tuple(name for name, _ in rows[0]) if rows else ()
    return history_of([[value for _, value in row] for row in rows], names, path)


def _misfit(width: int, parameters: int, rows: int) -> InputError:
    advice = "Choose the same columns and model as in your code."
    if rows == parameters:
        advice = "If each step is a column, save history.T."
    elif width == 1:
        advice = "If that is J, record θ as well."
    return InputError(
        f"Your run has {counted(width, 'number')} for each step, and this model has "
        f"{counted(parameters, 'parameter')}. {advice}"
    )
