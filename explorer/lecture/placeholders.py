"""The numbers of a run that a slide's words can name, such as {needed} and {best theta1}."""

import math
from collections.abc import Callable
from typing import NamedTuple

from explorer.maths.arrays import Floats
from explorer.scene.resolve.companions import held_out_run
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.numbers import ratio_text, readable, steps_text

UNKNOWN = "?"


class Asked(NamedTuple):
    """What a placeholder asks about."""

    plotted: PlottedRun
    which: int  # the 2 of {theta2}
    step: int  # the 3 of {theta1 at 3}, or else the last that the slide shows


class Number(NamedTuple):
    worded: str  # "748 steps"
    bare: str  # "748"


def _bare(text: str) -> Number:
    return Number(text, text)


def _value(value: float) -> Number:
    return _bare(readable(float(value)))


def _steps(count: int) -> Number:
    return Number(steps_text(count), readable(count, 2))


def _needed(asked: Asked) -> Number:
    run = asked.plotted.run
    if run.steps_needed is not None:
        return _steps(run.steps_needed)
    if run.diverged or not run.objective.attained:
        return Number("endless steps", "∞")
    worded, bare = _steps(run.steps)  # it may well arrive later
    return Number(f"over {worded}", f"> {bare}")


def _limit(asked: Asked) -> Number:
    limit = asked.plotted.alpha_limit
    return _value(limit) if limit else Number("no fixed limit", UNKNOWN)


def _ratio(asked: Asked) -> Number:
    ratio = asked.plotted.plane.ratio
    text = ratio_text(ratio)
    return Number(text, text.removesuffix(" : 1") if math.isfinite(ratio) else "∞")


def _held_out(asked: Asked) -> Number:
    plotted, problem = asked.plotted, asked.plotted.scaled_cost.problem
    if problem is None or problem.held_out is None:
        return Number("unknown", UNKNOWN)
    return _value(held_out_run(plotted).run.cost(plotted.run.steps))


def _parameter(asked: Asked, values: Floats) -> Number:
    """Numbered as in the figure: the intercept is 0, and the first weight is 1."""
    place = asked.which - 1 + asked.plotted.scaled_cost.scaling.intercept
    return _value(values[place]) if 0 <= place < len(values) else _bare(UNKNOWN)


def _best(asked: Asked) -> Number:
    objective = asked.plotted.run.objective
    return _parameter(asked, objective.minimum) if objective.attained else _bare(UNKNOWN)


def _slope(asked: Asked) -> Number:
    run = asked.plotted.run
    return _parameter(asked, run.objective.gradient(run.theta(asked.step)))


def _of_feature(statistic: str) -> Callable[[Asked], Number]:
    """Of the training rows, before scaling."""

    def number(asked: Asked) -> Number:
        problem = asked.plotted.scaled_cost.problem
        if problem is None or not 1 <= asked.which <= len(problem.names):
            return _bare(UNKNOWN)
        return _value(getattr(problem.summary, statistic)[asked.which - 1])

    return number


def _of_plotted_features(asked: Asked, value: Callable[[Floats, Floats], float]) -> Number:
    """From the σ (2,) and the correlations (2, 2) of the two features on the axes."""
    cost = asked.plotted.scaled_cost
    pair = [axis - cost.scaling.intercept for axis in asked.plotted.plane.axes]
    if not cost.problem or len(pair) < 2 or min(pair) < 0:
        return _bare(UNKNOWN)
    data = cost.problem.summary
    if not data.sigma[pair].all():
        return _bare(UNKNOWN)
    found = value(data.sigma[pair], data.correlation[pair][:, pair])
    return _bare(readable(round(float(found), 9), 2))


# A name that ends in 1 also takes any other number. Parameters are in the units of the plot.
NUMBERS: dict[str, Callable[[Asked], Number]] = {
    "alpha": lambda asked: _value(asked.plotted.run.alpha),
    "limit": _limit,
    "ratio": _ratio,
    "needed": _needed,
    "steps": lambda asked: _steps(asked.plotted.run.steps),
    "start cost": lambda asked: _value(asked.plotted.run.cost(0)),
    "cost": lambda asked: _value(asked.plotted.run.cost(asked.plotted.run.steps)),
    "cost now": lambda asked: _value(asked.plotted.run.cost(asked.step)),
    "lowest": lambda asked: _value(asked.plotted.scaled_cost.objective.lowest),
    "held out": _held_out,
    "rows": lambda asked: _bare(f"{asked.plotted.scaled_cost.objective.rows:,}"),
    "theta1": lambda asked: _parameter(asked, asked.plotted.run.theta(asked.step)),
    "start theta1": lambda asked: _parameter(asked, asked.plotted.run.theta(0)),
    "best theta1": _best,
    "slope1": _slope,
    "mean1": _of_feature("mean"),
    "sigma1": _of_feature("sigma"),
    "min1": _of_feature("low"),
    "max1": _of_feature("high"),
    "sigma ratio": lambda asked: _of_plotted_features(asked, lambda s, _: s.max() / s.min()),
    "correlation": lambda asked: _of_plotted_features(asked, lambda _, r: r[0, 1]),
}
