"""Concentric ellipses in pixels, as far as a rectangle shows them."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.geometry import sides
from explorer.maths.arrays import Floats, principal_axes

_TURN = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_QUADRANTS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_SIGNS = np.array(_QUADRANTS)[:, None]
# From a quarter's start, the two angles between which it is seen, and its end: all its angles.
_QUARTER = np.zeros((4, 42))
_QUARTER[0, 0] = _QUARTER[3, -1] = 1
_QUARTER[1:3, 1:-1] = np.linspace((1, 0), (0, 1), 40).T

_Span = tuple[float, float]


class Ellipses:
    """The family ‖root·(pixel − centre)‖ = radius."""

    def __init__(self, root: Floats, rect: QRectF) -> None:
        # Radius for each pixel across the valley, and along it.
        self.steepness, gentleness, self._across = principal_axes(root)
        # A trough is drawn as ellipses whose ends are far beyond any screen.
        self.gentleness = max(gentleness, (self.steepness or 1) * 1e-14)
        self._slopes = self.steepness or self.gentleness, self.gentleness
        cosine, sine = self._across
        self.directions: Floats = np.array([[cosine, sine], [-sine, cosine]])
        self._sides = sides(rect.adjusted(-8, -8, 8, 8))
        unit_outline = _CIRCLE.dot(self.directions / np.array(self._slopes)[:, None])
        self._unit_outline = unit_outline.view(complex)  # which numpy shifts several times faster
        self._largest_whole = 2 * math.hypot(rect.width(), rect.height()) * self.gentleness

    def radii_in_sight(self, centre: Floats) -> tuple[float, float]:
        nearest, farthest = [], []
        for (low, high), slope in zip(self._box(centre), self._slopes, strict=True):
            nearest.append(min(max(low, 0), high) * slope)
            farthest.append(max(-low, high) * slope)
        return math.hypot(*nearest), math.hypot(*farthest)

    def outline(self, centre: Floats, radius: float) -> Floats:
        """A closed polygon that equals the ellipse wherever the rectangle shows it."""
        x, y = centre.tolist()
        if radius <= self._largest_whole and abs(x) + abs(y) < 3e4:
            return np.asarray(self._unit_outline * radius + complex(x, y)).view(np.float64)
        box = self._box(centre)
        semi_axes = [min(max(radius, 1e-200), slope * 1e100) / slope for slope in self._slopes]
        quarters = []
        for signs in _QUADRANTS:
            # The angles between which this quarter lies within the box.
            cosines, sines = (
                sorted(min(max(sign * end / semi_axis, 0), 1) for end in span)
                for sign, span, semi_axis in zip(signs, box, semi_axes, strict=True)
            )
            first = max(math.asin(sines[0]), math.acos(cosines[1]))
            last = min(math.asin(sines[1]), math.acos(cosines[0]))
            angles = [0, *sorted((first, last)), math.pi / 2]
            quarters.append(angles if signs[0] == signs[1] else angles[::-1])
        turns = np.exp(1j * np.dot(quarters, _QUARTER)).view(np.float64).reshape(4, -1, 2)
        low, high = zip(*box, strict=True)
        arcs = np.minimum(np.maximum(turns * (_SIGNS * semi_axes), low), high)
        return np.asarray(arcs.reshape(-1, 2).dot(self.directions) + centre)

    def _box(self, centre: Floats) -> tuple[_Span, _Span]:
        """The rectangle's extent along each of the ellipses' own axes."""
        (left, top, right, bottom), (x, y), (cosine, sine) = (
            self._sides,
            centre.tolist(),
            self._across,
        )
        corners = [(side - x, level - y) for side in (left, right) for level in (top, bottom)]
        across = [x * cosine + y * sine for x, y in corners]
        along = [y * cosine - x * sine for x, y in corners]
        return (min(across), max(across)), (min(along), max(along))
