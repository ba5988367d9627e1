"""Reading the user's run as if only every so many steps were kept, with nothing to say so."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from explorer.maths.run_matching import Recording
from explorer.scene.resolve.mistakes import Guess, Kind, plain
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.scene import MOST_ITERATIONS

_STRIDES = (2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)
_LONGEST_FITTED_STRIDE = 100
_CLEARLY_ROUNDER = 3  # digits fewer, which chance seldom gives


class Match(NamedTuple):
    guess: Guess
    alpha: float
    recording: Recording


def first_match(tried: Iterable[Match]) -> Match | None:
    return next(
        (m for m in tried if m.recording.first_difference(m.guess.rule, m.alpha) is None), None
    )


def spaced_at(orders: list[Recording], guess: Guess, alpha: float) -> Match | None:
    return first_match(Match(guess, alpha, each) for each in _spaced(orders, max(_STRIDES)))


def spaced_fit(
    orders: list[Recording], cost: ScaledCost, scalings: Iterable[ScaledCost]
) -> Match | None:
    """Plain descent, with the stride that gives the roundest α."""
    if not cost.quadratic:  # each step of each fit would pass over all the rows
        return None
    for other in scalings:
        kind: Kind = "other_alpha" if other is cost else "other_scaling"
        guess, fits = Guess(kind, plain(other.objective), other), []
        for recording in _spaced(orders, _LONGEST_FITTED_STRIDE):
            # A run that diverges grows by αλ − 1 a step, and the limit is 2/λ.
            growth = recording.growth()
            near = other.objective.alpha_limit * (1 + growth) / 2 if growth > 1 else 0.0
            alpha = recording.fitted_alpha(guess.rule)
            if alpha := alpha or (near and recording.fitted_alpha(guess.rule, near)):
                fits.append(Match(guess, alpha, recording))
                if _digits(alpha) == 1:
                    break
        if fits:
            return min(fits, key=lambda match: _digits(match.alpha))
    return None


def respaced(match: Match, orders: list[Recording], cost: ScaledCost, meant: float) -> Match:
    """In a round bowl, k steps at α are one step at 1 − (1 − α)ᵏ, so both readings fit.

    The α that was meant wins, and else one that is clearly the rounder.
    """
    thetas, slack = match.recording.thetas, match.recording.slack
    # A run that has arrived by its second row fits any stride that is long enough.
    if not cost.quadratic or (np.abs(thetas[2:] - thetas[1]) <= slack[2:] + slack[1]).all():
        return match
    for guess in (Guess("agrees", plain(cost.objective), cost), match.guess):
        if found := spaced_at(orders, guess, meant):
            return found
    digits = _digits(match.alpha)
    if digits > 1 and (found := spaced_fit(orders, cost, [match.guess.cost])):
        return found if _digits(found.alpha) <= max(digits - _CLEARLY_ROUNDER, 1) else match
    return match


def _digits(alpha: float) -> int:
    return len(np.format_float_scientific(alpha).partition("e")[0]) - 1


def _spaced(orders: list[Recording], longest: int) -> Iterator[Recording]:
    rows = np.arange(len(orders[0].steps))
    if len(rows) < 3 or orders[0].steps[-1] != rows[-1]:
        return
    for stride, recording in product(_STRIDES, orders):
        if stride <= min(longest, MOST_ITERATIONS // len(rows)):
            yield recording.at_steps(rows * stride)
            # `if i % 10 == 0` after the update keeps steps 1, 11, 21 …
            yield recording.at_steps((rows * stride - stride + 1).clip(0))
