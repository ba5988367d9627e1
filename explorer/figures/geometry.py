"""Cutting shapes down to what a rectangle shows. Qt hangs or floods on far-away coordinates."""

import math
from typing import cast

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF

from explorer.maths.arrays import Floats

_TOO_FAR = 1e13  # pixels; from further away, floating point cannot say where a line passes
_MOST_DASHES = 2000  # a longer path crosses itself so often that dashes would be noise


def sides(rect: QRectF) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    return cast("tuple[float, float, float, float]", rect.getCoords())


def inside(points: Floats, rect: QRectF) -> NDArray[np.bool_]:
    x, y, (left, top, right, bottom) = points[..., 0], points[..., 1], sides(rect)
    return (x >= left) & (x <= right) & (y >= top) & (y <= bottom)


def corners(rect: QRectF) -> Floats:
    left, top, right, bottom = sides(rect)
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])


def middle_of(rect: QRectF) -> Floats:
    return np.array(rect.center().toTuple())


def segments_of(points: Floats) -> Floats:
    """The segments (k − 1, 4) that join points (k, 2)."""
    return np.concatenate([points[:-1], points[1:]], axis=1)


def evenly_along(segments: Floats, count: int) -> Floats:
    """So many points (count, 2) at equal distances along the segments, from their start."""
    if not len(segments):
        return np.empty((0, 2))
    runs = segments[:, 2:] - segments[:, :2]
    ends = np.append(0, np.hypot(runs[:, 0], runs[:, 1]).cumsum())
    places = np.interp(np.arange(count) * (ends[-1] / count), ends, np.arange(len(ends)))
    whole = np.minimum(places.astype(int), len(runs) - 1)
    return segments[whole, :2] + (places - whole)[:, None] * runs[whole]


def point_along(segments: Floats, share: float) -> tuple[float, float]:
    """The point at a share of their whole length."""
    ends = np.hypot(segments[:, 2] - segments[:, 0], segments[:, 3] - segments[:, 1]).cumsum()
    way = share * float(ends[-1])
    index = int(ends.searchsorted(way))
    x, y, to_x, to_y = segments[index].tolist()
    left = (float(ends[index]) - way) / (math.hypot(to_x - x, to_y - y) or 1)
    return to_x + left * (x - to_x), to_y + left * (y - to_y)


def clip_path(points: Floats, rect: QRectF) -> Floats:
    """The segments that join the points, as far as they lie in the rectangle."""
    return clip_steps(points, rect)[0]


def clip_steps(points: Floats, rect: QRectF) -> tuple[Floats, NDArray[np.bool_] | slice]:
    """Those segments, and an index to the ones that have a part there."""
    seen = inside(points, rect)
    if seen.all():
        return segments_of(points), slice(None)
    return _clipped(segments_of(points), seen[:-1] & seen[1:], rect)


def bounds(points: Floats, margin: float, rect: QRectF) -> QRect:
    """The part of the rectangle within a margin of the points' bounding box."""
    rows = points.T.copy()  # numpy reduces along rows several times faster
    (left, top), (right, bottom) = rows.min(axis=1).tolist(), rows.max(axis=1).tolist()
    least_x, least_y, most_x, most_y = sides(rect)
    left, top = max(left - margin, least_x), max(top - margin, least_y)
    right, bottom = min(right + margin, most_x), min(bottom + margin, most_y)
    if left >= right or top >= bottom:
        return QRect()
    return QRectF(left, top, right - left, bottom - top).toAlignedRect()


def clip_segments(starts: Floats, ends: Floats, rect: QRectF) -> tuple[Floats, NDArray[np.bool_]]:
    """The parts (k, 4) of segments that lie in the rectangle, and which segments have one."""
    return _clipped(
        np.concatenate([starts, ends], axis=1), inside(starts, rect) & inside(ends, rect), rect
    )


def _clipped(
    segments: Floats, kept: NDArray[np.bool_], rect: QRectF
) -> tuple[Floats, NDArray[np.bool_]]:
    """`kept` says which lie wholly within. Both arrays are changed."""
    others = (~kept).nonzero()[0]
    if not len(others):
        return segments, kept
    # As (end, axis, k), since numpy is quick only along the last. The nearer end is the more exact.
    ends = segments.take(others, 0).T.reshape(2, 2, -1).copy()
    sizes = np.abs(ends).max(axis=1)
    swap = sizes[0] > sizes[1]
    near, far = np.where(swap, ends[::-1], ends)
    run = far - near
    run[np.abs(run) < 1e-9] = 1e-9
    low, high = (np.array(sides(rect)).reshape(2, 2, 1) - near) / run
    enter = np.minimum(np.minimum(low, high).max(axis=0, initial=0), 2)
    leave = np.maximum(np.maximum(low, high).min(axis=0, initial=1), -1)
    ends = near + np.array([enter, leave])[:, None] * run
    segments[others] = np.where(swap, ends[::-1], ends).reshape(4, -1).T
    kept[others] = (enter <= leave) & (sizes.min(axis=0) < _TOO_FAR)
    return segments.compress(kept, 0), kept


def dashed(start: Floats, end: Floats, unit: float, dash: float = 1.5) -> Floats:
    """The segments (k, 4) of a straight dashed line. Qt's own dashes are slow."""
    (x, y), (to_x, to_y) = start.tolist(), end.tolist()
    length = math.hypot(to_x - x, to_y - y) or 1.0
    along = np.arange(0, length, (dash + 3.5) * unit)[:, None] + (0, dash * unit)
    ends = np.minimum(along, length) * (complex(to_x - x, to_y - y) / length) + complex(x, y)
    return np.asarray(ends).view(np.float64)


def cut_dashes(segments: Floats, pattern: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """The dashes along a path, and the segment of each. The pattern alternates ink and gap."""
    moves = segments[:, 2:] - segments[:, :2]
    lengths = np.hypot(*moves.T)
    joints = np.append(0, lengths.cumsum())
    repeats = int(joints[-1] / pattern.sum()) + 1
    if repeats > _MOST_DASHES:
        return segments, np.arange(len(segments))
    switches = np.tile(pattern, repeats).cumsum()
    cuts = np.union1d(joints, switches[switches < joints[-1]])
    pieces = np.column_stack([cuts[:-1], cuts[1:]])
    pieces = pieces[switches.searchsorted(pieces[:, 0], "right") % 2 == 0]
    source = joints.searchsorted(pieces[:, 0], "right") - 1
    shares = (pieces - joints[source, None]) / lengths[source, None]
    ends = segments[source, None, :2] + shares[..., None] * moves[source, None]
    return ends.reshape(-1, 4), source
