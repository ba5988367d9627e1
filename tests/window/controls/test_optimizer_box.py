"""The Optimizer section."""

from PySide6.QtCore import Qt

from tests.figures.painting import scene_of
from tests.window.acting import (
    at_both_speeds,
    choose,
    click,
    is_offered,
    run_of,
    type_into,
    unfolded,
)

pytestmark = at_both_speeds


def test_a_race_and_a_ruled_out_optimizer(window):
    box = unfolded(window, "optimizer")
    choose(box.choice, "Momentum")
    type_into(box.fields["momentum"], "0.5")
    click(box.rivals["newton"])
    assert run_of(window).settings.momentum == 0.5
    assert [(t.label, t.run.steps_needed) for t in window.session.result.companions[0]] == [
        ("Newton", 1)
    ]
    choose(window.sidebar.data.choice, "Surface: Saddle")
    assert not box.rivals["sgd"].isEnabled() and "rows" in box.rivals["sgd"].toolTip()
    assert not window.sidebar.scaling.isVisible()


def test_an_optimizer_that_needs_rows_is_not_offered_for_a_function(window):
    choice = unfolded(window, "optimizer").choice
    row = choice.findText("Stochastic", Qt.MatchFlag.MatchStartsWith)
    assert is_offered(choice, row)
    window.session.open(scene_of("--function bowl"))
    assert not is_offered(choice, row) and is_offered(choice, 0)
    assert choice.itemData(row, Qt.ItemDataRole.ToolTipRole)
