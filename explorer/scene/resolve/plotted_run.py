"""A PlottedRun: one run with all that its picture needs."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from explorer.caching import remembered
from explorer.maths.arrays import Floats, Steps
from explorer.maths.descent import Descent
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.objectives.objective import Run
from explorer.maths.optimizers import OPTIMIZERS, Settings
from explorer.maths.plane import Plane
from explorer.maths.stepping import SteppedRun
from explorer.scene.resolve.home_view import HomeView
from explorer.scene.resolve.scaled_cost import ScaledCost

_STEPS_DRAWN_SINGLY = 1000
_GAP_GROWTH = 0.012


@dataclass(frozen=True, eq=False)
class PlottedRun:
    scaled_cost: ScaledCost
    plane: Plane
    home: HomeView
    run: Run
    optimizer: str
    settings: Settings
    alpha_limit: float | None = None
    label: str = ""  # where it shares its plot with other runs
    label_has_rate: bool = False
    tint: int | None = None  # its place in the palette; None is the colour of its scaling

    @cached_property
    def drawn_steps(self) -> Steps:
        return _drawn_steps(self.run.steps)

    @cached_property
    def drawn_thetas(self) -> Floats:
        return self.run.thetas(self.drawn_steps)

    @cached_property
    def drawn_points(self) -> Floats:
        return self.drawn_thetas[:, self.plane.axes]

    @cached_property
    def drawn_costs(self) -> Floats:
        return self.run.costs(self.drawn_steps)

    @property
    def status(self) -> str:
        if self.run.diverged:
            return "diverged"
        return "converged" if self.run.converged else "unfinished"


@remembered(4)
def run_on(
    cost: ScaledCost,
    optimizer: str,
    settings: Settings,
    alpha: float,
    start: tuple[float, ...] | None,
    iterations: int,
    tolerance: float | None,
) -> Run:
    objective, theta, rule = (cost.objective, cost.from_original(start), OPTIMIZERS[optimizer])
    exact = isinstance(objective, LeastSquares) and not settings.decay
    if exact and optimizer == "gd":
        assert isinstance(objective, LeastSquares)
        return Descent(objective, theta, alpha, iterations, tolerance)
    limit = rule.alpha_limit(objective, settings) if exact else None
    unstable = limit is not None and alpha > limit
    return SteppedRun(
        objective, theta, alpha, iterations, tolerance, rule, settings, unstable=unstable
    )


@lru_cache(maxsize=8)
def _drawn_steps(last: int) -> Steps:
    """Every early step, then ever wider gaps. The gaps are odd, so that a zigzag stays one."""
    steps = list(range(min(last, _STEPS_DRAWN_SINGLY) + 1))
    while steps[-1] < last:
        steps.append(min(steps[-1] + (int(steps[-1] * _GAP_GROWTH) | 1), last))
    return np.array(steps, dtype=np.int64)
