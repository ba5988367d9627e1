"""Names beside the paths or curves of several runs."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.geometry import evenly_along, point_along
from explorer.figures.labels import (
    SIDES,
    Label,
    Places,
    Placing,
    free_of,
    has_room,
    label_extent,
    words_of,
)
from explorer.maths.arrays import Floats

_PATH_GAP = 3
_SPOTS = 48  # that stand for a path
_STOPS = range(2, _SPOTS, 4)  # the spots at which its name may stand


class PathNamer:
    """Names each of several paths at a place where it is plain which one is meant."""

    def __init__(
        self,
        area: QRectF,
        unit: float,
        paths: list[Floats],
        markers: Floats,
        placing: Placing | None = None,
    ) -> None:
        self._area, self._unit, self._paths, self._markers = area, unit, paths, markers
        self._places, self._steady = placing or Placing(Places())

    def name(
        self, which: int, text: str, ink: str, others: list[Label], size: float, shape: str = ""
    ) -> list[Label]:
        """The label; or none, if everywhere along the path another lies as near."""
        (width, height), gap = label_extent(text, size, shape, self._unit), _PATH_GAP * self._unit
        path, taken = self._paths[which], [other.rect for other in others]
        words, places = f"{which} {words_of(text)}", self._places.by_path

        def labels_at(place: int | None) -> list[Label]:
            if place is None or not len(path):
                return []
            stop, side = divmod(place, len(SIDES))
            (x, y), (right, down) = point_along(path, _STOPS[stop] / _SPOTS), SIDES[side]
            x, y = x + right * (width / 2 + gap), y + down * (height / 2 + gap)
            rect = QRectF(x - width / 2, y - height / 2, width, height)
            return [Label(text, rect, ink, size, shape)]

        if self._steady and words in places:
            labels = labels_at(places[words])
            if all(has_room(each.rect, self._area, taken, self._markers) for each in labels):
                return labels
        places[words] = self._best(which, np.array([width / 2, height / 2]), taken)
        return labels_at(places[words])

    def middle(self, which: int) -> Floats:
        path = self._paths[which]
        return np.array(point_along(path, 0.5) if len(path) else (-1.0, -1.0))

    @cached_property
    def _spots(self) -> list[Floats]:
        return [evenly_along(path, _SPOTS) for path in self._paths] + [self._markers]

    def _best(self, which: int, half: Floats, taken: list[QRectF]) -> int | None:
        unit, own, gap = self._unit, self._spots[which], _PATH_GAP * self._unit
        if not len(own):
            return None
        rest = np.concatenate([*self._spots[:which], *self._spots[which + 1 :]])
        middles = (own[_STOPS, None] + np.array(SIDES) * (half + gap)).reshape(-1, 2)
        free = np.flatnonzero(free_of(middles, half, self._area, taken))

        def clearance(spots: Floats) -> Floats:
            apart = spots.T.copy()[:, :, None] - middles[free].T.copy()[:, None]
            np.abs(apart, out=apart)
            apart -= half[:, None, None]
            return np.asarray(np.maximum(apart[0], apart[1]).min(axis=0, initial=24 * unit))

        from_rest, from_own = clearance(rest), clearance(own)
        hides_own = np.where(from_own < 0, 30 * unit, 0)
        score = np.where(from_rest > 2 * gap, from_rest - hides_own, -np.inf)
        if not np.isfinite(score).any():
            return None
        best = free[score >= score.max() - 1]
        return int(best[len(best) // 2])
