"""The contours of any f(x, y), traced on a grid.

A valley too thin for the grid would break into beads, so it gets a grid of its own, turned and
shrunk to fit it.
"""

import math
from functools import cached_property, lru_cache

import numpy as np
from contourpy import ContourGenerator, contour_generator

from explorer.maths.arrays import Floats
from explorer.maths.objectives.surface import Surface
from explorer.tracing.levels import Band, ContourLevels, Viewport

_ROUGH_NODES, _VALLEY_NODES, _SHARP_NODES = 84, 150, 340  # along a side
_MOST_LEVELS = 20
_THIN_LEVELS = 4  # the lowest ones, which may get grids of their own
_MOST_CROSSINGS = 100  # of contours, along an average row
_HIGHEST, _UNDEFINED = 1e250, 1e300


class _Grid:
    """f on a rectangle of pixels, within a rim that counts as undefined and closes every loop."""

    def __init__(
        self, surface: Surface, view: Viewport, corner: Floats, sides: Floats, nodes: int
    ) -> None:
        self._surface, self._view, self._nodes = surface, view, nodes
        self._corner, self._steps = corner, sides / (nodes - 1)
        first, steps = view.centre + (corner - view.middle) / view.scale, self._steps / view.scale
        across = np.arange(nodes)
        down = across[:, None]
        # On an upright grid x is a row and y a column, which spares most of the arithmetic.
        x = first[0] + across * steps[0, 0] + (down * steps[1, 0] if steps[1, 0] else 0)
        y = first[1] + down * steps[1, 1] + (across * steps[0, 1] if steps[0, 1] else 0)
        self.values = surface.formula.value(x, y).clip(-_HIGHEST, _HIGHEST)
        self.defined = ~np.isnan(self.values)
        self.whole = bool(self.defined.all())

    def loops(self, level: float) -> list[Floats]:
        return self._traced(self._closed, level)

    def lines(self, level: float) -> list[Floats]:
        """The contour alone, which stops where f is undefined."""
        return self.loops(level) if self.whole else self._traced(self._open, level)

    def resolves(self, level: float) -> bool:
        """Whether little of what lies below the level can slip between the nodes."""
        return bool(
            np.count_nonzero(self._depths < level) <= 1.08 * np.count_nonzero(self.values < level)
        )

    def around(self, level: float, nodes: int) -> "_Grid":
        """A grid turned and shrunk to hold just what lies below the level, if that is finer."""
        places = np.array(np.divmod(np.flatnonzero(self._depths < level), self._nodes)[::-1], float)
        if not places.size:
            return self
        spread = places - places.mean(axis=1, keepdims=True)
        (xx, xy), (_, yy) = (spread @ spread.T).tolist()
        angle = math.atan2(2 * xy, xx - yy) / 2
        turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        turned = turn @ places
        low, high = turned.min(axis=1) - 1.5, turned.max(axis=1) + 1.5
        if (high - low).prod() > 0.6 * nodes**2:
            return self
        steps = turn @ self._steps
        corner, sides = self._corner + low @ steps, (high - low)[:, None] * steps
        return _Grid(self._surface, self._view, corner, sides, nodes)

    @cached_property
    def _depths(self) -> Floats:
        """How low f may go next to each node, judging by how sharply it curves upwards."""
        values, bends = self.values, np.zeros_like(self.values)
        bends[1:-1] = values[2:] + values[:-2] - 2 * values[1:-1]
        sideways = values[:, 2:] + values[:, :-2] - 2 * values[:, 1:-1]
        bends[:, 1:-1] = np.fmax(bends[:, 1:-1], sideways)
        return values - np.fmax(bends, 0)

    @cached_property
    def _closed(self) -> ContourGenerator:
        return self._generator(np.where(self.defined, self.values, _UNDEFINED), _UNDEFINED)

    @cached_property
    def _open(self) -> ContourGenerator:
        return self._generator(self.values, np.nan)

    def _generator(self, values: Floats, rim: float) -> ContourGenerator:
        heights = np.full((self._nodes + 2, self._nodes + 2), rim)
        heights[1:-1, 1:-1] = values
        return contour_generator(z=heights, line_type="Separate")

    def _traced(self, generator: ContourGenerator, level: float) -> list[Floats]:
        origin = self._corner - self._steps.sum(axis=0)
        return [np.asarray(line) @ self._steps + origin for line in generator.lines(level)]


