"""The Fit view's flat charts: one for each number of features and kind of model."""

import math
from functools import cache

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes
from explorer.figures.geometry import clip_path, corners, dashed, inside, segments_of
from explorer.figures.paint.canvas import Canvas
from explorer.figures.panel import DragAction
from explorer.figures.side_views.fit.chart import Chart, class_styles, off_plot
from explorer.figures.side_views.three_d.mesh import Mesh
from explorer.figures.style import NOTE, Style, Theme, mix
from explorer.maths.arrays import Floats
from explorer.scene import table_edits
from explorer.scene.models import ModelKind
from explorer.scene.scene import Scene
from explorer.scene.side_views.fit import Shown

_WIDTH = 2.6
_WITHIN_REACH = 9  # units between the pointer and a point that it takes hold of
_PROBABILITIES = (-0.08, 1.08)


class FlatChart(Chart):
    """A chart in two dimensions."""

    strips: tuple[str, ...] = ()  # names for the lower and upper half, in place of ticks

    def span(self, across: Floats, upward: Floats, names: tuple[str, str]) -> None:
        self.limits, self.names = np.column_stack([across, upward]), names
        self.axes = Axes.spanning(self.area, self.limits[0], self.limits[1])

    def heights(self, pixels: Floats) -> Floats:
        return (self.area.bottom() - pixels[:, 1]) / self.area.height()

    def paint_upright_residuals(
        self, canvas: Canvas, starts: Floats, ends: Floats, ink: str
    ) -> None:
        segments = np.hstack([starts, ends])
        segments[:, 1::2] = segments[:, 1::2].clip(self.area.top() - 2, self.area.bottom() + 2)
        self.paint_residuals(canvas, segments, ink)

    def guide(self, start: Floats, end: Floats) -> Floats:
        """The segments of a dashed line between two values."""
        return dashed(self.axes.pixels(start), self.axes.pixels(end), self.style.unit, 4)


class CurveChart(FlatChart):
    """One feature: h as a line or curve through rows that can be edited."""

    def __init__(self, area: QRectF, style: Style, shown: Shown, kind: ModelKind) -> None:
        super().__init__(area, style, shown, kind)
        problem, (across, upward), values = shown.problem, shown.limits.T, shown.values
        name = problem.data.target
        if kind.classifies:
            upward, name = np.array(_PROBABILITIES), _chance_name(shown)
            values = np.column_stack([values[:, 0], self.positive])
        self.span(across, upward, (problem.data.features[0], name))
        self.points = self.axes.pixels(values)
        straight = len(problem.terms) == 1 and not kind.link
        low, high = self.feature_limits()[:, 0]
        self._xs = np.linspace(low, high, 2 if straight else 160)
        self.probes = problem.x_of(self._xs[:, None])

    def paint(self, canvas: Canvas, rows: Floats, probes: Floats, ink: str) -> str:
        rows, probes = self.h(rows), self.h(probes)
        if self.kind.classifies:
            low, high = self.limits[:, 0]
            half = self.guide(np.array([low, 0.5]), np.array([high, 0.5]))
            canvas.lines(half, canvas.theme.muted, canvas.hairline)
        fitted = self.axes.pixels(np.column_stack([self.shown.values[:, 0], rows]))
        self.paint_upright_residuals(canvas, self.points, fitted, ink)
        curve = self.axes.pixels(np.column_stack([self._xs, probes]))
        segments = clip_path(curve, self.area.adjusted(-4, -4, 4, 4))
        self.paint_points(canvas)
        canvas.lines(segments, ink, _WIDTH)
        return off_plot(self.heights(curve))

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        if not inside(pixel, self.area):
            return None
        data, distances = self.shown.problem.data, np.hypot(*(self.points - pixel).T)
        nearest = int(distances.argmin())
        row = int(self.shown.places[nearest])
        held = distances[nearest] < _WITHIN_REACH * self.style.unit
        if secondary:
            without = cache(lambda: table_edits.removed(data, row))
            remove = DragAction("remove point", lambda s, _: replace(s, subject=without()))
            return remove if held else None

        def move(scene: Scene, to: Floats) -> Scene:
            if (to == pixel).all():
                return replace(scene, subject=data)
            values = self._values(self.points[nearest] + to - pixel)
            return replace(scene, subject=table_edits.moved(data, row, values))

        def add(scene: Scene, to: Floats) -> Scene:
            return replace(scene, subject=table_edits.added(data, self._values(to)))

        return DragAction("move point", move) if held else DragAction("add point", add)

    def _values(self, pixel: Floats) -> dict[str, float]:
        """The row at a pixel: within the plot, as round as a pixel allows, and of a valid kind."""
        problem, within = self.shown.problem, corners(self.area.adjusted(3, 3, -3, -3))
        data, exact = problem.data, self.axes.values(pixel.clip(within[0], within[2]))
        x, y = (
            round(value, math.ceil(math.log10(abs(scale))))
            for value, scale in zip(exact.tolist(), self.axes.scale.tolist(), strict=True)
        )
        x = max(x, 0.0) if problem.inputs.roots else x
        y = problem.classes[y >= 0.5] if self.kind.classifies else y
        return {
            name: float(value >= 0.5) if data.source.table.column(name).coding else value
            for name, value in ((data.features[0], x), (data.target, y))
        }


