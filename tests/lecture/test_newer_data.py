"""Newer data reaches the slides on its own table, with what was done there by hand."""

import pytest
from msgspec.structs import replace

from explorer.errors import InputError
from explorer.lecture.file import load_lecture, save_lecture
from explorer.lecture.slide_parts import Callout
from explorer.lecture.slides import Lecture, Slide
from explorer.options import Options, opening
from explorer.scene import table_edits
from explorer.scene.scene import Dataset, Scene, Source, parameter_count
from explorer.scene.sources import chosen_data
from explorer.tables.reading import read_text

ROWS = [(1, 10), (2, 20), (3, 30), (4, 40), (5, 50), (6, 60)]


def data_of(name, rows):
    table = read_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in rows), name)
    return Dataset(Source(table, name), ("x",), "y")


def lecture_of(*datasets):
    return Lecture(tuple(Slide(Scene(data)) for data in datasets))


def rows_of(slide):
    table = slide.scene.data.source.table
    return list(zip(*(table.column(name).values for name in "xy"), strict=True))


@pytest.mark.parametrize("saved", [False, True])
def test_what_was_done_by_hand_is_carried_over(tmp_path, saved):
    data = table_edits.moved(data_of("old.csv", ROWS), 0, {"y": 11})
    data = table_edits.added(table_edits.removed(data, 3), {"x": 9, "y": 99})
    lecture = lecture_of(replace(data, switched_off=frozenset({0})), data)
    if saved:
        save_lecture(lecture, tmp_path / "a.descent")
        lecture = load_lecture(tmp_path / "a.descent")
    newer, news = lecture.refreshed(data_of("new.csv", [*ROWS, (7, 70)]).source)
    assert rows_of(newer.slides[0]) == [(1, 11), *ROWS[1:3], *ROWS[4:], (7, 70), (9, 99)]
    assert newer.slides[0].scene.data.switched_off == {0} and len(newer.sources) == 1 and not news


def test_edits_follow_their_rows_and_what_cannot_is_named():
    data = data_of("a.csv", ROWS)
    typed = [table_edits.moved(data, row, {"y": 0}) for row in (1, 5)]
    lecture = lecture_of(*typed, replace(data, switched_off=frozenset({5})))
    newer, news = lecture.refreshed(data_of("a.csv", ROWS[-2::-1]).source)
    assert rows_of(newer.slides[0])[3] == (2, 0) and rows_of(newer.slides[1]) == ROWS[-2::-1]
    assert "new table: slide 2." in news and "check: slide 3." in news


def test_a_later_edit_of_the_same_cell_wins():
    data = table_edits.moved(data_of("a.csv", ROWS), 2, {"y": 31})
    later = table_edits.moved(data, 2, {"y": 32}).source
    newer, news = lecture_of(data).refreshed(later)
    assert newer.sources == [later] and not news


@pytest.mark.parametrize(("name", "rows"), [("a.csv", [(1, 2), (2, 5)]), ("new.csv", ROWS[1:])])
def test_another_table_with_the_same_columns_stays(name, rows):
    lecture = lecture_of(data_of("a.csv", ROWS), data_of("b.csv", [(7, 1), (8, 3), (9, 4)]))
    newer, news = lecture.refreshed(data_of(name, rows).source)
    assert rows_of(newer.slides[0]) == rows and newer.slides[1] == lecture.slides[1]
    assert news.endswith("slide 2.")
    with pytest.raises(InputError, match=r"“a\.csv” and “b\.csv”"):
        lecture.refreshed(data_of("c.csv", [(1, 2), (2, 5)]).source)


@pytest.mark.parametrize(("kinds", "kept"), [("abc", True), ("abcd", False)])
def test_labels_outlive_newer_data_only_if_the_model_keeps_its_terms(tmp_path, kinds, kept):
    def source(kinds):
        rows = "".join(f"{kinds[n % len(kinds)]},{n},{n * n}\n" for n in range(24))
        return Source(read_text(f"kind,x,y\n{rows}", "t.csv"), "t.csv")

    scene = Scene(chosen_data(source("abc"), ("x", "kind"), "y"))
    label = Callout("Here", (0.0,) * parameter_count(scene))
    newer, news = Lecture((Slide(scene, callouts=(label,)),)).refreshed(source(kinds))
    save_lecture(newer, tmp_path / "a.descent")
    assert bool(load_lecture(tmp_path / "a.descent").slides[0].callouts) == kept
    assert ("so check" if kept else "were dropped") in news


def test_the_command_says_what_newer_data_leaves_behind(tmp_path):
    label = Callout("Here", (0.0, 0.0))
    lecture, table = tmp_path / "talk.descent", tmp_path / "a.csv"
    table.write_text("x,y\n1,2\n2,5\n3,5\n")
    scene = opening(Options(source=table)).scene
    save_lecture(Lecture((Slide(scene, callouts=(label,)),)), lecture)
    table.write_text("x,y\n1,20\n2,50\n3,50\n")
    note = opening(Options(source=lecture, data=table)).note
    assert note == "Labels and places stay where they were, so check: slide 1."
