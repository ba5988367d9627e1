"""The built-in lessons in the window, on a screen of 1366×768."""

import numpy as np
import pytest

from explorer.figures.contours.curve_panel import CurvePanel
from explorer.figures.slide.words import WordsPanel
from explorer.figures.typeset.boxes import Setter
from explorer.figures.typeset.forms import Page
from explorer.lecture.course import lesson, lessons
from explorer.lecture.slides import Lecture
from tests.figures.painting import panels_of
from tests.lecture.course_facts import SLIDES
from tests.window.acting import choose, click, press, settle, slide, type_into, unfolded


@pytest.fixture
def laptop(window):
    window.resize(1366, 700)  # the screen less a title bar and a task bar
    return window


def take(qtbot, window, *slides):
    window.document.open(Lecture(slides, for_students=True))
    settle(qtbot, window)
    window.view.setFocus()


def drag_alpha_until_solved(window):
    for share in np.arange(0.55, 0.8, 0.004):
        slide(window.sidebar.alpha.main.slider, share)
        if window.view.options.note_is_success:
            return


def typed_alpha(text):
    return lambda window: type_into(window.sidebar.alpha.main.field, text)


def whiten(window):
    choose(window.sidebar.scaling.method, "whiten")


def keys(*names):
    return lambda window: press(*names)


WAYS = [
    ("a single step", [keys("A", "A")]),
    ("a single step", [drag_alpha_until_solved]),
    ("under 8 steps", [typed_alpha("0.6")]),
    ("under 8 steps", [drag_alpha_until_solved]),
    ("under 10 steps", [keys("S"), keys("A")]),
    ("under 10 steps", [lambda w: click(w.sidebar.scaling.switch), drag_alpha_until_solved]),
    ("under 4 steps", [whiten, typed_alpha("1")]),
    ("under 4 steps", [whiten, drag_alpha_until_solved]),
    ("solve it yourself", [lambda w: type_into(unfolded(w, "start").start, "4.5")]),
    ("a cubic in under 30 steps", [whiten]),
    ("under 150 steps", [lambda w: choose(unfolded(w, "optimizer").choice, "Momentum")]),
]


@pytest.mark.parametrize(("title", "actions"), WAYS)
def test_a_challenge_is_solved_by_mouse_or_keyboard(qtbot, laptop, title, actions):
    take(qtbot, laptop, SLIDES[f"Challenge: {title}"])
    for action in actions:
        assert not laptop.view.options.note_is_success
        action(laptop)
        settle(qtbot, laptop)
    assert laptop.view.options.note_is_success, laptop.view.options.note


def test_the_minimum_that_is_to_be_worked_out_cannot_be_clicked(qtbot, laptop):
    take(qtbot, laptop, SLIDES["Challenge: solve it yourself"])
    area = panels_of(laptop.view.figure, CurvePanel)[0].axes.area
    start = laptop.session.scene.start
    click(laptop.view, (area.right() - 2, area.bottom() - 20))
    assert start < laptop.session.scene.start < (4,) and not laptop.view.options.note_is_success
    assert laptop.slide_bar.guide.line.text().startswith("Type your answer into Start")


def test_controls_appear_as_the_course_goes_on_and_the_figure_stays_in_place(qtbot, laptop):
    titles = "A line with two numbers", "One step", "Read the shape", "Z-scores free θ₀"
    take(qtbot, laptop, *(SLIDES[title] for title in titles))
    sidebar, transport = laptop.sidebar, laptop.transport
    controls = {
        "alpha": sidebar.alpha,
        "scaling": sidebar.scaling,
        "recipe": sidebar.sections["recipe"],
        "play": transport.buttons["play"],
        "solved": transport.intercept["solved"],
        "log": transport.viewing["log_cost"],
        "tab": laptop.toolbar.buttons["view fit"],
    }

    def in_sight():
        settle(qtbot, laptop)
        return " ".join(name for name, control in controls.items() if control.isVisible())

    seen, places = [], set()
    for index in range(len(titles)):
        laptop.deck.go_to(index)
        seen.append(in_sight())
        places.add(laptop.view.geometry().getRect())
    assert seen == ["", "alpha play", "alpha", "alpha scaling play solved"] and len(places) == 1
    click(laptop.toolbar.buttons["add slide"])  # which makes it a lecture
    assert in_sight() == "alpha scaling play solved log tab"


@pytest.mark.parametrize("name", lessons())
def test_the_words_are_large_and_no_formula_is_dropped(qtbot, laptop, name):
    take(qtbot, laptop, *lesson(name).slides)
    for index, each in enumerate(lesson(name).slides):
        laptop.deck.go_to(index)
        settle(qtbot, laptop)
        laptop.view.grab()
        (words,) = panels_of(laptop.view.figure, WordsPanel)
        assert words.caption.pixels >= 15, each.title
        for page in panels_of(laptop.view.figure, Page):
            setter = Setter(page.em, page.area.width(), page.style.notation)
            whole = [box for block in page._form.blocks(setter, 0, 0) for box in block.leaves(0, 0)]
            assert len(page.fixed) + len(page.blanks) == len(whole), each.title
