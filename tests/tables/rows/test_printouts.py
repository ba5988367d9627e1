"""Tables as pandas, numpy, polars and R print them."""

import numpy as np
import pandas
import pytest

from explorer.errors import InputError
from explorer.tables.choosing import choose_columns
from tests.tables.reading_helpers import contents, read

POLARS = """\
shape: (3, 2)
┌──────┬───────┐
│ size ┆ price │
│ ---  ┆ ---   │
│ f64  ┆ i64   │
╞══════╪═══════╡
│ 1.5  ┆ 30    │
│ -2.5 ┆ 50    │
│ 4.0  ┆ 70    │
└──────┴───────┘
"""


@pytest.mark.parametrize(
    ("text", "feature"),
    [
        ("   size  price\n7   1.5     30\n2  -2.5     50\n9   4.0     70\n", "size"),
        ("size  price\n7   1.5     30\n2  -2.5     50\n9   4.0     70\n", "size"),
        ("   my size  price\n7      1.5     30\n2     -2.5     50\n9      4.0     70", "my size"),
        ("my size  price\n0      1.5     30\n1     -2.5     50\n2      4.0     70", "my size"),
        (
            "   living area  price\n7          1.5     30\n"
            "2         -2.5     50\n9          4.0     70\n",
            "living area",
        ),
        ("     size  price\n1 7   1.5     30\n  2  -2.5     50\n3 9   4.0     70\n", "size"),
        ("\tsize\tprice\n7\t1.5\t30\nNaN\t-2.5\t50\n9\t4.0\t70\n", "size"),
        ("# A tibble: 3 × 2\n  size price\n <dbl> <int>\n1 1.5 30\n2 -2.5 50\n3 4 70\n", "size"),
        ("my size  price\n7      1.5     30\n2     -2.5     50\n9      4.0     70", "my size"),
        ("Unnamed: 0,size,price\n7,1.5,30\n2,-2.5,50\n9,4.0,70\n", "size"),
        ("index,size,price\n7,1.5,30\n2,-2.5,50\n9,4.0,70\n", "size"),
        (POLARS, "size"),
    ],
)
def test_a_whole_printout_is_read_without_its_index(text, feature):
    table = read(text)
    assert choose_columns(table, None, None) == ((feature,), "price")
    assert (contents(table)[feature], contents(table)["price"]) == ([1.5, -2.5, 4], [30, 50, 70])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("      x    y\n0   1.5  300\n..  ...  ...\n99  4.0  700\n\n[100 rows x 2 columns]", 3),
        ("    x  y\n0   1  3\n.. .. ..\n99  4  7", 3),
        ("\tx\ty\n0\t1.5\t3\n...\t...\t...\n99\t4\t7\n100 rows × 2 columns", 3),
        ("x,y\n1,2\n3,5\n...\n", 4),
        ("   a  b  ...  y  z\n0  1  2  ...  3  4\n1  5  6  ...  7  9\n\n[2 rows x 30 columns]", 1),
        ("0  1  2  ...  3  4\n1  5  6  ...  7  9\n", 1),
        (POLARS.replace("-2.5 ┆ 50", "…    ┆ … "), 8),
        ("│ a ┆ … ┆ z │\n│ --- ┆  ┆ --- │\n│ f64 ┆  ┆ i64 │\n│ 1 ┆ … ┆ 3 │\n│ 2 ┆ … ┆ 5 │", 1),
        ("  x y\n1 1 3\n2 4 7\n# ℹ 140 more rows\n", 4),
        ("  x y\n1 1 3\n2 4 7\n# … with 1,140 more rows\n", 4),
        ("  x y\n1 1 3\n2 4 7\n# ℹ 3 more variables: a <dbl>, b <dbl>, c <dbl>\n", 4),
        ("     x y\n  1: 1 3\n ---\n200: 4 7\n", 3),
        ("x y\n" + "1 3\n" * 5000 + " [ reached 'max' / getOption(\"max.print\") ]\n", 5002),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_printout_cut_short_is_refused(text, line):
    with pytest.raises(InputError, match=f"line {line:,} .* leaves out rows or columns; save"):
        read(text)


@pytest.mark.parametrize("mark", ["", "  \\"])
def test_a_printout_wrapped_into_blocks_is_refused(mark):
    with pytest.raises(InputError, match="wraps its columns"):
        read(f"   a  b{mark}\n0  1  2\n1  5  6\n   c  d\n0  3  4\n1  7  9\n")


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("shape", [(4, 3), (1000, 3), (4, 300)])
def test_a_printed_array_is_refused(show, shape):
    with pytest.raises(InputError, match="printed array"):
        read(show(np.random.default_rng(0).normal(size=shape)))


@pytest.mark.parametrize("dots", ["..", "...", "…"])
def test_dots_are_still_a_missing_value(dots):
    table = read(f"land,x,y\nA,{dots},2\nB,{dots},{dots}\nC,3,4\n")
    assert contents(table) == {"land": ["A", "B", "C"], "x": [None, None, 3], "y": [2, None, 4]}


@pytest.mark.parametrize("indent", [True, False])
@pytest.mark.parametrize("names", [["area", "rooms", "sale price"], ["my area", "b", "c d"]])
def test_a_shuffled_frame_prints_and_reads_back(names, indent):
    rows = [[2871, 3, 530], [2387, 6, 168], [1779, 2, 539], [2557, 2, 770]]
    frame = pandas.DataFrame(rows, index=[7, 2, 1, 6], columns=names)
    read_back = contents(read(str(frame) if indent else str(frame).lstrip()))
    assert {name: read_back.get(name) for name in names} == frame.to_dict("list")


def test_a_shuffled_frame_with_numbered_columns_keeps_its_header_out_of_the_data():
    frame = pandas.DataFrame(np.arange(12).reshape(4, 3) ** 2, index=[7, 2, 1, 6])
    assert contents(read(str(frame)))["2"] == [4, 25, 64, 121]


def test_an_index_under_the_name_of_the_columns_is_no_feature():
    names = pandas.Index(["size", "rooms", "price"], name="measure")
    rows = [[1.5, 3, 30], [2.5, 2, 55], [4, 5, 70]]
    printed = str(pandas.DataFrame(rows, index=[17, 2, 5], columns=names))
    assert choose_columns(read(printed), None, None) == (("size", "rooms"), "price")
    typed = "measure  size  price\n17       1.5   30\n2        2.5   55\n5        4     70\n"
    assert choose_columns(read(typed), None, None) == (("measure", "size"), "price")
