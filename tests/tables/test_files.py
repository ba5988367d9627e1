import os
from pathlib import Path

import pytest

from explorer.errors import Cancelled, InputError
from explorer.tables import limits
from explorer.tables.reading import read_file, read_text
from tests.tables.reading_helpers import contents, read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(encoding, tmp_path):
    path = tmp_path / "weather.xls"
    path.write_bytes("Temp,Temp©,größe\n1,2,3\n".encode(encoding))
    table = read_file(path)
    assert (table.name, contents(table)) == (path.name, {"Temp": [1], "Temp©": [2], "größe": [3]})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b" \n\n", "is empty"),
        (bytes(range(256)) * 4, "binary"),
        (b"%PDF-1.4\n1 0 obj\n", "binary"),
        (b"x,y\n", "no table of numbers"),
        (b"Dear all,\nwe meet in room 12 at 9 today.\nBring 2 pens.\n", "no table of numbers"),
        (b'[\n{"x": [1, 2, 3]},\n{"x": [4, 5, 6]}\n]', "JSON"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "damaged"),
    ],
)
def test_refusals_name_their_cause(data, cause, tmp_path):
    path = tmp_path / "data.csv"
    path.write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_file(path)


def test_what_is_not_a_file(tmp_path):
    with pytest.raises(InputError, match="no file"):
        read_file(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="folder"):
        read_file(tmp_path)
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        with pytest.raises(InputError, match="pipe"):
            read_file(tmp_path / "pipe")


def test_a_locked_file(tmp_path, monkeypatch):
    def refuse(_path):
        raise PermissionError

    (tmp_path / "open.csv").touch()
    monkeypatch.setattr(Path, "read_bytes", refuse)  # file modes do not stop root
    with pytest.raises(InputError, match="locked"):
        read_file(tmp_path / "open.csv")


def test_text_has_no_sheets():
    with pytest.raises(InputError, match="not a workbook"):
        read("1,2\n", sheet="2")


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [
        ("MAX_ROWS", 10, "10 rows"),
        ("MAX_COLUMNS", 3, "3 columns"),
        ("MAX_CELLS", 30, "30 cells"),
        ("MAX_BYTES", 66, "MB"),
    ],
)
def test_limits(limit, most, cause, monkeypatch):
    text = "a,b,c\n" + "1,2,3\n" * 10
    monkeypatch.setattr(limits, limit, most)
    assert read(text).rows == 10
    monkeypatch.setattr(limits, limit, most - 1)
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_thousand_columns():
    table = read("\n".join(",".join(f"{row}.{i}" for i in range(1000)) for row in (1, 5)))
    assert contents(table)["column 1000"] == [1.999, 5.999]


@pytest.mark.parametrize("row", ["1.25,2000.5\n", '"$1.25",NA\n3,4\n'])
def test_progress_rises_and_can_cancel(row):
    text = "x,y\n" + row * 30_000
    seen = []
    read_text(text, "data", progress=seen.append)
    assert seen == sorted(seen) and (seen[0], seen[-1]) == (0, 1) and len(set(seen)) > 3

    def cancel(fraction):
        if fraction > 0.2:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_text(text, "data", progress=cancel)
