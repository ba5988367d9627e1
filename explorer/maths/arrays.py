"""Array types, and the linear algebra that must survive columns of wildly different sizes."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Steps = NDArray[np.int64]


def graded_svd(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """Thin SVD as (left, values, rightᵀ).

    Taking the largest columns first keeps the small singular values accurate.
    """
    order = np.argsort(-np.abs(matrix).max(axis=0, initial=0.0))
    left, values, right = np.linalg.svd(matrix[:, order], full_matrices=False)
    return left, values, right[:, np.argsort(order)]


def span(matrix: Floats) -> Floats:
    """Orthonormal columns that span the matrix's columns, whatever their units."""
    lengths = np.linalg.norm(matrix, axis=0)
    left, values, _ = np.linalg.svd(matrix / np.where(lengths > 0, lengths, 1), full_matrices=False)
    return left[:, values > 1e-14]


def project_out(matrix: Floats, columns: Floats) -> Floats:
    """What is left of the matrix's columns once the other columns have explained all they can."""
    basis = span(columns)
    left = matrix - basis @ (basis.T @ matrix)
    is_rounding = np.abs(left).max(axis=0) <= 1e-14 * np.abs(matrix).max(axis=0)
    return np.where(is_rounding, 0.0, left)


def full_rank(root: Floats) -> Floats:
    """A matrix with the same rootᵀ·root, and no row for a flat direction."""
    return span(root).T @ root
