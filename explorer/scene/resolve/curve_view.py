"""The home view of a cost with one parameter, which is drawn as a curve: θ across, J upward."""

import math

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.objectives.surface import Surface
from explorer.scene.resolve.home_view import HomeView
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.tracing.ring_spacing import RingSpacing

_ASIDE = 1.3  # of the start's distance from the minimum
_ABOVE, _BELOW = 1.5, 0.1  # of the start's height


class CurveView(HomeView):
    """θ and J have no common unit, so its stretch only makes the view a square."""

    @property
    def stretched(self) -> bool:
        return False


def curve_view(cost: ScaledCost, start: Floats) -> CurveView:
    objective = cost.objective
    if isinstance(objective, Surface):
        left, right, bottom, height = _of_function(objective, start)
    else:
        left, right, bottom, height = _of_model(cost, start)
    height = max(height, 1e-10 * abs(bottom), 1e-250)
    low, high = np.array([[left, bottom - _BELOW * height], [right, bottom + _ABOVE * height]])
    centre, unused_rings = (low + high) / 2, RingSpacing.fitted(1.0, 1.0)
    return CurveView(1 / (high - low), centre, np.ones(2), 1.0, centre, unused_rings)


def curve_points(plotted: PlottedRun) -> Floats:
    """θ and J (k, 2) at each of a run's drawn steps, on the curve of the plot that it is in."""
    thetas, objective = plotted.drawn_thetas, plotted.scaled_cost.objective
    with np.errstate(all="ignore"):
        own = plotted.run.objective is objective  # a pinned run may have had another penalty
        return np.column_stack([thetas, plotted.drawn_costs if own else objective.value(thetas)])


def _of_model(cost: ScaledCost, start: Floats) -> tuple[float, float, float, float]:
    """Around the minimum without the penalty, so that the view holds still as λ changes."""
    objective, free = cost.objective, cost.without_penalty().objective
    framed = free if free.attained else objective
    middle = float(framed.minimum[0])
    half = max(abs(float(start[0]) - middle), abs(float(objective.minimum[0]) - middle))
    height = float(objective.value(start)) - framed.lowest
    if height < 1e-12 * objective.typical_cost:  # the start is the minimum: show the bowl
        height = objective.typical_cost
        half = math.sqrt(2 * height) / (float(np.linalg.norm(cost.root)) or 1.0)
    half = max(half, 1e-10 * abs(middle))
    return middle - _ASIDE * half, middle + _ASIDE * half, framed.lowest, height


def _of_function(surface: Surface, start: Floats) -> tuple[float, float, float, float]:
    """Its own range, grown to hold the start. Poles and steep ends are cropped."""
    here, level = float(start[0]), float(surface.value(start))
    spare = 0.05 * float(np.ptp([*surface.box, here]))
    left, right = min(surface.box[0], here - spare), max(surface.box[1], here + spare)
    values = surface.value(np.append(np.linspace(left, right, 400), here)[:, None])
    values = values[np.abs(values) < 1e250]
    low, usual, high = np.quantile(values, [0.03, 0.7, 1]).tolist()
    floor = surface.lowest if surface.attained else low - 0.3 * (usual - low)
    bottom = min(floor, level)
    height = min(max(level, usual) - bottom, 1.2 * (high - bottom) / _ABOVE)
    return left, right, bottom, height or high - bottom or 1.0
