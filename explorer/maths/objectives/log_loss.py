"""The sigmoid and the log loss, in forms that cannot overflow."""

import math

import numpy as np

from explorer.maths.arrays import Floats, Steps

_LAST_STEP = 1e-5  # of Newton's; it leaves an error of about its square


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ)."""
    return 1 / (1 + np.exp(np.minimum(-z, 700)))


def chance_of_error(margins: Floats) -> Floats:
    """σ(−margin), computed over the margins themselves: every step of descent needs it."""
    np.exp(np.minimum(margins, 700, out=margins), out=margins)
    margins += 1
    return np.reciprocal(margins, out=margins)


def log_loss(margins: Floats) -> Floats:
    """The mean of −log σ(margin) over the last axis. A margin is θᵀx if y = 1, else −θᵀx."""
    return row_losses(margins).sum(axis=-1) / margins.shape[-1]


def row_losses(margins: Floats) -> Floats:
    """−log σ(margin), in the margins' own precision."""
    losses = np.abs(margins)
    np.minimum(losses, 700 if losses.itemsize == 8 else 40, out=losses)  # subnormals are slow
    np.exp(np.negative(losses, out=losses), out=losses)
    np.log1p(losses, out=losses)
    losses -= np.minimum(margins, 0)
    return losses


def loss_curvature(margins: Floats) -> Floats:
    """σ(1 − σ) for each row, without the cancellation in 1 − σ."""
    odds = np.exp(-np.minimum(np.abs(margins), 700))
    return odds / (1 + odds) ** 2


def best_offsets(scores: Floats, share: float, guess: Floats, weights: Floats) -> Floats:
    """For each row of scores (k, m), the b at which σ(score + b) averages `share`.

    That b has the lowest log loss, where `share` of the m examples are ones. `weights` (m,) sum
    to 1. It is Newton's method, and bisection wherever that would leave the bracket. For scores
    in single precision, b is only good enough to give the loss.
    """
    last_step, rounding = (_LAST_STEP, 1e-13) if scores.itemsize == 8 else (0.1, 2e-6)
    share = min(max(share, 1e-12), 1 - 1e-12)
    odds = math.log(share / (1 - share))
    low, high = odds - scores.max(axis=1), odds - scores.min(axis=1)
    offsets = np.minimum(np.maximum(guess, low), high, dtype=scores.dtype)
    found, halves = offsets.copy(), scores / 2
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
        offsets = np.where((low < offsets) & (offsets < high), offsets, (low + high) / 2)
        left, halves, offsets = left[going], halves[going], offsets[going]
        low, high = low[going], high[going]
    return found


def best_offset(scores: Floats, share: float, guess: float, weights: Floats) -> float:
    """The same for one row, as each step of descent needs it. A good guess needs no bracket."""
    offset, halves = guess, scores * 0.5
    for _ in range(5):
        surplus, slope = map(float, _surplus(halves + offset / 2, share, weights))
        if not abs(surplus) + 1e-9 < 2 * slope:
            break
        offset -= surplus / slope
        if abs(surplus) < _LAST_STEP * slope:
            return offset
    return float(best_offsets(scores[None], share, np.array([guess]), weights)[0])


def _surplus(halves: Floats, share: float, weights: Floats) -> tuple[Floats, Floats]:
    """The mean of σ(z) less `share`, and its slope. It overwrites z/2: σ(z) = ½ + ½·tanh(z/2)."""
    mean = np.tanh(halves, halves).dot(weights)
    return mean / 2 + (0.5 - share), 0.25 - np.square(halves, halves).dot(weights) / 4
