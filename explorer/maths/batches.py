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


class Stretch(NamedTuple):
    """The batches of many steps."""

    rows: Steps  # each that is used, once
    places: Steps  # (steps, size) among those; an epoch's short last batch ends in −1s
    sizes: Steps  # (steps,)


@lru_cache(maxsize=4)
def between(batches: Batches, first: int, last: int) -> Stretch:
    found = np.full((last - first, batches.size), -1)
    for step, row in enumerate(found, first):
        batch = batches.at(step)
        row[: len(batch)] = batch
    used = found >= 0
    rows, found[used] = np.unique(found[used], return_inverse=True)
    return Stretch(rows, found, used.sum(axis=1))


@lru_cache(maxsize=2)
def _order(rows: int, seed: int, epoch: int) -> Steps:
    return np.random.default_rng([seed, epoch]).permutation(rows)
