"""The user's own run, where only every tenth step was kept."""

import numpy as np
import pytest

from explorer.figures.cost_panel import CostPanel
from explorer.scene.my_run import with_my_run
from explorer.tables.history import history_of
from tests.figures.painting import painted, panels_of, scene_of
from tests.scene.test_my_run import RAW, RAW_LIMIT, descend


def test_its_cost_curve_joins_the_kept_steps_and_the_marker_stays_on_them(qapp):
    alpha = RAW_LIMIT / 50
    history = history_of(descend(RAW, alpha=alpha, steps=50)[::10])
    figure, _ = painted(with_my_run(scene_of(f"--sample auto-mpg --alpha {alpha}"), history), 50)
    (panel,) = panels_of(figure, CostPanel)
    (curve,) = (each for each in panel._curves if each.plotted.label == "yours")
    steps = np.arange(0, 51, 10)
    x, y = panel.axes.pixels(np.column_stack([steps, curve.plotted.run.costs(steps)])).T
    drawn = curve.segments.reshape(-1, 2)
    assert np.ptp(y) > 100 and drawn[:, 1] == pytest.approx(np.interp(drawn[:, 0], x, y), abs=0.5)
    assert curve.timeline.at(17)[:2] == pytest.approx([x[1], y[1]])
