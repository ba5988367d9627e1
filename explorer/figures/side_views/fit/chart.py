"""What the Fit view's charts share: the rows as markers, and where h is to be worked out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.panel import DragAction
from explorer.figures.style import Style, Theme, mix
from explorer.maths.arrays import Floats
from explorer.scene.models import ModelKind
from explorer.scene.side_views.fit import Shown

_CROWD = 120  # rows, beyond which the markers are smaller
_FEW = 12  # rows, each of which a lecturer may point at


class LegendEntry(NamedTuple):
    text: str
    shape: str
    ink: str
    hollow: bool = False


def class_styles(theme: Theme) -> tuple[tuple[str, str], tuple[str, str]]:
    return ("circle", theme.blue), ("triangle", theme.ochre)


def off_plot(heights: Floats) -> str:
    """A remark, if no part of h is between the heights 0 and 1."""
    if heights.min() > 1 or heights.max() < 0:
        return f"h is off the plot, {'above' if heights.min() > 1 else 'below'}"
    far = np.count_nonzero(np.abs(heights) >= 50)
    return "h is almost wholly off the plot" if 2 * far > heights.size else ""


class Chart:
    """Built from the rows alone, so it outlasts any change of run or scaling."""

    def __init__(
        self, area: QRectF, style: Style, shown: Shown, kind: ModelKind, live: QRectF | None = None
    ) -> None:
        """`live` is the part of the area that h and the rows can reach."""
        self.area, self.style, self.shown, self.kind = area, style, shown, kind
        self.probes = shown.x[:0]  # unscaled rows, beside the data, at which h is drawn
        self.points: Floats = np.empty((0, 2))  # the rows' pixels, where they stand still
        self._few = len(shown.places) <= _FEW
        self.radius = 6.0 if self._few else 3.6 if len(shown.places) <= _CROWD else 2.5
        self.positive: NDArray[np.bool_] = np.zeros(len(shown.places), dtype=bool)
        if kind.classifies:
            self.positive = shown.values[:, -1] == shown.problem.classes[1]
        self.live = area if live is None else live
        self._drawing = CachedDrawing(self.live)

    def paint(self, canvas: Canvas, rows: Floats, probes: Floats, ink: str) -> str:
        """From θᵀx for the rows and for the probes. Gives a remark, or none."""
        raise NotImplementedError

    def h(self, scores: Floats) -> Floats:
        return self.kind.link(scores) if self.kind.link else scores

    def paint_around(self, canvas: Canvas) -> None:
        """Whatever may reach beyond the area."""

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        return None

    def feature_limits(self) -> Floats:
        """Where h has a value: a negative feature has no root."""
        limits = self.shown.limits[:, :-1]
        return limits.clip(0) if self.shown.problem.inputs.roots else limits

    def probe_grid(self, nodes: int) -> Floats:
        """Probe all over two features, and give their values (nodes, nodes, 2)."""
        problem = self.shown.problem
        if len(problem.terms) <= 2 and (self.kind.classifies or not self.kind.link):
            nodes = 2  # corners are enough for a plane, or a straight boundary
        low, high = self.feature_limits()
        grid = np.dstack(np.meshgrid(*np.linspace(low, high, nodes).T))
        self.probes = problem.x_of(grid.reshape(-1, 2))
        return grid

    def paint_points(self, canvas: Canvas) -> None:
        self._drawing.paint(canvas, lambda on: self.paint_rows(on, self.points))

    def paint_rows(self, canvas: Canvas, points: Floats) -> None:
        theme, count = canvas.theme, self.shown.training
        groups = [(~self.positive, ("circle", theme.muted), ("square", theme.violet))]
        if self.kind.classifies:
            first, second = class_styles(theme)
            groups = [(~self.positive, first, first), (self.positive, second, second)]
        for wanted, training, held in groups:
            canvas.markers(points[:count][wanted[:count]], *training, self.radius, 0)
            canvas.markers(points[count:][wanted[count:]], *held, self.radius + 1.2, 0, True)

    def paint_residuals(self, canvas: Canvas, segments: Floats, ink: str) -> None:
        crowded = len(self.shown.places) > _CROWD
        ink = mix(ink, canvas.theme.paper, 0.62 if crowded else 0.4)
        if crowded and canvas.moving:
            canvas.scribble(segments, ink)
        else:
            canvas.lines(segments, ink, 2.2 if self._few else canvas.hairline)
