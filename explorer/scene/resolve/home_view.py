"""Which part of parameter space a contour plot shows, and how far one axis is stretched."""

import math
from dataclasses import dataclass, replace

import numpy as np

from explorer.maths.arrays import Floats, graded_svd
from explorer.maths.curvature import share_of_limit
from explorer.maths.plane import Plane
from explorer.scene.scene import ZOOM_RANGE, Scene, Zoom

THINNEST_TRUE_SHAPE = 22.0
_THINNING = 1.2  # past that shape, what is shown gains this much for each factor of e
_REACH = 8 / 7  # of the outermost ring, against the ring through the start
# How many path lengths the rings may reach before being cropped: in a thin bowl, and a round one.
_THIN_ROOM, _ROUND_ROOM = 1.1, 2.6
_FURTHEST_ASIDE = 6
_MARGIN = 1.08
_SPARE, _ROOM_AT_MINIMUM = 0.08, 0.5  # of the view, and of the rings
_WHOLE_DESCENT = np.geomspace(0.3, 1e18, 60)[:, None]


@dataclass(frozen=True, eq=False)
class HomeView:
    """The home view. It does not depend on α, so the picture holds still while α is dragged."""

    stretch: Floats  # (2,) one of them 1
    centre: Floats  # (2,) in θ
    size: Floats  # (2,) in θ times stretch
    reach: float  # the radius of the outermost ring
    focus: Floats  # (2,) the rings' centre at the start

    @property
    def stretched(self) -> bool:
        return bool(self.stretch.max() > 1.005)

    def around_origin(self) -> "HomeView":
        """Grown to hold a penalty's centre, at 0."""
        corners = self.centre + np.array([[-0.5], [0.5]]) * self.size
        origin = np.array([[-0.1], [0.1]]) * self.size
        centre, size = _bounds(np.vstack([corners, origin]), self.stretch)
        return replace(self, centre=centre, size=size)

    def box(self, zoom: Zoom) -> tuple[Floats, Floats]:
        """The centre and size of a view, in the units of this frame's own."""
        shift = np.array([zoom.x, zoom.y]) * self.size.max() / self.stretch
        return self.centre + shift, self.size * (zoom.width, zoom.height)

    def zoom(self, centre: Floats, size: Floats) -> Zoom:
        """The inverse of `box`, kept within what floating point can draw."""
        share = size.max() / self.size.max()
        size = size * np.clip(share, 1 / ZOOM_RANGE, ZOOM_RANGE) / share
        shift = (centre - self.centre) * self.stretch / self.size.max()
        return Zoom(*np.clip(shift, -ZOOM_RANGE, ZOOM_RANGE).tolist(), *(size / self.size).tolist())

    def zoomed(self, zoom: Zoom, factor: float, fixed: Floats | None = None) -> Zoom:
        """Zoom about a point that stays in place, or about the middle."""
        centre, size = self.box(zoom)
        factor = size.max() / self.box(self.zoom(centre, size / factor))[1].max()
        return self.zoom(
            centre if fixed is None else fixed + (centre - fixed) / factor, size / factor
        )

    def zoom_around(self, points: Floats) -> Zoom:
        """The view that fits points (k, 2), leaving out those beyond the zoom's range."""
        distances = np.abs((points - self.centre) * self.stretch).max(axis=1)
        near = points[distances < self.size.max() * ZOOM_RANGE / 4]
        if not len(near) or not np.ptp(near, axis=0).any():
            return Zoom()
        centre, size = _bounds(near, self.stretch)
        return self.zoom(centre, size * 1.25)


