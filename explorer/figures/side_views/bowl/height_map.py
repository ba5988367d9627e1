"""The cost over a contour plot's rectangle, cut into bands of height.

Seen from above, a higher point always lies in front of a lower one. So bands painted from the
lowest up hide each other rightly, whatever the surface, with no sorting.
"""

import math
import re
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from explorer.figures.side_views.three_d.camera import FLOOR, Camera
from explorer.maths.arrays import Floats

RINGS = 8
TALLEST = 1e6  # boxes; heights are cut off there
_SLACK = 1e-7
_RAYS = np.linspace(-np.pi, np.pi, 81)[:-1]
_CORNERS = FLOOR[:, :2]
_EDGES = np.roll(_CORNERS, -1, axis=0) - _CORNERS
_OUTLINE = (_CORNERS[:, None] + np.linspace(0, 1, 120)[:, None] * _EDGES[:, None]).reshape(-1, 2)
_RADII = np.linspace(0, 1, RINGS + 1)[:, None]
_RIM = (_CORNERS + np.linspace(0, 1, 9)[:-1, None, None] * _EDGES).reshape(-1, 2)


class HeightScale(NamedTuple):
    depth: float  # in J, from the bottom to the rim
    crowding: float = 2.0  # the power that spaces the rings' heights
    exact: bool = False  # whether a Paraboloid can show it


class Band(NamedTuple):
    """In pixels: polygons, and the lines along their upper edge."""

    fills: list[Floats]
    lines: list[Floats]


class HeightMap(Protocol):
    """A slice of J over points (..., 2) on the floor. A height is (J − bottom) / depth."""

    bottom: float
    depth: float

    def heights(self, points: Floats) -> Floats: ...

    def bands(self, camera: Camera) -> list[tuple[Band, Band]]:
        """From the lowest up: the part seen from above, and the part seen from beneath."""

    def ring(self, camera: Camera, height: float) -> list[Floats]: ...

    def cut_edge(self) -> Floats:
        """The surface (k, 3) above the floor's outline."""


def heights_of(costs: Floats, bottom: float, depth: float) -> Floats:
    reach = min(TALLEST * depth, 1e300)
    return np.minimum(np.maximum(costs - bottom, -reach), reach) / depth


