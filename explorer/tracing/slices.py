"""A convex cost over two parameters, with the others held: in general, and in two faster forms."""

from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from explorer.maths.arrays import Floats, Steps
from explorer.maths.curvature import newton_direction
from explorer.maths.objectives.log_loss import best_offsets, loss_curvature, row_losses, sigmoid
from explorer.maths.objectives.logistic import Logistic
from explorer.maths.objectives.solved_intercept import SolvedIntercept
from explorer.maths.plane import Plane
from explorer.tracing.stand_in_rows import stand_in_rows

_ROUGH_ROWS, _SHARP_ROWS = 600, 2500  # beyond these, weighted rows stand in
_ROUGH_SAMPLE, _SHARP_SAMPLE = 12_000, 250_000  # and beyond these, they stand for a random sample
_MARGINS_AT_ONCE = 80_000  # few enough for the processor's cache
_QUADRATIC_WITHIN = 1e-3  # of a margin; nearer than this, subtracting losses gives mostly noise
_BOTH = np.ones(2)
_SIGNS = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
_SHARES = 0.5 ** np.array([0, 1, 2, 4, 7, 11, 16])[:, None]


class Spot(NamedTuple):
    """A point, with a value and the derivatives there of all of J but the lasso penalty."""

    point: Floats
    value: float  # but for a constant, or whatever part the slice has no formula for
    gradient: Floats
    hessian: Floats


class ConvexSlice:
    """J over a plane's two parameters, through θ. A `rough` one may trade accuracy for speed."""

    def __init__(self, plane: Plane, theta: Floats, rough: bool) -> None:
        self.plane, self.theta, self.rough = plane, theta, rough
        self._held = theta.clip(-1e100, 1e100) if plane.held else plane.objective.minimum
        self._lasso = plane.objective.lasso[plane.axes]
        self.has_lasso = bool(self._lasso.any())

    def spot(self, point: Floats) -> Spot:
        objective, axes = self.plane.objective, self.plane.axes
        theta = self.plane.theta_at(point, self._held)
        hessian = objective.hessian(theta)[np.ix_(axes, axes)]
        return Spot(point, float(self._smooth(point)), objective.gradient(theta)[axes], hessian)

    def rise(self, spot: Spot, offsets: Floats) -> Floats:
        """How much higher J is at offsets (k, 2) from a spot than on it."""
        rises = self._smooth_rise(spot, offsets)
        if self.has_lasso:  # |point + offset| − |point|, without cancellation
            point, size = spot.point, np.abs(spot.point)
            rises += np.maximum(offsets + (point - size), -offsets - (point + size)) @ self._lasso
        return rises

    def lowest(self, low: Floats, high: Floats, guesses: Floats) -> Spot:
        """The lowest spot in a box, by Newton's method. The guesses (k, 2) come best first."""
        objective, best = self.plane.objective, self.plane.objective.minimum[self.plane.axes]
        if objective.attained and not self.plane.held and ((low < best) & (best < high)).all():
            return self.spot(best)
        if not (objective.attained or self.plane.held) and best.all():  # J falls on, to the edge
            guesses = np.vstack([best * np.maximum(low / best, high / best).min(), guesses])
        guesses = guesses.clip(low, high)
        spot = self.spot(guesses[0])
        for _ in range(40):
            step = _newton_step(spot, self._lasso, low, high)
            if (share := (np.abs(step) / (high - low)).max()) < (1e-3 if self.rough else 1e-6):
                return self.spot(spot.point + step) if share > 1e-9 else spot
            tried, guesses = np.vstack([_SHARES * step, guesses[1:] - spot.point]), guesses[:1]
            rises = self.rise(spot, tried)
            if not rises.min() < 0:
                break
            spot = self.spot(spot.point + tried[rises.argmin()])
        return spot

    def drift(self, spot: Spot) -> Floats:
        """How far (held, 2) the contours near a spot move for a unit of each held parameter."""
        plane = self.plane
        hessian = plane.objective.hessian(plane.theta_at(spot.point, self._held))[:, plane.axes]
        free = np.abs(spot.gradient) >= 0.99 * self._lasso  # lasso keeps the others at 0
        return -newton_direction(hessian[plane.axes] * np.outer(free, free), hessian[plane.held])

    def _smooth_rise(self, spot: Spot, offsets: Floats) -> Floats:
        rises = self._smooth(spot.point + offsets) - spot.value
        is_rounding = np.abs(rises) < 1e-9 * abs(spot.value)
        return np.where(is_rounding, _quadratic(offsets, spot.gradient, spot.hessian), rises)

    def _smooth(self, points: Floats) -> Floats:
        return self.plane.value(points, self._held) - np.abs(points) @ self._lasso


