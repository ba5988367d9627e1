"""The sigmoid and the log loss, in forms that cannot overflow."""

import math

import numpy as np

from explorer.maths.arrays import Floats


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
    to 1. It is Newton's method, and bisection wherever that would leave the bracket.
    """
    share = min(max(share, 1e-12), 1 - 1e-12)
    odds = math.log(share / (1 - share))
    low, high = odds - scores.max(axis=1), odds - scores.min(axis=1)
    offsets = np.minimum(np.maximum(guess, low), high)
    against = -scores
    for _ in range(100):
        chances = chance_of_error(against - offsets[:, None])
        mean = chances.dot(weights)
        surplus, slope = mean - share, mean - np.square(chances, out=chances).dot(weights)
        step = surplus / np.maximum(slope, 1e-12)
        last = np.abs(step) < 1e-5
        done = last | (np.abs(surplus) < 1e-13)
        if np.count_nonzero(done) == len(done):
            return offsets - step * last
        low, high = np.where(surplus < 0, offsets, low), np.where(surplus > 0, offsets, high)
        moved = offsets - step
        moved = np.where((low < moved) & (moved < high), moved, (low + high) / 2)
        offsets = np.where(done, offsets, moved)
    return offsets
