"""Dates, units, code pages, group rows, and the formats of other programs."""

import json

import numpy as np
import pytest

from explorer.errors import InputError
from explorer.tables.choosing import choose_columns, find_features
from explorer.tables.joining import features_and_targets
from explorer.tables.reading import ReadOptions, read_file
from tests.tables.reading_helpers import contents, notes, read

NUMBERS = "".join(f"{row * 7.31:.2f},{row * row % 97}\r\n" for row in range(300))


def with_cells(*cells):
    return read("c;y\n" + "".join(f"{cell};{row * row}\n" for row, cell in enumerate(cells, 2)))


@pytest.fixture
def saved(tmp_path):
    def save(content, name="data", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(tmp_path / name, ReadOptions(**options))

    return save


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (("2024-03-01", "NA", "2024-02-28"), [2, None, 0]),
        (("13/02/2024", "01/03/2024", "01/02/2024"), [12, 29, 0]),
        (("2/13/24", "3/1/24 6:00 PM", "2/1/24"), [12, 29.75, 0]),
        (("1.2.2024", "01.03.2024", "2.2.2024"), [0, 29, 1]),
        (("1 Feb 2024", "March 1, 2024", "02-Feb-24"), [0, 29, 1]),
        (("2024-01", "2024-02", "2024-03"), [0, 31, 60]),
        (("2024-03-01T12:00Z", "2024-03-02T14:00+02:00", "2024-03-03T00:00Z"), [0.5, 1.5, 2]),
        (("31 m2", "1,5 m²", "?", "45m2"), [31, 1.5, None, 45]),
        (("1 year", "2 years", "1 200 years"), [1, 2, 1200]),
        (("850 sq ft", "1,200.5 sq ft", "90 sq ft"), [850, 1200.5, 90]),
        (("5 kg", "broken", "6 kg"), [5, None, 6]),
        (("4WD", "FWD", "4WD", "RWD"), ["4WD", "FWD", "4WD", "RWD"]),
        (("1st", "2nd", "3rd"), ["1st", "2nd", "3rd"]),
    ],
)
def test_dates_and_units(cells, values):
    assert contents(with_cells(*cells))["c"] == values


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (("01/02/2024", "01/03/2024", "01/02/2024", "2/2/2024"), "day or the month first"),
        (("2024-02-28", "2024-02-30", "2024-03-01"), "“2024-02-30” on line 3 is not a date"),
        (("5 kg", "300 g", "5 kg", "6 kg"), "mixes “5 kg” on line 2 with “300 g” on line 3"),
        (("5 mW", "3 MW", "4 MW"), "one unit"),
    ],
)
def test_doubtful_dates_and_mixed_units_are_not_guessed(cells, cause):
    with pytest.raises(InputError, match=cause):
        find_features(with_cells(*cells), "c")


def test_a_total_needs_no_unit():
    assert contents(read("flat,area,y\na,31 m2,1\nb,45 m2,5\nTotal,76,6\n"))["area"] == [31, 45]


def test_a_table_in_which_every_number_has_a_unit():
    table = read("height,weight\n170 cm,65 kg\n182 cm,80.5 kg\n165 cm,58 kg\n")
    assert contents(table) == {"height": [170, 182, 165], "weight": [65, 80.5, 58]}
    assert "“weight” is in kg" in notes(table)


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        *(("cp1252", h) for h in ("Größe,Gewicht", "año,tamaño", "durée,coût", "m²,price €")),
        *(("cp1251", "рост,вес"), ("cp932", "気温,売上"), ("gbk", "身高,体重")),
        *(("cp949", "공부시간,점수"), ("cp950", "面積,價格")),
        *(("cp1252", h) for h in ("Size (µm),Temp (°C)", "Temp (°C),Price (€)")),
    ],
)
def test_names_survive_above_many_numbers(saved, encoding, header):
    table = saved(f"{header}\r\n{NUMBERS}".encode(encoding))
    assert list(contents(table)) == header.split(",")
    assert f"({table.encoding})" in table.notes[0]


def test_an_encoding_can_be_given(saved):
    content = f"długość,waga\n{NUMBERS}".encode("cp1250")
    assert "długość" in contents(saved(content, encoding="windows-1250"))
    assert saved(f"é,y\n{NUMBERS}").notes == ()
    for wrong in ("klingon", "hex", "utf-16"):
        with pytest.raises(InputError, match=wrong):
            saved(content, encoding=wrong)


@pytest.mark.parametrize("groups", ["id,A,A,B,B\n,", "id,A,,B,\n,", ",A,,B,\nid,"])
def test_names_under_a_group_row(groups):
    table = read(f"{groups}area,price,area,price\n7,31,140,34,152\n9,45,160,48,190\n")
    assert list(contents(table)) == ["id", "A area", "A price", "B area", "B price"]
    assert table.notes == ()


