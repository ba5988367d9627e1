"""Few, round, readable ticks at any size of number and any zoom."""

import math
from dataclasses import dataclass
from functools import lru_cache

from explorer.text.numbers import fixed, readable, scientific

_LONGEST_LABEL = 9


@dataclass(frozen=True)
class Ticks:
    values: list[float]
    labels: list[str]
    origin: str = ""  # where labels count from, when they would all begin with the same digits


def linear_ticks(low: float, high: float, most: float, whole: bool = False) -> Ticks:
    rough = (high - low) / max(most, 2)
    if not rough > max(abs(low), abs(high)) * 1e-15:
        return Ticks([low], [readable(low)])
    power = math.floor(math.log10(max(rough, 1) if whole else rough))
    gap = next(lead * 10.0**power for lead in (1, 2, 5, 10) if lead * 10.0**power >= rough)
    power = math.floor(math.log10(gap) + 1e-9)
    values = [index * gap for index in range(math.ceil(low / gap), math.floor(high / gap) + 1)]
    if len(values) < 2 and most < 5 and not whole:  # one tick shows no scale
        return linear_ticks(low, high, max(most, 2) + 1)
    labels = [_label(value, power) for value in values]
    far_from_zero = len(values) > 1 and min(map(abs, values)) > 100 * gap
    if far_from_zero and max(map(len, labels)) > _LONGEST_LABEL - 1:
        offsets = [f"+{_label(index * gap, power)}" for index in range(1, len(values))]
        return Ticks(values, ["0", *offsets], labels[0])
    return Ticks(values, labels)


def log_ticks(low: float, high: float, most: float) -> Ticks:
    """For an axis from `low` to `high`, both above 0."""
    first, last = math.log10(low), math.log10(high)
    if last - first < 0.8:
        return linear_ticks(low, high, most)
    stride = next(
        n for n in (1, 2, 3, 5, 10, 20, 50, 100, 300) if (last - first) / n <= max(most, 2)
    )
    decades = (last - first) / most
    leads = (1, 2, 5) if decades < 0.34 else (1, 3) if decades < 0.5 or last - first < 2 else (1,)
    powers = range(math.floor(first / stride) * stride, math.floor(last) + 1, stride)
    values = [lead * 10.0**power for power in powers for lead in leads]
    values = [value for value in values if low <= value <= high]
    if len(values) < 2:  # one tick shows no scale
        return log_ticks(low, high, 1.5 * max(most, 2))
    if all(1e-3 <= value < 1e7 for value in values):
        return Ticks(values, [readable(value) for value in values])
    return Ticks(values, [scientific(value).removeprefix("1×") for value in values])


@lru_cache(maxsize=256)
def _label(value: float, power: int) -> str:
    """A tick that is a multiple of 10 to the power."""
    if not value or (power >= -4 and abs(value) < 1e7) or 1e-2 < abs(value) < 1e7:
        return fixed(value, -power)
    return scientific(value, math.floor(math.log10(abs(value)) + 1e-9) - power + 1)
