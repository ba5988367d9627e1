"""A run's path in pixels, reduced to the segments and dots that can be told apart."""

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.canvas import Canvas
from explorer.figures.geometry import clip_segments, inside
from explorer.figures.panel import Layer
from explorer.figures.theme import Look, mix
from explorer.maths.arrays import Floats, Steps

_WIDTH = 1.7
_DOT = 2.6
_FRESH = 2  # the newest segments are always drawn in full strength


class Trail:
    def __init__(
        self, steps: Steps, points: Floats, area: QRectF, look: Look, ink: str, dots: bool = True
    ) -> None:
        """`points` (k, 2) are the pixels of the run at `steps`."""
        self.ink, self._area = ink, area.adjusted(-6, -6, 6, 6)
        self._thickness = unit = look.unit * look.weight
        self._cached: Layer | None = None
        self._painted_to: int | None = None
        spots = points[:, 0] + 1j * points[:, 1]  # complex numbers make the distances one call
        cells = (spots / (2 * unit)).round()
        moved = np.ones(len(steps), dtype=bool)
        moved[1:-1] = cells[1:-1] != cells[:-2]
        self._steps, self._points, spots = steps[moved], points[moved], spots[moved]
        steps, points = self._steps, self._points

        lengths = np.abs(spots[1:] - spots[:-1])
        # How far a zigzag gets in two steps. Where that is less than a line's width, full
        # lines would merge into a wedge, so they are thinned and faded.
        headway = lengths.copy()
        headway[:-1] = np.abs(spots[2:] - spots[:-2])
        headway[-1:] = headway[-2:][:1]
        crowded = (headway < 1.6 * _WIDTH * unit) & (lengths > 3 * headway) & (lengths > 5 * unit)

        self.segments, kept = clip_segments(points[:-1], points[1:], self._area)
        self._ends, self._crowded = steps[1:][kept], crowded[kept]
        if len(self.segments) > 64:
            self._drop_repeats()
        apart = (np.minimum(lengths, headway) > 1.6 * _DOT * unit) & (steps[1:] - steps[:-1] == 1)
        apart &= inside(points[1:], self._area) & dots
        self._dots, self._dot_steps = points[1:][apart], steps[1:][apart]

    def paint(self, canvas: Canvas, step: int, here: Floats | None) -> None:
        """The path up to a step, whose pixel is `here`, and faintly what is still to come."""
        painted_to, self._painted_to = self._painted_to, step
        if painted_to is None or not canvas.moving:
            self._cached = None
            self._draw(canvas, -1, step)
        else:  # in playback, only add the new segments
            if self._cached is None or painted_to > step:
                self._cached, painted_to = Layer(self._area, canvas), -1
            if painted_to != step:
                with self._cached.canvas() as cached:
                    self._draw(cached, painted_to, step)
            self._cached.paint(canvas)

        count = int(self._ends.searchsorted(step, "right"))
        if here is not None and count and self._crowded[count - 1]:
            points = np.concatenate([self.between(step, step), here[None]])
            canvas.lines(clip_segments(points[:-1], points[1:], self._area)[0], self.ink, _WIDTH)

    def between(self, first: int, last: int) -> Floats:
        """The points whose segments differ between the pictures of two steps."""
        low, high = self._steps.searchsorted((first, last), "right").tolist()
        return self._points[max(low - 1 - _FRESH, 0) : high]

    def _draw(self, canvas: Canvas, after: int, step: int) -> None:
        first, last = self._ends.searchsorted((after, step), "right").tolist()
        paper, thin = canvas.theme.paper, min(1 / self._thickness, 1)
        if after < 0:
            canvas.lines(self.segments[last:], mix(self.ink, paper, 0.6), thin)
        segments, crowded = self.segments[first:last], self._crowded[first:last]
        canvas.lines(segments[crowded], mix(self.ink, paper, 0.3), thin)
        canvas.lines(segments[~crowded], self.ink, _WIDTH)
        dots = self._dots[slice(*self._dot_steps.searchsorted((after - 1, step), "right").tolist())]
        canvas.markers(dots, "circle", self.ink, _DOT, rim=0.8)

    def _drop_repeats(self) -> None:
        cells = (self.segments / (2 * self._thickness)).astype(np.int64)
        # The same in either direction, since a zigzag goes over its own track.
        ends = cells[:, 0::2] * 32768 + cells[:, 1::2]
        names = np.maximum(ends[:, 0], ends[:, 1]) * 2**31 + np.minimum(ends[:, 0], ends[:, 1])
        first = np.sort(np.unique(names, return_index=True)[1])
        self.segments = self.segments[first]
        self._ends, self._crowded = self._ends[first], self._crowded[first]
