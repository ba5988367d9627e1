"""A Tape: the recorded drawings of one slide, each kept once and compressed as it comes."""

import math
import zlib

import msgspec
import numpy as np
from numpy.typing import NDArray

from explorer.maths.arrays import Floats

GRID = 8  # positions are whole numbers of this part of a pixel
_FARTHEST = 1e6  # pixels; browsers draw nothing reliably beyond
_COARSEST_SHAPE = 256  # grid lines across the smallest outline
_SEARCHED = 1 << 16  # bytes of recent paths among which a part of a path is looked for
_UNMEASURED = 6000  # bytes that may be written before the size is measured again

_Value = str | float | tuple[int, ...]
_Whole = NDArray[np.int32]


class Tape:
    """A gzipped JSON list of entries, which refer to earlier ones by their places in it."""

    def __init__(self) -> None:
        self._places: dict[tuple[_Value, ...], int] = {}
        self._shapes: dict[bytes, int] = {}
        self._moves = bytearray()
        self._packer = zlib.compressobj(9, wbits=31)
        self._packed = bytearray(self._packer.compress(b"[null"))
        self._count, self._size, self._unmeasured = 1, 0, 0

    @property
    def size(self) -> int:
        """The bytes that it takes so far, roughly."""
        if self._unmeasured > _UNMEASURED:
            self._size, self._unmeasured = len(self._packed) + len(self._packer.copy().flush()), 0
        return self._size + self._unmeasured // 3

    def packed(self) -> bytes:
        packer = self._packer.copy()
        return bytes(self._packed) + packer.compress(b"]") + packer.flush()

    def add(self, *entry: _Value) -> int:
        """An entry is a kind that drawing.js knows, and its values. Gives its place."""
        if entry not in self._places:
            self._places[entry] = self._write(entry)
        return self._places[entry]

    def points(self, points: Floats) -> tuple[int, ...]:
        """Points (k, 2) as the first, and where the moves on from it lie among all "moves".

        A path grows with each step, so most are parts of one that is on the tape already.
        """
        whole = (_near(points) * GRID).round().astype(np.int32)
        moves = whole[1:] - whole[:-1]
        sought = moves.tobytes()
        found = self._moves.find(sought, max(len(self._moves) - _SEARCHED, 0)) if sought else 0
        if found < 0 or found % 8:
            found = len(self._moves)
            self._moves += sought
            self._write(("moves", moves.ravel().tolist()))
        return (*whole[0].tolist(), found // 8, len(moves))

    def outline(self, points: Floats) -> tuple[int, ...]:
        """Points (k, 2) as the first, their extent and a "shape".

        Rings and letters differ only in place and size, so they share their shapes.
        """
        points = _near(points)
        offsets, (x, y) = points - points[0], points[0].tolist()
        extent = float(np.abs(offsets).max()) or 1.0
        lines = max(2 ** math.ceil(math.log2(extent * GRID * 0.7)), _COARSEST_SHAPE)
        # Not 0.5: symmetric shapes have points on the halves, which noise would round either way.
        whole = np.floor(offsets * (lines / extent) + 0.4871).astype(np.int32)
        key = whole.tobytes()
        if key not in self._shapes:
            moves = np.diff(_without_straight_points(whole), axis=0)
            turns = np.diff(moves, axis=0, prepend=0)  # small numbers, on a smooth curve
            self._shapes[key] = self._write(("shape", lines, turns.ravel().tolist()))
        return round(x * GRID), round(y * GRID), round(extent * GRID), self._shapes[key]

    def _write(self, entry: object) -> int:
        text = b"," + msgspec.json.encode(entry)
        self._packed += self._packer.compress(text)
        self._unmeasured += len(text)
        self._count += 1
        return self._count - 1


def _near(points: Floats) -> Floats:
    if np.abs(points).max() < _FARTHEST:
        return points
    return np.nan_to_num(points).clip(-_FARTHEST, _FARTHEST)


def _without_straight_points(points: _Whole) -> _Whole:
    """Leaves out those that lie within a grid line of the way between their neighbours."""
    for _ in range(3 if len(points) > 24 else 0):
        spots = points[:, 0] + 1j * points[:, 1]
        way, part = spots[2::2] - spots[:-2:2], spots[1:-1:2] - spots[:-2:2]
        product, length = part * way.conj(), np.abs(way)
        between = (product.real >= 0) & (product.real <= length**2)
        kept = np.ones(len(points), dtype=bool)
        kept[1:-1:2] = ~(between & (np.abs(product.imag) < length))
        points = points[kept]
    return points
