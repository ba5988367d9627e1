"""Which slice of the cost the Bowl view shows, and how tall."""

import math

import numpy as np

from explorer.figures.side_views.bowl.grid import CostGrid, GridHeightMap
from explorer.figures.side_views.bowl.height_map import HeightMap, HeightScale, Paraboloid
from explorer.figures.side_views.three_d.camera import FLOOR
from explorer.maths.arrays import Floats
from explorer.maths.plane import Plane
from explorer.scene.resolve.home_view import HomeView
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.scene import Zoom

_SLACK = 0.7  # pixels by which a paraboloid in motion may slide before it is made anew


class Floor:
    """The rectangle that the contour plot shows, and the cost's heights over it.

    It knows no run, so a change of α or of the start keeps what it has worked out.
    """

    def __init__(
        self, sides: tuple[float, float], cost: ScaledCost, plane: Plane, home: HomeView, zoom: Zoom
    ) -> None:
        """`sides` are its width and depth in pixels."""
        self.cost, self.plane, self._home = cost, plane, home
        self.middle, size = home.box(zoom)
        self.size: Floats = np.array(sides) / (sides / size).min() / home.stretch
        self._slack = _SLACK / max(sides)
        self._opening: CostGrid | None = None
        self._last: HeightMap | None = None
        self._last_for: tuple[bytes, HeightScale] | None = None

    def on_floor(self, points: Floats) -> Floats:
        return (points - self.middle).clip(-1e6 * self.size, 1e6 * self.size) / self.size

    def height_scale(self, start: Floats, start_cost: float) -> HeightScale:
        """The slice through the start fixes the box's height for the whole run."""
        plane, home = self.plane, self._home
        if plane.exact and np.abs(self.on_floor(home.focus)).max() <= 2:
            corners = (self.middle + FLOOR[:, :2] * self.size - home.focus) @ plane.root.T
            wanted = max(home.reach, 1.02 * float(plane.radius(start)))
            reach = min(wanted, float(np.hypot(*corners.T).max()))
            if 1e-140 < reach < 1e140:
                return HeightScale(reach**2 / 2, exact=True)
        self._opening = self._grid(start, True)
        return self._opening.height_scale(start_cost)

    def height_map(self, theta: Floats, scale: HeightScale, moving: bool) -> HeightMap:
        """Of the slice through θ. It is the same object for as long as it has the same shape."""
        last, wanted = self._last, (self._slice(theta), scale)
        usable = self._last_for is not None and self._last_for[1] == scale
        if scale.exact:
            if last is None or self._last_for != wanted or not moving:
                last = self._paraboloid(theta, scale, last if usable else None, moving)
        elif not (usable and isinstance(last, GridHeightMap) and self._serves(last, theta, moving)):
            last = GridHeightMap(self._grid(theta, moving), scale)
        self._last, self._last_for = last, wanted
        return last

    def _paraboloid(
        self, theta: Floats, scale: HeightScale, last: HeightMap | None, moving: bool
    ) -> HeightMap:
        lowest = self.plane.centre(theta)
        centre, bottom = self.on_floor(lowest), float(self.plane.value(lowest, theta))
        slack = self._slack if moving else 0
        if isinstance(last, Paraboloid) and math.dist(last.centre, centre) <= slack:
            last.bottom = bottom
            return last
        return Paraboloid(self.plane.root * self.size, centre, scale.depth, bottom)

    def _serves(self, last: GridHeightMap, theta: Floats, moving: bool) -> bool:
        if self._slice(last.grid.theta) == self._slice(theta):
            last.bottom = last.grid.bottom
            return moving or not last.grid.rough
        return moving and last.follow(theta)

    def _grid(self, theta: Floats, rough: bool) -> CostGrid:
        """One that is at hand, if any will do."""
        known = self._opening
        same = known and self._slice(known.theta) == self._slice(theta)
        if known and same and (rough or not known.rough):
            return known
        return CostGrid(self.cost, self.plane, theta, self.middle, self.size, rough)

    def _slice(self, theta: Floats) -> bytes:
        return theta[self.plane.held].tobytes()
