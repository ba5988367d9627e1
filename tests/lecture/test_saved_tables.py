"""What a lecture file holds of its tables, and what it must not."""

import gc
import json
import os
import tracemalloc
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from explorer.errors import InputError
from explorer.lecture.captions import filled
from explorer.lecture.file import load_lecture, save_lecture
from explorer.lecture.slides import Lecture, Slide
from explorer.progress import report
from explorer.scene import table_edits
from explorer.scene.scene import Dataset, Scene, Source
from explorer.scene.sources import function_scene, read_source, sample_scene
from explorer.tables.reading import ReadOptions
from explorer.tables.table import Column, Table

STUDENTS = """Marks of Ida Moss's class
name,email,hours,sleep,grade
Ida Moss,ida@example.org,5,7,60
Jon Hart,jon@example.org,9,insomnia,71
Kim Vale,kim@example.org,2,8,48.125
Lou West,lou@example.org,12,7,88
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lecture.descent"


def data_of(origin, features=("hours",), target="grade"):
    return Dataset(read_source(origin, ReadOptions(), report), features, target)


def lecture_of(*datasets):
    return Lecture(tuple(Slide(Scene(data)) for data in datasets))


def generated(rows):
    x, y = np.random.default_rng(0).random((2, rows))
    return Dataset(Source(Table("t", (Column("x", x), Column("y", y))), "t"), ("x",), "y")


def rows_of(data):
    table = data.source.table
    return np.column_stack([table.column(n).values for n in (*data.features, data.target)]).tolist()


def test_only_the_columns_in_use_are_saved_unless_the_others_are_asked_for(path):
    data = data_of(STUDENTS)
    assert "Ida Moss" in data.source.table.notes[0]
    lecture = lecture_of(data, table_edits.moved(data, 0, {"sleep": 6.375}))
    private = ("Ida", "example.org", "sleep", "insomnia", "6.375")
    for keep in (False, True):
        save_lecture(replace(lecture, keep_other_columns=keep), path)
        assert [word in path.read_text(encoding="utf-8") for word in private] == [keep] * 5
        reopened = load_lecture(path)
        assert reopened.keep_other_columns == keep
        assert rows_of(reopened.slides[1].scene.data) == rows_of(data)


def test_a_value_that_no_slide_shows_is_not_saved(path):
    data = data_of(STUDENTS)
    typed_over, removed = table_edits.moved(data, 2, {"grade": 50}), table_edits.removed(data, 2)
    save_lecture(lecture_of(typed_over, removed), path)
    assert b"48.125" not in path.read_bytes()
    save_lecture(lecture_of(typed_over, data), path)
    assert b"48.125" in path.read_bytes()


edits = st.tuples(st.sampled_from(["move", "add", "remove"]), st.integers(0, 9), st.integers(1, 99))


@given(st.lists(edits, max_size=8), st.integers(0, 8))
def test_edits_do_what_they_would_to_a_list_and_survive_saving(tmp_path_factory, some, skipped):
    data = generated(4)
    rows = rows_of(data)
    versions = [(data, list(rows))]
    for kind, place, value in some:
        row = place % len(rows)
        if kind == "move":
            data, rows[row] = table_edits.moved(data, row, {"y": value}), [rows[row][0], value]
        elif kind == "add":
            data, rows = table_edits.added(data, {"x": place, "y": value}), [*rows, [place, value]]
        elif len(rows) > 1:
            data, rows = table_edits.removed(data, row), rows[:row] + rows[row + 1 :]
        assert rows_of(data) == rows
        versions.append((data, list(rows)))
    datasets, wanted = zip(*versions[min(skipped, len(some)) :], strict=True)
    path = tmp_path_factory.mktemp("edited") / "lecture.descent"
    save_lecture(lecture_of(*datasets), path)
    assert [rows_of(slide.scene.data) for slide in load_lecture(path).slides] == list(wanted)


def test_twenty_edited_slides_take_the_room_of_one(path):
    datasets = [generated(100_000)]
    save_lecture(lecture_of(*datasets), path)
    one = path.stat().st_size
    tracemalloc.start()
    for row in range(20):
        datasets.append(table_edits.moved(datasets[-1], row, {"y": 2}))
        assert datasets[-1].source.table.column("y").values[row] == 2
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 5 * 800_000
    save_lecture(lecture_of(*datasets), path)
    assert path.stat().st_size < one + 20_000
    assert rows_of(load_lecture(path).slides[-1].scene.data) == rows_of(datasets[-1])


def test_the_size_limit_stops_a_save_but_never_the_opening_of_what_was_saved(path, monkeypatch):
    save_lecture(lecture_of(generated(1000)), path)
    before = path.read_bytes()
    monkeypatch.setattr("explorer.lecture.file._LARGEST_FILE", len(before))
    with pytest.raises(InputError, match="over the limit"):
        save_lecture(lecture_of(generated(1001)), path)
    assert [each.read_bytes() for each in path.parent.iterdir()] == [before]
    assert load_lecture(path).slides
    path.write_bytes(before + b" ")
    with pytest.raises(InputError, match="over the limit"):
        load_lecture(path)


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_no_save_replaces_the_table_that_was_read(path, link):
    table = path.with_name("students.csv")
    table.write_text(STUDENTS, encoding="utf-8")
    edited = table_edits.moved(data_of(table), 0, {"grade": 1})
    try:
        link(table, path) if link else (path := path.parent / "." / table.name)
        path.stat()  # Wine reports success, but makes no symbolic link
    except OSError:
        pytest.skip("links cannot be made here")
    with pytest.raises(InputError, match="made from"):
        save_lecture(lecture_of(edited), path)
    assert table.read_text(encoding="utf-8") == STUDENTS


@pytest.mark.parametrize(
    "table",
    [
        {"edited_from": 1},
        {"edited_from": 0, "edits": {"removed": [4]}},
        {"edited_from": 0, "edits": {"values": [[0, "z", 1]]}},
        {"edited_from": 0, "edits": {"added": 10**12}},
    ],
)
def test_an_impossible_edit_is_refused(path, table):
    save_lecture(lecture_of(generated(4)), path)
    content = json.loads(path.read_bytes())
    path.write_text(json.dumps(content | {"tables": [*content["tables"], table]}))
    with pytest.raises(InputError, match="damaged"):
        load_lecture(path)


def test_no_name_from_a_file_commands_the_terminal(path):
    save_lecture(Lecture((Slide(Scene(generated(4)), "t", "t"),)), path)
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace('"x"', r'"\u202ex\u001b[31m"').replace('"t"', r'"t\u0007"'))
    (slide,) = load_lecture(path).slides
    assert slide.scene.data.features == ("x",)
    assert slide.title == slide.caption == slide.scene.title == "t\ufffd"
    path.write_text(text.replace('"caption"', r'"\u001b[2J"'))
    with pytest.raises(InputError) as refusal:
        load_lecture(path)
    assert "\x1b" not in str(refusal.value)


def test_saving_and_wording_keep_no_table_alive(path):
    slide = Slide(Scene(generated(10)), caption="{rows}")
    assert filled(slide.caption, slide) == "10"
    save_lecture(Lecture((slide,)), path)
    column = weakref.ref(slide.scene.data.source.table.columns[0])
    del slide
    for rows in range(11, 40):  # the last few results are kept on purpose
        filled("{rows}", Slide(Scene(generated(rows))))
    gc.collect()
    assert column() is None


def test_newer_data_names_a_renamed_column_and_leaves_other_subjects():
    old = data_of("a,b,y\n1,5,3\n2,3,5\n4,9,8\n", ("a",), "y")
    new = data_of("a,B2,y\n1,5,30\n2,3,50\n4,9,81\n").source
    on_b = table_edits.moved(replace(old, features=("b",)), 0, {"b": 4})
    with pytest.raises(InputError, match=r"slide 2: .*“b”"):
        lecture_of(old, on_b).refreshed(new)
    with pytest.raises(InputError, match=r"slide 1: .*“b”"):
        lecture_of(on_b).refreshed(new)
    others = Slide(sample_scene("houses")), Slide(function_scene("x^2 + y^2"))
    newer = lecture_of(old).spliced(1, 1, *others).refreshed(new)[0]
    assert newer.slides[0].scene.data.source is new and newer.slides[1:] == others
    assert "slides 2 and 3" in newer.not_using(new)
