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

from explorer.figures.geometry import evenly_along, sides
from explorer.figures.paint.canvas import CENTRE, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.style import LABEL, NOTE, Style
from explorer.maths.arrays import Floats

SIDES = [(1, 0), (1, -1), (1, 1), (-1, 0), (-1, -1), (-1, 1), (0, -1), (0, 1)]
# The gaps between a label and its point, with a handicap for each. A line leads across wide ones.
_GAPS, _HANDICAPS = np.array([10, 24, 44, 70, 105]), np.array([0, 1.5, 2.5, 3.5, 4.5])
_LED_FROM = 20
_DIRECTIONS = np.tile(SIDES, (len(_GAPS), 1))
_SHIFTS = _DIRECTIONS * (_GAPS.repeat(len(SIDES)) / np.hypot(*_DIRECTIONS.T))[:, None]
_DISLIKES = (_HANDICAPS[:, None] + 0.05 * np.arange(len(SIDES))).ravel()
_OVER_VALLEY, _OVER_PATH, _OVER_MARKER = 6, 12, 40
_MARKER_ROOM = 11
_SMALL = 11.5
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
        width, height = label_extent(text, size, shape, unit)

        def label_at(place: int) -> Label:
            (right, down), (across, along) = SIDES[place % len(SIDES)], _SHIFTS[place].tolist()
            to_x, to_y, leader = x + across * unit, y + along * unit, None
            if (gap := math.hypot(across, along)) > _LED_FROM:
                leader = x + across * 9 * unit / gap, y + along * 9 * unit / gap, to_x, to_y
            left, top = to_x + (right - 1) * width / 2, to_y + (down - 1) * height / 2
            return Label(text, QRectF(left, top, width, height), ink, size, shape, leader)

        words, places = words_of(text), self._places.by_point
        if self._steady and words in places:
            label = label_at(places[words])
            if has_room(label.rect, self._area, self._all_taken(others), self._markers):
                return [label]
        half = np.array([width / 2, height / 2])
        middles = at + _DIRECTIONS * half + _SHIFTS * unit
        near = len(SIDES)  # mostly one of these is clear, and then no farther place can win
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
        half = np.array(label_extent(text, _SMALL, "", self._unit)) / 2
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
        words, places = words_of(note.text), self._places.by_point
        if self._steady and words in places:
            rect = QRectF(*corners[places[words] % len(corners)], width, height)
            if has_room(rect, self._area, self._all_taken(others), self._markers):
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
        scores = np.where(free_of(middles, half, self._area, taken), dislikes, np.inf)
        width, height = half.tolist()
        x, y = middles.T[..., None]
        for (xs, ys), margin, weight in self._obstacles:
            if len(xs):
                covered = (np.abs(xs - x) < width + margin) & (np.abs(ys - y) < height + margin)
                counts = covered.sum(axis=1, dtype=np.int16)
                scores += weight * (counts > 0) + 0.02 * counts
        best = int(scores.argmin())
        return best if scores[best] < worst else None


def words_of(text: str) -> str:
    """A label is the same one while only its numbers change."""
    return text.translate(_FIGURES)


def has_room(rect: QRectF, area: QRectF, taken: list[QRectF], markers: Floats) -> bool:
    hides_marker = any(rect.contains(x, y) for x, y in markers.tolist())
    return area.contains(rect) and not hides_marker and not any(map(rect.intersects, taken))


def free_of(middles: Floats, half: Floats, area: QRectF, taken: list[QRectF]) -> NDArray[np.bool_]:
    """Which of the rectangles with these middles lie in the area, and off all that is taken."""
    width, height = half.tolist()
    grown = (rect.adjusted(-width, -height, width, height) for rect in taken)
    rects = area.adjusted(width, height, -width, -height), *grown
    edges = np.array([sides(each) for each in rects])
    (left, top, right, bottom), (x, y) = edges.T[..., None], middles.T
    within = (x >= left) & (x <= right) & (y >= top) & (y <= bottom)
    return np.asarray(within[0] & ~within[1:].any(axis=0))


def _around(middle: Floats, half: Floats) -> QRectF:
    return QRectF(*(middle - half).tolist(), *(2 * half).tolist())


def label_extent(text: str, size: float, shape: str, unit: float) -> tuple[float, float]:
    width = text_width(text, round(size * unit)) + (8 + _MARKER_ROOM if shape else 8) * unit
    return width, 1.36 * size * unit