class Paraboloid:
    """Exact: J = bottom + ½‖root·(point − centre)‖², up to `depth` above the bottom."""

    def __init__(self, root: Floats, centre: Floats, depth: float, bottom: float) -> None:
        self.bottom, self.depth, self.centre = bottom, depth, centre
        _, slopes, directions = np.linalg.svd(root / math.sqrt(2 * depth))
        # A trough is a paraboloid whose ends are far beyond the floor.
        slopes = np.maximum(slopes, min(slopes[0], 1) * 1e-5)
        self._rounding = directions.T * slopes  # takes the rim to the unit circle
        self._unrounding = directions / slopes[:, None]

    def heights(self, points: Floats) -> Floats:
        offsets = ((points - self.centre) @ self._rounding).clip(-TALLEST, TALLEST)
        return np.minimum(offsets**2 @ (1.0, 1.0), TALLEST)

    def bands(self, camera: Camera) -> list[tuple[Band, Band]]:
        rays, nearest, farthest = self._rays
        if len(rays) < 3:
            return []
        # Along each ray the surface turns its under side to the viewer at one radius.
        towards = 2 * (rays @ self._rounding) @ (camera.hiding @ self._rounding)
        fold = (1 / np.maximum(towards, 1e-9)).clip(nearest, farthest)
        lows, highs = _RADII[:-1], _RADII[1:]
        # Each band's two edges as far as the fold, and then beyond it.
        upper = self._pixels(camera, _RADII.clip(nearest, fold))
        outer = self._pixels(camera, highs.clip(nearest, farthest))
        inner = self._pixels(camera, fold.clip(lows, highs).clip(nearest, farthest))
        reached, hidden = highs >= nearest - _SLACK, fold < highs - _SLACK
        whole = reached & (highs <= farthest + _SLACK)
        beneath, behind = _widened(hidden & (fold < farthest)), whole & ~hidden
        before = whole & _widened(hidden)
        return [
            (
                Band(_strips(upper[i + 1], upper[i], reached[i]), _parts(outer[i], behind[i])),
                Band(_strips(outer[i], inner[i], beneath[i]), _parts(outer[i], before[i])),
            )
            for i in range(RINGS)
        ]

    def ring(self, camera: Camera, height: float) -> list[Floats]:
        _, nearest, farthest = self._rays
        radius = math.sqrt(max(height, 0))
        pixels = self._pixels(camera, np.full(len(nearest), radius))
        return _parts(pixels, (nearest <= radius) & (radius <= farthest))

    def cut_edge(self) -> Floats:
        return np.column_stack([_OUTLINE, self.heights(_OUTLINE)])

    def _pixels(self, camera: Camera, radii: Floats) -> Floats:
        """The points (..., rays, 2) at these radii along the rays."""
        x, y = camera.pixels(np.append(self.centre, 0)).tolist()
        right, down = (self._rays[0] @ camera.matrix[:2]).T
        pixels = np.empty((*radii.shape, 2))
        pixels[..., 0] = x + radii * right
        pixels[..., 1] = y + radii * (down + radii * camera.matrix[2, 1])
        return pixels

    @cached_property
    def _rays(self) -> tuple[Floats, Floats, Floats]:
        """Directions from the centre, and the radii between which each is over the floor."""
        starts, edges = (_CORNERS - self.centre) @ self._rounding, _EDGES @ self._rounding
        # Rays also pass through the floor's edge, and exactly where each ring meets it.
        lengths = (edges**2).sum(axis=1)
        along = -(starts * edges).sum(axis=1) / lengths
        gaps = ((starts + along[:, None] * edges) ** 2).sum(axis=1)
        halves = (_RADII[1:] ** 2 - gaps) / lengths
        shares = along + np.array([[[-1]], [[1]]]) * np.sqrt(np.abs(halves))
        meetings = (starts + shares[..., None] * edges)[(halves > 0) & (np.abs(shares - 0.5) < 0.5)]
        through = np.vstack([meetings, (_RIM - self.centre) @ self._rounding]) @ (1, 1j)
        facing = np.exp(1j * np.angle(starts.mean(axis=0) @ (1, 1j)))
        angles = np.sort(np.append(_RAYS, np.angle(through / facing)))
        circle = facing * np.exp(1j * np.append(angles, angles[0]))
        rays = circle.view(float).reshape(-1, 2) @ self._unrounding
        rays[rays == 0] = 1e-100
        # Where each ray enters and leaves the floor, along x and along y.
        middle, half = -self.centre / rays, 0.5 / np.abs(rays)
        nearest, farthest = np.maximum(*(middle - half).T).clip(0), np.minimum(*(middle + half).T)
        kept = nearest <= farthest * (1 + 1e-9)
        kept[-1] &= kept.all()  # only rays that go all the way round close up
        return rays[kept], nearest[kept], np.maximum(nearest, farthest)[kept]


def _strips(outer: Floats, inner: Floats, wanted: NDArray[np.bool_]) -> list[Floats]:
    return [np.concatenate([outer[part], inner[part][::-1]]) for part in _stretches(wanted)]


def _parts(line: Floats, wanted: NDArray[np.bool_]) -> list[Floats]:
    return [line[part] for part in _stretches(wanted)]


def _widened(wanted: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """By one ray at each end, so that neighbouring parts meet."""
    wider = wanted.copy()
    wider[:, 1:] |= wanted[:, :-1]
    wider[:, :-1] |= wanted[:, 1:]
    return wider


def _stretches(wanted: NDArray[np.bool_]) -> list[slice]:
    """The stretches where `wanted` holds. For so few flags, bytes are quicker than numpy."""
    return [slice(*found.span()) for found in re.finditer(b"\1{2,}", wanted.tobytes())]
