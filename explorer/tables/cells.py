"""What one cell holds: a number as people write them, a mark for no value, or words."""

import re
from collections import Counter
from enum import Enum
from functools import lru_cache
from typing import Literal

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


class Kind(Enum):
    """What a cell holds, judged without the rest of its column."""

    MISSING = "missing"
    WORDS = "words"
    NUMBER = "a number with no point or comma"
    POINT = "a number only with a decimal point: 1.5 or 1,234,567"
    COMMA = "a number only with a decimal comma: 1,5 or 1.234.567"
    EITHER = "a different number each way: 1,234 or 1.234"

    @property
    def is_number(self) -> bool:
        return self is not Kind.MISSING and self is not Kind.WORDS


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


_LEADING_ZERO = re.compile(r"0(?<![\d.,]0)")
_SAME_DIGITS = bytes.maketrans(b"0123456789\0", b"11111111110")


def shape_of(cells: str) -> str:
    """The cells with every digit but a leading zero replaced by 1, so $20.75 becomes $11.11.

    Cells of one shape are of one kind, and a column has few shapes, so each is classified once.
    """
    marked = _LEADING_ZERO.sub("\0", cells).encode(errors="replace")
    return marked.translate(_SAME_DIGITS).decode()  # str.translate is slow beyond ASCII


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
