import sys
import unicodedata

import pytest

from explorer.errors import InputError
from explorer.tables.choosing import find_column
from explorer.tables.names import safe_name
from explorer.tables.reading import ReadOptions, read_file, read_text
from tests.tables.formats.test_workbooks import ROWS, XY, write_xlsx
from tests.tables.reading_helpers import contents, read

EXPLICIT_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
HOSTILE = "\x1b]0;\x07\x9b\u202e"


def unsafe(text):
    return [
        character
        for character in text
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in EXPLICIT_DIRECTIONS
    ]


def test_no_unsafe_character_of_unicode_survives():
    everything = "".join(map(chr, range(0x11000)))
    assert len(unsafe(everything)) > 2000
    assert unsafe(safe_name(everything)) == []


@pytest.mark.parametrize("name", ["مساحة البيت", "חֲדָרִים", "اندازه\u200cها", "👩\u200d🔬", "größe"])
def test_real_names_survive(name):
    assert safe_name(name) == name
    assert list(contents(read(f"{name},y\n1,2\n"))) == [unicodedata.normalize("NFC", name), "y"]


def test_nothing_in_a_table_is_unsafe():
    table = read_text(
        f"title{HOSTILE}\nx{HOSTILE},pair,text,y\n1,a{HOSTILE},p{HOSTILE},2\n3,b,q,z{HOSTILE}\n"
        f"5,b,r,7\nremark{HOSTILE}\n",
        f"name{HOSTILE}",
    )
    x, pair, text, _ = table.columns
    assert len(table.notes) == 3
    assert unsafe("".join([table.name, x.name, *pair.coding, *text.texts, *table.notes])) == []
    for wanted in ("text", f"absent{HOSTILE}"):
        with pytest.raises(InputError) as refusal:
            find_column(table, wanted)
        assert unsafe(str(refusal.value)) == []


def test_names_that_become_equal_are_told_apart_and_found_as_written():
    table = read("a,a\u202e,\x1b[31mred\x1b[0m,\u200f\n1,2,3,4\n")
    assert list(contents(table)) == ["a", "a (2)", "red", "column 4"]
    assert find_column(table, "\x1b[31mred\x1b[0m") == "red"


def test_marks_of_direction_around_a_number_are_ignored():
    assert contents(read("x,y\n\u202a1.5\u202c,\u200f2\n")) == {"x": [1.5], "y": [2]}


def test_sheet_and_file_names(tmp_path):
    path = tmp_path / ("a\u202eb.xlsx" if sys.platform == "win32" else "a\u202e\x1b[1mb.xlsx")
    write_xlsx(path, **{"data": [["a", "b"], [7, 8]], "data\u202e": ROWS})
    table = read_file(path, ReadOptions(sheet="data (2)"))
    assert (table.name, table.sheets, contents(table)) == ("ab.xlsx", ("data", "data (2)"), XY)
