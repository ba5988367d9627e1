"""Making slides, keeping them, and giving the lecture with a clicker."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QToolButton

from explorer.lecture.clicks import stops
from explorer.lecture.file import load_lecture
from explorer.lecture.slide_parts import Callout
from explorer.lecture.slides import Lecture, Slide
from explorer.window.lecture.recovery import Recovery
from tests.figures.painting import scene_of
from tests.window.acting import (
    LEFT,
    PLAIN,
    choose,
    click,
    hover,
    picture,
    plots,
    press,
    settle,
    type_into,
    verdicts,
)


@pytest.fixture
def stage(qtbot, window):
    slides = (
        Slide(scene_of("--iterations 8"), "Raw", "It needs {needed}.", "Go slowly.", last=3),
        Slide(scene_of("--scaling zscore"), "Scaled", first=2, last=4, motion="step"),
        Slide(scene_of("--alpha 0.02"), "Bold", "Well?", last=2, ask=True, answer="It blows up."),
        Slide(scene_of("--compare"), "Both", motion="still"),
    )
    window.document.open(Lecture(slides))
    window.playback.set_speed(4.0)
    press("F5")
    qtbot.waitUntil(window.presenter.stage.hasFocus)
    return window.presenter.stage


def titles(window):
    return [slide.title for slide in window.deck.lecture.slides]


def add_slides(window, *names):
    for name in names:
        press("I")
        click(window.toolbar.buttons["add slide"])
        QTest.keyClicks(QApplication.focusWidget(), name)
        press("Return")


def answer_next_question(button):
    QTimer.singleShot(0, lambda: click(QApplication.activeModalWidget().button(button)))


def test_a_whole_lecture_by_clicker_alone(qtbot, window, stage):
    def after(key):
        press(key)
        morphed = window.session.morphing
        qtbot.waitUntil(lambda: not (window.playback.playing or window.session.morphing))
        stage = window.presenter.stage
        return stage.options.title, stage.figure.step, stage.options.revealed, morphed

    assert stage.isFullScreen() and stage.options.caption == "It needs 3,831 steps."
    assert [after("PgDown") for _ in range(8)] == [
        ("Raw", 3, True, False),
        ("Scaled", 2, True, True),
        ("Scaled", 3, True, False),
        ("Scaled", 4, True, False),
        ("Bold", 0, False, True),
        ("Bold", 2, True, False),
        ("Both", 60, True, True),
        ("Both", 60, True, False),
    ]
    assert [after("PgUp")[:3] for _ in range(2)] == [("Bold", 2, True), ("Bold", 0, False)]
    assert verdicts(stage) == ["What will happen?"]
    press("Esc")
    assert window.presenter.stage is None
    qtbot.waitUntil(window.isActiveWindow)
    assert after("F5")[:3] == ("Bold", 0, False)
    assert window.presenter.stage is not stage
    stage = window.presenter.stage
    qtbot.waitUntil(stage.hasFocus)
    press(".")
    assert picture(stage).max() == 0
    assert after("PgDown")[:3] == ("Bold", 0, False) and picture(stage).mean() > 200
    backwards = [after("PgUp")[:2] for _ in range(6)]
    assert backwards == [
        ("Scaled", 4),
        ("Scaled", 3),
        ("Scaled", 2),
        ("Raw", 3),
        ("Raw", 0),
        ("Raw", 0),
    ]


def test_a_question_from_the_hall_and_the_way_back(qtbot, window, stage):
    prepared = plots(stage)[0].plotted.run.alpha
    press("A", "I")
    assert (plots(stage)[0].plotted.run.alpha, plots(stage)[0].plotted.run.steps) == (0.03, 10)
    assert "R returns" in stage.options.note
    press("R")
    assert plots(stage)[0].plotted.run.alpha == prepared and not stage.options.note


def test_a_focused_field_swallows_no_clicker_key_and_the_overlay_hides(qtbot, window, stage):
    hover(stage, (300, stage.height() - 5))
    type_into(stage.overlay.alpha.main.field, "0.002")
    assert plots(stage)[0].plotted.run.alpha == 0.002
    stage.overlay.alpha.main.field.setFocus()
    press(".")
    assert stage.blank
    press(".")
    stage.bring_overlay()
    stage.overlay.iterations.field.setFocus()
    press("PgDown")
    assert window.playback.playing and not stage.overlay.isVisible()
    hover(stage, (310, stage.height() - 5))
    assert stage.overlay.isVisible()
    qtbot.waitUntil(lambda: not stage.overlay.isVisible())


def test_the_controls_cover_nothing_and_pointing_moves_nothing(stage):
    def foot():
        return max(panel.rect.bottom() for panel in stage.figure.panels)

    whole = foot()
    hover(stage, (300, 400))
    assert stage.signpost.isVisible() and not stage.overlay.isVisible() and foot() == whole
    hover(stage, (300, stage.height() - 5))
    assert stage.overlay.isVisible() and foot() <= stage.overlay.y() < whole
    above = foot()
    click(stage, plots(stage)[0].rect.center().toTuple())
    assert foot() == above
    press("PgDown")
    assert not stage.overlay.isVisible() and foot() == whole


@pytest.mark.parametrize(("on", "back"), [("Right", "Left"), ("Space", "Up"), ("Enter", "Left")])
def test_every_kind_of_clicker_changes_the_slide(window, stage, on, back):
    press(on, on, on)
    assert (window.deck.index, window.playback.step) == (1, 2)
    press(back)
    assert (window.deck.index, window.playback.step) == (0, 3)
    press("Ctrl+Left")
    assert (window.deck.index, window.playback.step) == (0, 2)
    press(":")
    assert stage.blank


def test_a_number_and_enter_jump_and_the_overview_picks_a_slide(window, stage):
    assert stage.options.number == "1 / 4"
    press("3")
    assert stage.options.number == "Go to 3 / 4" and not window.session.scene.display.side_view.name
    press("Return")
    assert (stage.options.number, stage.options.revealed) == ("3 / 4", False)
    press("9", "Return", "1", "Esc")
    assert stage.options.number == "3 / 4"
    press("V", "Left", "Return")
    assert stage.options.title == "Scaled" and stage.overview is None
    press("V")
    overview = stage.overview
    click(overview.viewport(), overview.visualItemRect(overview.item(3)).center().toTuple())
    press("V", "Esc")
    assert stage.options.title == "Both" and window.presenter.stage is stage and stage.hasFocus()


def test_a_prediction_is_typed_on_the_stage_below_the_words(qtbot, window, stage):
    window.commands["view predict"].trigger()
    hover(stage, (300, stage.height() - 5))
    type_into(stage.overlay.side_view.queries[0], "1234")
    assert window.session.scene.display.side_view.query[0] == 1234
    overlay = stage.overlay
    qtbot.waitUntil(lambda: overlay.height() >= overlay.minimumSizeHint().height())
    assert stage.height() > overlay.geometry().bottom() > overlay.y() > 0.75 * stage.height()


def test_a_change_of_screens_builds_the_stage_anew_at_the_same_place(qtbot, window, stage):
    press("3", "Return", ".")
    QApplication.instance().screenAdded.emit(window.screen())
    qtbot.waitUntil(lambda: window.presenter.stage is not stage)
    new = window.presenter.stage
    assert new.isFullScreen() and new.blank and new.options.title == "Bold"
    new.close()
    assert not window.presenter.presenting and window.view.isVisible()


@pytest.mark.parametrize("motion", ["play", "step", "still"])
@pytest.mark.parametrize("ask", [False, True])
def test_clicking_agrees_with_the_exports_both_ways(window, motion, ask):
    callouts = tuple(Callout("here", (0.0, 0.0, 0.0), click=click) for click in (0, 1, 3))
    slide = Slide(scene_of(), first=1, last=3, motion=motion, ask=ask, callouts=callouts)
    window.document.open(Lecture((slide,)))
    wanted = [(s.step, s.revealed, 1 + (s.clicks > 0) + (s.clicks > 1)) for s in stops(slide, 60)]

    def after(*keys):
        press(*keys)
        if window.playback.playing:
            press("PgDown")  # which skips to where it would stop
        return window.playback.step, window.view.options.revealed, len(window.view.options.callouts)

    assert [after(), *(after("PgDown") for _ in wanted[1:])] == wanted and window.deck.at_end
    assert [after("PgUp") for _ in wanted[1:]] == wanted[-2::-1]


def test_the_spotlight_and_the_text_size(stage):
    unit = stage.figure.style.unit
    press("Ctrl+Up")
    assert stage.figure.style.unit > 1.1 * unit
    plain = picture(stage)
    press("O")
    hover(stage, (200, 300))
    lit = picture(stage)
    np.testing.assert_array_equal(lit[280:320, 180:220], plain[280:320, 180:220])
    assert lit[:, 500:].mean() < 0.6 * plain[:, 500:].mean()


def test_presenting_works_with_no_slides(qtbot, window):
    press("Home", "F5")
    qtbot.waitUntil(window.presenter.stage.hasFocus)
    press("PgDown", "PgDown")
    assert window.presenter.stage.figure.step == 60


def test_the_strip_appears_with_a_slide_and_every_edit_can_be_undone(qtbot, window):
    assert window.slide_bar is None
    add_slides(window, "one", "two", "three")
    bar, history = window.slide_bar, [titles(window)]
    qtbot.waitUntil(lambda: bar.thumbnails.picture(0) is not None)
    click(bar.thumbnails.viewport(), (60, 40))
    assert plots(window.view)[0].plotted.run.steps == 100 and window.view.options.title == "one"
    drop = QDropEvent(QPointF(390, 40), Qt.DropAction.MoveAction, None, LEFT, PLAIN)
    for act in (
        lambda: bar.thumbnails.dropEvent(drop),
        lambda: press("Ctrl+Shift+D"),
        lambda: press("Ctrl+PgUp", "Ctrl+PgUp"),
        lambda: click(bar.buttons["delete slide"]),
    ):
        act()
        history.append(titles(window))
    assert history[1:] == [
        ["two", "three", "one"],
        ["two", "three", "one", "one"],
        ["two", "one", "three", "one"],
        ["two", "three", "one"],
    ]
    press(*["Ctrl+Z"] * 5)
    assert titles(window) == history[0]
    press(*["Ctrl+Z"] * 20)
    assert not bar.isVisible()


def test_a_slide_keeps_its_range_and_takes_an_update(window):
    press("Home", "Right", "Right", "Ctrl+M", "Return")
    editor = window.slide_bar.editor
    click(editor.tabs["Figure"])
    choose(editor.figure.motion, "Click steps")
    type_into(editor.figure.first, "1")
    click(editor.tabs["Question"])
    click(editor.question.ask)
    slide = window.deck.slide
    assert (slide.first, slide.last, slide.motion, slide.ask) == (1, 2, "step", True)
    press("A", "Ctrl+Shift+M")
    assert window.deck.slide.scene.alphas == (("gd", "none", 0.03),)


def test_closing_asks_about_unsaved_work(qtbot, window, tmp_path):
    add_slides(window, "kept")
    answer_next_question(QMessageBox.StandardButton.Cancel)
    assert not window.close()
    window.document.path = tmp_path / "lecture.descent"
    answer_next_question(QMessageBox.StandardButton.Save)
    assert window.close()
    assert [slide.title for slide in load_lecture(tmp_path / "lecture.descent").slides] == ["kept"]


def test_a_crash_loses_nothing_and_a_live_window_keeps_its_own_copy(qtbot, window, tmp_path):
    folder = window.preferences.folder / "recovery"
    add_slides(window, "precious")
    qtbot.waitUntil(
        lambda: any(b"precious" in p.read_bytes() for p in folder.glob("[!.]*.descent"))
    )
    assert Recovery(folder).adopt_orphan() is None
    (copy,) = folder.glob("*.descent")
    (folder / "left-by-a-crash.descent").write_bytes(copy.read_bytes())
    answer_next_question(QMessageBox.StandardButton.Discard)
    window.commands["close lecture"].trigger()
    window.document.keep_for_recovery()
    window.document.recover()
    assert titles(window) == ["precious"] and window.document.unsaved


def test_newer_data_goes_into_every_slide(qtbot, window):
    for text in ("x\ty\n1\t2\n2\t4\n4\t8\n", "x\ty\n1\t5\n2\t10\n4\t20\n"):
        window.opener.open(text)
        settle(qtbot, window)
        if not window.deck.slide:
            add_slides(window, "first", "second")
    window.commands["refresh slides"].trigger()
    window.deck.pick(0)
    assert window.session.scene.iterations == 100
    assert plots(window.view)[0].plotted.scaled_cost.objective.minimum[1] == pytest.approx(5)


def test_opening_a_file_brings_back_what_a_crash_left_of_it(window, tmp_path):
    path, saved = tmp_path / "week2.descent", Slide(scene_of(), "saved")
    crashed = Recovery(window.preferences.folder / "recovery")
    crashed.keep(Lecture((Slide(scene_of(), "newer"),)), path)
    del crashed  # which frees its lock, as the end of its process would
    window.document.open(Lecture((saved,)), tmp_path / "other.descent")
    assert titles(window) == ["saved"]
    window.document.open(Lecture((saved,)), path)
    assert titles(window) == ["newer"] and window.document.unsaved
    press("Ctrl+Z")
    assert titles(window) == ["saved"]


def test_no_control_gives_a_question_away(window):
    window.document.open(Lecture((Slide(scene_of("--alpha 0.02"), ask=True),)))
    slider = window.sidebar.alpha.main.slider
    assert not slider.marks.limit and not window.sidebar.data.hint.isVisible()
    press("PgDown")
    assert slider.marks.limit == "diverges" and window.sidebar.data.hint.isVisible()


def test_reopening_the_open_file_and_saving_keeps_the_saved_work(qtbot, window, tmp_path):
    path = tmp_path.resolve() / "week2.descent"
    window.document.open(Lecture((Slide(scene_of(), "old"),)), path)
    on_disk = window.deck.lecture
    add_slides(window, "new")
    answer_next_question(QMessageBox.StandardButton.Save)
    window.document.open(on_disk, path)
    assert titles(window) == [slide.title for slide in load_lecture(path).slides] == ["old", "new"]


def test_closing_a_lesson_keeps_data_opened_during_it(qtbot, window):
    window.document.open(Lecture((Slide(scene_of()),)), lesson="step")
    window.opener.open("x\ty\n1\t2\n2\t4\n4\t9\n")
    settle(qtbot, window)
    click(window.slide_bar.close_button)
    assert window.session.scene.title == "Pasted cells"


def test_going_to_another_slide_keeps_redo_and_what_was_half_typed(window):
    window.document.open(
        Lecture(tuple(Slide(scene_of(o), motion="still") for o in ("", "--alpha 0.001")))
    )
    click(window.slide_bar.editor.tabs["Figure"])
    field = window.slide_bar.editor.figure.last
    click(field)
    QTest.keyClicks(field, "7")
    press("PgDown")
    assert [slide.last for slide in window.deck.lecture.slides] == [7, None]
    window.session.history.undo()
    window.deck.pick(1)
    assert window.session.history.canRedo()


def test_slow_numbers_in_a_caption_arrive_later(qtbot, window, monkeypatch):
    monkeypatch.setattr("explorer.window.session.PATIENCE", 0)
    scene = scene_of("--scaling zscore --optimizer sgd --iterations 20000")
    window.document.open(Lecture((Slide(scene, caption="Raw: {raw steps}."),)))
    assert window.deck.words.worded(window.deck.slide).caption == "Raw: …."
    qtbot.waitUntil(lambda: window.view.options.caption == "Raw: 20,000 steps.", timeout=20_000)


def test_next_can_be_clicked_and_stays_put_as_the_controls_grow(qtbot, window, stage):
    hover(stage, (300, stage.height() - 5))
    (onward,) = (each for each in stage.overlay.findChildren(QToolButton) if each.text() == "Next")
    click(onward)
    assert window.playback.playing
    place, height = onward.mapTo(stage, onward.rect().center()), stage.overlay.height()
    press("C")
    qtbot.waitUntil(lambda: stage.overlay.height() > height)
    stage.overlay.layout().activate()
    assert (onward.mapTo(stage, onward.rect().center()) - place).manhattanLength() < 8
