"""The picture is true: checked on its geometry and its pixels."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.contours.surround import Headings
from explorer.figures.contours.verdict_panel import VerdictPanel
from explorer.figures.cost_panel import CostPanel
from explorer.figures.ellipses import Ellipses
from explorer.figures.geometry import clip_segments, inside
from explorer.figures.options import FigureOptions
from explorer.figures.style import THEMES
from explorer.figures.ticks import linear_ticks, log_ticks
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from tests.figures.painting import painted, panels_of, pixels_of, scene_of

pytestmark = pytest.mark.usefixtures("qapp")
SCENES = ["", "--scaling zscore", "--sample houses-ft2", "--sample auto-mpg --scaling mean"]


def contour_panel(options, step=0):
    figure, image = painted(scene_of(options), step)
    return panels_of(figure, ContourPanel)[-1], pixels_of(image)


def share_like(pixels, ink, area):
    part = pixels[int(area.top()) : int(area.bottom()), int(area.left()) : int(area.right())]
    return (np.abs(part - QColor(ink).getRgb()[:3]).max(axis=2) < 40).mean()


def bowl_mask(panel, pixels):
    area = panel.rect.toRect()
    part = pixels[area.top() : area.bottom(), area.left() : area.right()]
    return part[..., 2] - part[..., 0] > 5  # the bands and rings are the only blue


@pytest.mark.parametrize("options", SCENES)
@pytest.mark.parametrize("step", [0, 1, 7])
def test_the_drawn_contour_through_the_marker_has_the_runs_cost(options, step):
    panel, _ = contour_panel(options, step)
    plotted, rows = panel.plotted, panel.plotted.scaled_cost.problem.training
    outline = panel.contours.through(panel.step_view(step))
    thetas = np.tile(plotted.run.theta(step), (len(outline), 1))
    thetas[:, 1:] = panel.axes.values(outline)
    thetas = thetas[inside(outline, panel.rect)]
    costs = ((thetas @ plotted.scaled_cost.scaling.design(rows.x).T - rows.y) ** 2).mean(axis=1) / 2
    assert len(costs) > 8
    np.testing.assert_allclose(costs, plotted.run.cost(step), rtol=1e-6)


@pytest.mark.parametrize("options", ["", "--scaling zscore", "--sample penguins --scaling range"])
@pytest.mark.parametrize("step", [0, 3])
def test_the_step_is_perpendicular_to_that_contour_on_screen(options, step):
    panel, _ = contour_panel(f"{options} --true-scale", step)
    now, ellipses = panel.step_view(step), panel.contours.ellipses
    along = (panel.contours.through(now) - now.centre) @ ellipses.directions.T
    here = (now.here - now.centre) @ ellipses.directions.T
    normal = here / np.abs(along).max(axis=0) ** 2 @ ellipses.directions
    move = now.next - now.here
    assert normal @ move / np.hypot(*normal) / np.hypot(*move) == pytest.approx(-1, abs=1e-4)


@pytest.mark.parametrize("size", [(1000, 610), (1920, 1080), (700, 900)])
def test_a_round_bowl_is_round_in_pixels(size):
    figure, image = painted(scene_of("--scaling zscore"), 0, size)
    rows, columns = np.nonzero(bowl_mask(panels_of(figure, ContourPanel)[0], pixels_of(image)))
    assert np.ptp(rows) > 250
    assert abs(np.ptp(rows) - np.ptp(columns)) <= 0.01 * np.ptp(rows)
    assert abs(np.corrcoef(rows, columns)[0, 1]) < 0.02


def test_the_stated_ratio_is_the_ratio_in_pixels():
    figure, image = painted(scene_of("--sample flats"), 0, (1920, 1080), revealed=False)
    panel = panels_of(figure, ContourPanel)[0]
    is_line = np.abs(pixels_of(image) - QColor(THEMES["light"].ring).getRgb()[:3]).max(axis=2) < 60
    x, y = panel.star.round().astype(int)
    first = 22  # beyond the star
    down, left = (
        first + np.flatnonzero(line)
        for line in (is_line[y + first :, x], is_line[y, x - first :: -1])
    )
    rings = panel.contours.outlines(panel.step_view(0))
    long, wide = np.ptp(rings[3], axis=0)[::-1] / 2
    assert np.abs(down - long).min() < 1.5 and np.abs(left - wide).min() < 1.5
    assert long / wide == pytest.approx(8.0, rel=0.02)


def test_a_very_thin_bowl_is_stretched_and_says_so_unless_asked_not_to():
    panel, pixels = contour_panel("--sample houses-ft2")
    ratio = np.linalg.cond(panel.plotted.scaled_cost.problem.training.x)
    headings = Headings.of(panel.plotted, panel.style)
    assert headings.shape == f"{ratio:.0f} : 1" and "stretched" in headings.names[0]
    assert bowl_mask(panel, pixels).mean() > 0.1
    panel, _ = contour_panel("--sample houses-ft2 --true-scale")
    assert panel.axes.scale[0] == -panel.axes.scale[1]
    assert "stretched" not in "".join(Headings.of(panel.plotted, panel.style).names)


@pytest.mark.parametrize("alpha", ["0.0117", "0.02", "1", "1e60"])
def test_a_run_that_blows_up_neither_floods_nor_empties_the_plot(alpha):
    figure, image = painted(scene_of(f"--alpha {alpha} --iterations 100000"))
    panel, pixels = panels_of(figure, ContourPanel)[0], pixels_of(image)
    assert 0.0005 < share_like(pixels, THEMES["light"].raw, panel.rect) < 0.1
    assert bowl_mask(panel, pixels).mean() > 0.05
    assert panels_of(figure, VerdictPanel)[0].sentence.startswith("Diverges")


@pytest.mark.parametrize("options", [*SCENES, "--race all", "--compare --several-rates"])
@pytest.mark.parametrize("size", [(980, 480), (1920, 1080)])
def test_labels_stay_in_their_plot_and_off_each_other(options, size):
    figure, _ = painted(scene_of(options), size=size)
    for panel in panels_of(figure, ContourPanel | CostPanel):
        rects = [label.rect.adjusted(0.1, 0.1, -0.1, -0.1) for label in panel.labels]
        assert rects and all(panel.axes.area.contains(rect) for rect in rects)
        assert not any(a.intersects(b) for i, a in enumerate(rects) for b in rects[:i])


@pytest.mark.parametrize(
    "options",
    ["--compare", "--alpha 0.0125", "--race adam sgd", "--sample houses-ft2 --linear-cost"],
)
def test_repainting_only_the_damage_gives_the_whole_picture(options):
    scene = scene_of(options)
    figure, image = painted(scene, 0)
    moved = edits.with_alpha_stepped(scene, 0.0, up=False)
    for shown, step in [*((scene, k) for k in (1, 2, 3, 9, 30, 4)), (moved, 4), (moved, 5)]:
        region = figure.show(resolve(shown), step, QSize(1000, 610), FigureOptions())
        with QPainter(image) as painter:
            painter.setClipRegion(region)
            figure.paint(painter, region, moving=True)
        # Cached rings may lag by half a pixel, which shifts greys but leaves nothing behind.
        differences = np.abs(pixels_of(image) - pixels_of(painted(shown, step)[1])).max(axis=2)
        assert (differences > 130).sum() < 40  # where paths cross, either may lie on top


@pytest.mark.parametrize("factor", [1e-6, 30, 1e4, 1e7])
def test_zooming_on_the_minimum_always_shows_rings(factor):
    scene = scene_of("--scaling zscore")
    plotted = resolve(scene).main_runs[0]
    view = plotted.home.zoomed(
        scene.display.scaled_zoom, factor, plotted.scaled_cost.objective.minimum[1:]
    )
    figure, image = painted(edits.with_display(scene, scaled_zoom=view), 0)
    panel = panels_of(figure, ContourPanel)[0]
    assert 0 < share_like(pixels_of(image), THEMES["light"].ring, panel.rect) < 0.2


@given(st.floats(0, 7), st.floats(0, 3.14), st.floats(1, 7), st.floats(0, 6.28))
def test_clipped_ellipses_are_exact_where_they_show(thinness, tilt, size, place):
    area = QRectF(0, 0, 600, 400)
    turn = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    root, radius = np.diag([1, 10**-thinness]) @ turn, 10**size
    centre = (300, 200) - np.linalg.solve(root, radius * np.array([np.cos(place), np.sin(place)]))
    outline = Ellipses(root, area).outline(centre, radius)
    assert np.abs(outline).max() < 4e4
    offsets = (outline[inside(outline, area)] - centre) @ root.T
    np.testing.assert_allclose(np.hypot(*offsets.T), radius, rtol=1e-6)


def test_segments_are_clipped_from_however_far():
    starts, ends = (
        np.array([[5.0, 5], [-9, -9], [-1e40, 3]]),
        np.array([[1e140, 5], [-1, 50], [1e40, 3]]),
    )
    segments, kept = clip_segments(starts, ends, QRectF(0, 0, 10, 10))
    np.testing.assert_allclose(segments, [[5, 5, 10, 5]])
    assert list(kept) == [True, False, False]


@given(st.floats(-15, 15), st.floats(-9, 1), st.sampled_from([-1, 1]))
def test_ticks_are_short_and_all_different(size, zoom, sign):
    low = sign * 10**size
    ticks = linear_ticks(low, low + 10 ** (size + zoom), 6)
    assert 2 <= len(set(ticks.labels)) == len(ticks.values) <= 7
    assert all(len(label) <= 11 and "e" not in label for label in ticks.labels)


def test_logarithmic_ticks():
    assert log_ticks(90, 12000, 4).labels == ["100", "1,000", "10,000"]
    assert log_ticks(1e9, 1e70, 4).labels == ["10²⁰", "10⁴⁰", "10⁶⁰"]
