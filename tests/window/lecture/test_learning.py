"""Taking a lesson: questions, challenges and the course. The lessons here are the tests' own."""

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from explorer.figures.slide.words import WordsPanel
from explorer.lecture import course
from explorer.lecture.slide_parts import Choice, Question
from explorer.lecture.slides import Lecture, Slide
from explorer.options import Options, opening
from explorer.scene.resolve.pipeline import resolve
from tests.export.helpers import as_pillow
from tests.figures.painting import panels_of, scene_of
from tests.window.acting import click, hover, plots, press, settle

CHOICES = Question((Choice("Slower", "No."), Choice("It blows up", "Yes.", True)))


def take(window, *slides):
    window.document.open(Lecture(slides, for_students=True))


def asking(question):
    return Slide(scene_of("--scaling zscore"), "Guess", "Well?", ask=True, question=question)


def where_is_the_minimum():
    cost = resolve(scene_of("--scaling zscore")).main_runs[0].scaled_cost
    theta = cost.scaling.to_original(cost.objective.minimum)
    return asking(Question((Choice("", "There.", True, tuple(theta.tolist())),), "No."))


def minimum_in(view):
    (plot,) = plots(view)
    return plot.axes.pixels(plot.plotted.scaled_cost.objective.minimum[plot.plotted.plane.axes])


def pixel_of_choice(view, wanted):
    grid = np.mgrid[0 : view.width() : 16, 0 : view.height() : 8].reshape(2, -1).T.astype(float)
    return np.median([each for each in grid if view.figure.choice_at(each) == wanted], axis=0)


@pytest.mark.parametrize("how", ["mouse", "B", "2"])
def test_a_question_waits_for_its_answer(window, how):
    take(window, asking(CHOICES), Slide(scene_of(), "The answer"))
    view, bar = window.view, window.slide_bar
    press("PgDown", "Space", "Right", "End")
    assert (view.options.revealed, window.playback.step, window.playback.playing) == (
        False,
        0,
        False,
    )
    assert "Answer first" in bar.guide.line.text() and "answer" not in bar.thumbnails.item(1).text()
    if how == "mouse":
        click(view, pixel_of_choice(view, 1))
    else:
        press(how)
    assert (view.options.revealed, view.options.chosen) == (True, 1) and window.playback.playing
    press("PgUp")
    assert (view.options.revealed, view.options.chosen) == (False, None)


def test_a_place_is_clicked_and_the_start_stays(qtbot, window):
    take(window, where_is_the_minimum())
    settle(qtbot, window)
    view, plot = window.view, plots(window.view)[0]
    hover(view, minimum_in(view))
    assert view.reading is None
    click(view, plot.axes.area.topLeft().toTuple() + np.array([9, 9]))
    assert view.options.revealed and view.options.chosen is None and view.options.guess
    press("PgUp")
    click(view, minimum_in(view))
    assert view.options.chosen == 0 and window.deck.as_prepared


def steer_to(window, pixel):
    press("Right")
    across, down = (pixel - window.slide_bar.answering.cursor.geometry().center().toTuple()) / 12
    press(*["Right" if across > 0 else "Left"] * round(abs(across)))
    press(*["Down" if down > 0 else "Up"] * round(abs(down)), "Return")


def test_a_place_and_a_start_are_found_by_keyboard(qtbot, window):
    scene = scene_of("--scaling zscore")
    run = resolve(scene).main_runs[0].run
    goal = Slide(scene, goal_cost=run.cost(0) * 0.999, motion="still")
    take(window, where_is_the_minimum(), goal)
    settle(qtbot, window)
    steer_to(window, minimum_in(window.view))
    assert window.view.options.chosen == 0
    press("PgDown", "PgDown")
    assert window.view.options.note.startswith("Not yet")
    steer_to(window, minimum_in(window.view))
    assert window.view.options.note_is_success


def test_in_the_hall_the_lecturer_clicks_a_choice_or_just_on(qtbot, window):
    take(window, asking(CHOICES))
    press("F5")
    stage = window.presenter.stage
    qtbot.waitUntil(stage.hasFocus)
    press("Right")
    assert (stage.options.revealed, stage.options.chosen) == (True, None)
    press("Left")
    at = pixel_of_choice(stage, 0)
    hover(stage, at)
    assert not stage.overlay.isVisible()
    click(stage, at)
    assert (stage.options.revealed, stage.options.chosen) == (True, 0)


