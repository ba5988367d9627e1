"""Histories of θ as spreadsheets and data frames save them."""

import pytest

from explorer.errors import InputError
from explorer.tables.history import read_history
from tests.tables.formats.test_workbooks import write_xlsx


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


@pytest.mark.parametrize(
    ("encoding", "line"),
    [("utf-16", "{}\r\n"), ("utf-8", "{}\r"), ("utf-8", "\x1b[32m{}\x1b[0m\n")],
    ids=["from PowerShell", "overwritten lines", "coloured"],
)
def test_a_log_reads_as_a_terminal_saved_it(tmp_path, encoding, line):
    log = "".join(line.format(f"step {k}: w: [{k}.5], b: {-k}.25") for k in (1, 2, 3))
    (tmp_path / "log.txt").write_bytes(log.encode(encoding))
    thetas = read_history(tmp_path / "log.txt").columns(2).thetas
    assert thetas.tolist() == [[-1.25, 1.5], [-2.25, 2.5], [-3.25, 3.5]]


def test_a_workbook_is_no_printout(tmp_path):
    write_xlsx(path := tmp_path / "run.xlsx", Run=[["b", "w"], [0, 0], [1.5, 2.5]])
    assert read_history(path).columns(2).thetas.tolist() == [[0, 0], [1.5, 2.5]]
