"""Choosing the target and the features of the user's own table."""

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QStyleOptionComboBox

from explorer.window.widgets.typing_dialog import TypingDialog
from tests.window.acting import await_result, choose, click, settle, unfolded

FLATS = "area,age,district,price\n" + "".join(
    f"{30 + 7 * i},{i * i % 11},{('north', 'south', 'west')[i % 3]},{100 + i**3}\n"
    for i in range(12)
)


@pytest.fixture
def opened(qtbot, window, tmp_path):
    def open_files(**files):
        content = QMimeData()
        for name, text in files.items():
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        content.setUrls([QUrl.fromLocalFile(str(tmp_path / name)) for name in files])
        window.opener.take(content)
        settle(qtbot, window)
        return window.sidebar.data.picker

    return open_files


def columns(window):
    data = window.session.scene.data
    return data.target, *data.features


def type_in_dialog(window, *texts):
    dialog = next(each for each in window.findChildren(TypingDialog) if each.isVisible())
    for field, text in zip(dialog.fields, texts, strict=True):
        field.selectAll()
        QTest.keyClicks(field, text)
    QTest.keyClick(dialog.fields[0], Qt.Key.Key_Return)
    await_result()
    return dialog


def test_a_category_is_one_entry_and_a_class_brings_logistic_regression(window, opened):
    picker = opened(flats=FLATS)
    assert picker.more.text() == "1 column left out…" and not picker.model.isVisible()
    choose(picker.features[1], "district")
    assert columns(window) == ("price", "area", "district = south", "district = west")
    assert picker.features[1].currentText() == "district"
    choose(picker.target, "district = west")
    assert columns(window) == ("district = west", "area", "price")
    assert window.session.scene.model.kind == "logistic"
    choose(picker.target, "price")
    assert (window.session.scene.model.kind, picker.features[1].value) == ("linear", "district")


def test_a_formula_is_typed_and_a_slip_can_be_mended(window, opened):
    picker = opened(flats=FLATS)
    choose(picker.features[0], "A formula")
    assert "“aera”" in type_in_dialog(window, "log(aera)").message.text()
    type_in_dialog(window, "log(area)")
    assert columns(window) == ("price", "log(area)", "age")


def test_no_header_invites_names_and_a_0_1_target_logistic_regression(qtbot, window, opened):
    picker = opened(exam="34,78,0\n30,43,1\n35,72,0\n60,86,1\n79,75,0\n")
    click(picker.model)
    assert window.session.scene.model.kind == "logistic"
    click(picker.naming)
    type_in_dialog(window, "first", "second", "admitted")
    window.commands["reload"].trigger()
    settle(qtbot, window)
    assert columns(window) == ("admitted", "first", "second") and not picker.naming.isVisible()
    assert window.session.scene.model.kind == "logistic"


def test_two_files_are_features_and_targets(window, opened):
    opened(set_y="4\n9\n5\n8\n", set_x="1 7\n2 3\n3 9\n5 4\n")
    assert columns(window) == ("y", "column 1", "column 2")


def test_the_code_page_can_be_switched(qtbot, window, opened):
    opened(polish="długość,waga\n1,2\n3,5\n4,4\n".encode("cp1250"))
    choose(unfolded(window, "columns").encoding, "Central European")
    settle(qtbot, window)
    assert columns(window) == ("waga", "długość")


def test_columns_that_have_names_can_be_renamed(window, opened):
    opened(short="a,p\n1,2\n3,5\n4,4\n")
    click(unfolded(window, "columns").renaming)
    type_in_dialog(window, "area", "price")
    assert columns(window) == ("price", "area")


def test_a_long_name_ends_in_dots(opened):
    picker = opened(long="the distance of the ride in km,b,fare\n1,2,4\n3,5,1\n4,4,9\n5,1,2\n")
    option = QStyleOptionComboBox()
    picker.features[0].initStyleOption(option)
    assert option.currentText.startswith("the") and option.currentText.endswith("…")
