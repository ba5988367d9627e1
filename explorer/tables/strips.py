"""The cells of one column, held compactly until it is known how to read them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.tables.cells import (
    SWAP_MARKS,
    Decimal,
    Kind,
    comma_number,
    kind_of,
    point_number,
    shape_of,
)


class Strip:
    def __init__(self) -> None:
        self.chunks: list[str] = []  # a cell on each line: a tenth of the memory of a list
        self.parsed: list[NDArray[np.float64]] = []  # instead of chunks, from a clean file
        self.kinds: Counter[Kind] = Counter()

    def extend(self, cells: Sequence[str]) -> None:
        chunk = "\n".join(cells)
        if chunk.count("\n") >= len(cells):
            chunk = "\n".join(cell.replace("\n", " ") for cell in cells)
        self.chunks.append(chunk)
        for shape, count in Counter(shape_of(chunk).split("\n")).items():
            self.kinds[kind_of(shape)] += count

    @property
    def is_numeric(self) -> bool:
        numbers = sum(count for kind, count in self.kinds.items() if kind.is_number)
        return numbers >= max(1, self.kinds[Kind.WORDS])

    def find(self, kind: Kind) -> Iterator[tuple[int, str]]:
        """The cells of one kind, each with its row."""
        row = 0
        for chunk in self.chunks:
            shapes = shape_of(chunk).split("\n")
            if wanted := {shape for shape in set(shapes) if kind_of(shape) is kind}:
                cells = chunk.split("\n")
                yield from ((row + i, cells[i]) for i, s in enumerate(shapes) if s in wanted)
            row += len(shapes)


def numbers_in(chunk: str, decimal: Decimal) -> NDArray[np.float64]:
    """NaN for cells that are not numbers. `decimal` settles those that could be read both ways."""
    cells = chunk.split("\n")
    # float() is many times faster than the full grammar, but would take 1_000 for a number.
    plain = (chunk.translate(SWAP_MARKS) if decimal == "comma" else chunk).replace("_", "?")
    readers = (point_number, comma_number) if decimal == "point" else (comma_number, point_number)
    known: dict[str, float] = {}
    values: list[float] = []
    floats = map(float, plain.split("\n"))
    while len(values) < len(cells):
        try:
            values.extend(floats)  # resumes after the cell that stopped it
        except ValueError:
            cell = cells[len(values)]
            if cell not in known:
                value = readers[0](cell)
                value = readers[1](cell) if value is None else value
                known[cell] = math.nan if value is None else value
            values.append(known[cell])
    return np.array(values, np.float64)
