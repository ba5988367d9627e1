"""The Bowl view: the contour plot lifted into a surface, with the path on it."""

import math
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import Axes, paint_heading, plot_and_foot, plot_area
from explorer.figures.contours.paths import Trail, Trails
from explorer.figures.geometry import bounds, dashed
from explorer.figures.labels import Label
from explorer.figures.paint.canvas import Canvas
from explorer.figures.panel import DragAction, Panel, PartCache
from explorer.figures.run_styles import MARKER, ink_of, shape_of
from explorer.figures.side_views.bowl.floor import Floor
from explorer.figures.side_views.bowl.height_map import TALLEST, HeightMap, heights_of
from explorer.figures.side_views.bowl.scenery import Scenery
from explorer.figures.side_views.three_d.axes import Axis3D
from explorer.figures.side_views.three_d.camera import Camera
from explorer.figures.style import NOTE, Style, mix
from explorer.figures.text_panels import TextPanel
from explorer.figures.timeline import Timeline
from explorer.maths.arrays import Floats, Steps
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
    geometry = plotted.scaled_cost, plotted.plane, plotted.home, result.zooms[-1]
    scenery = cached(Scenery, plot, style, cached(Floor, camera.floor, *geometry), camera)
    revealed, note = revealed and style.shows("path"), bowl_note(plotted, style.notation)
    others = result.companions[-1] if revealed else ()
    return [
        cached(BowlPanel, scenery, plotted, others, revealed),
        cached(TextPanel, foot, style, note, NOTE, style.theme.muted, False),
    ]


class _Paths:
    """The runs, the main one first, and the minimum, laid on one surface."""

    def __init__(self, scenery: Scenery, height_map: HeightMap, runs: list[PlottedRun]) -> None:
        floor, self._scenery, self.height_map = scenery.floor, scenery, height_map
        # With nothing held, the main run lies in the surface, and knows its own heights.
        costs = None if floor.plane.held else runs[0].drawn_costs
        axes = Axes(scenery.camera.area, floor.middle, floor.size)
        self.main, *self.others = (
            Trail(run, axes, scenery.style, len(runs) < 3, 0, self.lift(run.drawn_points, known))
            for run, known in zip_longest(runs, [costs])
        )
        self.trails = Trails([*self.others, self.main], axes)

    @cached_property
    def star(self) -> Floats:
        plane = self._scenery.floor.plane
        known = None if plane.held else np.array(plane.objective.lowest)
        return self.lift(plane.objective.minimum[plane.axes], known)

    def lift(self, points: Floats, costs: Floats | None = None) -> Floats:
        """The pixels of θs (..., 2) on the surface; on the floor where there is none."""
        on_floor, surface = self._scenery.floor.on_floor(points), self.height_map
        if costs is None:
            heights = surface.heights(on_floor)
        else:
            heights = heights_of(costs, surface.bottom, surface.depth)
        heights = np.where(np.isnan(heights), 0, heights)
        return self._scenery.camera.pixels(np.concatenate([on_floor, heights[..., None]], axis=-1))


class Moment(NamedTuple):
    """The view at one step."""

    step: int
    moving: bool
    height_map: HeightMap
    height_axis: Axis3D
    here: Floats  # (3,) the marker's place in the box
    cost: float  # that the marker stands for
    plumb: Floats | None  # the pixels (2, 2) of the marker and of its foot, if it is in sight
    ring: list[Floats]  # the contour through it


