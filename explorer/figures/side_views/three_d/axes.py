"""The axes of a 3-D plot: two along the floor, and one for the height."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPolygonF, QTransform

from explorer.figures.axes import Axes
from explorer.figures.paint.canvas import CENTRE, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.side_views.three_d.camera import FLOOR, Camera
from explorer.figures.style import LABEL, TICK, Style
from explorer.figures.ticks import linear_ticks
from explorer.maths.arrays import Floats

_UP = np.array([0, 0, 1.0])
_SHORTEST_EDGE = 46  # units; a shorter one is seen end on, and goes unlabelled
_TICK_GAP = 62


class Axis3D:
    """The ticks and the name along one edge. A label that has no room is left out."""

    def __init__(
        self,
        ends: Floats,
        outward: Floats,
        limits: Floats,
        name: str,
        rect: QRectF,
        unit: float,
        others: list[QPolygonF],
    ) -> None:
        """`ends` (2, 2) are the pixels of the two `limits`; `outward` is a unit normal."""
        self.rules = [ends.ravel().tolist()]
        self.outlines: list[QPolygonF] = []
        self._ticks: list[tuple[str, float, float]] = []
        self._name: tuple[str, float, float, float, float, float] | None = None
        self._rect, self._others = rect, others
        (x0, y0), (x1, y1) = ends.tolist()
        (low, high), (right, down) = limits.tolist(), outward.tolist()
        length = math.hypot(x1 - x0, y1 - y0)
        if length < _SHORTEST_EDGE * unit:
            return
        gap = _TICK_GAP * (0.5 + abs(down) / 2)  # labels stack more closely than they line up
        ticks = linear_ticks(low, high, min(length / (gap * unit) + 1, 6))
        depth, height = 0.0, 7.5 * unit
        for value, label in zip(ticks.values, ticks.labels, strict=True):
            share = (value - low) / ((high - low) or 1)
            x, y = x0 + share * (x1 - x0), y0 + share * (y1 - y0)
            self.rules.append([x, y, x + 4 * unit * right, y + 4 * unit * down])
            width = text_width(label, round(TICK * unit)) / 2 + 2 * unit
            reach = abs(right) * width + abs(down) * height
            x, y = x + (reach + 5 * unit) * right, y + (reach + 5 * unit) * down
            if self._claim(QPolygonF(QRectF(x - width, y - height, 2 * width, 2 * height))):
                self._ticks.append((label, x, y))
                depth = max(depth, 2 * reach)

        name = f"{name} above {ticks.origin}" if ticks.origin else name
        away = depth + 17 * unit
        x, y = (x0 + x1) / 2 + away * right, (y0 + y1) / 2 + away * down
        slant = (math.degrees(math.atan2(y1 - y0, x1 - x0)) + 90.5) % 180 - 90.5
        degrees = slant if len(name) > 1 else 0  # a single letter stays upright
        place = QTransform.fromTranslate(x, y).rotate(degrees)
        wanted = text_width(name, round(LABEL * unit)) + 1
        for room in (min(wanted, share * length) for share in (1.3, 1, 0.7)):
            if self._claim(place.map(QPolygonF(QRectF(-room / 2, -8 * unit, room, 16 * unit)))):
                self._name = name, x, y, degrees, LABEL, room
                break

    def paint(self, canvas: Canvas) -> None:
        canvas.lines(np.array(self.rules), canvas.theme.rule, canvas.style.rule)
        for label, x, y in self._ticks:
            canvas.text(label, x, y, TICK, canvas.theme.muted, CENTRE)
        if self._name:
            canvas.turned_text(*self._name)

    def _claim(self, outline: QPolygonF) -> bool:
        box = outline.boundingRect()
        if not self._rect.contains(box):
            return False
        for other in (*self._others, *self.outlines):
            if box.intersects(other.boundingRect()) and outline.intersects(other):
                return False
        self.outlines.append(outline)
        return True


class Axes3D:
    """The floor of a 3-D plot with its two axes. Seen from above, they are flat axes."""

    def __init__(
        self, rect: QRectF, style: Style, camera: Camera, limits: Floats, names: tuple[str, str]
    ) -> None:
        """`limits` (2, 2) are the floor's low and high values. `rect` is the panel's."""
        rect = rect.adjusted(0, camera.area.top() - rect.top() - 6 * style.unit, 0, 0)
        self.rect, self._unit, self._names = rect, style.unit, names  # all under the heading
        self._flat = Axes.spanning(camera.area, *limits) if camera.flat else None
        self._floor = floor = camera.pixels(FLOOR)
        self.floor_axes: list[Axis3D] = []
        middle = floor.mean(axis=0)
        for axis, edges in enumerate((([0, 1], [3, 2]), ([0, 3], [1, 2]))):
            # Of two parallel edges, the nearer; or the left one, where they are upright.
            ends = floor[max(edges, key=lambda edge: floor[edge].sum(axis=0) @ (-1e-3, 1))]
            normal = (ends[1] - ends[0])[::-1] * (1, -1)
            normal *= math.copysign(1 / (math.hypot(*normal) or 1), normal @ (ends[0] - middle))
            self.floor_axes.append(self._axis(ends, normal, limits[:, axis], names[axis]))
        foot = FLOOR[(floor @ (1, 1e-3)).argmin()]
        self._upright = camera.pixels(np.array([foot, foot + _UP]))
        self.left = float(self._upright[0, 0])

    def height_axis(self, limits: Floats, name: str) -> Axis3D:
        """It stands on the floor's leftmost corner."""
        return self._axis(self._upright, np.array([-1.0, 0]), limits, name)

    def paint(self, canvas: Canvas) -> None:
        if self._flat:
            self._flat.paint(canvas, self._names, boxed=True)
            return
        edges = np.hstack([self._floor, self._floor[[1, 2, 3, 0]]])
        canvas.lines(edges, canvas.theme.rule, canvas.style.rule)
        for axis in self.floor_axes:
            axis.paint(canvas)

    def _axis(self, ends: Floats, outward: Floats, limits: Floats, name: str) -> Axis3D:
        others = [outline for axis in self.floor_axes for outline in axis.outlines]
        return Axis3D(ends, outward, limits, name, self.rect, self._unit, others)
