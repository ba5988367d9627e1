"""A cost that is no paraboloid, traced from a grid that is finest along its valley."""

import math
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from explorer.figures.side_views.bowl.height_map import RINGS, Band, HeightScale, heights_of
from explorer.figures.side_views.three_d.camera import TALLNESS, Camera
from explorer.figures.side_views.three_d.mesh import Mesh, sides
from explorer.maths.arrays import Floats
from explorer.maths.plane import Plane
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.side_views.bowl import is_sampled, quick_cost, rough_costs

_ROUGH, _SHARP, _FUNCTION = 27, 61, 101  # nodes along a side
_PROBES = 12
_PATH_GAP = 0.008  # of the floor's side
_NUDGES = np.array([[[0, 0]], [[1e-3, 0]], [[0, 1e-3]]])  # of a probe, to find the slope there
_SAME_SHAPE = 0.004  # of the box's height: about a pixel, at right angles to the surface
_STEEPEST = 6  # times that, up or down a wall; more would part the marker from its path


class CostGrid:
    """J in the slice through θ, over the floor with this middle and size."""

    def __init__(
        self,
        cost: ScaledCost,
        plane: Plane,
        theta: Floats,
        middle: Floats,
        size: Floats,
        rough: bool,
    ) -> None:
        self._cost, self._plane, self._middle, self._size = cost, plane, middle, size
        self.theta, self.rough = theta, rough and not cost.function
        count = _FUNCTION if cost.function else _ROUGH if rough else _SHARP
        # Where each node reads every row, a rough grid reads for one node in four.
        self._stride = 2 if self.rough and not cost.quadratic else 1
        self.nodes = self._lay((count - 1) // self._stride + 1, even=cost.function is not None)
        if self._stride > 1 and cost.solves_intercept and not is_sampled(cost):
            with np.errstate(all="ignore"):
                costs = rough_costs(cost, plane, theta, middle, self.nodes.reshape(-1, 2) * size)
            self.costs = _defined(costs).reshape(self.nodes.shape[:2])
        else:
            self.costs = self.costs_at(self.nodes, theta)
        if self._stride > 1:
            self._refine()
        self._finite = self.costs[np.isfinite(self.costs)]
        self.bottom = float(self._finite.min()) if len(self._finite) else 0.0

    def costs_at(self, points: Floats, theta: Floats) -> Floats:
        """In the slice through any θ; NaN where there is none."""
        with np.errstate(all="ignore"):
            thetas = self._plane.theta_at(self._middle + points * self._size, theta, solve=False)
            return _defined(quick_cost(self._cost, theta)(thetas))

    def height_scale(self, start_cost: float) -> HeightScale:
        """Up to just above the start; or, for a function, all but its steepest corners."""
        whole = self._cost.function is not None
        above = np.sort(self._finite - self.bottom) if len(self._finite) else np.zeros(1)
        highest, start = float(above[-1]), 1.3 * max(start_cost - self.bottom, 0)
        usual = float(above[int(len(above) * (0.75 if whole else 0.4))])
        depth = highest if whole and highest < 3 * usual else min(max(start, usual), highest)
        depth = max(depth, abs(self.bottom) * 1e-12, 1e-200) if depth else 1.0
        if not whole:
            return HeightScale(depth)
        median = float(above[len(above) // 2]) / depth  # for bands of about equal area
        return HeightScale(depth, min(max(-math.log2(median or 1), 1.0), 2.5))

    def probes(self, depth: float) -> Floats:
        """A few nodes, from the lowest up to this depth."""
        costs = self.costs.ravel()
        count = max(int(np.count_nonzero(costs <= self.bottom + depth)), _PROBES)
        return self.nodes.reshape(-1, 2)[costs.argsort()[: count : count // _PROBES]]

    def _refine(self) -> None:
        """Add the nodes between. Lasso's creases are kept out of the interpolation."""
        lasso, between = self._plane.objective.lasso[self._plane.axes], _halving(len(self.nodes))
        smooth = self.costs - np.abs(self._middle + self.nodes * self._size) @ lasso
        x, y, smooth = between @ np.array([*self.nodes.transpose(2, 0, 1), smooth]) @ between.T
        self.nodes = np.dstack([x, y])
        self.costs = smooth + np.abs(self._middle + self.nodes * self._size) @ lasso

    def _lay(self, count: int, even: bool) -> Floats:
        steps, grid = np.arange(count) / (count - 1) - 0.5, np.empty((count, count, 2))
        grid[..., 0], grid[..., 1] = steps, steps[:, None]
        root = self._plane.root * self._size
        if even or not np.abs(root).max() > 0:
            return grid
        _, slopes, directions = np.linalg.svd(root)
        across = int(np.abs(directions[0]).argmax())
        centre = (self._plane.centre(self.theta) - self._middle) / self._size
        lean = directions[0, 1 - across] / directions[0, across]
        valley = (centre[across] - lean * (steps - centre[1 - across])).clip(-0.5, 0.5)[:, None]
        width = max(2 * slopes[1] / slopes[0], 0.04)
        first, last = np.arcsinh((-0.5 - valley) / width), np.arcsinh((0.5 - valley) / width)
        crowded = valley + width * np.sinh(first + (last - first) * (steps + 0.5))
        grid[..., across] = crowded.T if across else crowded
        return grid


def _defined(costs: Floats) -> Floats:
    return np.where(np.abs(costs) < 1e299, costs, np.nan)


@cache
def _halving(count: int) -> Floats:
    """The matrix that puts a value between each two of so many, by the cubic through four."""
    matrix = np.zeros((2 * count - 1, count))
    matrix[::2] = np.eye(count)
    for first in range(count - 3):
        matrix[2 * first + 3, first : first + 4] = np.array([-1, 9, 9, -1]) / 16
    matrix[1, :4] = matrix[-2, :-5:-1] = np.array([5, 15, -5, 1]) / 16
    return matrix


class GridHeightMap:
    def __init__(self, grid: CostGrid, scale: HeightScale) -> None:
        self.grid, self.bottom = grid, grid.bottom
        self.depth, self._crowding = scale.depth, scale.crowding
        self._heights = self._heights_of(grid.costs)
        self._seen: tuple[Camera, tuple[Mesh, Mesh | None]] | None = None

    def follow(self, theta: Floats) -> bool:
        """Rise or sink to the slice through θ, if its shape looks the same."""
        nodes, costs, slack = self._probes
        rises = self.grid.costs_at(nodes, theta) - costs
        if same := bool((np.abs(rises - rises[0]) < slack).all()):
            self.bottom = self.grid.bottom + float(rises[0])
        return same

    def heights(self, points: Floats) -> Floats:
        # J may be slow, so along a path of small steps it is worked out only now and then.
        path = points.reshape(-1, 2)
        spots = path @ (1 / _PATH_GAP, 1j / _PATH_GAP)
        lengths = np.abs(spots[1:] - spots[:-1])
        gone, known = np.append(0, lengths.cumsum()), np.ones(len(path), dtype=bool)
        known[1:-1] = (gone[1:-1] // 1 != gone[:-2] // 1) | (lengths[1:] > 1)
        heights = self._heights_of(self.grid.costs_at(path[known], self.grid.theta))
        return np.interp(gone, gone[known], heights).reshape(points.shape[:-1])

    def bands(self, camera: Camera) -> list[tuple[Band, Band]]:
        upper, under = self._sides(camera)
        levels = [(ring / (RINGS + 2)) ** self._crowding for ring in range(1, RINGS + 2)]
        return [
            (
                Band(upper.between(low, high), upper.at(high)),
                Band(under.between(low, high), under.at(high)) if under else Band([], []),
            )
            for low, high in pairwise([-1, *levels, 1 + 1e-9])
        ]

    def ring(self, camera: Camera, height: float) -> list[Floats]:
        return [line for side in self._sides(camera) if side for line in side.at(height)]

    def cut_edge(self) -> Floats:
        nodes = np.dstack([self.grid.nodes, self._heights])
        return np.concatenate([nodes[0], nodes[:, -1], nodes[-1, ::-1], nodes[::-1, 0]])

    @cached_property
    def _probes(self) -> tuple[Floats, Floats, Floats]:
        """Points, their J, and how far it may change unseen, which is farther on a steep wall."""
        nodes = self.grid.probes(self.depth)
        costs, *nudged = self.grid.costs_at(nodes + _NUDGES, self.grid.theta)
        rises = np.hypot(*(nudged - costs)) * (TALLNESS / _NUDGES.max())
        slack = np.minimum(np.hypot(self.depth, rises), _STEEPEST * self.depth)
        return nodes, costs, _SAME_SHAPE * slack

    def _sides(self, camera: Camera) -> tuple[Mesh, Mesh | None]:
        if self._seen is None or self._seen[0] is not camera:
            heights = self._heights
            nodes = np.dstack([self.grid.nodes, np.where(np.isnan(heights), 0, heights)])
            self._seen = camera, sides(camera.pixels(nodes), heights)
        return self._seen[1]

    def _heights_of(self, costs: Floats) -> Floats:
        return heights_of(costs, self.grid.bottom, self.depth)
