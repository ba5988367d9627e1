"""Histories of θ as spreadsheets and data frames save them."""

import pytest

from explorer.errors import InputError
from explorer.tables.history import read_history


def test_a_number_alone_in_brackets_is_negative():
    history = read_history("theta0,theta1\n0,0\n1.5,(5.47)\n2.5,(9.81)\n")
    assert history.columns(2).thetas.tolist() == [[0, 0], [1.5, -5.47], [2.5, -9.81]]


@pytest.mark.parametrize("header", ["theta2,theta0,theta1,step", "w₂,b,w₁,epoch"])
def test_names_decide_the_order_of_the_columns(header):
    columns = read_history(f"{header}\n0,0,0,0\n3.5,1.5,2.5,10\n").columns(3)
    assert (columns.steps.tolist(), columns.thetas[1].tolist()) == ([0, 10], [1.5, 2.5, 3.5])


@pytest.mark.parametrize("gap", ["", "n/a", "#REF!"])
def test_a_gap_does_not_end_the_run_unnoticed(gap):
    with pytest.raises(InputError, match="Row 3 of your run lacks a number"):
        read_history(f"theta0,theta1\n0,0\n1,2\n2,{gap}\n3,4\n").columns(2)
