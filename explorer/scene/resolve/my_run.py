"""The user's own run: which mistake, if any, reproduces its numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from explorer.caching import remembered
from explorer.maths.arrays import Floats, Steps
from explorer.maths.objectives.objective import Objective, Run
from explorer.maths.run_matching import Recording, Rule, rounding
from explorer.maths.scaling import METHODS
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.tables.history import History

Kind = Literal[
    "agrees",
    "no_mean",
    "factor_two",
    "uphill",
    "one_at_a_time",
    "intercept_stuck",
    "other_scaling",
    "other_alpha",
    "unknown",
]
_WITH_TARGET = ("zscore", "zscore-sample", "minmax")  # scalings that people give to y as well


class Guess(NamedTuple):
    kind: Kind
    rule: Rule
    cost: ScaledCost  # in whose units the user's θ is
    target: tuple[float, float] = (0.0, 1.0)  # what was subtracted from y, and what divided it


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
    cost_factor: float | None  # its own J against ours, if it lists one; 0 if they are unrelated

    @property
    def first_step(self) -> int | None:
        row = self.first_difference
        return None if row is None else int(self.recording.steps[row])

    @property
    def original_thetas(self) -> Floats:
        """The models (k, n) that its rows stand for, in the original units."""
        return self.guess.cost.scaling.to_original(
            _unscaled(self.recording.thetas, self.guess.target)
        )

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
        self.objective, self.alpha, self._steps = (
            cost.objective,
            finding.alpha,
            finding.recording.steps,
        )
        self._thetas = cost.scaling.from_original(finding.original_thetas)
        with np.errstate(over="ignore"):
            self._costs = cost.objective.value(self._thetas).clip(max=1e300)
        self.start, self.steps = self._thetas[0], int(self._steps[-1])
        self.diverged = bool(
            self._costs[-1] > 100 * max(self._costs[0], cost.objective.typical_cost)
        )

    def thetas(self, steps: Steps) -> Floats:
        return self._thetas[self._steps.searchsorted(steps, "right") - 1]

    def costs(self, steps: Steps) -> Floats:
        return self._costs[self._steps.searchsorted(steps, "right") - 1]

    @property
    def steps_needed(self) -> None:
        return None


@remembered(2)
def finding_for(history: History, cost: ScaledCost, alpha: float) -> Finding:
    """Each guess is tried on every row: at the α that was meant, and then at any other."""
    recordings = _recordings(history, cost)
    rows, right = cost.objective.rows, Guess("agrees", _plain(cost.objective), cost)

    def found(kind: Kind, guess: Guess, rate: float, recording: Recording) -> Finding:
        row = None if kind == "agrees" else recording.first_difference(right.rule, alpha)
        factor = _cost_factor(recordings.costs, recording, guess)
        swapped = recording is not recordings.orders[0]
        return Finding(kind, cost, alpha, rate, recording, guess, row, swapped, factor)

    twice = 2.0 if cost.model.factor == 1 else 0.5
    factors: list[tuple[Kind, float]] = [("agrees", 1), ("factor_two", twice)]
    factors += [("no_mean", rows), ("no_mean", rows * twice)]
    tried = [(kind, right, alpha * factor) for kind, factor in factors]
    tried += [(guess.kind, guess, alpha) for guess in _guesses(cost).mistakes]
    for recording in recordings.orders:
        for kind, guess, rate in tried:
            if recording.first_difference(guess.rule, rate) is None:
                return found(kind, guess, rate, recording)
    if fit := _at_any_rate(history, cost).best:
        return found(fit[0].kind, *fit)
    return found("unknown", right, alpha, recordings.orders[0])


def looks_like_run(history: History, cost: ScaledCost) -> bool:
    """Whether unlabelled rows are steps of some descent, and not examples.

    Any descent on least squares, however mistaken, is one affine map applied again and again.
    """
    thetas = history.columns(len(cost.objective.minimum)).thetas[:200]
    if _at_any_rate(history, cost).best and len(thetas) > 2:
        return True
    before, moves = (
        np.column_stack([np.ones(len(thetas) - 1), thetas[:-1]]),
        np.diff(thetas, axis=0),
    )
    if len(moves) < 2 * before.shape[1] or not moves.any():
        return False
    units = np.abs(before).max(axis=0).clip(1e-300)
    left = moves - before / units @ np.linalg.lstsq(before / units, moves)[0]
    explained = np.abs(left).max(axis=0) <= 0.02 * np.abs(moves).max(axis=0)
    return bool(explained.all() and (np.ptp(moves, axis=0) > 0).any())


@dataclass(frozen=True, eq=False)
class _Recordings:
    orders: list[Recording]  # as given, and with its last column as the intercept
    costs: Floats | None


@remembered(2)
def _recordings(history: History, cost: ScaledCost) -> _Recordings:
    steps, thetas, costs = history.columns(len(cost.objective.minimum))
    orders = [thetas, np.roll(thetas, 1, axis=1)] if cost.scaling.intercept else [thetas]
    return _Recordings([Recording(steps, each) for each in orders], costs)


@dataclass(frozen=True, eq=False)
class _Fit:
    best: tuple[Guess, float, Recording] | None


@remembered(2)
def _at_any_rate(history: History, cost: ScaledCost) -> _Fit:
    for recording in _recordings(history, cost).orders:
        for guess in (Guess("other_alpha", _plain(cost.objective), cost), *_guesses(cost).mistakes):
            if (alpha := recording.fitted_alpha(guess.rule)) is not None:
                return _Fit((guess, alpha, recording))
    return _Fit(None)


@dataclass(frozen=True, eq=False)
class _Guesses:
    mistakes: list[Guess]


@remembered(1)
def _guesses(cost: ScaledCost) -> _Guesses:
    return _Guesses([*_mistakes(cost), *_other_scalings(cost)])


def _mistakes(cost: ScaledCost) -> Iterator[Guess]:
    objective, places = cost.objective, np.arange(len(cost.objective.minimum))
    yield Guess("uphill", lambda theta, alpha: theta + alpha * objective.gradient(theta), cost)
    orders = [list(places[:, None]), list(places[::-1, None])]
    if cost.scaling.intercept and len(places) > 2:  # the weights as one vector, and b apart
        orders += [[places[1:], places[:1]], [places[:1], places[1:]]]
    for order in orders:
        yield Guess("one_at_a_time", _in_turn(objective, order), cost)
    if cost.scaling.intercept:
        yield Guess("intercept_stuck", _in_turn(objective, [places[1:]]), cost)


def _other_scalings(cost: ScaledCost) -> Iterator[Guess]:
    assert cost.problem is not None
    y = cost.problem.training.y
    others = {name: cost.variant(False, method) for name, method in METHODS.items()}
    for other in (cost.raw(), *others.values()):
        if other is not cost:
            yield Guess("other_scaling", _plain(other.objective), other)
    if cost.quadratic and cost.scaling.intercept and np.ptp(y):
        targets = (y.mean(), y.std()), (y.mean(), y.std(ddof=1)), (y.min(), np.ptp(y))
        for name, (shift, divisor) in zip(_WITH_TARGET, targets, strict=True):
            target = float(shift), float(divisor)
            yield Guess(
                "other_scaling", _plain(others[name].objective, target), others[name], target
            )


def _plain(objective: Objective, target: tuple[float, float] | None = None) -> Rule:
    if target is None:
        return lambda theta, alpha: theta - alpha * objective.gradient(theta)
    return lambda theta, alpha: (
        theta - alpha * objective.gradient(_unscaled(theta, target)) / target[1]
    )


def _in_turn(objective: Objective, groups: list[Steps]) -> Rule:
    """Each group of parameters moves by a gradient that has seen the groups before it move."""

    def step(theta: Floats, alpha: float) -> Floats:
        theta = theta.copy()
        for group in groups:
            theta[group] -= alpha * objective.gradient(theta)[group]
        return theta

    return step


def _unscaled(thetas: Floats, target: tuple[float, float]) -> Floats:
    """θ for a scaled y, as the same model of y itself."""
    whole = thetas * target[1]
    whole[..., 0] += target[0]
    return whole


def _cost_factor(costs: Floats | None, recording: Recording, guess: Guess) -> float | None:
    """The J that a row lists may be that of its θ, or of the one before."""
    if costs is None or (np.diff(recording.steps) > 1).any():
        return None
    objective, thetas = guess.cost.objective, _unscaled(recording.thetas[:200], guess.target)
    with np.errstate(all="ignore"):
        ours, theirs = objective.value(thetas) / guess.target[1] ** 2, costs[:200]
        slopes = np.abs([objective.gradient(theta) for theta in thetas]) / guess.target[1]
        doubt = (slopes * recording.slack[:200]).sum(axis=1) + 1e-3 * ours
        printed, count = rounding(theirs[:, None])[:, 0], len(ours)
        for factor in (1, 2, 0.5, objective.rows, 2 * objective.rows):
            for mine, listed in ((slice(None), slice(None)), (slice(count - 1), slice(1, None))):
                off = np.abs(theirs[listed] - factor * ours[mine])
                if (off <= factor * doubt[mine] + printed[listed]).all():
                    return float(factor)
    return 0.0
