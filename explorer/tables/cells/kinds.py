"""What one cell holds: a number as people write them, a mark for no value, or words."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import chain, islice, product
from string import ascii_letters, ascii_lowercase
from typing import Literal

import numpy as np

from explorer.tables.names import INVISIBLE

DecimalMark = Literal["point", "comma"]

_SWAP_MARKS = str.maketrans(".,", ",.")

_MISSING = {
    *("na", "n/a", "n.a.", "n.a", "n/d", "n.d.", "nd", "k.a.", "<na>", "nan", "-nan", "nat"),
    *("null", "(null)", "\\n", "nil", "none", "missing", "unknown", "(blank)", "#n/a", "#na"),
    *("#nv", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#wert!", "#n/d"),
}
_MISSING_MARKS = " ?*.:-–—−…_#$€£"  # also "$ -" of accounting formats, and Excel's "####"
_RESPELL = str.maketrans("−–‐‑’\xa0\u202f\u2009", "----'   ", INVISIBLE)
_RESPELL |= {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
_RESPELL |= str.maketrans("￠￡￥￦", "¢£¥₩")
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪฿₫₴₦₱¢]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|kr\.?|zł|Kč|Rs\.?)"
UNIT = rf"(?:[%‰°]|{_CURRENCY})"
_NUMBER = re.compile(
    rf"""'?(?P<sign>[-+]?)\ ?(?:{_CURRENCY}\ *)?(?P<bracket>\()?(?:{_CURRENCY}\ *)?
    (?P<late_sign>[-+]?)
    (?P<whole>\d*
        | [1-9]\d{{0,2}} (?P<group>[,'\ ]) \d{{3}} (?:(?P=group)\d{{3}})*
        | [1-9]\d? (?:,\d\d)+ ,\d{{3}})  # lakhs and crores
    (?P<fraction>\.\d*)?
    (?:(?:[eE]|[dD](?=[-+]))(?P<exponent>[-+]?\d+))?
    (?P<last_sign>-?)
    \ *{UNIT}?(?(bracket)\)(?:\ ?{_CURRENCY})?)""",
    re.VERBOSE,
)
_INFINITY = re.compile(r"([-+]?)(?:inf|infinity|∞)", re.IGNORECASE)
_WORD = re.compile(r"[a-z]{3}|Inf|INF|∞")  # rules out most text far sooner than _NUMBER does
_LONGEST_NUMBER = 400
# A cell that begins with one of these pairs of letters is neither a number nor a mark for none.
WORD_OPENINGS = {
    first + second
    for first, second in product(ascii_letters, ascii_lowercase)
    if first + second not in _CURRENCY
} - {case(word[:2]) for word in (*_MISSING, "inf") for case in (str.lower, str.title)}


class Kind(Enum):
    """What a cell holds, judged without the rest of its column."""

    MISSING = auto()
    WORDS = auto()
    NUMBER = auto()  # with no point or comma
    POINT = auto()  # a number only with a decimal point: 1.5 or 1,234,567
    COMMA = auto()  # a number only with a decimal comma: 1,5 or 1.234.567
    EITHER = auto()  # a number that differs each way: 1,234 or 1.234

    @cached_property
    def is_number(self) -> bool:
        return self not in (Kind.MISSING, Kind.WORDS)


def is_mostly_numbers(kinds: Counter[Kind]) -> bool:
    """Whether a column with these cells has a number, and at least as many numbers as words."""
    numbers = sum(count for kind, count in kinds.items() if kind.is_number)
    return numbers >= max(1, kinds[Kind.WORDS])


def is_missing(cell: str) -> bool:
    cell = cell.strip()
    return not cell.strip(_MISSING_MARKS) or cell.lower() in _MISSING


def respelled(cell: str) -> str:
    """The cell with the plain forms of typographic minus signs, blanks and full-width digits."""
    return cell if cell.isascii() else cell.translate(_RESPELL)


def point_number(cell: str) -> float | None:
    """The value, taking a point as the decimal mark. 9.7% is 9.7, and (5) is −5."""
    if _WORD.search(cell) or len(cell) > _LONGEST_NUMBER:
        infinity = _INFINITY.fullmatch(cell.strip().replace("−", "-"))
        return float(f"{infinity[1]}inf") if infinity else None
    match = _NUMBER.fullmatch(respelled(cell).strip())
    if match is None:
        return None
    sign, bracket, late_sign, whole, group, fraction, exponent, last_sign = match.groups("")
    signs = sign + bracket + late_sign + last_sign
    if len(signs) > 1 or (not whole and len(fraction) < 2) or (exponent and group):
        return None
    value = float(f"{whole.replace(group or ',', '')}{fraction}e{exponent or 0}")
    return -value if signs in ("-", "(") else value


def comma_number(cell: str) -> float | None:
    """The value, taking a comma as the decimal mark."""
    # "1," is a number followed by a separator, although "1." is a number.
    return None if cell.rstrip().endswith(",") else point_number(cell.translate(_SWAP_MARKS))


_ZERO, _ONE, _POINT, _COMMA = np.frombuffer(b"01.,", np.uint8)


def shapes_of(cells: bytes) -> bytes:
    """The cells with every digit but a leading zero replaced by 1, so $20.75 becomes $11.11.

    Cells of one shape are of one kind, and a column has few shapes, so each is classified once.
    """
    data = np.frombuffer(b" " + cells, np.uint8)
    is_digit = data - _ZERO < 10  # bytes below it wrap round
    in_number = is_digit | (data == _POINT) | (data == _COMMA)
    changes = is_digit[1:] & (in_number[:-1] | (data[1:] != _ZERO))
    return (data[1:] + changes * (_ONE - data[1:])).tobytes()


def shape_of(cell: str) -> str:
    return shapes_of(cell.encode(errors="replace")).decode()


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind:
    if is_missing(cell):
        return Kind.MISSING
    point = point_number(cell)
    comma = comma_number(cell) if "," in cell or "." in cell else point
    if point is None:
        return Kind.WORDS if comma is None else Kind.COMMA
    if comma is None:
        return Kind.POINT
    return Kind.NUMBER if point == comma else Kind.EITHER


def kinds_of(row: list[str]) -> list[Kind]:
    return list(map(kind_of, shape_of("\r".join(row)).split("\r"))) if row else []


def kinds_of_rows(rows: Sequence[list[str]]) -> list[list[Kind]]:
    kinds = iter(kinds_of(list(chain.from_iterable(rows))))
    return [list(islice(kinds, len(row))) for row in rows]
