import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.errors import InputError
from explorer.text.numbers import readable
from explorer.text.typed import parse_count, parse_number, typed_form


@pytest.mark.parametrize(
    ("value", "text"),
    [(340412.66, "340,413"), (4.33e-7, "4.33×10⁻⁷"), (-0.5, "−0.5"), (2e9, "2×10⁹"), (-0.0, "0")],
)
def test_numbers_are_readable(value, text):
    assert readable(value) == text


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        (0.03, ["0.03", "0,03", "0,030", " 3e-2 ", "3×10⁻²", ".03"]),
        (1.65, ["1.65", "1,65", "1.650", "1,6500"]),
        (1650.5, ["1650.5", "1650,5", "1,650.5", "1.650,5", "1 650,5", "1'650.5"]),
        (-1e6, ["-1,000,000", "−1.000.000", "-1\u202f000\u202f000", "-1e6"]),
    ],
)
def test_a_number_reads_the_same_however_it_is_typed(value, texts):
    assert {parse_number(text, "It") for text in texts} == {value}


def test_a_count_follows_the_same_rule():
    assert {parse_count(text, "It") for text in ("1500", "1 500", "15e2", "1.5e3")} == {1500}
    assert parse_count("1,000,000", "It") == 10**6


@pytest.mark.parametrize("parse", [parse_number, parse_count])
@pytest.mark.parametrize("text", ["1,000", "1,650", "-10,000"])
def test_what_could_be_read_two_ways_is_refused(parse, text):
    with pytest.raises(InputError, match=f"“{text}” could be {text.replace(',', '')} or"):
        parse(text, "It")


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        *((parse_number, text) for text in ("nan", "1e999", "1,2,3", "1,000,5", "")),
        *((parse_count, text) for text in ("1.5", "1.000", "many")),
    ],
)
def test_what_is_no_such_number_is_refused(parse, text):
    with pytest.raises(InputError, match=f"“{text}”"):
        parse(text, "It")


@given(st.floats(-1e100, 1e100))
def test_a_field_reads_back_what_it_shows(value):
    assert parse_number(typed_form(value, 6), "It") == pytest.approx(value, rel=1e-5)
