"""Runs' paths in pixels, reduced to the segments and dots that can be told apart."""

from bisect import bisect
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes
from explorer.figures.geometry import bounds, clip_path, clip_steps, inside
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.layer import Layer
from explorer.figures.run_styles import coincides, ink_of, line_of, shape_of
from explorer.figures.style import Style, mix
from explorer.maths.arrays import Floats
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.resolve.plotted_run import PlottedRun

_Spots = NDArray[np.complex128]
_WIDTH = 1.7
_DOT = 2.6
_MOST_PIECES = 16  # of an arc
_BOLD_ARCS = 4  # later ones are thin, or they would fill the middle
_BOLD_IN_TANGLE = 12  # steps, which show how a run begins to wander
_BENDS = (0.1, -0.17, 0.24, -0.31)
_LONG = 150  # segments; a longer rival is a hairline while the whole plot moves
_FRESH = 2  # the newest segments are always drawn in full strength


class Trail:
    """One run's path."""

    def __init__(
        self,
        plotted: PlottedRun,
        axes: Axes,
        style: Style,
        dots: bool,
        bend: float = 0.0,
        points: Floats | None = None,
    ) -> None:
        """`dots` marks every step. With a `bend`, steps are arcs that bulge by that share.

        `points` are the pixels of its drawn steps, where those are not the axes' own.
        """
        self.plotted, self.ink = plotted, ink_of(plotted, style.theme)
        self.bend, self.bulge = bend, 0.0  # the second in pixels, of its widest arc
        self._dot = "circle" if plotted.tint is None else shape_of(plotted)
        self._area = axes.area.adjusted(-6, -6, 6, 6)
        self._thickness = unit = style.unit * style.weight
        steps = plotted.drawn_steps
        points = axes.pixels(plotted.drawn_points) if points is None else points
        self.start, self.last_seen = points[0], plotted.run.steps
        if plotted.run.diverged:  # drawn until it has left for good, or it would flood the plot
            seen = int(np.flatnonzero(inside(points, axes.area)).max(initial=0))
            self.last_seen, steps, points = int(steps[seen]), steps[: seen + 3], points[: seen + 3]
        spots = _as_complex(points)
        cells = np.rint(spots * (0.5 / unit))
        moved = np.ones(len(steps), dtype=bool)
        moved[1:-1] = cells[1:-1] != cells[:-2]
        steps, spots = steps[moved], spots[moved]
        self._steps, self.points = steps, _as_points(spots)

        lengths = np.abs(spots[1:] - spots[:-1])
        # How far a zigzag gets in two steps. Where that is less than a line's width, full
        # lines would merge into a wedge, so they are thinned and faded.
        headway = lengths.copy()
        headway[:-1] = np.abs(spots[2:] - spots[:-2])
        headway[-1:] = headway[-2:][:1]
        self._wanders = OPTIMIZERS[plotted.optimizer].needs_rows
        tangle = _tangle(spots, lengths, unit) if self._wanders else len(steps)
        if dots:
            apart = np.minimum(lengths, headway) > 1.6 * _DOT * unit
            apart &= steps[1:] - steps[:-1] == 1
        else:  # a marker now and then tells it from the others where colour cannot
            onward = np.floor(np.minimum(lengths, headway / 2).cumsum() / (44 * unit))
            apart = onward > np.concatenate([[0], onward[:-1]])
        apart[tangle:] = False
        apart &= inside(self.points[1:], self._area)
        self._dots, self._dot_steps = _as_points(spots[1:][apart]), steps[1:][apart]

        if bend:
            self._bend(spots, lengths)
            crowded = (self._steps[1:] > _BOLD_ARCS) & (plotted.finding is None)
        else:
            crowded = (headway < 1.6 * _WIDTH * unit) & (
                lengths > np.maximum(3 * headway, 5 * unit)
            )
            crowded[tangle:] = True
        self.segments, kept = clip_steps(self.points, self._area)
        self._ends, self._crowded = self._steps[1:][kept], crowded[kept]
        if not bend and len(self.segments) > 64 and (headway < lengths).any():  # it turns back
            self._drop_repeats()
        self.segments, source = line_of(plotted, style, self.segments)
        self._ends, self._crowded = self._ends[source], self._crowded[source]

    def reach(self) -> float:
        """How far it gets from its start, in pixels."""
        return float(np.abs(self.points - self.start).max())

    def draw(self, canvas: Canvas, after: int, step: int) -> None:
        """The part from one step to another, on top of the part before it. -1 starts afresh."""
        first, last = self._ends.searchsorted((after, step), "right").tolist()
        paper, thin = canvas.theme.paper, canvas.hairline
        if after < 0:  # what is still to come, faintly
            canvas.lines(self.segments[last:], mix(self.ink, paper, 0.6), thin)
        if canvas.moving and last - first > _LONG and self.plotted.tint is not None:
            canvas.scribble(self.segments[first:last], self.ink)
        elif first < last:
            segments, crowded = self.segments[first:last], self._crowded[first:last]
            if crowded.any():
                faded = mix(self.ink, paper, 0.55 if self.bend else 0.3)
                if canvas.moving and self._wanders and last - first > _LONG:
                    canvas.scribble(segments.compress(crowded, 0), faded)
                else:
                    canvas.lines(segments.compress(crowded, 0), faded, thin)
                segments = segments.compress(~crowded, 0)
            canvas.lines(segments, self.ink, _WIDTH)
            if len(self._dots):
                shown = self._dot_steps.searchsorted((after - 1, step), "right").tolist()
                canvas.markers(self._dots[slice(*shown)], self._dot, self.ink, _DOT, rim=0.8)

    def grows(self, after: int, step: int) -> bool:
        """Whether there is anything to draw from one step to another."""
        return after < 0 or bisect(self._steps, after) != bisect(self._steps, step)

    def draw_fresh(self, canvas: Canvas, step: int, here: Floats) -> None:
        """The newest segments, where they were faded, up to the marker."""
        count = int(self._ends.searchsorted(step, "right"))
        if count and self._crowded[count - 1] and step <= self.last_seen:
            points = np.concatenate([self.between(step, step), here[None]])
            canvas.lines(clip_path(points, self._area), self.ink, _WIDTH)

    def between(self, first: int, last: int) -> Floats:
        """The points whose segments differ between the pictures of two steps."""
        low, high = self._steps.searchsorted((first, last), "right").tolist()
        return self.points[max(low - 1 - _FRESH, 0) : high]

    def _bend(self, spots: _Spots, lengths: Floats) -> None:
        """Each step becomes an arc of as many segments as keep it within a quarter of a pixel."""
        pieces = np.minimum(np.sqrt(4 * abs(self.bend) * lengths) + 1, _MOST_PIECES).astype(int)
        step = np.arange(len(pieces)).repeat(pieces)
        along = (np.arange(1, len(step) + 1) - (pieces.cumsum() - pieces)[step]) / pieces[step]
        # A step far longer than the plot must still leave it in its true direction.
        bulge = 4 * self.bend / np.maximum(lengths / self._area.width(), 1) ** 2
        self.bulge = float(np.abs(bulge * lengths).max(initial=0)) / 4
        moves = (spots[1:] - spots[:-1])[step] * along * (1 - 1j * bulge[step] * (1 - along))
        self.points = _as_points(np.concatenate([spots[:1], spots[step] + moves]))
        self._steps = np.concatenate([self._steps[:1], self._steps[1:][step]])

    def _drop_repeats(self) -> None:
        cells = (self.segments / (2 * self._thickness)).astype(np.int64)
        # The same in either direction, since a zigzag goes over its own track.
        ends = cells[:, 0::2] * 32768 + cells[:, 1::2]
        names = np.maximum(ends[:, 0], ends[:, 1]) * 2**31 + np.minimum(ends[:, 0], ends[:, 1])
        first = np.sort(np.unique(names, return_index=True)[1])
        self.segments = self.segments[first]
        self._ends, self._crowded = self._ends[first], self._crowded[first]


