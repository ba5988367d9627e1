"""The Bowl view: the contour plot lifted into a surface, with the path on it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import BOTTOM_ROOM, Axes, paint_heading, plot_area
from explorer.figures.canvas import Canvas, dashed
from explorer.figures.contour_frame import axis_name
from explorer.figures.details.cage import Cage, Scale, hairline
from explorer.figures.details.projection import FLOOR, Camera
from explorer.figures.details.still import Still
from explorer.figures.details.terrain import MOST_ROWS, Landscape, Paraboloid, Terrain, is_sampled
from explorer.figures.labels import Label
from explorer.figures.panel import Grip, Keep, Panel
from explorer.figures.runs import MARKER, ink_of, shape_of
from explorer.figures.text_panels import TextPanel
from explorer.figures.theme import NOTE, Look, mix
from explorer.figures.timeline import Timeline
from explorer.figures.trail import Trail
from explorer.maths.arrays import Floats
from explorer.scene.numbers import readable
from explorer.scene.result import Result
from explorer.scene.scene import View
from explorer.scene.trace import Trace

_SWING = 24.0
_NOTE_ROOM = 20
_COARSE, _FINE, _FINEST = 27, 61, 101  # grid nodes: a slice in motion, at rest, and a function


def build(rect: QRectF, look: Look, result: Result, revealed: bool, keep: Keep) -> list[Panel]:
    trace, detail, unit = result.traces[-1], result.scene.detail, look.unit
    area = plot_area(rect, unit, _NOTE_ROOM)
    split = round(area.bottom() + BOTTOM_ROOM * unit)
    plot = rect.adjusted(0, 0, 0, split - rect.bottom())
    foot = QRectF(rect.left() + round(14 * unit), split, 0, 0)
    foot.setBottomRight(rect.bottomRight())
    ground = keep(Ground, area, trace, result.views[-1])
    camera = keep(Camera, area, unit, detail.turn, detail.tilt, _SWING)
    others = result.companions[-1] if revealed else ()
    return [
        keep(BowlPanel, plot, look, ground, camera, others, revealed),
        keep(TextPanel, foot, look, _note(trace, look), NOTE, look.theme.muted, False),
    ]


def _note(trace: Trace, look: Look) -> str:
    bowl, held = trace.bowl, trace.plane.held
    state = "best" if trace.plane.others_best else "current"
    text = f"Height: {bowl.cost_symbol}"
    if is_sampled(bowl):
        text += f" from {MOST_ROWS:,} of the rows"
    if len(held) == 1:
        text += f" with {bowl.symbol(held[0], look.notation)} at its {state} value"
    elif held:
        text += f" with the other {len(held)} at their {state} values"
    return text + ("; the path is laid on it." if held else ".")


class Ground:
    """The floor, which is what the contour plot shows, and the terrain over it at each step."""

    def __init__(self, area: QRectF, trace: Trace, view: View) -> None:
        self.trace, frame = trace, trace.frame
        self.middle, size = frame.box(view)
        sides = np.array([area.width(), area.height()])
        self.size: Floats = sides / (sides / size).min() / frame.stretch
        self._pixel = 0.5 / sides.max()
        self._thetas = Timeline(trace.run.thetas, trace.run.steps)
        self._last: tuple[object, Terrain] | None = None
        self._last_seen = trace.run.steps
        if trace.run.diverged:  # the slice stays where the run left the floor, as the contours do
            over = (np.abs(self.on_floor(trace.drawn_points)) <= 0.5).all(axis=1)
            self._last_seen = int(trace.drawn_steps[np.flatnonzero(over).max(initial=0)])

    def on_floor(self, points: Floats) -> Floats:
        return (points - self.middle).clip(-1e6 * self.size, 1e6 * self.size) / self.size

    def point(self, step: int) -> Floats:
        return self.on_floor(self._thetas.at(step)[self.trace.plane.axes])

    def terrain(self, step: int, moving: bool) -> Terrain:
        """The same object for as long as its shape stays the same."""
        plane, theta = self.trace.plane, self._thetas.at(min(step, self._last_seen))
        if self._reach is None:
            nodes = _FINEST if self.trace.bowl.function else _FINE
            nodes = _COARSE if moving and not self.trace.bowl.function else nodes
            key: object = theta[plane.held].tobytes(), nodes
            if self._last is None or self._last[0] != key:
                made = self._landscape(theta, nodes)
                made.depth, made.crowding = self._opening.depth, self._opening.crowding
                self._last = key, made
            return self._last[1]
        centre = plane.centre(theta)
        bottom = float(plane.value(centre, theta))
        key = (self.on_floor(centre) / self._pixel).round().tolist()
        if self._last is None or self._last[0] != key:
            root = plane.root * self.size
            self._last = key, Paraboloid(root, self.on_floor(centre), self._reach, bottom)
        self._last[1].bottom = bottom
        return self._last[1]

    def _landscape(self, theta: Floats, nodes: int) -> Landscape:
        return Landscape(self.trace.bowl, self.trace.plane, theta, self.middle, self.size, nodes)

    @cached_property
    def _opening(self) -> Landscape:
        """The slice through the start, which fixes the box's height for the whole run."""
        run = self.trace.run
        made = self._landscape(run.start, _COARSE)
        made.choose_depth(run.cost(0), whole=self.trace.bowl.function is not None)
        return made

    @cached_property
    def _reach(self) -> float | None:
        """The radius of the rim; None where exact rings cannot serve and a grid must."""
        plane, frame = self.trace.plane, self.trace.frame
        if not plane.exact or np.abs(self.on_floor(frame.focus)).max() > 2:
            return None
        corners = (self.middle + FLOOR[:, :2] * self.size - frame.focus) @ plane.root.T
        farthest = float(np.hypot(*corners.T).max())
        wanted = max(frame.reach, 1.02 * float(plane.radius(self.trace.run.start)))
        return min(wanted, farthest) if 1e-140 < min(wanted, farthest) < 1e140 else None


