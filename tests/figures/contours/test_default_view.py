"""The picture that opens on any table: closed rings, a clear path, and labels that hide neither."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize

from explorer.figures.contours.intercept_gauge import InterceptGauge
from explorer.figures.contours.panel import ContourPanel
from explorer.figures.contours.paths import Trail, bends
from explorer.figures.contours.surround import ContourSurround, Headings
from explorer.figures.cost_panel import CostPanel
from explorer.figures.figure import Figure
from explorer.figures.geometry import inside
from explorer.figures.marks.widened import WidenedRings
from explorer.figures.options import FigureOptions
from explorer.figures.text_panels import FootPanel
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Model, Scene
from explorer.scene.sources import sample_scene
from tests.figures.painting import painted, panels_of, pixels_of, scene_of
from tests.wording.random_scenes import random_table
from tests.wording.test_verdict import scene_on

pytestmark = pytest.mark.usefixtures("qapp")


def plot_of(scene, step=None, **options):
    figure, image = painted(scene, step, **options)
    return panels_of(figure, ContourPanel)[0], figure, pixels_of(image)


def closed_rings(panel, step):
    outlines = panel.contours.outlines(panel.step_view(step))
    return [outline for outline in outlines if inside(outline, panel.rect).all()]


@pytest.mark.parametrize("kind", ["linear", "logistic"])
@pytest.mark.parametrize("solved", [True, False])
def test_any_table_opens_on_three_closed_rings_and_no_label_on_the_path(kind, solved):
    for seed in range(30 if kind == "linear" else 10):
        data = random_table(np.random.default_rng(seed), 2, kind == "logistic")
        panel, *_ = plot_of(Scene(data, model=Model(kind, solve_intercept=solved)))
        rings, path = closed_rings(panel, 60), panel.axes.pixels(panel.plotted.drawn_points)
        assert len(rings) >= 3, seed
        assert inside(path, panel.rect).all(), seed
        along = path[:-1] + np.linspace(0, 1, 20)[:, None, None] * np.diff(path, axis=0)
        assert not any(inside(along, label.rect).any() for label in panel.labels), seed
        if solved:
            assert (
                np.abs(rings[0].mean(axis=0) - panel.star).max()
                < 0.1 * np.ptp(rings[2], axis=0).max()
            )


def test_the_opening_scene_is_a_bold_zigzag_in_closed_ellipses():
    panel, *_ = plot_of(sample_scene())
    path, plotted = panel.axes.pixels(panel.plotted.drawn_points), panel.plotted
    assert plotted.scaled_cost.solves_intercept and plotted.plane.ratio >= 7
    assert not plotted.home.stretched and len(closed_rings(panel, 60)) >= 3
    across = np.diff(path[:11, 0])
    assert (across[1:] * across[:-1] < 0).all() and np.abs(across).min() > 30


def test_the_gauge_shows_an_intercept_that_descends_out_of_sight():
    for options, shown in (("", True), ("--solve-intercept", False), ("--features 1", False)):
        assert bool(panels_of(painted(scene_of(options))[0], InterceptGauge)) == shown
    panel, figure, pixels = plot_of(scene_of("--start 0 0 0 --iterations 400"))
    (gauge,), run = panels_of(figure, InterceptGauge), panel.plotted.run
    start, now, best = (
        gauge.x_of(t[0]) for t in (run.start, run.theta(400), run.objective.minimum)
    )
    assert (now - start) / (best - start) == pytest.approx(
        run.theta(400)[0] / run.objective.minimum[0]
    )
    row = pixels[round(gauge.rect.top() + 8 * gauge.style.unit)]
    assert tuple(row[round(now)]) == (0xCF, 0x56, 0x00) != tuple(row[round((now + best) / 2)])
    headings = Headings.of(panel.plotted, panel.style)
    assert headings.shape + headings.whole_shape == "7.4 : 1 here, 44.9 : 1 with θ₀"


@pytest.mark.parametrize("panel", ["all", "cost", "detail"])
def test_every_figure_says_how_it_treats_the_intercept(panel):
    for option, word in (("", "θ₀ descends"), ("--solve-intercept", "solved")):
        figure, _ = painted(scene_of(f"--view fit {option}"), panel=panel)
        assert word in panels_of(figure, FootPanel)[0].text


@pytest.mark.parametrize(
    "options", ["--sample flats", "--scaling zscore", "--sample penguin-sex --scaling zscore"]
)
def test_rings_carry_their_own_cost(options):
    panel, *_ = plot_of(scene_of(f"{options} --marks levels"), 3)
    labels = panel._level_labels[1]
    assert len(labels) >= 3
    for label in labels:
        theta = panel.theta_under(np.array(label.rect.center().toTuple()), 3)
        cost = panel.plotted.run.objective.value(theta)
        assert float(label.text.replace(",", "")) == pytest.approx(cost, rel=0.02)


def test_runs_on_one_line_are_drawn_as_arcs_through_their_true_points():
    for options, bent in (("--scaling zscore", 3), ("", 0)):
        scene = scene_of(f"--sample flats --several-rates {options}")
        panel, result = plot_of(scene)[0], resolve(scene)
        found = bends((*result.main_runs, *result.companions[0]), panel.axes, 1.0)
        assert found[0] == 0 and len(set(found)) == 1 + bent
    trail = plot_of(replace(scene, amount=1.0))[0]._others[0]
    start, first = panel_pixels(trail, replace(scene, amount=1.0))[:2]
    apart = np.hypot(*(trail.points - first).T)
    arc, way = trail.points[: apart.argmin()] - start, (first - start) / np.hypot(*(first - start))
    assert apart.min() < 1e-6 and len(arc) > 4
    bulge = np.abs(arc @ (way[1], -way[0])).max() / np.hypot(*(first - start))
    assert bulge == pytest.approx(abs(trail.bend), rel=0.05)


def panel_pixels(trail, scene):
    return plot_of(scene)[0].axes.pixels(trail.plotted.drawn_points)


def test_a_gliding_marker_lies_between_its_steps_and_is_repainted():
    figure, result, size = Figure(), resolve(sample_scene()), QSize(1000, 610)
    figure.show(result, 1, size, FigureOptions())
    damage = figure.show(result, 1, size, FigureOptions(), glide=0.5)
    now = panels_of(figure, ContourPanel)[0].step_view(1)
    assert all(damage.boundingRect().contains(*map(round, at)) for at in (now.here, now.next))


def test_borders_thicken_with_the_export():
    def thickness(size):
        panel, _, pixels = plot_of(sample_scene(), size=size)
        x, top = round(panel.rect.left()) + 20, round(panel.rect.top())
        return (pixels[top - 8 : top, x] < 240).any(axis=1).sum()

    assert [thickness(size) for size in ((1280, 720), (1920, 1080), (3840, 2160))] == [1, 2, 3]


def test_pointing_at_the_shape_explains_it():
    panel, figure, _ = plot_of(sample_scene())
    (surround,) = panels_of(figure, ContourSurround)
    words = surround.explanation(np.array([panel.rect.right() - 20, panel.rect.top() - 15]))
    assert "8 times as long as it is wide" in words and "size spreads 8× as wide as floor" in words


def test_a_tilted_valley_too_thin_to_see_is_widened_in_a_free_corner():
    by_year = scene_on([(year, 2 * year - 3600 + year % 3) for year in range(1980, 2024)])
    panel, _, pixels = plot_of(by_year)
    (inset,) = [part for part in panel._marks.parts if isinstance(part, WidenedRings)]
    path = panel.axes.pixels(panel.plotted.drawn_points)
    assert not inside(np.vstack([path, panel.star]), inset.rect).any()
    assert not any(label.rect.intersects(inset.rect) for label in panel.labels)
    left, top, right, bottom = map(int, inset.rect.getCoords())
    part = pixels[top:bottom, left:right]
    y, x = np.nonzero(part[..., 2] - part[..., 0] > 40)
    assert np.corrcoef(x, y)[0, 1] > 0.5  # down to the right, as the valley runs
    assert not plot_of(sample_scene())[0]._marks.parts


def test_a_path_that_hides_under_its_marker_is_named():
    x = np.array([(a, b) for a in (-800, 800) for b in (-1, 1)])
    rows = np.column_stack([x, 5 * x[:, 1] + (0.1, -0.1, -0.1, 0.1)]).tolist()
    stuck = scene_on(rows, model=Model(solve_intercept=True))
    assert plot_of(stuck)[0].labels[-1].text == "start, and all 60 steps"
    assert plot_of(stuck, revealed=False)[0].labels[-1].text == "start"
    assert plot_of(sample_scene())[0].labels[-1].text == "start"


def test_a_cost_below_the_scale_is_not_drawn_as_a_plateau():
    figure, _ = painted(scene_of("--function w^3"))
    (panel,) = panels_of(figure, CostPanel)
    segments = panel._curves[0].segments
    assert (segments[:, 3] > segments[:, 1]).all() and segments[-1, 2] < panel.rect.center().x()


def test_an_arc_far_longer_than_the_plot_leaves_it_in_the_step_s_direction():
    panel, *_ = plot_of(scene_of("--alpha 5"))
    straight, bent = (Trail(panel.plotted, panel.axes, panel.style, True, b) for b in (0, 0.3))
    assert bent.segments[0] == pytest.approx(straight.segments[0], abs=3)


def test_arcs_are_explained_and_a_race_has_none():
    for options, bent in (("--several-rates", True), ("--race newton momentum", False)):
        panel = plot_of(scene_of(f"--sample flats --scaling zscore {options}"))[0]
        assert any(trail.bend for trail in panel._others) == bent
        assert any("arcs" in label.text for label in panel.labels) == bent


@pytest.mark.parametrize(("options", "floors"), [("", 1), ("--ridge 50", 2), ("--ridge 0", 1)])
def test_side_by_side_each_different_cost_has_its_own_floor(options, floors):
    figure, _ = painted(scene := scene_of(f"--sample flats --compare {options}"))
    texts = [label.text for label in panels_of(figure, CostPanel)[0].labels]
    shown = [float(text.split("= ")[1].replace(",", "")) for text in texts if "lowest" in text]
    lowest = [plotted.run.objective.lowest for plotted in resolve(scene).main_runs]
    assert shown == pytest.approx(lowest[:floors], rel=1e-4)
    assert ("costs differ" in panels_of(figure, FootPanel)[0].text) == (floors == 2)


def test_descent_on_separable_classes_is_more_than_a_speck(tmp_path):
    x = np.random.default_rng(0).normal(size=(300, 2))
    rows = np.column_stack([x, x @ (1, 2) > 0])
    np.savetxt(tmp_path / "t.csv", rows, delimiter=",", header="a,b,y", comments="")
    panel, *_ = plot_of(scene_of(f"{tmp_path / 't.csv'} --model logistic --scaling zscore"))
    assert not panel.plotted.run.objective.attained
    assert panel._trail.reach() > panel.rect.height() / 10
