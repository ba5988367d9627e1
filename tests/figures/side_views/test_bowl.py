from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.labels import Label
from explorer.figures.options import FigureOptions
from explorer.figures.side_views.bowl.panel import BowlPanel
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from tests.figures.painting import painted, panels_of, pixels_of, scene_of

pytestmark = pytest.mark.usefixtures("qapp")
SURFACES = [
    "",
    "--scaling zscore",
    "--sample ames",
    "--sample houses-five --scaling zscore --optimizer momentum",
    "--scaling zscore --lasso 900",
    "--sample penguin-sex --scaling zscore",
    "--function minima",
]


def bowl_of(options, step=5, **side_view):
    scene = edits.with_dials(scene_of(f"{options} --view bowl"), **side_view)
    figure, image = painted(scene, step, (620, 520), panel="detail")
    return panels_of(figure, BowlPanel)[0], pixels_of(image)


@pytest.mark.parametrize("options", SURFACES)
def test_the_marker_is_on_the_surface_at_the_runs_cost(options):
    panel, _ = bowl_of(options)
    for step in (0, 1, 5, 40):
        now = panel.moment(step, moving=False)
        height_map, here = now.height_map, now.here
        assert here[2] == pytest.approx(height_map.heights(here[:2]), abs=0.01)
        cost = panel.plotted.scaled_cost.objective.value(panel.plotted.run.theta(step))
        assert height_map.bottom + here[2] * height_map.depth == pytest.approx(cost)


@pytest.mark.parametrize("options", SURFACES)
def test_each_ring_is_where_the_cost_has_its_height(options):
    panel, _ = bowl_of(options, turn=70.0)
    camera, base, plotted = panel.camera, panel.floor, panel.plotted
    height_map = panel.moment(5, moving=False).height_map
    ring = np.vstack(height_map.ring(camera, 0.3))
    floor = (ring - camera.pixels(np.array([0, 0, 0.3]))) @ np.linalg.inv(camera.matrix[:2])
    costs = plotted.plane.value(base.middle + floor * base.size, plotted.run.theta(5))
    assert np.abs(floor).max() < 0.5001
    assert (costs - height_map.bottom) / height_map.depth == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize("options", ["", "--scaling zscore"])
def test_from_above_it_is_the_contour_plot(options):
    panel, pixels = bowl_of(options, tilt=0.0)
    figure, image = painted(scene_of(options), 5, (620, 520), panel="contours")
    plot, flat = panels_of(figure, ContourPanel)[0], pixels_of(image)
    assert panel.camera.flat
    base, (x, y) = panel.floor, panel.camera.matrix[:2].diagonal() / panel.floor.size
    assert x / y == pytest.approx(plot.axes.scale[0] / plot.axes.scale[1])

    def blue(picture, points):
        return picture[points[:, 1].astype(int), points[:, 0].astype(int)] @ (-1, 0, 1)

    floor = np.random.default_rng(1).uniform(-0.4, 0.4, (600, 2))
    here = blue(pixels, panel.camera.pixels(np.column_stack([floor, np.zeros(600)])))
    there = blue(flat, plot.axes.pixels(base.middle + floor * base.size))
    assert np.mean((here > 4) == (there > 4)) > 0.93 and (here > 4).any()


def test_scaling_turns_the_trough_into_a_round_bowl():
    ratios = []
    for amount in (0, 0.5, 1):
        scene = replace(edits.with_dials(scene_of("--view bowl"), tilt=0.0), amount=amount)
        panel = panels_of(painted(scene)[0], BowlPanel)[0]
        ring = panel.moment(0, moving=False).height_map.ring(panel.camera, 0.01)[0]
        radii = np.hypot(*(ring - (ring.min(axis=0) + ring.max(axis=0)) / 2).T)
        ratios.append(radii.max() / radii.min())
    assert ratios[0] > 7 > ratios[1] > 1.5 and ratios[2] == pytest.approx(1, abs=0.02)


def test_a_large_log_loss_is_sampled_and_still_meets_the_marker(tmp_path):
    random = np.random.default_rng(3)
    x = random.normal(size=(4000, 2))
    table = np.column_stack([x, x[:, 0] + random.logistic(size=4000) > 0])
    np.savetxt(tmp_path / "t.csv", table, delimiter=",")
    panel, _ = bowl_of(f"{tmp_path / 't.csv'} --model logistic --ridge 900")
    now, base = panel.moment(5, moving=False), panel.floor
    height_map, here = now.height_map, now.here
    assert here[2] == pytest.approx(height_map.heights(here[:2]))
    spots = random.uniform(-0.3, 0.3, (9, 2))
    costs = panel.plotted.plane.value(base.middle + spots * base.size, panel.plotted.run.theta(5))
    assert height_map.bottom + height_map.depth * height_map.heights(spots) == pytest.approx(
        costs, rel=0.05
    )


def test_an_undefined_region_is_empty():
    panel, pixels = bowl_of("--function sqrt(x)+y^2", 0, tilt=0.0)
    left, right = panel.camera.pixels(np.array([[-0.2, 0.1, 0], [0.2, 0.1, 0]])).astype(int)
    assert pixels[left[1], left[0]].min() == 255 > pixels[right[1], right[0]].min()


def test_a_diverged_run_says_so(monkeypatch):
    said = []
    monkeypatch.setattr(Label, "paint", lambda label, canvas: said.append(label.text))
    bowl_of("--alpha 3 --iterations 1000", 1000)
    assert said == ["Diverged: off the plot"]


def test_labels_keep_apart_and_inside_at_any_angle():
    for turn, tilt in np.random.default_rng(2).uniform((-180, 0), (180, 1), (12, 2)).tolist():
        panel, _ = bowl_of("--sample ames", turn=turn, tilt=tilt)
        scales = [*panel.axes.floor_axes, panel.axes.height_axis(np.array([0, 4e11]), "J")]
        outlines = [outline for scale in scales for outline in scale.outlines]
        assert len(outlines) > 3
        assert all(panel.rect.contains(outline.boundingRect()) for outline in outlines)
        assert not any(one.intersects(other) for one, other in combinations(outlines, 2))


@pytest.mark.parametrize("options", ["", "--scaling zscore", "--function minima"])
def test_repainting_the_damage_gives_the_whole_picture(options):
    scene = scene_of(f"--view bowl {options}")
    figure, image = painted(scene, 0, panel="detail")
    for step in (1, 2, 9, 4):
        damage = figure.show(resolve(scene), step, QSize(1000, 610), FigureOptions(panel="detail"))
        with QPainter(image) as painter:
            painter.setClipRegion(damage)
            figure.paint(painter, damage)
    differing = np.abs(pixels_of(image) - pixels_of(painted(scene, 4, panel="detail")[1])) > 60
    assert differing.any(axis=-1).sum() < 20
