"""A few weighted rows that give nearly the same log loss as very many.

Similar rows share a cell. Six points with the cell's mean and covariance stand in for it, so the
error is of third order in the cell's size, however many rows there are.
"""

import numpy as np

from explorer.maths.arrays import Floats, Steps


def stand_in_rows(rows: Floats, margins: Floats, cuts: int) -> tuple[Floats, Floats]:
    """Rows (3, m) as at most 18·cuts³ rows and their weights. `margins` are at the minimum."""
    mean = rows.mean(axis=1, keepdims=True)
    rows = rows - mean
    spread = np.sqrt(np.einsum("ij,ij->i", rows, rows) / rows.shape[1])
    spread[spread == 0] = 1
    rows /= spread[:, None]
    variances, axes = np.linalg.eigh(rows[:2] @ rows[:2].T / rows.shape[1])
    across, along = (axes / np.sqrt(variances.clip(1e-14))).T @ rows[:2]
    # The loss bends only near a margin of 0, so the cells are thinnest there.
    cells = (_bin(margins / 3, 3 * cuts) * cuts + _bin(across, cuts)) * cuts + _bin(along, cuts)
    counts = np.bincount(cells)
    used = counts > 0

    def averages(values: Floats) -> Floats:
        return np.bincount(cells, values)[used] / counts[used]

    means = np.column_stack([averages(row) for row in rows])
    moments = np.zeros((len(means), 3, 3))
    for i, j in zip(*np.tril_indices(3), strict=True):
        moments[:, i, j] = averages(rows[i] * rows[j]) - means[:, i] * means[:, j]
    variances, axes = np.linalg.eigh(moments)
    arms = (axes * np.sqrt(3 * variances.clip(0))[:, None]).transpose(0, 2, 1)
    points = means[:, None] + np.concatenate([arms, -arms], axis=1)
    weights = np.repeat(counts[used] / (6 * len(cells)), 6)
    return np.ascontiguousarray((points.reshape(-1, 3) * spread).T + mean), weights


def _bin(values: Floats, count: int) -> Steps:
    squeezed = values / (np.abs(values) + 2)
    return ((squeezed + 1) * (count / 2 * (1 - 1e-9))).astype(np.int64)
