"""Which part of parameter space a contour plot shows, and how far one axis is stretched."""

import math
from dataclasses import dataclass, replace

import numpy as np

from explorer.maths.arrays import Floats, principal_axes
from explorer.maths.curvature import share_of_limit
from explorer.maths.forecast import Spectrum
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.plane import Plane
from explorer.scene.scene import ZOOM_RANGE, Scene, Zoom
from explorer.tracing.ring_spacing import RingSpacing

THINNEST_TRUE_SHAPE = 10.0
_THINNING = 0.06  # past that shape, what is shown grows only as this power of it
_REACH = 8 / 7  # of the outermost ring, against the ring through the start
# How many path lengths the rings may reach before being cropped: in a thin bowl, and a round one.
_THIN_ROOM, _ROUND_ROOM = 0.7, 2.6
_INNER_ROOM = 0.45  # and how far the innermost few reach
_FURTHEST_ASIDE = 6
_MARGIN = 1.13
_SPARE, _ROOM_AT_MINIMUM = 0.08, 0.5  # of the view, and of the rings
_WAY = np.geomspace(1e-3, 1, 40)[:, None]
_HEIGHT_FRAMED = 0.08  # of the start's, where there is no minimum
_HOME = Zoom()
_WHOLE_DESCENT = np.append([0, 0], np.geomspace(0.3, 1e18, 60))[:, None]  # steps 0 and 1 come first


@dataclass(frozen=True, eq=False)
class HomeView:
    """The home view. It does not depend on α, so the picture holds still while α is dragged."""

    stretch: Floats  # (2,) one of them 1
    centre: Floats  # (2,) in θ
    size: Floats  # (2,) in θ times stretch
    reach: float  # the radius of the outermost ring
    focus: Floats  # (2,) the rings' centre at the start
    spacing: RingSpacing

    @property
    def stretched(self) -> bool:
        return max(self.stretch.tolist()) > 1.005

    def around_origin(self) -> "HomeView":
        """Grown to hold a penalty's centre, at 0."""
        corners = self.centre + np.array([[-0.5], [0.5]]) * self.size
        origin = np.array([[-0.1], [0.1]]) * self.size
        centre, size = _bounds(np.vstack([corners, origin]), self.stretch)
        return replace(self, centre=centre, size=size)

    def box(self, zoom: Zoom) -> tuple[Floats, Floats]:
        """The centre and size of a view, in the units of this frame's own."""
        if zoom == _HOME:
            return self.centre.copy(), self.size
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
    """Frame the start, the minimum, so many steps of a good run, and some whole rings."""
    objective = plane.objective
    stretch = np.ones(2) if true_scale else _stretch(plane)
    plane = plane if objective.attained else _within_reach(plane, start)
    thetas, star = _typical_descent(plane, start, horizon), plane.bottom[plane.axes]
    # With a large offset or many parameters, the minimum may lie far to the side of this slice.
    centres = plane.centre(thetas)  # the first is that of the start
    radius = float(plane.radius(thetas, centres).max())
    aside = math.hypot(*plane.root.dot(star - centres[0]).tolist())
    if aside > _FURTHEST_ASIDE * radius > 0:
        if not plane.exact and (local := plane.near(start)).ratio < math.inf:
            plane, thetas = local, _typical_descent(local, start, horizon)
        star, aside = plane.centre(start), 0.0
        centres = plane.centre(thetas)
        radius = float(plane.radius(thetas, centres).max())
    points = np.concatenate([thetas[:, plane.axes], star[None], centres])

    length = float(np.ptp(points * stretch, axis=0).max())
    steep, gentle, (cosine, sine) = principal_axes(plane.root / stretch)
    steepest = steep or 1.0
    if max(radius, length * steepest) < 1e-6 * math.sqrt(objective.typical_cost):
        radius = math.sqrt(objective.typical_cost)  # the start is the minimum: show the bowl
    length = max(length, radius / steepest)
    radius = max(radius, length * steepest * 1e-3)

    # Half the width and height, stretched, of the ring of radius 1. A trough never closes.
    least = steepest * (1e-3 if plane.ratio == math.inf else 1e-30)
    short, long = 1 / max(steep, least), 1 / max(gentle, least)
    unit_ring = math.hypot(short * cosine, long * sine), math.hypot(short * sine, long * cosine)
    roundness = short / long
    room = _THIN_ROOM + (_ROUND_ROOM - _THIN_ROOM) * roundness**1.5
    whole = min(_REACH * radius, room * length / max(unit_ring))
    half = whole / stretch * unit_ring
    shown = [points, centres - half, centres + half]
    if not plane.exact:
        radius = _true_radius(plane, start) or radius
        # These rings may be lopsided, and may slide from the start's slice to the minimum.
        spare = _SPARE * np.ptp(np.vstack(shown), axis=0)
        around = np.maximum(spare, half * _ROOM_AT_MINIMUM if objective.attained else 0)
        shown += [points - spare, points + spare, star - around, star + around]
    middle, size = _bounds(np.vstack(shown), stretch)
    reach = _REACH * max(radius, aside)  # so that the star never lies on blank paper
    closed = min(whole, _INNER_ROOM * length / max(unit_ring))
    spacing = RingSpacing.fitted(closed if plane.ratio < math.inf else reach, reach, 1 - roundness)
    return HomeView(stretch, middle, size * _MARGIN, reach, centres[0], spacing)


