"""Reading many cells at once gives what reading each alone gives."""

import csv
import io
import random
from itertools import product

import numpy as np
import pytest

from explorer.tables.cells.blocks import MixedCells, one_on_each_line
from explorer.tables.cells.kinds import _MISSING, kind_of
from explorer.tables.cells.values import number_in, numbers_in
from explorer.tables.rows.unquoting import split_lines
from tests.tables.reading_helpers import contents, notes, read

FORMS = ("{:.0f}", "{:.3f}", "{!r}", "{:.2e}", "${:,.2f}", "{:09.1f}", "({:,.3f})", "kr {:.1f}")
ODD = ("Rs 5", "Inf", "infinity", "1_0", "-0", "1e0", "0,123", "１２", "North", "Nancy", "Oslo")


@pytest.mark.parametrize("decimal", ["point", "comma"])
def test_cells_in_a_block_have_the_kinds_and_values_that_they_have_alone(decimal):
    draw = random.Random(0)
    cells = [f.format(draw.uniform(-1, 1) * 10 ** draw.randrange(17)) for f in FORMS * 300]
    cells += [cell.translate(str.maketrans(".,", ",.")) for cell in cells]
    cells += [*ODD, *(case(m) for m in _MISSING for case in (str, str.title, str.upper)), ""]
    block = MixedCells(one_on_each_line(cells)).block
    assert [kind_of(block.shapes[code]) for code in block.codes] == list(map(kind_of, cells))
    expected = [number_in(cell, decimal) for cell in cells]
    np.testing.assert_array_equal(numbers_in(block, decimal), expected)


def test_lines_are_split_as_csv_splits_them_or_are_left_to_it():
    split = 0
    for marks in product('a", \n', repeat=5):
        text = "".join(marks) + "\n"
        if found := split_lines(text.encode(), ","):
            cells = np.split(found[0].block.cells(), found[1][:-1] + 1)
            rows = csv.reader(io.StringIO(text), skipinitialspace=True)
            assert [row.tolist() for row in cells] == [row or [""] for row in rows], text
            split += '"' in text
    assert split > 100


@pytest.mark.parametrize("size", [1, 20, 70, 10_000])
def test_the_ends_of_blocks_change_nothing(size, monkeypatch):
    monkeypatch.setattr("explorer.tables.rows.body._BLOCK_BYTES", size)
    rows = '1.5,2,"a, b"\n# remark\n,3,"two\nlines"\n\nx,y,note\n4,5\n6,7,"say ""c"""\n'
    table = read("x,y,note\n" + rows * 3 + "\nu,v,w\n8,9,d\n")
    assert contents(table) == {
        "x": [1.5, None, 4, 6] * 3,
        "y": [2, 3, 5, 7] * 3,
        "note": ["a, b", "two lines", "", 'say "c"'] * 3,
    }
    assert table.lines.tolist() == [line + 8 * i for i in range(3) for line in (2, 4, 8, 9)]
    assert "Stopped at line 27" in notes(table)
