"""Marks for the cost's shape: downhill arrows, the ellipse's axes, the jump to the minimum."""

import math

import numpy as np

from explorer.figures.axes import Axes
from explorer.figures.contours.step_view import StepView
from explorer.figures.geometry import clip_path, clip_segments, dashed, middle_of
from explorer.figures.marks.base import Annotation, Mark, annotation, slope
from explorer.figures.paint.canvas import Canvas
from explorer.figures.style import Style
from explorer.maths.arrays import Floats, graded_svd
from explorer.scene.resolve.plotted_run import PlottedRun

_SPACING, _ARROW, _BARB = 46, 24, 5.5  # units
_MANY_ROWS = 5000
_ROUND = 1.02


class DownhillField(Mark):
    """Where plain descent would go from each point. Steeper is longer, but not in proportion."""

    def __init__(self, axes: Axes, style: Style, plotted: PlottedRun) -> None:
        super().__init__(axes, style, plotted)
        plane, area, cost = plotted.plane, axes.area, plotted.scaled_cost
        self.moves = self.centre_drifts() if plane.exact else bool(plane.held)
        self._slow = not cost.quadratic and cost.objective.rows > _MANY_ROWS
        gap = _SPACING * style.unit * (1.6 if self._slow else 1)
        counts = [max(int(side / gap), 1) for side in (area.width(), area.height())]
        shares = np.stack(np.meshgrid(*((np.arange(n) + 0.5) / n for n in counts)), axis=-1)
        self.places = shares.reshape(-1, 2) * (area.width(), area.height()) + (area.x(), area.y())
        self._known: tuple[int, Floats] | None = None

    def directions(self, now: StepView) -> Floats:
        """Downhill (k, 2) at each place, in pixels of any length; not finite where undefined."""
        plane, points = self.plotted.plane, self.axes.values(self.places)
        if plane.exact:
            slopes = (points - plane.centre(now.theta)) @ plane.root.T @ plane.root
        else:
            thetas = plane.theta_at(points, now.theta)
            slopes = np.array([slope(plane.objective, each)[plane.axes] for each in thetas])
            if self.plotted.scaled_cost.function:
                slopes[np.isnan(plane.objective.value(thetas))] = np.nan
        return np.asarray(-slopes * self.axes.scale)

    def paint_under(self, canvas: Canvas, now: StepView) -> None:
        step = now.step if self.moves else 0
        if self._known is None or self._known[0] != step:
            if self._slow and canvas.moving:  # every arrow reads every row, so they wait for rest
                return
            with np.errstate(all="ignore"):
                self._known = step, self._segments(self.directions(now))
        canvas.lines(self._known[1], canvas.theme.muted, 1 / canvas.unit if canvas.moving else 1.1)

    def _segments(self, directions: Floats) -> Floats:
        sizes = np.hypot(*directions.T)
        drawn = (sizes > 0) & (sizes < np.inf)
        if not drawn.any():
            return np.empty((0, 4))
        sizes = sizes[drawn, None]
        along = directions[drawn] / sizes * self.style.unit
        half = along * _ARROW / 2 * np.sqrt(sizes / np.quantile(sizes, 0.9)).clip(0.35, 1)
        tips, across = self.places[drawn] + half, along[:, ::-1] * (0.5, -0.5)
        tails = tips - 2 * half, tips - _BARB * (along + across), tips - _BARB * (along - across)
        return np.vstack([np.hstack([tail, tips]) for tail in tails])


class EllipseAxes(Mark):
    """The directions of most and least curvature. A stretched plot shows them askew."""

    def __init__(self, axes: Axes, style: Style, plotted: PlottedRun) -> None:
        super().__init__(axes, style, plotted)
        self._round, self._directions = plotted.plane.ratio < _ROUND, np.empty((0, 2))
        if plotted.plane.root.any() and not self._round:
            steep = graded_svd(plotted.plane.root[plotted.plane.root.any(axis=1)])[2][0]
            directions = np.array([steep, [-steep[1], steep[0]]]) * axes.scale
            self._directions = directions / np.hypot(*directions.T)[:, None]
            self.moves = self.centre_drifts()

    def lines(self, now: StepView) -> list[tuple[str, Floats]]:
        """The name and the ends (2, 2) of each axis that is in sight."""
        area, found = self.axes.area, []
        middle, reach = middle_of(area), area.width() + area.height()
        names = "steep", "gentle" if self.plotted.plane.ratio < math.inf else "flat"
        for name, along in zip(names, self._directions, strict=False):
            nearest = now.centre + along * ((middle - now.centre) @ along)
            ends = nearest + np.outer((-reach, reach), along)
            found += [(name, each.reshape(2, 2)) for each in clip_path(ends, area)]
        return found

    def paint_under(self, canvas: Canvas, now: StepView) -> None:
        for _, ends in self.lines(now):
            canvas.lines(dashed(ends[0], ends[1], canvas.unit, 8), canvas.theme.ink, 0.9)

    def annotations(self, now: StepView) -> list[Annotation]:
        ink = self.style.theme.ink
        if self._round:
            return [Annotation("round: equally steep every way", None, ink)]
        found, start = [], self.axes.pixels(self.plotted.drawn_points[0])
        for name, ends in self.lines(now):
            near, far = sorted(ends, key=lambda end: math.dist(end, start))
            found.append(annotation(name, far + 0.14 * (near - far), ink))
        return found


class Jump(Mark):
    """The normal equation goes from anywhere to the minimum at once."""

    def __init__(self, axes: Axes, style: Style, plotted: PlottedRun) -> None:
        super().__init__(axes, style, plotted)
        ends = np.array([plotted.run.start, plotted.scaled_cost.objective.minimum])
        start, star = axes.pixels(ends[:, plotted.plane.axes])
        length, gap = math.dist(start, star), 9 * style.unit * style.weight
        self.ends, self._ink = np.empty((0, 2, 2)), style.theme.blue
        if length > 2.5 * gap:
            short = star - (star - start) * (gap / length)
            self.ends = clip_segments(start[None], short[None], axes.area)[0].reshape(-1, 2, 2)

    def paint_under(self, canvas: Canvas, now: StepView) -> None:
        for start, tip in self.ends:
            canvas.arrow(start, tip, self._ink, 2.6)

    def annotations(self, now: StepView) -> list[Annotation]:
        return [annotation("one jump", ends.mean(axis=0), self._ink) for ends in self.ends]
