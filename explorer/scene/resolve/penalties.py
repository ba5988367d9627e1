"""How large λ must be to matter. It acts in the units of descent, so that depends on the data."""

import numpy as np

from explorer.scene.resolve.scaled_cost import ScaledCost

_USUAL = {"ridge": 0.02, "lasso": 0.1}  # shares of the strongest


def strongest(cost: ScaledCost, penalty: str) -> float:
    """A λ that leaves next to nothing of any weight: for lasso, exactly nothing."""
    assert cost.problem is not None
    problem, scaling = cost.problem, cost.scaling
    summary = problem.summary
    spread = (summary.root * summary.sigma) @ scaling.matrix
    mean = np.zeros_like(summary.mean) if scaling.intercept else scaling.apply(summary.mean)
    logistic = cost.kind.classifies
    if penalty == "ridge":
        size = 30 * ((spread**2).sum(axis=0) + mean**2).max() / (8 if logistic else 1)
    else:
        low, high = problem.classes if logistic else (0.0, 1.0)
        level = summary.target_mean - ((low + high) / 2 if logistic else 0)
        size = 1.2 * np.abs(summary.projected @ spread + level * mean).max() / (high - low)
    return float(summary.rows * size) or 1.0


def usual_strength(cost: ScaledCost, penalty: str) -> float:
    return float(f"{_USUAL[penalty] * strongest(cost, penalty):.2g}") if penalty in _USUAL else 0.0
