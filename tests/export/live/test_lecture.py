"""A lecture's page in Chromium: slides, questions, challenges and users' words."""

import pytest
from msgspec.structs import replace

from explorer.export.live import document
from explorer.lecture.slide_parts import Callout, Choice, Parts, Question
from explorer.lecture.slides import Lecture, Slide
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.sources import sample_scene
from tests.export.helpers import difference, export, opened
from tests.export.live.reader import all_text
from tests.export.live.test_scene import ALIKE, AMOUNT, PHONE, SIZE

SCENE = replace(sample_scene(), iterations=3)
COST = resolve(SCENE).main_runs[0].scaled_cost
START = tuple(resolve(SCENE).main_runs[0].run.start.tolist())
BEST = tuple(COST.scaling.to_original(COST.objective.minimum).tolist())
MARKUP = "</script><img src=x onerror=alert(1)> &amp; <b>"
CARDS = Question((Choice("Straight", "Look again."), Choice("Zigzag", "Across it.", right=True)))
PLACES = Question((Choice("", "That is the start.", True, START),), elsewhere="Far off.")
LECTURE = Lecture(
    (
        Slide(
            SCENE, MARKUP, MARKUP, "A private note.", parts=Parts(frozenset({"contours", "cost"}))
        ),
        Slide(
            SCENE,
            "Steps",
            r"The rule is $\theta - \alpha \frac{\partial J}{\partial \theta}$.",
            motion="step",
            last=2,
            callouts=(Callout("Bottom", BEST, click=1),),
        ),
        Slide(SCENE, "Cards", "Which way?", ask=True, answer="It bounces.", question=CARDS),
        Slide(SCENE, "Places", "Click the start.", ask=True, question=PLACES),
        Slide(SCENE, "Quick", "Be quick.", goal_steps=20, hint="Scale it.", explanation="Round."),
        Slide(SCENE, "By hand", "Drag the start.", goal_cost=900, explanation="It is the star."),
    )
)


@pytest.fixture(scope="module")
def page(qapp, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(document, "_WORK", 0)  # one α a slide, which is quick
        return export(tmp_path_factory.mktemp("live") / "lecture.html", lecture=LECTURE)[0]


def test_markup_stays_text_and_the_notes_stay_out(visit, page):
    reader = visit(page)
    assert reader.tab.title() == MARKUP
    assert reader.drawn.count("onerror=alert(1)>") == 2
    assert MARKUP in reader.find("option").first.text_content()
    reader.wait_for_text("#words", MARKUP)
    assert not reader.find("img").count() and not reader.slider(AMOUNT).is_visible()
    assert "Which" in all_text(page) and "private" not in all_text(page)


def test_keys_go_click_by_click_and_a_formula_is_as_in_the_png(visit, page, tmp_path):
    reader = visit(page)
    reader.press("ArrowRight")
    reader.wait_for_text("#picture", "Steps")
    for step, key in enumerate(("PageDown", "Space", "ArrowRight")):
        assert f"step {step} of 3" in reader.drawn and "Bottom" not in reader.drawn
        reader.press(key)
    export(tmp_path / "a.png", *SIZE, "--slide", "2", lecture=LECTURE)
    assert difference(reader.picture(), opened(tmp_path / "a.png")) < ALIKE
    reader.wait_for_text("#words", "Bottom")
    reader.press("PageUp")
    assert "Bottom" not in reader.drawn


def test_a_question_gives_feedback_and_keeps_its_answer_until_revealed(visit, page):
    reader = visit(page)
    reader.go_to(3)
    assert reader.slider(AMOUNT).is_disabled()
    reader.click("Straight")
    assert "Look again." in reader.drawn
    reader.wait_for_text("#words", "Not quite. Look again.")
    reader.press("Tab", "Enter")
    reader.wait_for_text("#words", "Right. Across it.")
    assert "bounces" not in reader.drawn and reader.find("[role=status]").text_content() == ""
    reader.click("Reveal")
    reader.wait_for_value("Step", "3")
    assert "It bounces." in reader.drawn
    reader.wait_for_text("[role=status]", "needs")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["wide", "phone"])
def test_a_place_is_chosen_on_the_plot(visit, page, device):
    reader = visit(page, **device)
    reader.go_to(4)
    label = reader.find("#picture text").filter(has_text="start").last.bounding_box()
    plot = reader.find(".plot").bounding_box()
    point = reader.tab.touchscreen.tap if device else reader.tab.mouse.click
    point(plot["x"] + 5, plot["y"] + 5)
    assert "Far off." in reader.drawn
    pin = reader.find("#pin path").first.bounding_box()
    assert pin["x"] < plot["x"] + 5 < pin["x"] + pin["width"]
    # The start lies just beside its label, on one side or the other.
    feedback = []
    for x in (label["x"] - 6, label["x"] + label["width"] + 6):
        point(x, label["y"] + label["height"] / 2)
        feedback.append("That is the start." in reader.drawn)
    assert any(feedback)


def test_a_challenge_has_a_hint_and_can_be_solved_and_reset(visit, page):
    reader = visit(page)
    reader.go_to(5)
    assert "Not yet" in reader.drawn and "Scale it." not in reader.drawn
    reader.click("Hint")
    assert "Scale it." in reader.drawn
    reader.slider(AMOUNT).fill("1")
    assert "Solved" in reader.drawn and "Round." in reader.drawn
    reader.click("Reset")
    assert "Not yet" in reader.drawn and reader.value(AMOUNT) == "0% scaled"


def test_a_challenge_that_needs_the_window_is_told_and_not_asked(visit, page):
    reader = visit(page)
    reader.go_to(6)
    assert "It is the star." in reader.drawn and "Drag" not in all_text(page)


def test_words_about_another_run_are_marked_as_such(visit, page):
    reader = visit(page)
    reader.go_to(2)
    assert "Changed" not in reader.drawn
    reader.slider(AMOUNT).press("End")
    assert "Changed from the slide." in reader.drawn
