"""When each step is shown: slowly at first, then ever faster, so that any run ends in seconds."""

import math
from functools import lru_cache

_FIRST_STEPS_A_SECOND = 2.5
_FASTEST_GLIDING = 12  # steps a second
_REST = 0.35  # the share of a step's time for which the marker stands on it


def duration(steps: int) -> float:
    """The seconds that a run takes at normal speed."""
    return min(steps / _FIRST_STEPS_A_SECOND, 4 + 2 * math.log10(max(steps, 1)))


def position_at(seconds: float, steps: int) -> tuple[int, float]:
    """The step, and how far the marker has glided towards the next. Quick steps do not glide."""
    if seconds >= duration(steps):
        return steps, 0.0
    growth = _growth(steps)
    place = _FIRST_STEPS_A_SECOND * math.expm1(growth * seconds) / growth + 1e-6
    step, share = divmod(min(place, steps), 1)
    if _FIRST_STEPS_A_SECOND + growth * step > _FASTEST_GLIDING:
        return int(step), 0.0
    share = max(share - _REST, 0) / (1 - _REST)
    return int(step), share * share * (3 - 2 * share)


def time_of(step: int, steps: int) -> float:
    growth = _growth(steps)
    return math.log1p(growth * step / _FIRST_STEPS_A_SECOND) / growth


@lru_cache(maxsize=16)
def _growth(steps: int) -> float:
    """The rate at which the pace must grow for the run to end on time."""
    low, high, seconds = 1e-9, 4.0, duration(steps)
    for _ in range(50):
        growth = (low + high) / 2
        reached = _FIRST_STEPS_A_SECOND * math.expm1(growth * seconds) / growth
        low, high = (growth, high) if reached < steps else (low, growth)
    return high
