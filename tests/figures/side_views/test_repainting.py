"""A change or a step repaints only what it alters, and leaves the right picture."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QPainter

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.cost_panel import CostPanel
from explorer.figures.options import FigureOptions
from explorer.figures.side_views.bowl.grid import CostGrid
from explorer.figures.side_views.bowl.panel import BowlPanel
from explorer.figures.side_views.rates import RateCurves
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Model, Zoom
from explorer.scene.side_views.registry import SIDE_VIEWS
from tests.benchmarks.scenes import random_scene
from tests.figures.painting import painted, panels_of, pixels_of, scene_of

pytestmark = pytest.mark.usefixtures("qapp")


def repainted(figure, image, scene, step, moving=False):
    damage = figure.show(resolve(scene), step, QSize(1000, 610), FigureOptions())
    with QPainter(image) as painter:
        painter.setClipRegion(damage)
        figure.paint(painter, damage, moving)
    return damage


def wrong_pixels(image, scene, step):
    return (np.abs(pixels_of(image) - pixels_of(painted(scene, step)[1])) > 60).any(axis=-1).sum()


@pytest.mark.parametrize("view", sorted(set(SIDE_VIEWS) - {"bowl"}))
def test_a_zoom_repaints_only_the_contours(view):
    scene = scene_of(f"--view {view}")
    figure, image = painted(scene, 5)
    zoomed = replace(scene, display=replace(scene.display, raw_zoom=Zoom(0, 0, 0.5, 0.5)))
    damage = repainted(figure, image, zoomed, 5)
    (plot,) = panels_of(figure, ContourPanel)
    assert plot.rect.adjusted(-90, -70, 20, 50).contains(damage.boundingRect())
    assert wrong_pixels(image, zoomed, 5) < 20


@pytest.mark.parametrize("options", ["", "--optimizer momentum", "--ridge 9", "--function bowl"])
def test_the_steps_arrows_leave_nothing_behind(options):
    scene = scene_of(f"--view step {options}")
    scene = scene if scene.function else edits.with_model(scene, solve_intercept=True)
    figure, image = painted(scene, 0)
    (plot,), spared = panels_of(figure, ContourPanel), 0
    for step in (1, 2, 3, 9, 10, 11, 4):
        spared += not (plot.region - repainted(figure, image, scene, step, moving=True)).isEmpty()
    assert spared
    whole = image.copy()
    with QPainter(whole) as painter:
        figure.paint(painter, moving=True)
    assert (np.abs(pixels_of(image) - pixels_of(whole)) > 60).any(axis=-1).sum() < 20


@pytest.mark.parametrize("options", ["", "--sample penguin-sex"])
def test_a_change_of_alpha_keeps_the_bowls_surface(options):
    scene = edits.with_model(scene_of(f"--view bowl {options}"), solve_intercept=True)
    figure, image = painted(scene, 5)
    before = panels_of(figure, BowlPanel)[0]
    slower = edits.with_alpha(scene, 0.0, before.plotted.run.alpha / 2)
    repainted(figure, image, slower, 5)
    after = panels_of(figure, BowlPanel)[0]
    assert after is not before
    assert after.moment(5, False).height_map is before.moment(5, False).height_map
    assert wrong_pixels(image, slower, 5) < 20


@pytest.mark.parametrize("options", ["", "--lasso 5", "--scaling minmax"])
def test_in_playback_the_bowl_stays_true_to_each_steps_slice(options):
    scene = scene_of(f"--view bowl --sample penguin-sex --scaling zscore {options}")
    panel = panels_of(painted(edits.with_model(scene, solve_intercept=False), 0)[0], BowlPanel)[0]
    floor, run, surfaces = panel.floor, panel.plotted.run, []
    for step in range(1, 21):
        surface = panel.moment(step, moving=True).height_map
        surfaces.append(surface)
        grid = surface.grid
        true = floor.plane.value(floor.middle + grid.nodes * floor.size, run.theta(step))
        errors = (grid.costs - grid.bottom + surface.bottom - true) / surface.depth
        assert np.abs(errors[true < surface.bottom + surface.depth]).max() < 0.012
    assert len(set(map(id, surfaces))) < len(surfaces)


@pytest.mark.parametrize("options", ["", "--ridge 5", "--lasso 5"])
def test_in_motion_the_bowl_has_the_cost_at_the_best_intercept(options):
    scene = scene_of(f"--view bowl --sample penguin-sex {options}")
    panel = panels_of(painted(edits.with_model(scene, solve_intercept=True), 0)[0], BowlPanel)[0]
    floor, theta = panel.floor, panel.plotted.run.start
    grid = CostGrid(floor.cost, floor.plane, theta, floor.middle, floor.size, rough=True)
    true = floor.plane.value(floor.middle + grid.nodes[::2, ::2] * floor.size, theta)
    assert grid.costs[::2, ::2] == pytest.approx(true, rel=1e-3)


def test_each_curve_of_the_rates_keeps_its_own_labels_in_place():
    scene = scene_of("--view rates")
    figure, image = painted(scene, 5)

    def places(moving):
        labels = panels_of(figure, RateCurves)[0].labels(moving)
        return [(each.text, each.rect) for each in labels if each.text.startswith(("best", "lim"))]

    repainted(figure, image, replace(scene, amount=0.5), 5)
    at_rest = places(False)
    for amount in (0.3, 0.1, 0.9):
        repainted(figure, image, replace(scene, amount=amount), 5, moving=True)
        assert places(True) == at_rest and len(at_rest) == 4


@pytest.mark.parametrize("options", ["bowl", "step --sample penguin-sex", "step --sample ames"])
def test_at_rest_nothing_remains_of_the_motion(options):
    scene = scene_of(f"--view {options}")
    figure, image = painted(scene, 0)
    for step in (1, 2, 3, 30, 31, 32, 5, 6):
        repainted(figure, image, scene, step, moving=True)
    with QPainter(image) as painter:
        figure.paint(painter)
    assert wrong_pixels(image, scene, 6) == 0


@pytest.mark.parametrize("height", range(560, 760, 25))
def test_the_step_counter_leaves_no_pixel_behind(height):
    scene, size = scene_of("--sample flats"), (1400, height)
    (figure, before), (_, after) = (painted(scene, step, size) for step in (9, 19))
    damage = figure.show(resolve(scene), 19, QSize(*size), FigureOptions())
    top = int(panels_of(figure, CostPanel)[0].axes.area.top())
    changed = np.argwhere((pixels_of(before) != pixels_of(after))[:top].any(axis=-1)).tolist()
    assert changed and all(damage.contains(QPoint(x, y)) for y, x in changed)


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_kept_surface_is_within_about_a_pixel_of_the_true_one(seed):
    scene = random_scene(seed, Model("logistic"))
    scene = edits.with_side_view(replace(scene, iterations=300), name="bowl")
    panel = panels_of(painted(scene, 0, size=(1640, 960))[0], BowlPanel)[0]
    floor, run, kept = panel.floor, panel.plotted.run, 0
    side, height = np.hypot(*panel.camera.matrix[:2].T).max(), -panel.camera.matrix[2, 1]
    for step in range(1, 301, 3):
        surface, theta = panel.moment(step, moving=True).height_map, run.theta(step)
        grid = surface.grid
        kept += (grid.theta != theta).any()
        points = floor.middle + grid.nodes[::2, ::2] * floor.size  # the others are interpolated
        true, right, up = (
            (floor.plane.value(points + floor.size * nudge / side, theta) - surface.bottom)
            * (height / surface.depth)
            for nudge in ((0, 0), (1, 0), (0, 1))
        )
        drawn = (grid.costs[::2, ::2] - grid.bottom) * (height / surface.depth)
        gaps = np.abs(drawn - true) / np.hypot(1, np.hypot(right - true, up - true))
        assert gaps[true < height].max() < 1.2
    assert kept > 20
