import numpy as np
import pytest

from explorer.scene.resolve.pipeline import resolve
from explorer.tracing.slices import ConvexSlice
from tests.figures.painting import scene_of


@pytest.mark.parametrize(
    "options",
    [
        "--lasso 300",
        "--sample penguin-sex",
        "--sample penguin-sex --lasso 5",
        "--solve-intercept --lasso 300",
        "--sample penguin-sex --solve-intercept --degree 2 --ridge 2",
    ],
)
def test_a_models_own_slice_agrees_with_the_general_one(options):
    plotted = resolve(scene_of(f"{options} --scaling zscore")).main_runs[0]
    plane, theta = plotted.plane, plotted.run.theta(2)
    reach = 3 * np.abs(plane.objective.minimum).max() * np.ones(2)
    offsets = np.random.default_rng(0).normal(size=(20, 2)) * reach / 10
    slices = [kind(plane, theta, False) for kind in (ConvexSlice, plotted.scaled_cost.kind.slice)]
    spots = [each.lowest(-reach, reach, np.zeros((1, 2))) for each in slices]
    assert spots[0].point == pytest.approx(spots[1].point, rel=1e-5)
    for each, spot in zip(slices, spots, strict=True):
        true = plane.value(spot.point + offsets, theta) - plane.value(spot.point, theta)
        assert each.rise(spot, offsets) == pytest.approx(true, rel=1e-6) and true.min() > 0
