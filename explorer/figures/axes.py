"""A plot's rectangle: the map between values and pixels, and the ticks and names around it."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.geometry import middle_of, sides
from explorer.figures.paint.canvas import CENTRE, RIGHT, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.style import HEADING, LABEL, TICK
from explorer.figures.ticks import Ticks, linear_ticks, log_ticks
from explorer.maths.arrays import Floats, Steps

# The room around a plot, in units. It is fixed, so that nothing jumps as the labels change.
LEFT_ROOM, TOP_ROOM, BOTTOM_ROOM, RIGHT_ROOM = 80, 34, 48, 14
_NAME_ROOM = 20
_FARTHEST = 1e150  # pixels; squares of such distances are still finite
_TickLayout = tuple[Ticks, Ticks, list[float], list[float]]  # across, upward, and their pixels


def plot_area(rect: QRectF, unit: float, below: float = 0.0) -> QRectF:
    """Where the plot lies in a panel that keeps so many units free under it."""
    margins = (LEFT_ROOM, TOP_ROOM, RIGHT_ROOM, BOTTOM_ROOM + below)
    return within(rect, *(margin * unit for margin in margins))


def within(rect: QRectF, left: float, top: float, right: float, bottom: float) -> QRectF:
    """What margins leave of a rectangle: on whole pixels, and never empty."""
    area = rect.adjusted(left, top, -right, -bottom).toRect()
    return QRectF(area.x(), area.y(), max(area.width(), 8), max(area.height(), 8))


def plot_and_foot(rect: QRectF, area: QRectF, unit: float) -> tuple[QRectF, QRectF]:
    """A panel's rectangle, cut in two under the ticks and name of the plot in `area`."""
    cut = round(area.bottom() + BOTTOM_ROOM * unit)
    return rect.adjusted(0, 0, 0, cut - rect.bottom()), rect.adjusted(0, cut - rect.top(), 0, 0)


