"""A run of any optimizer on any cost, taken one step at a time and stored whole."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from explorer import progress
from explorer.errors import InputError
from explorer.maths.arrays import Floats, Steps
from explorer.maths.objectives.objective import BLOWN_UP, LARGEST, Objective, Run
from explorer.maths.optimizers import Named, Optimizer, Settings, State, Update

MOST_NUMBERS = 20_000_000
_SETTLING = 60  # steps for which an arrival must last; about one swing at momentum 0.9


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

        self._batch_size = optimizer.batch_size(objective.rows, settings)
        self.steps_per_epoch = -(-objective.rows // self._batch_size) if objective.rows else 1
        self._shuffled: tuple[int, Steps] | None = None  # the epoch last used, and its order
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

    def costs(self, steps: Steps) -> Floats:
        return self._costs[np.minimum(steps, len(self._costs) - 1)]

    @cached_property
    def arrival(self) -> int | None:
        """The step from which the run is at the minimum to its end, whatever may come later."""
        if self.diverged or not self.objective.attained:
            return None
        away = self._is_away(self._history[:, 0], self._costs)
        return None if away[-1] else int(np.flatnonzero(away).max(initial=-1)) + 1

    @cached_property
    def departure(self) -> int | None:
        """The step, beyond the run's end, at which it would leave the minimum again."""
        if self.arrival is None or not (self.optimizer.remembers or self.steps_per_epoch > 1):
            return None
        last = max(
            self.arrival + _SETTLING, self.steps + self.optimizer.restless_for(self.settings)
        )
        theta, state = self._stored(self.steps)
        with np.errstate(all="ignore"):
            for first in range(self.steps, last, _SETTLING):
                progress.report((first - self.steps) / (last - self.steps))
                block = []
                for step in range(first, min(first + _SETTLING, last)):
                    _, (_, _, state), theta = self._step(step, theta, state)
                    block.append(theta)
                thetas = np.array(block)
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
        if self.steps_per_epoch == 1:
            return None
        epoch, index = divmod(step, self.steps_per_epoch)
        shuffled = self._shuffled
        if shuffled is None or shuffled[0] != epoch:
            random = np.random.default_rng([self.settings.seed, epoch])
            shuffled = self._shuffled = epoch, random.permutation(self.objective.rows)
        return shuffled[1][index * self._batch_size : (index + 1) * self._batch_size]

    def explain(self, step: int) -> Named:
        """The move from this step to the next: g, the rule's own vectors, and the move."""
        theta, state = self._stored(step)
        with np.errstate(all="ignore"):
            g, update, moved = self._step(step, theta, state)
            workings = self.optimizer.workings(update, step + 1, self.settings)
            named = [("g", g), *workings, ("move", moved - theta)]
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
        return g, update, self.objective.with_best_intercept(theta)

    def _descend(self, tolerance: float | None) -> int:
        """Fills the history, a block of steps between checks, and gives the last step stored."""
        longest = min(max(800_000 // max(self.objective.rows, 1), 4), 256)
        done = 0
        theta, state = self._stored(0)
        while done < self.steps:
            first, done = done + 1, min(done + min(max(done, 32), longest), self.steps)
            block: list[Floats] = []
            for step in range(first - 1, done):
                _, (_, _, state), theta = self._step(step, theta, state)
                block.append(theta)
                block += state
            history = self._history[first : done + 1]
            history[:] = np.concatenate(block).reshape(history.shape)
            self._costs[first : done + 1] = self.objective.value(history[:, 0])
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
        excess = self._costs - self.objective.lowest
        if len(excess) < 4:
            return False
        size = max(abs(float(excess[0])), self.objective.typical_cost)
        early, late = excess[: len(excess) // 2].max(), excess[-(len(excess) // 4) :].max()
        growing = late == excess.max() and late > 4 * early
        # An adaptive rule's steps are about α long wherever it is, so it can always come back.
        hopeless = late > 1e4 * size and self.optimizer.plain_alpha(self.alpha, self.settings)
        return bool(hopeless or (growing and late > 100 * size))


def _finite(vector: Floats) -> Floats:
    return np.nan_to_num(vector).clip(-LARGEST, LARGEST)
