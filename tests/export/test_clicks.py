"""Decks and full slides, which follow a lecture click by click."""

import re
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image
from pptx import Presentation

from explorer.errors import InputError
from explorer.lecture.slide_parts import Callout, Choice, Parts, Question
from explorer.lecture.slides import Lecture, Slide
from tests.export.helpers import (
    DIVERGING,
    SAMPLE,
    SIZE,
    difference,
    export,
    figure,
    opened,
    pdf_texts,
    run,
    shapes_of,
)

SCALED = replace(SAMPLE, amount=1.0)
QUIZ = Slide(
    DIVERGING,
    caption="Guess.",
    notes="Secret notes.",
    ask=True,
    answer="Secret answer.",
    question=Question((Choice("Down", "Secret no."), Choice("Up", "Secret yes.", right=True))),
    callouts=(Callout("Secret label", (0.0, 0.0, 0.0), click=1),),
    last=3,
)


def deck_of(tmp_path, *slides, options=()):
    return Presentation(*export(tmp_path / "a.pptx", *options, lecture=Lecture(slides)))


def full_slides(tmp_path, *slides, options=()):
    return pdf_texts(
        *export(tmp_path / "a.pdf", "--full-slides", *options, lecture=Lecture(slides))
    )


def picture_of(slide):
    return BytesIO(shapes_of(slide)["Figure"].image.blob)


def steps_in(pages):
    return [int(re.search(r"step (\d+) of", page)[1]) for page in pages]


def test_each_clicked_step_is_a_still_slide(tmp_path):
    deck = deck_of(tmp_path, Slide(SAMPLE, first=1, last=3, motion="step"))
    for step, slide in zip((1, 2, 3), deck.slides, strict=True):
        shown = opened(picture_of(slide))
        assert shapes_of(slide)["Figure"].image.ext == "png"
        assert difference(shown, figure(step=step)) < 10 < difference(shown, figure(step=step + 1))


def test_the_morph_between_slides_plays_once_and_leads_on_by_itself(tmp_path):
    slides = (Slide(scene, motion="still", last=0) for scene in (SAMPLE, SCALED))
    _, morph, after = deck_of(tmp_path, *slides).slides
    with Image.open(picture_of(morph)) as gif:
        assert "loop" not in gif.info and gif.n_frames > 10
        assert difference(gif, figure(SAMPLE, 0)) < 25
        length = 0
        for frame in range(gif.n_frames):
            gif.seek(frame)
            length += gif.info["duration"]
        assert difference(gif, figure(SCALED, 0)) < 25
    assert int(*morph.element.xpath("p:transition/@advTm")) > length
    assert not after.element.xpath("p:transition")


def test_a_deck_lists_its_notes_master_where_keynote_needs_it(tmp_path):
    deck = deck_of(tmp_path, Slide(SAMPLE, notes="Mine", motion="still"))
    tags = [child.tag.rpartition("}")[2] for child in deck.element]
    assert tags[:3] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst"]
    (listed,) = deck.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert deck.part.related_part(listed) is deck.notes_master.part


def test_a_deck_has_the_data_line_and_typeset_formulas(tmp_path):
    words = {"title": r"Why $\alpha$?", "caption": r"So $z = \frac{x}{\sigma}$."}
    (slide,) = deck_of(tmp_path, Slide(SAMPLE, **words, motion="still")).slides
    assert slide.shapes.title.text == "Why α?" and "Caption" not in shapes_of(slide)
    shown, whole = opened(picture_of(slide)), figure(**words)
    assert difference(shown, whole.crop((0, SIZE[1] - shown.height, *SIZE))) < 10
    assert "So z = x/σ." in shapes_of(slide)["Figure"].element.nvPicPr.cNvPr.get("descr")


def test_nothing_in_a_deck_tells_the_answer_before_its_slide(tmp_path):
    question, answer, labelled = deck_of(tmp_path, QUIZ).slides
    assert "Choices: Down; Up." in question.element.xml and not question.has_notes_slide
    assert not re.search("Secret|Diverges|Right", question.element.xml)
    assert "Secret yes." in answer.element.xml and "Secret label" not in answer.element.xml
    assert "Secret label" in labelled.element.xml


def test_full_slides_have_a_page_for_each_click(tmp_path):
    played, clicked = Slide(SAMPLE, last=9), Slide(SAMPLE, first=4, last=6, motion="step")
    pages = full_slides(tmp_path, played, clicked, QUIZ)
    assert steps_in(pages) == [0, 9, 4, 5, 6, 0, 3, 3]
    assert ["Secret" in page for page in pages[-3:]] == [False, True, True]
    assert ["Secret label" in page for page in pages[-2:]] == [False, True]
    assert re.search(r"Page size: +600 x 33[78] pts", run("pdfinfo", tmp_path / "a.pdf"))


def test_of_very_many_clicks_only_round_steps_have_a_page(tmp_path):
    slide = Slide(replace(SAMPLE, iterations=600), motion="step")
    assert steps_in(full_slides(tmp_path, slide)) == [*range(101), 200, 500, 600]


def test_words_alone_are_one_still_page(tmp_path):
    slide = Slide(SCALED, "Hello", parts=Parts(frozenset({"contours", "cost"})))
    assert [page.strip() for page in full_slides(tmp_path, slide)] == ["Hello"]
    _, words = deck_of(tmp_path, Slide(SAMPLE, motion="still"), slide).slides
    assert shapes_of(words)["Figure"].image.ext == "png"


@pytest.mark.parametrize("layout", ["--notes", "--full-slides"])
def test_answers_can_be_left_out(tmp_path, layout):
    challenge = Slide(SAMPLE, goal_steps=9, explanation="Secret way.", motion="still")
    lecture = Lecture((QUIZ, challenge))
    question, task = pdf_texts(*export(tmp_path / "a.pdf", layout, "--no-answers", lecture=lecture))
    assert "Guess." in question and not re.search("Secret|Diverges", question + task)


def test_a_live_page_has_no_answers_to_leave_out(tmp_path):
    with pytest.raises(InputError, match="--no-answers does not apply to html"):
        export(tmp_path / "a.html", "--no-answers", lecture=Lecture((QUIZ,)))


CHALLENGE = Slide(
    SAMPLE, caption="Be quick.", motion="still", goal_steps=9, hint="Flip.", explanation="Round."
)


def test_no_morph_opens_a_challenge_on_its_solution(tmp_path):
    slides = Slide(SCALED, motion="still"), CHALLENGE
    assert len(deck_of(tmp_path, *slides, options=["--no-answers"]).slides) == 2


@pytest.mark.parametrize("options", [[], ["--notes"], ["--full-slides"]])
def test_a_challenge_is_followed_by_its_hint_and_explanation(tmp_path, options):
    def pages(*more):
        lecture = Lecture((CHALLENGE, replace(CHALLENGE, hint="", explanation="")))
        return pdf_texts(*export(tmp_path / "a.pdf", *options, *more, lecture=lecture))

    task, solution, _ = pages()
    assert "Be quick." in task and not re.search("Flip|Round", task)
    assert solution.count("Hint: Flip.") == solution.count("Solution: Round.") == 1
    assert len(without := pages("--no-answers")) == 2 and not re.search("Flip|Round", str(without))
