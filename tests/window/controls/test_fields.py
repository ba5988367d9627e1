"""One rule for every number that is typed."""

import pytest

from explorer.window.widgets.field import Field
from tests.window.acting import (
    at_both_speeds,
    await_result,
    choose,
    click,
    picture,
    press,
    run_of,
    type_into,
    unfolded,
)

pytestmark = at_both_speeds


@pytest.mark.parametrize(("typed", "steps"), [("0", 0), ("5", 5), ("1,000,000", 10**6)])
def test_iterations_move_the_end_and_the_playhead_with_it(window, typed, steps):
    type_into(window.sidebar.iterations.field, typed)
    assert window.view.figure.step == run_of(window).steps == steps
    assert picture(window.view).std() > 10


@pytest.mark.parametrize(
    ("box", "typed", "cause"),
    [
        ("alpha", "fast", "number"),
        ("alpha", "-1", "greater than 0"),
        ("iterations", "2e6", "1,000,000"),
    ],
)
def test_an_impossible_value_gets_a_sentence_and_changes_nothing(window, box, typed, cause):
    field = window.sidebar.alpha.main.field if box == "alpha" else window.sidebar.iterations.field
    shown, result = field.text(), window.session.result
    type_into(field, typed)
    assert window.banner.isVisible() and cause in window.banner.message.text()
    assert field.hasFocus() and field.selectedText() == typed
    press("Esc")
    assert (field.text(), window.session.result) == (shown, result)


def test_every_field_refuses_an_ambiguous_number_and_reads_back_what_it_shows(qtbot, window):
    choose(window.sidebar.data.choice, "Make your own")
    choose(unfolded(window, "model").penalty, "Ridge")
    choose(unfolded(window, "optimizer").choice, "Mini")
    type_into(window.sidebar.iterations.field, "1234")
    type_into(unfolded(window, "recipe").dials["rows"].field, "1650")
    click(unfolded(window, "start").stop)
    for name in ("momentum", "rmsprop", "adam"):
        click(unfolded(window, "optimizer").rivals[name])
    type_into(window.sidebar.alpha.main.field, "0.001234567")
    assert window.sidebar.alpha.main.field.text() == "0.001234567"
    tried = set()
    for view in ("step", "bowl", "predict"):
        window.commands[f"view {view}"].trigger()
        await_result()
        for field in window.sidebar.findChildren(Field):
            if field in tried or not field.isVisible():
                continue
            tried.add(field)
            name, shown, run = field.accessibleName(), field.text(), run_of(window)
            type_into(field, "1,000")
            assert "could be" in window.banner.message.text() and window.banner.isVisible(), name
            click(window.banner.button)
            type_into(field, shown)
            assert field.text() == shown and not window.banner.isVisible(), name
            assert run_of(window).cost(run_of(window).steps) == run.cost(run.steps), name
    assert len(tried) >= 22
