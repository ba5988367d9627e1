"""A cost against its one parameter, and a run's hops along it, in pixels."""

import numpy as np

from explorer.figures.axes import Axes
from explorer.figures.geometry import clip_path, clip_segments, inside
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.run_styles import ink_of, shape_of
from explorer.figures.style import Style, mix
from explorer.maths.arrays import Floats
from explorer.scene.resolve.curve_view import curve_points
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.scaled_cost import ScaledCost

_MOST_POINTS, _FEWEST_POINTS = 401, 33
_ROWS_READ = 8_000_000  # for one curve, where each point reads every row
_ARC = np.linspace(0, 1, 15)[:, None]
_BULGE, _HIGHEST_BULGE = 0.24, 26  # of a hop's length, and in units
_BOLD_HOPS = 14  # later ones are thin, or a zigzag would fill the bowl


class Curve:
    def __init__(self, axes: Axes, cost: ScaledCost) -> None:
        self.axes, objective, area = axes, cost.objective, axes.area
        (left, _), (right, _) = axes.limits
        affordable = _MOST_POINTS if cost.quadratic else _ROWS_READ // max(objective.rows, 1)
        places = np.linspace(left, right, np.clip(affordable, _FEWEST_POINTS, _MOST_POINTS))
        corners = np.clip([0, objective.minimum[0]], left, right)  # lasso's, or that of |x|
        places = np.union1d(places, corners)
        with np.errstate(all="ignore"):
            points = axes.pixels(np.column_stack([places, objective.value(places[:, None])]))
        heights = points[:, 1]
        # At a pole the curve leaves by one edge and comes back by the other.
        pole = np.abs(np.diff((heights > area.bottom()) * 1 - (heights < area.top()))) == 2
        gaps = np.isnan(heights[1:]) | np.isnan(heights[:-1]) | (pole & bool(cost.function))
        heights.clip(area.top() - 3e3, area.bottom() + 3e3, out=heights)
        self.pieces = [each for each in np.split(points, np.flatnonzero(gaps) + 1) if len(each) > 1]
        self.segments = np.vstack([np.empty((0, 4)), *(clip_path(p, area) for p in self.pieces)])
        self._drawing = CachedDrawing(area)

    def paint(self, canvas: Canvas) -> None:
        self._drawing.paint(canvas, self._draw)

    def _draw(self, canvas: Canvas) -> None:
        theme, area = canvas.theme, self.axes.area
        ground = mix(theme.band_high, theme.band_low, 0.4)
        canvas.box(area, theme.band_high)
        for piece in self.pieces:
            feet = [[piece[-1, 0], area.bottom() + 3e3], [piece[0, 0], area.bottom() + 3e3]]
            canvas.fill(np.vstack([piece, feet]), ink=ground, smooth=False)
        canvas.lines(self.segments, theme.ring, 2.6)


class Hops:
    """One run's steps, as arcs from each point of the curve to the next."""

    def __init__(self, plotted: PlottedRun, axes: Axes, style: Style, height: float) -> None:
        """`height` is that of its arcs against the usual, which sets it apart from other runs."""
        self.plotted = plotted
        self.ink, self.shape = ink_of(plotted, style.theme), shape_of(plotted)
        self._axes, self._unit, self._height = axes, style.unit, height
        steps, points = plotted.drawn_steps, axes.pixels(curve_points(plotted))
        self.start, area = points[0], axes.area.adjusted(-6, -6, 6, 6)
        # A hop too short to see, or over the track of an earlier one, is left out.
        cells = np.nan_to_num(points[:, 0] / (2 * style.unit)).round()
        tracks = np.minimum(cells[:-1], cells[1:]) + 1j * np.maximum(cells[:-1], cells[1:])
        kept = np.sort(np.unique(tracks, return_index=True)[1])
        kept = kept[(cells[kept] != cells[kept + 1]) & (np.abs(points[kept]) < 1e5).all(axis=1)]
        arcs = self.arcs(points[kept], points[kept + 1])
        ends = arcs[:, :-1].reshape(-1, 2), arcs[:, 1:].reshape(-1, 2)
        self.segments, seen = clip_segments(*ends, area)
        self._ends = steps[kept + 1].repeat(len(_ARC) - 1)[seen]
        across = np.abs(np.diff(points[:, 0]))[kept] > 60 * style.unit
        self._bold = (~across | (across.cumsum() <= _BOLD_HOPS)).repeat(len(_ARC) - 1)[seen]
        lengths = np.hypot(*(points[kept + 1] - points[kept]).T)
        dotted = kept[(lengths > 5 * style.unit) & inside(points[kept + 1], area)] + 1
        self._dots, self._dot_steps = points[dotted], steps[dotted]
        self._last = -1, np.empty((0, 2))  # a step, and its hop

    def arcs(self, starts: Floats, ends: Floats) -> Floats:
        """The points (k, 15, 2) of hops between pixels (k, 2). They bulge upward."""
        moves = ends - starts
        lengths = np.hypot(*moves.T)[:, None].clip(min=1e-9)
        upward = moves[:, ::-1] * (1, -1) * np.sign(moves[:, :1]) / lengths
        bulges = upward * self._height * np.minimum(_BULGE * lengths, _HIGHEST_BULGE * self._unit)
        return starts[:, None] + _ARC * moves[:, None] + 4 * _ARC * (1 - _ARC) * bulges[:, None]

    def hop(self, step: int) -> Floats:
        """The arc (15, 2) from this step to the next; at the last, one that goes nowhere."""
        if self._last[0] != step:
            run, objective = self.plotted.run, self.plotted.scaled_cost.objective
            steps = np.minimum([step, step + 1], run.steps)
            thetas = run.thetas(steps)
            with np.errstate(all="ignore"):
                costs = run.costs(steps) if run.objective is objective else objective.value(thetas)
            here, there = self._axes.pixels(np.column_stack([thetas, costs]))
            self._last = step, self.arcs(here[None], there[None])[0]
        return self._last[1]

    def paint(self, canvas: Canvas, step: int) -> None:
        done, paper = self._ends <= step, canvas.theme.paper
        canvas.lines(self.segments[~done], mix(self.ink, paper, 0.6), canvas.hairline)
        canvas.lines(self.segments[done & ~self._bold], mix(self.ink, paper, 0.3), canvas.hairline)
        canvas.lines(self.segments[done & self._bold], self.ink, 1.7)
        canvas.markers(self._dots[self._dot_steps <= step], self.shape, self.ink, 3.4, rim=0.8)


def along(arc: Floats, share: float) -> Floats:
    """The pixel that lies this share of the way along an arc."""
    return np.array([np.interp(share, _ARC[:, 0], side) for side in arc.T])
