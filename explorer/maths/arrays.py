"""Array types, and the linear algebra that must survive columns of wildly different sizes."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Steps = NDArray[np.int64]


def graded_svd(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """Thin SVD as (left, values, rightᵀ).

    Taking the largest columns first keeps the small singular values accurate.
    """
    order = (-np.abs(matrix).max(axis=0, initial=0.0)).argsort()
    left, values, right = np.linalg.svd(matrix.take(order, 1), full_matrices=False)
    return left, values, right.take(order.argsort(), 1)


def principal_axes(matrix: Floats) -> tuple[float, float, tuple[float, float]]:
    """The two singular values of a 2×2 matrix, and the direction that it stretches most."""
    entries = matrix.ravel().tolist()
    size = max(map(abs, entries))
    if not size:
        return 0.0, 0.0, (1.0, 0.0)
    a, b, c, d = (entry / size for entry in entries)
    gap, twist = a * a + c * c - b * b - d * d, 2 * (a * b + c * d)
    spread = math.hypot(gap, twist)
    x, y = (gap + spread or 1.0, twist) if gap >= 0 else (twist, spread - gap)
    length = math.hypot(x, y)
    x, y = x / length, y / length
    largest = math.hypot(a * x + b * y, c * x + d * y)
    return size * largest, size * min(abs(a * d - b * c) / largest, largest), (x, y)


def column_lengths(matrix: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.add.reduce(matrix * matrix))
    return lengths


def span(matrix: Floats) -> Floats:
    """Orthonormal columns that span the matrix's columns, whatever their units."""
    lengths = column_lengths(matrix)
    left, values, _ = np.linalg.svd(matrix / (lengths + (lengths == 0)), full_matrices=False)
    return left.compress(values > 1e-14, 1)


def project_out(matrix: Floats, columns: Floats) -> Floats:
    """What is left of the matrix's columns once the other columns have explained all they can."""
    basis = span(columns)
    left = matrix - basis @ (basis.T @ matrix)
    is_rounding = np.abs(left).max(axis=0) <= 1e-14 * np.abs(matrix).max(axis=0)
    return np.where(is_rounding, 0.0, left)


def full_rank(root: Floats) -> Floats:
    """A matrix with the same rootᵀ·root, and no row for a flat direction."""
    return span(root).T @ root
