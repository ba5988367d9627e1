"""Direct labels, each put where it covers the least."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from explorer.figures.geometry import middle_of
from explorer.figures.paint.canvas import CENTRE, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.style import LABEL, NOTE, Style
from explorer.maths.arrays import Floats

_SIDES = [(1, 0), (1, -1), (1, 1), (-1, 0), (-1, -1), (-1, 1), (0, -1), (0, 1)]
# The gaps between a label and its point, with a handicap for each. A line leads across wide ones.
_GAPS, _HANDICAPS = np.array([10, 24, 44, 70, 105]), np.array([0, 1.5, 2.5, 3.5, 4.5])
_LED_FROM = 20
_DIRECTIONS = np.tile(_SIDES, (len(_GAPS), 1))
_SHIFTS = _DIRECTIONS * (_GAPS.repeat(len(_SIDES)) / np.hypot(*_DIRECTIONS.T))[:, None]
_DISLIKES = (_HANDICAPS[:, None] + 0.05 * np.arange(len(_SIDES))).ravel()
_OVER_VALLEY, _OVER_PATH, _OVER_MARKER = 6, 12, 40
_MARKER_ROOM = 11
_SMALL = 11.5


@dataclass(frozen=True, eq=False)
class Label:
    text: str
    rect: QRectF
    ink: str
    size: float = LABEL
    shape: str = ""  # a run's marker, shown before its name
    leader: tuple[float, float, float, float] | None = None  # a line to the point that it names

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
        if self.leader:
            canvas.line(self.leader, self.ink, 0.8)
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
    """Keeps labels in the area, off each other, and as far as it can off what is drawn."""

    def __init__(
        self,
        area: QRectF,
        unit: float,
        paths: list[Floats],
        markers: Floats,
        valley: Floats | None = None,
        taken: Sequence[QRectF] = (),
    ) -> None:
        """Each of `paths`, and a narrow `valley`, are segments (k, 4). `markers` are (k, 2)."""
        self._area, self._unit, self._taken = area, unit, taken
        on_paths = _evenly_along(np.vstack([np.empty((0, 4)), *paths]), 400)
        in_valley = np.empty((0, 2)) if valley is None else _evenly_along(valley, 150)
        self._obstacles = (
            (on_paths.T.copy(), 3 * unit, _OVER_PATH),
            (in_valley.T.copy(), 2 * unit, _OVER_VALLEY),
            (markers.T, 6 * unit, _OVER_MARKER),
        )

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
        if not self._area.contains(*at.tolist()):
            return []
        half, unit = np.array(_extent(text, size, shape, self._unit)) / 2, self._unit
        middles = at + _DIRECTIONS * half + _SHIFTS * unit
        near = len(_SIDES)  # mostly one of these is clear, and then no farther place can win
        best = self._best(middles[:near], half, _DISLIKES[:near], others, _DISLIKES[near])
        if best is None:
            best = self._best(middles, half, _DISLIKES, others)
        if best is None:
            return []
        way, leader = _SHIFTS[best] * unit, None
        if (gap := math.hypot(*way.tolist())) > _LED_FROM * unit:
            (x, y), (to_x, to_y) = (at + way * (9 * unit / gap)).tolist(), (at + way).tolist()
            leader = x, y, to_x, to_y
        rect = _around(middles[best], half)
        return [Label(text, rect, ink, size, shape, leader)]

    def on_line(
        self, text: str, points: Floats, clearance: Floats, ink: str, others: list[Label]
    ) -> list[Label]:
        """A small label centred on the free point with the most clearance, if any has 1 or more."""
        half = np.array(_extent(text, _SMALL, "", self._unit)) / 2
        dislikes = np.where(clearance >= 1, -clearance / clearance.max(), np.inf)
        best = self._best(points, half, dislikes, others, worst=_OVER_PATH - 2)
        if best is None:
            return []
        return [Label(text, _around(points[best], half), ink, _SMALL)]

    def in_free_corner(self, note: Label, others: list[Label]) -> list[Label]:
        """A note moved to the corner, or the line next to a corner, where it covers the least."""
        half, margin = np.array(note.rect.size().toTuple()) / 2, 4 * self._unit
        reach = np.array(self._area.size().toTuple()) / 2 - half - margin
        places = [(right, down, line) for line in range(3) for down in (-1, 1) for right in (1, -1)]
        right, down, line = np.array(places).T
        middles = np.column_stack([right * reach[0], down * (reach[1] - line * (2 * half[1] + 1))])
        middles += middle_of(self._area)
        best = self._best(middles, half, np.linspace(0, 1, len(places)), others)
        if best is None:
            return []
        return [replace(note, rect=_around(middles[best], half))]

    def _best(
        self,
        middles: Floats,
        half: Floats,
        dislikes: Floats,
        others: list[Label],
        worst: float = np.inf,
    ) -> int | None:
        """Which of the rectangles with these middles is best, if any is free."""
        taken = [*self._taken, *(other.rect for other in others)]
        scores = np.where(_free(middles, half, self._area, taken), dislikes, np.inf)
        width, height = half.tolist()
        x, y = middles.T[..., None]
        for (xs, ys), margin, weight in self._obstacles:
            if len(xs):
                covered = (np.abs(xs - x) < width + margin) & (np.abs(ys - y) < height + margin)
                counts = covered.sum(axis=1, dtype=np.int16)
                scores += weight * (counts > 0) + 0.02 * counts
        best = int(scores.argmin())
        return best if scores[best] < worst else None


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
        middles = middles[_free(middles, half, self._area, [other.rect for other in others])]

        def clearance(spots: Floats) -> Floats:
            apart = spots.T.copy()[:, :, None] - middles.T.copy()[:, None]
            np.abs(apart, out=apart)
            apart -= half[:, None, None]
            return np.asarray(np.maximum(apart[0], apart[1]).min(axis=0, initial=24 * unit))

        from_rest, from_own = clearance(rest), clearance(own)
        hides_own = np.where(from_own < 0, 30 * unit, 0)
        score = np.where(from_rest > 2 * gap, from_rest - hides_own, -np.inf)
        if not np.isfinite(score).any():
            return []
        best = np.flatnonzero(score >= score.max() - 1)
        return [Label(text, _around(middles[best[len(best) // 2]], half), ink, size, shape)]

    def middle(self, which: int) -> Floats:
        spots = self._spots[which]
        return spots[len(spots) // 2] if len(spots) else np.full(2, -1.0)


def _free(middles: Floats, half: Floats, area: QRectF, taken: list[QRectF]) -> NDArray[np.bool_]:
    """Which of the rectangles with these middles lie in the area, and off all that is taken."""
    width, height = half.tolist()
    grown = (rect.adjusted(-width, -height, width, height) for rect in taken)
    rects = area.adjusted(width, height, -width, -height), *grown
    sides = np.array([(each.left(), each.top(), each.right(), each.bottom()) for each in rects])
    (left, top, right, bottom), (x, y) = sides.T[..., None], middles.T
    within = (x >= left) & (x <= right) & (y >= top) & (y <= bottom)
    return np.asarray(within[0] & ~within[1:].any(axis=0))


def _around(middle: Floats, half: Floats) -> QRectF:
    return QRectF(*(middle - half).tolist(), *(2 * half).tolist())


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
