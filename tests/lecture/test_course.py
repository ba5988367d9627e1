"""The rules that the whole course keeps."""

import re
from collections import Counter

import numpy as np
import pytest

from explorer.lecture.captions import worded
from explorer.lecture.challenges import challenge_status
from explorer.lecture.course import lesson, lessons
from explorer.lecture.markup import FORMULA, pieces, plain
from explorer.options import Options, opening
from explorer.scene import edits
from explorer.scene.scene import parameter_count
from tests.lecture.course_facts import SLIDES, Facts, texts_of

QUESTIONS = [title for title, slide in SLIDES.items() if slide.ask]
# Different ways to solve each challenge.
SOLUTIONS = {
    "Challenge: a single step": lambda f: [f.at(0.1), f.but(optimizer="newton")],
    "Challenge: under 8 steps": lambda f: [f.at(0.55), f.at(0.7), f.but(amount=1.0).at(1)],
    "Challenge: under 10 steps": lambda f: [
        f.but(amount=1.0).at(0.6),
        f.but(amount=1.0, method="whiten").at(1.2),
    ],
    "Challenge: under 4 steps": lambda f: [f.but(method="whiten").at(1), f.but(optimizer="newton")],
    "Challenge: solve it yourself": lambda f: [f.but(start=(4.5,)), f.but(start=(4.47,))],
    "Challenge: a cubic in under 30 steps": lambda f: [
        f.but(method="whiten"),
        f.but(optimizer="newton"),
    ],
    "Challenge: under 150 steps": lambda f: [
        f.but(optimizer="momentum"),
        f.but(optimizer="newton"),
    ],
}


def solved(facts):
    return challenge_status(facts.slide, facts.result)[1]


def test_the_released_names_and_numbers_open_the_same_lessons():
    names = ["surface", "step", "alpha", "scaling", "limits", "solution", "curves", "beyond"]
    assert list(lessons()) == names
    for number, name in enumerate(names, 1):
        titles = [[slide.title for slide in lesson(key).slides] for key in (name, str(number))]
        assert titles[0] == titles[1] and set(titles[0]) & set(QUESTIONS)
        assert opening(Options(lesson=str(number))).lesson == name
    assert len(lesson("all").slides) == len(SLIDES)


def test_it_goes_from_one_parameter_to_two_and_then_to_two_features():
    slides = [slide for name in list(lessons())[:4] for slide in lesson(name).slides]
    assert list(dict.fromkeys(parameter_count(slide.scene) for slide in slides)) == [1, 2, 3]


@pytest.mark.parametrize(
    ("part", "word"),
    [("minimum", "minimum"), ("alpha", "learning rate"), ("ratio", " : 1")],
)
def test_a_part_first_shows_no_earlier_than_its_explanation(part, word):
    for slide in SLIDES.values():
        if word in slide.caption:
            return
        assert {part, "contours"} & slide.parts.hidden, slide.title
    pytest.fail("it is never explained")


@pytest.mark.parametrize("title", SLIDES)
def test_every_number_is_filled_in_and_every_formula_is_typeset(title):
    slide = worded(SLIDES[title])
    for text in (*texts_of(slide), slide.notes):
        assert len(FORMULA.findall(text)) == sum(bool(piece.latex) for piece in pieces(text))
        assert not re.search(r"[{}$\\]|endless|unknown|\bover \d|[ =]\?", plain(text))


@pytest.mark.parametrize("title", QUESTIONS)
def test_a_question_has_one_right_answer_and_feedback_on_each(title):
    slide = SLIDES[title]
    choices = slide.question.choices
    assert slide.answer and sum(choice.right for choice in choices) == 1
    assert all(choice.feedback for choice in choices)
    assert slide.question.elsewhere or not choices[0].theta


def test_no_letter_is_right_more_than_half_of_the_time():
    listed = [SLIDES[title].question.choices for title in QUESTIONS]
    places = [[c.right for c in choices].index(True) for choices in listed if not choices[0].theta]
    assert max(Counter(places).values()) <= len(places) / 2


