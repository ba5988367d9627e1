"""A run of any optimizer on any cost, taken step by step and stored whole."""

import time
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from explorer import progress
from explorer.errors import InputError
from explorer.maths.arrays import Floats, Steps
from explorer.maths.batches import Batches, between
from explorer.maths.objectives.lasso import Lasso
from explorer.maths.objectives.least_squares import LeastSquares
from explorer.maths.objectives.objective import BLOWN_UP, LARGEST, Objective, Run
from explorer.maths.optimizers import Named, Optimizer, Settings, State, Update
from explorer.maths.recurrence import unroll

MOST_NUMBERS = 20_000_000
_BLOCK = 16_384  # steps
_SETTLING = 60  # steps for which an arrival must last; about one swing at momentum 0.9
_LEAP = 1024  # steps
_MOST_LEAPING = 24  # numbers in θ and the state; with more, a leap is no quicker than its steps
_LARGEST_BATCH = 64  # the same for rows


class SteppedRun(Run):
    """`stable` says whether α is below an exact limit; where it is None, the costs decide.

    `error_scale` is that of convergence.py. Without it, J alone decides convergence.
    """

    def __init__(
        self,
        objective: Objective,
        start: Floats,
        alpha: float,
        iterations: int,
        tolerance: float | None,
        optimizer: Optimizer,
        settings: Settings,
        *,
        stable: bool | None = None,
        error_scale: Floats | None = None,
    ) -> None:
        self.objective, self.start, self.alpha = objective, start, alpha
        self.optimizer, self.settings = optimizer, settings
        self._has_lasso = bool(objective.lasso.any())
        if reason := optimizer.why_not(objective.rows > 0, self._has_lasso):
            raise InputError(reason)
        most = MOST_NUMBERS // (len(start) * (1 + optimizer.remembers) + 1) - 1
        if iterations > most:
            raise InputError(f"{optimizer.label} can keep at most {most:,} steps of this model.")

        rows = objective.rows
        self._batches = Batches(rows, optimizer.batch_size(rows, settings), settings.seed)
        self.steps_per_epoch = self._batches.per_epoch
        # The whole gradient of a quadratic does without a solved θ₀, so that can wait.
        quadratic = isinstance(objective, LeastSquares | Lasso)
        self._solves_later = quadratic and self.steps_per_epoch == 1
        self.diverged, self.left_domain, self.stopped_by_test = stable is False, False, False
        self._error_scale = np.zeros((len(start), 0)) if error_scale is None else error_scale
        self.steps = iterations
        # Left empty, so that a run that ends early never touches the memory for the rest.
        self._history = np.empty((iterations + 1, 1 + optimizer.remembers, len(start)))  # θ, state
        self._costs = np.empty(iterations + 1)
        self._history[0] = 0
        with np.errstate(all="ignore"):
            self._history[0, 0], self._costs[0] = start, objective.value(start)
            if not abs(self._costs[0]) < LARGEST:
                raise InputError("The cost is undefined or too large at the start: move the start.")
            last = self._descend(tolerance)
        if last < iterations:
            self._history = self._history[: last + 1].copy()
            self._costs = self._costs[: last + 1].copy()
        if not stable and self._ends_blowing_up():
            self.diverged, self.left_domain = True, False

    def thetas(self, steps: Steps) -> Floats:
        return self._history[np.minimum(steps, len(self._costs) - 1), 0]

    def extremes(self, stretches: int) -> Steps:
        """The steps of the highest and the lowest J in each of so many stretches."""
        length = -(-self.steps // stretches)
        costs = self._costs[: min(len(self._costs), self.steps + 1) // length * length]
        costs = costs.reshape(-1, length)
        within = np.array([costs.argmin(axis=1), costs.argmax(axis=1)])
        return (within + length * np.arange(len(costs))).ravel()

    def costs(self, steps: Steps) -> Floats:
        return self._costs[np.minimum(steps, len(self._costs) - 1)]

    @cached_property
    def arrival(self) -> int | None:
        """The step from which the run is at the minimum to its end, whatever may come later."""
        if self.diverged or not self.objective.attained:
            return None
        for stop in range(len(self._costs), 0, -_BLOCK):  # from the end, with little memory
            block = slice(max(stop - _BLOCK, 0), stop)
            away = self._is_away(self._history[block, 0], self._costs[block]).nonzero()[0]
            if len(away):
                arrival = block.start + int(away[-1]) + 1
                return int(arrival) if arrival < len(self._costs) else None
        return 0

    @cached_property
    def departure(self) -> int | None:
        """The step, beyond the run's end, at which it would leave the minimum again."""
        if self.arrival is None or not (self.optimizer.remembers or self.steps_per_epoch > 1):
            return None
        last = max(
            self.arrival + _SETTLING, self.steps + self.optimizer.restless_for(self.settings)
        )
        stands = self._history[-1]
        with np.errstate(all="ignore"):
            for first in range(self.steps, last, _SETTLING):
                progress.report((first - self.steps) / (last - self.steps))
                block = self._walk(first, min(first + _SETTLING, last), stands)
                thetas, stands = block[:, 0], block[-1]
                if (away := self._is_away(thetas, self.objective.value(thetas))).any():
                    return first + int(away.argmax()) + 1
        return None

    @property
    def steps_needed(self) -> int | None:
        return self.arrival if self.departure is None else None

    def _is_away(self, thetas: Floats, costs: Floats) -> NDArray[np.bool_]:
        objective = self.objective
        with np.errstate(over="ignore", invalid="ignore"):
            errors = np.abs((thetas - objective.minimum) @ self._error_scale).max(axis=1, initial=0)
        # A run that leaves a surface's box can fall below `lowest`, and that is not arriving.
        return ~((np.abs(costs - objective.lowest) <= objective.allowed_excess) & (errors <= 1))

    def alpha_at(self, step: int) -> float:
        """The α of the move from this step to the next."""
        return self.alpha / (1 + self.settings.decay * step)

    def batch(self, step: int) -> Steps | None:
        """The rows used by the move from this step to the next; None for all of them."""
        return None if self.steps_per_epoch == 1 else self._batches.at(step)

    def explain(self, step: int) -> Named:
        """The move from this step to the next: g, the rule's own vectors, and the move."""
        theta, state = self._stored(step)
        with np.errstate(all="ignore"):
            g, update, moved = self._step(step, theta, state)
            workings = self.optimizer.workings(update, step + 1, self.settings)
            named = [
                ("g", g),
                *workings,
                ("move", self.objective.with_best_intercept(moved) - theta),
            ]
        return [(name, _finite(vector)) for name, vector in named]

    def momentum_move(self, step: int) -> Floats | None:
        """The part of the move from this step to the next that is due to earlier steps."""
        theta, state = self._stored(step)
        with np.errstate(all="ignore"):
            carried = self.optimizer.carried(state, step + 1, self.settings)
            if carried is None:
                return None
            _, (gain, _, _), _ = self._step(step, theta, state)
            return _finite(-self.alpha_at(step) * gain * carried)

    def _stored(self, step: int) -> tuple[Floats, State]:
        theta, *state = self._history[min(step, len(self._history) - 1)]
        return theta, tuple(state)

    def _step(self, step: int, theta: Floats, state: State) -> tuple[Floats, Update, Floats]:
        g = self.objective.gradient(theta, self.batch(step))
        update = self.optimizer.update(g, state, step + 1, self.settings, (self.objective, theta))
        rate = self.alpha_at(step) * update[0]
        theta = theta - rate * update[1]
        if self._has_lasso:  # the proximal step: towards 0, but never past it
            pull = rate * self.objective.lasso
            theta -= np.minimum(np.maximum(theta, -pull), pull)
        return g, update, theta

    def _walk(self, first: int, last: int, stands: Floats) -> Floats:
        """θ and the state after each step, where the run `stands` at the first."""
        theta, state, taken = stands[0], tuple(stands[1:]), []
        for step in range(first, last):
            _, (_, _, state), theta = self._step(step, theta, state)
            if not self._solves_later:
                theta = self.objective.with_best_intercept(theta)
            taken.append(theta)
            taken += state
        block = np.concatenate(taken).reshape(-1, *stands.shape)
        if self._solves_later:
            block[:, 0] = self.objective.with_best_intercept(block[:, 0])
        return block

    def _leap(self, objective: LeastSquares, first: int, last: int, stands: Floats) -> Floats:
        """The same for a linear rule on least squares, where each step is a matrix.

        The rule itself gives the matrix: one row from a unit of each number in θ and the state,
        and one from the gradient here. θ counts from here, so that small moves keep their digits.
        """
        theta, size = stands[0], stands.size
        if self.steps_per_epoch == 1:
            gradients, hessians = objective.gradient(theta), objective.hessian(theta)
        else:
            gradients, hessians = objective.on_batches(theta, between(self._batches, first, last))
        moves, *state = np.eye(size + 1, size).reshape(size + 1, *stands.shape).swapaxes(0, 1)
        g = moves @ hessians
        g[..., -1, :] = gradients
        gain, direction, after = self.optimizer.update(
            g, tuple(state), first + 1, self.settings, (objective, theta)
        )
        steps = range(first, last) if self.settings.decay else [first]  # or one α serves for all
        alphas = np.array([self.alpha_at(step) for step in steps])
        moved = moves - alphas[:, None, None] * gain * direction
        maps = np.zeros((len(moved), size + 1, size + 1))
        maps[..., :-1], maps[:, -1, -1] = np.dstack(np.broadcast_arrays(moved, *after)), 1
        here = np.concatenate([0 * theta, *stands[1:], [1]])
        terms = unroll(here, np.broadcast_to(maps, (last - first, size + 1, size + 1)))
        block = terms[:, :-1].reshape(-1, *stands.shape)
        block[:, 0] = objective.with_best_intercept(theta + block[:, 0])
        return block

    def _next_block(self, done: int) -> Floats:
        """As many steps as are worth taking between two checks."""
        objective, stands = self.objective, self._history[done]
        few_rows = self.steps_per_epoch == 1 or self._batches.size <= _LARGEST_BATCH
        small = few_rows and stands.size <= _MOST_LEAPING
        if small and self.optimizer.linear and isinstance(objective, LeastSquares):
            block = self._leap(objective, done, min(done + _LEAP, self.steps), stands)
            # A product of many matrices can overflow before θ does.
            if finite := np.isfinite(block).all(axis=(1, 2)).cumprod().sum():
                return block[:finite]
        rows_read = 1 if self._solves_later else max(objective.rows, 1)
        fewest = 6 if self.optimizer.uses_hessian and self._solves_later else 32  # it soon stands
        count = min(max(done // 4, fewest), max(800_000 // rows_read, 4), 256)
        return self._walk(done, min(done + count, self.steps), stands)

    def _descend(self, tolerance: float | None) -> int:
        """Fills the history, and gives the last step stored."""
        done = 0
        while done < self.steps:
            began = time.perf_counter()
            history = self._next_block(done)
            first, done = done + 1, done + len(history)
            self._history[first : done + 1] = history
            self._costs[first : done + 1] = self.objective.value(history[:, 0])
            pace = (time.perf_counter() - began) / len(history)
            self.pace = min(self.pace or pace, pace)
            if self._end_within(first, done, tolerance):
                return self.steps
            if self.steps_per_epoch == 1 and (history[-1] == self._history[done - 1]).all():
                return done
            progress.report(done / self.steps)
        if self.objective.rows == 0:
            self._back_out_of_undefined_slope()
        return self.steps

    def _end_within(self, first: int, last: int, tolerance: float | None) -> bool:
        """Shortens the run if one of these steps fails or passes the stopping test."""
        costs, history = self._costs[first : last + 1], self._history[first : last + 1]
        size = max(abs(float(self._costs[0])), self.objective.typical_cost)
        good = np.abs(costs) < min(size * BLOWN_UP, LARGEST)
        good &= np.abs(history).max(axis=(1, 2)) < LARGEST
        failed = None if good.all() else int(good.argmin())
        last_good = last if failed is None else first + failed - 1

        if tolerance is not None and not self.diverged:
            epoch = self.steps_per_epoch
            ends = np.arange(first + -first % epoch, last_good + 1, epoch)
            falls = self._costs[ends - epoch] - self._costs[ends]
            if (passed := (falls >= 0) & (falls < tolerance)).any():
                self.steps, self.stopped_by_test = int(ends[passed.argmax()]), True
                return True
        if failed is None:
            return False
        self.steps = last_good
        overflowed = (np.abs(history[failed]) > BLOWN_UP).any()
        if np.isnan(costs[failed]) and not overflowed and self.objective.rows == 0:
            self.left_domain = True
            self._back_out_of_undefined_slope()
        else:
            self.diverged = True
        return True

    def _back_out_of_undefined_slope(self) -> None:
        if np.isnan(self.objective.gradient(self._history[self.steps, 0])).any():
            self.steps, self.left_domain = max(self.steps - 1, 0), True

    def _ends_blowing_up(self) -> bool:
        """J is far above its start, and higher than ever or beyond all hope."""
        if len(self._costs) < 4 or self._costs.argmax() == 0:
            return False
        excess = self._costs - self.objective.lowest
        size = max(abs(float(excess[0])), self.objective.typical_cost)
        early, late = excess[: len(excess) // 2].max(), excess[-(len(excess) // 4) :].max()
        growing = late == excess.max() and late > 4 * early
        # An adaptive rule's steps are about α long wherever it is, so it can always come back.
        hopeless = late > 1e4 * size and self.optimizer.plain_alpha(self.alpha, self.settings)
        return bool(hopeless or (growing and late > 100 * size))


def _finite(vector: Floats) -> Floats:
    return np.nan_to_num(vector).clip(-LARGEST, LARGEST)
