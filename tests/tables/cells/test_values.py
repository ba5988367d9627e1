import math

import pytest

from tests.tables.reading_helpers import contents, notes, read


def column(*cells, **options):
    table = read(
        "x\tv\n" + "".join(f"{7 - i}\t{cell}\n" for i, cell in enumerate(cells)), **options
    )
    return contents(table)["v"], table


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("3504.", 3504),
        (".5", 0.5),
        ("+1.5E-3", 0.0015),
        ("1,5e3", 1500),
        ("1.234e5", 123400),
        ("1.5D+02", 150),
        ("−4,25", -4.25),
        ("0,232", 0.232),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1.234.567", 1234567),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("12,34,567", 1234567),
        ("$19,101,353 ", 19101353),
        ("-$5", -5),
        ("12,50 €", 12.5),
        ("($1,200.50)", -1200.5),
        ("5-", -5),
        ("9.70%", 9.7),
        ("２１．５", 21.5),
        ("-Inf", -math.inf),
    ],
)
def test_numbers_as_people_write_them(cell, value):
    values, table = column(cell, "0")
    assert (values, table.notes) == ([value, 0], ())


@pytest.mark.parametrize("cell", ["", "NA", "n/a", "NaN", "?", "*", "#N/A", "#DIV/0!", "-", "null"])
def test_missing_values(cell):
    values, table = column("1.5", cell, "2")
    assert (values, table.notes) == ([1.5, None, 2], ())


@pytest.mark.parametrize(
    "cell", ["about 5", "1_000", "1,2,3", "5-6", "1$2", "<5", "1.2.2024", "4,"]
)
@pytest.mark.parametrize("first", ["1.5", "1,5"])
def test_a_stray_word_lacks_a_value_and_is_named(first, cell):
    values, table = column(first, cell, "2")
    assert values == [1.5, None, 2]
    assert f"“{cell}” on line 3" in notes(table)


def test_ambiguous_numbers_are_explained_and_can_be_switched():
    values, table = column("1,234", "2,500")
    assert (values, table.guessed_decimal) == ([1234, 2500], "point")
    assert "“1,234” was read as 1234" in notes(table)
    values, table = column("1,234", "2,500", decimal="comma")
    assert (values, table.guessed_decimal) == ([1.234, 2.5], "comma")
    assert column("1.234", "2.500", decimal="comma")[0] == [1234, 2500]


def test_semicolons_suggest_decimal_commas():
    assert contents(read("x;y\n1,234;5\n2,500;6\n"))["x"] == [1.234, 2.5]


def test_one_late_cell_settles_its_column():
    table = read("x\ty\n" + "1,234\t5\n" * 12_000 + "1,5\t6\n", decimal="point")
    assert (contents(table)["x"][0], table.guessed_decimal) == (1.234, None)


def test_other_columns_settle_an_ambiguous_one():
    table = read("x\ty\n1.234\t2,5\n2.500\t3\n")
    assert contents(table) == {"x": [1234, 2500], "y": [2.5, 3]}
    assert table.guessed_decimal == "comma"


def test_mixed_decimal_marks():
    values, table = column("1.5", "2,5")
    assert values == [1.5, 2.5]
    assert "mixes" in notes(table)


@pytest.mark.parametrize(
    ("cells", "coding"),
    [
        (("Yes", "no", "NA", " yes"), ("no", "Yes")),
        (("TRUE", "FALSE", "", "TRUE"), ("FALSE", "TRUE")),
        (("ja", "nein", "?", "ja"), ("nein", "ja")),
    ],
)
def test_two_valued_columns(cells, coding):
    values, table = column(*cells)
    assert (values, table.columns[1].coding) == ([1, 0, None, 1], coding)


@pytest.mark.parametrize(
    "cells", [("2024-01-01", "01.02.2024", "3/4/2024"), ("None", "Low", "High"), ("=1+1", "a", "b")]
)
def test_text_and_doubtful_dates_are_carried_along(cells):
    assert column(*cells)[0] == list(cells)
