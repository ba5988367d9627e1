"""The sigmoid and the log loss, in forms that cannot overflow."""

import math
from typing import Any

import numpy as np

from explorer.maths.arrays import Floats, Steps

_LAST_STEP = 1e-5  # of Newton's; it leaves an error of about its square
_ONE, _LARGEST_POWER = np.array(1.0), np.array(700.0)  # numpy is quicker with arrays
_LAST_STEPS = {8: _LAST_STEP, 4: 0.4}  # by the bytes in a number


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ)."""
    return 1 / (1 + np.exp(np.minimum(-z, 700)))


def chance_of_error(margins: Floats) -> Floats:
    """σ(−margin), computed over the margins themselves: every step of descent needs it."""
    np.exp(np.minimum(margins, _LARGEST_POWER, out=margins), margins)
    margins += _ONE
    return np.reciprocal(margins, margins)


def log_loss(margins: Floats) -> Floats:
    """The mean of −log σ(margin) over the last axis. A margin is θᵀx if y = 1, else −θᵀx."""
    return row_losses(margins).sum(axis=-1) / margins.shape[-1]


def row_losses(margins: Floats) -> Floats:
    """−log σ(margin), in the margins' own precision. It overwrites them."""
    losses = np.abs(margins)
    losses.clip(0, 700 if losses.itemsize == 8 else 40, out=losses)  # subnormals are slow
    np.exp(np.negative(losses, out=losses), out=losses)
    np.log1p(losses, out=losses)
    losses -= margins.clip(-np.inf, 0, out=margins)  # three times as fast as np.minimum
    return losses


def loss_curvature(margins: Floats) -> Floats:
    """σ(1 − σ) for each row, without the cancellation in 1 − σ."""
    odds = np.exp(-np.minimum(np.abs(margins), _LARGEST_POWER))
    return odds / np.square(_ONE + odds)


def best_offsets(scores: Floats, share: float, weights: Floats) -> Floats:
    """For each row of scores (k, m), the b at which σ(score + b) averages `share`.

    That b has the lowest log loss, where `share` of the m examples are ones. `weights` (m,) sum
    to 1. It is quickest where b is near 0. For scores in single precision, b is only good enough
    to give the loss.
    """
    surplus, slope = _surplus(scores * 0.5, share, weights)
    offsets = -surplus / np.maximum(slope, 1e-12)
    (far,) = (np.abs(offsets) >= _LAST_STEPS[scores.itemsize]).nonzero()
    if len(far):
        offsets[far] = _searched_offsets(scores[far], share, offsets[far], weights)
    return offsets


def _searched_offsets(scores: Floats, share: float, guess: Floats, weights: Floats) -> Floats:
    """Newton's method, or bisection where that would leave the bracket. It overwrites `scores`."""
    last_step, rounding = _LAST_STEPS[scores.itemsize], 1e-13 if scores.itemsize == 8 else 2e-6
    share = min(max(share, 1e-12), 1 - 1e-12)
    # Where scores lie far apart, σ is a step, and b puts the right number of them below it.
    zeros = min(max(round((1 - share) * len(weights)), 1), len(weights) - 1)
    least, under, over, most = np.sort(scores).take([0, zeros - 1, zeros, -1], axis=1).T
    guess = np.where(np.abs(guess) < 0.9, guess, (under + over) / -2)
    odds = math.log(share / (1 - share))
    low, high = odds - most, odds - least
    offsets = np.minimum(np.maximum(guess, low), high)
    found, halves = offsets.copy(), np.multiply(scores, 0.5, out=scores)
    left: Steps = np.arange(len(scores))
    for _ in range(100):
        surplus, slope = _surplus(halves + offsets[:, None] / 2, share, weights)
        step = surplus / np.maximum(slope, 1e-12)
        last = np.abs(step) < last_step
        found[left] = offsets - step * last
        (going,) = (~last & (np.abs(surplus) > rounding)).nonzero()
        if not len(going):
            break
        low, high = np.where(surplus < 0, offsets, low), np.where(surplus > 0, offsets, high)
        offsets -= step
        offsets = np.where(
            (low < offsets) & (offsets < high) & (slope > 1e-12), offsets, (low + high) / 2
        )
        left, halves, offsets = left[going], halves[going], offsets[going]
        low, high = low[going], high[going]
    return found


def best_offset(halves: Floats, share: float, weights: Floats) -> float:
    """The same for one row of scores, halved, as each step of descent needs it."""
    offset, moved = 0.0, halves.copy()
    for _ in range(5):
        surplus, slope = _surplus(moved, share, weights)
        if not abs(surplus) + 1e-9 < 2 * slope:
            break
        offset -= surplus / slope
        if abs(surplus) < _LAST_STEP * slope:
            return float(offset)
        moved = halves + offset / 2
    return float(_searched_offsets(2 * halves[None], share, np.array([np.inf]), weights)[0])


def _surplus(halves: Floats, share: float, weights: Floats) -> tuple[Any, Any]:
    """The mean of σ(z) less `share`, and its slope. It overwrites z/2: σ(z) = ½ + ½·tanh(z/2)."""
    mean = np.tanh(halves, halves).dot(weights)
    return mean / 2 + (0.5 - share), 0.25 - np.square(halves, halves).dot(weights) / 4
