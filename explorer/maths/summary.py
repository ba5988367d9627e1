"""All that least squares needs from the rows. After this, nothing depends on their number."""

from dataclasses import dataclass

import numpy as np

from explorer.maths.arrays import Floats
from explorer.progress import report

_BLOCK = 200_000  # numbers that are factorised at a time
_EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True, eq=False)
class Summary:
    """For any weights w and intercept b, in the original units:

    2J = (b + mean·w − target_mean)² + ‖root·(sigma·w) − projected‖² + 2·unexplained
    """

    rows: int
    mean: Floats  # (n,)
    sigma: Floats  # (n,) population σ; exactly 0 for a constant feature
    low: Floats  # (n,)
    high: Floats  # (n,)
    root: Floats  # (rank, n) with orthogonal rows; rootᵀ·root is the correlation matrix
    projected: Floats  # (rank,)
    target_mean: float
    target_variance: float
    unexplained: float  # exactly 0 for an exact fit

    @property
    def correlation(self) -> Floats:
        return np.asarray(np.clip(self.root.T @ self.root, -1, 1))

    @property
    def redundant(self) -> list[int]:
        """The features that are constant, or that other features determine."""
        explained = (self.root**2 / (self.root**2).sum(axis=1, keepdims=True)).sum(axis=0)
        return [int(index) for index in np.flatnonzero(explained < 1 - 1e-9)]


def summarise(x: Floats, y: Floats) -> Summary:
    """Reduce features x (m, n) and target y (m,) by a QR of the centred, unit-length columns."""
    rows = len(y)
    columns = np.empty((rows, x.shape[1] + 1), order="F")
    columns[:, :-1], columns[:, -1] = x, y
    low, high = columns.min(axis=0), columns.max(axis=0)
    mean = np.where(low == high, low, columns.mean(axis=0))
    columns -= mean
    rounding = columns.mean(axis=0)  # matters under a large offset, such as a timestamp's
    columns -= rounding
    mean += rounding
    sigma = np.sqrt(np.einsum("ij,ij->j", columns, columns) / rows)
    divisor = np.where(sigma > 0, sigma, 1)
    columns /= divisor * np.sqrt(rows)

    triangle, block = columns[:0], max(_BLOCK // len(mean), 4 * len(mean))
    for start in range(0, rows, block):
        report(start / rows)
        stacked = np.vstack([triangle, columns[start : start + block]])
        triangle = np.asarray(np.linalg.qr(stacked, mode="r"))
    left, values, right = np.linalg.svd(triangle[:, :-1], full_matrices=False)
    # Centring leaves each column with a relative error of about ε·mean/σ.
    noise = _EPSILON * (16 * np.sqrt(rows * len(mean)) + 2 * np.abs(mean) / divisor * (sigma > 0))
    kept = values > min(noise[:-1].max(), 1e-6)
    projected = left[:, kept].T @ triangle[:, -1]
    residual = float(np.linalg.norm(triangle[:, -1] - left[:, kept] @ projected))
    exact = residual < min(64 * noise.max(), 1e-7)
    return Summary(
        rows=rows,
        mean=mean[:-1],
        sigma=sigma[:-1],
        low=low[:-1],
        high=high[:-1],
        root=values[kept, None] * right[kept] * (sigma[:-1] > 0),
        projected=projected * sigma[-1],
        target_mean=float(mean[-1]),
        target_variance=float(sigma[-1] ** 2),
        unexplained=0.0 if exact else float(residual * sigma[-1]) ** 2 / 2,
    )