@dataclass(frozen=True, eq=False)
class _Draped(Axes):
    """Axes that put each θ on the surface, so that a path is drawn as on the contours."""

    lift: Any = None

    def pixels(self, points: Floats) -> Floats:
        return np.asarray(self.lift(points))


class Picture:
    """One terrain from one side, with the paths laid on it."""

    def __init__(
        self,
        ground: Ground,
        terrain: Terrain,
        camera: Camera,
        look: Look,
        others: tuple[Trace, ...],
    ) -> None:
        self.terrain, self._ground, self._camera = terrain, ground, camera
        self._still = Still(camera.area)
        axes = _Draped(camera.area, ground.middle, ground.size, lift=self.lift)
        self.trail = Trail(ground.trace, axes, look, alone=len(others) < 2)
        self.others = [Trail(each, axes, look, alone=False) for each in others]
        objective = ground.trace.bowl.objective
        self.star = self.lift(objective.minimum[ground.trace.plane.axes])
        self.has_star = objective.attained

    def lift(self, points: Floats) -> Floats:
        """The pixels of θs (..., 2) on the surface; on the floor where there is none."""
        on_floor = self._ground.on_floor(points)
        heights = np.fmax(self.terrain.heights(on_floor), -1e6)
        heights = np.where(heights <= -1e6, 0, heights)
        return self._camera.pixels(np.concatenate([on_floor, heights[..., None]], axis=-1))

    def paint(self, canvas: Canvas) -> None:
        self._still.paint(canvas, self._draw)

    def _draw(self, canvas: Canvas) -> None:
        theme, bands = canvas.theme, self.terrain.bands(self._camera)
        faint, smooth = mix(theme.ring, theme.paper, 0.5), not canvas.moving
        for number, (upper, under) in enumerate(bands):
            ink = mix(theme.band_low, theme.band_high, number / (len(bands) - 1))
            for fill in upper.fills:
                canvas.fill(fill, ink, smooth=smooth)
            # The near wall is glass, or it would hide the path.
            for fill in under.fills:
                canvas.fill(fill, mix(ink, theme.band_low, 0.35), 0.3, smooth=False)
            for line in bands[number - 1][0].lines if number else ():
                canvas.curve(line, theme.ring, 0.8)
            for line in under.lines:
                canvas.curve(line, faint if number < len(bands) - 1 else theme.ring, 0.8)
        cut = self.terrain.cut_edge()
        canvas.lines(self._camera.segments(cut[:-1], cut[1:]), faint, hairline(canvas.look))
        for line in bands[-1][0].lines if bands else ():
            canvas.curve(line, theme.ring, 0.8)


