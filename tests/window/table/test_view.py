"""The table's window, used with the mouse and the keyboard."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from explorer.figures.style import THEMES
from explorer.scene.scene import Dataset, Scene, Source
from explorer.tables.table import Column, Table
from tests.window.acting import (
    LEFT,
    PLAIN,
    at_both_speeds,
    await_result,
    choose,
    click,
    drag,
    plots,
    press,
    result_held_back,
    slowly,
)

# y = 1 + 2a + 3b, but for the last row
SMALL = {"a": [1, 2, 4, 7, 9, 3], "b": [5, 3, 4, np.nan, 1, 8], "y": [18, 14, 21, 9, 22, 500]}


@pytest.fixture
def opened(qtbot, window):
    def open_table(columns, features=("a", "b"), target="y"):
        table = Table(
            "mine", tuple(Column(name, np.array(each, float)) for name, each in columns.items())
        )
        window.session.open(Scene(Dataset(Source(table, "mine"), features, target)))
        await_result()
        window.playback.pause()
        window.show_table()
        qtbot.waitUntil(window.table_view.isActiveWindow)
        window.table_view.scatter.draw()
        return window.table_view

    yield open_table
    window.table_view.close()


def pixel(view, x, y):
    """Where a pair of values lies, going by the numbers written along the axes."""
    place = []
    for axis, value in zip(view.scatter.axes, (x, y), strict=True):
        (p, first), *_, (q, last) = axis._tickLevels[0]
        first, last = (float(text.replace(",", "").replace("−", "-")) for text in (first, last))
        place.append(p + (q - p) * (value - first) / (last - first))
    return view.scatter.mapFromScene(view.scatter.box.mapViewToScene(QPointF(*place))).toTuple()


def ink(view, x, y):
    image = view.scatter.viewport().grab().toImage()
    return image.pixelColor(QPoint(*pixel(view, x, y)) * image.devicePixelRatio())


def off(window):
    return window.session.result.problem.data.switched_off


def minimum(window):
    cost = plots(window.view)[0].plotted.scaled_cost
    return cost.scaling.to_original(cost.objective.minimum)


@at_both_speeds
def test_a_clicked_outlier_is_listed_switched_off_and_still_seen(window, opened):
    view = opened(SMALL)
    paper, before = QColor(window.preferences.theme.paper), ink(view, 3, 500)
    click(view.scatter.viewport(), pixel(view, 3, 500))
    assert view.rows.rowCount() == 1 and view.rows.index(0, 3).data() == "500"
    click(view.off)
    np.testing.assert_allclose(minimum(window), (1, 2, 3))
    click(view.scatter.viewport(), pixel(view, 7, 300))
    assert view.rows.rowCount() == 6 and not view.off.isVisible()
    assert before != paper and ink(view, 3, 500) not in (paper, before)
    press("Ctrl+Z")
    assert not off(window) and ink(view, 3, 500) == before


def test_shift_adds_to_the_pick_and_space_switches_it_off_and_on(window, opened):
    view = opened(SMALL)
    click(view.scatter.viewport(), pixel(view, 3, 500))
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseClick(view.scatter.viewport(), LEFT, shift, QPoint(*pixel(view, 9, 22)))
    press("Space")
    assert off(window) == {4, 5}
    press("Space")
    assert not off(window)


def test_the_keyboard_alone_picks_and_switches_rows(window, opened):
    view = opened(SMALL)
    press("Down", "Shift+Down", "Del")
    assert off(window) == {1, 2} and len(view.scatter.picked_unused_marks.points.data) == 2
    press("Up", "Space")
    assert off(window) == {2}


def test_the_last_rows_cannot_be_switched_off(window, opened):
    opened(SMALL)
    press("Ctrl+A", "Space")
    assert not off(window) and window.banner.isVisible()


def test_a_rectangle_takes_every_row_in_a_crowd_and_an_outlier_is_drawn(window, opened):
    a, b, y = np.random.default_rng(0).random((3, 60_000))
    a[::3] += 2
    a[7], y[7] = 1.5, 3
    view = opened({"a": a, "b": b, "y": y})
    assert len(view.scatter.used_marks.points.data) < 100
    paper = QColor(window.preferences.theme.paper)
    assert paper not in (ink(view, 1.5, 3), ink(view, 0.5, 0.5)) and ink(view, 1.5, 0.5) == paper
    drag(view.scatter.viewport(), [pixel(view, 1.7, 2), pixel(view, 2, 1), pixel(view, 4, -1)])
    assert view.status.text() == "20,000 rows picked"
    click(view.off)
    assert off(window) == set(range(0, 60_000, 3))


def test_the_wheel_zooms_and_a_button_fits_all_rows_or_those_used(qtbot, window, opened):
    view = opened(SMALL)
    at, none = QPointF(*pixel(view, 4, 21)), Qt.MouseButton.NoButton
    turn = QPoint(), QPoint(0, 600), none, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(
        view.scatter.viewport(), QWheelEvent(at, view.scatter.mapToGlobal(at), *turn)
    )
    qtbot.waitUntil(lambda: view.zoom.text() == "Fit all")
    click(view.zoom)
    click(view.scatter.viewport(), pixel(view, 3, 500))
    click(view.off)
    click(view.zoom)
    assert pixel(view, 2, 14)[1] - pixel(view, 9, 22)[1] > view.scatter.height() / 2


def test_rows_left_out_say_why_and_statistics_follow(window, opened):
    view = opened(SMALL)
    cell = view.grid.visualRect(view.rows.index(5, 0))
    click(view.grid.viewport(), (cell.left() + 10, cell.center().y()))
    np.testing.assert_allclose(minimum(window), (1, 2, 3))
    assert view.grid.header.plots[1].histogram.counts.sum() == 4
    click(view.tabs["unused"])
    assert [view.rows.index(row, 0).data() for row in range(2)] == ["lacks b", "switched off"]
    choose(view.up, "b")
    assert view.unplaced.text().startswith("1 row has no point")
    click(view.tabs["scaling"])
    table, advice = view.statistics.table, view.statistics.advice.text()
    assert (table.item(0, 1).text(), table.item(1, 3).text()) == ("1 to 9", "1")
    assert "−3 to 3" in advice and "r = " in advice


def test_only_columns_in_sight_have_a_histogram(opened):
    view = opened(SMALL | {f"c{n}": np.arange(6) + n for n in range(2000)})
    bar = view.grid.horizontalScrollBar()
    bar.setValue(bar.maximum())
    plots = view.grid.header.plots
    assert len(plots) < 10 and plots[2003].histogram[:2] == (1999, 2004)


def test_names_stay_text_and_the_plot_follows_the_theme(window, opened):
    view = opened({"<b>a</b>": [1, 2, 3], "y&amp;": [2, 1, 5]}, ("<b>a</b>",), "y&amp;")
    assert [axis.label.toPlainText().strip() for axis in view.scatter.axes] == [
        "<b>a</b>",
        "y&amp;",
    ]
    for name in ("dark", "light"):
        window.preferences.choose_theme(name)
        assert ink(view, 1.5, 4) == QColor(THEMES[name].paper)


@pytest.mark.parametrize(
    "values", [[1e-200, 2e-200, 3e-200], [-1e250, 0, 1e250], [1.7e12, 1.7e12 + 1, 1.7e12 + 2]]
)
def test_points_of_any_size_are_drawn_apart(opened, values):
    view = opened({"a": [1, 2, 3], "y": [2, 1, 5], "odd": values}, ("a",))
    choose(view.across, "odd")
    assert view.scatter.used_marks.points.data["x"] == pytest.approx([0.05, 0.5, 0.95], abs=0.05)


@at_both_speeds
def test_a_value_can_be_corrected_from_the_keyboard(qtbot, window, opened):
    grid = opened(SMALL).grid
    grid.setCurrentIndex(grid.model().index(5, 3))
    QTest.keyClicks(grid, "3")
    editor = grid.findChild(QLineEdit)
    QTest.keyClicks(editor, "1")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: window.session.result.scene.title == "mine (edited)")
    np.testing.assert_allclose(minimum(window), (1, 2, 3))
    assert window.session.scene.data.source.unedited.table.column("y").values[5] == 500


@slowly
def test_two_values_corrected_in_a_row_are_both_kept(window):
    press("Ctrl+T")
    grid = window.table_view.grid
    with result_held_back(window):
        for row in (0, 1):
            grid.setCurrentIndex(grid.model().index(row, 1))
            QTest.keyClicks(grid, str(row + 7))
            QTest.keyClick(grid.focusWidget(), Qt.Key.Key_Return)
            QApplication.processEvents()
    assert window.session.result.problem.training.x[:2, 0].tolist() == [7, 8]
    window.table_view.close()


def test_the_figure_gives_way_to_the_table_and_comes_back(qtbot, window, opened):
    window.resize(1280, 700)
    table = opened(SMALL)
    table.move(window.view.mapToGlobal(QPoint(600, 0)))
    qtbot.waitUntil(lambda: 590 < window.view.width() <= 600)
    assert window.view.mapToGlobal(window.view.rect().topRight()).x() < table.x()
    table.close()
    qtbot.waitUntil(lambda: window.view.width() > 900)