class BowlPanel(Panel):
    def __init__(
        self, scenery: Scenery, plotted: PlottedRun, others: tuple[PlottedRun, ...], revealed: bool
    ) -> None:
        super().__init__(scenery.rect, scenery.style)
        self.floor, self.camera, self.axes = scenery.floor, scenery.camera, scenery.axes
        self.plotted, self._scenery, self._revealed = plotted, scenery, revealed
        self._runs, run = [plotted, *others], plotted.run
        self._scale = self.floor.height_scale(run.start, float(plotted.drawn_costs[0]))
        self._timeline, self._last_seen = Timeline(self._rows, run.steps), run.steps
        if run.diverged:  # the slice stays where the run left the floor, as the contours do
            over = (np.abs(self.floor.on_floor(plotted.drawn_points)) <= 0.5).all(axis=1)
            self._last_seen = int(plotted.drawn_steps[np.flatnonzero(over).max(initial=0)])
        self._heading = QRegion(self.rect.toRect()) - QRegion(self.axes.rect.toRect())
        self._paths: _Paths | None = None
        self._moment: Moment | None = None

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        return self.camera.drag_action(pixel)

    def moment(self, step: int, moving: bool) -> Moment:
        step, last = min(step, self.plotted.run.steps) if self._revealed else 0, self._moment
        if last and (last.step, last.moving) == (step, moving):
            return last
        theta = self._timeline.at(min(step, self._last_seen))[3:]
        height_map, camera = self.floor.height_map(theta, self._scale, moving), self.camera
        x, y, cost = self._timeline.at(step)[:3].tolist()
        if self.plotted.plane.others_best:
            height = float(height_map.heights(np.array([x, y])))
            cost = height_map.bottom + height_map.depth * height
        height = min(max((cost - height_map.bottom) / height_map.depth, -TALLEST), TALLEST)
        ends = np.array([[x, y, height], [x, y, 0]])
        plumb, area = camera.pixels(ends), camera.area.adjusted(-1, -1, 1, 1)
        in_sight = max(abs(x), abs(y)) <= 0.5 + 1e-9 and area.contains(*plumb[0].tolist())
        ring = height_map.ring(camera, height) if in_sight and height <= 1 else []
        axis, seen = self._scenery.height_axis(height_map, moving), plumb if in_sight else None
        self._moment = Moment(step, moving, height_map, axis, ends[0], cost, seen, ring)
        return self._moment

    def damage(self, old: int, new: int) -> QRegion:
        last = max(each.run.steps for each in self._runs) if self._revealed else 0
        old, new, before, paths = min(old, last), min(new, last), self._moment, self._paths
        if old == new:
            return QRegion()
        if not (before and paths and before.step == old) or paths.others:
            return self.region
        after = self.moment(new, moving=True)
        same_surface = before.height_map is after.height_map is paths.height_map
        if not same_surface or before.plumb is None or after.plumb is None:
            return self.region
        parts = [paths.main.between(*sorted((old, new))), before.plumb, after.plumb]
        points = np.concatenate([*parts, *before.ring, *after.ring])
        margin = 11 * self.style.unit * self.style.weight
        damage = self._heading + bounds(points, margin, self.camera.area)
        if before.height_axis is not after.height_axis:
            beside = self.rect.adjusted(0, 0, self.axes.left + 2 - self.rect.right(), 0)
            damage += beside.toAlignedRect()
        return damage

    def paint(self, canvas: Canvas, step: int) -> None:
        plotted, area, now = self.plotted, self.camera.area, self.moment(step, canvas.moving)
        if self._paths is None or self._paths.height_map is not now.height_map:
            self._paths = _Paths(self._scenery, now.height_map, self._runs)
        marked = bool(now.step) or self.style.shows("start")
        title = "Surface" if plotted.scaled_cost.function else "Bowl"
        with canvas.clipped(self.rect):
            headline = self._headline(now) if marked else ""
            paint_heading(canvas, area, title, ink_of(plotted, canvas.theme), headline)
            self._scenery.paint(canvas, now.height_map)
        with canvas.clipped(area):
            self._paint_runs(canvas, self._paths, step, now, now.plumb if marked else None)
            if marked and now.plumb is None:
                self._say_where(canvas)

    def _rows(self, steps: Steps) -> Floats:
        """For each step: its place on the floor, J, and θ."""
        thetas, costs = self.plotted.run.thetas(steps), self.plotted.run.costs(steps)
        return np.column_stack(
            [self.floor.on_floor(thetas[:, self.floor.plane.axes]), costs, thetas]
        )

    def _headline(self, now: Moment) -> str:
        symbol, cost = self.plotted.scaled_cost.cost_symbol, now.cost
        if self.plotted.plane.others_best and now.plumb is None:
            cost = self.plotted.run.cost(now.step)
        elif self.plotted.plane.others_best:
            symbol = f"best {symbol}"
        return f"{symbol} undefined" if math.isnan(cost) else f"{symbol} = {readable(cost, 4)}"

    def _paint_runs(
        self, canvas: Canvas, paths: _Paths, step: int, now: Moment, plumb: Floats | None
    ) -> None:
        theme, main, shape = canvas.theme, paths.main, shape_of(self.plotted)
        if plumb is not None:
            for line in now.ring:
                canvas.curve(line, mix(main.ink, theme.band_high, 0.3), 1.4)
            canvas.lines(dashed(plumb[0], plumb[1], canvas.unit), theme.muted, canvas.hairline)
            canvas.markers(plumb[1:], "circle", theme.muted, 1.8, rim=0)
        if self._revealed:
            paths.trails.paint(canvas, step)
        for other in paths.others:
            run = other.plotted.run
            at = paths.lift(run.theta(min(step, run.steps))[other.plotted.plane.axes])
            canvas.marker(at, shape_of(other.plotted), other.ink, MARKER - 1)
        if self.style.shows("start"):
            canvas.marker(main.start, shape, main.ink, MARKER, hollow=True)
        if plumb is not None and now.step:
            canvas.marker(plumb[0], shape, main.ink, MARKER)
        # While the held parameters are far off, no point of this slice is the minimum.
        height_map, objective = now.height_map, self.plotted.scaled_cost.objective
        in_slice = height_map.bottom - objective.lowest < 0.05 * height_map.depth
        if objective.attained and in_slice and self.style.shows("minimum"):
            canvas.marker(paths.star, "star", theme.ink, 7.5)

    def _say_where(self, canvas: Canvas) -> None:
        diverged = self.plotted.run.diverged and self._revealed
        text = "Diverged: off the plot" if diverged else "The run is off the plot"
        Label.in_corner(text, self.camera.area, self.style, alarm=diverged).paint(canvas)
