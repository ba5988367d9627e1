"""The fixed list of operations that a typed formula may use, each with its derivatives."""

import math
import operator
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.objectives.log_loss import sigmoid


class Operation(NamedTuple):
    on_numbers: Callable[..., float]  # fast; may raise where the result is not finite
    on_arrays: Callable[..., Floats]  # NaN where undefined, ±inf only on overflow
    derivatives: tuple[str, ...]  # by each argument; the first is called x, the second y


def _divide(x: Floats, y: Floats) -> Floats:
    return np.where(y == 0, np.nan, np.divide(x, y))


def _power(x: Floats, y: Floats) -> Floats:
    if isinstance(y, float) and y > 0:  # as most powers are, and then numpy is right
        return np.power(x, y)
    undefined = np.isnan(x) | np.isnan(y) | ((x == 0) & (y < 0))
    return np.where(undefined, np.nan, np.power(x, y))


def _above_zero(logarithm: Callable[[Floats], Floats]) -> Callable[[Floats], Floats]:
    return lambda x: np.where(x > 0, logarithm(x), np.nan)


ARITHMETIC = {
    "+": Operation(operator.add, np.add, ("1", "1")),
    "-": Operation(operator.sub, np.subtract, ("1", "-1")),
    "*": Operation(operator.mul, np.multiply, ("y", "x")),
    "/": Operation(operator.truediv, _divide, ("1/y", "-(x/y)/y")),
    "^": Operation(math.pow, _power, ("y x^(y - 1)", "x^y ln(x)")),
}
# At a corner, abs, min and max take the mean of the two slopes, as PyTorch does.
FUNCTIONS = {
    "sin": Operation(math.sin, np.sin, ("cos(x)",)),
    "cos": Operation(math.cos, np.cos, ("-sin(x)",)),
    "tan": Operation(math.tan, np.tan, ("1 + tan(x)^2",)),
    "asin": Operation(math.asin, np.arcsin, ("1/sqrt((1 - x)(1 + x))",)),
    "acos": Operation(math.acos, np.arccos, ("-1/sqrt((1 - x)(1 + x))",)),
    "atan": Operation(math.atan, np.arctan, ("1/(1 + x^2)",)),
    "sinh": Operation(math.sinh, np.sinh, ("cosh(x)",)),
    "cosh": Operation(math.cosh, np.cosh, ("sinh(x)",)),
    "tanh": Operation(math.tanh, np.tanh, ("4 sigmoid(2x) sigmoid(-2x)",)),
    "sigmoid": Operation(lambda x: 1 / (1 + math.exp(-x)), sigmoid, ("sigmoid(x) sigmoid(-x)",)),
    "exp": Operation(math.exp, np.exp, ("exp(x)",)),
    "ln": Operation(math.log, _above_zero(np.log), ("1/x",)),
    "log2": Operation(math.log2, _above_zero(np.log2), ("1/(x ln(2))",)),
    "log10": Operation(math.log10, _above_zero(np.log10), ("1/(x ln(10))",)),
    "sqrt": Operation(math.sqrt, np.sqrt, ("0.5/sqrt(x)",)),
    "cbrt": Operation(math.cbrt, np.cbrt, ("1/(3 cbrt(x)^2)",)),
    "abs": Operation(abs, np.abs, ("sign(x)",)),
    "sign": Operation(lambda x: x and x / abs(x), np.sign, ("0",)),
    "min": Operation(min, np.minimum, ("(1 - sign(x - y))/2", "(1 + sign(x - y))/2")),
    "max": Operation(max, np.maximum, ("(1 + sign(x - y))/2", "(1 - sign(x - y))/2")),
}
OPERATIONS = ARITHMETIC | FUNCTIONS
