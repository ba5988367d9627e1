"""A run's path in pixels, reduced to the segments and dots that can be told apart."""

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.canvas import Canvas
from explorer.figures.geometry import clip_segments, inside
from explorer.figures.theme import mix
from explorer.maths.arrays import Floats, Steps

WIDTH = 1.7
_DOT = 2.6
_FRESH = 2  # the newest segments are always drawn in full strength


class Trail:
    def __init__(
        self, steps: Steps, points: Floats, area: QRectF, unit: float, ink: str, dots: bool = True
    ) -> None:
        """`points` (k, 2) are the pixels of the run at `steps`."""
        self.ink, self._unit = ink, unit
        self._area = area = area.adjusted(-6, -6, 6, 6)
        cells = np.floor(points / (1.5 * unit))
        moved = np.ones(len(steps), dtype=bool)
        moved[1:-1] = (cells[1:-1, 0] != cells[:-2, 0]) | (cells[1:-1, 1] != cells[:-2, 1])
        self.steps, self.points = steps, points = steps[moved], points[moved]

        lengths = np.hypot(*(points[1:] - points[:-1]).T)
        # How far a zigzag gets in two steps. Where that is less than a line's width, full
        # lines would merge into a wedge, so they are thinned and faded.
        headway = np.append(np.hypot(*(points[2:] - points[:-2]).T), np.inf)[: len(lengths)]
        headway[-1:] = headway[-2:][:1]
        crowded = (headway < 1.6 * WIDTH * unit) & (lengths > 3 * headway) & (lengths > 5 * unit)

        self.segments, kept = clip_segments(points[:-1], points[1:], area)
        self._ends, self._crowded = steps[1:][kept], crowded[kept]
        if len(self.segments) > 64:
            self._drop_repeats()
        apart = (np.minimum(lengths, headway) > 1.6 * _DOT * unit) & (np.diff(steps) == 1)
        apart &= inside(points[1:], area) & dots
        self._dots, self._dot_steps = points[1:][apart], steps[1:][apart]

    def paint_ahead(self, canvas: Canvas, step: int) -> None:
        """What is still to come, faintly."""
        ahead = self.segments[self._ends.searchsorted(step, "right") :]
        canvas.lines(ahead, mix(self.ink, canvas.theme.paper, 0.6), 1 / self._unit)

    def paint(self, canvas: Canvas, after: int, step: int) -> None:
        """The part from one step to another, on top of the part before it."""
        part = slice(*self._ends.searchsorted((after, step), "right"))
        segments, crowded = self.segments[part], self._crowded[part]
        canvas.lines(segments[crowded], mix(self.ink, canvas.theme.paper, 0.3), 1 / self._unit)
        canvas.lines(segments[~crowded], self.ink, WIDTH)
        dots = self._dots[slice(*self._dot_steps.searchsorted((after - 1, step), "right"))]
        canvas.dots(dots, canvas.theme.paper, _DOT + 0.8)
        canvas.dots(dots, self.ink, _DOT)

    def paint_fresh(self, canvas: Canvas, step: int, here: Floats) -> None:
        """The newest segments where they were faded or left out, up to the marker."""
        count = int(self._ends.searchsorted(step, "right"))
        if count and (self._crowded[count - 1] or self._ends[count - 1] != step):
            points = np.vstack([self.between(step, step), here])
            canvas.lines(clip_segments(points[:-1], points[1:], self._area)[0], self.ink, WIDTH)

    def between(self, first: int, last: int) -> Floats:
        """The points whose segments differ between the pictures of two steps."""
        low, high = self.steps.searchsorted((first, last), "right").tolist()
        return self.points[max(low - 1 - _FRESH, 0) : high]

    def _drop_repeats(self) -> None:
        cells = np.floor(self.segments / (2 * self._unit)).astype(np.int64)
        # The same in either direction, since a zigzag goes over its own track.
        ends = cells[:, 0::2] * 32768 + cells[:, 1::2]
        names = np.maximum(ends[:, 0], ends[:, 1]) * 2**31 + np.minimum(ends[:, 0], ends[:, 1])
        first = np.sort(np.unique(names, return_index=True)[1])
        self.segments = self.segments[first]
        self._ends, self._crowded = self._ends[first], self._crowded[first]
