"""Values at single steps, computed a block at a time, since numpy's cost is for each call."""

from collections.abc import Callable
from weakref import WeakMethod

import numpy as np

from explorer.maths.arrays import Floats

_BLOCK = 96


class Timeline:
    def __init__(self, compute: Callable[..., Floats], last: int, *details: object) -> None:
        """The method `compute(*details, steps)` gives one row for each of the steps.

        It is held weakly, or a panel with its images would be in a cycle, and be freed late.
        """
        self._compute, self._last, self._details = WeakMethod(compute), last, details
        self._blocks: dict[int, Floats] = {}

    def at(self, step: int) -> Floats:
        block, place = divmod(min(step, self._last), _BLOCK)
        if block not in self._blocks:
            steps = np.arange(block * _BLOCK, min((block + 1) * _BLOCK, self._last + 1))
            compute = self._compute()
            assert compute
            rows = compute(*self._details, steps)
            self._blocks = dict(list(self._blocks.items())[-1:]) | {block: rows}
        row: Floats = self._blocks[block][place]
        return row
