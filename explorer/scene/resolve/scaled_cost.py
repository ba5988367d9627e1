"""A ScaledCost: one cost, in the coordinates in which descent runs."""

import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from explorer.caching import remembered
from explorer.maths.arrays import Floats, full_rank, graded_svd
from explorer.maths.convergence import error_scale
from explorer.maths.curvature import hessian_root
from explorer.maths.formula.evaluation import parse
from explorer.maths.objectives.lasso import Lasso
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.objectives.logistic import Logistic
from explorer.maths.objectives.objective import Objective
from explorer.maths.objectives.solved_intercept import SolvedIntercept
from explorer.maths.objectives.surface import Surface
from explorer.maths.optimizers import OPTIMIZERS, Settings
from explorer.maths.scaling import METHODS, Method, Scaling, fit_scaling
from explorer.scene.functions import symbol_of, variables_of
from explorer.scene.models import MODELS, ModelKind
from explorer.scene.resolve.problem import Problem, Rows, problem_of
from explorer.scene.scene import Function, Model, Scene
from explorer.text.notation import Notation
from explorer.text.numbers import superscript

_RAW = METHODS["max"]  # at an amount of 0, every method is the same
_PLAIN = Model()
_ROUNDING = 1e-13


@dataclass(frozen=True, eq=False)
class ScaledCost:
    objective: Objective
    scaling: Scaling
    problem: Problem | None = None  # None for a function
    model: Model = _PLAIN
    method: Method = _RAW
    amount: float = 0.0
    function: Function | None = None
    _suggested: dict[str, tuple[object, float]] = field(default_factory=dict, init=False)
    _last_start: dict[object, Floats] = field(default_factory=dict, init=False)

    @property
    def title(self) -> str:
        if self.function:
            raised = re.sub(
                r"\^(\d{1,3})(?![\d.^])",
                lambda power: superscript(int(power[1])),
                self.function.text.rpartition("=")[2].strip(),
            )
            return f"{self.cost_symbol} = {raised.replace(' - ', ' − ')}"
        if self.amount in (0, 1):
            return f"Scaled ({self.method.label})" if self.amount else "Raw features"
        return f"{min(max(self.amount, 0.01), 0.99):.0%} scaled"

    @property
    def kind(self) -> ModelKind:
        return MODELS[self.model.kind]

    @property
    def cost_symbol(self) -> str:
        return symbol_of(self.function) if self.function else "J"

    @property
    def quadratic(self) -> bool:
        """Whether shape and α limit hold everywhere, and not just near the minimum."""
        return self.problem is not None and self.kind.quadratic

    @property
    def names(self) -> tuple[str, ...]:
        """What each parameter multiplies."""
        if self.problem is None:
            return ("",) * len(self.objective.minimum)
        return ("intercept", *self.problem.names) if self.scaling.intercept else self.problem.names

    def symbol(self, index: int, notation: Notation) -> str:
        if self.function:
            return self.variables[index]
        return notation.parameter(index + 1 - self.scaling.intercept)

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """A function's, as they are shown."""
        return variables_of(self.function) if self.function else ()

    def from_original(self, theta: tuple[float, ...] | None) -> Floats:
        """A start in descent's units. One that is the minimum but for rounding is put on it."""
        if (start := self._last_start.get(theta)) is None:  # every run and rate asks for it
            self._last_start.clear()
            start = self._last_start[theta] = self._converted(theta)
        return start.copy()

    def _converted(self, theta: tuple[float, ...] | None) -> Floats:
        minimum = self.objective.minimum
        start = self.scaling.from_original(np.array(theta)) if theta else np.zeros_like(minimum)
        start, lengths = self.objective.with_best_intercept(start), np.abs(self.root).sum(axis=0)
        rounding = _ROUNDING * (np.abs(minimum) @ lengths)
        on_minimum = self.problem and np.abs(start - minimum) @ lengths < rounding
        return minimum if on_minimum else start

    def suggested_alpha(
        self, optimizer: str, start: tuple[float, ...] | None, settings: Settings
    ) -> float:
        """Each optimizer's last is kept, since every frame of the morph asks for both its ends'."""
        known = self._suggested.get(optimizer)
        if known is None or known[0] != (start, settings):
            rule, theta = OPTIMIZERS[optimizer], self.from_original(start)
            known = (start, settings), rule.suggested_alpha(self.objective, theta, settings)
            self._suggested[optimizer] = known
        return known[1]

    @property
    def solves_intercept(self) -> bool:
        return self.model.solve_intercept

    @property
    def can_solve_intercept(self) -> bool:
        return self.problem is not None and _can_solve_intercept(self.problem, self.model)

    @property
    def is_trough(self) -> bool:
        """Whether many θ are equally good."""
        return self.objective.condition_number == np.inf

    @cached_property
    def error_scale(self) -> Floats | None:
        """See maths/convergence.py. A function has none: its height alone decides."""
        if self.problem is None:
            return None
        objective = self.objective
        typical = objective.typical_cost**0.5
        scale = error_scale(self.problem.summary, self.scaling, objective.minimum, typical)
        if self.is_trough:  # any point of its floor will do
            across = graded_svd(full_rank(self.root))[2]
            moves = across.T @ across
            if objective.intercept_slope is not None:
                moves[:, 0] = moves @ objective.intercept_slope
            return moves @ scale
        return scale

    def predict(self, theta: Floats, x: Floats) -> Floats:
        """h for unscaled rows x (k, terms): a value or, for a classifier, a probability."""
        return self.output(self.scaling.design(x) @ theta)

    def output(self, score: Floats) -> Floats:
        return self.kind.link(score) if self.kind.link else score

    @cached_property
    def root(self) -> Floats:
        """rootᵀ·root is the Hessian: at the minimum or, where there is none, at 0."""
        objective = self.objective
        if isinstance(objective, LeastSquares | Lasso | SolvedIntercept):
            return objective.root
        if isinstance(objective, Logistic) and objective.attained and not objective.flat:
            return objective.root
        at = objective.minimum if objective.attained or self.function else 0 * objective.minimum
        return hessian_root(objective.hessian(at))

    def held_out_costs(self, thetas: Floats) -> Floats:
        """The cost of θ (k, n) on the rows held out. It has no penalty."""
        return self._held_out.value(thetas)

    @cached_property
    def _held_out(self) -> Objective:
        assert self.problem is not None and self.problem.held_out is not None
        return self.objective_on(self.problem.held_out, self.model.without_penalty())

    def objective_on(self, rows: Rows, model: Model, guess: Floats | None = None) -> Objective:
        """The same kind of cost in the same units, on other rows or with another penalty."""
        assert self.problem is not None
        return self.kind.objective(self.problem, rows, self.scaling, model, guess)

    def without_penalty(self) -> "ScaledCost":
        assert self.problem is not None
        return _scaled_cost(self.problem, self.model.without_penalty(), self.method, self.amount)

    def raw(self) -> "ScaledCost":
        assert self.problem is not None
        return _scaled_cost(self.problem, self.model, _RAW, 0.0)

    def bare(self) -> "ScaledCost":
        """With 1/2m, no penalty and θ₀ descending: all that a penalty's minima depend on."""
        assert self.problem is not None
        model = Model(self.model.kind, self.model.intercept)
        return _scaled_cost(self.problem, model, self.method, self.amount)

    def variant(self, solve_intercept: bool, method: Method | None = None) -> "ScaledCost":
        """The same cost with θ₀ solved or descending and, given a method, scaled by that."""
        assert self.problem is not None
        model = replace(self.model, solve_intercept=solve_intercept)
        scaling = (method, 1.0) if method else (self.method, self.amount)
        return _scaled_cost(self.problem, model, *scaling)


