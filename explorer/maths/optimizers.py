"""The update rules, with PyTorch's conventions and defaults so that students can check them.

Every rule moves by θ := θ − α·gain·direction. To add one, write a class and list it in OPTIMIZERS.
"""

import math
from functools import lru_cache
from typing import ClassVar

import msgspec
import numpy as np

from explorer.errors import InputError
from explorer.maths.arrays import Floats
from explorer.maths.curvature import newton_direction, three_digits
from explorer.maths.objectives.objective import Objective

State = tuple[Floats, ...]  # what a rule remembers; all zero at the start
Update = tuple[Floats | float, Floats, State]  # gain, direction, the new state
Place = tuple[Objective, Floats]  # the cost and θ, for a rule that needs more than g
Named = list[tuple[str, Floats]]


_array = lru_cache(32)(np.array)  # an array times a number takes twice as long as times an array
_EPSILON, _ADAGRAD_EPSILON = np.array(1e-8), np.array(1e-10)


class Settings(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    momentum: float = 0.9
    rms_smoothing: float = 0.99
    beta1: float = 0.9
    beta2: float = 0.999
    batch_size: int = 16
    seed: int = 0
    decay: float = 0.0  # the step from k to k + 1 uses α / (1 + decay·k)


def check_settings(settings: Settings) -> None:
    for name, share in [
        ("Momentum", settings.momentum),
        ("RMSProp's smoothing", settings.rms_smoothing),
        ("Adam's β₁", settings.beta1),
        ("Adam's β₂", settings.beta2),
    ]:
        if not 0 <= share < 1:
            raise InputError(f"{name} must be at least 0 and less than 1.")
    if settings.batch_size < 1:
        raise InputError("The batch size must be at least 1.")
    if not 0 <= settings.seed < 2**63:
        raise InputError("The seed must be a whole number from 0 to 2⁶³ − 1.")
    if not 0 <= settings.decay < math.inf:
        raise InputError("The decay of α must be a finite number, 0 or more.")


class Optimizer:
    """Plain descent (Cauchy 1847). The others override what differs."""

    label = "Plain descent"
    gradient_rule = ""  # what g is, unless it is the whole gradient
    state_rules: ClassVar[dict[str, str]] = {}  # what each of its own symbols becomes
    move = "α·g"  # what is taken from θ
    settings: tuple[str, ...] = ("decay",)
    remembers = 0  # vectors in the state
    needs_rows = counts_steps = uses_hessian = has_momentum = False
    linear = True  # `update` is linear in g and the state, and the same at every step
    along_gradient = True  # each step's new part points straight downhill
    takes_lasso = True  # shrinking by α·gain·lasso after the move leads to the true minimum

    @property
    def rule(self) -> list[str]:
        lines = {"g": self.gradient_rule, **self.state_rules, "θ": f"θ − {self.move}"}
        return [f"{symbol} := {formula}" for symbol, formula in lines.items() if formula]

    def update(self, g: Floats, state: State, k: int, s: Settings, at: Place) -> Update:
        """Step number k, counted from 1, where g is the gradient at θ."""
        return 1.0, g, state

    def workings(self, update: Update, k: int, s: Settings) -> Named:
        """The vectors that a worked step shows between g and the move."""
        return []

    def carried(self, state: State, k: int, s: Settings) -> Floats | None:
        """The part of the direction that comes from the state before the step."""
        return None

    def batch_size(self, rows: int, settings: Settings) -> int:
        return rows

    def restless_for(self, settings: Settings) -> int:
        """The steps within which a run that has arrived may yet be thrown out again."""
        return 0

    def plain_alpha(self, alpha: float, settings: Settings) -> float | None:
        """The α at which plain descent moves along a valley as fast; None if there is none."""
        return alpha

    def why_not(self, has_rows: bool, has_lasso: bool) -> str | None:
        if self.needs_rows and not has_rows:
            return f"{self.label} draws rows from a table, and a formula has none."
        if has_lasso and not self.takes_lasso:
            return f"{self.label} has no simple proximal step, which lasso needs to reach 0."
        return None

    def alpha_limit(self, objective: Objective, settings: Settings) -> float | None:
        """Above this α, a run on a quadratic diverges. A decaying α has no limit."""
        return None if settings.decay else self._limit(objective, settings)

    def suggested_alpha(self, objective: Objective, start: Floats, settings: Settings) -> float:
        from_start = getattr(objective, "suggested_alpha_from", None)
        plain = from_start(start) if from_start else objective.suggested_alpha
        return three_digits(self._suggestion(plain, objective, start, settings))

    def _limit(self, objective: Objective, s: Settings) -> float | None:
        whole = self.batch_size(objective.rows, s) == objective.rows
        return objective.alpha_limit if whole else None

    def _suggestion(self, plain: float, objective: Objective, start: Floats, s: Settings) -> float:
        return plain


class MiniBatch(Optimizer):
    """Robbins and Monro 1951."""

    label = "Mini-batch"
    gradient_rule = "gradient on the next batch"
    settings: tuple[str, ...] = ("batch_size", "seed", "decay")
    needs_rows = True

    def batch_size(self, rows: int, settings: Settings) -> int:
        return min(settings.batch_size, rows)

    def _suggestion(self, plain: float, objective: Objective, start: Floats, s: Settings) -> float:
        # One row's curvature is, on average, the trace of H. A batch averages part of it away,
        # and an epoch's short last batch least.
        rows = max(objective.rows, 1)
        size = self.batch_size(rows, s)
        sizes = np.minimum(np.arange(rows, 0, -size), size)
        noise = float((rows / sizes - 1).mean()) / max(rows - 1, 1)
        return 1 / (1 / plain + 7 * noise * float(objective.hessian(start).trace()))


class Stochastic(MiniBatch):
    label = "Stochastic"
    gradient_rule = "gradient on the next row"
    settings = ("seed", "decay")

    def batch_size(self, rows: int, settings: Settings) -> int:
        return min(1, rows)


class Momentum(Optimizer):
    """Polyak 1964."""

    label = "Momentum"
    state_rules: ClassVar = {"v": "β·v + g"}
    move = "α·v"
    settings = ("momentum", "decay")
    remembers = 1
    has_momentum = True
    takes_lasso = False

    def update(self, g: Floats, state: State, k: int, s: Settings, at: Place) -> Update:
        v = s.momentum * state[0] + g
        return 1.0, v, (v,)

    def workings(self, update: Update, k: int, s: Settings) -> Named:
        return [("v", update[2][0])]

    def carried(self, state: State, k: int, s: Settings) -> Floats:
        return s.momentum * state[0]

    def plain_alpha(self, alpha: float, settings: Settings) -> float:
        return alpha / (1 - settings.momentum)

    def _limit(self, objective: Objective, s: Settings) -> float:
        return (1 + s.momentum) * objective.alpha_limit

    def _suggestion(self, plain: float, objective: Objective, start: Floats, s: Settings) -> float:
        # Plain descent's speed, plus enough to damp the gentlest direction critically.
        critical = (1 - s.momentum**0.5) ** 2 * objective.alpha_limit * objective.condition_number
        return float(min((1 - s.momentum) * plain + critical, plain / (1 + s.momentum)))


class Nesterov(Momentum):
    """Nesterov 1983, in the form of Sutskever et al. 2013 that PyTorch adapts."""

    label = "Nesterov"
    move = "α·(g + β·v)"

    def update(self, g: Floats, state: State, k: int, s: Settings, at: Place) -> Update:
        v = s.momentum * state[0] + g
        return 1.0, g + s.momentum * v, (v,)

    def carried(self, state: State, k: int, s: Settings) -> Floats:
        return s.momentum**2 * state[0]

    def _limit(self, objective: Objective, s: Settings) -> float:
        return (1 + s.momentum) / (1 + 2 * s.momentum) * objective.alpha_limit


class _Adaptive(Optimizer):
    """Rules that divide by the size of g, so that α is a distance."""

    linear = along_gradient = False
    first_move: float  # as a share of the distance to the minimum

    def _first_gain(self, s: Settings) -> float:
        """The first move of each parameter, divided by α."""
        return 1.0

    def plain_alpha(self, alpha: float, settings: Settings) -> None:
        return None

    def _limit(self, objective: Objective, s: Settings) -> None:
        return None

    def _suggestion(self, plain: float, objective: Objective, start: Floats, s: Settings) -> float:
        first = int(objective.intercept_slope is not None)  # a solved θ₀ has no way to go
        distance = float(np.abs(objective.minimum - start)[first:].max())
        excess = abs(float(objective.value(start)) - objective.lowest)
        # All parameters move alike, so the steepest must not be thrown far up the other side.
        width = math.sqrt(excess * plain) if excess < math.inf else math.inf
        move = min(self.first_move * distance, 0.7 * width)
        return (move or 0.01 * math.sqrt(objective.typical_cost * plain)) / self._first_gain(s)


class AdaGrad(_Adaptive):
    """Duchi, Hazan and Singer 2011."""

    label = "AdaGrad"
    state_rules: ClassVar = {"s": "s + g²"}
    move = "α·g / (√s + ε)"
    remembers = 1
    first_move = 0.3

    def update(self, g: Floats, state: State, k: int, s: Settings, at: Place) -> Update:
        squares = state[0] + g * g
        return np.reciprocal(np.sqrt(squares) + _ADAGRAD_EPSILON), g, (squares,)

    def workings(self, update: Update, k: int, s: Settings) -> Named:
        return [("s", update[2][0]), ("√s", np.sqrt(update[2][0]))]


class RMSProp(AdaGrad):
    """Tieleman and Hinton 2012."""

    label = "RMSProp"
    state_rules: ClassVar = {"s": "ρ·s + (1 − ρ)·g²"}
    move = "α·g / (√s + ε)"
    settings = ("rms_smoothing", "decay")
    first_move = 0.2

    def update(self, g: Floats, state: State, k: int, s: Settings, at: Place) -> Update:
        squares = _array(s.rms_smoothing) * state[0] + _array(1 - s.rms_smoothing) * g * g
        return np.reciprocal(np.sqrt(squares) + _EPSILON), g, (squares,)

    def restless_for(self, settings: Settings) -> int:
        # At the minimum s only fades, so the steps grow back until they overshoot.
        return round(min(20 / (1 - settings.rms_smoothing), 5000))

    def _first_gain(self, s: Settings) -> float:
        # Never taken as less than 10: with a short memory, every move is about α long.
        return max(1 / math.sqrt(1 - s.rms_smoothing), 10)


class Adam(_Adaptive):
    """Kingma and Ba 2015."""

    label = "Adam"
    state_rules: ClassVar = {
        "m": "β₁·m + (1 − β₁)·g",
        "v": "β₂·v + (1 − β₂)·g²",
        "m̂": "m / (1 − β₁^k)",
        "v̂": "v / (1 − β₂^k)",
    }
    move = "α·m̂ / (√v̂ + ε)"
    settings = ("beta1", "beta2", "decay")
    remembers = 2
    has_momentum = True
    first_move = 0.08
    counts_steps = True

    def update(self, g: Floats, state: State, k: int, s: Settings, at: Place) -> Update:
        m = _array(s.beta1) * state[0] + _array(1 - s.beta1) * g
        v = _array(s.beta2) * state[1] + _array(1 - s.beta2) * g * g
        gain = np.reciprocal(np.sqrt(v / (1 - s.beta2**k)) + _EPSILON)
        return gain, m / (1 - s.beta1**k), (m, v)

    def workings(self, update: Update, k: int, s: Settings) -> Named:
        _, m_hat, (m, v) = update
        return [("m", m), ("v", v), ("m̂", m_hat), ("√v̂", np.sqrt(v / (1 - s.beta2**k)))]

    def carried(self, state: State, k: int, s: Settings) -> Floats:
        return s.beta1 * state[0] / (1 - s.beta1**k)


class Newton(Optimizer):
    """Without safeguards, so it heads for a saddle or a peak as readily as for a minimum."""

    label = "Newton"
    move = "α·H⁻¹g"
    uses_hessian = True
    linear = along_gradient = takes_lasso = False

    def update(self, g: Floats, state: State, k: int, s: Settings, at: Place) -> Update:
        objective, theta = at
        return 1.0, newton_direction(objective.hessian(theta), g), state

    def workings(self, update: Update, k: int, s: Settings) -> Named:
        return [("H⁻¹g", update[1])]

    def plain_alpha(self, alpha: float, settings: Settings) -> None:
        return None

    def _limit(self, objective: Objective, s: Settings) -> float:
        return 2.0

    def _suggestion(self, plain: float, objective: Objective, start: Floats, s: Settings) -> float:
        return 1.0


OPTIMIZERS: dict[str, Optimizer] = {
    "gd": Optimizer(),
    "sgd": Stochastic(),
    "minibatch": MiniBatch(),
    "momentum": Momentum(),
    "nesterov": Nesterov(),
    "adagrad": AdaGrad(),
    "rmsprop": RMSProp(),
    "adam": Adam(),
    "newton": Newton(),
}