class BoundaryChart(FlatChart):
    """Two features and two classes: where h is ½, and which side is which."""

    def __init__(self, area: QRectF, style: Style, shown: Shown, kind: ModelKind) -> None:
        super().__init__(area, style, shown, kind)
        first, second = shown.problem.data.features
        self.span(shown.limits[:, 0], shown.limits[:, 1], (first, second))
        self.points = self.axes.pixels(shown.values[:, :2])
        self._grid = self.axes.pixels(self.probe_grid(72))

    def paint(self, canvas: Canvas, rows: Floats, probes: Floats, ink: str) -> str:
        theme, lines = canvas.theme, []
        if probes.any():
            mesh = Mesh(self._grid, probes.reshape(self._grid.shape[:2]))
            ranges = (-math.inf, 0), (0, math.inf)
            for (low, high), tint in zip(ranges, _tints(theme), strict=True):
                for side in mesh.between(low, high):
                    canvas.fill(side, ink=tint, smooth=False)
            lines = mesh.at(0)
        self.paint_points(canvas)
        if not probes.any():
            return "h is 0.5 everywhere: no boundary yet"
        wrong = np.tile(self.points[(rows >= 0) != self.positive], 2)
        arm = (self.radius + 1.6) * canvas.unit * self.style.weight
        strokes = [wrong + arm * np.array(way) for way in ((-1, -1, 1, 1), (-1, 1, 1, -1))]
        canvas.lines(np.vstack(strokes), theme.danger, canvas.hairline)
        for line in lines:
            canvas.lines(segments_of(line), ink, _WIDTH)
        return "" if lines else "the boundary is off the plot"


class PredictedActualChart(FlatChart):
    """More features: predicted against actual. A perfect fit lies on the diagonal."""

    def __init__(self, area: QRectF, style: Style, shown: Shown, kind: ModelKind) -> None:
        super().__init__(area, style, shown, kind)
        target, limits = shown.problem.data.target, shown.limits[:, -1]
        self.span(limits, limits, (f"actual {target}", f"predicted {target}"))
        self._ideal = self.axes.pixels(shown.values[:, [-1, -1]])
        self._diagonal = self.guide(self.limits[0], self.limits[1])

    def paint(self, canvas: Canvas, rows: Floats, probes: Floats, ink: str) -> str:
        placed = self.axes.pixels(np.column_stack([self.shown.values[:, -1], self.h(rows)]))
        self.paint_upright_residuals(canvas, placed, self._ideal, ink)
        self.paint_rows(canvas, placed)
        canvas.lines(self._diagonal, canvas.theme.muted, canvas.hairline)
        x, y = self.area.left() + 8 * canvas.unit, self.area.top() + 36 * canvas.unit
        room = self.area.width() / 2
        canvas.text("dashed: h = y", x, y, NOTE, canvas.theme.muted, room=room)
        missing = len(placed) - np.count_nonzero(inside(placed, self.area))
        if missing == len(placed):
            return off_plot(self.heights(placed)) or "h is off the plot"
        return f"{missing} of {len(placed)} off the plot" if missing else ""


class ProbabilityChart(FlatChart):
    """More features and two classes: each class's rows along the probability that h gives them."""

    def __init__(self, area: QRectF, style: Style, shown: Shown, kind: ModelKind) -> None:
        super().__init__(area, style, shown, kind)
        self.strips = shown.problem.class_names
        names = _chance_name(shown), f"actual {shown.problem.data.target}"
        self.span(np.array([-0.04, 1.04]), np.array([0.0, 2.0]), names)
        self._spread = self.positive + 0.12 + 0.76 * (shown.places * 0.6180339887 % 1)

    def paint(self, canvas: Canvas, rows: Floats, probes: Floats, ink: str) -> str:
        theme, area = canvas.theme, self.area
        quarter = QRectF(area.left(), area.center().y(), area.width() / 2, area.height() / 2)
        for tint in _tints(theme):  # where a class is classified rightly
            canvas.fill(corners(quarter), ink=tint, smooth=False)
            quarter.translate(quarter.width(), -quarter.height())
        canvas.line((area.center().x(), area.top(), area.center().x(), area.bottom()), ink, _WIDTH)
        self.paint_rows(canvas, self.axes.pixels(np.column_stack([self.h(rows), self._spread])))
        return ""


def _tints(theme: Theme) -> tuple[str, str]:
    """Of unequal strength, so that they differ in print too."""
    (_, first), (_, second) = class_styles(theme)
    return mix(theme.paper, first, 0.07), mix(theme.paper, second, 0.13)


def _chance_name(shown: Shown) -> str:
    return f"h = P({shown.problem.data.target} is {shown.problem.class_names[1]})"