def test_a_challenge_gives_its_hint_and_explains_itself_once_solved(qtbot, window):
    words = {"caption": "Be quick.", "hint": "Scale.", "explanation": "Round bowls\nare\neasy."}
    take(window, Slide(scene_of(), goal_steps=100, **words))
    view = window.view
    assert view.options.answer == "Be quick."
    click(window.slide_bar.guide.hint)
    assert view.options.answer == "Be quick.\nHint: Scale."
    top = plots(view)[0].axes.area.top()
    press("S")
    settle(qtbot, window)
    assert view.options.note_is_success and view.options.answer == words["explanation"]
    assert plots(view)[0].axes.area.top() == top


def test_no_morph_opens_a_challenge_on_its_solution(window):
    scaled = Slide(scene_of("--scaling zscore"), motion="still")
    take(window, scaled, Slide(scene_of(), goal_steps=100))
    amounts = set()
    window.session.changed.connect(lambda: amounts.add(window.session.result.scene.amount))
    press("PgDown")
    assert amounts == {0} and not window.session.morphing


def test_feedback_fades_with_the_other_words(qtbot, window):
    take(window, asking(CHOICES))
    press("A")

    def darkest_under_the_cards():
        settle(qtbot, window)
        (words,) = panels_of(window.view.figure, WordsPanel)
        rect = words.rect.toRect()
        rect.setTop(rect.bottom() - words.caption.pixels)
        return as_pillow(window.view.grab(rect).toImage()).convert("L").getextrema()[0]

    assert darkest_under_the_cards() < 110
    press("I")
    assert darkest_under_the_cards() > 150


def test_a_notice_keeps_clear_of_the_slides_words(qtbot, window):
    take(window, Slide(scene_of(), "Title", "Caption", motion="still"))
    window.banner.tell("News.")
    (words,) = panels_of(window.view.figure, WordsPanel)
    assert words.rect.bottom() < window.banner.y() < window.view.height() - window.banner.height()


def test_the_course_remembers_the_place_ticks_and_leads_on(qtbot, window, monkeypatch):
    titles = {"a": "1. First", "b": "2. Second"}
    made = {
        name: Lecture(tuple(Slide(scene_of(), f"{name}{n}", motion="still") for n in range(3)))
        for name in titles
    }
    monkeypatch.setattr(course, "lessons", lambda: titles)
    monkeypatch.setattr(course, "lesson", made.get)

    def listed_then_taken():
        press("F2")
        lessons = window.course.list
        qtbot.waitUntil(lessons.hasFocus)
        entries = [lessons.model().index(row, 0).data() for row in range(2)]
        press("Return")
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return entries, window.deck.slide.title

    press("A")
    mine = window.session.scene
    assert listed_then_taken() == (["○  1. First", "○  2. Second"], "a0")
    press("PgDown")
    click(window.slide_bar.close_button)
    assert window.session.scene == mine
    assert listed_then_taken() == (["○  1. First (at slide 2)", "○  2. Second"], "a1")
    press("PgDown", "PgDown")
    assert window.deck.slide.title == "b0"
    assert listed_then_taken() == (["✓  1. First", "○  2. Second"], "b0")
    press("PgDown", "PgDown", "PgDown")
    assert window.course.list.model().index(1, 0).data() == "✓  2. Second"
    QApplication.activeModalWidget().close()


def test_in_the_hall_the_keys_answer_with_alt(qtbot, window):
    take(window, asking(CHOICES), where_is_the_minimum())
    press("F5")
    stage = window.presenter.stage
    qtbot.waitUntil(stage.hasFocus)
    press("B")
    assert stage.blank and not stage.options.revealed
    press("B", "Alt+B")
    stage.come_to_rest()
    assert stage.options.chosen == 1 and "Right. Yes." in stage.accessibleDescription()
    press("2", "Return", "Alt+Right", "Alt+Up", "Alt+Return")
    assert stage.options.guess and window.deck.as_prepared


@pytest.fixture
def quiz(window, monkeypatch):
    """A course of one lesson, whose second slide asks a question."""
    first, *rest = (Slide(scene_of(), title, motion="still") for title in ("Start", "Boom", "End"))
    lesson = Lecture((first, asking(CHOICES), *rest))
    monkeypatch.setattr(course, "lessons", lambda: {"quiz": "1. Quiz"})
    monkeypatch.setattr(course, "lesson", lambda _: lesson)
    window.course.open("quiz")
    QApplication.processEvents()
    return window


