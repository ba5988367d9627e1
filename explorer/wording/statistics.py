"""The table view's words: each feature before and after scaling, and the rows picked."""

from dataclasses import dataclass

import numpy as np

from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.text.numbers import readable

_HARMLESS = 3.0


@dataclass(frozen=True)
class FeatureStatistics:
    name: str
    raw: tuple[float, ...]  # lowest, highest, mean, σ
    scaled: tuple[float, ...]


def feature_statistics(problem: Problem, cost: ScaledCost) -> list[FeatureStatistics]:
    summary, scaling = problem.summary, cost.scaling
    values = scaling.apply(problem.training.x)
    raw = np.column_stack([summary.low, summary.high, summary.mean, summary.sigma])
    scaled = np.column_stack(
        [values.min(axis=0), values.max(axis=0), scaling.apply(summary.mean), values.std(axis=0)]
    )
    return [
        FeatureStatistics(name, tuple(before), tuple(after))
        for name, before, after in zip(problem.names, raw.tolist(), scaled.tolist(), strict=True)
    ]


def advice(problem: Problem) -> str:
    """The strongest correlation, and the rule of thumb applied to these features."""
    summary, names = problem.summary, problem.names
    parts = []
    if len(names) > 1:
        pairs = np.triu_indices(len(names), 1)
        first, second = np.transpose(pairs)[np.abs(summary.correlation[pairs]).argmax()]
        which = "Correlation" if len(names) == 2 else "The strongest correlation is that"
        value = readable(round(float(summary.correlation[first, second]), 3))
        if summary.sigma[first] and summary.sigma[second]:
            parts.append(f"{which} of {names[first]} and {names[second]}: r = {value}.")
    parts.append("Rule of thumb: features already within about −3 to 3 need no scaling.")
    sizes = np.maximum(-summary.low, summary.high)
    if sizes.max() > _HARMLESS:
        parts.append(f"Here {names[sizes.argmax()]} lies outside that, so scaling should help.")
    elif sizes.min() < 1 / _HARMLESS / 3:
        parts.append(
            f"But {names[sizes.argmin()]} is far smaller than that, so scaling should help."
        )
    else:
        parts.append("These are within it.")
    return " ".join(parts)


def picked_text(count: int) -> str:
    if not count:
        return "Click or drag to pick points; scroll to zoom."
    return "1 row picked" if count == 1 else f"{count:,} rows picked"


def unplaced_text(count: int) -> str:
    rows = "1 row has" if count == 1 else f"{count:,} rows have"
    return f"{rows} no point here, for lack of a usable value."
