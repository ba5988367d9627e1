"""Numbers as people type them. Every option and field follows one rule:

A point or a comma marks the decimals. Thousands may be grouped, as in 1 650, 1,650.5 and
1,000,000. A number such as 1,650, which could be read either way, is refused.
"""

import math
import re

from explorer.errors import InputError
from explorer.text.numbers import readable

_PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−’", "-0123456789-'")
_LEAD = r"[-+]?[1-9]\d{0,2}"
_GROUPED = re.compile(rf"({_LEAD}([,.'\s])\d{{3}}(?:\2\d{{3}})*)((?!\2)[.,]\d*)?")


def parse_number(text: str, what: str) -> float:
    """`what` names the option or field in an error's message."""
    typed = re.sub(r"\s*[×x*]\s*10\^?", "e", text.strip().translate(_PLAIN))
    if re.fullmatch(rf"{_LEAD},\d{{3}}", typed):
        raise InputError(_two_readings(typed, what))
    grouped = _GROUPED.fullmatch(typed)
    if grouped and not re.fullmatch(rf"{_LEAD}\.\d{{3}}", typed):
        typed = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    try:
        value = float(typed.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{what} must be a number such as 0.03 or 1e-7, not “{text.strip()}”.")
    return value


def parse_count(text: str, what: str) -> int:
    typed = text.strip()
    if re.fullmatch(rf"{_LEAD}[.,]\d{{3}}", typed):  # nobody gives a count three decimals by choice
        raise InputError(_two_readings(typed, what))
    try:
        value = parse_number(typed, what)
    except InputError:
        value = math.nan
    if not value.is_integer():
        raise InputError(f"{what} must be a whole number such as 1500, not “{typed}”.")
    return int(value)


def typed_form(value: float, digits: int = 3) -> str:
    """A number as a field shows it, so that it reads back as the same number."""
    return readable(value, digits).replace(",", "")


def _two_readings(typed: str, what: str) -> str:
    whole, decimal = re.sub(r"[.,]", "", typed), float(typed.replace(",", "."))
    return f"{what}: “{typed}” could be {whole} or {decimal:g}; write the one that you mean."
