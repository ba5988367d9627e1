"""A PlottedRun: one run with all that its picture needs."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from explorer.caching import forget_unused, remembered
from explorer.maths.arrays import Floats, Steps
from explorer.maths.descent import Descent
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.objectives.objective import Run
from explorer.maths.optimizers import OPTIMIZERS, Optimizer, Settings
from explorer.maths.plane import Plane
from explorer.maths.stepping import SteppedRun
from explorer.scene.resolve.home_view import HomeView
from explorer.scene.resolve.my_run import Finding
from explorer.scene.resolve.scaled_cost import ScaledCost

_STEPS_DRAWN_SINGLY = 1000
_MANY_NUMBERS = 500_000  # in a run's history; a few such runs would outweigh the whole program
_GAP_GROWTH = 0.012


@dataclass(frozen=True, eq=False)
class PlottedRun:
    scaled_cost: ScaledCost
    plane: Plane
    home: HomeView
    run: Run
    optimizer: str
    settings: Settings
    start: tuple[float, ...] | None  # as the scene has it
    alpha_limit: float | None = None
    label: str = ""  # where it shares its plot with other runs
    label_has_rate: bool = False
    cut_short: bool = False  # only its first steps were taken, so nothing is known of its end
    tint: int | None = None  # its place in the palette; None is the colour of its scaling
    finding: Finding | None = None  # if it is the user's own run, in the units of this plot

    @cached_property
    def drawn_steps(self) -> Steps:
        steps = _drawn_steps(self.run.steps)
        known = self.run.latest_known(steps)  # a step that was not recorded would draw a stair
        return steps if known is steps else np.unique(known)

    @cached_property
    def drawn_thetas(self) -> Floats:
        return self.run.thetas(self.drawn_steps)

    @cached_property
    def drawn_points(self) -> Floats:
        return self.drawn_thetas[:, self.plane.axes]

    @cached_property
    def drawn_costs(self) -> Floats:
        return self.run.costs(self.drawn_steps)

    def thetas(self, steps: Steps) -> Floats:
        """The run's, for steps in rising order. Those that are drawn are known already."""
        return self.drawn_thetas[steps] if self._draws_all(steps) else self.run.thetas(steps)

    def costs(self, steps: Steps) -> Floats:
        return self.drawn_costs[steps] if self._draws_all(steps) else self.run.costs(steps)

    def _draws_all(self, steps: Steps) -> bool:
        last = int(steps[-1])
        return last < len(self.drawn_steps) and bool(self.drawn_steps[last] == last)

    @property
    def status(self) -> str:
        if self.run.diverged:
            return "diverged"
        return "converged" if self.run.converged else "unfinished"


plotted_run = remembered(4)(PlottedRun)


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
    if isinstance(objective, LeastSquares) and optimizer == "gd" and not settings.decay:
        return Descent(objective, theta, alpha, iterations, tolerance, cost.error_scale)
    if iterations * len(theta) > _MANY_NUMBERS:
        forget_unused()
    stable = _is_stable(cost, rule, settings, alpha) if (theta != objective.minimum).any() else None
    limits = iterations, tolerance
    return SteppedRun(
        objective,
        theta,
        alpha,
        *limits,
        rule,
        settings,
        stable=stable,
        error_scale=cost.error_scale,
    )


def _is_stable(cost: ScaledCost, rule: Optimizer, settings: Settings, alpha: float) -> bool | None:
    """Whether α is small enough to converge, or too large ever to. None where only a run tells."""
    objective = cost.objective
    limit = rule.alpha_limit(objective, settings) if cost.quadratic else None
    if limit is None or alpha <= limit:
        return None if limit is None else True
    # Lasso may hold the steepest weights at 0, and then only the others limit α.
    moving = cost.root[:, (objective.minimum != 0) | (objective.lasso == 0)]
    steepest = np.linalg.norm(moving, 2) ** 2 if moving.size else 0.0
    return None if objective.lasso.any() and alpha * steepest < 2 else False


@lru_cache(maxsize=8)
def _drawn_steps(last: int) -> Steps:
    """Every early step, then ever wider gaps. The gaps are odd, so that a zigzag stays one."""
    steps = list(range(min(last, _STEPS_DRAWN_SINGLY) + 1))
    while steps[-1] < last:
        steps.append(min(steps[-1] + (int(steps[-1] * _GAP_GROWTH) | 1), last))
    return np.array(steps, dtype=np.int64)
