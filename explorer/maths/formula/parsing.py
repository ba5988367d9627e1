"""From a formula as written on a blackboard to a tree. Nothing in it is ever run as Python.

sum     = product, then any number of (+ or −) product
product = signed, then any number of (* or /) signed, or of powers written side by side
signed  = any number of + or −, then a power
power   = atom, then perhaps ^ signed
atom    = number | name | (sum) | |sum| | function(sum, …) | function followed by a product
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from explorer.errors import InputError
from explorer.maths.formula.operations import FUNCTIONS

LONGEST = 400  # characters
DEEPEST = 30  # brackets, signs, powers and functions inside each other

Tree: TypeAlias = "float | str | tuple[str, list[Tree]]"  # a number, a name or an operation
# The variables that go together, each pair in the order of the axes.
PAIRS = (
    *(("x", "y"), ("w", "b"), ("x1", "x2"), ("w1", "w2"), ("w0", "w1")),
    *(("θ0", "θ1"), ("θ1", "θ2"), ("θ", "b")),
)

_CONSTANTS = {"pi": math.pi, "e": math.e}
_BRACKETS = {"(": ")", "[": "]", "{": "}", "|": "|"}
_FACTORS = ("name", *_CONSTANTS, *FUNCTIONS, *_BRACKETS)  # what a factor can begin with
_SPELLINGS = {
    **{"**": "^", "−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "∗": "*", "÷": "/"},
    **{"π": "pi", "√": "sqrt", "log": "ln", "arcsin": "asin", "arccos": "acos", "arctan": "atan"},
}
_WORDS = sorted([*FUNCTIONS, *_CONSTANTS, *_SPELLINGS, *"+-*/^,()[]{}|"], key=len, reverse=True)
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)|(?P<raised>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|"
    + "|".join(map(re.escape, _WORDS)),
    re.IGNORECASE | re.ASCII,
)
_VARIABLE = re.compile(
    r"x_?[12₁₂]|(?:w|θ|theta)(?:_?[012₀₁₂])?|[xyb]",
    re.IGNORECASE | re.ASCII,
)
_HEADING = re.compile(
    rf"""\s*(?P<name>cost|loss|[fghjlcyz])\s*
    (\(\s*(?P<variables>(?:{_VARIABLE.pattern})\s*(,\s*(?:{_VARIABLE.pattern})\s*)?)\))?\s*=""",
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_LETTER = re.compile(r"[^\W⁰¹²³⁴⁵⁶⁷⁸⁹]")  # of a column's name, so digits too
_QUOTED = re.compile(r"""`[^`]+`|"[^"]+"|'[^']+'|“[^”]+”""")
_SUBSCRIPTS = str.maketrans("₀₁₂", "012", "_")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


class FormulaError(InputError):
    def __init__(self, message: str, position: int) -> None:
        super().__init__(message)
        self.position = position  # an index into the text; its length where the end is meant


class _Token(NamedTuple):
    kind: str  # "number", "name", "end", or the usual spelling of a word or sign
    position: int
    text: str
    number: float = 0.0
    name: str = ""  # the variable or column that `text` stands for

    def error(self, complaint: str) -> FormulaError:
        place = f"“{self.text}” at character {self.position + 1}"
        return FormulaError(f"{place} {complaint}.", self.position)


def read_tree(text: str, columns: Sequence[str] | None = None) -> Tree:
    """A formula in the variables of PAIRS or, if they are given, in the names of `columns`."""
    tokens = _tokens(text, columns)
    if len(tokens) == 1:
        raise FormulaError("Type a formula in x and y, such as x^2 + 10y^2.", len(text))
    parser = _Parser(tokens, over_columns=columns is not None)
    tree = parser.sum()
    if parser.next.kind != "end":
        raise parser.stray()
    return tree


def read_variables(text: str) -> tuple[str, ...]:
    """The one or two variables that a formula or its heading names, in the order of the axes."""
    heading = _HEADING.match(text)
    declared = _tokens(heading["variables"] or "", None) if heading else []
    used: dict[str, None] = {}
    for token in (*declared, *_tokens(text, None)):
        if token.kind != "name":
            continue
        if heading and token.name == heading["name"].lower():
            raise token.error("is on both sides of the equals sign")
        others = " and ".join(used)
        used[token.name] = None
        if not any(used.keys() <= set(pair) for pair in PAIRS):
            raise token.error(f"does not go with {others}: use x and y, w and b, or x1 and x2")
    pair = next(pair for pair in PAIRS if used.keys() <= set(pair))
    return tuple(name for name in pair if name in used) or pair


def columns_in(text: str, columns: Sequence[str]) -> list[tuple[int, int, str]]:
    """Where each column in a formula starts and ends, and its exact name."""
    names = (token for token in _tokens(text, columns) if token.kind == "name")
    return [(token.position, token.position + len(token.text), token.name) for token in names]


def _tokens(text: str, columns: Sequence[str] | None) -> list[_Token]:
    if len(text) > LONGEST:
        raise FormulaError(f"The formula is longer than {LONGEST} characters.", LONGEST)
    heading = _HEADING.match(text) if columns is None else None
    position = heading.end() if heading else 0
    tokens = []
    while position < len(text):
        if text[position].isspace():
            position += 1
            continue
        match = _TOKEN.match(text, position)
        if columns is None:
            name = None if match else _variable_at(text, position)
        else:
            if match and match[0][0].isalpha() and _LETTER.match(text, match.end()):
                match = None  # among columns, "eage" is a slip and not e times age
            name = _column_at(text, position, columns, match.end() if match else position)
        if name:
            tokens.append(name)
            position += len(name.text)
            continue
        if not match:
            raise _unknown(text, position, columns is None)
        word = match[0].lower()
        token = _Token(_SPELLINGS.get(word, word), position, match[0])
        if match["raised"]:
            tokens.append(token._replace(kind="^"))
        if match["raised"] or match["number"]:
            token = token._replace(kind="number", number=float(word.translate(_LOWERED)))
            if math.isinf(token.number):
                raise token.error("is too large")
        tokens.append(token)
        position = match.end()
    return [*tokens, _Token("end", len(text), "")]


def _variable_at(text: str, position: int) -> _Token | None:
    if not (match := _VARIABLE.match(text, position)):
        return None
    name = match[0].lower().replace("theta", "θ").translate(_SUBSCRIPTS)
    return _Token("name", position, match[0], name=name)


def _column_at(text: str, position: int, columns: Sequence[str], other_end: int) -> _Token | None:
    """The longest name that stands here. A number or function would reach to `other_end`."""
    quoted = _QUOTED.match(text, position)
    start = position + bool(quoted)
    fitting = [
        name
        for name in columns
        if text[start : (end := start + len(name))].lower() == name.lower()
        and (end == quoted.end() - 1 if quoted else _ends_name(text, position, end, other_end))
    ]
    if not fitting:
        return None
    name = max(fitting, key=lambda name: (len(name), text.startswith(name, start)))
    written = quoted[0] if quoted else text[start : start + len(name)]
    return _Token("name", position, written, name=name)


def _ends_name(text: str, start: int, end: int, other_end: int) -> bool:
    if end == other_end:  # a column may be called e or max, but 2020 and max(…) are not columns
        return text[start].isalpha() and not text.startswith("(", end)
    return end > other_end and not (_LETTER.match(text, end - 1) and _LETTER.match(text, end))


def _unknown(text: str, position: int, in_variables: bool) -> FormulaError:
    for word in re.finditer("[A-Za-z]+" if in_variables else f"{_LETTER.pattern}+", text):
        if word.start() <= position < word.end():
            token = _Token("word", word.start(), word[0])
            if not in_variables:
                return token.error("is neither a column nor a function")
            return token.error(
                "is unknown: use x and y (or w and b, or x1 and x2), pi, e and functions such as "
                "sin, exp or ln"
            )
    shown = text[position] if text[position].isprintable() else ascii(text[position])[1:-1]
    return _Token("sign", position, shown).error("cannot be used in a formula")


class _Parser:
    def __init__(self, tokens: list[_Token], over_columns: bool) -> None:
        self._over_columns = over_columns
        self._tokens, self._index, self._depth = tokens, 0, 0
        self._closer = ""  # what ends the innermost bracket

    @property
    def next(self) -> _Token:
        return self._tokens[self._index]

    def take(self) -> _Token:
        self._index += 1
        return self._tokens[self._index - 1]

    def stray(self) -> FormulaError:
        """The complaint about a token that follows a whole expression."""
        if self.next.kind in ("number", *_FACTORS):
            return self.next.error("needs a sign before it, such as * or ^")
        if self.next.kind == ",":
            return self.next.error("is out of place: write decimals with a point, as in 0.5")
        return self.next.error("has no matching bracket before it")

    def sum(self) -> Tree:
        tree = self.product()
        while self.next.kind in ("+", "-"):
            tree = (self.take().kind, [tree, self.product()])
        return tree

    def product(self) -> Tree:
        tree = self.signed()
        while True:
            if self.next.kind in ("*", "/"):
                tree = (self.take().kind, [tree, self.signed()])
            elif self.factor_follows():
                tree = ("*", [tree, self.signed()])
            else:
                return tree

    def factor_follows(self) -> bool:
        if self._over_columns and self._tokens[self._index - 1].kind == "name":
            return False  # "price (2020)" is the name of a column that is not there
        return self.next.kind != self._closer and self.next.kind in _FACTORS

    def signed(self) -> Tree:
        self._depth += 1  # every way of nesting passes through here
        if self._depth > DEEPEST and self.next.kind != "end":
            raise self.next.error(f"is nested more than {DEEPEST} deep")
        if self.next.kind in ("+", "-"):
            tree = self.signed() if self.take().kind == "+" else ("*", [-1.0, self.signed()])
        else:
            tree = self.atom()
            if self.next.kind == "^":
                self.take()
                tree = ("^", [tree, self.signed()])
        self._depth -= 1
        return tree

    def atom(self) -> Tree:
        token = self.take()
        if token.kind == "number":
            return token.number
        if token.kind == "name":
            return token.name
        if token.kind in _CONSTANTS:
            return _CONSTANTS[token.kind]
        if token.kind in FUNCTIONS:
            return self.call(token)
        if token.kind in _BRACKETS:
            inside = self.bracketed(token, 1)
            return ("abs", inside) if token.kind == "|" else inside[0]
        if token.kind == "end":
            last = self._tokens[-2].text
            raise FormulaError(f"Something is missing at the end, after “{last}”.", token.position)
        raise token.error("needs a number or a name before it")

    def bracketed(self, opener: _Token, most: int) -> list[Tree]:
        outer, self._closer = self._closer, _BRACKETS[opener.kind]
        inside = [self.sum()]
        while self.next.kind == "," and len(inside) < most:
            self.take()
            inside.append(self.sum())
        if self.next.kind == "end":
            raise opener.error("is never closed")
        if self.next.kind != self._closer:
            raise self.stray()
        self.take()
        self._closer = outer
        return inside

    def call(self, name: _Token) -> Tree:
        exponent = None
        if self.next.kind == "^":  # sin²x. But sin⁻¹x could mean two things.
            self.take()
            if self.next.kind != "number" or self.next.number < 0:
                raise name.error("takes this power after its brackets; inverses are named, as asin")
            exponent = self.take().number
        needed = len(FUNCTIONS[name.kind].derivatives)
        if self.next.kind in ("(", "[", "{"):
            arguments = self.bracketed(self.take(), needed)
        else:  # sin 2x cos y is sin(2x)·cos(y)
            arguments = [self.signed()]
            while self.factor_follows() and self.next.kind not in FUNCTIONS:
                arguments = [("*", [arguments[0], self.signed()])]
        if len(arguments) != needed:
            raise name.error(f"needs two values, as in {name.kind}(x, y)")
        tree = (name.kind, arguments)
        return tree if exponent is None else ("^", [tree, exponent])
