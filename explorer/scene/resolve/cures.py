"""Why a run is slow: the cures, each on top of the last, and the steps that each would leave."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from explorer.caching import remembered
from explorer.maths.arrays import Floats, full_rank
from explorer.maths.convergence import error_scale
from explorer.maths.descent import Descent
from explorer.maths.forecast import MOST_STEPS_COUNTED, Forecast, Spectrum
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.objectives.solved_intercept import without_intercept
from explorer.maths.optimizers import OPTIMIZERS
from explorer.maths.scaling import METHODS, fit_scaling
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.scaled_cost import ScaledCost

Cause = Literal["alpha", "intercept", "ranges", "correlation"]


class Cure(NamedTuple):
    """Plain descent from the same starting model, once this cause and those before it are cured."""

    cause: Cause
    solve_intercept: bool
    method: str | None  # a key of METHODS; None keeps the present scaling
    alpha: float  # the best
    steps: float  # ∞ if out of reach


@dataclass(frozen=True)
class Diagnosis:
    steps: float  # that the run needs at its own α
    cures: tuple[Cure, ...]
    exact: bool  # otherwise it rests on the Hessian at the minimum, or on another optimizer

    @cached_property
    def shares(self) -> dict[Cause, float]:
        """The factor by which each cure cuts the steps."""
        shares, before = {}, min(max(self.steps, 1), MOST_STEPS_COUNTED)
        for cure in self.cures:
            after = min(max(cure.steps, 1), before)  # z-scoring whitened features is a step back
            shares[cure.cause], before = before / after, after
        return shares

    @property
    def cause(self) -> Cause | None:
        """The one with the largest share, if any cure helps."""
        shares = self.shares
        cause = max(shares, key=shares.__getitem__)
        return cause if shares[cause] > 1 else None


def diagnosis(plotted: PlottedRun) -> Diagnosis | None:
    """None for a function, for a cost with no minimum, and for a rule unlike plain descent."""
    cost, run, settings = plotted.scaled_cost, plotted.run, plotted.settings
    last_alpha = run.alpha / (1 + settings.decay * run.steps)
    alpha = OPTIMIZERS[plotted.optimizer].plain_alpha(last_alpha, settings)
    if cost.problem is None or not cost.objective.attained or not cost.root.any() or not alpha:
        return None
    # A formula's own count is the forecast, unless this run is only borrowed for another cost.
    known = (
        run.steps_needed if isinstance(run, Descent) and run.objective is cost.objective else None
    )
    plain = plotted.optimizer == "gd"
    return _diagnosis(cost, plotted.start, alpha, plain, bool(settings.decay), known)


@remembered(4)
def _diagnosis(
    cost: ScaledCost,
    start: tuple[float, ...] | None,
    alpha: float,
    plain: bool,
    decays: bool,
    known: int | None,
) -> Diagnosis:
    solved = cost.solves_intercept
    best = _best(cost, start, solved, None)
    if known:
        steps = float(known)
    elif plain:
        steps = float(best.forecast.steps_needed(np.array([alpha]))[0])
    else:  # momentum is steady at rates at which plain descent is not
        steps = best.steps * best.alpha / alpha
    cures = [Cure("alpha", solved, None, best.alpha, best.steps)]
    assert cost.problem is not None
    solvable = cost.model.intercept and bool(cost.problem.summary.sigma.any())
    stages: list[tuple[Cause, str | None]] = [("ranges", "zscore"), ("correlation", "whiten")]
    if solvable and not solved:
        stages.insert(0, ("intercept", None))
    for cause, method in stages if len(cost.objective.minimum) > 1 else []:
        if method and isinstance(cost.objective, LeastSquares):  # then it holds through the morph
            best = _best(cost.variant(solvable, METHODS[method]), start, solvable, None)
        elif method and 0 < cost.amount < 1 and cost.model.penalty == "none":  # and so does this
            best = _best(cost.raw(), start, solvable, method)
        else:
            best = _best(cost, start, solvable, method)
        cures.append(Cure(cause, solvable, method, best.alpha, best.steps))
    exact = plain and not decays and isinstance(cost.objective, LeastSquares)
    return Diagnosis(steps, tuple(cures), exact)


class _Best:
    """Plain descent at its best α."""

    def __init__(self, forecast: Forecast) -> None:
        self.forecast, (self.alpha, self.steps) = forecast, forecast.best_alpha()


@remembered(12)
def _best(
    cost: ScaledCost, start: tuple[float, ...] | None, solved: bool, method: str | None
) -> _Best:
    if isinstance(cost.objective, LeastSquares):
        return _Best(forecast_of(cost.variant(solved), start))
    return _Best(_near_minimum(cost.variant(False), start, solved, method))


def forecast_of(cost: ScaledCost, start: tuple[float, ...] | None) -> Forecast:
    """For least squares, where it is exact."""
    objective, scale = cost.objective, cost.error_scale
    assert isinstance(objective, LeastSquares) and scale is not None
    offset = cost.from_original(start) - objective.minimum
    return Forecast(objective.spectrum, offset, objective.allowed_excess, scale)


def _near_minimum(
    cost: ScaledCost, start: tuple[float, ...] | None, solved: bool, method: str | None
) -> Forecast:
    """Descent on the cost's quadratic form at its minimum, in the units of another scaling."""
    assert cost.problem is not None
    objective, summary, scaling = cost.objective, cost.problem.summary, cost.scaling
    if method:
        scaling = fit_scaling(summary, METHODS[method], 1.0, scaling.intercept)

    def converted(theta: Floats) -> Floats:
        return scaling.from_original(cost.scaling.to_original(theta))

    moving = (objective.minimum != 0) | (objective.lasso == 0)  # lasso holds the others at 0
    root = np.where(moving | ~moving[int(solved) :].any(), cost.root, 0)
    root = root @ cost.scaling.from_original(scaling.to_original(np.eye(len(moving)))).T
    spectrum = Spectrum(*without_intercept(root)) if solved else Spectrum(full_rank(root))
    minimum = converted(objective.minimum)
    scale = error_scale(summary, scaling, minimum, objective.typical_cost**0.5)
    offset = converted(cost.from_original(start)) - minimum
    return Forecast(spectrum, offset, objective.allowed_excess, scale)
