"""The levels at which contours are drawn, and what a traced set of them holds."""

import math
from typing import NamedTuple, Protocol

import numpy as np

from explorer.maths.arrays import Floats
from explorer.tracing.ring_spacing import RingSpacing


class Viewport(NamedTuple):
    """A rectangle of pixels, and the map from θ to them."""

    middle: Floats  # (2,) pixels
    half: Floats  # (2,) pixels from the middle to the edges
    centre: Floats  # (2,) θ in the middle
    scale: Floats  # (2,) pixels for each unit of θ


class Band(NamedTuple):
    """All that lies below one level. Positions are in pixels."""

    shade: float  # 0 at the bottom and 1 at the top
    loops: list[Floats]  # its boundary; a loop within a loop is a hole
    lines: list[Floats]  # the parts of that boundary that are contours


class Tracing(Protocol):
    bands: list[Band]  # highest first, so that each is painted over the last
    note: str  # why there are no contours, where that needs saying

    def through(self, point: Floats) -> list[Floats]:
        """The contour at the level of a point, which is given in θ."""


class ContourLevels(NamedTuple):
    """Level k is at floor + first·radius(k)ᵖᵒʷᵉʳ, as in a bowl of that power."""

    floor: float
    first: float
    power: float
    spacing: RingSpacing | None = None  # gives radius(k); without it, that is k

    def number_of(self, level: float) -> float:
        share = (level - self.floor) / self.first
        radius = math.copysign(abs(share) ** (1 / self.power), share)
        return self.spacing.number(radius) if self.spacing else radius

    def levels(self, low: float, high: float, most: float) -> Floats:
        """From most/2 to `most` levels above `low`, up to `high`.

        Their gaps are only ever halved or doubled, so contours stay in place as the view changes.
        """
        bottom, top = self.number_of(low), self.number_of(high)
        if not 1e-14 * abs(top) < top - bottom < math.inf:
            return np.zeros(0)
        gap = 2.0 ** math.ceil(math.log2((top - bottom) / most))
        numbers = gap * np.arange(math.floor(bottom / gap + 1e-3) + 1, top / gap + 1e-6)
        radii = np.array([*map(self.spacing.radius, numbers)]) if self.spacing else numbers
        return self.floor + self.first * np.sign(radii) * np.abs(radii) ** self.power
