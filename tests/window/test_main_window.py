"""The window as a whole: its theme, its size, and its keys."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QTextBrowser,
)

from explorer.scene.sources import sample_scene
from tests.figures.painting import painted, pixels_of
from tests.window.acting import picture, press, settle, unfolded


def test_the_theme_follows_the_system_unless_chosen(window, monkeypatch):
    assert picture(window.view).mean() > 200
    hints = QApplication.styleHints()
    monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert picture(window.view).mean() < 60
    window.commands["theme light"].trigger()
    assert picture(window.view).mean() > 200


def test_every_control_has_a_name_and_a_tip_and_is_reached_by_tab(window):
    for name, section in window.sidebar.sections.items():
        if section.isVisible():
            unfolded(window, name)
    controls = [
        each
        for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider)
        for each in window.centralWidget().findChildren(kind)
        if each.isVisible() and each.isEnabled()
    ]
    assert len(controls) > 50
    assert not [each for each in controls if not (each.accessibleName() and each.toolTip())]
    reached = set()
    for _ in range(len(controls) + 10):
        press("Tab")
        reached.add(QApplication.focusWidget())
    assert reached >= set(controls)


def test_no_key_has_two_meanings(window):
    keys = [
        key.toString() for action in window.commands.actions.values() for key in action.shortcuts()
    ]
    assert len(keys) == len(set(keys)) > 40


def test_the_window_fits_1024_by_720_with_slides_and_side_by_side(qtbot, window):
    press("C", "Ctrl+M")
    settle(qtbot, window)
    needed = window.minimumSizeHint()
    assert needed.width() <= 1024 and needed.height() <= 680


def test_the_list_of_keys_is_read_from_the_menus(window):
    press("I", "F1")
    page = window.findChild(QTextBrowser)
    lines = page.toPlainText().splitlines()
    assert lines[lines.index("Undo") + 1] == window.commands["undo"].shortcut().toString(
        QKeySequence.SequenceFormat.NativeText
    )
    assert {"Descent", "Pan left", "Wheel or pinch"} <= set(lines)
    page.window().close()


def test_a_change_of_theme_during_motion_recolours_the_rings(window):
    window.session.open(sample_scene())
    window.view._motion.setInterval(60_000)
    for theme in ("dark", "light"):
        window.commands[f"theme {theme}"].trigger()
        for step in (1, 2, 3):
            window.playback.seek(step)
            pixels = pixels_of(window.view.grab().toImage())
    assert (pixels.mean(axis=2) < 100).mean() < 0.03


def test_a_long_message_that_follows_a_short_one_is_whole(window):
    banner, long = window.banner, "A sentence that is one of many. " * 12
    banner.tell(long)
    height = banner.height()
    banner.tell("Short.")
    QApplication.processEvents()
    assert banner.height() < height
    banner.tell(long)
    assert banner.height() == height


def test_an_english_line_that_begins_in_arabic_is_the_same_in_a_file(window):
    view = window.view
    view.set_options(replace(view.options, caption="مساحة is the first of the two features."))
    shown = picture(view)
    size, step = view.size().toTuple(), window.playback.step
    _, saved = painted(window.session.scene, step, size, **vars(view.options))
    assert (abs(shown - pixels_of(saved)).max(axis=2) > 60).sum() < 20
