"""Direct labels, each put where it covers the least."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.geometry import inside
from explorer.figures.paint.canvas import CENTRE, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.style import LABEL, NOTE, Style
from explorer.maths.arrays import Floats

_SIDES = [(1, 0), (1, -1), (1, 1), (-1, 0), (-1, -1), (-1, 1), (0, -1), (0, 1)]
# Where a label may lie from its point, the best first: right, down, the gap, and a handicap.
_PLACES = [
    (right, down, gap / math.hypot(right, down), handicap + 0.05 * rank)
    for gap, handicap in ((10, 0), (26, 1.9))
    for rank, (right, down) in enumerate(_SIDES)
]
_MARKER_ROOM = 11
_ALONG = np.linspace(0, 1, 6)[:, None, None]


@dataclass(frozen=True, eq=False)
class Label:
    text: str
    rect: QRectF
    ink: str
    size: float = LABEL
    shape: str = ""  # a run's marker, shown before its name

    @classmethod
    def in_corner(
        cls, text: str, area: QRectF, style: Style, top: bool = True, alarm: bool = False
    ) -> "Label":
        """A note at the right edge of a plot."""
        unit = style.unit
        width = min(text_width(text, round(NOTE * unit)) + 12 * unit, area.width() - 8 * unit)
        y = area.top() + 4 * unit if top else area.bottom() - 24 * unit
        rect = QRectF(area.right() - 4 * unit - width, y, width, 20 * unit)
        return cls(text, rect, style.theme.danger if alarm else style.theme.ink, NOTE)

    def paint(self, canvas: Canvas) -> None:
        if not canvas.wants(self.rect.x(), self.rect.y(), self.rect.width(), self.rect.height()):
            return
        middle = self.rect.center()
        canvas.box(self.rect, canvas.theme.paper, 0.8, rounding=4)
        indent = _MARKER_ROOM * canvas.unit if self.shape else 0
        if self.shape:
            at = np.array([[self.rect.left() + 0.7 * indent, middle.y()]])
            canvas.markers(at, self.shape, self.ink, 3.4 / canvas.style.weight, rim=0)
        x, room = middle.x() + indent / 2, self.rect.width() - indent
        canvas.text(self.text, x, middle.y(), self.size, self.ink, CENTRE, room=room)


class LabelPlacer:
    """Keeps labels in the area, off each other, and as far as it can off paths and markers."""

    def __init__(self, area: QRectF, unit: float, paths: list[Floats], markers: Floats) -> None:
        self._area, self._unit = area, unit
        self._markers = [(x, y) for x, y in markers.tolist()]
        segments = np.vstack([np.empty((0, 4)), *(path[:: len(path) // 40 + 1] for path in paths)])
        ink = (segments[:, :2] + _ALONG * (segments[:, 2:] - segments[:, :2])).reshape(-1, 2)
        self._xs, self._ys = ink[ink[:, 0].argsort()].T.copy()

    def place(
        self,
        text: str,
        at: Floats,
        ink: str,
        others: list[Label],
        size: float = LABEL,
        shape: str = "",
    ) -> list[Label]:
        """The label, or none if its point is out of sight or there is no room for it."""
        (x, y), unit = at.tolist(), self._unit
        if not self._area.contains(x, y):
            return []
        width, height = _extent(text, size, shape, unit)
        best: tuple[float, list[Label]] = math.inf, []
        for right, down, gap, handicap in _PLACES:
            if handicap >= best[0]:
                break
            left = x + right * (width / 2 + gap * unit) - width / 2
            rect = QRectF(left, y + down * (height / 2 + gap * unit) - height / 2, width, height)
            if self._area.contains(rect) and not any(rect.intersects(each.rect) for each in others):
                score = handicap + self._covered(rect)
                if score < best[0]:
                    best = score, [Label(text, rect, ink, size, shape)]
        return best[1]

    def _covered(self, rect: QRectF) -> float:
        near, far = 2 * self._unit, 6 * self._unit
        first, last = self._xs.searchsorted((rect.left() - near, rect.right() + near)).tolist()
        top, bottom = rect.top() - near, rect.bottom() + near
        on_paths = sum(top < y < bottom for y in self._ys[first:last].tolist())
        around = rect.adjusted(-far, -far, far, far)
        return math.sqrt(on_paths) + 20 * sum(around.contains(x, y) for x, y in self._markers)


class PathNamer:
    """Names each of several paths at a place where it is plain which one is meant."""

    def __init__(self, area: QRectF, unit: float, paths: list[Floats], markers: Floats) -> None:
        self._area, self._unit = area, unit
        self._spots = [_evenly_along(path) for path in paths] + [markers]

    def name(
        self, which: int, text: str, ink: str, others: list[Label], size: float, shape: str = ""
    ) -> list[Label]:
        """The label; or none, if everywhere along the path another lies as near."""
        unit, own = self._unit, self._spots[which]
        rest = np.vstack([*self._spots[:which], *self._spots[which + 1 :]])
        half, gap = np.array(_extent(text, size, shape, unit)) / 2, 3 * unit
        middles = (own[2::4, None] + np.array(_SIDES) * (half + gap)).reshape(-1, 2)
        free = inside(middles, self._area.adjusted(half[0], half[1], -half[0], -half[1]))
        for other in others:
            free &= ~inside(middles, other.rect.adjusted(-half[0], -half[1], half[0], half[1]))
        middles = middles[free]

        def clearance(spots: Floats) -> Floats:
            across, up = (np.abs(middles[:, [i]] - spots[:, i]) - half[i] for i in (0, 1))
            return np.maximum(across, up).min(axis=1, initial=24 * unit)

        from_rest, from_own = clearance(rest), clearance(own)
        hides_own = np.where(from_own < 0, 30 * unit, 0)
        score = np.where(from_rest > 2 * gap, from_rest - hides_own, -np.inf)
        if not np.isfinite(score).any():
            return []
        best = np.flatnonzero(score >= score.max() - 1)
        x, y = middles[best[len(best) // 2]] - half
        return [Label(text, QRectF(x, y, 2 * half[0], 2 * half[1]), ink, size, shape)]

    def middle(self, which: int) -> Floats:
        spots = self._spots[which]
        return spots[len(spots) // 2] if len(spots) else np.full(2, -1.0)


def _extent(text: str, size: float, shape: str, unit: float) -> tuple[float, float]:
    width = text_width(text, round(size * unit)) + (8 + _MARKER_ROOM if shape else 8) * unit
    return width, 1.36 * size * unit


def _evenly_along(segments: Floats, count: int = 48) -> Floats:
    if not len(segments):
        return np.empty((0, 2))
    runs = segments[:, 2:] - segments[:, :2]
    ends = np.append(0, np.hypot(runs[:, 0], runs[:, 1]).cumsum())
    places = np.interp(np.arange(count) * (ends[-1] / count), ends, np.arange(len(ends)))
    whole = np.minimum(places.astype(int), len(runs) - 1)
    return segments[whole, :2] + (places - whole)[:, None] * runs[whole]
