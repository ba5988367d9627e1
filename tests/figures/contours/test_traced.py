import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.figure import Figure
from explorer.figures.geometry import inside
from explorer.figures.options import FigureOptions
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Dataset, Model, Scene, Source, Zoom
from explorer.tables.table import Column, Table
from explorer.tracing.grid import GridTracing
from explorer.tracing.levels import Viewport
from explorer.tracing.rays import RayTracing
from tests.benchmarks.scenes import random_scene
from tests.figures.painting import painted, panels_of, pixels_of, scene_of

pytestmark = pytest.mark.usefixtures("qapp")
PENGUINS = "--sample penguin-sex"
SCALED = f"{PENGUINS} --scaling zscore"


def plot_of(scene, step=0):
    figure, image = painted(scene, step)
    return panels_of(figure, ContourPanel)[0], pixels_of(image)


def traced(panel, step, rough=False):
    axes, plane = panel.axes, panel.plotted.plane
    middle, size = np.array(axes.area.center().toTuple()), np.array(axes.area.size().toTuple())
    view = Viewport(middle, size / 2, axes.centre, axes.scale)
    if panel.plotted.scaled_cost.function:
        return GridTracing(plane.objective, view, rough)
    home = panel.plotted.home
    return RayTracing(
        panel.plotted.scaled_cost.kind.slice(plane, panel.step_view(step).theta, rough),
        view,
        home.reach,
        home.spacing,
        24,
    )


