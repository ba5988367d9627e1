"""The contours of any f(x, y), traced on a grid.

A valley too thin for the grid would break into beads, so it gets a grid of its own, turned and
shrunk to fit it.
"""

import math
from functools import cached_property, lru_cache

import numpy as np
from contourpy import ContourGenerator, contour_generator

from explorer.maths.arrays import Floats
from explorer.maths.ladder import Band, Ladder, Viewport
from explorer.maths.surface import Surface

_ROUGH_NODES, _SHARP_NODES = 84, 340  # along a side
_MOST_LEVELS = 17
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

    def fitted_to(self, level: float) -> "_Grid":
        """This grid or, if what lies below the level may slip through it, a closer one."""
        grid = self
        for _ in range(3):
            maybe = grid._depths < level
            if np.count_nonzero(maybe) <= 1.08 * np.count_nonzero(grid.values < level):
                break
            places = np.flatnonzero(maybe)
            down, across = np.divmod(places, grid._nodes)
            nodes = np.array([across, down], dtype=float)
            spread = nodes - nodes.mean(axis=1, keepdims=True)
            (xx, xy), (_, yy) = (spread @ spread.T).tolist()
            angle = math.atan2(2 * xy, xx - yy) / 2
            turn = np.array([[1, 0], [0, 1]]) * math.cos(angle)
            turn += np.array([[0, 1], [-1, 0]]) * math.sin(angle)
            turned = turn @ nodes
            low, high = turned.min(axis=1) - 1.5, turned.max(axis=1) + 1.5
            if (high - low).prod() > 0.4 * grid._nodes**2:
                break
            steps = turn @ grid._steps
            corner, sides = grid._corner + low @ steps, (high - low)[:, None] * steps
            grid = _Grid(self._surface, self._view, corner, sides, min(self._nodes, 160))
        return grid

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
        self._flat = True
        if not grid.defined.any():
            self.note = "f is undefined here"
            return
        levels = self._levels(view)
        self._flat = not len(levels)
        self.bands.append(Band(0.5 if self._flat else 1.0, grid.loops(2 * _HIGHEST), []))
        for index, level in reversed(list(enumerate(levels.tolist()))):
            grid = grid.fitted_to(level) if index < len(levels) / 2 else grid
            loops = grid.loops(level)
            lines = loops if grid.whole else grid.lines(level)
            self.bands.append(Band(index / len(levels), loops, lines))

    def through(self, point: Floats) -> list[Floats]:
        level = float(self._surface.value(point))
        if self._flat or not abs(level) < _HIGHEST:
            return []
        return self._grid.fitted_to(level).lines(level)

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
        levels = _ladder(surface).levels(low, high, most)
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
def _ladder(surface: Surface) -> Ladder:
    """Suited to the function's own box: the more of it lies low, the more the levels crowd down."""
    values = surface.value(surface.grid)
    low, middle, high = _range(values[np.isfinite(values)].clip(-_HIGHEST, _HIGHEST))
    low = surface.lowest if surface.attained else low
    if not high - low > 1e-200:
        return Ladder(low, 1.0, 1.0)
    share = (middle - low) / (high - low)
    power = 1.0 if share > 0.42 else 2.0 if share > 0.12 else 3.0
    return Ladder(low, (high - low) / (_MOST_LEVELS - 3.5) ** power, power)
