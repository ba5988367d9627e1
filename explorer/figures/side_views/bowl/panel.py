"""The Bowl view: the contour plot lifted into a surface, with the path on it."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import paint_heading, plot_and_foot, plot_area
from explorer.figures.contours.surround import axis_name
from explorer.figures.geometry import bounds
from explorer.figures.labels import Label
from explorer.figures.paint.canvas import Canvas, dashed
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.panel import DragAction, Panel, PartCache
from explorer.figures.run_styles import MARKER, ink_of, shape_of
from explorer.figures.side_views.bowl.height_map import HeightMap
from explorer.figures.side_views.bowl.projection import Floor, Projection
from explorer.figures.side_views.three_d.axes import Axes3D, Axis3D
from explorer.figures.side_views.three_d.camera import FLOOR, Camera
from explorer.figures.style import NOTE, Style, mix
from explorer.figures.text_panels import TextPanel
from explorer.maths.arrays import Floats
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.side_views.controls import TILT, TURN
from explorer.text.numbers import readable
from explorer.wording.figure_notes import bowl_note

_SWING = 24.0  # degrees by which the view turns as it tilts open
_NOTE_ROOM = 20


def build(
    rect: QRectF, style: Style, result: Result, revealed: bool, cached: PartCache
) -> list[Panel]:
    plotted, side_view, unit = result.main_runs[-1], result.scene.display.side_view, style.unit
    area = plot_area(rect, unit, _NOTE_ROOM)
    plot, foot = plot_and_foot(rect, area, unit)
    foot.adjust(round(14 * unit), 0, 0, 0)
    width, depth = plotted.home.box(result.zooms[-1])[1].tolist()
    shape = min(max(width / depth, 1.0), 1.6)
    camera = cached(Camera, area, unit, TURN.value(side_view), TILT.value(side_view), _SWING, shape)
    floor = cached(Floor, camera.floor, plotted, result.zooms[-1])
    revealed = revealed and style.shows("path")
    others = result.companions[-1] if revealed else ()
    return [
        cached(BowlPanel, plot, style, floor, camera, others, revealed),
        cached(
            TextPanel,
            foot,
            style,
            bowl_note(plotted, style.notation),
            NOTE,
            style.theme.muted,
            False,
        ),
    ]


class BowlPanel(Panel):
    def __init__(
        self,
        rect: QRectF,
        style: Style,
        floor: Floor,
        camera: Camera,
        others: tuple[PlottedRun, ...],
        revealed: bool,
    ) -> None:
        super().__init__(rect, style)
        self.floor, self.camera, self._others, self._revealed = floor, camera, others, revealed
        self.plotted = plotted = floor.plotted
        first, second = (
            axis_name(plotted.scaled_cost, index, style, key=key)
            for index, key in zip(plotted.plane.axes, "xy", strict=True)
        )
        limits = floor.middle + FLOOR[[0, 2], :2] * floor.size
        self.axes = Axes3D(rect, style, camera, limits, (first, second))
        self._drawing = CachedDrawing(rect)
        # The heading and the height axis.
        self._follows_step = QRegion(rect.toRect()) - QRegion(self.axes.rect.toRect())
        if plotted.plane.held:
            left = QRectF(rect)
            left.setRight(self.axes.left + 2)
            self._follows_step += QRegion(left.toAlignedRect())
        self._projection: Projection | None = None
        self._heights: tuple[float, Axis3D] | None = None

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        return self.camera.drag_action(pixel)

    def damage(self, old: int, new: int) -> QRegion:
        runs = (self.plotted, *self._others)
        last = max(each.run.steps for each in runs) if self._revealed else 0
        if min(old, last) == min(new, last):
            return QRegion()
        projection, steps = self._projection, sorted(min(each, last) for each in (old, new))
        if projection is None or self._others:
            return self.region
        parts = [projection.trail.between(*steps)]
        for step in steps:
            if self.floor.height_map(step, moving=True) is not projection.height_map:
                return self.region
            here = self.marker(step, projection.height_map)[0]
            if not self._in_sight(here):
                return self.region
            parts += [
                self.camera.pixels(np.array([here, here * (1, 1, 0)])),
                *self._ring(projection, here),
            ]
        margin = 11 * self.style.unit * self.style.weight
        return self._follows_step + QRegion(bounds(np.concatenate(parts), margin, self.camera.area))

    def marker(self, step: int, height_map: HeightMap) -> tuple[Floats, float]:
        """Where the marker is in the box, and the J that it stands for."""
        point, cost = self.floor.point(step), self.plotted.run.cost(step)
        if self.plotted.plane.others_best:
            cost = height_map.bottom + height_map.depth * float(height_map.heights(point))
        height = min(max((cost - height_map.bottom) / height_map.depth, -1e6), 1e6)
        return np.append(point, height), cost

    def paint(self, canvas: Canvas, step: int) -> None:
        plotted, theme, area = self.plotted, canvas.theme, self.camera.area
        now = min(step, plotted.run.steps) if self._revealed else 0
        height_map = self.floor.height_map(now, canvas.moving)
        if self._projection is None or self._projection.height_map is not height_map:
            self._projection = Projection(
                self.floor, height_map, self.camera, self.style, self._others
            )
        here, cost = self.marker(now, height_map)
        in_sight, marked = self._in_sight(here), bool(now) or self.style.shows("start")
        symbol, ink = plotted.scaled_cost.cost_symbol, ink_of(plotted, theme)
        if plotted.plane.others_best:
            symbol, cost = (f"best {symbol}", cost) if in_sight else (symbol, plotted.run.cost(now))
        headline = f"{symbol} undefined" if math.isnan(cost) else f"{symbol} = {readable(cost, 4)}"
        with canvas.clipped(self.rect):
            paint_heading(
                canvas,
                area,
                "Surface" if plotted.scaled_cost.function else "Bowl",
                ink,
                headline if marked else "",
            )
            self._drawing.paint(canvas, self.axes.paint)
            if not self.camera.flat:
                self._height_axis(height_map).paint(canvas)
        with canvas.clipped(area):
            self._projection.paint(canvas)
            self._paint_runs(canvas, self._projection, step, here if in_sight and marked else None)
            if marked and not in_sight:
                self._say_where(canvas)

    def _in_sight(self, here: Floats) -> bool:
        area = self.camera.area.adjusted(-1, -1, 1, 1)
        return np.abs(here[:2]).max() <= 0.5 + 1e-9 and area.contains(*self.camera.pixels(here))

    def _ring(self, projection: Projection, here: Floats) -> list[Floats]:
        """The contour through the marker."""
        return projection.height_map.ring(self.camera, float(here[2])) if here[2] <= 1 else []

    def _height_axis(self, height_map: HeightMap) -> Axis3D:
        if (
            self._heights is None
            or abs(self._heights[0] - height_map.bottom) > height_map.depth / 5000
        ):
            limits = height_map.bottom + np.array([0, height_map.depth])
            axis = self.axes.height_axis(limits, self.plotted.scaled_cost.cost_symbol)
            self._heights = height_map.bottom, axis
        return self._heights[1]

    def _paint_runs(
        self, canvas: Canvas, projection: Projection, step: int, here: Floats | None
    ) -> None:
        theme, trail, shape = canvas.theme, projection.trail, shape_of(self.plotted)
        if here is not None:
            for line in self._ring(projection, here):
                canvas.curve(line, mix(trail.ink, theme.band_high, 0.3), 1.4)
            top, foot = self.camera.pixels(np.array([here, here * (1, 1, 0)]))
            canvas.lines(dashed(top, foot, canvas.unit), theme.muted, canvas.hairline)
            canvas.markers(foot[None], "circle", theme.muted, 1.8, rim=0)
        if self._revealed:
            projection.trails.paint(canvas, step)
        for other in projection.others:
            run = other.plotted.run
            at = projection.lift(run.theta(min(step, run.steps))[other.plotted.plane.axes])
            canvas.marker(at, shape_of(other.plotted), other.ink, MARKER - 1)
        if self.style.shows("start"):
            canvas.marker(trail.start, shape, trail.ink, MARKER, hollow=True)
        if here is not None and self._revealed and min(step, self.plotted.run.steps):
            canvas.marker(self.camera.pixels(here), shape, trail.ink, MARKER)
        # While the held parameters are far off, no point of this slice is the minimum.
        height_map, lowest = projection.height_map, self.plotted.scaled_cost.objective.lowest
        in_slice = height_map.bottom - lowest < 0.05 * height_map.depth
        if projection.star is not None and in_slice and self.style.shows("minimum"):
            canvas.marker(projection.star, "star", theme.ink, 7.5)

    def _say_where(self, canvas: Canvas) -> None:
        diverged = self.plotted.run.diverged and self._revealed
        text = "Diverged: off the plot" if diverged else "The run is off the plot"
        Label.in_corner(text, self.camera.area, self.style, alarm=diverged).paint(canvas)
