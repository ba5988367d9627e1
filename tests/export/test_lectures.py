from io import BytesIO

import numpy as np
from PIL import Image
from pptx import Presentation

from explorer.lecture.slides import Lecture, Slide
from tests.export.helpers import (
    COMPARED,
    DIVERGING,
    LECTURE,
    SAMPLE,
    SIZE,
    difference,
    export,
    figure,
    opened,
    pdf_page,
    pdf_texts,
    run,
    shapes_of,
)


def test_deck_has_editable_words_notes_alt_text_and_gifs(tmp_path):
    deck = Presentation(*export(tmp_path / "a.pptx", lecture=LECTURE))
    still, question, answer, _morph, untitled = deck.slides
    assert round(deck.slide_width / deck.slide_height, 3) == round(16 / 9, 3)
    titles = [slide.shapes.title.text for slide in (still, question, answer)]
    assert titles == ["Zigzag", "Larger", "Larger"] and untitled.shapes.title is None
    captions = [shapes_of(slide)["Caption"].text for slide in (still, question, answer)]
    assert captions == ["It needs 3,831 steps.", "Guess.", "Too large."]
    assert still.notes_slide.notes_text_frame.text == "Mention 60 rows."
    pictures = [shapes_of(slide)["Figure"] for slide in deck.slides]
    assert [picture.image.ext for picture in pictures] == ["png", "png", "gif", "gif", "gif"]
    told = ["Diverges" in each.element.nvPicPr.cNvPr.get("descr") for each in pictures]
    assert told == [False, False, True, False, False]
    assert pictures[1].top == pictures[2].top
    with Image.open(BytesIO(pictures[4].image.blob)) as gif:
        assert gif.n_frames > 1 + 4  # the poster, four steps, and the glides between
        poster = gif.convert("RGB")
        gif.seek(1)
        assert difference(poster, gif) > 40
        gif.seek(gif.n_frames - 1)
        assert difference(poster, gif) == 0


def test_libreoffice_shows_the_deck(tmp_path):
    (path,) = export(tmp_path / "a.pptx", "--theme", "dark", lecture=LECTURE)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path, path)
    pages = pdf_texts(tmp_path / "a.pdf")
    assert len(pages) == 5 and "Zigzag" in pages[0] and "Too large." in pages[2]
    title = np.asarray(pdf_page(tmp_path / "a.pdf", SIZE).convert("L"))[:30]
    assert np.median(title) < 40 and title.max() > 200  # light letters on dark paper
    shown = pdf_page(tmp_path / "a.pdf", SIZE, 5)
    picture = shapes_of(Presentation(path).slides[4])["Figure"].image.blob
    expected = opened(BytesIO(picture))
    top = SIZE[1] - expected.height
    assert difference(shown.crop((0, top, *SIZE)), expected) < 40
    assert pdf_page(tmp_path / "a.pdf", SIZE).getpixel((5, 2)) == figure(theme="dark").getpixel(
        (0, 0)
    )


def test_a_scene_is_one_slide_and_moves_only_if_asked(tmp_path):
    for options, kind in (([], "png"), (["--animate", "morph", "--seconds", "0.5"], "gif")):
        (slide,) = Presentation(*export(tmp_path / "a.pptx", *options)).slides
        assert shapes_of(slide)["Figure"].image.ext == kind


def test_markup_and_control_characters_stay_text_in_a_deck(tmp_path):
    words = "<a:t>&\x00\x1b\ufffeθ"
    lecture = Lecture((Slide(SAMPLE, words, words, words, motion="still"),))
    (slide,) = Presentation(*export(tmp_path / "a.pptx", lecture=lecture)).slides
    found = slide.shapes.title, shapes_of(slide)["Caption"], slide.notes_slide.notes_text_frame
    assert [each.text for each in found] == ["<a:t>&   θ"] * 3


def test_handout_has_a_question_and_then_its_answer(tmp_path):
    (path,) = export(tmp_path / "a.pdf", lecture=LECTURE)
    still, question, answer, last = pdf_texts(path)
    assert "It needs 3,831 steps." in still and "Mention" not in still
    assert "Guess." in question and "Diverges" not in question
    assert "Too large." in answer and "Diverges" in answer
    assert "Raw features" in last and "Slide 3" in last


def test_handout_notes_run_on_and_never_spoil_a_question(tmp_path):
    slide = Slide(DIVERGING, notes="Secret.\n" * 50 + "The end.", ask=True)
    (path,) = export(tmp_path / "a.pdf", "--notes", lecture=Lecture((slide,)))
    question, *rest = pdf_texts(path)
    assert "Secret" not in question
    assert len(rest) == 2 and "".join(rest).count("Secret.") == 50 and "The end." in rest[-1]


def test_other_formats_give_a_file_for_each_slide(tmp_path):
    paths = export(tmp_path / "a.png", lecture=LECTURE)
    assert [path.name for path in paths] == ["a-01.png", "a-02a.png", "a-02b.png", "a-03.png"]
    assert opened(paths[3]).tobytes() == figure(COMPARED, 5).tobytes()
    assert len(export(tmp_path / "a.csv", lecture=LECTURE)) == 3


def test_one_slide_can_be_picked_and_changed(tmp_path):
    options = ("--slide", "2", "--step", "1", "--caption", "Mine")
    assert export(tmp_path / "a.png", *options, lecture=LECTURE) == [tmp_path / "a.png"]
    expected = figure(DIVERGING, 1, title="Larger", caption="Mine")
    assert opened(tmp_path / "a.png").tobytes() == expected.tobytes()
