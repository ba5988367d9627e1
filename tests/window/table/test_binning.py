import numpy as np
import pytest

from explorer.window.table.binning import Cells, histogram


@pytest.mark.parametrize("seed", range(5))
def test_bins_and_cells_agree_with_numpy(seed):
    x, y = np.random.default_rng(seed).standard_cauchy((2, 3000))
    assert histogram(x, 20).counts.tolist() == np.histogram(x, 20)[0].tolist()
    cells, everything = Cells(x, y, (-3, 5), (-2, 2), (30, 20)), np.ones(3000, bool)
    expected = np.histogram2d(x, y, (30, 20), ((-3, 5), (-2, 2)))[0]
    assert (cells.counts(everything) == expected).all()
    assert ((cells.one_each(everything) >= 0) == (expected > 0)).all()


def test_evenly_spread_whole_numbers_give_even_bars():
    assert set(histogram(np.tile(np.arange(30.0), 50), 20).counts) == {100}


def test_missing_values_are_in_no_bin():
    assert histogram(np.array([np.nan, np.inf]), 20) is None
    assert histogram(np.array([np.nan, 4, 4]), 20).counts.sum() == 2
