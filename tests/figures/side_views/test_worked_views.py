"""The step, solution and prediction views: what is written, and where."""

import re
from decimal import Decimal
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from explorer.export.still import render_image
from explorer.figures.figure import Figure
from explorer.figures.options import FigureOptions
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.qt_canvas import QtCanvas
from explorer.figures.typeset.forms import adding_up
from explorer.scene.resolve.pipeline import resolve
from tests.figures.painting import scene_of

pytestmark = pytest.mark.usefixtures("qapp")

VIEWS = ("step", "solution", "predict")
WINDOW = QSize(1040, 600)
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def result_of(arguments):
    return resolve(scene_of(arguments))


def entries_of(arguments, size=WINDOW, **options):
    figure = Figure()
    figure.show(result_of(arguments), 0, size, FigureOptions(**options))
    return figure.panels[-1]


def value_of(text):
    return Decimal(text.replace("×10", "e").translate(PLAIN))


def written(entries, step, monkeypatch):
    """Each text that is painted, with the rectangle of its capitals and its size."""
    found, paint = [], Canvas.text

    def record(canvas, text, x, y, size, ink, align=0.0, **style):
        width, pixels = paint(canvas, text, x, y, size, ink, align, **style), size * canvas.unit
        if text.strip():
            rect = QRectF(x - align * width + 0.5, y - 0.36 * pixels, width - 1, 0.72 * pixels)
            found.append((text, rect, round(pixels)))
        return width

    image = QImage(8, 8, QImage.Format.Format_RGB32)
    with monkeypatch.context() as patch, QPainter(image) as painter:
        patch.setattr(Canvas, "text", record)
        for panel in (entries.page, entries):
            panel.paint(QtCanvas(painter, entries.style), step)
    return found


@given(st.lists(st.floats(-1, 1), min_size=1, max_size=8), st.integers(-150, 150))
def test_rounded_terms_add_up_exactly(shares, power):
    terms = [round(share, 12) * 10.0**power for share in shares]
    *shown, total = map(value_of, adding_up(terms, sum(terms)))
    # A term below the last digit of a total in powers of ten is shown, and cannot add to it.
    plain = 1e-4 <= max(map(abs, [*terms, sum(terms)])) < 1e7
    assert abs(sum(shown) - total) <= (0 if plain else max(map(abs, terms)) / 1000)
    largest = max(map(abs, terms))
    assert list(map(float, shown)) == pytest.approx(terms, abs=largest / 50)


@pytest.mark.parametrize(
    "more", ["", "--alpha 1", "--scaling zscore --lasso 600", "--optimizer adam --sample ames"]
)
def test_a_students_subtraction_agrees(more):
    entries = entries_of(f"--view step {more}")
    for step in range(0, 60, 3):
        texts = entries.texts(step)
        for index in range(3):
            theta, descent, shrink, new = (
                value_of(texts[row, index]) for row in ("theta", "descent", "shrink", "new")
            )
            assert theta - descent - shrink == new


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    ("more", "size", "notation"),
    [
        ("--compare --scaling zscore", WINDOW, "theta"),
        ("--sample ames --degree 4 --optimizer adam --ridge 2", WINDOW, "wb"),
        ("--alpha 1e40 --no-intercept", QSize(1700, 950), "eta"),
        ("--degree 6 --scaling mean --optimizer sgd --predict 90 9", QSize(500, 700), "theta"),
    ],
)
def test_no_text_overlaps_or_leaves_the_view(view, more, size, notation, monkeypatch):
    entries = entries_of(f"--view {view} {more}", size, notation=notation)
    found = written(entries, 60, monkeypatch)
    assert len(found) > 15
    for text, rect, _ in found:
        assert entries.rect.contains(rect) and not re.search("nan|[∇ᵀ]", text), text
    for (first, one, _), (second, other, _) in combinations(found, 2):
        assert not one.intersects(other), (first, second)


@pytest.mark.parametrize("view", VIEWS)
def test_parts_are_dropped_before_the_type_gets_small(view):
    arguments = f"--view {view} --sample houses-five --scaling zscore --optimizer adam --compare"
    small, large = entries_of(arguments), entries_of(arguments, QSize(1600, 1000), panel="detail")
    assert small.page.em >= 12
    assert len(small.page.blanks) < len(large.page.blanks)


@pytest.mark.parametrize(
    ("view", "row"), [("step", "theta"), ("solution", "descent original"), ("predict", "raw")]
)
def test_the_two_axes_stay_among_many_parameters(view, row):
    blanks = entries_of(f"--view {view} --moons 60 --axes 17 55").page.blanks
    assert {(row, 17), (row, 55)} <= set(blanks)


@pytest.mark.parametrize("view", VIEWS)
def test_repainting_the_damage_gives_the_whole_picture(view):
    options, figure = FigureOptions(panel="detail"), Figure()
    first, second = (result_of(f"--view {view} --scaling zscore --alpha {a}") for a in (0.3, 0.1))
    figure.show(first, 0, WINDOW, options)
    image, page = render_image(first, 0, WINDOW, options), figure.panels[-2]
    for result, step in ((first, 1), (first, 60), (second, 60), (second, 4)):
        damage = figure.show(result, step, WINDOW, options)
        with QPainter(image) as painter:
            painter.setClipRegion(damage)
            figure.paint(painter, damage)
        assert image == render_image(result, step, WINDOW, options)
    assert figure.panels[-2] is page


@pytest.mark.parametrize("view", VIEWS)
def test_a_hidden_answer_does_not_depend_on_the_run(view):
    options = FigureOptions(panel="detail", revealed=False)
    short, long = (result_of(f"--view {view} --scaling zscore --iterations {n}") for n in (2, 60))
    assert render_image(short, 2, WINDOW, options) == render_image(long, 60, WINDOW, options)
    texts = entries_of(f"--view {view} --scaling zscore", revealed=False).texts(60)
    answer = {"step": ("new", 1), "solution": ("exact original", 1), "predict": "score"}[view]
    assert texts[answer] == "?"
