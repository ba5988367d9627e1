"""How far apart the rings of a bowl lie, so that some always close within the view."""

import math
from dataclasses import dataclass

RINGS = 8  # from the middle to the start and one beyond, where they can be evenly spaced
CLOSED_RINGS = 3
_FASTEST_GROWTH = math.log(1.45)


@dataclass(frozen=True)
class RingSpacing:
    """Ring k has the radius first·sinh(growth·k) / growth: even at first, then ever wider apart.

    A radius is √(2·height) above the bowl's floor, so even radii are even distances.
    """

    first: float
    growth: float

    @classmethod
    def fitted(cls, closing: float, reach: float, thinness: float = 0.0) -> "RingSpacing":
        """The innermost rings lie within the radius `closing`, and a few more lead to `reach`.

        The thinner the bowl, from 0 to 1, the more its rings spread in any case: even ones would
        make a mere needle.
        """
        closed = min(closing, reach * CLOSED_RINGS / RINGS)
        low, high = 1e-6 + 0.9 * _FASTEST_GROWTH * thinness**4, _FASTEST_GROWTH
        for _ in range(20):
            growth = (low + high) / 2
            too_slow = math.sinh(growth * RINGS) / math.sinh(growth * CLOSED_RINGS) < reach / closed
            low, high = (growth, high) if too_slow else (low, growth)
        return cls(closed * high / math.sinh(high * CLOSED_RINGS), high)

    def radius(self, number: float) -> float:
        return self.first * math.sinh(min(self.growth * number, 700)) / self.growth

    def number(self, radius: float) -> float:
        return math.asinh(self.growth * radius / self.first) / self.growth