class BowlPanel(Panel):
    def __init__(
        self,
        rect: QRectF,
        look: Look,
        ground: Ground,
        camera: Camera,
        others: tuple[Trace, ...],
        revealed: bool,
    ) -> None:
        super().__init__(rect, look)
        self.ground, self.camera, self._others, self._revealed = ground, camera, others, revealed
        self.trace = trace = ground.trace
        first, second = (axis_name(trace.bowl, index, look) for index in trace.plane.axes)
        limits = ground.middle + FLOOR[[0, 2], :2] * ground.size
        below_heading = rect.adjusted(0, camera.area.top() - rect.top() - 6 * look.unit, 0, 0)
        self.cage = Cage(below_heading, look, camera, limits, (first, second))
        self._still = Still(rect)
        self._picture: Picture | None = None
        self._heights: tuple[float, Scale] | None = None

    def grip(self, pixel: Floats, secondary: bool) -> Grip | None:
        return self.camera.grip(pixel)

    def damage(self, old: int, new: int) -> QRegion:
        last = max(each.run.steps for each in (self.trace, *self._others)) * self._revealed
        return QRegion() if min(old, last) == min(new, last) else self.region

    def marker(self, step: int, terrain: Terrain) -> tuple[Floats, float]:
        """Where the marker is in the box, and the J that it stands for."""
        point, cost = self.ground.point(step), self.trace.run.cost(step)
        if self.trace.plane.others_best:
            cost = terrain.bottom + terrain.depth * float(terrain.heights(point))
        height = min(max((cost - terrain.bottom) / terrain.depth, -1e6), 1e6)
        return np.append(point, height), cost

    def paint(self, canvas: Canvas, step: int) -> None:
        trace, theme, area = self.trace, canvas.theme, self.camera.area
        now = min(step, trace.run.steps) * self._revealed
        terrain = self.ground.terrain(now, canvas.moving)
        if self._picture is None or self._picture.terrain is not terrain:
            self._picture = Picture(self.ground, terrain, self.camera, self.look, self._others)
        here, cost = self.marker(now, terrain)
        in_sight = np.abs(here[:2]).max() <= 0.5 + 1e-9
        in_sight = in_sight and area.adjusted(-1, -1, 1, 1).contains(*self.camera.pixels(here))
        symbol, ink = trace.bowl.cost_symbol, ink_of(trace, theme)
        if trace.plane.others_best:
            symbol, cost = (f"best {symbol}", cost) if in_sight else (symbol, trace.run.cost(now))
        figure = f"{symbol} undefined" if math.isnan(cost) else f"{symbol} = {readable(cost, 4)}"
        with canvas.clipped(self.rect):
            paint_heading(canvas, area, "Surface" if trace.bowl.function else "Bowl", ink, figure)
            self._still.paint(canvas, self.cage.paint)
            if not self.camera.flat:
                self._height_scale(terrain).paint(canvas)
        with canvas.clipped(area):
            self._picture.paint(canvas)
            self._paint_runs(canvas, self._picture, step, here if in_sight else None)
            if not in_sight:
                self._say_where(canvas)

    def _height_scale(self, terrain: Terrain) -> Scale:
        if self._heights is None or abs(self._heights[0] - terrain.bottom) > terrain.depth / 1000:
            limits = terrain.bottom + np.array([0, terrain.depth])
            self._heights = terrain.bottom, self.cage.heights(limits, self.trace.bowl.cost_symbol)
        return self._heights[1]

    def _paint_runs(self, canvas: Canvas, picture: Picture, step: int, here: Floats | None) -> None:
        theme, trail, shape = canvas.theme, picture.trail, shape_of(self.trace)
        if here is not None:
            if here[2] <= 1.05:
                for line in picture.terrain.ring(self.camera, float(here[2])):
                    canvas.curve(line, mix(trail.ink, theme.band_high, 0.3), 1.4)
            top, foot = self.camera.pixels(np.array([here, here * (1, 1, 0)]))
            canvas.lines(dashed(top, foot, canvas.unit), theme.muted, hairline(self.look))
            canvas.markers(foot[None], "circle", theme.muted, 1.8, rim=0)
        for each in (*picture.others, trail) if self._revealed else ():
            each.draw(canvas, -1, step)
        for other in picture.others:
            run = other.trace.run
            at = picture.lift(run.theta(min(step, run.steps))[other.trace.plane.axes])
            canvas.marker(at, shape_of(other.trace), other.ink, MARKER - 1)
        canvas.marker(trail.start, shape, trail.ink, MARKER, hollow=True)
        if here is not None and self._revealed and min(step, self.trace.run.steps):
            canvas.marker(self.camera.pixels(here), shape, trail.ink, MARKER)
        if picture.has_star:
            canvas.marker(picture.star, "star", theme.ink, 7.5)

    def _say_where(self, canvas: Canvas) -> None:
        diverged = self.trace.run.diverged and self._revealed
        text = "Diverged: off the plot" if diverged else "The run is off the plot"
        rect = Label.in_corner(text, self.camera.area, self.look).rect
        Label(text, rect, canvas.theme.danger if diverged else canvas.theme.ink, NOTE).paint(canvas)
