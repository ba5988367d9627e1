"""The Bowl view's numbers: J at the many points of a grid, quickly."""

from collections.abc import Callable

import numpy as np

from explorer.caching import remembered
from explorer.maths.arrays import Floats
from explorer.maths.objectives.objective import Objective
from explorer.maths.plane import Plane
from explorer.maths.scaling import METHODS, fit_scaling
from explorer.scene.models import MODELS
from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.scene import Model
from explorer.scene.side_views.fit import sampled

MOST_ROWS = 1000


def is_sampled(cost: ScaledCost) -> bool:
    """Any cost but a quadratic one reads every row at every point, so many rows are sampled."""
    return not cost.quadratic and cost.objective.rows > MOST_ROWS


def quick_cost(cost: ScaledCost, through: Floats) -> Callable[[Floats], Floats]:
    """J at θs (..., n). From a sample, it is shifted so that it is exact at the θ `through`.

    A solved θ₀ is solved here, on the same rows.
    """
    if not is_sampled(cost):
        return lambda thetas: cost.objective.value(cost.objective.with_best_intercept(thetas))
    assert cost.problem is not None
    loss = _loss_on_sample(cost.problem, cost.model.without_penalty())
    ridge = cost.model.ridge * cost.scaling.penalised / cost.objective.rows

    def estimate(thetas: Floats) -> Floats:
        penalty = thetas**2 @ ridge / 2 + np.abs(thetas) @ cost.objective.lasso
        original = cost.scaling.to_original(thetas).reshape(-1, thetas.shape[-1]).copy()
        if cost.solves_intercept:
            original[:, 0] = loss.best_intercepts(original)
        return loss.value(original).reshape(thetas.shape[:-1]) + penalty

    with np.errstate(all="ignore"):
        shift = float(cost.objective.value(through) - estimate(through))
    return lambda thetas: estimate(thetas) + shift


def rough_costs(
    cost: ScaledCost, plane: Plane, theta: Floats, middle: Floats, offsets: Floats
) -> Floats:
    """J at offsets (k, 2) from a point of the slice through θ, as contours in motion have it."""
    rough = cost.kind.slice(plane, theta, True)
    return plane.value(middle, theta) + rough.rise(rough.spot(middle), offsets)


@remembered(2)
def _loss_on_sample(problem: Problem, model: Model) -> Objective:
    """On raw features, so that one serves every amount of scaling."""
    raw = fit_scaling(problem.summary, METHODS["max"], 0.0, model.intercept)
    rows = sampled(problem, problem.training, MOST_ROWS)
    return MODELS[model.kind].objective(problem, rows, raw, model, None)
