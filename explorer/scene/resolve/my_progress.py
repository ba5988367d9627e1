"""How the user's own run fares, where its steps are plain descent: right code can still fail."""

from typing import Literal, NamedTuple

import numpy as np

from explorer.maths.scaling import METHODS
from explorer.scene.resolve.cures import forecast_of
from explorer.scene.resolve.my_run import Finding
from explorer.scene.resolve.scaled_cost import ScaledCost

_WORTH_IT = 5  # the factor by which a cure must cut the steps
_SLOW = 20  # times the steps that the remedy needs
_LAST_ROWS = 30
_FAR = 1.1  # times the lowest J


class Remedy(NamedTuple):
    zscored: bool
    alpha: float
    steps: float | None  # that it then needs, where that is known


class Trouble(NamedTuple):
    kind: Literal["diverges", "bounces", "zigzags", "creeps"]
    remedy: Remedy
    steps: float | None = None  # that it needs as it is, where that is known


def trouble_of(finding: Finding) -> Trouble | None:
    """None if it converges, or if nothing but more steps would help much."""
    cost = finding.guess.cost
    zscored = cost.variant(False, METHODS["zscore"])
    return (_forecast if cost.quadratic else _observed)(finding, cost, zscored)


def _forecast(finding: Finding, cost: ScaledCost, zscored: ScaledCost) -> Trouble | None:
    start = tuple(finding.original_thetas[0].tolist())

    def needed(on: ScaledCost, alpha: float) -> float:
        return float(forecast_of(on, start).steps_needed(np.array([alpha]))[0])

    own, scaled = (needed(each, each.objective.suggested_alpha) for each in (cost, zscored))
    better = zscored if scaled * _WORTH_IT < own else cost
    steps = own if better is cost else scaled
    remedy = Remedy(better is not cost, better.objective.suggested_alpha, steps)
    if finding.alpha > cost.objective.alpha_limit:
        return Trouble("diverges", remedy)
    as_it_is = needed(cost, finding.alpha)
    if as_it_is <= max(2 * finding.recording.steps[-1], _SLOW * steps):
        return None
    too_large = better is cost and finding.alpha > remedy.alpha
    return Trouble("zigzags" if too_large else "creeps", remedy, as_it_is)


def _observed(finding: Finding, cost: ScaledCost, zscored: ScaledCost) -> Trouble | None:
    """With no exact limit and no forecast, J towards the end decides."""
    own, scaled = cost.objective, zscored.objective
    costs = own.value(finding.recording.thetas[-_LAST_ROWS:])
    narrow = scaled.condition_number * _WORTH_IT < own.condition_number
    remedy = Remedy(narrow, (scaled if narrow else own).suggested_alpha, None)
    if costs[-1] <= _FAR * own.lowest:
        return None
    if finding.alpha > own.suggested_alpha and (costs[1:] > 1.01 * costs[:-1]).any():
        return Trouble("bounces", remedy)
    slow = narrow or finding.alpha * _SLOW < remedy.alpha
    return Trouble("creeps", remedy) if slow and own.attained else None
