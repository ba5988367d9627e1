"""A Bowl: one cost, in the coordinates in which descent runs."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.caching import remembered
from explorer.errors import InputError
from explorer.maths.arrays import Floats
from explorer.maths.formula.evaluation import parse
from explorer.maths.objectives.lasso import Lasso
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.objectives.log_loss import sigmoid
from explorer.maths.objectives.logistic import Logistic
from explorer.maths.objectives.objective import Objective
from explorer.maths.objectives.surface import Surface
from explorer.maths.scaling import METHODS, Method, Scaling, fit_scaling
from explorer.scene.resolve.problem import Problem, Rows, problem_of
from explorer.scene.scene import Function, Model, Scene
from explorer.text.notation import Notation
from explorer.text.numbers import superscript

_RAW = METHODS["max"]  # at an amount of 0, every method is the same
_PLAIN = Model()
_UNSCALED = Scaling(np.zeros(2), np.eye(2), np.eye(2), intercept=False)


@dataclass(frozen=True, eq=False)
class Bowl:
    objective: Objective
    scaling: Scaling = _UNSCALED
    problem: Problem | None = None  # None for a function
    model: Model = _PLAIN
    method: Method = _RAW
    amount: float = 0.0
    function: Function | None = None

    @property
    def title(self) -> str:
        if self.function:
            raised = re.sub(
                r"\^(\d{1,3})(?![\d.^])",
                lambda power: superscript(int(power[1])),
                self.function.text,
            )
            return f"f = {raised.replace(' - ', ' − ')}"
        if self.amount in (0, 1):
            return f"Scaled ({self.method.label})" if self.amount else "Raw features"
        return f"{min(max(self.amount, 0.01), 0.99):.0%} scaled"

    @property
    def cost_symbol(self) -> str:
        return "f" if self.function else "J"

    @property
    def quadratic(self) -> bool:
        """Whether shape and α limit hold everywhere, and not just near the minimum."""
        return isinstance(self.objective, LeastSquares | Lasso)

    @property
    def names(self) -> tuple[str, ...]:
        """What each parameter multiplies."""
        if self.problem is None:
            return "", ""
        return ("intercept",) * self.scaling.intercept + self.problem.names

    def symbol(self, index: int, notation: Notation) -> str:
        return (
            "xy"[index] if self.function else notation.parameter(index + 1 - self.scaling.intercept)
        )

    def from_original(self, theta: tuple[float, ...] | None) -> Floats:
        if theta is None:
            return np.zeros_like(self.objective.minimum)
        return self.scaling.from_original(np.array(theta))

    def predict(self, theta: Floats, x: Floats) -> Floats:
        """h for unscaled rows x (k, terms): a value or, for a classifier, a probability."""
        return self.output(self.scaling.design(x) @ theta)

    def output(self, score: Floats) -> Floats:
        return sigmoid(score) if self.model.kind == "logistic" else score

    @cached_property
    def root(self) -> Floats:
        """rootᵀ·root is the Hessian: at the minimum or, where there is none, at 0."""
        objective = self.objective
        if isinstance(objective, LeastSquares | Lasso):
            return objective.root
        at = objective.minimum * (objective.attained or self.function is not None)
        hessian = np.nan_to_num(objective.hessian(at), posinf=0, neginf=0)
        lengths = np.sqrt(np.abs(np.diag(hessian)))
        lengths[lengths == 0] = 1
        values, vectors = np.linalg.eigh(hessian / lengths / lengths[:, None])
        return (vectors * np.sqrt(np.abs(values)) * (np.abs(values) > 1e-14)).T * lengths

    def held_out_costs(self, thetas: Floats) -> Floats:
        """The cost of θ (k, n) on the rows held out. It has no penalty."""
        return self._held_out.value(thetas)

    @cached_property
    def _held_out(self) -> Objective:
        assert self.problem is not None and self.problem.held_out is not None
        plain = Model(self.model.kind, self.model.intercept)
        return cost_of(self.problem, self.problem.held_out, self.scaling, plain)


def bowl_at(scene: Scene, amount: float, method: str | None = None) -> Bowl:
    if scene.function:
        return _surface(scene.function)
    problem = problem_of(scene.data, scene.inputs)
    return _bowl(problem, scene.model, METHODS[method or scene.method] if amount else _RAW, amount)


def without_penalty(bowl: Bowl) -> Bowl:
    assert bowl.problem is not None
    return _bowl(
        bowl.problem, Model(bowl.model.kind, bowl.model.intercept), bowl.method, bowl.amount
    )


def cost_of(
    problem: Problem, rows: Rows, scaling: Scaling, model: Model, guess: Floats | None = None
) -> Objective:
    """A model's cost on some of a problem's rows; for least squares, before any lasso."""
    ridge, lasso = (model.strength * (model.penalty == name) for name in ("ridge", "lasso"))
    share = scaling.penalised / len(rows.y)
    if model.kind == "logistic":
        y = (rows.y == problem.classes[1]).astype(float)
        return Logistic(scaling.design(rows.x), y, ridge * share, lasso * share, guess)
    if not model.intercept and not rows.x.any():
        raise InputError("With no intercept and every feature 0, there is nothing to fit.")
    return LeastSquares(rows.summary, scaling, lambda: (rows.x, rows.y), ridge)


@remembered(8)
def _bowl(problem: Problem, model: Model, method: Method, amount: float) -> Bowl:
    if model.penalty == "lasso" and model.kind == "linear" and model.strength:
        free = _bowl(problem, Model(intercept=model.intercept), method, amount)
        assert isinstance(free.objective, LeastSquares)
        lasso = free.scaling.penalised * (model.strength / free.objective.rows)
        return Bowl(Lasso(free.objective, lasso), free.scaling, problem, model, method, amount)
    scaling = fit_scaling(problem.summary, method, amount, model.intercept)
    guess = None
    if model.kind == "logistic" and amount:  # the raw minimum is the same model, or nearly
        raw = _bowl(problem, model, _RAW, 0.0).objective
        guess = scaling.from_original(raw.minimum) if raw.attained else None
    objective = cost_of(problem, problem.training, scaling, model, guess)
    return Bowl(objective, scaling, problem, model, method, amount)


@remembered(2)
def _surface(function: Function) -> Bowl:
    return Bowl(Surface(parse(function.text), function.box), function=function)
