"""What is drawn on the contours to explain a step or a penalty."""

from explorer.figures.axes import Axes
from explorer.figures.canvas import Canvas
from explorer.figures.labels import Label, LabelPlacer
from explorer.figures.moment import Moment
from explorer.figures.theme import Look
from explorer.scene.trace import Trace


class Marks:
    def __init__(self, axes: Axes, look: Look, trace: Trace, wanted: frozenset[str]) -> None:
        self.moves = False  # whether anything here differs from step to step

    def paint_under(self, canvas: Canvas, now: Moment) -> None:
        """Between the contours and the path."""

    def paint_over(
        self, canvas: Canvas, now: Moment, placer: LabelPlacer, labels: list[Label]
    ) -> None:
        """Over the path, under the marker."""
