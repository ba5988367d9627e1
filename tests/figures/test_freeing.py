"""Panels hold images and whole runs, and the cycle collector comes too seldom to free those."""

import gc
import weakref

import pytest

from explorer.scene.side_views.registry import SIDE_VIEWS
from tests.figures.painting import painted, scene_of


@pytest.mark.parametrize("options", ["--race all", *(f"--view {name}" for name in SIDE_VIEWS)])
def test_a_figure_is_freed_as_soon_as_it_is_dropped(qapp, options):
    figure, _ = painted(scene_of(options))
    panels = weakref.WeakSet(figure.panels)
    gc.disable()
    try:
        del figure
        assert not list(panels)
    finally:
        gc.enable()
