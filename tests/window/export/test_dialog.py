import io
import threading

import pytest
from pptx import Presentation
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from explorer.export.formats import steps_table
from explorer.lecture.slide_parts import Parts
from explorer.lecture.slides import Lecture, Slide
from explorer.scene import edits
from explorer.scene.scene import Scene
from explorer.scene.sources import chosen_data, read_source
from explorer.tables.edits import Edits
from explorer.tables.reading import ReadOptions
from explorer.window.export import clipboard
from tests.export.helpers import LECTURE, SAMPLE, SIZE, as_pillow, export, figure, opened, pdf_texts

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, qtbot, window, monkeypatch):
        self.qtbot, self.window, self.monkeypatch = qtbot, window, monkeypatch
        self.dialogs = []

    def open(self):
        self.window.export_dialog = None  # as after a new start
        self.window.export()
        self.dialog = self.window.export_dialog
        self.dialogs.append(self.dialog)
        self.form = self.dialog.form
        self.wait()

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.dialog.busy, timeout=30_000)

    def choose(self, choice, start):
        assert choice.isVisible()
        self.qtbot.keyClick(choice, Qt.Key.Key_Home)
        for _ in range(choice.count()):
            if not choice.currentText().startswith(start):
                self.qtbot.keyClick(choice, Qt.Key.Key_Down)
        assert choice.currentText().startswith(start)
        self.wait()

    def type(self, field, text):
        assert field.isVisible()
        field.selectAll()
        self.qtbot.keyClicks(field, text)
        self.wait()

    def start_export(self, path):
        self.monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        self.qtbot.mouseClick(self.dialog.export_button, LEFT)

    def export(self, path):
        self.start_export(path)
        self.wait()

    @property
    def preview(self):
        return as_pillow(self.dialog.preview.picture.image).tobytes()


@pytest.fixture
def user(qtbot, window, monkeypatch):
    made = User(qtbot, window, monkeypatch)
    made.open()
    made.type(made.form.pixels, "{}x{}".format(*SIZE))
    yield made
    for dialog in made.dialogs:
        dialog.shut_down()


def test_preview_file_and_command_agree_and_the_window_is_untouched(user, window, tmp_path):
    window.playback.seek(12)
    window.view.come_to_rest()
    before = window.session.scene, window.view.grab().toImage()
    user.choose(user.form.theme, "Dark")
    user.type(user.form.title, "A title")
    user.export(tmp_path / "mine")
    (typed,) = export(tmp_path / "b.png", "--step", "12", "--theme", "dark", "--title", "A title")
    assert user.preview == opened(tmp_path / "mine.png").tobytes() == opened(typed).tobytes()
    assert "Wrote mine.png" in user.dialog.banner.message.text()
    assert (window.session.scene, window.view.grab().toImage()) == before
    assert window.playback.step == 12


def test_preview_follows_the_window_until_a_step_is_typed(user, window):
    window.playback.seek(3)
    user.wait()
    assert user.preview == figure(step=3).tobytes()
    user.type(user.form.step, "8")
    assert user.preview == figure(step=8).tobytes()


def test_preview_answers_while_the_window_plays(user, window):
    window.playback.set_loop(True)
    window.playback.replay()
    user.qtbot.keyClick(user.form.preset, Qt.Key.Key_Up)
    user.qtbot.waitUntil(lambda: user.dialog.preview.summary.text() == "3840 × 2160")
    assert window.playback.playing


def test_a_bad_field_is_explained_and_blocks_only_while_it_matters(user):
    user.type(user.form.pixels, "9x9")
    assert "too small" in user.dialog.problem.text()
    assert not user.dialog.export_button.isEnabled()
    user.choose(user.form.format, "CSV")
    assert user.dialog.export_button.isEnabled() and not user.dialog.problem.text()
    assert user.dialog.preview.table.item(0, 4).text() == "10,989.6"


def test_settings_are_remembered_and_used_by_copy(user, window):
    user.choose(user.form.preset, "Square")
    user.choose(user.form.theme, "Print")
    user.qtbot.keyClick(user.form.boxes["settings_line"], Qt.Key.Key_Space)
    user.qtbot.keyClick(user.dialog, Qt.Key.Key_Escape)
    user.open()
    expected = figure(size=(1200, 1200), theme="print", settings=False).tobytes()
    assert user.preview == expected
    window.copy()
    assert as_pillow(QApplication.clipboard().image()).tobytes() == expected
    png = QApplication.clipboard().mimeData().data(clipboard.PNG_TYPE).data()
    assert opened(io.BytesIO(png)).convert("RGB").tobytes() == expected
    QApplication.clipboard().clear()


