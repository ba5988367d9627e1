"""Why the rings have their shape, and why a run is slow, in terms of the user's own columns."""

import re

import numpy as np

from explorer.caching import remembered
from explorer.maths.arrays import Floats, column_lengths
from explorer.scene.resolve.cures import Cause, Diagnosis
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.text.notation import Notation
from explorer.text.numbers import fixed, readable

ROUND = 1.15  # a ratio below this looks round
WORTH_A_WORD = 4  # a cure that cuts the steps by this factor, though another cuts more
_CURED = 45  # steps at the best α, so that the suggested α arrives within the usual 60
_LONGEST_NAME = 22


class _Features:
    """The model's inputs in descent's units, x₀ = 1 among them, by their place in θ."""

    def __init__(self, cost: ScaledCost) -> None:
        assert cost.problem is not None
        data, scaling, self._names = cost.problem.summary, cost.scaling, cost.names
        self.first = int(scaling.intercept)
        count = len(self._names)
        self.centred, self.means = np.zeros((len(data.root), count)), np.ones(count)
        self.centred[:, self.first :] = (data.root * data.sigma).dot(scaling.matrix)
        self.means[self.first :] = scaling.apply(data.mean)
        self.spreads = column_lengths(self.centred)
        self.varying = self.spreads.nonzero()[0]
        self.offsets = np.abs(self.means) / np.where(self.spreads > 0, self.spreads, np.inf)

    def name(self, index: int) -> str:
        name = re.sub(r" \([^()]*\)$", "", self._names[index])  # without its unit
        return name if len(name) <= _LONGEST_NAME else f"“{name[: _LONGEST_NAME - 3].rstrip()}…”"

    def unequal(self, indices: list[int], sizes: Floats, verb: str) -> str:
        large, small = (pick(indices, key=lambda index: sizes[index]) for pick in (max, min))
        factor = float(sizes[large] / sizes[small])
        times = fixed(factor, 1) if factor < 100 else readable(float(f"{factor:.3g}"))
        return f"{self.name(large)} {verb.format(times)} {self.name(small)}"

    def correlated(self, indices: list[int]) -> str:
        units = self.centred[:, indices] / self.spreads[indices]
        pairs = np.triu(units.T @ units, 1)
        row, column = np.unravel_index(np.abs(pairs).argmax(), pairs.shape)
        r = float(pairs[row, column])
        digits = next((n for n in range(2, 8) if abs(round(r, n)) < 1), 2)
        names = f"{self.name(indices[row])} and {self.name(indices[column])}"
        return f"{names} are correlated (r\u00a0=\u00a0{readable(r, digits)})"

    def far_from_zero(self) -> str:
        return f"{self.name(int(self.offsets.argmax()))} lies far from 0"


_features_of = remembered(4)(_Features)
_SPREADS = "spreads {}× as wide as"


