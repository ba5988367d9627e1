"""What a contour plot's parts are told about one step, and what any set of contours offers."""

from typing import NamedTuple, Protocol

from explorer.figures.paint.canvas import Canvas
from explorer.maths.arrays import Floats


class StepView(NamedTuple):
    step: int
    theta: Floats  # (n,) through which the slice is taken
    here: Floats  # the pixel of θ
    next: Floats  # and of the next θ
    centre: Floats  # the pixel of the slice's lowest point; exact only for a quadratic cost
    radius: float  # of the ellipse through θ; likewise
    in_sight: bool
    gone: bool  # the run has blown up and left the plot for good; `theta` is where it was last


class Contours(Protocol):
    def paint(self, canvas: Canvas, now: StepView, ink: str | None) -> None:
        """The slice's bands and lines; and, given an ink, the contour through θ."""

    def lowest(self, now: StepView) -> Floats | None:
        """The pixel of the slice's lowest point, as last painted, if it has just one."""

    def outlines(self, now: StepView) -> list[Floats]:
        """The contours' lines in pixels, as last painted, from low to high."""

    def changes(self, before: StepView, after: StepView) -> Floats | None:
        """Pixels (k, 2) whose bounding box holds all that differs, or None for everywhere."""
