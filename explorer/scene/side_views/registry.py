"""The views that can lie beside the contours. figures/side_views/registry.py has their panels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from explorer.scene.models import MODELS
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene, parameter_count
from explorer.scene.side_views import features, fit, predict, rates, solution, step
from explorer.scene.side_views.controls import TILT, TURN, Controls, Dial

_NONE = Controls()


@dataclass(frozen=True)
class SideView:
    label: str
    key: str  # on the keyboard
    tip: str
    why_not: Callable[[Scene], str | None] = lambda scene: None  # the reason that it is unavailable
    numbers: Callable[[Result], dict[str, Any]] | None = None  # what `run` prints
    prepare: Callable[[Scene], object] | None = None  # slow work, which may go to the background
    controls: Controls = _NONE
    applicable: Callable[[Scene, Controls], Controls] = lambda scene, controls: controls
    marks: frozenset[str] = frozenset()  # that it adds to the contours
    opens_at_start: bool = False  # its still picture shows step 0, where there is a way to go


def _needs_data(scene: Scene) -> str | None:
    return None if scene.data else "That view needs data, and a function has none."


def _needs_least_squares(scene: Scene) -> str | None:
    if scene.data and MODELS[scene.model.kind].quadratic and scene.model.penalty != "lasso":
        return None
    return "Only least squares, plain or with ridge, has a normal equation."


def _needs_two_parameters(scene: Scene) -> str | None:
    one = parameter_count(scene) == 1
    return "With one parameter, the curve is the whole bowl." if one else None


def _fit_controls(scene: Scene, controls: Controls) -> Controls:
    """One feature has points to drag, and two have a plane to turn."""
    count = len(scene.data.features) if scene.data else 0
    if count == 1:
        return Controls(hint="Drag a point, click to add one, or right-click one to remove it.")
    return controls if count == 2 and not MODELS[scene.model.kind].classifies else _NONE


SIDE_VIEWS = {
    "features": SideView(
        "Features",
        "9",
        "The data's own ellipse beside the cost's, and the cures for a slow run",
        features.why_not,
        features.numbers,
        features.prepare,
        Controls(hint="Where cures are listed, a click applies one and those above it."),
    ),
    "fit": SideView(
        "Fit",
        "2",
        "The data, and the hypothesis at this step",
        _needs_data,
        fit.numbers,
        controls=Controls(dials=(TURN, TILT)),
        applicable=_fit_controls,
    ),
    "step": SideView(
        "Step",
        "3",
        "The update rule with this step's numbers",
        numbers=step.numbers,
        controls=Controls(commands=("mark field", "mark axes")),
        applicable=lambda scene, controls: controls._replace(row=scene.data is not None),
        marks=frozenset({"components"}),
        opens_at_start=True,
    ),
    "bowl": SideView(
        "Bowl",
        "4",
        "The cost as a surface; drag to turn and tilt it",
        _needs_two_parameters,
        controls=Controls(dials=(TURN, TILT)),
    ),
    "rates": SideView(
        "Rates",
        "5",
        "The steps needed at each learning rate; click to choose one",
        numbers=rates.numbers,
        prepare=rates.sweeps,
        controls=Controls(commands=("several_rates",)),
    ),
    "weights": SideView("Weights", "6", "Every weight against the step", _needs_data),
    "solution": SideView(
        "Solution",
        "7",
        "The normal equation: one jump",
        _needs_least_squares,
        solution.numbers,
        marks=frozenset({"jump"}),
    ),
    "predict": SideView(
        "Predict",
        "8",
        "From raw feature values to a prediction",
        _needs_data,
        predict.numbers,
        controls=Controls(query=True),
    ),
}
DIALS: dict[str, Dial] = {
    dial.key: dial for view in SIDE_VIEWS.values() for dial in view.controls.dials
}


def controls_of(scene: Scene) -> Controls:
    """The controls of the scene's open view, as far as they apply to it."""
    view = SIDE_VIEWS.get(scene.display.side_view.name)
    return view.applicable(scene, view.controls) if view else _NONE
