"""The floor, the post and the labels around a 3-D plot."""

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
        self._name: tuple[str, QTransform, float] | None = None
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
        place = QTransform.fromTranslate((x0 + x1) / 2 + away * right, (y0 + y1) / 2 + away * down)
        if len(name) > 1:
            place.rotate((math.degrees(math.atan2(y1 - y0, x1 - x0)) + 90.5) % 180 - 90.5)
        wanted = text_width(name, round(LABEL * unit)) + 1
        for room in (min(wanted, share * length) for share in (1.3, 1, 0.7)):
            if self._claim(place.map(QPolygonF(QRectF(-room / 2, -8 * unit, room, 16 * unit)))):
                self._name = name, place, room
                break

    def paint(self, canvas: Canvas) -> None:
        canvas.lines(np.array(self.rules), canvas.theme.rule, canvas.style.hairline)
        for label, x, y in self._ticks:
            canvas.text(label, x, y, TICK, canvas.theme.muted, CENTRE)
        if self._name:
            name, place, room = self._name
            canvas.painter.save()
            canvas.painter.setTransform(place, True)
            turned = Canvas(canvas.painter, canvas.style)  # knows nothing of the dirty region
            turned.text(name, 0, 0, LABEL, canvas.theme.ink, CENTRE, room=room)
            canvas.painter.restore()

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
    def __init__(
        self, rect: QRectF, style: Style, camera: Camera, limits: Floats, names: tuple[str, str]
    ) -> None:
        """`limits` (2, 2) are the floor's low and high values. Labels stay within `rect`."""
        self._rect, self._unit, self._names = rect, style.unit, names
        self._flat = Axes.spanning(camera.area, *limits) if camera.flat else None
        self._floor = floor = camera.pixels(FLOOR)
        self.scales: list[Axis3D] = []
        middle = floor.mean(axis=0)
        for axis, edges in enumerate((([0, 1], [3, 2]), ([0, 3], [1, 2]))):
            # Of two parallel edges, the nearer; or the left one, where they are upright.
            ends = floor[max(edges, key=lambda edge: floor[edge].sum(axis=0) @ (-1e-3, 1))]
            normal = (ends[1] - ends[0])[::-1] * (1, -1)
            normal *= math.copysign(1 / (math.hypot(*normal) or 1), normal @ (ends[0] - middle))
            self.scales.append(self._scale(ends, normal, limits[:, axis], names[axis]))
        foot = FLOOR[(floor @ (1, 1e-3)).argmin()]
        self._post = camera.pixels(np.array([foot, foot + _UP]))
        self.post_x = float(self._post[0, 0])

    def heights(self, limits: Floats, name: str) -> Axis3D:
        """The scale up the leftmost corner."""
        return self._scale(self._post, np.array([-1.0, 0]), limits, name)

    def paint(self, canvas: Canvas) -> None:
        if self._flat:
            self._flat.paint(canvas, self._names, boxed=True)
            return
        edges = np.hstack([self._floor, self._floor[[1, 2, 3, 0]]])
        canvas.lines(edges, canvas.theme.rule, canvas.style.hairline)
        for scale in self.scales:
            scale.paint(canvas)

    def _scale(self, ends: Floats, outward: Floats, limits: Floats, name: str) -> Axis3D:
        others = [outline for scale in self.scales for outline in scale.outlines]
        return Axis3D(ends, outward, limits, name, self._rect, self._unit, others)
