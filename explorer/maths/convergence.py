"""How close each parameter must be to its best before a run has converged."""

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.scaling import Scaling
from explorer.maths.summary import Summary

OF_ITSELF = 0.01  # each parameter may be off by this share of its best value,
OF_LARGEST_EFFECT = 0.001  # or its effect, weight × σ, by this share of the largest


def error_scale(data: Summary, scaling: Scaling, minimum: Floats, typical_effect: float) -> Floats:
    """A matrix (n, n) that takes θ − minimum to each parameter's error, over the error allowed.

    Errors are measured in the original units, so that every scaling must reach the same model.
    `typical_effect` stands in for the largest where every weight is 0.
    """
    best, first = np.abs(scaling.to_original(minimum)), int(scaling.intercept)
    # A feature that never varies acts as x₀ does, by its size.
    spreads = np.append(np.ones(first), np.where(data.sigma > 0, data.sigma, np.abs(data.mean)))
    effects = best * spreads
    largest = float((best[first:] * data.sigma).max())
    if largest < 1e-9 * typical_effect:
        largest = typical_effect
    allowed = np.maximum(OF_ITSELF * effects, OF_LARGEST_EFFECT * largest)
    return scaling.to_original(np.eye(len(best))) * (spreads / allowed)
