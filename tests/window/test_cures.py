"""The Features view in the window: its tab, and its cures by mouse and by menu."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from explorer.figures.side_views.features.cures import CuresPanel
from tests.figures.painting import panels_of
from tests.window.acting import click, press, settle, verdicts


def rows(window):
    return panels_of(window.view.figure, CuresPanel)[0].rows


@pytest.mark.parametrize("keys", ["9", "9C"])
@pytest.mark.parametrize("place", [1, 2, 3, 4])
def test_after_a_click_the_verdict_states_the_promised_steps(qtbot, window, keys, place):
    press(*keys)
    settle(qtbot, window)
    before, row = window.session.scene, rows(window)[place]
    click(window.view, row.rect.center().toTuple())
    settle(qtbot, window)
    assert verdicts(window.view)[-1 if row.cure.method else 0].endswith(f" {row.steps}.")
    assert rows(window)[place].rect == row.rect
    press("Ctrl+Z")
    assert window.session.scene == before


def test_the_tab_follows_cost_and_the_other_views_keep_their_keys(window):
    names = ["", "fit", "step", "bowl", "rates", "weights", "solution", "predict", "features"]
    for key, name in enumerate(names, 1):
        press(str(key))
        assert window.session.scene.display.side_view.name == name
    buttons = window.toolbar.buttons
    assert list(buttons)[:2] == ["view cost", "view features"]
    assert all(button.isVisible() for button in buttons.values())


def test_the_last_tab_offers_the_other_views_and_names_the_one_in_sight(window):
    more = window.toolbar.buttons["more"]
    menu = more.menu()
    assert [each.text() for each in menu.actions()] == ["Weights", "Solution", "Predict"]
    second = menu.actionGeometry(menu.actions()[1]).center().toTuple()
    menu.aboutToShow.connect(lambda: QTimer.singleShot(0, lambda: click(menu, second)))
    click(more)
    assert window.session.scene.display.side_view.name == "solution"
    assert more.text().startswith("Solution") and more.isChecked()
    press("Ctrl+Z")
    assert more.text().startswith("More") and not more.isChecked()


def test_the_menu_applies_a_cure_and_then_no_longer_offers_it(qtbot, window):
    press("9")
    promised, action = rows(window)[3].steps, window.commands["cure ranges"]
    action.trigger()
    settle(qtbot, window)
    assert verdicts(window.view)[0].endswith(f" {promised}.")
    menu = next(each for each in action.associatedObjects() if isinstance(each, QMenu))
    menu.popup(window.pos())
    assert [each.isEnabled() for each in menu.actions()] == [True, False, False, True]
    menu.close()


def test_a_click_on_z_score_morphs(window):
    press("9")
    click(window.view, rows(window)[2].rect.center().toTuple())
    click(window.view, rows(window)[3].rect.center().toTuple())
    assert window.session.morphing and window.session.result.scene.amount < 1
