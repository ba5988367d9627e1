"""The path along which the minimum slides as λ grows. It does not depend on the present λ."""

import dataclasses
import math
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from explorer import progress
from explorer.caching import remembered
from explorer.maths.arrays import Floats, graded_svd
from explorer.maths.objectives.lasso import lasso_step
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.scene.resolve.penalties import strongest
from explorer.scene.resolve.scaled_cost import ScaledCost

_WEAKEST = 1e-9  # as a share of the strongest λ
_FEW_WEIGHTS = 12


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    strengths: Floats  # (k,) rising
    minima: Floats  # (k, n)
    unpenalised: Floats | None  # (n,); None where J would fall for ever without the penalty


def penalty_path(cost: ScaledCost) -> PenaltyPath | None:
    """None without a penalty. It may be slow, and reports progress."""
    if cost.problem is None or cost.model.penalty == "none":
        return None
    return _path(cost.bare(), cost.model.penalty)


@remembered(4)
def _path(free: ScaledCost, penalty: str) -> PenaltyPath:
    if isinstance(free.objective, LeastSquares) and penalty == "ridge":
        return _ridge_path(free.objective, int(free.model.intercept))
    cost = dataclasses.replace(free, model=replace(free.model, penalty=penalty))
    if 0 < free.amount < 1:  # a search on each frame would slow the morph; only its start is shown
        minimum = free.objective.minimum
        return PenaltyPath(np.zeros(1), minimum[None], minimum if free.objective.attained else None)
    return _searched_path(cost)


def _ridge_path(free: LeastSquares, first: int) -> PenaltyPath:
    """Along an axis of curvature c, ridge keeps c / (c + λ/m) of the weights."""
    _, slopes, modes = graded_svd(free.root[first:, first:])
    curvatures, weights = slopes**2, free.minimum[first:]
    sizes = curvatures[curvatures > 0] if curvatures.any() else np.ones(1)
    low, high = math.log10(sizes.min()) - 3, math.log10(sizes.max()) + 3
    pulls = np.logspace(low, high, min(int(8 * (high - low)), 240))
    minima = curvatures / (curvatures + pulls[:, None]) * (modes @ weights) @ modes
    if first:  # the intercept takes over what the weights give up of the mean
        minima = np.column_stack([free.minimum[0] + (weights - minima) @ free.root[0, 1:], minima])
    return PenaltyPath(pulls * free.rows, minima, free.minimum)


def _searched_path(cost: ScaledCost) -> PenaltyPath:
    """Halves each span of λ in which the path may bend, from the strongest down."""
    free, most = cost.objective, strongest(cost, cost.model.penalty)
    straight = isinstance(free, LeastSquares)  # lasso's path bends only where a weight leaves 0
    finest = 1.6 if len(free.minimum) > _FEW_WEIGHTS else 1.02 if straight else 1.25
    most *= 30 if cost.model.penalty == "ridge" else 1
    found = [(most, _minimum_at(cost, most, np.zeros_like(free.minimum)))]
    waiting = [(most * _WEAKEST, _minimum_at(cost, most * _WEAKEST, free.minimum))]
    slight = 0.01 * np.abs(waiting[0][1] - found[0][1]) * free.attained
    while waiting:
        (high, above), (low, below) = found[-1], waiting[-1]
        progress.report(math.log(high / most) / math.log(_WEAKEST))
        cornered = ((np.sign(above) != np.sign(below)) @ cost.scaling.penalised) > 0
        may_bend = (cornered and high > finest * low) or (not straight and high > 2 * low)
        if may_bend and (np.abs(above - below) > slight).any():
            middle = math.sqrt(low) * math.sqrt(high)
            waiting.append((middle, _minimum_at(cost, middle, above)))
        else:
            found.append(waiting.pop())
    strengths, minima = zip(*found[::-1], strict=True)
    unpenalised = free.minimum if free.attained else None
    return PenaltyPath(np.array(strengths), np.array(minima), unpenalised)


def _minimum_at(cost: ScaledCost, strength: float, guess: Floats) -> Floats:
    free, problem = cost.objective, cost.problem
    assert problem is not None
    if isinstance(free, LeastSquares):
        lasso = cost.scaling.penalised * (strength / free.rows)
        return guess + lasso_step(free.root, free.residual(guess), lasso, guess)
    model = replace(cost.model, strength=strength)
    return cost.objective_on(problem.training, model, guess).minimum
