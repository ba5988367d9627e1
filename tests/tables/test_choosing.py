from dataclasses import replace

import pytest

from explorer.errors import InputError
from explorer.tables.choosing import choose_columns, find_column, usable_columns
from explorer.tables.selection import select
from tests.tables.reading_helpers import read

CELLS = {
    "count": "1 2 3 4 5 6",
    "serial": "1001 1002 1003 1004 1005 1006",
    "years": "2001 2002 2003 2004 2005 2006",
    "rising": "12 15 19 30 31 44",
    "a": "5 3 8 1 9 4",
    "tenfold a": "50 30 80 10 90 40",
    "b": "2.5 7 1 9 3 3",
    "c": "11 17 12 19 10 15",
    "constant": "4 4 4 4 4 4",
    "patchy": "1 NA NA NA 7 NA",
    "flag": "yes no no yes no no",
    "text": "p q r s t u",
}
CARS = "name,Weight,power,sold,mpg\np,10,1,yes,30\nq,20,?,no,25\nr,30,3,no,inf\ns,40,4,NA,15\n"


def table_of(columns):
    rows = zip(*(CELLS[kind].split() for kind in columns.values()), strict=True)
    return read("\n".join(map(",".join, [columns, *rows])))


@pytest.mark.parametrize(
    ("columns", "features", "target"),
    [
        ({"p": "a", "q": "b", "r": "count", "s": "c", "t": "text"}, ("p", "q"), "s"),
        ({"day": "count", "height": "a"}, ("day",), "height"),
        ({"day": "count", "p": "a", "q": "b"}, ("p",), "q"),
        ({"x1": "count", "x2": "a", "q": "b"}, ("x1", "x2"), "q"),
        ({"": "c", "p": "a", "q": "b"}, ("p",), "q"),
        ({"p": "a", "q": "b", "StudentID": "c"}, ("p",), "q"),
        ({"number": "a", "p": "b", "q": "c"}, ("number", "p"), "q"),
        ({"y": "a", "x": "b"}, ("x",), "y"),
        ({"x": "a", "y": "b", "z": "c"}, ("x", "y"), "z"),
        ({"Sale Price": "a", "p": "b", "q": "c"}, ("p", "q"), "Sale Price"),
        ({"k": "constant", "m": "patchy", "f": "flag", "p": "a", "q": "b"}, ("f", "p"), "q"),
        ({"p": "a", "q": "b", "f": "flag", "k": "constant"}, ("p", "f"), "q"),
        ({"m": "a", "dm": "tenfold a", "p": "b", "q": "c"}, ("m", "p"), "q"),
        ({"Car": "serial", "p": "a", "q": "b", "r": "c"}, ("p", "q"), "r"),
        ({"Listing": "rising", "p": "a", "q": "b", "r": "c"}, ("p", "q"), "r"),
        ({"Student age": "rising", "p": "a", "q": "b", "r": "c"}, ("Student age", "p"), "r"),
        ({"season": "years", "p": "a", "q": "b"}, ("season", "p"), "q"),
        ({"Final mark": "a", "p": "b", "Midterm mark": "c"}, ("p", "Midterm mark"), "Final mark"),
        ({"Exam score": "a", "p": "b", "q": "c"}, ("p", "q"), "Exam score"),
        ({"Credit score": "a", "p": "b", "q": "c"}, ("Credit score", "p"), "q"),
        ({"p": "a", "k": "constant"}, ("p",), "k"),
    ],
)
def test_defaults(columns, features, target):
    assert choose_columns(table_of(columns), None, None) == (features, target)


