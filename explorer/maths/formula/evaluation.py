"""A typed f(x, y) with its exact gradient and Hessian.

The formula becomes a list of single operations, each on the results of earlier ones. The chain
rule then adds the operations that give its derivatives. Shared parts are listed once, so the list
stays a small multiple of the formula's length.
"""

import math
from functools import cache

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.formula.operations import OPERATIONS
from explorer.maths.formula.parsing import FormulaError, Tree, read_tree, read_variables

__all__ = ["Formula", "FormulaError", "parse"]

_Entry = float | str | tuple[str, tuple[int, ...]]  # a number, x or y, or an operation on slots
_X, _Y, _ZERO, _ONE = range(4)  # the first slots of every tape
_rule = cache(read_tree)


def parse(text: str, one_variable: bool = False) -> "Formula":
    """Raises FormulaError, which points at the place."""
    return Formula(text, one_variable)


class Formula:
    """Each method takes numbers, or arrays that broadcast, and gives NaN where f is undefined.

    The methods' x is the first of `variables` and their y the second. Only a lone y stays second,
    as on a surface over x and y, unless `one_variable` is set.
    """

    def __init__(self, text: str, one_variable: bool = False) -> None:
        self.text = text
        tree = read_tree(text)
        self.variables = read_variables(text)  # plainly spelled, as "x1" or "θ0"
        slots = dict(zip(self.variables, (_X, _Y), strict=False))
        if self.variables == ("y",) and not one_variable:
            slots = {"y": _Y}
        tape = _Tape()
        f = tape.record(tree, slots)
        fx, fy = tape.derivative(f, _X), tape.derivative(f, _Y)
        fxx, fxy, fyy = tape.derivative(fx, _X), tape.derivative(fx, _Y), tape.derivative(fy, _Y)
        self._value = _Program(tape, f, [f])
        self._gradient = _Program(tape, f, [fx, fy])
        self._hessian = _Program(tape, f, [fxx, fxy, fxy, fyy])

    def value(self, x: Floats | float, y: Floats | float) -> Floats:
        """f as (...); ±inf where it overflows."""
        return self._value.run(x, y)[..., 0]

    def gradient(self, x: Floats | float, y: Floats | float) -> Floats:
        """∇f as (..., 2)."""
        return self._gradient.run(x, y)

    def hessian(self, x: Floats | float, y: Floats | float) -> Floats:
        """(..., 2, 2)."""
        entries = self._hessian.run(x, y)
        return entries.reshape(*entries.shape[:-1], 2, 2)


class _Tape:
    """Single operations in the order of their use. A slot is a place in that list."""

    def __init__(self) -> None:
        self.entries: list[_Entry] = ["x", "y", 0.0, 1.0]
        self._slots = {entry: slot for slot, entry in enumerate(self.entries)}

    def record(self, tree: Tree, variables: dict[str, int], tidy: bool = False) -> int:
        if isinstance(tree, str):
            return variables[tree]
        if isinstance(tree, float):
            return self._slot(tree)
        name, branches = tree
        arguments = []
        for branch in branches:  # a comprehension would double the depth of the recursion
            arguments.append(self.record(branch, variables, tidy))
        return self._tidied(name, *arguments) if tidy else self._apply(name, *arguments)

    def derivative(self, of: int, by: int) -> int:
        """The chain rule, from the variables forwards."""
        slopes = {by: _ONE}
        for slot in self.needed_for([of]):
            if isinstance(entry := self.entries[slot], tuple):
                name, arguments = entry
                slopes[slot] = _ZERO
                for argument, rule in zip(arguments, OPERATIONS[name].derivatives, strict=True):
                    if (inner := slopes.get(argument, _ZERO)) != _ZERO:
                        named = {"x": arguments[0], "y": arguments[-1]}
                        outer = self.record(_rule(rule), named, tidy=True)
                        term = self._tidied("*", outer, inner)
                        slopes[slot] = self._tidied("+", slopes[slot], term)
        return slopes.get(of, _ZERO)

    def needed_for(self, results: list[int]) -> list[int]:
        needed = set(results)
        for slot in range(max(results), -1, -1):
            if slot in needed and isinstance(entry := self.entries[slot], tuple):
                needed.update(entry[1])
        return sorted(needed)

    def _tidied(self, name: str, *arguments: int) -> int:
        """Only for derivatives: in f itself, 0·ln(x) must stay undefined where ln(x) is."""
        first, last = arguments[0], arguments[-1]
        if name == "*" and _ZERO in arguments:
            return _ZERO
        if (name, last) in (("*", _ONE), ("+", _ZERO), ("^", _ONE)):
            return first
        if (name, first) in (("*", _ONE), ("+", _ZERO)):
            return last
        return self._apply(name, *arguments)

    def _apply(self, name: str, *arguments: int) -> int:
        entries = [self.entries[argument] for argument in arguments]
        if all(isinstance(entry, float) for entry in entries):
            with np.errstate(all="ignore"):  # in floats, 9^9^9^9 is at once inf
                number = float(OPERATIONS[name].on_arrays(*entries))
            if math.isfinite(number):
                return self._slot(number)
        return self._slot((name, arguments))

    def _slot(self, entry: _Entry) -> int:
        if entry not in self._slots:
            self._slots[entry] = len(self.entries)
            self.entries.append(entry)
        return self._slots[entry]


class _Program:
    """The part of a tape that some results need."""

    def __init__(self, tape: _Tape, f: int, results: list[int]) -> None:
        self._f, self._results = f, results
        slots = tape.needed_for([f, *results])
        self._numbers = [entry if isinstance(entry, float) else 0.0 for entry in tape.entries]
        self._lines = [
            (slot, OPERATIONS[entry[0]], entry[1])
            for slot in slots
            if isinstance(entry := tape.entries[slot], tuple)
        ]
        self._last_use = {used: slot for slot, _, arguments in self._lines for used in arguments}
        self._last_use.update(dict.fromkeys([f, *results], -1))

    def run(self, x: Floats | float, y: Floats | float) -> Floats:
        """The results along a new last axis."""
        if isinstance(x, float) and isinstance(y, float):
            try:
                return self._on_numbers(float(x), float(y))
            except (ArithmeticError, ValueError):
                pass  # arrays tell an overflow from an undefined value
        return self._on_arrays(np.asarray(x, dtype=float), np.asarray(y, dtype=float))

    def _on_numbers(self, x: float, y: float) -> Floats:
        values = self._numbers.copy()
        values[_X], values[_Y] = x, y
        total = x + y
        for slot, operation, arguments in self._lines:
            if len(arguments) == 2:
                value = operation.on_numbers(values[arguments[0]], values[arguments[1]])
            else:
                value = operation.on_numbers(values[arguments[0]])
            values[slot] = value
            total += value
        if not math.isfinite(total):  # min and max would hide a NaN
            raise OverflowError
        return np.array([values[slot] for slot in self._results])

    def _on_arrays(self, x: Floats, y: Floats) -> Floats:
        values: list[Floats | float] = [x, y, *self._numbers[2:]]
        with np.errstate(all="ignore"):
            for slot, operation, arguments in self._lines:
                values[slot] = operation.on_arrays(*[values[used] for used in arguments])
                for used in arguments:
                    if self._last_use[used] == slot:
                        values[used] = 0.0  # or a long formula would hold hundreds of grids
        results = np.empty((*np.broadcast_shapes(x.shape, y.shape), len(self._results)))
        for index, slot in enumerate(self._results):
            results[..., index] = np.where(np.isnan(values[self._f]), np.nan, values[slot])
        return results
