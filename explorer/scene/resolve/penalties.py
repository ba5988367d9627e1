"""How large λ must be to matter. It acts in the units of descent, so that depends on the data."""

import numpy as np

from explorer.scene.resolve.scaled_cost import Bowl

_USUAL = {"ridge": 0.02, "lasso": 0.1}  # shares of the strongest


def strongest(bowl: Bowl, penalty: str) -> float:
    """A λ that leaves next to nothing of any weight: for lasso, exactly nothing."""
    assert bowl.problem is not None
    problem, scaling = bowl.problem, bowl.scaling
    summary = problem.summary
    spread = (summary.root * summary.sigma) @ scaling.matrix
    mean = scaling.apply(summary.mean) * (not scaling.intercept)
    logistic = bowl.model.kind == "logistic"
    if penalty == "ridge":
        size = 30 * ((spread**2).sum(axis=0) + mean**2).max() / (8 if logistic else 1)
    else:
        low, high = problem.classes if logistic else (0.0, 1.0)
        level = summary.target_mean - (low + high) / 2 * logistic
        size = 1.2 * np.abs(summary.projected @ spread + level * mean).max() / (high - low)
    return float(summary.rows * size) or 1.0


def usual_strength(bowl: Bowl, penalty: str) -> float:
    return float(f"{_USUAL[penalty] * strongest(bowl, penalty):.2g}") if penalty in _USUAL else 0.0
