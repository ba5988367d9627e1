"""Formulas and placeholders in a slide's words, judging answers, and checking parts."""

import numpy as np
import pytest

from explorer.errors import InputError
from explorer.lecture.captions import filled, worded
from explorer.lecture.checking import check_parts
from explorer.lecture.markup import has_formulas, pieces, plain
from explorer.lecture.placeholders import NUMBERS
from explorer.lecture.questions import choice_near, feedback_on
from explorer.lecture.slide_parts import Callout, Choice, Parts, Question
from explorer.lecture.slides import Slide
from explorer.scene.resolve.pipeline import resolve
from explorer.text.numbers import readable
from tests.figures.painting import scene_of


@pytest.mark.parametrize(
    "text",
    [
        "$100 to $250",
        "US$ 7, or $5-$6",
        "price ($) and rent ($)",
        r"$\frac{a$ and $x^$ and $\nosuch$ and $\frac{a}$",
        r"$\def\a{\a\a}\a$",
        r"$\left(\rule{1em}{9999999em}\right)$",
        "$" + "{(" * 14 + "x" + ")}" * 14 + "$",
        "$" + "x+" * 400 + "x$",
    ],
)
def test_money_and_broken_or_hostile_formulas_stay_as_typed(text):
    assert not has_formulas(text) and plain(text) == text


def test_formulas_are_found_only_where_they_are_wanted():
    text = r"From $5, $x$ costs \$6: $$y$$"
    assert [(each.latex, each.display) for each in pieces(text) if each.latex] == [
        ("x", False),
        ("y", True),
    ]
    assert plain(text) == "From $5, x costs $6: y"
    assert plain(text, formulas=False) == text and not has_formulas(text, formulas=False)


@pytest.mark.parametrize(
    ("latex", "read"),
    [
        (r"z = \frac{x - \mu}{\sigma}", "z = (x − μ)/σ"),
        (r"\theta_1 := -\sqrt{x^2 + 1,234}", "θ₁ ≔ −√(x² + 1,234)"),
        (r"\frac{1}{2m}\sum_i y^{(i)}", "1/(2m) ∑ᵢ y⁽ⁱ⁾"),
        (r"\arg\min_\theta J", "arg min_θ J"),
    ],
)
def test_a_formula_reads_as_plain_text(latex, read):
    assert plain(f"${latex}$") == read


def test_steps_are_never_said_twice():
    slide = Slide(scene_of("--iterations 1234"))
    for typed, read in {
        "{steps}.": "1,234 steps.",
        "{steps} steps": "1,234 steps",
        "{steps} more iterations": "1,234 more iterations",
        "a {steps}-step run": "a 1,234-step run",
        "after {steps} the steps fade": "after 1,234 steps the steps fade",
        "{steps number} Schritte": "1,234 Schritte",
        "{steps comma} Schritte": "1\u202f234 Schritte",
    }.items():
        assert filled(typed, slide) == read
    assert filled("{ratio} : 1", slide) == filled("{ratio}", slide)


def test_placeholders_and_latex_braces_do_not_clash():
    slide = Slide(scene_of("--alpha 0.005"))
    for typed, read in {
        r"$\alpha = {alpha comma}$": "α = 0,005",
        r"$\frac{{alpha}}{2}$": "(0.005)/2",
        r"$\frac{cost}{rows}$": "(cost)/(rows)",
        r"$\text{steps} \times {rows}$": "steps × 60",
        r"$\text{all {rows} rows}$": "all 60 rows",
        "${rows}–${rows}": "$60–$60",
    }.items():
        assert plain(filled(typed, slide)) == read


def test_the_numbers_are_those_of_the_data_and_the_picture():
    slide = Slide(scene_of("--scaling zscore --alpha 0.5 --start 0 0 0"), last=1)
    rows = resolve(slide.scene).problem.selection
    z = np.column_stack([np.ones(len(rows.y)), (rows.x - rows.x.mean(0)) / rows.x.std(0)])
    raw = np.column_stack([np.ones(len(rows.y)), rows.x])
    slope = -z.T @ rows.y / len(z)
    for typed, value in {
        "{sigma2}": rows.x[:, 1].std(),
        "{mean1}": rows.x[:, 0].mean(),
        "{max1}": rows.x[:, 0].max(),
        "{slope1 at 0}": slope[1],
        "{theta0}": -0.5 * slope[0],
        "{cost now}": np.mean((z @ (-0.5 * slope) - rows.y) ** 2) / 2,
        "{cost at 0}": np.mean(rows.y**2) / 2,
        "{best theta2}": np.linalg.lstsq(z, rows.y)[0][2],
        "{raw best theta1}": np.linalg.lstsq(raw, rows.y)[0][1],
    }.items():
        assert filled(typed, slide) == readable(value)
    assert filled("{theta3} {sigma0}", slide) == "? ?"


@pytest.mark.parametrize(
    "options", ["--function rosenbrock", "--alpha 9", "--features 1 --no-intercept", "--lasso 3"]
)
def test_every_placeholder_fills_in_any_scene(options):
    text = " ".join(f"{{{name}}} {{raw {name} comma}}" for name in NUMBERS)
    assert "{" not in filled(text, Slide(scene_of(options)))


def test_all_of_a_slides_words_are_filled():
    text = "{rows}"
    slide = Slide(
        scene_of(),
        hint=text,
        explanation=text,
        question=Question((Choice(text, text),), text),
        callouts=(Callout(text, (0, 0, 0)),),
        parts=Parts(texts=(("x", text),)),
    )
    assert repr(worded(slide)).count("'60'") == 7
    assert repr(worded(slide, waiting=True)).count("'…'") == 7


def test_a_click_counts_for_the_nearest_place_within_reach():
    plotted = resolve(scene_of("--function x^2+y^2")).main_runs[0]
    reach = 0.08 * plotted.home.size.max()
    places = Choice(theta=(0, 0), right=True), Choice(theta=(reach, 0))
    question = Question((Choice("words"), *places), "Elsewhere")
    clicks = [(0.4, 0), (0.6, 0), (0, 0.99), (0, 1.01)]
    found = [choice_near(question, plotted, reach * np.array(each)) for each in clicks]
    assert found == [1, 2, 1, None]
    assert feedback_on(question, None) == ("Elsewhere", False)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"parts": Parts(frozenset({"star"}))}, "star.* cannot be hidden"),
        ({"parts": Parts(texts=(("z", "up"),))}, "cannot be overwritten"),
        ({"callouts": (Callout("a", (1, 2)),)}, "2 numbers, but the model has 3"),
        ({"callouts": (Callout("a", (1, 2, 3), (np.nan, 0)),)}, "offset"),
        ({"question": Question((Choice(theta=(0, 0, np.inf)),))}, "Choice 1"),
        ({"question": Question((Choice(radius=0),))}, "radius"),
    ],
)
def test_parts_that_cannot_be_drawn_are_refused(fields, message):
    check_parts(Slide(scene_of(), callouts=(Callout("a", (1, 2, 3)),)))
    with pytest.raises(InputError, match=message):
        check_parts(Slide(scene_of(), **fields))
