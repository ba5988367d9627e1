"""The Features view: the ellipse of the two plotted features, and the cures that can be applied.

For least squares the Hessian is XᵀX/m, so the rings are the data's own ellipse, turned a quarter.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from explorer.caching import remembered
from explorer.maths.arrays import Floats, graded_svd, span
from explorer.maths.optimizers import Settings
from explorer.maths.scaling import METHODS
from explorer.scene.models import MODELS
from explorer.scene.resolve.cures import Cause, Cure, Diagnosis, diagnosis
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost, cost_at
from explorer.scene.scene import Scene, parameter_count

MOST_ROWS_DRAWN = 300
_SHORT_WAY = 100  # steps
_DEVIATIONS = 2  # from the ellipse's centre to its edge


@dataclass(frozen=True, eq=False)
class Scatter:
    """The two features whose weights are on the contours' axes, in descent's units."""

    points: Floats  # (k, 2) the training rows, or a sample of them
    rows: int  # all of them, from which the ellipse is made
    about_mean: bool  # otherwise the ellipse is the one about the origin
    centre: Floats  # (2,)
    semi_axes: Floats  # (2, 2) as rows, the longer first
    ratio: float


def scatter_of(cost: ScaledCost, first: int, second: int) -> Scatter:
    """For the parameters at two places in θ. The intercept's feature is x₀ = 1."""
    assert cost.problem is not None
    data, scaling, axes = cost.problem.summary, cost.scaling, [first, second]
    mean = scaling.design(data.mean[None])[0, axes]
    centred = (data.root * data.sigma) @ scaling.matrix
    # rootᵀ·root is the covariance or, with the mean as one more row, XᵀX/m.
    root = np.zeros((len(centred) + 2, len(cost.names)))
    root[:-2, int(scaling.intercept) :] = centred
    root = root[:, axes]
    if not cost.solves_intercept:
        root[-1] = mean
    _, lengths, directions = graded_svd(root)
    lengths[span(root).shape[1] :] = 0  # what rounding leaves of a line's width
    return Scatter(
        scaling.design(_drawn_rows(cost.problem))[:, axes],
        data.rows,
        cost.solves_intercept,
        mean if cost.solves_intercept else np.zeros(2),
        _DEVIATIONS * lengths[:, None] * directions,
        float(lengths[0] / lengths[1]) if lengths[1] else math.inf,
    )


@remembered(2)
def _drawn_rows(problem: Problem) -> Floats:
    x = problem.training.x
    return x[np.random.default_rng(0).choice(len(x), min(len(x), MOST_ROWS_DRAWN), replace=False)]


def other_influence(plotted: PlottedRun) -> Literal["loss", "penalty", "others"] | None:
    """What shapes the rings besides the data's ellipse. With None, the two are the same."""
    if not plotted.scaled_cost.quadratic:
        return "loss"
    if plotted.scaled_cost.model.penalises:
        return "penalty"
    return "others" if plotted.plane.others_best else None


def causes_of(cost: ScaledCost) -> tuple[Cause, ...]:
    """Those that this model can have a cure for, in the order of curing."""
    assert cost.problem is not None
    if len(cost.problem.names) == 1:  # θ₀ is an axis of the plot, and descends
        return "alpha", "ranges"
    if cost.can_solve_intercept:
        return "alpha", "intercept", "ranges", "correlation"
    return "alpha", "ranges", "correlation"


@dataclass(frozen=True)
class Offer:
    """The cures of one run that can be applied and have not been."""

    steps: float  # that the run needs now
    cures: dict[Cause, Cure]
    cause: Cause | None  # the one whose cure cuts the steps most
    exact: bool


def offer_for(plotted: PlottedRun) -> Offer | None:
    found, cost = diagnosis(plotted), plotted.scaled_cost
    if found is None:
        return None
    causes = set(causes_of(cost))
    if cost.amount == 1 and cost.method.decorrelates:
        causes -= {"ranges", "correlation"}
    elif cost.amount == 1 and cost.method is METHODS["zscore"]:
        causes -= {"ranges"}
    cures, cause = {cure.cause: cure for cure in found.cures if cure.cause in causes}, found.cause
    if "ranges" in cures and cures["ranges"].solve_intercept and not cost.can_solve_intercept:
        # With one feature, z-scoring has to cure θ₀ as well, and does so while θ₀ descends.
        scaled = diagnosis(replace(plotted, scaled_cost=cost.variant(False, METHODS["zscore"])))
        if scaled is None:
            return None
        cures["ranges"] = scaled.cures[0]._replace(cause="ranges", method="zscore")
        cause = "ranges" if cause == "intercept" else cause
    if not cost.quadratic:
        cures = {name: _steady(cure, plotted) for name, cure in cures.items()}
    if plotted.run.diverged:  # endless steps, of which the best α cuts the most
        cause = "alpha"
    if cause not in cures:
        cause = Diagnosis(found.steps, tuple(cures.values()), found.exact).cause
    return Offer(found.steps, cures, cause, found.exact)


def _steady(cure: Cure, plotted: PlottedRun) -> Cure:
    """Log loss is steepest far from its minimum. On a long way there, the α that is best at the
    minimum would bounce, so the cure takes the suggested one, and more steps.
    """
    if cure.steps <= _SHORT_WAY:
        return cure
    method = METHODS[cure.method] if cure.method else None
    cost = plotted.scaled_cost.variant(cure.solve_intercept, method)
    alpha = min(cost.suggested_alpha("gd", plotted.start, Settings()), cure.alpha)
    return cure._replace(alpha=alpha, steps=float(np.ceil(cure.steps * cure.alpha / alpha)))


def why_not(scene: Scene) -> str | None:
    if not scene.data:
        return "That view needs data, and a function has none."
    if parameter_count(scene) < 2:
        return "An ellipse needs two parameters, and this model has one."
    return None


def prepare(scene: Scene) -> None:
    """Fit the scaled models that `offer_for` may need, where that takes a search."""
    if not MODELS[scene.model.kind].quadratic:
        for method in ("zscore", "whiten"):
            _ = cost_at(scene, 1.0, method).objective.minimum


def numbers(result: Result) -> dict[str, Any]:
    """The ellipse of each plot, and the cures of the first: side by side, the raw run."""
    found: dict[str, Any] = {"ellipses": [_ellipse(plotted) for plotted in result.main_runs]}
    if offer := offer_for(result.main_runs[0]):
        cures = [
            {"cause": cause, "alpha": cure.alpha, "steps": cure.steps}
            for cause, cure in offer.cures.items()
        ]
        found |= {
            "steps_now": offer.steps,
            "cures": cures,
            "largest_share": offer.cause,
            "steps_are_exact": offer.exact,
        }
    return found


def _ellipse(plotted: PlottedRun) -> dict[str, Any]:
    cost = plotted.scaled_cost
    scatter = scatter_of(cost, *plotted.plane.axes)
    return {
        "scaling": cost.title,
        "features": [cost.names[index] for index in plotted.plane.axes],
        "about": "mean" if scatter.about_mean else "origin",
        "centre": scatter.centre,
        "semi_axes": scatter.semi_axes,
        "ratio": scatter.ratio,
        "same_as_contours": other_influence(plotted) is None,
    }