def _tangle(spots: _Spots, lengths: Floats, unit: float) -> int:
    """The step from which full lines and dots would blot out the ground where a run wanders."""
    late = len(spots) // 2
    distances = np.abs(spots - spots[late:].mean())
    reach = 1.5 * float(distances[late:].mean())
    first = int((distances <= reach).argmax()) + _BOLD_IN_TANGLE
    blots = lengths[first:].sum() * _WIDTH * unit > 2 * reach**2
    return first if blots and reach > 2 * _DOT * unit else len(spots)


def _as_complex(points: Floats) -> _Spots:
    """As complex numbers, points take one quick call for what takes several slow ones."""
    return np.ascontiguousarray(points).view(np.complex128)[:, 0]


def _as_points(spots: _Spots) -> Floats:
    return spots.view(np.float64).reshape(-1, 2)


def bends(runs: tuple[PlottedRun, ...], axes: Axes, unit: float) -> list[float]:
    """For each run, 0 or the bulge that sets it apart from a run before it on the same line.

    Optimizers are never bent, since the shape of their paths is what a race compares.
    """
    if len(runs) == 1 or len({plotted.optimizer for plotted in runs}) > 1:
        return [0.0] * len(runs)
    found: list[float] = []
    lines: list[tuple[complex, complex]] = []  # the two ends of each line that is taken
    beginnings = [plotted.drawn_points[:12] for plotted in runs]
    pixels = iter(_as_complex(axes.pixels(np.concatenate(beginnings))).tolist())
    for plotted, beginning in zip(runs, beginnings, strict=True):
        start, *later = islice(pixels, len(beginning))
        spots = [start, *(spot for spot in later if abs(spot - start) < 1e5)]
        shared = not coincides(plotted) and any(_lie_on(spots, *line, unit) for line in lines)
        found.append(_BENDS[sum(map(bool, found)) % len(_BENDS)] if shared else 0.0)
        end = max(spots, key=lambda spot: abs(spot - start))
        if not shared and end != start and _lie_on(spots, start, end, unit):
            lines.append((start, end))
    return found


def _lie_on(spots: list[complex], start: complex, end: complex, unit: float) -> bool:
    """Whether all are near the line through two points."""
    way = (end - start) / abs(end - start)
    return all(abs(((spot - start) / way).imag) < 4 * unit for spot in spots)


class Trails:
    """All of a plot's paths. In playback they share a cached layer that only gains segments."""

    def __init__(self, trails: list[Trail], axes: Axes) -> None:
        self._trails, self._area = trails, axes.area
        self._cached: Layer | None = None
        self._painted_to: int | None = None

    def paint(self, canvas: Canvas, step: int) -> None:
        painted_to, self._painted_to = self._painted_to, step
        if painted_to is None or not canvas.moving:
            self._cached = None
            for trail in self._trails:
                trail.draw(canvas, -1, step)
            return
        if self._cached is None or painted_to > step:
            points = np.concatenate([trail.points for trail in self._trails])
            area = bounds(points, 3 * _DOT * canvas.unit * canvas.style.weight, self._area)
            self._cached, painted_to = Layer(QRectF(area).adjusted(0, 0, 1, 1), canvas), -1
        if grown := [trail for trail in self._trails if trail.grows(painted_to, step)]:
            with self._cached.canvas() as cached:
                for trail in grown:
                    trail.draw(cached, painted_to, step)
        self._cached.paint(canvas)
