"""The learning rate of each run. Every optimizer and scaling keeps its own."""

from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np

from explorer.maths.curvature import three_digits
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.resolve.scaled_cost import ScaledCost, cost_at
from explorer.scene.scene import Scene


def suggested_alpha(scene: Scene, cost: ScaledCost, optimizer: str) -> float:
    if scene.raw_share and optimizer == "gd" and cost.quadratic and not cost.amount:
        return three_digits(scene.raw_share * cost.objective.alpha_limit)
    return cost.suggested_alpha(optimizer, scene.alpha_start or scene.start, scene.settings)


def alpha_limit(scene: Scene, cost: ScaledCost, optimizer: str) -> float | None:
    """Above this a run on a quadratic diverges. Elsewhere it holds only near the minimum."""
    if not cost.objective.attained or (cost.function and cost.objective.condition_number == np.inf):
        return None
    limit = OPTIMIZERS[optimizer].alpha_limit(cost.objective, scene.settings)
    return limit if limit and np.isfinite(limit) else None


def alpha_at(scene: Scene, amount: float, optimizer: str | None = None) -> float:
    return _alpha_at(scene, amount, optimizer or scene.optimizer, partial(cost_at, scene))


def alphas_at(scene: Scene, amount: float, optimizers: Iterable[str]) -> dict[str, float]:
    """The same for a race, whose runs share their costs."""
    costs = cache(partial(cost_at, scene))
    return {name: _alpha_at(scene, amount, name, costs) for name in optimizers}


def _alpha_at(
    scene: Scene, amount: float, optimizer: str, costs: Callable[[float], ScaledCost]
) -> float:
    """Through the morph, α moves between its two ends as a share of the limit."""
    main = optimizer == scene.optimizer
    if main and scene.same_alpha is not None:
        return scene.same_alpha
    chosen = {scaling: alpha for name, scaling, alpha in scene.alphas if name == optimizer}
    known = dict([scene.partway_alpha] if main and scene.partway_alpha else [])
    for end, scaling in ((0.0, "none"), (1.0, scene.method)):
        if amount != 1 - end:
            known[end] = chosen.get(scaling) or suggested_alpha(scene, costs(end), optimizer)
    if amount in known:
        return known[amount]

    def yardstick(place: float) -> float:
        cost = costs(place)
        limit = alpha_limit(scene, cost, optimizer) if cost.quadratic else None
        return limit or suggested_alpha(scene, cost, optimizer)

    places = sorted(known)
    shares = [known[place] / yardstick(place) for place in places]
    return float(np.interp(amount, places, shares)) * yardstick(amount)