@dataclass(frozen=True, eq=False)
class Axes:
    """On a logarithmic axis, `centre` and `scale` are in powers of ten."""

    area: QRectF
    centre: Floats  # (2,) the values in the middle of the area
    scale: Floats  # (2,) pixels for each unit; negative for y, which grows upwards
    logs: tuple[bool, bool] = (False, False)
    _laid_out: dict[tuple[float, bool], _TickLayout] = field(default_factory=dict)

    @classmethod
    def spanning(
        cls, area: QRectF, low: Floats, high: Floats, logs: tuple[bool, bool] = (False, False)
    ) -> "Axes":
        centre, scale, lengths = [], [], (area.width(), -area.height())
        for *ends, log, length in zip(low.tolist(), high.tolist(), logs, lengths, strict=True):
            first, last = (_exponent(end) if log else end for end in ends)
            centre.append((first + last) / 2)
            scale.append(length / (last - first if last > first else max(abs(first), 1)))
        return cls(area, np.array(centre), np.array(scale), logs)

    @cached_property
    def _maps(self) -> list[tuple[float, float, float, float]]:
        """For each axis: the centre, the scale, the middle pixel, and the largest offset."""
        middle = self.area.center()
        parts = zip(
            self.centre.tolist(), self.scale.tolist(), (middle.x(), middle.y()), strict=True
        )
        return [(*each, _FARTHEST / max(abs(each[1]), 1e-150)) for each in parts]

    def along(self, axis: int, values: Floats | Steps) -> Floats:
        """The pixels of values on one axis."""
        centre, scale, middle, limit = self._maps[axis]
        offsets = (np.log10(np.maximum(values, 1e-300)) if self.logs[axis] else values) - centre
        pixels: Floats = np.maximum(np.minimum(offsets, limit), -limit) * scale + middle
        return pixels

    def pixel(self, axis: int, value: float) -> float:
        centre, scale, middle, limit = self._maps[axis]
        offset = (_exponent(value) if self.logs[axis] else value) - centre
        return max(min(offset, limit), -limit) * scale + middle

    def pixels(self, points: Floats) -> Floats:
        if points.ndim == 1:
            x, y = points.tolist()
            return np.array([self.pixel(0, x), self.pixel(1, y)])
        pixels = np.empty(points.shape)
        pixels[..., 0], pixels[..., 1] = (
            self.along(0, points[..., 0]),
            self.along(1, points[..., 1]),
        )
        return pixels

    def values(self, pixels: Floats) -> Floats:
        values = (pixels - middle_of(self.area)) / self.scale + self.centre
        for axis in (0, 1):
            if self.logs[axis]:
                values[..., axis] = 10.0 ** values[..., axis].clip(-300, 300)
        return np.asarray(values)

    @cached_property
    def limits(self) -> list[list[float]]:
        """The values at the bottom left and top right corners."""
        left, top, right, bottom = sides(self.area)
        return [[self._value(0, x), self._value(1, y)] for x, y in ((left, bottom), (right, top))]

    def _value(self, axis: int, pixel: float) -> float:
        centre, scale, middle, _ = self._maps[axis]
        value = (pixel - middle) / scale + centre
        return float(10.0 ** min(max(value, -300), 300)) if self.logs[axis] else value

    def paint(
        self, canvas: Canvas, names: tuple[str, str], *, boxed: bool = False, whole_x: bool = False
    ) -> None:
        area, unit, theme = self.area, canvas.unit, canvas.theme
        if (unit, whole_x) not in self._laid_out:
            self._laid_out[unit, whole_x] = self._lay_out_ticks(unit, whole_x)
        across, upward, xs, ys = self._laid_out[unit, whole_x]

        # The border lies just outside the area, so that repainting the area leaves it whole.
        rule = canvas.style.rule
        half = rule * unit * canvas.style.weight / 2
        left, top, right, bottom = sides(area.adjusted(-half, -half, half, half))
        rules = [[left, top, left, bottom], [left, bottom, right, bottom]]
        if boxed:
            rules += [[left, top, right, top], [right, top, right, bottom]]
        for x, label in zip(xs, across.labels, strict=True):
            rules.append([x, bottom, x, bottom + 4 * unit])
            overhang = x + text_width(label, round(TICK * unit)) / 2 - right - RIGHT_ROOM * unit
            canvas.text(label, x - max(overhang, 0), bottom + 14 * unit, TICK, theme.muted, CENTRE)
        room = (LEFT_ROOM - 7 - (_NAME_ROOM + 1 if names[1] or upward.origin else 0)) * unit
        crowded = len(ys) > 1 and min(a - b for a, b in pairwise(ys)) < 1.1 * TICK * unit
        for y, label in list(zip(ys, upward.labels, strict=True))[:: 2 if crowded else 1]:
            rules.append([left - 4 * unit, y, left, y])
            canvas.text(label, left - 7 * unit, y, TICK, theme.muted, RIGHT, room=room)
        canvas.rules(np.array(rules), theme.rule, rule)

        middle = area.center()
        name = _name(names[0], across)
        canvas.text(
            name, middle.x(), bottom + 34 * unit, LABEL, theme.ink, CENTRE, room=area.width()
        )
        if name := _name(names[1], upward):
            x = left - (LEFT_ROOM - _NAME_ROOM / 2) * unit
            canvas.turned_text(name, x, middle.y(), -90, LABEL, area.height() + 30 * unit)

    def _lay_out_ticks(self, unit: float, whole_x: bool) -> _TickLayout:
        width, height = self.area.width(), self.area.height()
        across = self._ticks(0, min(width / (46 * unit), 8), whole_x)
        widest = max((text_width(label, round(TICK * unit)) for label in across.labels), default=0)
        if (widest + 20 * unit) * len(across.labels) > width:
            across = self._ticks(0, width / (widest + 24 * unit), whole_x)
        upward = self._ticks(1, min(height / (50 * unit), 8), False)
        xs = [self.pixel(0, value) for value in across.values]
        return across, upward, xs, [self.pixel(1, value) for value in upward.values]

    def _ticks(self, axis: int, most: float, whole: bool) -> Ticks:
        low, high = (corner[axis] for corner in self.limits)
        if self.logs[axis]:
            return log_ticks(low, high, most)
        slack = (high - low) * 1e-9
        return linear_ticks(low - slack, high + slack, most, whole)


def paint_heading(canvas: Canvas, area: QRectF, title: str, ink: str, headline: str = "") -> None:
    """A plot's title, and its headline number at the right."""
    y = area.top() - 17 * canvas.unit
    taken = canvas.text(headline, area.right(), y, HEADING, canvas.theme.ink, RIGHT, bold=True)
    room = area.width() - taken - 10 * canvas.unit
    canvas.text(title, area.left(), y, HEADING, ink, bold=True, room=room)


def _name(name: str, ticks: Ticks) -> str:
    return f"{name} above {ticks.origin}".strip() if ticks.origin else name


def _exponent(value: float) -> float:
    return math.log10(max(value, 1e-300))
