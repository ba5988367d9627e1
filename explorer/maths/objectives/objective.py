"""What any cost offers to an optimizer, and what any run offers to a picture."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from explorer.maths.arrays import Floats, Steps
from explorer.maths.curvature import local_rates

BLOWN_UP = 1e60  # a run ends once J has grown by this factor
LARGEST = 1e300  # or before any of its numbers reaches this
CLOSE_ENOUGH = 1e-3  # to converge, J must be within this share of the lowest J


class Objective(ABC):
    """A cost over n parameters."""

    minimum: Floats  # (n,) the lowest point known
    lowest: float
    attained: bool  # False where J falls for ever, and `minimum` is only a point far down
    allowed_excess: float  # to converge, J must be within this of `lowest`
    typical_cost: float  # a positive size for J, for when the run itself gives none
    rows: int  # 0 without data
    lasso: Floats  # (n,) J holds Σ lasso·|θ|, which `gradient` and `hessian` leave out
    alpha_limit: float  # 2 / λmax; where the Hessian varies, that at the minimum
    suggested_alpha: float  # for plain descent
    condition_number: float
    # Where θ₀ is solved: (n,) how far it moves for a unit of each weight, at the minimum. Such a
    # cost takes only a θ that `with_best_intercept` gave, and has no slope or curvature along θ₀.
    intercept_slope: Floats | None = None

    @abstractmethod
    def value(self, theta: Floats) -> Floats:
        """J at θ (..., n). NaN where it is undefined."""

    @abstractmethod
    def gradient(self, theta: Floats, batch: Steps | None = None) -> Floats:
        """∇J at θ (n,), over all rows or a batch of them."""

    @abstractmethod
    def hessian(self, theta: Floats) -> Floats: ...

    def with_best_intercept(self, theta: Floats) -> Floats:
        """θ (..., n) with θ₀ at its best for the weights, if it is solved; else θ as it is."""
        if self.intercept_slope is None:
            return theta
        solved = theta.copy()
        solved[..., 0] = self.minimum[0] + (theta - self.minimum).dot(self.intercept_slope)
        return solved

    def best_intercept(self, theta: Floats) -> float:
        """The θ₀ with the lowest J for the weights of θ (n,), by bisection around its own θ₀."""
        low, high, reach, trial = -np.inf, np.inf, 1 + abs(theta[0]), theta.copy()
        while low < trial[0] < high:
            rising = self.gradient(trial)[0] > 0
            low, high = (low, trial[0]) if rising else (trial[0], high)
            trial[0] = (
                (low + high) / 2 if high - low < np.inf else trial[0] + reach * (1 - 2 * rising)
            )
            reach *= 2
        return float(trial[0])

    def best_intercepts(self, thetas: Floats) -> Floats:
        """The same for each θ (k, n)."""
        return np.array([self.best_intercept(theta) for theta in thetas])

    def along_weights(self, gradient: Floats) -> Floats:
        """Gradients (..., n) for when a solved θ₀ follows the weights, by the chain rule."""
        return gradient if self.intercept_slope is None else gradient.dot(self._chain)

    @cached_property
    def _chain(self) -> Floats:
        chain = np.eye(len(self.minimum))
        chain[0] = self.intercept_slope
        return chain


class Curved(Objective):
    """A cost whose Hessian varies, and is sharpest at 0. Its rates are worked out when needed."""

    root: Floats  # rootᵀ·root is the Hessian that the rates rest on

    @cached_property
    def _rates(self) -> tuple[float, float, float]:
        count = len(self.minimum)
        descending = count - (self.intercept_slope is not None)
        return local_rates(self.root, descending, self.hessian(np.zeros(count)))

    @cached_property
    def alpha_limit(self) -> float:  # type: ignore[override]
        return self._rates[0]

    @cached_property
    def condition_number(self) -> float:  # type: ignore[override]
        return self._rates[1]

    @cached_property
    def suggested_alpha(self) -> float:  # type: ignore[override]
        return self._rates[2]


class Run:
    """A finished run. Step 0 is the start, and `steps` is the last."""

    objective: Objective
    start: Floats
    alpha: float
    steps: int
    diverged: bool
    stopped_by_test: bool
    pace = 0.0  # seconds that a step took to compute; none where the run has a formula

    def thetas(self, steps: Steps) -> Floats:
        """θ at each of the steps, as (len(steps), n)."""
        raise NotImplementedError

    def costs(self, steps: Steps) -> Floats:
        raise NotImplementedError

    def latest_known(self, steps: Steps) -> Steps:
        """The step whose θ stands for each of these: itself, unless only some were recorded."""
        return steps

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
