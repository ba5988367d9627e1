"""The cells of one column, held compactly until it is known how to read them."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.tables.cells.blocks import Block, MixedCells, one_on_each_line
from explorer.tables.cells.kinds import Kind, is_mostly_numbers, kind_of
from explorer.tables.cells.units import unit_of


class RawColumn:
    """The cells of one column as they were written, with counts of what they hold."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.parsed: list[NDArray[np.float64]] = []  # in place of blocks, from the fast path
        self.kinds: Counter[Kind] = Counter()
        self.units: set[str] = set()  # of the numbers; "" for a plain one

    def extend(self, cells: Sequence[str]) -> None:
        self.add(MixedCells(one_on_each_line(cells)).block)

    def add(self, block: Block) -> None:
        self.blocks.append(block)
        counts = np.bincount(block.codes)
        for code in np.flatnonzero(counts).tolist():
            kind = kind_of(block.shapes[code])
            self.kinds[kind] += int(counts[code])
            if kind.is_number:
                self.units.add(unit_of(block.shapes[code]))

    @property
    def is_numeric(self) -> bool:
        return is_mostly_numbers(self.kinds)

    def find(self, kind: Kind) -> Iterator[tuple[int, str]]:
        """The cells of one kind, each with its row."""
        row = 0
        for block in self.blocks:
            if places := np.flatnonzero(block.where(lambda s: kind_of(s) is kind)).tolist():
                cells = block.cells()
                yield from ((row + place, cells[place]) for place in places)
            row += len(block.codes)