def test_the_script_is_previewed_as_it_is_written_and_copied(user, window, tmp_path):
    user.choose(user.form.format, "Python")
    assert user.dialog.preview.code.isVisible() and not user.dialog.preview.picture.isVisible()
    (path,) = export(tmp_path / "a.py", scene=window.session.scene)
    written = path.read_text(encoding="utf-8")
    assert user.dialog.preview.code.toPlainText() + "\n" == written
    window.commands["copy code"].trigger()
    assert QApplication.clipboard().text() == written

    window.session.edit("optimizer", lambda scene: edits.with_optimizer(scene, "adam"))
    user.qtbot.waitUntil(lambda: "uses Adam" in user.dialog.problem.text())
    assert not user.dialog.export_button.isEnabled()
    window.commands["copy code"].trigger()
    assert QApplication.clipboard().text() == written and window.banner.isVisible()
    QApplication.clipboard().clear()


@pytest.mark.parametrize("kept", ["{", '{"size": [1, 1]}', '{"panel": "gone"}', '{"text_size": 0}'])
def test_unusable_remembered_settings_give_way(user, window, kept):
    window.preferences.put("export", kept)
    user.open()
    assert user.dialog.preview.summary.text() == "1920 × 1080"


def test_an_animation_can_be_looked_through_and_written(user, tmp_path):
    user.choose(user.form.format, "GIF")
    user.type(user.form.last, "4")
    assert user.preview == figure(step=4).tobytes()
    user.qtbot.keyClick(user.dialog.preview.slider, Qt.Key.Key_Left)
    user.wait()
    assert user.preview == figure(step=3).tobytes()
    user.export(tmp_path / "a.gif")
    (typed,) = export(tmp_path / "b.gif", "--step", "4")
    assert (tmp_path / "a.gif").read_bytes() == typed.read_bytes()


def test_numbered_files_are_replaced_only_by_consent(user, tmp_path, monkeypatch):
    older = tmp_path / "a-1.png"
    older.write_bytes(b"older")
    user.choose(user.form.shows, "Build-up")
    user.type(user.form.build_up, "0-2")
    for answer, count in ((QMessageBox.StandardButton.No, 1), (QMessageBox.StandardButton.Yes, 3)):
        monkeypatch.setattr(QMessageBox, "question", lambda *_, answer=answer: answer)
        user.export(tmp_path / "a.png")
        assert len(list(tmp_path.iterdir())) == count
        assert (older.read_bytes() == b"older") == (count == 1)


def test_the_slide_prefills_the_words_and_the_lecture_can_be_exported(user, window, tmp_path):
    assert not user.form.scope.isVisible()
    window.deck.open(LECTURE)
    user.wait()
    assert (user.form.title.text(), user.form.caption.text()) == ("Zigzag", "It needs {needed}.")
    user.choose(user.form.format, "PowerPoint")
    user.choose(user.form.scope, "Whole lecture, 3 slides")
    assert "page 1 of 5" in user.dialog.preview.summary.text()
    user.export(tmp_path / "a.pptx")
    assert len(Presentation(tmp_path / "a.pptx").slides) == 5


def test_a_question_keeps_its_answer_until_the_slide_reveals_it(user, window):
    window.deck.open(Lecture(LECTURE.slides[1:]))
    user.wait()
    scene, words = window.session.scene, {"title": "Larger", "caption": "Guess."}
    assert user.form.caption.text() == "Guess."
    assert user.preview == figure(scene, 0, revealed=False, **words).tobytes()
    window.deck.pick(0)
    user.wait()
    assert user.preview == figure(scene, title="Larger", caption="Too large.").tobytes()
    user.choose(user.form.shows, "Question")
    assert user.form.caption.text() == "Guess."


@pytest.mark.parametrize(
    ("format", "scope"),
    [("GIF", "This"), ("CSV", "This"), ("Python", "This"), ("Live", "Whole"), ("CSV", "Whole")],
)
def test_no_format_previews_the_answer_to_an_open_question(user, window, format, scope):
    window.deck.open(Lecture(LECTURE.slides[1:]))
    user.wait()
    preview, question = user.dialog.preview, user.preview
    user.choose(user.form.scope, scope)
    user.choose(user.form.format, format)
    assert not (preview.table.isVisible() or preview.code.isVisible())
    assert "Reveal it" in preview.summary.text()
    if scope == "This":
        assert user.preview == question and not preview.slider.isVisible()
    else:
        words = {"title": "Larger", "caption": "Guess.", "answer": "Too large."}
        assert user.preview == figure(window.session.scene, 0, revealed=False, **words).tobytes()
    kept_back = user.preview
    window.deck.pick(0)
    user.wait()
    assert "Reveal it" not in preview.summary.text()
    assert not preview.picture.isVisible() or user.preview != kept_back


def test_the_file_has_the_run_that_the_preview_keeps_back(user, window, tmp_path):
    window.deck.open(Lecture(LECTURE.slides[1:]))
    user.choose(user.form.format, "CSV")
    user.export(tmp_path / "a.csv")
    (typed,) = export(tmp_path / "b.csv", scene=window.session.scene)
    assert (tmp_path / "a.csv").read_bytes() == typed.read_bytes()
    assert not window.deck.revealed


