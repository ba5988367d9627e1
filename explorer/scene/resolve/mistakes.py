"""The usual mistakes in someone's own descent, each as a rule that can be replayed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from explorer.caching import remembered
from explorer.maths.arrays import Floats, Steps
from explorer.maths.objectives.objective import Objective
from explorer.maths.run_matching import Rule
from explorer.maths.scaling import METHODS, Method, fit_scaling
from explorer.maths.summary import Summary
from explorer.scene.resolve.scaled_cost import ScaledCost

Kind = Literal[
    "agrees",
    "no_mean",
    "factor_two",
    "uphill",
    "one_at_a_time",
    "intercept_stuck",
    "integers",
    "same_rows",
    "no_axis",
    "other_scaling",
    "other_alpha",
    "unknown",
]
_USUAL = ("zscore", "zscore-sample", "minmax")  # the scalings of most courses


class Guess(NamedTuple):
    kind: Kind
    rule: Rule
    cost: ScaledCost  # in whose units the user's θ is
    target: tuple[float, float] = (0.0, 1.0)  # what was subtracted from y, and what divided it


@dataclass(frozen=True, eq=False)
class Guesses:
    each: list[Guess]


@remembered(1)
def guesses(cost: ScaledCost) -> Guesses:
    """One mistake, then another scaling, then both."""
    both = (guess for other in usual_scalings(cost)[1:] for guess in _in_the_step(other))
    return Guesses([*_in_the_step(cost), *_other_scalings(cost), *_wrong_scalings(cost), *both])


def usual_scalings(cost: ScaledCost) -> list[ScaledCost]:
    """This one first."""
    others = cost.raw(), *(cost.variant(False, METHODS[name]) for name in _USUAL)
    return [cost, *(other for other in others if not same_scaling(other, cost))]


def same_scaling(one: ScaledCost, other: ScaledCost) -> bool:
    return (one.method, one.amount) == (other.method, other.amount)


def in_integers(cost: ScaledCost) -> Guess:
    """As when numpy stores each new θ in an array of integers."""
    step = plain(cost.objective)
    return Guess("integers", lambda theta, alpha: np.trunc(step(theta, alpha)), cost)


def _in_the_step(cost: ScaledCost) -> Iterator[Guess]:
    objective, places = cost.objective, np.arange(len(cost.objective.minimum))
    yield Guess("uphill", lambda theta, alpha: theta + alpha * objective.gradient(theta), cost)
    orders = [list(places[:, None]), list(places[::-1, None])]
    if cost.scaling.intercept and len(places) > 2:  # the weights as one vector, and b apart
        orders += [[places[1:], places[:1]], [places[:1], places[1:]]]
    for order in orders:
        yield Guess("one_at_a_time", _in_turn(objective, order), cost)
    if cost.scaling.intercept:
        yield Guess("intercept_stuck", _in_turn(objective, [places[1:]]), cost)


def _other_scalings(cost: ScaledCost) -> Iterator[Guess]:
    assert cost.problem is not None
    y = cost.problem.training.y
    others = {name: cost.variant(False, method) for name, method in METHODS.items()}
    for other in (cost.raw(), *others.values()):
        if not same_scaling(other, cost):
            yield Guess("other_scaling", plain(other.objective), other)
    if cost.quadratic and cost.scaling.intercept and np.ptp(y):
        targets = (y.mean(), y.std()), (y.mean(), y.std(ddof=1)), (y.min(), np.ptp(y))
        for name, (shift, divisor) in zip(_USUAL, targets, strict=True):
            target = float(shift), float(divisor)
            yield Guess(
                "other_scaling", plain(others[name].objective, target), others[name], target
            )


def _wrong_scalings(cost: ScaledCost) -> Iterator[Guess]:
    assert cost.problem is not None
    problem, model = cost.problem, cost.model
    wrong: list[tuple[Kind, Method]] = [("other_scaling", _BY_VARIANCE)]
    wrong += [("no_axis", method) for method in _WITHOUT_AXIS if len(problem.names) > 1]
    for kind, method in wrong:
        scaling = fit_scaling(problem.summary, method, 1.0, model.intercept)
        objective = cost.kind.objective(problem, problem.training, scaling, model, None)
        yield Guess(
            kind, plain(objective), ScaledCost(objective, scaling, problem, model, method, 1)
        )


def _pooled(data: Summary) -> Summary:
    """With what numpy gives for all the features together, as each feature's own."""
    each, sigma = np.ones_like(data.mean), np.sqrt(np.mean(data.sigma**2) + data.mean.var())
    low, high = each * data.low.min(), each * data.high.max()
    return replace(data, mean=each * data.mean.mean(), sigma=each * sigma, low=low, high=high)


def _without_axis(name: str, divisor: bool = True, shift: bool = True) -> Method:
    right = METHODS[name]
    method = replace(right, divisor=lambda data: right.divisor(_pooled(data))) if divisor else right
    if shift and (subtracted := right.shift):
        method = replace(method, shift=lambda data: subtracted(_pooled(data)))
    return method


_BY_VARIANCE = replace(
    METHODS["zscore"], formula="(x − μ) / σ²", divisor_symbol="σ²", divisor=lambda d: d.sigma**2
)
_WITHOUT_AXIS = (
    *map(_without_axis, ("zscore", "minmax", "mean", "max")),
    _without_axis("zscore", divisor=False),
    _without_axis("zscore", shift=False),
)


def plain(objective: Objective, target: tuple[float, float] | None = None) -> Rule:
    if target is None:
        return lambda theta, alpha: theta - alpha * objective.gradient(theta)
    return lambda theta, alpha: (
        theta - alpha * objective.gradient(unscaled(theta, target)) / target[1]
    )


def _in_turn(objective: Objective, groups: list[Steps]) -> Rule:
    """Each group of parameters moves by a gradient that has seen the groups before it move."""

    def step(theta: Floats, alpha: float) -> Floats:
        theta = theta.copy()
        for group in groups:
            theta[group] -= alpha * objective.gradient(theta)[group]
        return theta

    return step


def unscaled(thetas: Floats, target: tuple[float, float]) -> Floats:
    """θ for a scaled y, as the same model of y itself."""
    whole = thetas * target[1]
    whole[..., 0] += target[0]
    return whole