@pytest.mark.parametrize(
    ("file", "columns", "target"),
    [
        ("train.csv", {"Survived": "flag", "Age": "a", "Fare": "b"}, "Survived"),
        ("ads.csv", {"Age": "a", "Salary": "b", "Purchased": "flag"}, "Purchased"),
        ("meals.csv", {"bill": "a", "tip": "b", "size": "c"}, "tip"),
        ("crop.csv", {"yield_t": "a", "rain_mm": "b", "pH": "c"}, "yield_t"),
        ("farm.csv", {"Crop yield kg per ha": "a", "N": "b", "pH": "c"}, "Crop yield kg per ha"),
        ("firms.csv", {"dividend_yield": "a", "debt": "b", "growth": "c"}, "growth"),
        ("seats.csv", {"Sales": "a", "Price": "b", "Age": "c"}, "Sales"),
        ("ozone_by_wind.csv", {"Ozone (ppb)": "a", "wind": "b", "sun": "c"}, "Ozone (ppb)"),
        ("study_time.csv", {"time": "a", "sleep": "b", "score": "c"}, "score"),
        ("temperature.csv", {"temperature": "a", "rain": "b", "visitors": "c"}, "visitors"),
        ("birds.csv", {"bill": "a", "mass": "b", "year": "c"}, "mass"),
    ],
)
def test_the_target_by_its_name_or_the_files(file, columns, target):
    assert choose_columns(replace(table_of(columns), name=file), None, None)[1] == target


def test_defaults_fill_in_around_what_is_given():
    table = read(CARS)
    assert choose_columns(table, ["MPG"], None) == (("mpg",), "power")
    assert choose_columns(table, None, "2") == (("power", "mpg"), "Weight")


def test_finding_columns():
    table = read(CARS)
    assert usable_columns(table) == ("Weight", "power", "sold", "mpg")
    assert find_column(table, " weight ") == find_column(table, "2") == "Weight"
    assert find_column(read("t,T,1\n5,6,7\n"), "T") == "T"
    assert find_column(read("t,T,1\n5,6,7\n"), "1") == "1"


@pytest.mark.parametrize(
    ("features", "target", "cause"),
    [
        (["speed"], None, "the columns are “name”, “Weight”, “power”, “sold” and “mpg”"),
        (["6"], None, "no column “6”"),
        (["name"], None, "“p” on line 2 is not a number"),
        (["mpg"], "MPG", "both a feature and the target"),
        (["power", "3"], None, "twice"),
        (["2", "3", "4", "5"], None, "none for the target"),
    ],
)
def test_wrong_choices(features, target, cause):
    with pytest.raises(InputError, match=cause):
        choose_columns(read(CARS), features, target)


def test_one_column_is_too_few():
    with pytest.raises(InputError, match="only “price”"):
        choose_columns(read("price\n1\n2\n"), None, None)


def test_only_columns_in_use_cost_rows():
    table = read(CARS)
    chosen = select(table, ["Weight"], "power")
    assert (chosen.x.tolist(), chosen.y.tolist()) == ([[10], [30], [40]], [1, 3, 4])
    assert chosen.summary == "3 of 4 rows used; 1 lacks power"
    assert [table.line(row) for row in chosen.lacking["power"]] == [3]
    assert select(read("x,y\n1,2\n3,4\n"), ["x"], "y").summary == "All 2 rows used"


def test_infinities_and_rows_switched_off():
    chosen = select(read(CARS), ["power", "Weight"], "mpg", switched_off={0})
    assert (chosen.x.tolist(), chosen.used.tolist()) == ([[4, 40]], [False, False, False, True])
    assert chosen.summary == "1 of 4 rows used; 1 lacks power; 1 has infinite mpg; 1 switched off"


def test_no_usable_row():
    with pytest.raises(InputError, match="No row can be used: 1 lacks power; 3 switched off"):
        select(read(CARS), ["power"], "Weight", switched_off=[0, 2, 3])


def test_huge_values_are_refused_unless_switched_off():
    table = read("x,y\n1,2\n-1e200,3\n")
    with pytest.raises(InputError, match="line 3"):
        select(table, ["x"], "y")
    assert select(table, ["x"], "y", [1]).y.tolist() == [2]
