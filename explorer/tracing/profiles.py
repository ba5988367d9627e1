"""How far along each of some rays a convex cost reaches a level.

Distances and rises are logarithms here, so a power law is a line. J rises as a power of the
distance: 1 in a cone, 2 in a bowl, and more where classes nearly part.
"""

from collections.abc import Callable

import numpy as np

from explorer.maths.arrays import Floats, Steps

# A rough crossing is checked where its span has a higher power or bulges further, and where it
# lies further into the last span, which may hide a cliff.
_STEEP, _BULGING, _BEYOND = 3, 0.12, 0.1

LogRises = Callable[[Floats, Floats], Floats]  # from directions (k, 2) and distances (..., k)


class Profiles:
    """Samples of each ray, at distances (samples, rays) whose last is its end."""

    def __init__(
        self, log_rises: LogRises, directions: Floats, distances: Floats, scale: Floats, rough: bool
    ) -> None:
        """`scale` is the pixels for a unit of each parameter."""
        self._log_rises, self._directions = log_rises, directions
        self._tolerance = 5e-3 if rough else 2e-4
        self._scale = scale / (0.5 if rough else 0.01)  # in the fewest pixels that matter
        rises = np.maximum.accumulate(log_rises(directions, distances))
        distances, self._inner = np.log(distances), rises[1:-1, None]
        gains = np.maximum(rises[1:] - rises[:-1], 1e-12)
        slopes = np.minimum((distances[1:] - distances[:-1]) / gains, 1)  # no power is below 1
        self.steepest = 1 / float(slopes.min())  # the highest power
        bends = (slopes[1:] - slopes[:-1]) / (gains[1:] + gains[:-1])
        bends = np.concatenate([bends[:1], (bends[1:] + bends[:-1]) / 2, bends[-1:]])
        # For each span between two samples, its ends and a parabola through them.
        spans = distances[:-1], distances[1:], rises[:-1], rises[1:], slopes, bends
        self._spans = np.array(spans).reshape(len(spans), -1)

    def distances(self, levels: Floats, checked: bool) -> Floats:
        """As (levels, rays). Unless `checked`, a span's parabola is trusted where it is gentle."""
        goals, count = np.log(levels)[:, None], len(self._directions)
        span = (self._inner < goals).sum(axis=0) * count + np.arange(count)
        near, far, below, above, slope, bend = self._spans.take(span, axis=1)
        below, above = below - goals, above - goals
        low, high = near - np.maximum(below, 0), np.where(below < 0, far, near)
        bulge = bend * below * above
        found = np.minimum(np.maximum(near - slope * below + bulge, low), high)
        unsure = above >= 0  # the other rays end first
        if not checked:
            onward = found - near
            bulging = np.abs(bulge) * np.exp(onward) > _BULGING
            beyond = (self._inner[-1] < goals) & (onward > _BEYOND)
            unsure &= bulging | beyond | (slope < 1 / _STEEP)
        if unsure.any():
            level, ray = at = unsure.nonzero()
            ends = np.array([near[at], below[at], far[at], above[at]])
            known = np.where(-ends[1] < ends[3], ends[[2, 3, 0, 1]], ends)
            search = np.array([found[at], low[at], high[at], goals[level, 0], *known])
            found[at] = self._close_in(self._directions[ray], search)
        return np.exp(np.where(above < 0, far, found))

    def _close_in(self, directions: Floats, search: Floats) -> Floats:
        """Along hyperbolas, and by bisection wherever that is slow or leaves the bracket.

        The rows of `search` are a guess, its bracket, the goal, and two distances, each with its
        miss; the better one is last.
        """
        found, tolerance = search[0].copy(), self._tolerance
        left: Steps = np.arange(len(directions))
        too_near_to_see = -np.log(np.hypot(*(directions * self._scale).T))
        for _ in range(16):
            guess, low, high, goal, older, older_miss, old, old_miss = search
            miss = self._log_rises(directions[left], np.exp(guess)) - goal
            # No power is below 1, so the distance is never off by more than the rise is.
            low = np.maximum(low, np.minimum(guess, guess - miss))
            high = np.minimum(high, np.maximum(guess, guess - miss))
            better = _root(older, older_miss, old, old_miss, guess, miss)
            good = (low <= better) & (better <= high) & (np.abs(miss) < np.abs(older_miss) / 2)
            found[left] = better = np.where(good, better, (low + high) / 2)
            close = good & (np.abs(miss) < 10 * tolerance)
            going = (high - low > tolerance) & (high > too_near_to_see[left]) & ~close
            if not going.any():
                break
            search = np.array([better, low, high, goal, old, old_miss, guess, miss])[:, going]
            left = left[going]
        return found


def _root(x0: Floats, y0: Floats, x1: Floats, y1: Floats, x2: Floats, y2: Floats) -> Floats:
    """Where the hyperbola through three points meets y = 0; NaN if there is none.

    Unlike a line, it can follow a cliff that levels off.
    """
    with np.errstate(all="ignore"):
        slope = (y1 * (y2 - y0) / (x2 - x0) - y0 * (y2 - y1) / (x2 - x1)) / (y1 - y0)
        return x2 - y2 / slope
