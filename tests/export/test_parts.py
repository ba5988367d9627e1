"""Hiding and rewording parts, and the words that other programs find in a file."""

import unicodedata
from xml.etree import ElementTree

import pytest

import explorer
from explorer.errors import InputError
from tests.export.helpers import COMPARED, LECTURE, export, opened, pdf_texts

LARGE = ("--size", "16:9")


def test_a_pdf_has_digits_that_can_be_searched(tmp_path):
    (text,) = pdf_texts(*export(tmp_path / "a.pdf", *LARGE, "--step", "0"))
    assert "step 0 of 60" in text and "J = 10,990" in text and "−20" in text
    assert not [letter for letter in text if unicodedata.category(letter) == "Co"]


@pytest.mark.parametrize(
    ("part", "words"),
    [("verdict", "3,831"), ("minimum", "minimum"), ("ratio", " : 1"), ("cost", "Cost J")],
)
def test_a_hidden_part_is_left_off(tmp_path, part, words):
    assert words in pdf_texts(*export(tmp_path / "a.pdf", *LARGE))[0]
    assert words not in pdf_texts(*export(tmp_path / "a.pdf", *LARGE, "--hide", part))[0]


def test_hiding_reaches_every_slide_of_a_lecture(tmp_path):
    pages = pdf_texts(*export(tmp_path / "a.pdf", "--hide", "cost", lecture=LECTURE))
    assert len(pages) == 4 and "Cost J" not in "".join(pages)


def test_texts_are_overwritten(tmp_path):
    texts = {"heading": "After", "raw_heading": "Before", "x": "Across", "verdict": "Quick!"}
    options = [word for pair in texts.items() for word in ("--reword", *pair)]
    (page,) = pdf_texts(*export(tmp_path / "a.pdf", *LARGE, *options, scene=COMPARED))
    assert all(text in page for text in texts.values()) and "Raw features" not in page


def test_python_hides_and_rewords(tmp_path):
    run = explorer.descend(sample="houses")
    (page,) = pdf_texts(*run.save(tmp_path / "a.pdf", hide="cost", reword={"y": "Upward"}))
    assert "Upward" in page and "Cost J" not in page
    with pytest.raises(explorer.InputError, match="hide= has no part “star”"):
        run.save(tmp_path / "a.pdf", hide=["star"])


@pytest.mark.parametrize(
    ("options", "secret"),
    [
        (["--hide", "verdict"], "3,831"),
        (["--reword", "verdict", "Guess"], "3,831"),
        (["--question"], "3,831"),
        (["--no-data-line"], "bedrooms"),
    ],
)
def test_alt_text_keeps_back_what_the_figure_does(tmp_path, options, secret):
    assert secret in opened(*export(tmp_path / "a.png")).info["Description"]
    assert secret not in opened(*export(tmp_path / "a.png", *options)).info["Description"]


def test_a_files_title_reads_its_formulas_out(tmp_path):
    (path,) = export(tmp_path / "a.svg", "--title", r"On $\theta_1$")
    assert ElementTree.parse(path).find("{*}title").text == "On θ₁"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--hide", "star"], "no part “star”: choose from contours"),
        (["--reword", "z", "Mine"], "no part “z”: choose from heading"),
        (["--hide", "contours", "cost"], "Nothing is left"),
        (["--hide", "cost", "--panel", "cost"], "Nothing is left"),
    ],
)
def test_what_cannot_be_shown_is_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        export(tmp_path / "a.png", *options)
    assert not any(tmp_path.iterdir())
