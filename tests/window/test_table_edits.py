import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from explorer.errors import InputError
from explorer.figures.side_views.bowl.panel import BowlPanel
from explorer.figures.side_views.fit.panel import FitPanel
from explorer.scene import table_edits
from explorer.scene.scene import Dataset, Source
from explorer.scene.side_views.controls import TILT, TURN
from explorer.tables.table import Column, Table
from tests.figures.painting import panels_of, pixels_of, scene_of
from tests.window.acting import at_both_speeds, await_result, click, drag, hover, plots

RIGHT = Qt.MouseButton.RightButton


def opened(window, options):
    window.session.edit("open", lambda _: scene_of(options))
    await_result()
    window.playback.seek(window.playback.last)
    return window.session.scene


def chart(window):
    return panels_of(window.view.figure, FitPanel)[0].chart


@at_both_speeds
def test_dragging_a_point_moves_the_minimum_and_no_axis(window):
    before = opened(window, "--view fit --features 1 --alpha 0.002 --start 3 4")
    old = chart(window)
    row = int(old.points[:, 1].argmin())
    drag(window.view, [old.points[row], old.points[row] + (-40, 30), old.points[row] + (-90, 70)])
    scene, new = window.session.scene, chart(window)
    assert new.points[row] == pytest.approx(old.points[row] + (-90, 70), abs=1.5)
    assert (np.delete(new.points, row, 0) == np.delete(old.points, row, 0)).all()
    x, y = (
        scene.data.source.table.column(n).values for n in (*scene.data.features, scene.data.target)
    )
    assert plots(window.view)[0].plotted.scaled_cost.objective.minimum == pytest.approx(
        np.polyfit(x, y, 1)[::-1]
    )
    assert (scene.alphas, scene.start) == (before.alphas, before.start)
    source = scene.data.source
    assert source.edited_from is before.data.source and source.sample is None
    assert source.title == "Textbook houses (generated) (edited)"
    window.session.history.undo()
    assert window.session.scene == before


@pytest.mark.parametrize("data", ["--features 1 --roots", "--sample ames --features 3"])
@at_both_speeds
def test_a_point_dragged_far_away_stays_in_the_plot(window, data):
    opened(window, f"--view fit {data}")
    old = chart(window)
    drag(window.view, [old.points[5], (5, 700), (1200, 5)])
    assert (chart(window).limits == old.limits).all()
    assert (chart(window).shown.places == old.shown.places).all()
    assert chart(window).points[:, 0].max() > old.area.right() - 6


@at_both_speeds
def test_a_click_adds_a_row_and_the_other_button_removes_it(window):
    before = opened(window, "--sample ames --view fit --features 3")
    spot = np.array(chart(window).area.topLeft().toTuple()) + np.array([25, 40])
    drag(window.view, [spot], RIGHT)
    click(window.view, chart(window).points[0])
    assert window.session.scene == before

    click(window.view, spot)
    table = window.session.scene.data.source.table
    assert table.rows == 2931 and np.isnan(table.column("bedrooms").values[-1])
    assert chart(window).points[-1] == pytest.approx(spot, abs=1.5)
    drag(window.view, [spot, spot + 1, spot + 2], RIGHT)
    source = window.session.scene.data.source
    assert source.table.rows == 2930 and source.edited_from is before.data.source
    assert source.title == "Ames houses (edited)"


@at_both_speeds
def test_a_new_point_takes_the_nearer_class(window):
    opened(window, "--sample penguin-sex --view fit --features 6 --scaling zscore")
    for height, wanted in ((0.7, 1), (0.3, 0)):
        click(window.view, chart(window).axes.pixels(np.array([5000, height])))
        assert window.session.result.problem.training.y[-1] == wanted


def test_rows_stay_switched_off_when_an_earlier_one_goes():
    columns = Column("x", np.arange(4.0)), Column("y", np.ones(4)), Column("name", None, "abcd")
    data = Dataset(Source(Table("t", columns), "t"), ("x",), "y", frozenset({0, 3}))
    fewer = table_edits.removed(data, 1)
    assert [fewer.source.table.column("name").texts[row] for row in sorted(fewer.switched_off)] == [
        "a",
        "d",
    ]
    more = table_edits.added(fewer, {"x": 9, "y": 2})
    assert more.switched_off == fewer.switched_off and more.source.table.lines.tolist() == [
        1,
        3,
        4,
        5,
    ]
    with pytest.raises(InputError, match="only row"):
        table_edits.removed(table_edits.removed(table_edits.removed(fewer, 0), 0), 0)


@at_both_speeds
def test_hovering_over_the_contours_previews_that_fit(window):
    opened(window, "--view fit --features 1 --scaling zscore")
    plot, fit = plots(window.view)[0], chart(window)
    theta = plot.plotted.scaled_cost.objective.minimum + np.array([40, -30])
    intercept, slope = plot.plotted.scaled_cost.scaling.to_original(theta)
    x, y = fit.axes.pixels(np.array([6.3, intercept + 6.3 * slope])).astype(int)

    def darkest():
        return pixels_of(window.view.grab().toImage())[y - 2 : y + 3, x].sum(axis=1).min()

    assert darkest() > 300
    hover(window.view, plot.axes.pixels(theta))
    assert darkest() < 200


@pytest.mark.parametrize(("view", "kind"), [("fit", FitPanel), ("bowl", BowlPanel)])
@at_both_speeds
def test_dragging_turns_and_tilts(window, view, kind):
    before = opened(window, f"--view {view}")
    middle = np.array(panels_of(window.view.figure, kind)[0].rect.center().toTuple())
    drag(window.view, [middle, middle + np.array([60, -30])])
    side_view = window.session.scene.display.side_view
    assert TURN.value(side_view) > 10 and TILT.value(side_view) > TILT.default
    assert replace(window.session.scene, display=before.display) == before
    window.session.history.undo()
    drag(window.view, [middle, middle + np.array([4, 250])])
    assert (
        TURN.value(window.session.scene.display.side_view),
        TILT.value(window.session.scene.display.side_view),
    ) == (0, 0)