def cost_at(scene: Scene, amount: float, method: str | None = None) -> ScaledCost:
    if isinstance(scene.subject, Function):
        return _surface(scene.subject)
    problem, model = problem_of(scene.subject, scene.inputs), scene.model
    if model.solve_intercept and not _can_solve_intercept(problem, model):
        model = replace(model, solve_intercept=False)
    return _scaled_cost(problem, model, METHODS[method or scene.method] if amount else _RAW, amount)


def _can_solve_intercept(problem: Problem, model: Model) -> bool:
    """With one weight, θ₀ is an axis of the plot; with none that matters, it is all there is."""
    return model.intercept and len(problem.names) > 1 and bool(problem.summary.sigma.any())


@remembered(10)
def _scaled_cost(problem: Problem, model: Model, method: Method, amount: float) -> ScaledCost:
    kind = MODELS[model.kind]
    if model.lasso and kind.quadratic:
        free = _scaled_cost(problem, model.without_penalty(), method, amount)
        assert isinstance(free.objective, LeastSquares)
        share = model.factor * model.lasso / free.objective.rows
        lasso = Lasso(free.objective, free.scaling.penalised * share)
        return ScaledCost(lasso, free.scaling, problem, model, method, amount)
    if model.solve_intercept:
        whole = _scaled_cost(problem, replace(model, solve_intercept=False), method, amount)
        solved = (
            whole.objective.with_intercept_solved()
            if isinstance(whole.objective, LeastSquares)
            else SolvedIntercept(whole.objective, whole.root)
        )
        return ScaledCost(solved, whole.scaling, problem, model, method, amount)
    scaling = fit_scaling(problem.summary, method, amount, model.intercept)
    raw = _scaled_cost(problem, model, _RAW, 0.0).objective if amount and kind.classifies else None
    hint = raw.hint_for(scaling) if isinstance(raw, Logistic) else None
    objective = kind.objective(problem, problem.training, scaling, model, hint)
    return ScaledCost(objective, scaling, problem, model, method, amount)


@remembered(2)
def _surface(function: Function) -> ScaledCost:
    count = len(function.box) // 2
    surface = Surface(parse(function.text, one_variable=count == 1), function.box)
    unscaled = Scaling(np.zeros(count), np.eye(count), np.eye(count), intercept=False)
    return ScaledCost(surface, unscaled, function=function)
