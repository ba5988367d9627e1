"""The Bowl view at each step: which slice of the cost it shows, and how the camera sees it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from explorer.figures.axes import Axes
from explorer.figures.contours.paths import Trail, Trails
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.side_views.bowl.height_map import GridHeightMap, HeightMap, Paraboloid
from explorer.figures.side_views.three_d.camera import FLOOR, Camera
from explorer.figures.style import Style, mix
from explorer.figures.timeline import Timeline
from explorer.maths.arrays import Floats
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.scene import Zoom

_COARSE, _FINE, _FINEST = 27, 61, 101  # grid nodes: a slice in motion, at rest, and a function


class Floor:
    """The rectangle that the contour plot shows, and the cost's heights over it at each step."""

    def __init__(self, sides: tuple[float, float], plotted: PlottedRun, zoom: Zoom) -> None:
        """`sides` are its width and depth in pixels."""
        self.plotted, home = plotted, plotted.home
        self.middle, size = home.box(zoom)
        self.size: Floats = np.array(sides) / (sides / size).min() / home.stretch
        self._pixel = 0.5 / max(sides)
        self._thetas = Timeline(plotted.run.thetas, plotted.run.steps)
        self._last: tuple[object, HeightMap] | None = None
        self._last_seen = plotted.run.steps
        if plotted.run.diverged:  # the slice stays where the run left the floor, as the contours do
            over = (np.abs(self.on_floor(plotted.drawn_points)) <= 0.5).all(axis=1)
            self._last_seen = int(plotted.drawn_steps[np.flatnonzero(over).max(initial=0)])

    def on_floor(self, points: Floats) -> Floats:
        return (points - self.middle).clip(-1e6 * self.size, 1e6 * self.size) / self.size

    def point(self, step: int) -> Floats:
        return self.on_floor(self._thetas.at(step)[self.plotted.plane.axes])

    def height_map(self, step: int, moving: bool) -> HeightMap:
        """The same object for as long as its shape stays the same."""
        plane, theta = self.plotted.plane, self._thetas.at(min(step, self._last_seen))
        if self._reach is None:
            nodes = _COARSE if moving else _FINE
            nodes = _FINEST if self.plotted.scaled_cost.function else nodes
            key: object = theta[plane.held].tobytes(), nodes
            if self._last is None or self._last[0] != key:
                opening = self.plotted.run.start[plane.held].tobytes(), _COARSE
                made = self._opening if key == opening else self._grid_height_map(theta, nodes)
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

    def _grid_height_map(self, theta: Floats, nodes: int) -> GridHeightMap:
        return GridHeightMap(
            self.plotted.scaled_cost, self.plotted.plane, theta, self.middle, self.size, nodes
        )

    @cached_property
    def _opening(self) -> GridHeightMap:
        """The slice through the start, which fixes the box's height for the whole run."""
        run = self.plotted.run
        made = self._grid_height_map(run.start, _COARSE)
        made.choose_depth(run.cost(0), whole=self.plotted.scaled_cost.function is not None)
        return made

    @cached_property
    def _reach(self) -> float | None:
        """The radius of the rim; None where exact rings cannot serve and a grid must."""
        plane, home = self.plotted.plane, self.plotted.home
        if not plane.exact or np.abs(self.on_floor(home.focus)).max() > 2:
            return None
        corners = (self.middle + FLOOR[:, :2] * self.size - home.focus) @ plane.root.T
        farthest = float(np.hypot(*corners.T).max())
        wanted = max(home.reach, 1.02 * float(plane.radius(self.plotted.run.start)))
        return min(wanted, farthest) if 1e-140 < min(wanted, farthest) < 1e140 else None


@dataclass(frozen=True, eq=False)
class _SurfaceAxes(Axes):
    """Axes that put each θ on the surface, so that a path is drawn as on the contours."""

    lift: Callable[[Floats], Floats] = field(kw_only=True)

    def pixels(self, points: Floats) -> Floats:
        return self.lift(points)


class Projection:
    """One height map from one side, with the paths laid on it."""

    def __init__(
        self,
        floor: Floor,
        height_map: HeightMap,
        camera: Camera,
        style: Style,
        others: tuple[PlottedRun, ...],
    ) -> None:
        self.height_map, self._floor, self._camera = height_map, floor, camera
        self._drawing = CachedDrawing(camera.area)
        axes = _SurfaceAxes(camera.area, floor.middle, floor.size, lift=self.lift)
        alone = len(others) < 2
        self.trail = Trail(floor.plotted, axes, style, dots=alone)
        self.others = [Trail(each, axes, style, dots=alone) for each in others]
        self.trails = Trails([*self.others, self.trail], axes)
        objective = floor.plotted.scaled_cost.objective
        lowest = objective.minimum[floor.plotted.plane.axes]
        self.star = self.lift(lowest) if objective.attained else None

    def lift(self, points: Floats) -> Floats:
        """The pixels of θs (..., 2) on the surface; on the floor where there is none."""
        on_floor = self._floor.on_floor(points)
        heights = self.height_map.heights(on_floor)
        heights = np.where(np.isnan(heights), 0, heights)
        return self._camera.pixels(np.concatenate([on_floor, heights[..., None]], axis=-1))

    def paint(self, canvas: Canvas) -> None:
        self._drawing.paint(canvas, self._draw)

    def _draw(self, canvas: Canvas) -> None:
        theme, bands = canvas.theme, self.height_map.bands(self._camera)
        faint, smooth = mix(theme.ring, theme.paper, 0.5), not canvas.moving
        for number, (upper, under) in enumerate(bands):
            ink = mix(theme.band_low, theme.band_high, number / (len(bands) - 1))
            for fill in upper.fills:
                canvas.fill(fill, ink=ink, smooth=smooth)
            # The near wall is glass, or it would hide the path.
            for fill in under.fills:
                canvas.fill(fill, ink=mix(ink, theme.band_low, 0.35), opacity=0.3, smooth=False)
            for line in bands[number - 1][0].lines if number else ():
                canvas.curve(line, theme.ring, 0.8)
            for line in under.lines:
                canvas.curve(line, faint if number < len(bands) - 1 else theme.ring, 0.8)
        cut = self.height_map.cut_edge()
        canvas.lines(self._camera.segments(cut[:-1], cut[1:]), faint, canvas.hairline)
        for line in bands[-1][0].lines if bands else ():
            canvas.curve(line, theme.ring, 0.8)
