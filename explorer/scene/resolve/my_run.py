"""The user's own run: which mistake, if any, reproduces its numbers."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product, starmap
from math import isclose

import numpy as np

from explorer.caching import remembered
from explorer.errors import InputError
from explorer.maths.arrays import Floats, Steps
from explorer.maths.objectives.objective import Run
from explorer.maths.run_matching import Recording, rounding
from explorer.scene.resolve.mistakes import (
    Guess,
    Kind,
    guesses,
    in_integers,
    plain,
    unscaled,
    usual_scalings,
)
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.resolve.strides import Match, first_match, respaced, spaced_at, spaced_fit
from explorer.tables.history import History, history_of

_NO_INTERCEPT = "no intercept"  # names the zeros that stand in for a θ₀ that was not recorded
_ROUND_RATES = tuple(float(f"{lead}e{power}") for power in range(-9, 2) for lead in (1, 2, 3, 5))
_EXPLODED = 1e20  # a θ this large, just before rows that overflowed, is no measurement


@dataclass(frozen=True, eq=False)
class Finding:
    kind: Kind
    cost: ScaledCost  # of the right run
    meant_alpha: float
    alpha: float  # of the plain steps, or the mistaken ones, that reproduce the run
    recording: Recording
    guess: Guess
    first_difference: int | None  # the row at which it leaves a right run from the same start
    intercept_last: bool
    intercept_missing: bool
    stride: int  # the steps from row to row, where only the numbers tell
    cost_factor: float | None  # its own J against ours, if it lists one; 0 if they are unrelated
    cost_lost_at: int | None  # the first step at which it lists a J that is not finite

    @property
    def first_step(self) -> int | None:
        row = self.first_difference
        return None if row is None else int(self.recording.steps[row])

    @property
    def original_thetas(self) -> Floats:
        """The models (k, n) that its rows stand for, in the original units."""
        return self.guess.cost.scaling.to_original(
            unscaled(self.recording.thetas, self.guess.target)
        )

    @property
    def alpha_if_summed(self) -> float | None:
        """The α that was meant if 1/m is missing, where that is the likelier α of the two."""
        objective = self.guess.cost.objective
        if self.alpha in _ROUND_RATES and self.alpha < objective.alpha_limit:
            return None
        return next((a for a in _ROUND_RATES if isclose(a * objective.rows, self.alpha)), None)

    def right_step(self) -> tuple[Floats, Floats]:
        """θ and its gradient in the right run, just before the first difference."""
        objective, theta = self.cost.objective, self.recording.thetas[0]
        for _ in range((self.first_step or 1) - 1):
            theta = theta - self.meant_alpha * objective.gradient(theta)
        return theta, objective.gradient(theta)


class RecordedRun(Run):
    """The user's run in a plot's units. Between recorded steps it stays where it was."""

    stopped_by_test = False

    def __init__(self, finding: Finding, cost: ScaledCost) -> None:
        self.objective, self.alpha = cost.objective, finding.alpha
        self._steps = finding.recording.steps
        self._thetas = cost.scaling.from_original(finding.original_thetas)
        with np.errstate(over="ignore"):
            self._costs = cost.objective.value(self._thetas).clip(max=1e300)
        self.start, self.steps = self._thetas[0], int(self._steps[-1])
        self.diverged = bool(
            self._costs[-1] > 100 * max(self._costs[0], cost.objective.typical_cost)
        )

    def thetas(self, steps: Steps) -> Floats:
        return self._thetas[self._rows(steps)]

    def costs(self, steps: Steps) -> Floats:
        return self._costs[self._rows(steps)]

    def latest_known(self, steps: Steps) -> Steps:
        return self._steps[self._rows(steps)]

    def _rows(self, steps: Steps) -> Steps:
        return self._steps.searchsorted(steps, "right") - 1

    @property
    def steps_needed(self) -> None:
        return None


@remembered(2)
def finding_for(history: History, cost: ScaledCost, alpha: float) -> Finding:
    """Each guess is tried on every row: at the α that was meant, and then at any other."""
    recordings = _recordings(history, cost)
    given, right = recordings.orders[0], plain(cost.objective)

    def without_rule(kind: Kind) -> Match:
        return Match(Guess(kind, right, cost), alpha, given)

    guess, rate, recording = (
        (_stands_still(given.thetas) and without_rule("same_rows"))
        or _at_meant_rate(recordings, cost, alpha)
        or (recordings.fitted and respaced(recordings.fitted, recordings.orders, cost, alpha))
        or (_stands_still(given.thetas[1:], 3) and without_rule("same_rows"))
        or spaced_at(recordings.orders, Guess("agrees", right, cost), alpha)
        or recordings.spaced_and_fitted
        or without_rule("unknown")
    )
    return Finding(
        guess.kind,
        cost,
        alpha,
        rate,
        recording,
        guess,
        first_difference=None
        if guess.kind == "agrees"
        else recording.first_difference(right, alpha),
        intercept_last=recording.thetas is not given.thetas,
        intercept_missing=_NO_INTERCEPT in history.names,
        stride=int(np.diff(recording.steps).max()) if recording.steps is not given.steps else 1,
        cost_factor=_cost_factor(recordings.costs, recording, guess),
        cost_lost_at=_cost_lost_at(recordings.costs, recording),
    )


def as_recorded(history: History, cost: ScaledCost) -> History:
    """With a θ in each row, and a θ₀ in each θ, if only then some descent reproduces it."""
    parameters = len(cost.objective.minimum)

    def kind_of(reading: History) -> Kind | None:
        with suppress(InputError):
            if len(reading.rows) > 2 and (match := _recordings(reading, cost).fitted):
                return match.guess.kind
        return None

    if not history.values or kind_of(history):
        return history
    rows = history.rows
    if len(rows) <= parameters + 3 and kind_of(turned := history_of(rows.T, path=history.path)):
        return turned
    if cost.scaling.intercept and parameters > 1:
        with suppress(InputError):
            steps, weights, costs = history.columns(parameters - 1)
            columns = [steps, np.zeros(len(steps)), *weights.T, *([] if costs is None else [costs])]
            names = ("step", _NO_INTERCEPT, *("w",) * (parameters - 1), "J")[: len(columns)]
            padded = history_of(np.column_stack(columns), names, history.path)
            if kind_of(padded) == "intercept_stuck":
                return padded
    return history


def looks_like_run(history: History, cost: ScaledCost) -> bool:
    """Whether unlabelled rows are steps of some descent, and not examples.

    Any descent on least squares, however mistaken, is one affine map applied again and again.
    """
    thetas = history.columns(len(cost.objective.minimum)).thetas[:200]
    recordings = _recordings(history, cost)
    if _stands_still(thetas[1:], 3) or (recordings.fitted and len(thetas) > 2):
        return True
    if None in history.values[-len(history.names) :] and np.abs(thetas[-1]).max() > _EXPLODED:
        return True
    if len(thetas) > 2 * thetas.shape[1] + 3:
        thetas = thetas[1:]  # the first gap may be shorter
    before = np.column_stack([np.ones(len(thetas) - 1), thetas[:-1]])
    moves = np.diff(thetas, axis=0)
    if len(moves) < 2 * before.shape[1] or not moves.any():  # too few to show the map
        return recordings.spaced_and_fitted is not None
    units = np.abs(before).max(axis=0).clip(1e-300)
    left = moves - before / units @ np.linalg.lstsq(before / units, moves)[0]
    explained = np.abs(left).max(axis=0) <= 0.02 * np.abs(moves).max(axis=0)
    return bool(explained.all() and (np.ptp(moves, axis=0) > 0).any())


@dataclass(frozen=True, eq=False)
class _Recordings:
    orders: list[Recording]  # as given, and with its last column as the intercept
    costs: Floats | None
    cost: ScaledCost

    @cached_property
    def fitted(self) -> Match | None:
        return _at_any_rate(self.orders, self.cost)

    @cached_property
    def spaced_and_fitted(self) -> Match | None:
        return spaced_fit(self.orders, self.cost, usual_scalings(self.cost))


@remembered(3)
def _recordings(history: History, cost: ScaledCost) -> _Recordings:
    steps, thetas, costs = history.columns(len(cost.objective.minimum))
    orders = [thetas, np.roll(thetas, 1, axis=1)] if cost.scaling.intercept else [thetas]
    return _Recordings([Recording(steps, each) for each in orders], costs, cost)


def _stands_still(thetas: Floats, fewest: int = 2) -> bool:
    return len(thetas) >= fewest and not np.ptp(thetas, axis=0).any()


def _at_meant_rate(recordings: _Recordings, cost: ScaledCost, alpha: float) -> Match | None:
    rows, twice = cost.objective.rows, 2.0 if cost.model.factor == 1 else 0.5
    factors: list[tuple[Kind, float]] = [("agrees", 1), ("factor_two", twice)]
    factors += [("no_mean", rows), ("no_mean", rows * twice)]
    tried = [(Guess(kind, plain(cost.objective), cost), alpha * each) for kind, each in factors]
    tried += [(guess, alpha) for guess in (*guesses(cost).each, in_integers(cost))]
    return first_match(Match(*each, order) for order in recordings.orders for each in tried)


def _at_any_rate(orders: list[Recording], cost: ScaledCost) -> Match | None:
    for recording in orders:
        for guess in (Guess("other_alpha", plain(cost.objective), cost), *guesses(cost).each):
            if (alpha := recording.fitted_alpha(guess.rule)) is not None:
                return Match(guess, alpha, recording)
    if (orders[0].thetas % 1).any() or _stands_still(orders[0].thetas):
        return None
    # Truncation has no slope along which to fit α.
    cut = map(in_integers, usual_scalings(cost))
    return first_match(starmap(Match, product(cut, _ROUND_RATES, orders)))


def _cost_lost_at(costs: Floats | None, recording: Recording) -> int | None:
    """The first row does not count, since code may list no J before its first step."""
    if costs is None:
        return None
    lost = recording.steps[1:][np.isnan(costs[1:])]
    return int(lost[0]) if len(lost) else None


def _cost_factor(costs: Floats | None, recording: Recording, guess: Guess) -> float | None:
    """The J that a row lists may be that of its θ, or of the one before."""
    if costs is None or (np.diff(recording.steps) > 1).any():
        return None
    objective, thetas = guess.cost.objective, unscaled(recording.thetas[:200], guess.target)
    with np.errstate(all="ignore"):
        ours, theirs = objective.value(thetas) / guess.target[1] ** 2, costs[:200]
        slopes = np.abs([objective.gradient(theta) for theta in thetas]) / guess.target[1]
        doubt = (slopes * recording.slack[:200]).sum(axis=1) + 1e-3 * ours
        printed, count = rounding(np.nan_to_num(theirs)[:, None])[:, 0], len(ours)
        for factor in (1, 2, 0.5, objective.rows, 2 * objective.rows):
            for mine, listed in ((slice(None), slice(None)), (slice(count - 1), slice(1, None))):
                off = np.abs(theirs[listed] - factor * ours[mine])
                if not (off > factor * doubt[mine] + printed[listed]).any():  # NaN passes
                    return float(factor)
    return 0.0