class GridTracing:
    def __init__(self, surface: Surface, view: Viewport, rough: bool) -> None:
        self._surface, self.note = surface, ""
        half, nodes = view.half + 4, _ROUGH_NODES if rough else _SHARP_NODES
        self._grid = grid = _Grid(surface, view, view.middle - half, np.diag(2 * half), nodes)
        self.bands: list[Band] = []
        self._flat, self._floor = True, _contour_levels(surface).floor
        self._valleys: dict[float, _Grid] = {}
        self._valley_nodes = max(nodes, _VALLEY_NODES)
        if not grid.defined.any():
            self.note = "f is undefined here"
            return
        levels = self._levels(view)
        self._flat = not len(levels)
        self.bands.append(Band(0.5 if self._flat else 1.0, grid.loops(2 * _HIGHEST), []))
        for index, level in reversed(list(enumerate(levels.tolist()))):
            if index < _THIN_LEVELS and not grid.resolves(level):
                grid = self._grid_for(level)
            loops = grid.loops(level)
            lines = loops if grid.whole else grid.lines(level)
            self.bands.append(Band(index / len(levels), loops, lines))

    def through(self, point: Floats) -> list[Floats]:
        level = float(self._surface.value(point))
        if self._flat or not abs(level) < _HIGHEST:
            return []
        return self._grid_for(level).lines(level)

    def _grid_for(self, level: float) -> _Grid:
        """The view's grid, or a valley's. Levels that are alike share one, so playback is quick."""
        height = level - self._floor
        if not height > 0 or self._grid.resolves(level):
            return self._grid
        ceiling = self._floor + 2.0 ** math.ceil(math.log2(height))
        if ceiling not in self._valleys:
            grid = self._grid
            for _ in range(3):
                grid, wider = grid.around(ceiling, self._valley_nodes), grid
                if grid is wider or grid.resolves(level):
                    break
            self._valleys = dict(list(self._valleys.items())[-5:]) | {ceiling: grid}
        return self._valleys[ceiling]

    def _levels(self, view: Viewport) -> Floats:
        surface, grid = self._surface, self._grid
        values = grid.values[:: len(grid.values) // _ROUGH_NODES]
        known = values[~np.isnan(values)]
        low, _, high = _range(known if len(known) else grid.values[grid.defined])
        if not high - low > 1e-14 * max(abs(low), abs(high), 1e-200):
            self.note = "f is level here"
            return np.zeros(0)
        offset = np.abs((surface.minimum - view.centre) * view.scale)
        if surface.attained and (offset < view.half).all():
            low = min(low, surface.lowest)
        # Where f ripples, fewer levels keep the picture legible and the drawing quick.
        climb = float(np.nansum(np.abs(np.diff(values.clip(low, high))))) / len(values)
        sweeps = max(climb / (high - low), 1e-9)
        most = min(_MOST_LEVELS, _MOST_CROSSINGS / sweeps)
        if sweeps > values.shape[1] / 9 or most < 4:
            self.note = "f ripples too finely to draw: zoom in"
            return np.zeros(0)
        levels = _contour_levels(surface).levels(low, high, most)
        return levels[levels < high]


def _range(values: Floats) -> tuple[float, float, float]:
    """The lowest, middle and highest values, leaving out the spike of any pole."""
    shares = np.array([0, 0.02, 0.2, 0.5, 0.8, 0.98, 1])
    picked = np.sort(values)[(shares * (len(values) - 1)).astype(int)].tolist()
    lowest, low, lower, middle, higher, high, highest = picked
    spike = 3 * (high - low)
    if spike and low - lowest > spike:
        lowest = max(low, lower - 6 * (higher - lower)) if higher > lower else low
    if spike and highest - high > spike:
        highest = min(high, higher + 6 * (higher - lower)) if higher > lower else high
    return lowest, middle, highest


@lru_cache(maxsize=2)
def _contour_levels(surface: Surface) -> ContourLevels:
    """Suited to the function's own box: the more of it lies low, the more the levels crowd down."""
    values = surface.value(surface.grid)
    low, middle, high = _range(values[np.isfinite(values)].clip(-_HIGHEST, _HIGHEST))
    low = surface.lowest if surface.attained else low
    if not high - low > 1e-200:
        return ContourLevels(low, 1.0, 1.0)
    share = (middle - low) / (high - low)
    power = 1.0 if share > 0.42 else 2.0 if share > 0.22 else 3.0 if share > 0.08 else 4.0
    return ContourLevels(low, (high - low) / (0.7 * _MOST_LEVELS) ** power, power)