def test_copy_keeps_back_what_the_slide_does(user, window):
    def copied():
        window.commands["copy"].trigger()
        pixels = as_pillow(QApplication.clipboard().image()).tobytes()
        QApplication.clipboard().clear()
        return pixels

    parts = Parts(frozenset({"verdict"}))
    window.deck.open(Lecture((Slide(SAMPLE, "", "Guess.", ask=True, answer="Slow.", parts=parts),)))
    assert copied() == figure(step=0, revealed=False, caption="Guess.", parts=parts).tobytes()
    window.deck.pick(0)
    assert copied() == figure(parts=parts).tobytes()


def test_a_slide_brings_its_lines_and_parts(user, window):
    parts = Parts(frozenset({"verdict"}), (("x", "Across"),))
    window.deck.open(Lecture((Slide(SAMPLE, "", "One\n- two", motion="still", parts=parts),)))
    user.wait()
    assert user.preview == figure(caption="One\n- two", parts=parts).tobytes()


def test_parts_are_hidden_and_reworded_as_by_the_command(user, window, tmp_path):
    window.playback.seek(5)
    user.qtbot.mouseClick(user.form.more.header, LEFT)
    box = user.form.parts
    box.menu.popup(box.button.pos())
    user.qtbot.mouseClick(box.menu, LEFT, pos=box.menu.actionGeometry(box.shown["cost"]).center())
    assert box.menu.isVisible()
    user.qtbot.keyClick(box.menu, Qt.Key.Key_Escape)
    user.choose(box.which, "The name across")
    user.type(box.text, "Across")
    (typed,) = export(
        tmp_path / "a.png", "--step", "5", "--hide", "cost", "--reword", "x", "Across"
    )
    assert user.preview == opened(typed).tobytes() != figure(step=5).tobytes()
    assert user.dialog.minimumSizeHint().height() <= 680


def test_a_lecture_becomes_slides_without_answers(user, window, tmp_path):
    window.deck.open(LECTURE)
    user.wait()
    user.choose(user.form.format, "PDF")
    user.choose(user.form.scope, "Whole lecture")
    user.choose(user.form.pages, "Slides")
    user.qtbot.keyClick(user.form.boxes["answers"], Qt.Key.Key_Space)
    user.export(tmp_path / "a.pdf")
    pages = pdf_texts(tmp_path / "a.pdf")
    assert len(pages) == 4 and "Guess." in pages[1] and "Too large." not in "".join(pages)
    user.choose(user.form.format, "Live")
    assert not user.form.boxes["answers"].isVisible()


@pytest.mark.parametrize("way", ["cancel", "close"])
def test_an_export_under_way_can_be_stopped(user, tmp_path, monkeypatch, way):
    clicked, write_csv = threading.Event(), steps_table.write
    monkeypatch.setattr(steps_table, "write", lambda *a: clicked.wait(30) and write_csv(*a))
    user.choose(user.form.format, "CSV")
    user.start_export(tmp_path / "a.csv")
    dialog = user.dialog
    user.qtbot.waitUntil(lambda: dialog.banner.isVisible() and any(tmp_path.iterdir()))
    button = dialog.banner.button if way == "cancel" else dialog.close_button
    user.qtbot.keyClick(button, Qt.Key.Key_Space)
    clicked.set()
    user.qtbot.waitUntil(lambda: not any(tmp_path.iterdir()))
    assert not dialog.busy


def test_a_failed_export_says_why(user, tmp_path):
    user.export(tmp_path / "absent" / "a.png")
    assert "its folder does not exist" in user.dialog.banner.message.text()


@pytest.mark.parametrize("place", ["shown", "edited", "on another slide"])
def test_a_table_in_use_is_never_replaced(user, window, tmp_path, place):
    (table := tmp_path / "my.csv").write_text(rows := "x,y\n1,2\n2,3\n4,9\n5,8\n")
    source = read_source(table, ReadOptions(), lambda share: None)
    if place == "edited":
        source = source.edited(Edits(removed=frozenset({0})))
    scene = Scene(chosen_data(source))
    if place == "on another slide":
        window.deck.open(Lecture((Slide(SAMPLE), Slide(scene))))
    else:
        window.session.open(scene)
    user.choose(user.form.format, "CSV")
    user.export(table)
    assert "is made from" in user.dialog.banner.message.text()
    assert table.read_text() == rows


def test_it_fits_a_small_screen_in_every_format(user, window):
    window.deck.open(LECTURE)
    for index in range(user.form.format.count()):
        user.choose(user.form.format, user.form.format.itemText(index))
        needed = user.dialog.minimumSizeHint()
        assert needed.width() <= 1240 and needed.height() <= 640
