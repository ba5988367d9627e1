"""Direct labels, each put where it covers the least."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from explorer.figures.geometry import evenly_along, point_along, sides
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
_PATH_GAP = 3
_SPOTS = 48  # that stand for a path
_STOPS = range(2, _SPOTS, 4)  # the spots at which its name may stand
_FIGURES = str.maketrans("", "", "0123456789,.−×⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False)
class Label:
    text: str
    rect: QRectF
    ink: str
    size: float = LABEL
    shape: str = ""  # a run's marker, shown before its name
    leader: tuple[float, float, float, float] | None = None  # a line to the point that it names
    tabular: bool = False  # its numbers change, and its words must not shake

    @classmethod
    def in_corner(
        cls,
        text: str,
        area: QRectF,
        style: Style,
        top: bool = True,
        alarm: bool = False,
        tabular: bool = False,
    ) -> "Label":
        """A note at the right edge of a plot."""
        unit = style.unit
        width = min(
            text_width(text, round(NOTE * unit), False, tabular) + 12 * unit,
            area.width() - 8 * unit,
        )
        y = area.top() + 4 * unit if top else area.bottom() - 24 * unit
        rect = QRectF(area.right() - 4 * unit - width, y, width, 20 * unit)
        return cls(
            text, rect, style.theme.danger if alarm else style.theme.ink, NOTE, tabular=tabular
        )

    def paint(self, canvas: Canvas) -> None:
        if self.leader:
            x, y, to_x, to_y = self.leader
            if canvas.wants(min(x, to_x), min(y, to_y), abs(to_x - x), abs(to_y - y)):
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
        canvas.text(
            self.text, x, middle.y(), self.size, self.ink, CENTRE, tabular=self.tabular, room=room
        )


class Places:
    """Which of its possible places each label last took on one plot, by its words."""

    def __init__(self, *plot: object) -> None:
        """`plot` is whatever tells it from the others in a PartCache."""
        self.by_point: dict[str, int] = {}
        self.by_path: dict[str, int | None] = {}


class Placing(NamedTuple):
    """In a drag or the morph, labels are `steady`: they keep their places, and do not hop."""

    places: Places
    steady: bool = False


class LabelPlacer:
    """Keeps labels in the area, off each other, and as far as it can off what is drawn."""

    def __init__(
        self,
        area: QRectF,
        unit: float,
        paths: list[Floats],
        markers: Floats,
        valley: Callable[[], Floats | None] | None = None,
        taken: Sequence[QRectF] = (),
        placing: Placing | None = None,
    ) -> None:
        """Each of `paths`, and a narrow `valley`, are segments (k, 4). `markers` are (k, 2)."""
        self._area, self._unit, self._taken = area, unit, taken
        self._paths, self._markers, self._valley = paths, markers, valley
        self._places, self._steady = placing or Placing(Places())

    def steadied(self) -> "LabelPlacer":
        """The same placer, but its labels keep their last places."""
        steadied = copy(self)
        steadied._steady = True
        return steadied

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

        def label_at(place: int) -> Label:
            (right, down), (across, along) = _SIDES[place % len(_SIDES)], _SHIFTS[place].tolist()
            to_x, to_y, leader = x + across * unit, y + along * unit, None
            if (gap := math.hypot(across, along)) > _LED_FROM:
                leader = x + across * 9 * unit / gap, y + along * 9 * unit / gap, to_x, to_y
            left, top = to_x + (right - 1) * width / 2, to_y + (down - 1) * height / 2
            return Label(text, QRectF(left, top, width, height), ink, size, shape, leader)

        words, places = text.translate(_FIGURES), self._places.by_point
        if self._steady and words in places:
            label = label_at(places[words])
            if _has_room(label.rect, self._area, self._all_taken(others), self._markers):
                return [label]
        half = np.array([width / 2, height / 2])
        middles = at + _DIRECTIONS * half + _SHIFTS * unit
        near = len(_SIDES)  # mostly one of these is clear, and then no farther place can win
        best = self._best(middles[:near], half, _DISLIKES[:near], others, _DISLIKES[near])
        if best is None:
            best = self._best(middles, half, _DISLIKES, others)
        if best is None:
            return []
        places[words] = best
        return [label_at(best)]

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
        width, height, margin = note.rect.width(), note.rect.height(), 4 * self._unit
        left, top, right, bottom = sides(self._area.adjusted(margin, margin, -margin, -margin))
        corners = [
            (x, y)
            for line in (0, height + 1, 2 * (height + 1))
            for y in (top + line, bottom - height - line)
            for x in (right - width, left)
        ]
        words, places = note.text.translate(_FIGURES), self._places.by_point
        if self._steady and words in places:
            rect = QRectF(*corners[places[words] % len(corners)], width, height)
            if _has_room(rect, self._area, self._all_taken(others), self._markers):
                return [replace(note, rect=rect)]
        half = np.array([width / 2, height / 2])
        best = self._best(corners + half, half, np.linspace(0, 1, len(corners)), others)
        if best is None:
            return []
        places[words] = best
        return [replace(note, rect=QRectF(*corners[best], width, height))]

    @cached_property
    def _obstacles(self) -> tuple[tuple[Floats, float, float], ...]:
        """Of each kind: its points (2, k), the margin around them, and how bad it is to hide."""
        unit, valley = self._unit, self._valley() if self._valley else None
        on_paths = evenly_along(np.concatenate([np.empty((0, 4)), *self._paths]), 400)
        in_valley = np.empty((0, 2)) if valley is None else evenly_along(valley, 150)
        return (
            (on_paths.T.copy(), 3 * unit, _OVER_PATH),
            (in_valley.T.copy(), 2 * unit, _OVER_VALLEY),
            (self._markers.T, 6 * unit, _OVER_MARKER),
        )

    def _all_taken(self, others: list[Label]) -> list[QRectF]:
        return [*self._taken, *(other.rect for other in others)]

    def _best(
        self,
        middles: Floats,
        half: Floats,
        dislikes: Floats,
        others: list[Label],
        worst: float = np.inf,
    ) -> int | None:
        """Which of the rectangles with these middles is best, if any is free."""
        taken = self._all_taken(others)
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

    def __init__(
        self,
        area: QRectF,
        unit: float,
        paths: list[Floats],
        markers: Floats,
        placing: Placing | None = None,
    ) -> None:
        self._area, self._unit, self._paths, self._markers = area, unit, paths, markers
        self._places, self._steady = placing or Placing(Places())

    def name(
        self, which: int, text: str, ink: str, others: list[Label], size: float, shape: str = ""
    ) -> list[Label]:
        """The label; or none, if everywhere along the path another lies as near."""
        (width, height), gap = _extent(text, size, shape, self._unit), _PATH_GAP * self._unit
        path, taken = self._paths[which], [other.rect for other in others]
        words, places = f"{which} {text.translate(_FIGURES)}", self._places.by_path

        def labels_at(place: int | None) -> list[Label]:
            if place is None or not len(path):
                return []
            stop, side = divmod(place, len(_SIDES))
            (x, y), (right, down) = point_along(path, _STOPS[stop] / _SPOTS), _SIDES[side]
            x, y = x + right * (width / 2 + gap), y + down * (height / 2 + gap)
            rect = QRectF(x - width / 2, y - height / 2, width, height)
            return [Label(text, rect, ink, size, shape)]

        if self._steady and words in places:
            labels = labels_at(places[words])
            if all(_has_room(each.rect, self._area, taken, self._markers) for each in labels):
                return labels
        places[words] = self._best(which, np.array([width / 2, height / 2]), taken)
        return labels_at(places[words])

    def middle(self, which: int) -> Floats:
        path = self._paths[which]
        return np.array(point_along(path, 0.5) if len(path) else (-1.0, -1.0))

    @cached_property
    def _spots(self) -> list[Floats]:
        return [evenly_along(path, _SPOTS) for path in self._paths] + [self._markers]

    def _best(self, which: int, half: Floats, taken: list[QRectF]) -> int | None:
        unit, own, gap = self._unit, self._spots[which], _PATH_GAP * self._unit
        if not len(own):
            return None
        rest = np.concatenate([*self._spots[:which], *self._spots[which + 1 :]])
        middles = (own[_STOPS, None] + np.array(_SIDES) * (half + gap)).reshape(-1, 2)
        free = np.flatnonzero(_free(middles, half, self._area, taken))

        def clearance(spots: Floats) -> Floats:
            apart = spots.T.copy()[:, :, None] - middles[free].T.copy()[:, None]
            np.abs(apart, out=apart)
            apart -= half[:, None, None]
            return np.asarray(np.maximum(apart[0], apart[1]).min(axis=0, initial=24 * unit))

        from_rest, from_own = clearance(rest), clearance(own)
        hides_own = np.where(from_own < 0, 30 * unit, 0)
        score = np.where(from_rest > 2 * gap, from_rest - hides_own, -np.inf)
        if not np.isfinite(score).any():
            return None
        best = free[score >= score.max() - 1]
        return int(best[len(best) // 2])


def _has_room(rect: QRectF, area: QRectF, taken: list[QRectF], markers: Floats) -> bool:
    hides_marker = any(rect.contains(x, y) for x, y in markers.tolist())
    return area.contains(rect) and not hides_marker and not any(map(rect.intersects, taken))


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