def test_arff(saved):
    head = "% x\n@RELATION r\n@attribute 'floor area' real\n@attribute\tday\tdate 'yyyy-MM-dd'\n"
    head += "@attribute kind {'a, b',c}\n@data\n"
    table = saved(head + "1.234,2024-01-02,'a, b'\n% note\n?,2024-01-01,c\n")
    assert contents(table) == {"floor area": [1.234, None], "day": [1, 0], "kind": [0, 1]}
    assert table.lines.tolist() == [7, 9]
    with pytest.raises(InputError, match="Line 7"):
        saved(head + "1,2\n")


RECORDS = [{"a": 1.234, "b": True}, {"b": False, "a": None, "c": "x"}]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS, indent=1),
        json.dumps({"data": RECORDS}),
        "\n".join(map(json.dumps, RECORDS)),
    ],
)
def test_json_records(saved, text):
    assert contents(saved(text)) == {"a": [1.234, None], "b": [1, 0], "c": ["", "x"]}
    with pytest.raises(InputError, match="damaged JSON"):
        saved(text[:-1])


def test_numpy_files(tmp_path):
    def through_file(array):
        np.save(tmp_path / "a.npy", array)
        return contents(read_file(tmp_path / "a.npy"))

    assert through_file(np.array([[1, 2], [3, 4]]).T) == {"column 1": [1, 2], "column 2": [3, 4]}
    named = np.array([(1.234, b"no"), (2, b"yes")], [("a", "f8"), ("b", "S3")])
    assert through_file(named) == {"a": [1.234, 2], "b": [0, 1]}
    for array, cause in (
        (np.array([{}]), "can run code"),
        (np.ones((2, 2, 2)), "shape"),
        (np.ones(3, complex), "real numbers"),
        (np.ones((1, 5001)), "limit"),
    ):
        with pytest.raises(InputError, match=cause):
            through_file(array)
    np.save(tmp_path / "a.npy", np.ones((99, 2)))
    (tmp_path / "a.npy").write_bytes((tmp_path / "a.npy").read_bytes()[:-9])
    with pytest.raises(InputError, match="damaged"):
        read_file(tmp_path / "a.npy")


@pytest.mark.parametrize(
    ("name", "start", "way_in"),
    [
        ("a.dta", b"<stata_dta><header>", r"Stata.*explorer.descend\(pandas.read_stata\('a.dta'"),
        ("a.dta", b"\x72\x02\x01\x00", "Stata"),
        ("a.sav", b"$FL2@(#) IBM", "SPSS.*read_spss"),
        ("a.RData", b"\x1f\x8b\x08\x00", "an R file.*pyreadr"),
        ("a.mat", b"MATLAB 5.0 MAT-file", "MATLAB.*loadmat"),
    ],
)
def test_files_of_other_programs_are_refused_by_name(saved, name, start, way_in):
    with pytest.raises(InputError, match=way_in):
        saved(start + bytes(50), name)


@pytest.mark.parametrize(
    ("text", "name", "values"),
    [
        ("   1.0e+00\n   2.0e+00\n   3.0e+00\n", "y", [1, 2, 3]),
        ("1\n2\n3\n", "y", [1, 2, 3]),
        ("4 5 7\n", "y", [4, 5, 7]),
        (",grade\n0,4\n1,5\n2,7\n", "grade", [4, 5, 7]),
        ("passed\nyes\nno\nyes\n", "passed", [1, 0, 1]),
        ("yes\nno\nyes\n", "y", [1, 0, 1]),
    ],
)
def test_targets_in_a_file_of_their_own(saved, tmp_path, text, name, values):
    (tmp_path / "set_y.dat").write_text(text)
    table = saved("price,b\n5,1\n7,9\n6,4\n", "set_x.dat", target_file=tmp_path / "set_y.dat")
    assert contents(table)[name] == values
    assert choose_columns(table, None, None) == (("price", "b"), name)
    assert "set_y.dat" in notes(read_file(tmp_path / "set_x.dat"))
    with pytest.raises(InputError, match=r"4 rows|one column"):
        saved("a,b\n5,1\n7,9\n6,4\n1,1\n", target_file=tmp_path / "set_y.dat")


def test_which_of_two_files_has_the_targets(tmp_path):
    for features, targets in (("X_train", "y_train"), ("ex2x", "ex2y"), ("big", "labels")):
        pair = tmp_path / features, tmp_path / targets
        assert features_and_targets(*pair) == features_and_targets(*pair[::-1]) == pair
