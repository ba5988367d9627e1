"""The Model section."""

import numpy as np

from tests.window.acting import (
    at_both_speeds,
    choose,
    click,
    plots,
    run_of,
    slide,
    unfolded,
)

pytestmark = at_both_speeds


def test_the_model_box(window):
    box = unfolded(window, "model")
    choose(box.degree, "2")
    click(box.add_moon)
    click(box.intercept)
    choose(box.penalty, "Ridge")
    weak = np.abs(run_of(window).objective.minimum).sum()
    slide(box.strength.slider, 0.99)
    assert plots(window.view)[0].plotted.scaled_cost.names[-3:] == (
        "size·bedrooms",
        "bedrooms²",
        "moon phase",
    )
    assert len(run_of(window).start) == 6
    assert np.abs(run_of(window).objective.minimum).sum() < weak / 2
    choose(box.kind, "Logistic")
    assert "two values" in window.banner.message.text() and box.kind.currentText().startswith(
        "Linear"
    )
