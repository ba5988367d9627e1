"""The low points of a formula in a box: found on a grid, then polished all at once."""

import numpy as np
from numpy.typing import NDArray

from explorer.maths.arrays import Floats
from explorer.maths.formula.evaluation import Formula

_MOST_MINIMA = 64
_ANGLES = np.arange(16) * np.pi / 8
# Every way from a point, by the number of variables.
_RINGS = {
    1: np.array([[1.0], [-1.0]]),
    2: np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]).round(15),
}
_SHARES = np.array([1, 0.5, *0.25 ** np.arange(1, 22)])
_LONGEST_MOVE = 0.03  # of the box, so that polishing stays in its own valley


def arguments(points: Floats) -> list[Floats | float]:
    """Points (..., n) as a formula's x and y. With one variable, y is not used."""
    if points.ndim == 1:
        return [*points.tolist(), 0.0][:2]
    return [points[..., 0], points[..., 1] if points.shape[-1] == 2 else 0.0]


def gradients(formula: Formula, points: Floats) -> Floats:
    return formula.gradient(*arguments(points))[..., : points.shape[-1]]


def hessians(formula: Formula, points: Floats) -> Floats:
    count = points.shape[-1]
    return formula.hessian(*arguments(points))[..., :count, :count]


def heights(formula: Formula, points: Floats) -> Floats:
    """f at points (..., n); inf where it is undefined or out of range, so never the lowest."""
    values = formula.value(*arguments(points))
    return np.where(np.abs(values) < 1e300, values, np.inf)


def grid_minima(grid: Floats, values: Floats) -> Floats:
    """The lowest grid points with no lower neighbour. Of equals, the most central come first."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(values, 1, "edge"), (3,) * values.ndim)
    low = np.isfinite(values) & (values <= around.min(axis=tuple(range(-values.ndim, 0))))
    off_centre = np.abs(grid[low] - grid.reshape(-1, values.ndim).mean(axis=0)).sum(axis=1)
    return grid[low][np.lexsort((off_centre, values[low]))[:_MOST_MINIMA]]


def polish(formula: Formula, points: Floats, low: Floats, high: Floats) -> Floats:
    """Moves each point down to its minimum in the box.

    Each round takes the best of many lengths of Newton's step, and of the compass directions,
    which cope with corners and edges.
    """
    points, size = points.copy(), high - low
    compass = _RINGS[len(size)][:: len(size)] * size * _LONGEST_MOVE / 4
    moving = np.arange(len(points))
    for _ in range(100):
        here = points[moving]
        newton = _downhill_newton(formula, here, size)[:, None]
        moves = np.concatenate(
            [newton, np.broadcast_to(compass, (len(here), *compass.shape))], axis=1
        )
        moves = (moves[:, :, None] * _SHARES[:, None]).reshape(len(here), -1, len(size))
        trials = (here[:, None] + moves).clip(low, high)
        values = heights(formula, trials)
        fell = values.min(axis=1) < heights(formula, here)
        best = trials[np.arange(len(here)), values.argmin(axis=1)]
        points[moving[fell]] = best[fell]
        moving = moving[fell & (np.abs(best - here) > 1e-14 * size).any(axis=1)]
        if not len(moving):
            break
    return points


def still_falling(formula: Formula, points: Floats, size: Floats, noise: float) -> NDArray[np.bool]:
    """Whether f is lower right beside each point, inside the box or not."""
    beside = heights(formula, points[:, None] + 1e-4 * size * _RINGS[len(size)]).min(axis=1)
    return beside < heights(formula, points) - noise


def bottomless(formula: Formula, points: Floats, size: Floats, noise: float) -> NDArray[np.bool]:
    """Whether f falls about as much again each time one comes 1,000 times closer, as ln r does."""
    radii = np.array([1e-3, 1e-6, 1e-9])[:, None, None, None]
    rings = heights(formula, points[:, None] + radii * size * _RINGS[len(size)])
    # Low, but not along a line of poles.
    far, near, nearest = np.sort(rings, axis=2)[:, :, rings.shape[2] // 8]
    with np.errstate(invalid="ignore"):
        return near - nearest > np.maximum((far - near) / 2, 1e6 * noise)


def fades(formula: Formula, point: Floats, size: Floats, noise: float) -> bool:
    """Whether f only looks level here because its fall has faded into rounding, as eˣ's does.

    Then it never rises on one side, and on the other it rises through a long, faint stretch,
    which the foot of a hinge lacks.
    """
    bend = np.nan_to_num(hessians(formula, point), posinf=0, neginf=0)
    inward = point / (np.linalg.norm(point) or 1)
    ways = np.vstack([np.linalg.eigh(bend)[1].T, inward]) * size.max()
    along = np.linspace(0, 1, 1001)[1:, None, None, None] * [[[1]], [[-1]]]
    rises = heights(formula, point + along * ways) - heights(formula, point)
    level = (rises <= noise).all(axis=0)
    faint = np.count_nonzero((rises > noise) & (rises < 1e4 * noise), axis=0) > 1
    return bool((level & faint[::-1]).any())


def _downhill_newton(formula: Formula, points: Floats, size: Floats) -> Floats:
    """Newton's step with every curvature taken as positive; 0 where it is undefined."""
    with np.errstate(all="ignore"):
        slopes = gradients(formula, points) * size
        bends = hessians(formula, points) * size * size[:, None]
        curvatures, axes = np.linalg.eigh(np.nan_to_num(bends, posinf=0, neginf=0))
        curvatures = np.abs(curvatures)
        curvatures += 1e-14 * curvatures.max(axis=1, keepdims=True) + 1e-100
        steps = -np.einsum("kij,kj->ki", axes, np.einsum("ki,kij->kj", slopes, axes) / curvatures)
        steps /= np.maximum(np.abs(steps).max(axis=1, keepdims=True) / _LONGEST_MOVE, 1)
        return np.nan_to_num(steps) * size
