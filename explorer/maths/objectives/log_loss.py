"""The sigmoid and the log loss, in forms that cannot overflow."""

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
