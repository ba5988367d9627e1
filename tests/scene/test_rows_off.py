"""Rows that are switched off stay so when their table is read again."""

import numpy as np
import pytest

from explorer.scene.scene import Dataset, Scene, Source
from explorer.scene.sources import carried_over
from explorer.tables.table import Column, Table


def source(rows):
    return Source(Table("t", (Column("x", rows[:, 0]), Column("y", rows[:, 1]))), "t")


@pytest.mark.parametrize("kinds", [2, 10, 1000])
def test_the_same_values_stay_off_even_among_equal_rows(kinds):
    chance = np.random.default_rng(kinds)
    old = chance.integers(kinds, size=(500, 2)).astype(float)
    off = frozenset(chance.choice(500, 200, replace=False).tolist())
    scene = Scene(Dataset(source(old), ("x",), "y", off))
    assert carried_over(scene, source(old)).data.switched_off == off
    new = chance.permutation(old)
    found = carried_over(scene, source(new)).data.switched_off
    assert sorted(new[list(found)].tolist()) == sorted(old[list(off)].tolist())
    assert carried_over(scene, source(old[:1])).data.switched_off <= {0}
