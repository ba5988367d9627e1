"""The cells of one column, held compactly until it is known how to read them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from explorer.tables.cells import (
    DecimalMark,
    Kind,
    comma_number,
    is_missing,
    is_mostly_numbers,
    kind_of,
    point_number,
    shape_of,
)
from explorer.tables.units import unit_of

_DECORATION = "$€£%\xa0\u202f"


class RawColumn:
    """The cells of one column as they were written, with counts of what they hold."""

    def __init__(self) -> None:
        # UTF-8 with a cell on each line takes a tenth of the memory of a list of strings.
        self.blocks: list[bytes] = []
        self.parsed: list[NDArray[np.float64]] = []  # in place of blocks, from the fast path
        self.kinds: Counter[Kind] = Counter()
        self.units: set[str] = set()  # of the numbers; "" for a plain one

    def extend(self, cells: Sequence[str]) -> None:
        chunk = "\n".join(cells)
        if chunk.count("\n") >= len(cells):
            chunk = "\n".join(cell.replace("\n", " ") for cell in cells)
        self.blocks.append(chunk.encode())
        for shape, count in Counter(shape_of(chunk).split("\n")).items():
            kind = kind_of(shape)
            self.kinds[kind] += count
            if kind.is_number:
                self.units.add(unit_of(shape))

    @property
    def is_numeric(self) -> bool:
        return is_mostly_numbers(self.kinds)

    def chunks(self) -> Iterator[str]:
        """The cells in order, some thousands at a time, with one on each line."""
        return map(bytes.decode, self.blocks)

    def find(self, kind: Kind) -> Iterator[tuple[int, str]]:
        """The cells of one kind, each with its row."""
        row = 0
        for chunk in self.chunks():
            shapes = shape_of(chunk).split("\n")
            if wanted := {shape for shape in set(shapes) if kind_of(shape) is kind}:
                cells = chunk.split("\n")
                yield from ((row + i, cells[i]) for i, s in enumerate(shapes) if s in wanted)
            row += len(shapes)


def numbers_in(chunk: str, decimal: DecimalMark) -> NDArray[np.float64]:
    """NaN for cells that are not numbers. `decimal` settles those that could be read both ways."""
    cells = chunk.split("\n")
    values: list[float] = []
    known: dict[str, float] = {}
    # float() is many times faster than the grammar, which gets only the cells that float() refuses.
    floats = map(float, _for_float(chunk, decimal).split("\n"))
    while len(values) < len(cells):
        try:
            values.extend(floats)  # resumes after the cell that stopped it
        except ValueError:
            cell = cells[len(values)]
            if cell not in known:
                known[cell] = _number(cell, decimal)
            values.append(known[cell])
    return np.array(values, np.float64)


def _number(cell: str, decimal: DecimalMark) -> float:
    """The cell read with the given decimal mark or, failing that, with the other."""
    readers = (point_number, comma_number) if decimal == "point" else (comma_number, point_number)
    for read in readers:
        if (value := read(cell)) is not None:
            return value
    return math.nan


def _for_float(chunk: str, decimal: DecimalMark) -> str:
    """The cells without decoration, or as empty cells if float() would then misread any."""
    if decimal == "point" and not any(mark in chunk for mark in f"{_DECORATION},_"):
        return chunk
    for shape in set(shape_of(chunk).split("\n")):
        with suppress(ValueError):
            if float(_undecorated(shape, decimal)) != _number(shape, decimal) and not is_missing(
                shape
            ):
                return "\n" * chunk.count("\n")
    return _undecorated(chunk, decimal)


def _undecorated(text: str, decimal: DecimalMark) -> str:
    for mark in _DECORATION + ("," if decimal == "point" else "."):
        text = text.replace(mark, "")
    return text.replace(",", ".")
