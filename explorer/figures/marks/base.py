"""What every mark on the contours offers, and the slope that several of them draw."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes
from explorer.figures.contours.step_view import StepView
from explorer.figures.paint.canvas import Canvas
from explorer.figures.style import Style
from explorer.maths.arrays import Floats, Steps
from explorer.maths.objectives.objective import Objective
from explorer.scene.resolve.plotted_run import PlottedRun


class Annotation(NamedTuple):
    """A mark's label, before it is given a place."""

    text: str
    at: tuple[float, float] | None  # the pixel that it names; None for a note in a corner
    ink: str


class Mark:
    """Something drawn on the contours. A subclass overrides what it needs."""

    moves = False  # whether it differs from step to step
    markers: Floats = np.empty((0, 2))  # the pixels at which it draws one

    def __init__(self, axes: Axes, style: Style, plotted: PlottedRun) -> None:
        self.axes, self.style, self.plotted = axes, style, plotted

    def paint_under(self, canvas: Canvas, now: StepView) -> None:
        """Between the contours and the path."""

    def paint_over(self, canvas: Canvas, now: StepView) -> None:
        """Over the path, under the marker."""

    def annotations(self, now: StepView) -> list[Annotation]:
        return []

    def kept_clear(self, now: StepView) -> list[QRectF]:
        """Where its own labels must not lie."""
        return []

    def extent(self, now: StepView) -> Floats | None:
        """For one that moves: pixels (k, 2) whose bounding box holds it, or None for anywhere."""
        return None

    def centre_drifts(self) -> bool:
        """Whether the slice's lowest point visibly moves during the run."""
        centres = self.axes.pixels(self.plotted.plane.centre(self.plotted.drawn_thetas))
        return bool(np.abs(centres - centres[0]).max() > 0.01)


def annotation(text: str, at: Floats, ink: str) -> Annotation:
    return Annotation(text, (round(float(at[0]), 1), round(float(at[1]), 1)), ink)


def slope(objective: Objective, theta: Floats, batch: Steps | None = None) -> Floats:
    """∇J with lasso's part. On a crease, where a weight is 0, it is the slope left over."""
    gradient, lasso = objective.gradient(theta, batch), objective.lasso
    if not lasso.any():
        return gradient
    return gradient + np.where(theta == 0, -gradient.clip(-lasso, lasso), lasso * np.sign(theta))
