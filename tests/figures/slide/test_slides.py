"""What a slide adds to a figure, or takes off it."""

import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.cost_panel import CostPanel
from explorer.figures.figure import Figure
from explorer.figures.options import FigureOptions
from explorer.figures.side_views.registry import SIDE_VIEW_PANELS
from explorer.figures.slide.block import block
from explorer.figures.slide.words import WordsPanel
from explorer.lecture.slide_parts import HIDABLE, REWORDABLE, Callout, Choice, Parts, Question
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Zoom
from tests.figures.paint.test_canvas import Recording
from tests.figures.painting import painted, panels_of, pixels_of, scene_of

pytestmark = pytest.mark.usefixtures("qapp")

CURVE = "--features 1 --no-intercept"
COST = r"$$J = \frac{1}{2m}\sum_{i=1}^m (h - y)^2$$"
CHOICES = (
    Choice("Faster", "No."),
    Choice(r"It diverges: $\frac{1}{2}$", "Yes, since " + "each step overshoots, " * 8, True),
    Choice("The same"),
)


def calls(figure, name):
    recorder = Recording(figure.style)
    figure.draw(recorder)
    return [inputs for called, inputs, _ in recorder.calls if called == name]


def written(figure):
    return " ".join(text for text, *_ in calls(figure, "_write"))


def stars(figure):
    return [shape for shape, *_ in calls(figure, "_stamp") if shape == "star"]


def hiding(*keys):
    return Parts(frozenset(keys))


def best(scene):
    cost = resolve(scene).main_runs[0].scaled_cost
    return tuple(cost.scaling.to_original(cost.objective.minimum).tolist())


def plot(figure):
    return panels_of(figure, ContourPanel)[-1]


@pytest.mark.parametrize("size", [(1024, 768), (1366, 768)])
def test_no_line_or_formula_is_dropped_and_the_plots_give_way(size):
    lines = [rf"Line{number} has $\frac{{a}}{{{number}}}$ in it." for number in range(6)]
    figure, _ = painted(scene_of(), size=size, title="Title", caption="\n".join([*lines, COST]))
    words = panels_of(figure, WordsPanel)[0]
    assert all(f"Line{number}" in written(figure) for number in range(6))
    assert len(words.caption.formulas) == 7 and words.caption.pixels >= 14 * figure.style.unit
    others = [each for each in figure.panels if each is not words]
    assert not any(each.region.intersects(words.region) for each in others)
    assert all(QRectF(0, 0, *size).contains(each.rect) for each in figure.panels)


@pytest.mark.parametrize(
    "text", ["word " * 40, "特征缩放使等高线变圆，" * 9, "x" * 200, "😀 é" * 40]
)
def test_any_text_wraps_whole(text):
    wrapped = block(text, 20, 300, True)
    assert wrapped.width <= 300 and len(wrapped.lines) > 2
    assert "".join(wrapped.lines).replace(" ", "") == text.replace(" ", "")
    assert not any(line.startswith("，") for line in wrapped.lines)


def test_a_wide_formula_shrinks_to_its_line():
    wide = block("$" + "a + " * 30 + "b$.", 20, 300, True)
    assert len(wide.formulas) == len(wide.lines) == 1 and wide.width <= 300


def test_a_tall_matrix_has_its_brackets():
    rows = r"a\\b\\c\\d\\e\\f"
    bare, within = (
        block(rf"$\begin{{{kind}}}{rows}\end{{{kind}}}$", 20, 300, True).formulas[0][0]
        for kind in ("matrix", "pmatrix")
    )
    assert len(bare.glyphs) == 6 and len(within.glyphs) >= 8


def test_hebrew_runs_from_the_right_even_after_a_greek_letter():
    line = block("α קצב הלמידה $x$ גדול מדי", 20, 600, True)
    (_, first, _), (_, last, _) = line.words
    assert 600 - line.width - 1 < last < line.formulas[0][1] < first


def test_the_words_are_not_set_or_painted_again_in_a_morph():
    figure, size, scene = Figure(), QSize(1000, 700), scene_of()
    options = FigureOptions(caption=COST, question=Question(CHOICES))
    figure.show(resolve(scene), 0, size, options)
    words = panels_of(figure, WordsPanel)[0]
    damage = figure.show(resolve(replace(scene, amount=0.5)), 3, size, options)
    assert words in figure.panels and not damage.intersects(words.region)


