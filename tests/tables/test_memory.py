import tracemalloc

import pytest

from explorer.errors import InputError
from explorer.tables.reading import read_file, read_text
from tests.tables.formats.test_workbooks import ROWS, write_xlsx


def peak_bytes(path):
    tracemalloc.start()
    try:
        read_file(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_one_emoji_does_not_multiply_the_memory(tmp_path):
    path = tmp_path / "remarks.csv"
    rows = f"1.5,2,{'word ' * 100}\r\n" * 20_000
    path.write_bytes(f"x,y,remark\r\n3,4,😀\r\n{rows}".encode())
    read_file(path)  # so that imports are not counted
    assert peak_bytes(path) < 3.5 * path.stat().st_size


def out_of_memory(*_arguments, **_keywords):
    raise MemoryError


@pytest.mark.parametrize("step", ["as_utf8", "text_body", "assemble"])
def test_lack_of_memory_is_a_clear_message(step, tmp_path, monkeypatch):
    path = tmp_path / "big.csv"
    path.write_text("x,y\n1,NA\n3,4\n")
    monkeypatch.setattr(f"explorer.tables.reading.{step}", out_of_memory)
    with pytest.raises(InputError, match=r"not enough memory to read “big\.csv”"):
        read_file(path)
    with pytest.raises(InputError, match="not enough memory"):
        read_text(path.read_text(), "Pasted cells")


def test_lack_of_memory_is_not_taken_for_a_damaged_workbook(tmp_path, monkeypatch):
    write_xlsx(tmp_path / "big.xlsx", data=ROWS)
    monkeypatch.setattr("python_calamine.load_workbook", out_of_memory)
    with pytest.raises(InputError, match="not enough memory"):
        read_file(tmp_path / "big.xlsx")
