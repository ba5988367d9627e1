"""The views that can lie beside the contours. figures/details/<name>.py draws each."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.scene.scene import Scene


def _always(scene: Scene) -> str | None:
    return None


def _with_data(scene: Scene) -> str | None:
    return "That view needs data, and a function has none." if scene.function else None


def _with_least_squares(scene: Scene) -> str | None:
    if scene.function or scene.model.kind != "linear" or scene.model.penalty == "lasso":
        return "Only least squares, plain or with ridge, has a normal equation."
    return None


@dataclass(frozen=True)
class DetailKind:
    label: str
    tip: str
    why_not: Callable[[Scene], str | None] = _always
    has_numbers: bool = True  # scene/views/<name>.py gives them
    is_slow: bool = False  # and has a `prepare(result)` that computes and caches them


DETAILS = {
    "fit": DetailKind("Fit", "The data, and the hypothesis at this step", _with_data),
    "step": DetailKind("Step", "The update rule with this step's numbers"),
    "bowl": DetailKind(
        "Bowl", "The cost as a surface; drag to turn and tilt it", has_numbers=False
    ),
    "rates": DetailKind(
        "Rates", "The steps needed at each learning rate; click to choose one", is_slow=True
    ),
    "weights": DetailKind("Weights", "Every weight against the step", _with_data, False),
    "solution": DetailKind("Solution", "The normal equation: one jump", _with_least_squares),
    "predict": DetailKind("Predict", "From raw feature values to a prediction", _with_data),
}
