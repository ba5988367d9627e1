"""Direct labels, each put where it covers the least."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.canvas import CENTRE, Canvas
from explorer.figures.geometry import inside
from explorer.figures.theme import LABEL, NOTE, Look
from explorer.figures.type import text_width
from explorer.maths.arrays import Floats

# Where a label may lie from its point, the best first.
_SIDES = np.array([[1, 0], [1, -1], [1, 1], [-1, 0], [-1, -1], [-1, 1], [0, -1], [0, 1]])
_PLACES = np.vstack([_SIDES, _SIDES])
_GAPS = np.repeat([10.0, 26.0], len(_SIDES))[:, None] / np.hypot(*_PLACES.T)[:, None]
_PREFERENCE = np.arange(len(_PLACES)) * 0.05 + np.repeat([0, 1.5], len(_SIDES))
_ALONG = np.linspace(0, 1, 6)[:, None, None]


@dataclass(frozen=True, eq=False)
class Label:
    text: str
    rect: QRectF
    ink: str
    size: float = LABEL

    @classmethod
    def in_corner(cls, text: str, area: QRectF, look: Look, top: bool = True) -> "Label":
        """A note at the right edge of a plot."""
        unit = look.unit
        width = min(text_width(text, round(NOTE * unit)) + 12 * unit, area.width() - 8 * unit)
        y = area.top() + 4 * unit if top else area.bottom() - 24 * unit
        return cls(
            text, QRectF(area.right() - 4 * unit - width, y, width, 20 * unit), look.theme.ink, NOTE
        )

    def paint(self, canvas: Canvas) -> None:
        if not canvas.wants(self.rect.x(), self.rect.y(), self.rect.width(), self.rect.height()):
            return
        middle = self.rect.center()
        canvas.box(self.rect, canvas.theme.paper, 0.8)
        canvas.text(
            self.text, middle.x(), middle.y(), self.size, self.ink, CENTRE, room=self.rect.width()
        )


class LabelPlacer:
    """Keeps labels in the area, off each other, and as far as it can off paths and markers."""

    def __init__(self, area: QRectF, unit: float, paths: list[Floats], markers: Floats) -> None:
        self._area, self._unit, self._markers = area, unit, markers
        segments = np.vstack([np.empty((0, 4)), *(path[:: len(path) // 40 + 1] for path in paths)])
        self._ink = (segments[:, :2] + _ALONG * (segments[:, 2:] - segments[:, :2])).reshape(-1, 2)

    def place(
        self, text: str, at: Floats, ink: str, others: list[Label], size: float = LABEL
    ) -> list[Label]:
        """The label, or none if its point is out of sight or there is no room for it."""
        if not self._area.contains(*at.tolist()):
            return []
        unit, area = self._unit, self._area
        half = np.array([text_width(text, round(size * unit)) / 2 + 4 * unit, 0.68 * size * unit])
        middles = at + _PLACES * (half + _GAPS * unit)
        allowed = inside(middles, area.adjusted(half[0], half[1], -half[0], -half[1]))
        for other in others:
            allowed &= ~inside(middles, other.rect.adjusted(-half[0], -half[1], half[0], half[1]))
        if not allowed.any():
            return []
        covered = _covered(middles, half + 2 * unit, self._ink)
        covered = np.sqrt(covered) + 20 * _covered(middles, half + 6 * unit, self._markers)
        x, y = middles[np.where(allowed, covered + _PREFERENCE, np.inf).argmin()] - half
        return [Label(text, QRectF(x, y, 2 * half[0], 2 * half[1]), ink, size)]


def _covered(middles: Floats, half: Floats, points: Floats) -> Floats:
    across = np.abs(middles[:, :1] - points[:, 0]) < half[0]
    return np.asarray((across & (np.abs(middles[:, 1:] - points[:, 1]) < half[1])).sum(axis=1))
