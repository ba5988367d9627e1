"""What any cost offers to an optimizer, and what any run offers to a picture."""

from typing import Protocol

import numpy as np

from explorer.maths.arrays import Floats, Steps

BLOWN_UP = 1e60  # a run ends once J has grown by this factor
LARGEST = 1e300  # or before any of its numbers reaches this
CLOSE_ENOUGH = 1e-3  # converged: J is within this share of the lowest J


class Objective(Protocol):
    """A cost over n parameters."""

    minimum: Floats  # (n,) the lowest point known
    lowest: float
    attained: bool  # False where J falls for ever, and `minimum` is only a point far down
    allowed_excess: float  # a run has converged once J is within this of `lowest`
    typical_cost: float  # a positive size for J, for when the run itself gives none
    rows: int  # 0 without data
    lasso: Floats  # (n,) J holds Σ lasso·|θ|, which `gradient` and `hessian` leave out
    alpha_limit: float  # 2 / λmax; where the Hessian varies, that at the minimum
    suggested_alpha: float  # for plain descent
    condition_number: float

    def value(self, theta: Floats) -> Floats:
        """J at θ (..., n). NaN where it is undefined."""

    def gradient(self, theta: Floats, batch: Steps | None = None) -> Floats:
        """∇J at θ (n,), over all rows or a batch of them."""

    def hessian(self, theta: Floats) -> Floats: ...


class Run:
    """A finished run. Step 0 is the start, and `steps` is the last."""

    objective: Objective
    start: Floats
    alpha: float
    steps: int
    diverged: bool
    stopped_by_test: bool

    def thetas(self, steps: Steps) -> Floats:
        """θ at each of the steps, as (len(steps), n)."""
        raise NotImplementedError

    def costs(self, steps: Steps) -> Floats:
        raise NotImplementedError

    @property
    def steps_needed(self) -> int | None:
        """The step from which the run stays converged; None if that is unknown or never."""
        raise NotImplementedError

    @property
    def converged(self) -> bool:
        return self.steps_needed is not None and self.steps_needed <= self.steps

    def theta(self, step: int) -> Floats:
        return self.thetas(np.array([step]))[0]

    def cost(self, step: int) -> float:
        return float(self.costs(np.array([step]))[0])
