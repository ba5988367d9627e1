"""Nothing that was made in the window is lost, overwritten or given away."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from explorer.errors import InputError
from explorer.lecture.file import load_lecture, save_lecture
from explorer.lecture.slide_parts import Callout, Parts
from explorer.lecture.slides import Lecture, Slide
from explorer.scene import edits, table_edits
from explorer.window.lecture.recovery import Recovery
from tests.figures.painting import pixels_of, scene_of
from tests.window.acting import click, press, settle

Answer = QMessageBox.StandardButton
TABLE = "email,hours,grade\nida@example.org,5,60\njon@example.org,9,71\nkim@example.org,2,48\n"


@pytest.fixture
def path(tmp_path, monkeypatch):
    """The file that is chosen in any Save dialog."""
    chosen = tmp_path.resolve() / "week2.descent"
    monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(chosen)])
    return chosen


@pytest.fixture
def said(monkeypatch):
    """The text of each message box. Questions are answered with Save."""
    texts = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: texts.append(box.text()) or Answer.Save)
    return texts


def lecture_of(*titles):
    return Lecture(tuple(Slide(scene_of(), title) for title in titles))


def titles(lecture):
    return [slide.title for slide in lecture.slides]


def open_table(qtbot, window, origin=TABLE):
    window.opener.open(origin)
    settle(qtbot, window)


def type_over(window, **values):
    window.session.edit("value", lambda s: edits.with_data(s, table_edits.moved(s.data, 0, values)))


def test_a_save_keeps_what_another_window_saved_meanwhile(window, path, said):
    save_lecture(lecture_of("one"), path)
    window.document.open(load_lecture(path), path)
    press("Ctrl+M", "Return", "Ctrl+S", "Ctrl+M", "Return", "Ctrl+S")
    assert not said and len(load_lecture(path).slides) == 3
    save_lecture(lecture_of("theirs"), path)
    press("Ctrl+M", "Return", "Ctrl+S")
    assert titles(load_lecture(path)) == ["theirs"]
    assert len(load_lecture(path.with_name("week2 (2).descent")).slides) == 4
    assert "week2 (2).descent" in said[0] and not window.document.unsaved


@pytest.mark.parametrize("file_opened", [False, True])
def test_a_recovery_copy_never_replaces_a_file_that_has_grown(window, path, said, file_opened):
    save_lecture(lecture_of("a", "b", "c"), path)
    crashed = Recovery(window.preferences.folder / "recovery")
    crashed.keep(lecture_of("a", "unsaved"), path, "the digest of an earlier version")
    del crashed
    if file_opened:
        window.document.open(load_lecture(path), path)
        assert titles(window.deck.lecture) == ["a", "b", "c"]
        recovered = load_lecture(path.with_name("week2 (recovered).descent"))
    else:
        window.document.recover()
        assert window.document.path is None and window.document.unsaved
        recovered = window.deck.lecture
    assert titles(recovered) == ["a", "unsaved"] and "has changed" in said[0]
    assert titles(load_lecture(path)) == ["a", "b", "c"]


def test_saving_under_the_tables_name_gives_a_lecture_beside_it(qtbot, window, path, monkeypatch):
    table = path.with_name("marks.csv")
    table.write_text(TABLE, encoding="utf-8")
    open_table(qtbot, window, table)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(table)])
    press("Ctrl+M", "Return", "Ctrl+S")
    assert table.read_text(encoding="utf-8") == TABLE
    assert load_lecture(path.with_name("marks.csv.descent")).slides


def test_other_columns_are_saved_only_once_ticked(qtbot, window, path):
    open_table(qtbot, window)
    press("Ctrl+M", "Return", "Ctrl+S")
    assert b"example.org" not in path.read_bytes() and "“email”" in window.banner.message.text()
    click(window.slide_bar.editor.other_columns)
    assert window.document.unsaved
    press("Ctrl+S")
    assert b"example.org" in path.read_bytes()


@pytest.mark.parametrize("replaced", [False, True])
def test_closing_asks_about_edited_values_and_saves_them(qtbot, window, path, said, replaced):
    open_table(qtbot, window)
    type_over(window, grade=61.5)
    if replaced:
        open_table(qtbot, window, "x,y\n1,2\n2,4\n4,9\n")
    assert window.close() and "edited values" in said[0]
    (slide,) = load_lecture(path).slides
    assert slide.scene.data.source.table.column("grade").values[0] == 61.5
    assert b"example.org" not in path.read_bytes()


def test_edits_come_back_by_undo_and_no_question_is_asked_once_they_are_undone(qtbot, window, said):
    open_table(qtbot, window)
    type_over(window, grade=61.5)
    open_table(qtbot, window, "x,y\n1,2\n2,4\n4,9\n")
    press("Ctrl+Z")
    assert window.session.scene.data.source.table.column("grade").values[0] == 61.5
    press("Ctrl+Z")
    assert window.close() and not said


@pytest.mark.parametrize("leave", ["thumbnail", "R", "add and undo"])
def test_edited_values_are_asked_about_however_they_left_sight(qtbot, window, path, said, leave):
    open_table(qtbot, window)
    press("Ctrl+M", "Return", "Ctrl+S")
    type_over(window, grade=61.5)
    if leave == "thumbnail":
        click(window.slide_bar.thumbnails.viewport(), (60, 40))
    else:
        press(*(["R"] if leave == "R" else ["Ctrl+M", "Return", "Ctrl+Z"]))
    window.document.keep_for_recovery()
    (copy,) = (window.preferences.folder / "recovery").glob("*.descent")
    assert b"61.5" in copy.read_bytes()
    assert window.close() and "edited values" in said[0]
    assert b"61.5" in path.read_bytes()


def test_edits_that_were_saved_on_a_slide_are_not_asked_about_again(qtbot, window, path, said):
    open_table(qtbot, window)
    type_over(window, grade=61.5)
    press("Ctrl+M", "Return", "Ctrl+S", "Ctrl+W", "A")
    assert window.close() and not said


def after_a_crash(window):
    """The window takes up its own recovery copy, as the next start would."""
    window.document.keep_for_recovery()
    for file in list((window.preferences.folder / "recovery").iterdir()):
        if file.suffix != ".lock":
            file.with_stem("crashed").write_bytes(file.read_bytes())
    window.document.shut_down()
    window.document.recover()


def test_an_edit_in_an_unused_column_is_recovered_and_saves_no_other(qtbot, window, path):
    open_table(
        qtbot,
        window,
        "email,hours,sleep,age,grade\na@x.org,5,7,20,60\nb@x.org,9,6,22,71\nc@x.org,2,8,21,48\n",
    )
    assert "age" not in window.session.scene.data.features
    type_over(window, age=23.25)
    after_a_crash(window)
    assert not window.deck.lecture.keep_other_columns
    press("Ctrl+S")
    assert b"23.25" in path.read_bytes() and b"x.org" not in path.read_bytes()


def test_recovered_slides_know_their_table_and_all_its_columns(qtbot, window, path):
    table = path.with_name("marks.csv")
    table.write_text(TABLE, encoding="utf-8")
    open_table(qtbot, window, table)
    press("Ctrl+M", "Return")
    before = window.deck.lecture
    after_a_crash(window)
    assert window.deck.lecture.sources != before.sources
    with pytest.raises(InputError):
        save_lecture(window.deck.lecture, table)
    press("Ctrl+S")
    assert b"example.org" not in path.read_bytes()
    click(window.slide_bar.editor.other_columns)
    press("Ctrl+S")
    assert b"example.org" in path.read_bytes() and bytes(table.parent) not in path.read_bytes()


def test_a_copy_for_students_opens_as_a_lesson_and_holds_nothing_private(qtbot, window, path):
    open_table(qtbot, window)
    press("Ctrl+M", "Tab", "Tab")
    QTest.keyClicks(QApplication.focusWidget(), "secret")
    click(window.slide_bar.editor.other_columns)
    mine = window.deck.lecture
    window.commands["save for students"].trigger()
    assert mine.slides[0].notes == "secret" and window.document.unsaved
    assert b"secret" not in path.read_bytes() and b"example.org" not in path.read_bytes()
    window.document.shut_down()
    open_table(qtbot, window, path)
    assert window.slide_bar.guide.isVisible() and not window.slide_bar.editor.isVisible()
    assert "week2.descent" in window.windowTitle()


def test_a_copy_for_students_never_replaces_the_lecture(window, path):
    press("Ctrl+M", "Return", "Ctrl+S")
    before = path.read_bytes()
    window.commands["save for students"].trigger()
    assert path.read_bytes() == before and "Not saved" in window.banner.message.text()


def test_a_files_labels_lose_their_control_characters_and_unknown_parts_are_refused(path):
    slide = Slide(scene_of(), hint="a\x1b", callouts=(Callout("b\x1b\nc", (0.0, 0.0, 0.0)),))
    save_lecture(Lecture((slide,)), path)
    (read,) = load_lecture(path).slides
    assert (read.hint, read.callouts[0].text) == ("a\ufffd", "b\ufffd\nc")
    save_lecture(Lecture((Slide(scene_of(), parts=Parts(frozenset({"verdikt"}))),)), path)
    with pytest.raises(InputError, match="verdikt"):
        load_lecture(path)


def test_typing_is_copied_for_recovery_without_a_pause(qtbot, window):
    folder = window.preferences.folder / "recovery"
    press("Ctrl+M")

    def copied_while_typing():
        QTest.keyClicks(QApplication.focusWidget(), "z")
        return any(b'"title": "z' in each.read_bytes() for each in folder.glob("[!.]*.descent"))

    qtbot.waitUntil(copied_while_typing, timeout=20_000)


def test_tab_goes_through_a_slides_words_in_order(window):
    press("Ctrl+M")
    for text in ("Title", "A caption"):
        QTest.keyClicks(QApplication.focusWidget(), text)
        press("Tab")
    (slide,) = window.deck.lecture.slides
    assert (slide.title, slide.caption) == ("Title", "A caption")
    assert window.slide_bar.editor.words.notes.hasFocus()


def test_neither_thumbnail_nor_screen_reader_answers_a_question(qtbot, window):
    scene = scene_of("--sample flats --alpha 0.0062")
    window.document.open(Lecture((Slide(scene, ask=True), Slide(scene))))
    window.view.come_to_rest()
    assert window.view.accessibleDescription() == "What will happen?"
    strip = window.slide_bar.thumbnails
    qtbot.waitUntil(lambda: all(strip.picture(row) for row in (0, 1)), timeout=20_000)
    asked, shown = (pixels_of(strip.picture(row)).astype(int) for row in (0, 1))
    reds = [((each[..., 0] - each[..., 2]) > 60).sum() for each in (asked, shown)]
    assert reds[0] < reds[1] / 5
    press("PgDown")
    window.view.come_to_rest()
    assert "iverges" in window.view.accessibleDescription()
