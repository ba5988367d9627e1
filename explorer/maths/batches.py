"""Which rows each step uses. Every epoch goes through all of them, in an order of its own."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from explorer.maths.arrays import Steps


class Batches(NamedTuple):
    rows: int
    size: int
    seed: int

    @property
    def per_epoch(self) -> int:
        return -(-self.rows // self.size) if self.rows else 1

    def at(self, step: int) -> Steps:
        epoch, index = divmod(step, self.per_epoch)
        return _order(self.rows, self.seed, epoch)[index * self.size : (index + 1) * self.size]


@lru_cache(maxsize=4)
def between(batches: Batches, first: int, last: int) -> Steps:
    """The rows (last − first, size) of these steps. An epoch's short last batch ends in −1s."""
    found = np.full((last - first, batches.size), -1)
    for step, row in enumerate(found, first):
        batch = batches.at(step)
        row[: len(batch)] = batch
    return found


@lru_cache(maxsize=2)
def _order(rows: int, seed: int, epoch: int) -> Steps:
    return np.random.default_rng([seed, epoch]).permutation(rows)
