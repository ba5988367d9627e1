"""What a Hessian says about steps: how long plain ones should be, and where Newton's goes."""

import numpy as np

from explorer.maths.arrays import Floats, graded_svd


def share_of_limit(condition_number: float) -> float:
    """15% of the limit in a round bowl, so that steps can be seen; up to 95% in a thin one."""
    return float(min(0.15 + 0.9 * (1 - condition_number**-0.5) ** 2, 0.95))


def three_digits(alpha: float) -> float:
    return float(f"{alpha:.3g}")


def local_rates(root: Floats, descending: int, sharpest: Floats) -> tuple[float, float, float]:
    """The α limit and condition number at the minimum, and an α that is safe from any start.

    rootᵀ·root is the Hessian at the minimum, over so many parameters that descend, and `sharpest`
    is the Hessian where J curves most.
    """
    slopes = graded_svd(root)[1]
    steepest = max(float(slopes.max(initial=0)) ** 2, 1e-300)
    gentlest = float(slopes[-1]) ** 2 if len(slopes) == descending else 0.0
    limit = 2 / steepest if len(slopes) else 2.0
    condition_number = steepest / gentlest if gentlest else np.inf
    safe = 0.95 * 2 / (float(np.linalg.eigvalsh(sharpest)[-1]) or 1.0)
    return (
        limit,
        condition_number,
        three_digits(min(share_of_limit(condition_number) * limit, safe)),
    )


def hessian_root(hessian: Floats) -> Floats:
    """R such that RᵀR is the Hessian, with every curvature taken as positive."""
    hessian = np.nan_to_num(hessian, posinf=0, neginf=0)
    lengths = np.sqrt(np.abs(np.diag(hessian)))
    lengths[lengths == 0] = 1
    values, vectors = np.linalg.eigh(hessian / lengths / lengths[:, None])
    return (vectors * np.sqrt(np.where(np.abs(values) > 1e-14, np.abs(values), 0))).T * lengths


def newton_direction(hessian: Floats, gradient: Floats) -> Floats:
    """H⁻¹g for each g (..., n), with no move along flat directions. NaN where H is undefined."""
    # With a diagonal of ones, a small eigenvalue means flat, and not merely small units.
    units = np.sqrt(np.abs(hessian.diagonal()))
    units[units == 0] = 1
    balanced = hessian / units / units[:, None]
    if not np.isfinite(balanced).all():
        return np.full_like(gradient, np.nan)
    curvatures, axes = np.linalg.eigh(balanced)
    sizes = np.abs(curvatures)
    curvatures[sizes <= 1e-14 * sizes.max()] = np.inf
    return ((gradient / units).dot(axes) / curvatures).dot(axes.T) / units
