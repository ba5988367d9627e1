"""What holds still through a drag, and is put right when it ends."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from explorer.scene.sources import sample_scene
from tests.figures.painting import painted, panels_of
from tests.window.acting import LEFT, PLAIN, plots, slide


@pytest.fixture
def window(window):
    window.session.open(sample_scene("houses"))
    window.playback.seek(window.playback.last)
    return window


def test_labels_do_not_hop_in_a_drag_and_take_their_best_places_after_it(qtbot, window):
    slider, offsets = window.sidebar.scaling.amount, []
    QTest.mousePress(slider, LEFT, PLAIN, QPoint(round(slider.x_of(0.02)), 10))
    for share in np.linspace(0.05, 0.99, 30):
        QTest.mouseMove(slider, QPoint(round(slider.x_of(share)), 10))
        (plot,) = plots(window.view)
        star = next(label for label in plot.labels if label.text.startswith("minimum"))
        offsets.append(np.sign(np.round(star.rect.center().toTuple() - plot.star)))
        assert all(plot.rect.contains(label.rect) for label in plot.labels)
        assert not any(a.rect.intersects(b.rect) for a, b in combinations(plot.labels, 2))
    QTest.mouseRelease(slider, LEFT, PLAIN, QPoint(round(slider.x_of(0.99)), 10))
    assert len(np.unique(offsets, axis=0)) == 1

    qtbot.waitUntil(lambda: not window.session.moving)
    view = window.view
    exact = painted(window.session.scene, size=view.size().toTuple(), **vars(view.options))[0]
    (ours,), (theirs,) = plots(view), panels_of(exact, type(plot))
    assert [label.rect for label in ours.labels] == [label.rect for label in theirs.labels]
    best = next(label for label in ours.labels if label.text == "minimum")
    assert (np.sign(np.round(best.rect.center().toTuple() - ours.star)) != offsets[0]).any()


def test_the_menus_catch_up_after_a_drag(qtbot, window):
    slide(window.sidebar.scaling.amount, 0.1, 0.5, 1.0)
    qtbot.waitUntil(window.commands["scaling"].isChecked)
