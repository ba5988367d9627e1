"""Two features: the hypothesis as a plane, or a curved surface, among the rows in 3-D."""

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.geometry import bounds
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.panel import DragAction
from explorer.figures.side_views.fit.chart import Chart, off_plot
from explorer.figures.side_views.three_d.axes import Axes3D
from explorer.figures.side_views.three_d.camera import FLOOR, Camera
from explorer.figures.side_views.three_d.mesh import sides
from explorer.figures.style import Style, mix
from explorer.maths.arrays import Floats
from explorer.scene.models import ModelKind
from explorer.scene.side_views.fit import Shown

SWING, SHAPE = -26.0, 1.5
_CELLS, _NODES = 6, 37
_SHARES = np.linspace(0, 1, _CELLS + 1)[:, None, None]
_FARTHEST = 1e12  # heights of the box


class SurfaceChart(Chart):
    def __init__(
        self, rect: QRectF, style: Style, shown: Shown, kind: ModelKind, camera: Camera
    ) -> None:
        box = camera.pixels(np.vstack([FLOOR, FLOOR + np.array([0, 0, 1])]))
        live = QRectF(bounds(box, 10 * style.unit * style.weight, camera.area))
        super().__init__(camera.area, style, shown, kind, live)
        self.camera, data = camera, shown.problem.data
        self._low, self._size = shown.limits[0], shown.limits[1] - shown.limits[0]
        self._rows = (shown.values - self._low) / self._size - (0.5, 0.5, 0)
        self.points = camera.pixels(self._rows)
        self._grid = (self.probe_grid(_NODES) - self._low[:2]) / self._size[:2] - 0.5
        names = data.features[0], data.features[1]
        self.axes = Axes3D(rect, style, camera, shown.limits[:, :2], names)
        self.height_axis = self.axes.height_axis(shown.limits[:, 2], data.target)
        self._around = CachedDrawing(rect)

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        return self.camera.drag_action(pixel)

    def paint_around(self, canvas: Canvas) -> None:
        self._around.paint(canvas, self._draw_around)

    def paint(self, canvas: Canvas, rows: Floats, probes: Floats, ink: str) -> str:
        camera, heights = self.camera, self._heights(probes).reshape(self._grid.shape[:2])
        nodes = np.dstack([self._grid, heights])
        for side in filter(None, sides(camera.pixels(nodes), heights)):
            for part in side.between(0, 1):
                canvas.fill(part, ink=ink, opacity=0.13, smooth=False)
            for cut in (*side.at(0), *side.at(1)):
                canvas.curve(cut, ink, canvas.hairline)
        wires, faint = _wireframe(nodes), mix(ink, canvas.theme.paper, 0.66)
        canvas.lines(camera.segments(wires[:, 1:-1]), faint, canvas.hairline)
        canvas.lines(camera.segments(wires[:, ::_CELLS]), ink, 1.6)
        fitted = np.column_stack([self._rows[:, :2], self._heights(rows).clip(0, 1)])
        self.paint_residuals(
            canvas, np.hstack([self.points, camera.pixels(fitted)]), canvas.theme.muted
        )
        self.paint_points(canvas)
        return off_plot(heights)

    def _heights(self, scores: Floats) -> Floats:
        reach = _FARTHEST * self._size[2]
        return (self.h(scores) - self._low[2]).clip(-reach, reach) / self._size[2]

    def _draw_around(self, canvas: Canvas) -> None:
        self.axes.paint(canvas)
        if not self.camera.flat:
            self.height_axis.paint(canvas)


def _wireframe(nodes: Floats) -> Floats:
    """The lines (2, _CELLS + 1, k, 3) along which one feature or the other stays the same."""
    both = np.array([nodes, nodes.transpose(1, 0, 2)])
    if len(nodes) > 2:
        return both[:, :: (len(nodes) - 1) // _CELLS]
    return both[:, :1] + _SHARES * (both[:, 1:] - both[:, :1])