class QuadraticSlice(ConvexSlice):
    """Least squares with lasso: everything has a formula."""

    def __init__(self, plane: Plane, theta: Floats, rough: bool) -> None:
        super().__init__(plane, theta, rough)
        self._slope = plane.objective.gradient(self._held)[plane.axes]
        self._anchor, self._bend = self._held[plane.axes], plane.root.T @ plane.root

    def spot(self, point: Floats) -> Spot:
        return Spot(point, 0.0, self._slope + self._bend @ (point - self._anchor), self._bend)

    def lowest(self, low: Floats, high: Floats, guesses: Floats) -> Spot:
        spot = self.spot(self.plane.objective.minimum[self.plane.axes].clip(low, high))
        return self.spot(spot.point + _newton_step(spot, self._lasso, low, high))

    def distances(self, spot: Spot, directions: Floats, rises: Floats) -> Floats:
        """How far (rises, rays) each direction leads from the lowest spot to a rise.

        |θ| is the larger of θ and −θ, so J is the largest of four parabolas, and the first to
        reach the rise decides.
        """
        pulls = _SIGNS * self._lasso
        bend = ((directions @ spot.hessian) * directions).dot(_BOTH)
        slope = ((spot.gradient + pulls) @ directions.T)[:, None]
        gain = (rises + ((np.abs(spot.point) - _SIGNS * spot.point) @ self._lasso)[:, None])[
            ..., None
        ]
        root = np.sqrt(slope**2 + 2 * np.maximum(bend, 0) * gain)
        with np.errstate(over="ignore"):
            return (2 * gain / np.maximum(slope + root, 1e-300)).min(axis=0)

    def _smooth_rise(self, spot: Spot, offsets: Floats) -> Floats:
        return _quadratic(offsets, spot.gradient, spot.hessian)


class _Table(NamedTuple):
    """The rows in one precision. Single is four times faster."""

    basis: Floats  # (3, m) spans their margins or, where θ₀ is solved, their scores
    signs: Floats
    weights: Floats


class LogLossSlice(ConvexSlice):
    """A weighted log loss plus a quadratic. A few weighted rows stand in for very many."""

    def __init__(self, plane: Plane, theta: Floats, rough: bool) -> None:
        super().__init__(plane, theta, rough)
        objective, axes, theta = plane.objective, plane.axes, self._held
        self._solves = objective.intercept_slope is not None
        whole = objective.whole if isinstance(objective, SolvedIntercept) else objective
        assert isinstance(whole, Logistic)
        self._anchor, self._bend = theta[axes], np.diag(whole.ridge[axes])
        self._slope = self._bend @ self._anchor
        count, signed, self._signs = whole.rows, whole.signed, whole.signs
        if count > (most := _ROUGH_SAMPLE if rough else _SHARP_SAMPLE):
            signed, self._signs = (
                each.take(_sample(count, most), -1) for each in (signed, whole.signs)
            )
        held = theta.copy()
        held[axes] = 0
        self._rows = np.concatenate([signed[axes], held.dot(signed)[None]])
        if isinstance(objective, SolvedIntercept):  # then little is left to solve
            follows = objective.guide[axes]
            self._rows += np.append(follows, -follows.dot(self._anchor))[:, None] * self._signs
        many = count > (_ROUGH_ROWS if rough else _SHARP_ROWS)
        if many:
            self._stand_in(objective.minimum @ signed, 3 if rough else 6)
        else:
            self._weights = np.full(count, 1 / count)
        self._share_of_ones = float(self._weights.dot(self._signs > 0))
        # On orthonormal axes nothing cancels in a thin valley, so single precision will do.
        basis, self._triangle = np.linalg.qr((self._rows * self._signs**self._solves).T)
        self._double = _Table(np.ascontiguousarray(basis.T), self._signs, self._weights)
        self._single = _Table._make(each.astype(np.float32) for each in self._double)
        if many:  # a tilt makes the gradient exact at θ, so a converged run is central at any zoom
            self._slope += objective.gradient(theta)[axes] - self.spot(self._anchor).gradient

    def spot(self, point: Floats) -> Spot:
        gradient, shown = self._slope + self._bend @ (point - self._anchor), self._rows[:2]
        margins = self._margins(point[None], self._double)[0]
        curvatures = loss_curvature(margins) * self._weights
        if self._solves:  # θ₀ takes up the mean, so only the spread about it curves J
            mean = shown @ (self._signs * curvatures) / curvatures.sum()
            spread = shown - mean[:, None] * self._signs
        else:
            spread = shown
        gradient -= spread @ (sigmoid(-margins) * self._weights)
        hessian = self._bend + (spread * curvatures) @ spread.T
        return Spot(point, float(row_losses(margins) @ self._weights), gradient, hessian)

    def _stand_in(self, margins: Floats, cuts: int) -> None:
        """A solved θ₀ moves the two classes' margins in opposite ways, so they are kept apart."""
        groups = [self._signs > 0, self._signs < 0] if self._solves else [self._signs != 0]
        groups = [group for group in groups if group.any()]
        found = [stand_in_rows(self._rows[:, group], margins[group], cuts) for group in groups]
        self._rows = np.hstack([rows for rows, _ in found])
        self._weights = np.hstack([w * g.mean() for g, (_, w) in zip(groups, found, strict=True)])
        self._signs = np.repeat([self._signs[g][0] for g in groups], [len(w) for _, w in found])

    @cached_property
    def _longest(self) -> Floats:
        """The most that a unit of each shown parameter adds to a margin."""
        return np.abs(self._rows[:2]).max(axis=1)

    def _margins(self, points: Floats, table: _Table) -> Floats:
        places = points.dot(self._triangle[:, :2].T) + self._triangle[:, 2]
        scores: Floats = places.astype(table.basis.dtype) @ table.basis
        if self._solves:
            scores += best_offsets(scores, self._share_of_ones, table.weights)[:, None]
            scores *= table.signs
        return scores

    def _smooth_rise(self, spot: Spot, offsets: Floats) -> Floats:
        moved = float(np.abs(offsets).dot(self._longest).max(initial=0))
        if moved < _QUADRATIC_WITHIN:
            return _quadratic(offsets, spot.gradient, spot.hessian)
        table = self._single if self.rough and 0.3 < moved < 1e20 else self._double
        points = spot.point + offsets
        rises, size = np.empty(len(points)), _MARGINS_AT_ONCE // len(table.weights) + 1
        for first in range(0, len(points), size):
            margins = self._margins(points[first : first + size], table)
            rises[first : first + size] = row_losses(margins).dot(table.weights)
        if self._bend.any() or self._slope.any():
            slope = self._slope + self._bend.dot(spot.point - self._anchor)
            rises += _quadratic(offsets, slope, self._bend)
        return rises - spot.value


