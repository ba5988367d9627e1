"""A penalty's circle or diamond through the minimum, and the minimum's path as λ grows."""

import math
from functools import cached_property

import numpy as np

from explorer.figures.axes import Axes
from explorer.figures.contours.step_view import StepView
from explorer.figures.ellipses import Ellipses
from explorer.figures.geometry import clip_path, inside
from explorer.figures.marks.base import Annotation, Mark, annotation
from explorer.figures.paint.canvas import Canvas
from explorer.figures.style import Style
from explorer.maths.arrays import Floats
from explorer.scene.resolve.penalty_path import penalty_path
from explorer.scene.resolve.plotted_run import PlottedRun

_DIAMOND = np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])
_ALONG = np.array([[0.7, 0.3], [0.3, 0.7]])  # two spots on a segment
_APART = 16  # units from the star, within which nothing else is named


class Penalty(Mark):
    def __init__(self, axes: Axes, style: Style, plotted: PlottedRun) -> None:
        super().__init__(axes, style, plotted)
        cost, shown, area = plotted.scaled_cost, plotted.plane.axes, axes.area
        path = penalty_path(cost)
        assert path is not None
        self._ink, self._path_ink = style.theme.violet, style.theme.blue
        self._star = axes.pixels(cost.objective.minimum[shown])
        self._origin = axes.pixels(np.zeros(2))
        self.unpenalised = (
            None if path.unpenalised is None else axes.pixels(path.unpenalised[shown])
        )
        if self.unpenalised is not None:
            self.markers = self.unpenalised[None]

        points = axes.pixels(path.minima[:, shown])
        self.outline = np.empty((0, 4))
        if cost.objective.attained:  # the path goes through the star exactly
            place = path.strengths.searchsorted(cost.model.strength)
            points = np.insert(points, place, self._star, axis=0)
            self.outline = self._outline(cost.objective.minimum[shown])
        points = points if self.unpenalised is None else np.vstack([self.unpenalised, points])
        cells = (points / (3 * style.unit)).round()
        points = points[np.append(True, (cells[1:] != cells[:-1]).any(axis=1))]
        self.path = clip_path(points, area)
        self._zeros = self._across([(axis, self._origin[axis]) for axis in range(2)])

    def paint_under(self, canvas: Canvas, now: StepView) -> None:
        canvas.lines(self._zeros, canvas.theme.muted, canvas.hairline, 0.5)
        canvas.lines(self.outline, self._ink, 1.8)
        canvas.lines(self.path, self._path_ink, 1.8)
        canvas.markers(self.markers, "square", self._path_ink, 4.4, 1.4, hollow=True)

    def annotations(self, now: StepView) -> list[Annotation]:
        return self._annotations

    def _outline(self, minimum: Floats) -> Floats:
        """Where the shown weights pay the same penalty as at the minimum: segments (k, 4)."""
        cost, axes = self.plotted.scaled_cost, self.axes
        penalised = cost.scaling.penalised[self.plotted.plane.axes]
        if not penalised.all():  # the intercept is free, so the shape is a band
            axis = int(penalised.argmax())
            sides = axes.pixels(np.array([minimum, -minimum]))[:, axis]
            return self._across([(axis, side) for side in sides])
        if not minimum.any():
            return np.empty((0, 4))
        if cost.model.penalty == "lasso":
            points = axes.pixels(_DIAMOND * np.abs(minimum).sum())
        else:
            circles = Ellipses(np.diag(1 / axes.scale), axes.area)
            points = circles.outline(self._origin, math.hypot(*minimum))
        return clip_path(points, axes.area)

    def _across(self, places: list[tuple[int, float]]) -> Floats:
        """Lines (k, 4) right across the plot, each where one axis has the given pixel."""
        area = self.axes.area
        lines = np.tile([area.left(), area.top(), area.right(), area.bottom()], (len(places), 1))
        for line, (axis, pixel) in zip(lines, places, strict=True):
            line[axis::2] = pixel
        return np.asarray(lines[inside(lines[:, :2], area)])

    @cached_property
    def _annotations(self) -> list[Annotation]:
        apart, found = _APART * self.style.unit, []
        if self.unpenalised is not None and math.dist(self.unpenalised, self._star) > apart:
            found.append(annotation("λ = 0", self.unpenalised, self._path_ink))
        taken = [self._star, self.axes.pixels(self.plotted.drawn_points[0]), self._origin]
        taken += [] if self.unpenalised is None else [self.unpenalised]
        name = f"equal {self.plotted.scaled_cost.model.penalty} penalty"
        for text, lines, ink in (
            (name, self.outline, self._ink),
            ("as λ grows", self.path, self._path_ink),
        ):
            # Each is named where it lies furthest from all else that has a name.
            lines = lines[:: len(lines) // 24 + 1]
            spots = (_ALONG @ lines.reshape(-1, 2, 2)).reshape(-1, 2)
            spots = spots[inside(spots, self.axes.area.adjusted(apart, apart, -apart, -apart))]
            gaps = np.abs((spots @ (1, 1j))[:, None] - np.array(taken) @ (1, 1j)).min(axis=1)
            if gaps.max(initial=0) > apart:
                taken.append(spots[gaps.argmax()])
                found.append(annotation(text, taken[-1], ink))
        return found