def test_words_without_formulas_do_not_import_the_typesetter():
    script = (
        "import sys; from PySide6.QtGui import QGuiApplication;"
        "app = QGuiApplication(['', '-platform', 'offscreen']);"
        "from explorer.figures.slide.block import block; block('$1 to $2', 20, 300, True);"
        "assert not {'ziamath', 'latex2mathml'} & set(sys.modules);"
        "block('$x$', 20, 300, True); assert 'ziamath' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_words_alone_are_larger():
    with_plots, alone = (
        painted(scene_of(), caption="Words", parts=parts)[0]
        for parts in (hiding(), hiding("contours", "cost"))
    )
    sizes = [panels_of(each, WordsPanel)[0].caption.pixels for each in (with_plots, alone)]
    assert written(alone).strip() == "Words" and sizes[1] > 1.4 * sizes[0]


@pytest.mark.parametrize(
    ("key", "options", "words"),
    [
        ("contours", "", "minimum"),
        ("cost", "", "Cost J"),
        ("view", "--view fit", "RMS"),
        ("verdict", "--view rates", "needs"),
        ("verdict", "--view features --compare", "steps"),
        ("verdict", "--race all", "Steps to the minimum"),
        ("verdict", "--alpha 9", "diverges"),
        ("reason", "--alpha 9", "steepest"),
        ("alpha", "--view rates", "α = "),
        ("limit", "--view rates --alpha 9", "limit"),
        ("limit", "", "diverges above"),
        ("ratio", "--view features", " : 1"),
        ("minimum", "--view weights", "minimum"),
        ("minimum", CURVE, "minimum"),
        ("minimum", "", "best"),
        ("start", "", "start"),
        ("start", CURVE, "start"),
        ("tangent", CURVE, "slope ≈"),
        ("tangent", CURVE, "tangent"),
        ("lowest", "", "lowest J"),
        ("gauge", "", "θ₀ = "),
        ("footnote", "", "Contours:"),
    ],
)
def test_a_hidden_part_is_not_written_anywhere(key, options, words):
    shown, hidden = (painted(scene_of(options), parts=p)[0] for p in (hiding(), hiding(key)))
    assert words in written(shown) and words not in written(hidden)


@pytest.mark.parametrize("options", ["--view bowl --scaling zscore", CURVE])
def test_a_hidden_minimum_leaves_no_star(options):
    assert stars(painted(scene_of(options))[0])
    assert not stars(painted(scene_of(options), parts=hiding("minimum"))[0])


@pytest.mark.parametrize("options", ["--view bowl", CURVE])
def test_a_hidden_path_never_moves(options):
    parts = hiding("path", "cost")
    assert (
        painted(scene_of(options), 0, parts=parts)[1]
        == painted(scene_of(options), 9, parts=parts)[1]
    )


@pytest.mark.parametrize("key", ["cost", "verdict", "reason", "alpha", "gauge"])
def test_freed_room_goes_to_the_plot(key):
    before, after = (plot(painted(scene_of(), parts=p)[0]).rect for p in (hiding(), hiding(key)))
    assert after.width() * after.height() > before.width() * before.height()


@pytest.mark.parametrize("view", SIDE_VIEW_PANELS)
def test_any_parts_can_be_hidden_together(view):
    random = np.random.default_rng(len(view))
    for size in ((1024, 768), (600, 900), (200, 150)):
        keys = [key for key in HIDABLE if random.random() < 0.4]
        scene = scene_of(f"--view {view} --compare")
        figure, _ = painted(scene, size=size, caption=f"Words {COST}", parts=hiding(*keys))
        assert "Words" in written(figure)


def test_the_error_of_a_fit_can_be_hidden():
    scene = scene_of("--view fit")
    assert "RMS error" in written(painted(scene)[0])
    assert "RMS error" not in written(painted(scene, parts=hiding("error"))[0])


def test_every_text_can_be_overwritten():
    parts = Parts(texts=tuple((key, f"<{key}>") for key in REWORDABLE))
    text = written(painted(scene_of("--compare"), size=(1400, 800), parts=parts)[0])
    counts = {key: text.count(f"<{key}>") for key in REWORDABLE}
    assert counts == dict.fromkeys(REWORDABLE, 1) | {"x": 2, "y": 2}


@pytest.mark.parametrize("options", ["--compare", "--scaling minmax", CURVE])
@pytest.mark.parametrize("zoom", [Zoom(), Zoom(0.02, 0.02, 1.5, 1.5)])
def test_a_callout_points_at_its_model_in_every_plot(options, zoom):
    scene = scene_of(options)
    scene = replace(scene, display=replace(scene.display, raw_zoom=zoom, scaled_zoom=zoom))
    callouts = Callout("of another model", (1.0,) * 7), Callout("The best $J$", best(scene))
    figure, _ = painted(scene, callouts=callouts)
    for panel in panels_of(figure, ContourPanel):
        (tag,) = panel.pins.tags
        assert tag.point == pytest.approx(panel.star) and panel.rect.contains(tag.rect)
        assert not tag.rect.contains(*tag.point)
        assert not any(label.rect.intersects(tag.rect) for label in panel.labels)
        assert figure.callout_at(np.array(tag.rect.center().toTuple())) == 1
    assert figure.callout_at(np.zeros(2)) is None


def test_answering_moves_no_plot_and_needs_no_colour():
    words = {"caption": "Ask?", "answer": "Told.\nAt length.", "question": Question(CHOICES)}
    states = [
        painted(scene_of(), theme="print", chosen=chosen, revealed=revealed, **words)
        for chosen, revealed in ((None, False), (0, False), (1, False), (0, True))
    ]
    figures = [figure for figure, _ in states]
    assert len({plot(figure).rect.getRect() for figure in figures}) == 1
    assert ["No." in written(figure) for figure in figures] == [False, True, False, True]
    column = [figures[0].choice_at(np.array([60.0, y])) for y in range(300)]
    row = column.index(0) + 15
    found = np.array([figures[0].choice_at(np.array([x, row])) for x in range(1000)])
    assert list(dict.fromkeys(found[found != None])) == [0, 1, 2]  # noqa: E711

    def has_mark(image, choice):
        right = np.flatnonzero(found == choice)[-1]
        return pixels_of(image)[row - 6 : row + 14, right - 26 : right - 8].min() < 120

    marks = [[has_mark(image, choice) for choice in (0, 1)] for _, image in states]
    assert marks == [[False, False], [True, False], [False, True], [True, True]]


def test_a_place_and_its_star_show_only_once_revealed():
    scene = scene_of("--scaling zscore")
    question = Question((Choice("here", right=True, theta=best(scene)),), "Lower.")
    asked, told = (
        painted(scene, question=question, guess=scene.start, revealed=revealed)[0]
        for revealed in (False, True)
    )
    assert not stars(asked) and not plot(asked).pins.places and "Lower." in written(asked)
    assert plot(asked).pins.guess == pytest.approx(plot(asked).start)
    assert plot(told).pins.places[0][:-1].mean(axis=0) == pytest.approx(plot(told).star)


def test_an_unrevealed_figure_gives_nothing_away():
    scene = scene_of("--view rates --iterations 9 --start -300 0 0")
    told, asked = (painted(scene, 0, revealed=revealed)[0] for revealed in (True, False))
    for words in ("here, ", "at the best", "needs", "limit"):
        assert words in written(told) and words not in written(asked)
    rates = asked.panels[-1].rect.left(), asked.panels[-2].rect.bottom()
    dots = [
        at for shape, _, places, _ in calls(asked, "_stamp") if shape == "circle" for at in places
    ]
    assert not [at for at in dots if at[0] > rates[0] and at[1] < rates[1]]


def test_a_short_note_moves_no_plot_and_a_long_one_is_written_whole():
    hint = "Look at the ranges of the two features, and think about what z-scores do. " * 3
    none, short, long = (
        painted(scene_of(), parts=hiding("footnote"), number="3 / 12", note=note)[0]
        for note in ("", "✓ Solved: 748 steps.", hint)
    )
    assert plot(none).rect == plot(short).rect and "Solved" in written(short)
    assert "".join(hint.split()) in "".join(written(long).split()) and "3 / 12" in written(long)


def test_a_pair_of_numbers_stays_on_one_line():
    for room in range(120, 400, 10):
        lines = block("They go from (1, −1) to (2, 0.5).", 20, room, False).lines
        assert all(line.count("(") == line.count(")") for line in lines)


@pytest.mark.parametrize("axis", ["", "--linear-cost"])
def test_before_the_guess_the_cost_axis_tells_neither_the_run_nor_a_hidden_lowest_j(axis):
    def ends(options):
        parts = Parts(frozenset({"lowest"}))
        figure, _ = painted(scene_of(f"{axis} {options}"), 0, revealed=False, parts=parts)
        (panel,) = panels_of(figure, CostPanel)
        return panel.axes.pixels(np.array([[0, 10.0], [0, 1000.0]]))

    assert ends("--alpha 0.001") == pytest.approx(ends("--alpha 5"))
    assert ends("--alpha 0.001") == pytest.approx(ends("--moons 24"))
