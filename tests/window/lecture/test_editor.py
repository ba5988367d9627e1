"""All that a slide can hold is written in the editor, and can be undone."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from explorer.lecture.clicks import stops
from explorer.lecture.file import load_lecture, save_lecture
from explorer.lecture.slide_parts import Callout, Choice, Question
from explorer.lecture.slides import Lecture, Slide
from explorer.scene import edits
from tests.figures.painting import scene_of
from tests.window.acting import choose, click, drag, plots, press, type_into


@pytest.fixture
def editor(window):
    press("Ctrl+M", "Return")
    return window.slide_bar.editor


def write(*texts):
    """Into the focused field and those that Tab leads to."""
    for place, text in enumerate(texts):
        press(*["Tab"][:place])
        QTest.keyClicks(QApplication.focusWidget(), text)


def undo(window, times=1):
    for _ in range(times):
        window.commands["undo"].trigger()


def test_a_caption_has_lines_and_the_figure_keeps_most_of_the_window(window, editor):
    click(editor.words.caption.viewport())
    write("one")
    press("Return")
    write("two")
    assert window.view.options.caption == "one\ntwo"
    undo(window)
    assert window.deck.slide.caption == editor.words.caption.toPlainText() == ""
    for tab in editor.tabs.values():
        click(tab)
        assert window.size().toTuple() == (1280, 720) and window.view.height() > 0.63 * 720


def test_parts_are_hidden_and_texts_overwritten(window, editor):
    click(editor.tabs["Figure"])
    page = editor.figure
    page.parts["verdict"].trigger()
    choose(page.which, "The name across")
    type_into(page.text, "slope")
    parts = window.view.options.parts
    assert (parts.hidden, parts.texts) == ({"verdict"}, (("x", "slope"),))
    click(page.alone)
    assert not plots(window.view) and len(stops(window.deck.slide, 60)) == 1
    click(page.alone)
    type_into(page.text, "")
    assert plots(window.view) and window.deck.slide.parts.texts == ()
    undo(window, 3)
    assert window.deck.slide.parts == parts


def test_a_label_is_pinned_dragged_delayed_and_deleted(window, editor):
    view, page, start = window.view, editor.labels, window.session.scene.start
    click(editor.tabs["Labels"])
    click(page.add)
    plot = plots(view)[0]
    at = np.array(plot.axes.area.center().toTuple()).round()
    click(view, at)
    write("valley")
    (label,) = window.deck.slide.callouts
    scaled = plot.plotted.scaled_cost.scaling.from_original(np.array(label.theta))
    np.testing.assert_allclose(plot.axes.pixels(scaled[plot.plotted.plane.axes]), at, atol=0.01)
    assert label.text == "valley"

    click(editor.tabs["Words"])
    unit = view.figure.style.unit
    words = at + np.array(label.offset) * unit
    drag(view, words + np.array([(0, 0), (-20, 10), (-40, 60)]))
    (moved,) = window.deck.slide.callouts
    np.testing.assert_allclose(np.subtract(moved.offset, label.offset) * unit, (-40, 60), atol=0.2)
    assert moved.theta == label.theta and window.session.scene.start == start
    choose(page.click, "On click 1")
    assert window.deck.slide.callouts[0].click == 1
    view.setFocus()
    press("Del")
    assert not window.deck.slide.callouts
    undo(window, 3)
    assert window.deck.slide.callouts == (label,)


def test_escape_ends_the_asking_for_a_place(window, editor):
    click(editor.tabs["Labels"])
    click(editor.labels.add)
    press("Esc")
    click(window.view, plots(window.view)[0].star)
    assert not window.deck.slide.callouts and editor.labels.isVisible()


def test_a_question_with_choices(window, editor):
    click(editor.tabs["Question"])
    page = editor.question
    for texts in (("Yes", "Good"), ("No", "Look again")):
        click(page.add_choice)
        write(*texts)
    click(page.right)
    slide = window.deck.slide
    assert slide.ask and window.view.options.chosen == 1 and not page.add_place.isEnabled()
    assert slide.question == Question((Choice("Yes", "Good"), Choice("No", "Look again", True)))
    click(page.delete)
    click(page.delete)
    assert window.deck.slide.question is None
    undo(window, 2)
    assert window.deck.slide == slide


def test_a_question_with_a_place_by_keyboard(window, editor):
    click(editor.tabs["Question"])
    page = editor.question
    click(page.add_place)
    press("Right", "Up", "Return")
    write("There")
    choose(page.radius, "Roughly")
    choose(page.which, "Anywhere else")
    type_into(page.feedback, "No")
    question = window.deck.slide.question
    (place,) = question.choices
    assert (place.feedback, place.radius, question.elsewhere) == ("There", 0.16, "No")
    assert len(place.theta) == 3 and place.right
    window.view.come_to_rest()
    assert "Not quite. No" in window.view.accessibleDescription()


def test_a_challenge(window, editor):
    click(editor.tabs["Challenge"])
    page = editor.challenge
    choose(page.kind, "Converge")
    type_into(page.goal, "25")
    press("Tab")
    write("Scale", "Round bowls")
    slide = window.deck.slide
    assert (slide.goal_steps, slide.hint, slide.explanation) == (25, "Scale", "Round bowls")
    window.view.come_to_rest()
    said = window.view.accessibleDescription()
    assert "Not yet" in said and "cures" not in said and page.numbers.isVisible()
    type_into(page.goal, "many")
    assert window.deck.slide == slide and window.banner.isVisible()
    press("Esc")
    choose(page.kind, "Start where")
    assert window.deck.slide.goal_steps is None and window.view.options.note.startswith("Not yet")


def test_an_open_question_hides_its_answer_and_notes_in_the_editor(window):
    question = Question((Choice("Yes", "secret", True),))
    slide = Slide(scene_of(), notes="secret", answer="secret", ask=True, question=question)
    window.document.open(Lecture((slide,)))
    editor = window.slide_bar.editor

    def secrets():
        found = 0
        for tab in editor.tabs.values():
            click(tab)
            lines = [e.text() for e in editor.findChildren(QLineEdit) if e.isVisible()]
            boxes = [e.toPlainText() for e in editor.findChildren(QPlainTextEdit) if e.isVisible()]
            found += (lines + boxes).count("secret")
        return found

    assert secrets() == 0
    click(editor.reveal)
    assert secrets() == 3


def test_a_slide_updated_to_another_model_still_saves_and_opens(window, tmp_path):
    theta = (1.0, 2.0, 3.0)
    places = Question((Choice(theta=theta),))
    slide = Slide(scene_of(), ask=True, question=places, callouts=(Callout("Here", theta),))
    window.document.open(Lecture((slide,)))
    window.session.edit("model", lambda scene: edits.with_inputs(scene, degree=2))
    press("Ctrl+Shift+M")
    assert window.banner.isVisible()
    save_lecture(window.deck.lecture, tmp_path / "a.descent")
    (opened,) = load_lecture(tmp_path / "a.descent").slides
    assert opened.scene.inputs.degree == 2 and not opened.places
    undo(window)
    assert window.deck.slide == slide


def test_a_hidden_verdict_is_neither_spoken_nor_marked_on_the_slider(window, editor):
    def told():
        window.view.come_to_rest()
        return window.view.accessibleDescription(), window.sidebar.alpha.main.slider.marks.limit

    type_into(editor.words.title, r"On $\alpha$")
    assert window.slide_bar.thumbnails.item(0).text() == "1  On α"
    said, limit = told()
    assert "steps" in said and limit
    editor.figure.parts["verdict"].trigger()
    assert told() == ("On α", None)


def test_parts_are_unticked_in_one_visit_and_no_click_plays_an_unseen_run(window, editor):
    click(editor.tabs["Figure"])
    menu = editor.figure.shown.menu()
    menu.popup(window.pos())
    for key in ("path", "cost"):
        assert len(stops(window.deck.slide, 60)) == 2 and menu.isVisible()
        click(menu, np.array(menu.actionGeometry(editor.figure.parts[key]).center().toTuple()))
    menu.close()
    assert len(stops(window.deck.slide, 60)) == 1