def _quadratic(offsets: Floats, gradient: Floats, hessian: Floats) -> Floats:
    return ((offsets @ (hessian / 2) + gradient) * offsets).dot(_BOTH)


@lru_cache(maxsize=2)
def _sample(count: int, size: int) -> Steps:
    return np.sort(np.random.default_rng(0).choice(count, size, replace=False))


def _newton_step(spot: Spot, lasso: Floats, low: Floats, high: Floats) -> Floats:
    """To the minimum in the box of the quadratic plus lasso: on an edge, an axis, or between."""
    size = high - low
    gradient, hessian, pull = (
        spot.gradient * size,
        spot.hessian * size * size[:, None],
        lasso * size,
    )
    scale = max(np.abs(gradient).max(), hessian.max(), pull.max(), 1e-300)
    g, h, pulls = (gradient / scale).tolist(), (hessian / scale).tolist(), (pull / scale).tolist()
    lows, highs, zeros = ((np.array([low, high, (0, 0)]) - spot.point) / size).tolist()
    for i in (0, 1):  # so that a trough has a lowest point
        h[i][i] = h[i][i] * (1 + 1e-13) + 1e-30

    steps = [[0.0, 0.0]]
    for i, j in ((0, 1), (1, 0)):
        for fixed in (lows[i], highs[i], *zeros[i : i + (pulls[i] > 0)]):
            free, reach = -(g[j] + h[i][j] * fixed) / h[j][j], pulls[j] / h[j][j]
            free = min(max(zeros[j], free - reach), free + reach)
            steps.append([fixed, free] if j else [free, fixed])
    determinant = max(h[0][0] * h[1][1] - h[0][1] ** 2, 1e-100)
    for x, y in product(*({g[i] - pulls[i], g[i] + pulls[i]} for i in (0, 1))):
        steps.append(
            [(h[0][1] * y - h[1][1] * x) / determinant, (h[0][1] * x - h[0][0] * y) / determinant]
        )
    tried = np.array(steps).clip(lows, highs)
    here = -np.array(zeros)
    penalties = np.maximum(tried + (here - np.abs(here)), -tried - (here + np.abs(here))) @ pulls
    return tried[(((tried @ h / 2 + g) * tried).sum(axis=1) + penalties).argmin()] * size
