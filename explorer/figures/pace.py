"""When each step is shown: slowly at first, then ever faster, so that any run ends in seconds."""

import math
from functools import lru_cache

_FIRST_STEPS_A_SECOND = 2.5


def duration(steps: int) -> float:
    """The seconds that a run takes at normal speed."""
    return min(steps / _FIRST_STEPS_A_SECOND, 4 + 2 * math.log10(max(steps, 1)))


def step_at(seconds: float, steps: int) -> int:
    if seconds >= duration(steps):
        return steps
    growth = _growth(steps)
    return min(int(_FIRST_STEPS_A_SECOND * math.expm1(growth * seconds) / growth + 1e-6), steps)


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
