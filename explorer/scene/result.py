"""resolve(): from a Scene to whole runs. Each stage is cached, so a change redoes only its part."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from explorer.errors import InputError
from explorer.maths.arrays import Floats, Steps
from explorer.maths.descent import Descent
from explorer.maths.least_squares import LeastSquares
from explorer.maths.plane import Plane
from explorer.maths.scaling import METHODS, Method, Scaling, fit_scaling
from explorer.maths.summary import Summary, summarise
from explorer.scene.framing import Frame, home_frame
from explorer.scene.scene import Data, Scene, View, check
from explorer.tables.selection import Selection, select

_STEPS_DRAWN_SINGLY = 1000
_GAP_GROWTH = 1.012


@dataclass(frozen=True, eq=False)
class Problem:
    """The rows in use, reduced once."""

    data: Data
    selection: Selection
    summary: Summary

    @property
    def notes(self) -> list[str]:
        """Which rows are used, and all that was skipped or assumed in reading them."""
        return [f"{self.selection.summary}.", *self.data.source.table.notes, *self.codings]

    @property
    def codings(self) -> list[str]:
        """What 0 and 1 stand for in each two-valued column in use."""
        used = (*self.data.features, self.data.target)
        return [
            f"In {column.name}, {column.coding[0]} is 0 and {column.coding[1]} is 1."
            for column in self.data.source.table.columns
            if column.coding and column.name in used
        ]


@dataclass(frozen=True, eq=False)
class Bowl:
    """A problem's cost under one scaling."""

    problem: Problem
    method: Method
    amount: float
    scaling: Scaling
    objective: LeastSquares

    @property
    def title(self) -> str:
        if self.amount in (0, 1):
            return f"Scaled ({self.method.label})" if self.amount else "Raw features"
        return f"{min(max(self.amount, 0.01), 0.99):.0%} scaled"

    def from_original(self, theta: tuple[float, ...] | None) -> Floats:
        if theta is None:
            return np.zeros_like(self.objective.minimum)
        return self.scaling.from_original(np.array(theta))


@dataclass(frozen=True, eq=False)
class Trace:
    """One run with all that its picture needs."""

    bowl: Bowl
    plane: Plane
    frame: Frame
    run: Descent

    @cached_property
    def drawn_steps(self) -> Steps:
        return _drawn_steps(self.run.steps)

    @cached_property
    def drawn_points(self) -> Floats:
        return self.run.thetas(self.drawn_steps)[:, self.plane.axes]

    @cached_property
    def drawn_costs(self) -> Floats:
        return self.run.costs(self.drawn_steps)

    @property
    def status(self) -> str:
        if self.run.diverged:
            return "diverged"
        return "converged" if self.run.converged else "unfinished"


@dataclass(frozen=True, eq=False)
class Result:
    scene: Scene
    traces: tuple[Trace, ...]  # side by side, the raw run comes first
    views: tuple[View, ...]  # one for each trace

    @property
    def problem(self) -> Problem:
        return self.traces[0].bowl.problem

    @property
    def steps(self) -> int:
        return max(trace.run.steps for trace in self.traces)


def resolve(scene: Scene) -> Result:
    """Raises InputError if the scene is impossible."""
    check(scene)
    amounts = (0.0, scene.amount) if scene.compare else (scene.amount,)
    axes = scene.axes or ((1, 2) if len(scene.data.features) > 1 else (0, 1))
    traces = []
    for amount in amounts:
        bowl = bowl_at(scene, amount)
        plane, frame = _framed_plane(
            bowl, axes, scene.others_best, scene.framed_start or scene.start, scene.true_scale
        )
        settings = (scene.start, alpha_at(scene, amount), scene.iterations, scene.tolerance)
        traces.append(_trace(bowl, plane, frame, *settings))
    return Result(scene, tuple(traces), tuple(_view_at(scene, amount) for amount in amounts))


def problem_of(scene: Scene) -> Problem:
    return _problem(scene.data)


def bowl_at(scene: Scene, amount: float) -> Bowl:
    return _bowl(problem_of(scene), scene.method if amount else "max", amount)


def alpha_at(scene: Scene, amount: float) -> float:
    """Each scaling has its own α. In the morph, α moves between them as a share of the limit."""
    if scene.same_alpha is not None:
        return scene.same_alpha
    chosen = dict(scene.alphas)
    known = dict([scene.partway_alpha] if scene.partway_alpha else [])
    for end, name in ((0.0, "none"), (1.0, scene.method)):
        known[end] = chosen.get(name) or bowl_at(scene, end).objective.suggested_alpha
        if amount in known:
            return known[amount]
    places = sorted(known)
    shares = [known[place] / bowl_at(scene, place).objective.alpha_limit for place in places]
    return float(np.interp(amount, places, shares)) * bowl_at(scene, amount).objective.alpha_limit


def _view_at(scene: Scene, amount: float) -> View:
    raw, scaled, rest = scene.raw_view, scene.scaled_view, 1 - amount
    return View(
        rest * raw.x + amount * scaled.x,
        rest * raw.y + amount * scaled.y,
        raw.width**rest * scaled.width**amount,
        raw.height**rest * scaled.height**amount,
    )


@lru_cache(maxsize=4)
def _problem(data: Data) -> Problem:
    selection = select(data.source.table, data.features, data.target, data.switched_off)
    return Problem(data, selection, summarise(selection.x, selection.y))


@lru_cache(maxsize=8)
def _bowl(problem: Problem, method: str, amount: float) -> Bowl:
    scaling = fit_scaling(problem.summary, METHODS[method], amount)
    return Bowl(problem, METHODS[method], amount, scaling, LeastSquares(problem.summary, scaling))


@lru_cache(maxsize=4)
def _framed_plane(
    bowl: Bowl,
    axes: tuple[int, int],
    others_best: bool,
    start: tuple[float, ...] | None,
    true_scale: bool,
) -> tuple[Plane, Frame]:
    theta = bowl.from_original(start)
    with np.errstate(over="ignore"):
        if not bowl.objective.value(theta) < 1e250:
            raise InputError("The start is so far from the minimum that J overflows.")
    plane = Plane(bowl.objective, axes, others_best)
    return plane, home_frame(plane, theta, true_scale)


@lru_cache(maxsize=4)
def _trace(
    bowl: Bowl,
    plane: Plane,
    frame: Frame,
    start: tuple[float, ...] | None,
    alpha: float,
    iterations: int,
    tolerance: float | None,
) -> Trace:
    run = Descent(bowl.objective, bowl.from_original(start), alpha, iterations, tolerance)
    return Trace(bowl, plane, frame, run)


@lru_cache(maxsize=4)
def _drawn_steps(last: int) -> Steps:
    """Every early step, then ever wider gaps. The gaps are odd, so that a zigzag stays one."""
    steps = list(range(min(last, _STEPS_DRAWN_SINGLY) + 1))
    while steps[-1] < last:
        steps.append(min(steps[-1] + (int(steps[-1] * (_GAP_GROWTH - 1)) | 1), last))
    return np.array(steps, dtype=np.int64)
