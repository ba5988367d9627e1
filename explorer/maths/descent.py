"""Gradient descent on least squares: θ := θ − α∇J(θ), all components at once.

The run is held as a formula (see forecast.py), so a million steps cost no more than ten.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from explorer.maths.arrays import Floats, Steps
from explorer.maths.forecast import Forecast, log_factors
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.objectives.objective import BLOWN_UP, LARGEST, Run

_BLOCK = 4096  # steps
_SEARCH_GRID = np.linspace(0, 1, 257)


class Descent(Run):
    objective: LeastSquares

    def __init__(
        self,
        objective: LeastSquares,
        start: Floats,
        alpha: float,
        iterations: int,
        tolerance: float | None = None,
        error_scale: Floats | None = None,
    ) -> None:
        """`error_scale` is that of convergence.py. Without it, J alone decides convergence."""
        self.objective, self.start, self.alpha = objective, start, alpha
        self._error_scale = np.zeros((len(start), 0)) if error_scale is None else error_scale
        self._heights, self._distances = objective.spectrum.split(start - objective.minimum)
        self.diverged = alpha > objective.alpha_limit and bool(self._heights.any())
        with np.errstate(over="ignore"):
            rates = np.minimum(alpha * objective.spectrum.curvatures, LARGEST)
        self.factors: Floats = 1 - rates  # by which a step multiplies each of the distances
        self._log_factors = np.minimum(log_factors(rates), np.inf if self.diverged else 0)

        self.steps = self._last_before_overflow(iterations) if self.diverged else iterations
        stop = None if tolerance is None else self._stopping_step(tolerance)
        self.stopped_by_test = stop is not None
        self.steps = stop or self.steps

    def thetas(self, steps: Steps) -> Floats:
        return _in_blocks(self._thetas, steps)

    def costs(self, steps: Steps) -> Floats:
        return _in_blocks(lambda block: self.objective.lowest + self.excess(block), steps)

    def _thetas(self, steps: Steps) -> Floats:
        moved = self._exponents(steps)
        np.expm1(moved, out=moved)  # |1 − αλ|ᵏ − 1, exact even where αλ is tiny
        if self.factors[0] < 0:
            overshooting = moved[: np.count_nonzero(self.factors < 0)]
            overshooting[:] = np.where(steps & 1, -2 - overshooting, overshooting)
        thetas = self._distances.T @ moved
        thetas += self.start[:, None]
        return thetas.T

    def excess(self, steps: Steps) -> Floats:
        """J above the lowest J."""
        with np.errstate(over="ignore"):
            heights = self._exponents(steps)
            np.exp(heights, out=heights)
            heights *= self._heights[:, None]
            return np.asarray(np.einsum("ij,ij->j", heights, heights) / 2)

    @cached_property
    def steps_needed(self) -> int | None:
        """The step from which it stays converged, were it to go on; None if it is out of reach."""
        objective, offset = self.objective, self.start - self.objective.minimum
        if self.diverged or not any(self._heights.tolist()):
            return None if self.diverged else 0
        forecast = Forecast(objective.spectrum, offset, objective.allowed_excess, self._error_scale)
        steps = forecast.steps_needed(np.array([self.alpha]))[0]
        return int(steps) if steps < np.inf else None

    def _exponents(self, steps: Steps) -> Floats:
        # Below −300 the result is 0 for all purposes, and subnormal numbers are slow.
        exponents = self._log_factors[:, None] * steps
        return np.minimum(np.maximum(exponents, -300, out=exponents), 700, out=exponents)

    def _last_before_overflow(self, iterations: int) -> int:
        ceiling = min(max(self.cost(0), self.objective.allowed_excess) * BLOWN_UP, LARGEST)
        step = _first_step(lambda steps: self.costs(steps) > ceiling, iterations)
        if step is None:
            return iterations
        return step if self.cost(step) < LARGEST else max(step - 1, 0)

    def _stopping_step(self, tolerance: float) -> int | None:
        """The first step at which J fell by less than the tolerance. A rise never passes."""

        def fall(steps: Steps) -> Floats:  # from each step to the next; it only ever shrinks
            return self.excess(steps) - self.excess(steps + 1)

        step = _first_step(lambda steps: fall(steps) < tolerance, self.steps - 1)
        return None if step is None or fall(np.array([step]))[0] < 0 else step + 1


def _in_blocks(compute: Callable[[Steps], Floats], steps: Steps) -> Floats:
    """Fresh memory for a long run's working arrays would cost more than the arithmetic."""
    first = compute(steps[:_BLOCK])
    if len(steps) <= _BLOCK:
        return first
    whole = np.empty((len(steps), *first.shape[1:]), order="F")
    whole[:_BLOCK] = first
    for start in range(_BLOCK, len(steps), _BLOCK):
        whole[start : start + _BLOCK] = compute(steps[start : start + _BLOCK])
    return whole


def _first_step(passes: Callable[[Steps], NDArray[np.bool_]], last: int) -> int | None:
    """The first of the steps 0 … last to pass a test that, once passed, stays passed."""
    if last < 0:
        return None
    steps = np.minimum(float(last + 1) ** _SEARCH_GRID - 0.5, last).astype(np.int64)
    while (passed := passes(steps)).any():
        index = int(passed.argmax())
        low, high = int(steps[max(index - 1, 0)]), int(steps[index])
        if high - low <= 1:
            return high
        steps = low + ((high - low) * _SEARCH_GRID).astype(np.int64)
        steps[-1] = high
    return None
