"""Contours that are not ellipses, traced from a grid."""

import numpy as np
from contourpy import contour_generator

from explorer.figures.axes import Axes
from explorer.figures.canvas import Canvas
from explorer.figures.moment import Moment
from explorer.maths.arrays import Floats
from explorer.maths.plane import Plane
from explorer.scene.framing import Frame


class Field:
    def __init__(self, plane: Plane, frame: Frame, axes: Axes, unit: float) -> None:
        self._plane, self._axes = plane, axes

    def paint(self, canvas: Canvas, now: Moment, ink: str | None) -> None:
        area = self._axes.area
        xs = np.linspace(area.left(), area.right(), 60)
        ys = np.linspace(area.top(), area.bottom(), 60)
        points = self._axes.values(np.stack(np.meshgrid(xs, ys), axis=-1))
        costs = np.ma.masked_invalid(self._plane.value(points, now.theta))
        tracer = contour_generator(xs, ys, costs)
        for level in costs.min() + costs.ptp() * np.linspace(0, 1, 12)[1:] ** 2:
            for line in tracer.lines(level):
                canvas.curve(np.asarray(line), canvas.theme.ring, 0.8)
        for line in tracer.lines(float(self._plane.objective.value(now.theta))) if ink else ():
            canvas.curve(np.asarray(line), ink or "", 1.4)

    def changes(self, before: Moment, after: Moment) -> Floats | None:
        return None
