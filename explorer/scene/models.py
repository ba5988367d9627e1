"""The kinds of model. Menus, options, formulas and contours all follow from these records."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.maths.arrays import Floats
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.objectives.log_loss import sigmoid
from explorer.maths.objectives.logistic import Logistic
from explorer.maths.objectives.logistic_minimum import Hint
from explorer.maths.objectives.objective import Objective
from explorer.maths.scaling import Scaling
from explorer.scene.resolve.problem import Problem, Rows
from explorer.scene.scene import Model
from explorer.tracing.slices import ConvexSlice, LogLossSlice, QuadraticSlice


@dataclass(frozen=True)
class ModelKind:
    label: str
    # The cost on some of a problem's rows. The last input is what is known of its minimum.
    objective: Callable[[Problem, Rows, Scaling, Model, Hint], Objective]
    loss: str = ""  # its name under the contours
    link: Callable[[Floats], Floats] | None = None  # from θᵀx to h, where they differ
    hypothesis: str = "{score}"  # h, in the worked step
    gradient: str = "Σ (h − y)·x"  # m·∇J, in the worked step
    classifies: bool = False
    quadratic: bool = False  # its Hessian is the same everywhere, and it has a normal equation
    slice: type[ConvexSlice] = ConvexSlice  # right for any convex cost; the others are faster


def _least_squares(
    problem: Problem, rows: Rows, scaling: Scaling, model: Model, hint: Hint
) -> Objective:
    """Lasso is added to this afterwards, so that a change of λ need not redo it."""
    if not model.intercept and not rows.x.any():
        raise InputError("With no intercept and every feature 0, there is nothing to fit.")
    return LeastSquares(rows.summary, scaling, lambda: (rows.x, rows.y), model.ridge, model.factor)


def _log_loss(
    problem: Problem, rows: Rows, scaling: Scaling, model: Model, hint: Hint
) -> Objective:
    y, share = (rows.y == problem.classes[1]).astype(float), scaling.penalised / len(rows.y)
    return Logistic(scaling.design(rows.x), y, model.ridge * share, model.lasso * share, hint)


MODELS = {
    "linear": ModelKind("Linear regression", _least_squares, quadratic=True, slice=QuadraticSlice),
    "logistic": ModelKind(
        "Logistic regression",
        _log_loss,
        loss="log loss",
        link=sigmoid,
        hypothesis="σ({score})",
        classifies=True,
        slice=LogLossSlice,
    ),
}
