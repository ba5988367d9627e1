"""From raw feature values to a prediction, and to the mistake of leaving them unscaled."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from explorer.maths.arrays import Floats
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.text.numbers import readable


@dataclass(frozen=True, eq=False)
class Query:
    """Each array has an entry for each parameter, so x₀ = 1 leads if there is an intercept."""

    values: tuple[float, ...]  # one for each feature
    raw: Floats
    shift: Floats
    divisor: Floats
    scaled: Floats  # (raw − shift) / divisor, and then decorrelated if the scaling whitens


class Prediction(NamedTuple):
    terms: Floats  # θⱼ·xⱼ
    score: float  # their sum
    value: float  # h: the target's value, or a probability
    label: str | None  # the class


def query_of(cost: ScaledCost, values: tuple[float, ...] | None) -> Query:
    problem, scaling = cost.problem, cost.scaling
    assert problem is not None
    values = values or problem.typical_query
    x, divisor = problem.x_of(np.array([values])), cost.method.divisor(problem.summary)
    lead = np.ones(int(scaling.intercept))
    with np.errstate(over="ignore"):
        scaled = scaling.design(x)[0].clip(-1e305, 1e305)
    divisor = np.append(lead, np.where(divisor > 0, divisor, 1) ** cost.amount)
    return Query(values, np.append(lead, x), np.append(0 * lead, scaling.shift), divisor, scaled)


def prediction(cost: ScaledCost, theta: Floats, x: Floats) -> Prediction:
    with np.errstate(over="ignore"):
        terms = (theta * x).clip(-1e305, 1e305)
    score, label = terms.sum(), None
    if cost.problem and cost.kind.classifies:
        label = cost.problem.class_names[int(score >= 0)]
    return Prediction(terms, float(score), float(cost.output(score)), label)


def outside(cost: ScaledCost, query: Query) -> list[int]:
    """The features whose values lie beyond those of the training rows."""
    assert cost.problem is not None
    low, high = (cost.problem.summary.low, cost.problem.summary.high)  # the features lead the terms
    return [j for j, value in enumerate(query.values) if not low[j] <= value <= high[j]]


def caution(cost: ScaledCost, query: Query) -> str:
    if not (beyond := outside(cost, query)):
        return ""
    assert cost.problem is not None
    data, first, more = cost.problem.summary, beyond[0], len(beyond) - 1
    extent = f"{readable(data.low[first], 5)} to {readable(data.high[first], 5)}"
    others = f", as {'is' if more == 1 else 'are'} {more} more" if more else ""
    name = brief(cost.problem.data.features[first])
    return f"Extrapolating: {name} is outside the training range of {extent}{others}."


def brief(name: str) -> str:
    return name if len(name) <= 28 else name[:27].rstrip() + "…"


def numbers(result: Result) -> dict[str, Any]:
    plotted = result.main_runs[-1]
    cost, theta = plotted.scaled_cost, plotted.run.theta(plotted.run.steps)
    query = query_of(cost, result.scene.display.side_view.query)
    right, wrong = (prediction(cost, theta, query.scaled), prediction(cost, theta, query.raw))
    found = asdict(query) | {
        "theta": theta,
        "terms": right.terms,
        "score": right.score,
        "prediction": right.value,
        "prediction_unscaled": wrong.value,
        "outside_range": [cost.names[j + cost.scaling.intercept] for j in outside(cost, query)],
    }
    return found | ({"class": right.label, "class_unscaled": wrong.label} if right.label else {})