def pixels_off(panel, step, line, level=None):
    """How far the middles of a line's segments lie from one level of the true cost, at most."""
    points = (line[1:] + line[:-1]) / 2
    points = points[inside(points, panel.rect)]
    points = points[:: len(points) // 40 + 1]
    theta = panel.step_view(step).theta

    def cost(shift):
        return panel.plotted.plane.value(panel.axes.values(points + shift), theta)

    if not len(points):
        return 0
    here = cost(0)
    slope = np.hypot(cost((0.01, 0)) - here, cost((0, 0.01)) - here) / 0.01
    level = np.average(here, weights=slope**-2) if level is None else level
    return (np.abs(here - level) / slope).max()


def zoomed(scene, factor):
    plotted = resolve(scene).main_runs[0]
    view = plotted.home.zoomed(
        Zoom(), factor, plotted.scaled_cost.objective.minimum[plotted.plane.axes]
    )
    return edits.with_display(scene, raw_zoom=view, scaled_zoom=view)


@pytest.mark.parametrize(
    "options",
    [
        PENGUINS,
        SCALED,
        f"{SCALED} --lasso 40",
        f"{SCALED} --ridge 30 --degree 3",
        "--lasso 3000",
        "--function rosenbrock",
        "--function minima",
    ],
)
def test_lines_are_level_and_the_highlight_is_at_the_runs_cost(options):
    panel, _ = plot_of(scene_of(options), 2)
    tracing = traced(panel, 2)
    lines = [line for band in tracing.bands for line in band.lines]
    assert len(lines) >= 6
    assert max(pixels_off(panel, 2, line) for line in lines) < 0.6
    run = panel.plotted.run
    highlight = tracing.through(run.theta(2)[panel.plotted.plane.axes])
    assert highlight
    assert max(pixels_off(panel, 2, line, run.cost(2)) for line in highlight) < 0.6


@pytest.mark.parametrize(("rough", "allowed"), [(False, 1), (True, 4)])
def test_rows_that_stand_in_for_many_give_the_same_contours(rough, allowed):
    panel, _ = plot_of(
        replace(random_scene(0, Model("logistic"), 20_000), amount=1.0, iterations=3), 1
    )
    tracing, run = traced(panel, 1, rough), panel.plotted.run
    (highlight,) = tracing.through(run.theta(1)[1:])
    assert pixels_off(panel, 1, highlight, run.cost(1)) < allowed
    assert max(pixels_off(panel, 1, band.loops[0]) for band in tracing.bands[1::3]) < allowed


def parted(seed, noise, solve_intercept=True):
    a, b, blur = np.random.default_rng(seed).normal(size=(3, 150))
    columns = Column("a", a), Column("b", b), Column("y", 1.0 * (a + b + noise * blur > 0.17))
    data = Dataset(Source(Table("parted", columns), "parted"), ("a", "b"), "y")
    return Scene(data, model=Model("logistic", solve_intercept=solve_intercept), amount=1.0)


@pytest.mark.parametrize("solve_intercept", [False, True])
@pytest.mark.parametrize("noise", [0, 0.1, 0.3, 1])
@pytest.mark.parametrize("seed", [0, 1])
def test_contours_in_motion_lie_on_those_at_rest(seed, noise, solve_intercept):
    panel, _ = plot_of(replace(parted(seed, noise, solve_intercept), iterations=5), 3)
    rough, sharp = (
        [*each.through(panel.step_view(3).theta[1:]), *(b.loops[0] for b in each.bands[::-1])]
        for each in (traced(panel, 3, True), traced(panel, 3))
    )
    for line, true in zip(rough, sharp, strict=True):
        points = line[inside(line, panel.rect)] @ (1, 1j)
        starts, sides = true[:-1] @ (1, 1j), np.diff(true @ (1, 1j)) + 1e-9
        shares = ((points[:, None] - starts) / sides).real.clip(0, 1)
        assert (np.abs(points[:, None] - starts - shares * sides).min(axis=1) < 3).all()


@pytest.mark.parametrize("rough", [False, True])
@pytest.mark.parametrize("noise", [0, 0.1])
def test_where_the_classes_part_a_contour_still_ends_at_its_level(noise, rough):
    panel, _ = plot_of(parted(0, noise), 5)
    tracing, run = traced(panel, 5, rough), panel.plotted.run
    lines = [band.lines[0] for band in tracing.bands if band.lines][:5]
    for line in [*lines, highlight := tracing.through(run.theta(5)[1:])[0]]:
        pixels = line[inside(line, panel.rect)]
        outwards = (pixels - tracing.origin) / np.hypot(*(pixels - tracing.origin).T)[:, None]
        within, on, beyond = (
            panel.plotted.plane.value(panel.axes.values(pixels + way * outwards), run.theta(5))
            for way in np.array([-1, 0, 1]) * (6 if rough else 0.5)
        )
        assert within.max() < (run.cost(5) if line is highlight else np.median(on)) < beyond.min()


@pytest.mark.parametrize("rough", [False, True])
@pytest.mark.parametrize("x", [-0.5, 0, 0.5, 0.8, 0.95, 0.995])
def test_rosenbrocks_valley_does_not_bead(x, rough):
    panel, _ = plot_of(scene_of("--function rosenbrock"))
    assert len(traced(panel, 0, rough).through(np.array([x, x * x]))) == 1


def test_lasso_has_a_corner_where_a_contour_crosses_an_axis():
    panel, _ = plot_of(scene_of("--lasso 2500 --scaling zscore"))
    ring = traced(panel, 0).bands[1].lines[0]
    gaps = np.abs(ring[:-1, 0] - panel.axes.pixels(np.zeros(2))[0])
    corner = ring[gaps.argmin()] @ (1, 1j)
    points = np.roll(ring[:-1] @ (1, 1j), -gaps.argmin())
    after, before = (way[np.abs(way - corner) > 3][0] for way in (points, points[::-1]))
    assert gaps.min() < 1
    assert abs(np.angle((after - corner) / (corner - before))) > 0.25


def test_where_f_is_undefined_the_plot_is_empty():
    panel, pixels = plot_of(scene_of('--function "sqrt(x^2 + y^2 - 4)"'))
    for point, empty in (((0, 0), True), ((-1.2, 1.2), True), ((3, -3), False)):
        x, y = panel.axes.pixels(np.array(point, dtype=float)).astype(int)
        assert (pixels[y, x] == 255).all() == empty


@pytest.mark.parametrize("options", [f"{PENGUINS} --solve-intercept", SCALED, "--lasso 3000"])
def test_start_and_minimum_are_framed_with_room(options):
    panel, _ = plot_of(scene_of(options))
    room = 0.05 * min(panel.rect.width(), panel.rect.height())
    well_inside = panel.rect.adjusted(room, room, -room, -room)
    assert inside(np.array([panel.start, panel.star]), well_inside).all()


@pytest.mark.parametrize("factor", [1e-8, 1e-3, 1e3, 1e8])
@pytest.mark.parametrize("options", [SCALED, "--lasso 3000", "--function ravine"])
def test_there_are_contours_at_any_zoom(options, factor):
    panel, _ = plot_of(zoomed(scene_of(options), factor), 60)
    lines = [line for band in traced(panel, 60).bands for line in band.lines]
    assert sum(inside(line, panel.rect).any() for line in lines) >= 4


@pytest.mark.parametrize(
    ("formula", "note"), [("3 + 0x", "level"), ("sin(900x y)", "ripples"), ("1/(x y)", "")]
)
def test_a_function_with_nothing_to_draw_says_so(formula, note):
    tracing = traced(plot_of(scene_of(f'--function "{formula}"'))[0], 0)
    assert note in tracing.note
    assert bool(note) != any(band.lines for band in tracing.bands)


@pytest.mark.parametrize(
    ("seed", "kind", "penalty"),
    [
        (0, "logistic", "none"),
        (2, "logistic", "ridge"),
        (0, "logistic", "lasso"),
        (0, "linear", "lasso"),
    ],
)
def test_contours_that_slide_in_playback_stay_true(seed, kind, penalty):
    model = Model(kind, penalty=penalty, strength=10.0)
    scene = replace(random_scene(seed, model), amount=0.9, iterations=200)
    result, figure, size = resolve(scene), Figure(), QSize(800, 500)
    image, slid = QImage(size, QImage.Format.Format_RGB32), 0
    for step in range(200):
        region = figure.show(result, step, size, FigureOptions(panel="contours"))
        with QPainter(image) as painter:
            figure.paint(painter, region, moving=True)
        (panel,) = panels_of(figure, ContourPanel)
        now, shown = panel.step_view(step), panel.contours._shown
        if np.abs(panel.contours.lowest(now) - shown.tracing.origin).max() >= 1:
            slid += 1
            assert np.hypot(*panel.contours.lowest(now) - traced(panel, step).origin) < 1.2
            fresh = [band.loops[0] for band in traced(panel, step, True).bands if band.lines]
            off = [
                max(pixels_off(panel, step, line) for line in lines)
                for lines in (panel.contours.outlines(now), fresh)
            ]
            assert off[0] < off[1] + 1.5
            (highlight,) = panel.contours._through(shown, now)
            assert pixels_off(panel, step, highlight, panel.plotted.run.cost(step)) < 2
    assert slid


@pytest.mark.parametrize(
    "options",
    [
        SCALED,
        f"{PENGUINS} --descend-intercept --scaling minmax --alpha 0.3",
        "--lasso 3000",
        "--function minima",
    ],
)
def test_playback_repaints_all_that_changes(options):
    result, figure, size = resolve(scene_of(options)), Figure(), QSize(800, 500)
    image, whole = (QImage(size, QImage.Format.Format_RGB32) for _ in range(2))
    for step in range(30):
        region = figure.show(result, step, size, FigureOptions(panel="contours"))
        with QPainter(image) as painter:
            painter.setClipRegion(region)
            figure.paint(painter, region, moving=True)
    with QPainter(whole) as painter:
        figure.paint(painter, moving=True)
    assert (np.abs(pixels_of(image) - pixels_of(whole)).max(axis=2) > 60).sum() < 20