def horizon_of(scene: Scene) -> float:
    """How much of plain descent to frame. It grows in tens, so the view seldom moves."""
    if scene.optimizer != "gd" or scene.rivals:  # these may get anywhere in a few steps
        return math.inf
    return max(10.0 ** math.ceil(math.log10(scene.iterations or 1)), 300.0)


def box_view(box: tuple[float, ...], start: Floats) -> HomeView:
    """A function's own box, grown to hold the start."""
    centre, size = _bounds(np.vstack([np.reshape(box, (2, 2)).T, start]), np.ones(2))
    return HomeView(np.ones(2), centre, size, 1.0, centre, RingSpacing.fitted(1.0, 1.0))


def _within_reach(plane: Plane, start: Floats) -> Plane:
    """Where J falls for ever, descent slows down long before the lowest point that is known."""
    objective = plane.objective
    thetas = objective.with_best_intercept(start + _WAY * (plane.bottom - start))
    heights = objective.value(thetas) - objective.lowest
    low = heights < _HEIGHT_FRAMED * (float(objective.value(start)) - objective.lowest)
    if not low.any():
        return plane
    return Plane(objective, plane.whole_root, tuple(plane.axes), False, thetas[low.argmax()])


def _true_radius(plane: Plane, start: Floats) -> float:
    """√(2·height) of the start above its slice's floor, or nearly; 0 if it is the minimum."""
    objective = plane.objective
    points = np.array([start[plane.axes], plane.centre(start), objective.minimum[plane.axes]])
    # With nothing held, the floor is the minimum, and no θ₀ needs solving again.
    ends = np.array([start, objective.minimum])
    costs = plane.value(points, start) if plane.held else objective.value(ends)
    whole = float(costs[0]) - objective.lowest
    if whole < 1e-12 * objective.typical_cost:
        return 0.0
    local = min(float(plane.radius(start)) ** 2 / 2, whole)
    return math.sqrt(2 * max(float(costs[0] - costs.min()), local, 1e-6 * whole))


def _typical_descent(plane: Plane, start: Floats, horizon: float) -> Floats:
    """Points along descent on the quadratic form, from the first overshoot to the horizon."""
    objective = plane.objective
    spectrum = (
        objective.spectrum if isinstance(objective, LeastSquares) else Spectrum(plane.whole_root)
    )
    rates, modes = spectrum.curvatures / (spectrum.curvatures[0] or 1), spectrum.axes
    share = 2 * share_of_limit(1 / max(float(rates[-1]), 1e-300))
    travelled = -np.expm1(-np.minimum(_WHOLE_DESCENT, share * horizon) * rates)
    travelled[1] = share * rates
    return start - (travelled * (modes @ (start - plane.bottom))) @ modes


def _bounds(points: Floats, stretch: Floats) -> tuple[Floats, Floats]:
    low, high = points.min(axis=0), points.max(axis=0)
    size = (high - low) * stretch
    return (low + high) / 2, np.maximum(size, size.max() / 20)


def _stretch(plane: Plane) -> Floats:
    """Stretch the steeper axis just enough, and so that a thinner bowl always looks thinner."""
    stretch = np.ones(2)
    if not THINNEST_TRUE_SHAPE < plane.ratio < math.inf:
        return stretch
    beyond = plane.ratio / THINNEST_TRUE_SHAPE - 1
    shown = THINNEST_TRUE_SHAPE * (1 + beyond / _THINNING) ** _THINNING
    lengths = np.hypot(*plane.root)
    imbalance = float(lengths.max() / lengths.min())
    # With the axes' slopes in the ratio q, the ellipse's ratio r has r + 1/r ∝ q + 1/q. At q = 1
    # what remains is correlation, which no stretch of an axis removes.
    wanted = (imbalance + 1 / imbalance) * (shown + 1 / shown) / (plane.ratio + 1 / plane.ratio)
    remaining = (wanted + math.sqrt(wanted**2 - 4)) / 2 if wanted > 2 else 1.0
    stretch[lengths.argmax()] = imbalance / remaining
    return stretch
