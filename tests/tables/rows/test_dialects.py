"""One table, saved in many ways, reads back the same."""

import csv
import io
import random

import pytest

from explorer.errors import InputError
from explorer.tables import reading
from explorer.tables.choosing import choose_columns
from explorer.tables.reading import read_file
from explorer.tables.selection import select
from tests.tables.reading_helpers import contents, read

TOWNS = ["Zürich", "New York", "Paris, TX", 'The "Loop"', "a;b", "Route 66"]


def spelled(value, comma, grouped, unit):
    text = f"{value:,.2f}" if grouped else f"{value:.2f}"
    return unit.format(text.translate(str.maketrans(".,", ",.")) if comma else text)


def saved(chance, columns):
    separator = chance.choice(",;\t| ")
    comma, grouped = chance.random() < 0.5, chance.random() < 0.5
    unit = chance.choice(["{}", "{}", "${}", "{} €", "{}%"])
    missing = chance.choice(["NA", "?", "#N/A", "*", "" if separator != " " else "."])

    def cell(value):
        if isinstance(value, float):
            return spelled(value, comma, grouped, unit)
        return missing if value is None else value

    header = list(columns)
    rows = [list(map(cell, row)) for row in zip(*columns.values(), strict=True)]
    if chance.random() < 0.3:
        rows.insert(chance.randrange(1, len(rows)), header)
    if chance.random() < 0.3:
        rows.insert(chance.randrange(len(rows)), [])
    rows.insert(0, header)
    if chance.random() < 0.3 and separator != " ":
        rows = [[*row, ""] for row in rows]
    end = chance.choice(["\n", "\r\n", "\r"])
    text = io.StringIO(newline="")
    text.write(chance.choice(["", "", f"Survey of 2024, part 2{end}{end}", f"# exported{end}"]))
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting).writerows(rows)
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@pytest.mark.parametrize("seed", range(200))
def test_every_dialect_gives_the_same_table(seed, tmp_path):
    chance = random.Random(seed)
    rows = chance.randint(6, 25)
    columns = [("town", [TOWNS[row % len(TOWNS)] for row in range(rows)])][: chance.randint(0, 1)]
    holes = chance.sample(range(rows), 4)  # a row of nothing but holes is a blank line
    for name in ["größe", "living area", "price (€)", "x2"][: chance.randint(2, 4)]:
        scale = 10 ** chance.randint(0, 7)
        values = [round(chance.uniform(-scale, scale), 2) for _ in range(rows)]
        values[holes.pop()] = None
        columns.append((name, values))
    chance.shuffle(columns)
    path = tmp_path / "table.dat"
    path.write_bytes(saved(chance, dict(columns)))
    assert contents(read_file(path)) == dict(columns)


@pytest.mark.parametrize("separator", [",", ";", "\t", "  "])
@pytest.mark.parametrize("form", ["{!r}", "{:.0f}", "{:.3f}", "{:.4e}"])
def test_the_fast_path_changes_nothing(separator, form, monkeypatch):
    chance = random.Random(0)
    rows = [[form.format(chance.uniform(-900, -1)) for _ in range(3)] for _ in range(100)]
    text = "Title\n" + "\n".join(separator.join(row) for row in [["a", "b", "c"], *rows]) + "\n\n"
    monkeypatch.setattr("explorer.tables.rows.text._BLOCK", 500)
    with monkeypatch.context() as only_fast:
        if separator == "," or form != "{:.3f}":
            only_fast.setattr(reading, "text_body", None)
        fast = read(text)
    monkeypatch.setattr(reading, "plain_number_body", lambda *_: None)
    general = read(text)
    assert contents(fast) == contents(general)
    assert contents(fast)["b"] == [float(row[1]) for row in rows]
    assert (fast.notes, fast.guessed_decimal) == (general.notes, general.guessed_decimal)
    assert fast.lines.tolist() == general.lines.tolist() == list(range(3, 103))


def test_jumbled_text_is_read_or_refused_but_never_crashes():
    chance = random.Random(0)
    parts = [*'\n\n\n\n,,;\t|  "#.-', "1", "2.5", "1,234", "2020", "0", "x", "NA", "Total", "1e999"]
    for _ in range(1500):
        text = "".join(chance.choices(parts, k=chance.randint(1, 40)))
        try:
            table = read(text)
            assert {len(cells) for cells in contents(table).values()} == {len(table.lines)}, text
            assert select(table, *choose_columns(table, None, None)).used.any()
        except InputError as error:
            assert str(error).endswith(".")
