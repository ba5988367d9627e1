import pytest

from explorer.errors import InputError
from tests.tables.reading_helpers import contents, notes, read

XY = {"x": [1, 3, 5], "y": [2.5, 4, 7]}


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2.5\n3,4\n5,7",
        "x;y\r\n1;2,5\r\n3;4\r\n5;7\r\n",
        "x\ty\r1\t2.5\r3\t4\r5\t7\r",
        "x,y\r\r\n1,2.5\r\r\n3,4\r\r\n5,7\r\r\n",
        "x|y\n1|2.5\n3|4\n5|7\n",
        "  x    y\n  1  2,5\n  3    4\n  5    7\n",
        "x y\n1\t2.5\n3 \t4\n5 7\n",
        "x\t\ty\n1\t\t2.5\n3\t4\n5\t\t7\n",
        "x , y \n1 , 2.5\n3 , 4\n5 , 7\n",
        "sep=:\nx:y\n1:2.5\n3:4\n5:7\n",
        'x,y\n1,"2,5"\n"3",4\n5,7\n',
        "x,y,\n1,2.5,\n3,4,\n5,7,\n",
        "x,y\n1,2.5,\n3,4,\n5,7,\n",
        "x,y,\n1,2.5\n3,4\n5,7\n",
        "\n,,\n,x,y\n,,\n,1,2.5\n\n,3,4\n,5,7\n,,\n",
        "# x y\n1 2.5\n3 4\n5 7\n",
        "#x,y\n1,2.5\n3,4\n5,7\n",
        "| x | y |\n|---|---|\n| 1 | 2.5 |\n| 3 | 4 |\n| 5 | 7 |\n",
    ],
)
def test_dialects_need_no_note(text):
    table = read(text)
    assert contents(table) == XY
    assert table.notes == ()


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Prices, Portland\nx,y\n1,2.5\n3,4\n5,7\n", "Skipped line 1"),
        ("Year,2020\n\nx,y\n1,2.5\n3,4\n5,7\n", "Skipped line 1"),
        ("putts (1996)\ndistance, #tries\nx y\n1 2.5\n3 4\n5 7\n", "lines 1 and 2"),
        ("3,2\nx,y\n1,2.5\n3,4\n5,7\n", "Skipped line 1"),
        ("x,y\n# by me, today\n1,2.5\n3,4\n5,7\n", "Skipped line 2"),
        ("x,y\nm2,USD\n1,2.5\n3,4\n5,7\n", "Skipped line 2"),
        ("x,y\n(furlongs),[stone]\n1,2.5\n3,4\n5,7\n", "Skipped line 2"),
        ("x,y\n-,$\n1,2.5\n3,4\n5,7\n", "Skipped line 2"),
        ("x,y\n1,2.5\nx,y\n3,4\n5,7\n", "repeated header on line 3"),
        ("x,y\n1,2.5\n# was 8,9\n3,4\n5,7\n", "not data on line 3"),
        ("x,y\n1,2.5\n3,4\n5,7\n\nSource: a survey\n", "not data on line 6"),
        ("x,y\n1,2.5\n3,4\n5,7\n\na,b\n8,9\n", "Stopped at line 6"),
        ("x,y\n1,2.5\n3,4\n5,7\ny,x\n8,9\n", "Stopped at line 5"),
        ("x,y\n1,2.5\n3,4\n5,7\nTotal,13.5\n", "Left out line 5"),
    ],
)
def test_what_is_not_data_is_skipped_and_named(text, note):
    table = read(text)
    assert contents(table) == XY
    assert note in notes(table)


def test_no_header():
    table = read("6.1,17.5\n5.5,9\n")
    assert contents(table) == {"column 1": [6.1, 5.5], "column 2": [17.5, 9]}
    assert "No header" in notes(table)


@pytest.mark.parametrize("cell", ["", "NA", "about 6"])
def test_a_flawed_first_row_is_not_a_header(cell):
    table = read(f"{cell},17.5\n5.5,9\n7,8\n")
    assert contents(table) == {"column 1": [None, 5.5, 7], "column 2": [17.5, 9, 8]}


def test_a_sparse_row_above_a_repeated_header_is_kept():
    assert contents(read("x,y\n1,\nx,y\n3,4\n5,7\n")) == {"x": [1, 3, 5], "y": [None, 4, 7]}


