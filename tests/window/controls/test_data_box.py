"""Typed functions and generated data."""

import numpy as np
import pytest

from tests.window.acting import (
    at_both_speeds,
    choose,
    plots,
    run_of,
    slide,
    type_into,
    unfolded,
)

pytestmark = at_both_speeds


def test_a_typed_function_and_the_place_of_its_fault(window):
    choose(window.sidebar.data.choice, "Type a function")
    field = window.sidebar.data.formula
    type_into(field, "(x-1)^2 + (y+2)^2")
    np.testing.assert_allclose(run_of(window).objective.minimum, (1, -2), atol=1e-9)
    type_into(field, "x + $y")
    assert field.selectedText() == "$" and window.banner.isVisible()
    assert window.session.scene.function.text == "(x-1)^2 + (y+2)^2"


def test_the_generators_sliders_reshape_the_ellipses(window):
    choose(window.sidebar.data.choice, "Make your own")
    dials = unfolded(window, "recipe").dials
    slide(dials["ratio"].slider, 0.0)
    assert plots(window.view)[0].plotted.plane.ratio == pytest.approx(1)
    type_into(dials["correlation"].field, "0.6")
    assert plots(window.view)[0].plotted.plane.ratio == pytest.approx(2)
