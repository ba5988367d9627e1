"""A run that wanders about the minimum must not blot it out."""

import numpy as np
import pytest
from msgspec.structs import replace

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.cost_panel import CostPanel
from explorer.figures.style import THEMES, colour
from tests.figures.painting import painted, panels_of, pixels_of, scene_of

pytestmark = pytest.mark.usefixtures("qapp")


def full_ink(scene):
    """The pixels of the contour plot that have the run's own colour."""
    figure, image = painted(scene)
    area = panels_of(figure, ContourPanel)[0].rect.toRect()
    pixels = pixels_of(image.copy(area))
    return (np.abs(pixels - colour(THEMES["light"].scaled).getRgb()[:3]).max(axis=2) < 12).sum()


def test_a_long_wander_is_drawn_faintly():
    scene = scene_of("--scaling zscore --optimizer sgd --alpha 0.3 --iterations 15")
    assert 0 < full_ink(replace(scene, iterations=1000)) < 2 * full_ink(scene)


def test_a_long_noisy_cost_keeps_its_peaks():
    scene = scene_of("--scaling zscore --optimizer sgd --iterations 40000")
    (panel,) = panels_of(painted(scene)[0], CostPanel)
    (curve,), axes = panel._curves, panel.axes
    for first in (10_000, 30_000):
        costs = curve.plotted.run.costs(np.arange(first, first + 8000))
        steps, drawn = axes.values(curve.segments[:, :2]).T
        assert drawn[(steps >= first) & (steps < first + 8000)].max() > 0.97 * costs.max()
