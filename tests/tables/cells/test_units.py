import pytest

from explorer.errors import InputError
from explorer.tables.choosing import choose_columns
from tests.tables.reading_helpers import contents, notes, read

MIXED = [
    ("5%", "0.07"),
    ("0,07", "5 %"),
    ("5%", "7‰"),
    ("５％", "7"),
    ("$5", "€7"),
    ("5 EUR", "7 GBP"),
    ("$5", "C$7"),
    ("1.20", "50¢"),
    ("($5)", "7%"),
    ("£5", "￥900"),
]


@pytest.mark.parametrize(("first", "second"), MIXED)
def test_a_mixed_column_is_refused_with_lines_values_and_fix(first, second):
    table = read(f"rate\ty\nNA\t4\n{first}\t3\n{second}\t5\n{first}\t8\n")
    message = f"“{first}” on line 3 with “{second}” on line 4; write all its values in one unit."
    for features in (None, ["rate"]):
        with pytest.raises(InputError) as refusal:
            choose_columns(table, features, None)
        assert str(refusal.value).endswith(message)


def test_the_other_columns_stay_usable():
    table = read("cost,x,y\n$5,1.5,3\n€7,4,5\n¥900,2,8\n")
    assert choose_columns(table, None, None) == (("x",), "y")
    assert contents(table)["cost"] == ["$5", "€7", "¥900"]
    assert "“cost” cannot be used" in notes(table)


def test_one_late_cell_is_found():
    table = read("rate,y\n" + "5%,3\n" * 12_000 + "0.07,5\n")
    with pytest.raises(InputError, match="on line 12,002"):
        choose_columns(table, None, None)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (("$5", "7", "9"), [5, 7, 9]),  # accountants write the sign only once
        (("$5", "USD 7", "US$9"), [5, 7, 9]),
        (("5 €", "7 EUR", "$0"), [5, 7, 0]),
        (("5%", "0.0", "-"), [5, 0, None]),
        (("5°", "7", "9°"), [5, 7, 9]),
    ],
)
def test_one_unit_written_in_several_ways(cells, values):
    table = read("v\ty\n" + "".join(f"{cell}\t3\n" for cell in cells))
    assert (contents(table)["v"], table.notes) == (values, ())


def test_a_total_that_is_left_out_does_not_count():
    assert contents(read("name,share,y\na,40%,1\nb,60%,2\nTotal,1,3\n"))["share"] == [40, 60]