def test_names_are_made_unique_and_tidy():
    table = read('a,a, b ,,"two\nlines",a (2)\n1,2,3,4,5,6\n')
    assert list(contents(table)) == ["a", "a (3)", "b", "column 4", "two lines", "a (2)"]
    assert table.lines.tolist() == [3]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("land,2019,2020\nA,1.5,2\nB,3,4\n", ["land", "2019", "2020"]),
        (",0,1\n0,1.5,2\n1,3,4\n", ["column 1", "0", "1"]),
        ("# of rooms,price\n1,2\n3,4\n", ["# of rooms", "price"]),
        ("living area  price\n1  2\n30  4\n", ["living area", "price"]),
    ],
)
def test_unusual_headers(text, names):
    table = read(text)
    assert (list(contents(table)), table.rows) == (names, 2)


def test_header_one_short_means_row_names():
    table = read('"x" "y"\n"11" 1 2.5\n"12" 3 4\n"15" 5 7\n')
    assert contents(table) == {"column 1": [11, 12, 15], **XY}
    assert table.columns[0].is_index


def test_an_unnamed_column_of_remarks_does_not_shift_the_names():
    assert contents(read("x,y\n1,2.5,odd\n3,4,\n5,7,\n")) == {**XY, "column 3": ["odd", "", ""]}


def test_aligned_text_with_holes_and_blanks_in_names():
    table = read(
        "town            x     y\n"
        "New York       10   2.5\n"
        "Rome                3.5\n"
        "San Luis Rey   30   4.5\n"
        "Oslo           40\n"
    )
    assert contents(table) == {
        "town": ["New York", "Rome", "San Luis Rey", "Oslo"],
        "x": [10, None, 30, 40],
        "y": [2.5, 3.5, 4.5, None],
    }


def test_blanks_in_names_do_not_shift_the_columns():
    table = read("x y town\n1 2.5 New York\n3 4 San Jose\n5 7 Oslo\n")
    assert contents(table) == {**XY, "town": ["New York", "San Jose", "Oslo"]}


@pytest.mark.parametrize("text", ["a,b\n1,2\n3,4,500\n6,7\n", "a b\n1 2\n3\n6 7\n"])
def test_a_row_whose_cells_cannot_be_placed_lacks_its_values(text):
    table = read(text)
    assert contents(table) == {"a": [1, None, 6], "b": [2, None, 7]}
    assert "line 3" in notes(table)


def test_a_short_row_lacks_its_last_values():
    assert contents(read("a,b\n1,2\n3\n6,7\n")) == {"a": [1, 3, 6], "b": [2, None, 7]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('n,x,y\na,1,2\n"b,3,4\nc,5,6\nd,7,8\n', "Line 3 has a quote"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "more cells than the header"),
        ("size,price\n1104,399,900\n1600,329,900\n", "more cells than the header"),
        ("size,price\n1104,399,900\n1104,329,900\n", "more cells than the header"),
    ],
)
def test_what_would_be_misread_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("rows", "x"),
    [
        ("a,1,2\nb,3,5\nTotal,4,7\nMean,2,3.5\nSD,1,1.5", [1, 3]),
        ("a,1,2\nb,3,5\nSubtotal,4,7\nc,6,1\nd,2,1\nSubtotal,8,2\nTotal,12,9", [1, 3, 6, 2]),
        ("Total,4,7\na,1,2\nb,3,5", [1, 3]),
        ("a,1,2\nb,3,5\nc,2,2\nd,7,1\n,13,10", [1, 3, 2, 7]),
        ("a,1,5\nb,3,2\nMax,3,5", [1, 3]),
        ("Ann,1,2\nBob,3,5\nMax,2,6", [1, 3, 2]),
        ("Shell,1,2\nTotal,30,5\nEni,2,6", [1, 30, 2]),
        ("Alien,1,2\nUp,3,5\nTotal Recall,2,6", [1, 3, 2]),
        ("Average,1,2\nGood,3,5\nAverage,2,6", [1, 3, 2]),
    ],
)
def test_summaries_go_and_their_namesakes_stay(rows, x):
    assert contents(read(f"name,x,y\n{rows}\n"))["x"] == x