def test_no_earlier_slide_shows_the_run_or_the_star_that_is_asked_about():
    slides = list(SLIDES.values())
    for place, slide in enumerate(slides):
        if not slide.ask:
            continue
        facts, hidden = Facts(slide), slide.parts.hidden
        asks_for_star = slide.question.choices[0].theta and facts.is_right(facts.best)
        asks_for_run = "path" not in hidden and not {"contours", "cost"} <= hidden
        for earlier in slides[:place]:
            shown = {"contours", "minimum", "path"} - earlier.parts.hidden
            same_model = earlier.scene.model == slide.scene.model
            if earlier.scene.title == slide.scene.title and same_model and "contours" in shown:
                assert not (asks_for_star and "minimum" in shown), slide.title
                same = np.array_equal(Facts(earlier).thetas[: len(facts.thetas)], facts.thetas)
                assert not (asks_for_run and same and "path" in shown), slide.title


def test_every_challenge_has_its_solutions_here():
    goals = {title for title, s in SLIDES.items() if (s.goal_steps, s.goal_cost) != (None, None)}
    assert goals == set(SOLUTIONS)


@pytest.mark.parametrize("title", SOLUTIONS)
def test_a_challenge_is_open_and_any_right_solution_counts(title):
    slide = SLIDES[title]
    facts = Facts(slide)
    assert challenge_status(slide, facts.result)[0].startswith("Not yet")
    assert all(map(solved, SOLUTIONS[title](facts)))
    assert slide.hint and slide.explanation and {"reason", "limit"} <= slide.parts.hidden
    if slide.goal_steps is not None:
        assert re.search(rf"under {slide.goal_steps + 1}\b|\bone step\b", slide.caption)


@pytest.mark.parametrize("title", SOLUTIONS)
def test_starting_on_the_star_solves_nothing(title):
    facts = Facts(SLIDES[title])
    if facts.slide.goal_steps is None:
        assert "minimum" in facts.slide.parts.hidden  # and tests/window finds it off the plot
    else:
        assert not solved(facts.but(start=tuple(facts.cost.scaling.to_original(facts.best))))


def test_choosing_whitening_solves_one_challenge_only():
    on_data = [Facts(SLIDES[title]) for title in SOLUTIONS if SLIDES[title].scene.data]
    assert sum(solved(facts.after(edits.with_method, "whiten")) for facts in on_data) == 1


def test_no_word_names_a_colour_since_the_themes_differ():
    colours = "dark|light|pale|bright|orange|green|blue|red|purple|gr[ae]y|black|white"
    for title, slide in SLIDES.items():
        words = " ".join((*texts_of(slide), slide.notes))
        assert not re.search(rf"(?i)\b({colours})(e?r|e?st)?\b", words), title


@pytest.mark.parametrize(
    ("control", "word"),
    [
        ("alpha", "learning rate"),
        ("play", "take the step"),
        ("iterations", "iteration"),
        ("log_cost", "log scale"),
        ("scaling", "called scaling"),
        ("compare", "Both runs"),
        ("intercept", "descends like the weights"),
        ("views", "Features view"),
        ("start", "into Start"),
        ("model", "penalty"),
        ("optimizer", "called an optimizer"),
    ],
)
def test_a_control_first_shows_no_earlier_than_its_explanation(control, word):
    slides = list(SLIDES.values())
    shown = [control in slide.controls for slide in slides].index(True)
    assert [word in slide.caption for slide in slides].index(True) <= shown


def test_a_section_that_is_unfolded_is_in_sight():
    assert all(slide.unfold in {"", *slide.controls} for slide in SLIDES.values())


def test_any_run_in_the_plot_from_the_slides_start_counts_and_is_named():
    facts = Facts(SLIDES["Challenge: under 150 steps"])

    def status(tried):
        return challenge_status(facts.slide, tried.result)[0]

    newton = facts.but(optimizer="newton")
    steps = f"✓ Solved: {newton.run.steps_needed} steps"
    assert status(newton) == f"{steps}."
    assert status(facts.but(rivals=frozenset({"newton"}))) == f"{steps} for “Newton”."
    pinned = edits.with_pin_flipped(newton.scene).pinned
    assert status(facts.but(pinned=pinned)) == f"{steps} for “pinned”."
    on_the_star = edits.with_pin_flipped(newton.but(start=(1.0, 1.0)).scene).pinned
    assert status(facts.but(pinned=on_the_star)).startswith("Not yet")


def test_the_frame_does_not_tell_which_rate_diverges():
    assert len({slide.scene.display.framed_start for slide in lesson("alpha").slides[:4]}) == 1
