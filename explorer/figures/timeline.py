"""Values at single steps, computed a block at a time, since numpy's cost is for each call."""

from collections.abc import Callable

import numpy as np

from explorer.maths.arrays import Floats, Steps

_BLOCK = 96


class Timeline:
    def __init__(self, compute: Callable[[Steps], Floats], last: int) -> None:
        """`compute` gives one row for each of the steps."""
        self._compute, self._last = compute, last
        self._blocks: dict[int, Floats] = {}

    def at(self, step: int) -> Floats:
        block, place = divmod(min(step, self._last), _BLOCK)
        if block not in self._blocks:
            steps = np.arange(block * _BLOCK, min((block + 1) * _BLOCK, self._last + 1))
            self._blocks = dict(list(self._blocks.items())[-1:]) | {block: self._compute(steps)}
        row: Floats = self._blocks[block][place]
        return row
