"""Bringing in a table."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QWidget

from explorer.figures.text_panels import FootPanel
from explorer.scene.scene import Dataset, Scene, Source
from explorer.tables.table import Column, Table
from tests.figures.painting import panels_of
from tests.window.acting import (
    at_both_speeds,
    await_result,
    choose,
    drop,
    paste,
    picture,
    plots,
    press,
    settle,
    unfolded,
    verdicts,
)

pytestmark = at_both_speeds
TABLE = "id,a,b,y\n1,1,5,18\n2,2,3,14\n3,4,4,21\n4,7,?,9\n5,9,1,22\n6,3,8,500\n"


def minimum(window):
    cost = plots(window.view)[0].plotted.scaled_cost
    return cost.scaling.to_original(cost.objective.minimum)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine.csv").write_text(TABLE)
    return tmp_path / "mine.csv"


def test_a_dropped_table_opens_on_sensible_columns_from_zero(qtbot, window, path):
    drop(qtbot, window, path)
    plotted = plots(window.view)[0].plotted
    assert plotted.scaled_cost.names == ("intercept", "a", "b") and not plotted.run.start[1:].any()
    assert window.sidebar.data.hint.text() == "5 of 6 rows used; 1 lacks b."
    box = window.sidebar.data.picker
    choose(box.features[1], "(none)")
    assert plots(window.view)[0].plotted.plane.axes == [0, 1]
    assert window.sidebar.data.hint.text() == "All 6 rows used."
    choose(box.target, "a")
    assert plots(window.view)[0].plotted.scaled_cost.names == ("intercept", "y")


def test_the_open_dialog_the_recent_list_and_reload(qtbot, window, path):
    def pick():
        dialog = QApplication.activeModalWidget()
        dialog.selectFile(str(path))
        dialog.accept()

    QTimer.singleShot(0, pick)
    press("Ctrl+O")
    settle(qtbot, window)
    assert window.preferences.recent_files == [path.resolve()]
    path.write_text(TABLE.replace("500", "31"))
    window.commands["reload"].trigger()
    settle(qtbot, window)
    np.testing.assert_allclose(minimum(window), (1, 2, 3))


@pytest.mark.parametrize(
    "content", [b"", b"\x00\x01\x02" * 99, b"Dear students,\nsee you on Monday.\n"]
)
def test_an_unreadable_file_gets_a_sentence_and_the_picture_stays(qtbot, window, tmp_path, content):
    (tmp_path / "odd.csv").write_bytes(content)
    result = window.session.result
    drop(qtbot, window, tmp_path / "odd.csv")
    assert window.banner.isVisible() and "odd.csv" in window.banner.message.text()
    assert window.session.result is result


def test_a_row_that_is_off_stays_off_when_the_file_grows(qtbot, window, path):
    drop(qtbot, window, path)
    window.session.change(
        "rows", subject=replace(window.session.scene.data, switched_off=frozenset({5}))
    )
    await_result()
    path.write_text(TABLE.replace("y\n", "y\n0,1,1,6\n"))
    press("Ctrl+R")
    settle(qtbot, window)
    assert window.session.scene.data.switched_off == {6}
    np.testing.assert_allclose(minimum(window), (1, 2, 3))


def test_ambiguous_numbers_are_announced_and_can_be_switched(qtbot, window):
    paste(qtbot, window, "x\ty\n1,100\t1\n2,200\t2\n3,300\t3\n4,400\t4\n")
    assert "1,100" in window.banner.message.text()
    box = unfolded(window, "columns")
    slopes = []
    for reading in ("1,234.5", "1.234,5"):
        choose(box.decimal, reading)
        settle(qtbot, window)
        slopes.append(minimum(window)[1])
    assert slopes == pytest.approx([1 / 1100, 1 / 1.1])


def test_a_workbooks_sheet_can_be_chosen(qtbot, window, tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for sheet, slope in ((book.active, 2), (book.create_sheet("Steep"), 9)):
        for row in [("x", "y"), *((x, slope * x) for x in (1, 3, 4, 8))]:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    drop(qtbot, window, tmp_path / "book.xlsx")
    choose(unfolded(window, "columns").sheet, "Steep")
    settle(qtbot, window)
    assert minimum(window)[1] == pytest.approx(9)


def test_names_from_a_file_are_never_markup(qtbot, window, tmp_path):
    path = tmp_path / "R&D.csv"
    path.write_text(
        "<b>x</b>,a&b,c,<img src=y>\n1,2,9,no\n2,7,3,\n4,1,1,yes\n5,4,2,no\n7,9,4,yes\n"
    )
    drop(qtbot, window, path)
    unfolded(window, "columns")
    choose(window.sidebar.data.picker.features[0], "<b>")
    press("8", "Ctrl+T")
    shown = [each for each in window.findChildren(QLabel) if "<" in each.text()]
    assert len(shown) >= 2 and all(each.textFormat() == Qt.TextFormat.PlainText for each in shown)
    assert not [each for each in window.findChildren(QLabel) if each.buddy() and "&" in each.text()]
    tips = [
        each.toolTip() for each in window.findChildren(QWidget) if "raw value" in each.toolTip()
    ]
    assert QTextDocumentFragment.fromHtml(tips[0]).toPlainText() == "A raw value of <b>x</b>"
    menus = window.findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()
    # The icon text is what is left of an entry once Qt has taken its & marks out.
    entries = {action.iconText() for menu in menus for action in menu.actions()}
    assert {"a&b", "<b>x</b>", str(path.resolve())} <= entries
    window.table_view.close()


def test_a_title_is_shown_as_it_is(window):
    data = window.session.scene.data
    window.session.open(Scene(replace(data, source=Source(data.source.table, "a&b [*] <i>"))))
    await_result()
    assert window.windowHandle().title() == "a&b [*] <i> – Descent Explorer"
    assert window.commands["undo"].text().endswith("open a&&b [*] <i>")


ROWS = np.random.default_rng(3).uniform(1, 9, (12, 3))


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (ROWS * (1, 0, 1) + (0, 5, 0), "b never varies"),
        (ROWS * (0, 0, 1), "a and b never vary"),
        (ROWS * (1, 1, 0) + (0, 0, 5), "never varies"),
        (ROWS[:, [0, 0, 2]], "a and b carry the same information"),
        (np.column_stack([ROWS[:, :2], ROWS[:, :2] @ (2, 3)]), "exact"),
        (ROWS[:2], "fewer rows (2) than parameters (3)"),
        (ROWS * (1e-12, 1e15, 1), "Contours"),
        (ROWS * 1e-12, "Contours"),
        (ROWS + np.array([1.7e9, 0, 0]), "Contours"),
    ],
)
def test_odd_data_gets_a_picture_and_a_sentence(qtbot, window, rows, words, scaled):
    table = Table(
        "odd", tuple(Column(name, values) for name, values in zip("aby", rows.T, strict=True))
    )
    window.session.open(Scene(Dataset(Source(table, "odd"), ("a", "b"), "y"), amount=float(scaled)))
    press("End")
    pixels = picture(window.view)
    assert words in panels_of(window.view.figure, FootPanel)[0].text
    assert (pixels[..., 2] - pixels[..., 0] > 15).mean() > 0.004
    assert "∞" not in verdicts(window.view)[0]
