from explorer.figures.side_views.registry import SIDE_VIEW_PANELS
from explorer.scene.side_views.registry import SIDE_VIEWS


def test_every_side_view_has_panels():
    assert SIDE_VIEW_PANELS.keys() == SIDE_VIEWS.keys()