def home_view(plane: Plane, start: Floats, true_scale: bool, horizon: float) -> HomeView:
    """Frame the start, the minimum, so many steps of a good run, and as many whole rings as fit."""
    objective = plane.objective
    stretch = np.ones(2) if true_scale else _stretch(plane)
    thetas = _typical_descent(plane, start, horizon)
    centre = plane.centre(start)
    radius = float(plane.radius(thetas).max())
    star, first = objective.minimum[plane.axes], start[plane.axes]
    # With a large offset or many parameters, the minimum may lie far to the side of this slice.
    aside = math.hypot(*plane.root @ (star - centre))
    if (plane.exact or len(plane.held) > 1) and aside > _FURTHEST_ASIDE * radius > 0:
        star = first + (star - first) * _FURTHEST_ASIDE * radius / aside
    points = np.vstack([thetas[:, plane.axes], star])
    # The rings' centre may lie so far along the valley that the path would shrink to a dot.
    middle, extent = _bounds(points, stretch)
    away = float(np.abs((centre - middle) * stretch).max())
    nearness = min(1.1 * float(extent.max()) / away, 1.0) if away and extent.any() else 1.0
    towards = middle + (centre - middle) * nearness
    points = np.vstack([points, towards])

    length = float(np.ptp(points * stretch, axis=0).max())
    _, slopes, directions = np.linalg.svd(plane.root / stretch)
    steepest = float(slopes[0]) or 1.0
    if max(radius, length * steepest) < 1e-6 * math.sqrt(objective.typical_cost):
        radius = math.sqrt(objective.typical_cost)  # the start is the minimum: show the bowl
    length = max(length, radius / steepest)
    radius = max(radius, length * steepest * 1e-3)

    semi_axes = _REACH * radius / np.maximum(slopes, steepest * 1e-3)
    half = np.hypot(*(directions * semi_axes[:, None]))
    room = _THIN_ROOM + (_ROUND_ROOM - _THIN_ROOM) * float(semi_axes[0] / semi_axes[1])
    half *= min(1.0, nearness**2 * room * length / half.max()) / stretch
    shown = [points, towards - half, towards + half]
    if not plane.exact:
        radius = _true_radius(plane, start) or radius
        # These rings may be lopsided, and may slide from the start's slice to the minimum.
        spare = _SPARE * np.ptp(np.vstack(shown), axis=0)
        around = np.maximum(spare, half * _ROOM_AT_MINIMUM * objective.attained)
        shown += [points - spare, points + spare, star - around, star + around]
    middle, size = _bounds(np.vstack(shown), stretch)
    return HomeView(stretch, middle, size * _MARGIN, _REACH * radius, centre)


def horizon_of(scene: Scene) -> float:
    """How much of plain descent to frame. It grows in tens, so the view seldom moves."""
    if scene.optimizer != "gd" or scene.rivals:  # these may get anywhere in a few steps
        return math.inf
    return max(10.0 ** math.ceil(math.log10(scene.iterations or 1)), 300.0)


def box_view(box: tuple[float, float, float, float], start: Floats) -> HomeView:
    """A function's own box, grown to hold the start."""
    centre, size = _bounds(np.vstack([np.reshape(box, (2, 2)).T, start]), np.ones(2))
    return HomeView(np.ones(2), centre, size, 1.0, centre)


def _true_radius(plane: Plane, start: Floats) -> float:
    """√(2·height) of the start above its slice's floor, or nearly; 0 if it is the minimum."""
    objective = plane.objective
    points = np.array([start[plane.axes], plane.centre(start), objective.minimum[plane.axes]])
    costs = plane.value(points, start)
    whole = float(costs[0]) - objective.lowest
    if whole < 1e-12 * objective.typical_cost:
        return 0.0
    local = min(float(plane.radius(start)) ** 2 / 2, whole)
    return math.sqrt(2 * max(float(costs[0] - costs.min()), local, 1e-6 * whole))


def _typical_descent(plane: Plane, start: Floats, horizon: float) -> Floats:
    """Points along descent on the quadratic form, from the first overshoot to the horizon."""
    _, slopes, modes = graded_svd(plane.whole_root)
    rates = (slopes / (slopes[0] or 1)) ** 2
    share = 2 * share_of_limit(1 / max(float(rates[-1]), 1e-300))
    travelled = np.vstack(
        [0 * rates, share * rates, -np.expm1(-np.minimum(_WHOLE_DESCENT, share * horizon) * rates)]
    )
    return start - (travelled * (modes @ (start - plane.objective.minimum))) @ modes


def _bounds(points: Floats, stretch: Floats) -> tuple[Floats, Floats]:
    low, high = points.min(axis=0), points.max(axis=0)
    size = (high - low) * stretch
    return (low + high) / 2, np.maximum(size, size.max() / 20)


def _stretch(plane: Plane) -> Floats:
    """Stretch the steeper axis just enough, and so that a thinner bowl always looks thinner."""
    stretch = np.ones(2)
    if not THINNEST_TRUE_SHAPE < plane.ratio < math.inf:
        return stretch
    shown = THINNEST_TRUE_SHAPE + _THINNING * math.log1p(
        (plane.ratio - THINNEST_TRUE_SHAPE) / _THINNING
    )
    lengths = np.hypot(*plane.root)
    imbalance = float(lengths.max() / lengths.min())
    # With the axes' slopes in the ratio q, the ellipse's ratio r has r + 1/r ∝ q + 1/q. At q = 1
    # what remains is correlation, which no stretch of an axis removes.
    wanted = (imbalance + 1 / imbalance) * (shown + 1 / shown) / (plane.ratio + 1 / plane.ratio)
    remaining = (wanted + math.sqrt(wanted**2 - 4)) / 2 if wanted > 2 else 1.0
    stretch[lengths.argmax()] = imbalance / remaining
    return stretch