def click_thumbnail(window, row):
    strip = window.slide_bar.thumbnails
    strip.scrollToItem(strip.item(row))
    click(strip.viewport(), strip.visualItemRect(strip.item(row)).center().toTuple())
    assert window.deck.index == row


def strip_titles(window):
    strip = window.slide_bar.thumbnails
    return [strip.item(row).text()[3:] for row in range(strip.count())]


def test_a_lesson_is_done_once_every_slide_is_seen_and_every_question_answered(quiz):
    for row in (1, 3):
        click_thumbnail(quiz, row)
    assert not quiz.course.is_done("quiz")
    assert "You skipped slide 2." in quiz.slide_bar.guide.line.text()
    click(quiz.slide_bar.close_button)
    quiz.course.open("quiz")
    assert quiz.deck.index == 1
    press("A")
    assert quiz.view.options.chosen == 0 and not quiz.course.is_done("quiz")
    click_thumbnail(quiz, 2)
    assert quiz.course.is_done("quiz") and quiz.course.place("quiz") == 0


def test_a_lesson_that_is_done_reopens_with_its_whole_strip_and_asks_again(quiz):
    press("PgDown", "A")
    for row in (2, 3):
        click_thumbnail(quiz, row)
    click(quiz.slide_bar.close_button)
    quiz.course.open("quiz")
    assert quiz.deck.index == 0 and strip_titles(quiz) == ["Start", "Guess", "Boom", "End"]
    press("PgDown")
    assert quiz.deck.awaits_answer and quiz.course.is_done("quiz")


def test_a_skipped_question_is_not_given_away(quiz):
    click_thumbnail(quiz, 3)
    assert strip_titles(quiz) == ["Start", "", "", "End"]
    press("PgUp", "PgUp")
    assert quiz.deck.index == 1 and not quiz.view.options.revealed
    assert strip_titles(quiz) == ["Start", "Guess", "", ""]
    assert [quiz.slide_bar.thumbnails.is_ahead(row) for row in (1, 2)] == [False, True]
    press("I")
    click_thumbnail(quiz, 0)
    press("Ctrl+Z")
    assert quiz.deck.index == 1 and not quiz.view.options.revealed
    press("B")
    assert strip_titles(quiz) == ["Start", "Guess", "Boom", "End"]


def test_a_dragged_thumbnail_does_not_end_a_lesson(quiz):
    click_thumbnail(quiz, 1)
    how = Qt.DropAction.MoveAction, QMimeData(), Qt.MouseButton.LeftButton
    drop = QDropEvent(QPointF(0, 40), *how, Qt.KeyboardModifier.NoModifier)
    quiz.slide_bar.thumbnails.dropEvent(drop)
    assert quiz.deck.index == 1 and quiz.deck.awaits_answer


def test_the_strip_shows_the_numbers_in_a_title(qtbot, window):
    slides = (Slide(scene_of(f"--iterations {count}"), "After {steps}") for count in (7, 9))
    window.document.open(Lecture(tuple(slides)))
    qtbot.waitUntil(lambda: strip_titles(window) == ["After 7 steps", "After 9 steps"])


def test_a_lesson_opened_by_its_number_is_one_of_the_course(window):
    found = opening(Options(lesson="2"))
    window.document.open(found.lecture, found.path, found.lesson)
    assert window.course.present == list(course.lessons())[1]


def test_the_overview_of_a_lesson_with_numbers_in_its_titles_leads_to_a_slide(qtbot, window):
    take(window, Slide(scene_of(), "After {steps}"), Slide(scene_of(), "With {alpha}"))
    press("F5")
    qtbot.waitUntil(window.presenter.stage.hasFocus)
    press("V", "Right", "Return")
    assert window.deck.index == 1


def test_a_hint_moves_no_plot(qtbot, window):
    take(window, Slide(scene_of(), "Hurry", "Be quick.", goal_steps=100, hint="Scale."))
    settle(qtbot, window)
    area = plots(window.view)[0].axes.area
    press("H")
    assert window.view.options.answer.endswith("Hint: Scale.")
    assert plots(window.view)[0].axes.area == area