def why_shape(plotted: PlottedRun, notation: Notation) -> str:
    """What in the data gives the drawn rings their shape."""
    cost, shown, ratio = plotted.scaled_cost, plotted.plane.axes, plotted.plane.ratio
    if cost.problem is None or ratio == np.inf or plotted.plane.others_best:
        return ""
    if plotted.plane.is_curve:
        fading = plotted.optimizer == "gd" and plotted.run.converged and not cost.model.lasso
        return f"Each step is {notation.rate} times the slope, so the steps fade." if fading else ""
    features = _features_of(cost)
    columns = features.centred[:, shown]
    if not cost.solves_intercept:  # then it is their size about 0 that counts
        columns = np.vstack([columns, features.means[shown]])
    sizes, whole = np.linalg.norm(columns, axis=0), np.zeros(len(features.means))
    if not sizes.all():
        return ""
    cosine = min(abs(float(columns[:, 0] @ columns[:, 1])) / sizes.prod(), 1 - 1e-16)
    stretch, tilt = sizes.max() / sizes.min(), ((1 + cosine) / (1 - cosine)) ** 0.5
    whole[shown], two_features = sizes, features.spreads[shown].all()
    off_centre = not cost.solves_intercept and features.offsets[shown].max() > 0.5
    if max(stretch, tilt) < ROUND and ratio < ROUND:
        alike = "The features spread alike and are uncorrelated"
        rings = "only the penalty bends the rings" if cost.model.lasso else "the rings are circles"
        return f"{alike if two_features else 'The feature is scaled'}, so {rings}."
    if ratio < ROUND:
        return "The penalty rounds the rings." if cost.model.strength else ""
    if not cost.quadratic and max(stretch, tilt) ** 2 < ratio:
        ovals = "even scaled features leave ovals" if cost.amount else "the rings are drawn out"
        return f"The loss flattens as the weights grow, so {ovals}."
    if stretch < tilt and off_centre:
        farthest = shown[int(features.offsets[shown].argmax())]
        return f"The valley is tilted because {features.name(farthest)} lies far from 0."
    if stretch < tilt and two_features:
        return f"The rings are tilted ovals because {features.correlated(shown)}."
    narrow = "narrow" if ratio > 2 else "narrower"
    steep = cost.symbol(shown[int(sizes.argmax())], notation)
    if not two_features:
        size = "large" if features.spreads[shown[int(sizes.argmax())]] else "small"
        feature = features.name(max(shown))
        return f"The rings are {narrow} in {steep} because {feature} is {size} beside x₀ = 1."
    verb = "is {}× as large as" if off_centre else _SPREADS
    return f"The rings are {narrow} in {steep} because {features.unequal(shown, whole, verb)}."


def why_slow(plotted: PlottedRun, cause: Cause, notation: Notation) -> str:
    """What in the data lies behind a cause other than α."""
    features, plane = _features_of(plotted.scaled_cost), plotted.plane
    varying, whole = features.varying.tolist(), plotted.run.objective.condition_number**0.5
    spreads = features.spreads[varying]
    unseen = whole if len(varying) > 2 else spreads.max() / spreads.min()
    valley = "A valley out of sight" if unseen > 2 * plane.ratio else "The valley"
    if cause == "ranges":
        return (
            f"{valley} is narrow because {features.unequal(varying, features.spreads, _SPREADS)}."
        )
    if cause == "correlation":
        return f"{valley} is narrow because {features.correlated(varying)}."
    valley = "The valley" if 0 in plane.axes else f"With {notation.intercept} the valley"
    if intercept_limits_alpha(plotted.scaled_cost):
        return f"{valley} is narrow, as the features are small beside x₀ = 1."
    if features.offsets.max() > 1:
        return f"{valley} is long, as {features.far_from_zero()}."
    widest = features.name(int(features.spreads.argmax()))
    return f"{valley} is long, as x₀ = 1 is tiny beside {widest}."


def cure_for(plotted: PlottedRun, found: Diagnosis, notation: Notation) -> str:
    """The remedy for a cause other than α. One that leaves the run slow only "helps"."""
    cost, cause = plotted.scaled_cost, found.cause
    cured = {cure.cause for cure in found.cures if cure.steps <= _CURED}
    scaling = "Z-scoring" if cost.amount == 1 or cause == "intercept" else "Scaling"
    if cause == "intercept" and cost.can_solve_intercept and cause in cured:
        return f"Solving {notation.intercept} or z-scoring cures it."
    if cause != "correlation" and "ranges" in cured:
        return f"{scaling} cures it."
    if "correlation" not in cured:
        return f"{'Whitening' if cause == 'correlation' else scaling} helps most."
    halfway = found.shares["ranges"] * found.shares.get("intercept", 1) > WORTH_A_WORD
    if cause != "correlation" or halfway:
        return f"{scaling} helps; whitening cures it."
    return "Whitening cures it."


def intercept_limits_alpha(cost: ScaledCost) -> bool:
    """Whether θ₀ is the steep parameter, and not the slow one."""
    features = _features_of(cost)
    return bool(np.hypot(features.means, features.spreads)[1:].max() < 0.5)


def uncentred(cost: ScaledCost) -> str:
    """Names a feature that lies far from 0, if the model has no intercept to make up for it."""
    features = _features_of(cost)
    if len(features.means) == 1:  # one parameter has no valley to tilt
        return ""
    return features.far_from_zero() if not features.first and features.offsets.max() > 1 else ""
