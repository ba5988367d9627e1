"""A box seen from above at an angle, without perspective, and turning it with the mouse.

In the box, x and y run from −½ to ½ and the height from 0 to 1.
"""

import math

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.geometry import middle_of
from explorer.figures.panel import DragAction
from explorer.maths.arrays import Floats
from explorer.scene.edits import with_dials
from explorer.scene.scene import Scene
from explorer.scene.side_views.controls import TILT

FLOOR = np.array([[-0.5, -0.5, 0], [0.5, -0.5, 0], [0.5, 0.5, 0], [-0.5, 0.5, 0]])
_OPENING_TILT = TILT.default
_LOWEST_VIEW = math.radians(88)
TALLNESS = 0.6  # against the floor's sides
_LABEL_ROOM = 44  # units on the right, where a flat plot has no labels
_DEGREES_A_UNIT, _TILT_A_UNIT = 0.45, 1 / 260
_SNAP = 5  # degrees within which a view from above is squared up


class Camera:
    """At tilt 0 and turn 0 the floor is exactly `area`, so the box becomes a flat plot."""

    def __init__(
        self, area: QRectF, unit: float, turn: float, tilt: float, swing: float, shape: float
    ) -> None:
        """On tilting to where it opens, it turns by `swing` degrees, and the floor's width over
        its depth becomes `shape`.
        """
        self.area, self.turn, self.tilt, self._unit = area, turn, tilt, unit
        self.flat = not tilt and not turn % 360
        opened = math.sin(min(tilt / _OPENING_TILT, 1) * math.pi / 2)
        around, down = math.radians(turn + swing * opened), tilt * _LOWEST_VIEW
        cos, sin = math.cos(around), math.sin(around)
        # Rows: where the box's x, y and height point, on a screen whose y grows downwards.
        directions = np.array(
            [[cos, -sin * math.cos(down)], [-sin, -cos * math.cos(down)], [0, -math.sin(down)]]
        )
        width = area.width() + opened * (shape * area.height() - area.width())
        self.floor = width, area.height()
        sides = *self.floor, TALLNESS * math.sqrt(width * area.height())
        matrix = directions * np.array(sides)[:, None]
        spare = min(_LABEL_ROOM * unit, area.width() / 3) * min(opened + 8 * abs(sin), 1)
        room = area.adjusted(0, 0, -spare, 0)
        extent = np.abs(matrix).sum(axis=0)
        self.matrix: Floats = matrix * min(room.width() / extent[0], room.height() / extent[1])
        self._origin = middle_of(room) - self.matrix[2] / 2
        # A surface shows its upper side wherever its slope (2,) times this is below 1.
        self.hiding: Floats = (
            -np.array([sin / sides[0], cos / sides[1]]) * sides[2] * math.tan(down)
        )

    def pixels(self, points: Floats) -> Floats:
        return points @ self.matrix + self._origin

    def drag_action(self, grabbed: Floats) -> DragAction:
        def change(scene: Scene, pixel: Floats) -> Scene:
            right, down = ((pixel - grabbed) / self._unit).tolist()
            if not right and not down:
                return with_dials(scene, turn=self.turn, tilt=self.tilt)
            turn = (self.turn + right * _DEGREES_A_UNIT + 180) % 360 - 180
            tilt = min(max(self.tilt - down * _TILT_A_UNIT, 0.0), 1.0)
            return with_dials(scene, turn=turn if tilt or abs(turn) > _SNAP else 0.0, tilt=tilt)

        return DragAction("turn", change)

    def segments(self, lines: Floats) -> Floats:
        """In pixels (k, 4), the parts of lines (..., points, 3) between floor and ceiling."""
        ends = np.concatenate([lines[..., :-1, :], lines[..., 1:, :]], axis=-1).reshape(-1, 2, 3)
        low, high = ends[:, 0, 2], ends[:, 1, 2]
        ends = ends[(np.maximum(low, high) >= 0) & (np.minimum(low, high) <= 1)]
        heights, run = ends[..., 2:], ends[:, 1:] - ends[:, :1]
        cut, rise = np.minimum(np.maximum(heights, 0), 1), run[..., 2:]
        ends = ends + (cut - heights) / (rise + (rise == 0)) * run
        ends[..., 2:] = cut
        return self.pixels(ends.reshape(-1, 3)).reshape(-1, 4)
