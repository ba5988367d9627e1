"""Numbers as people read and type them: 340,413 and 4.3×10⁻⁷, never 3.40413e+05."""

import math
import re

from explorer.errors import InputError

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−,", "-0123456789-.")


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def readable(value: float, digits: int = 3) -> str:
    """At least `digits` significant digits, less trailing zeros. Whole numbers are not rounded."""
    if not math.isfinite(value):
        return "−∞" if value < 0 else "∞"
    if value and not 1e-4 <= abs(value) < 1e7:
        return scientific(value, digits)
    exponent = math.floor(math.log10(abs(value))) if value else 0
    return fixed(value, digits - 1 - exponent)


def fixed(value: float, decimals: int) -> str:
    text = f"{value:z,.{max(decimals, 0)}f}".replace("-", "−")
    return text.rstrip("0").rstrip(".") if "." in text else text


def scientific(value: float, digits: int = 3) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{fixed(float(mantissa), digits)}×10{superscript(int(exponent))}"


def steps_text(count: int) -> str:
    for size, word in ((10**12, "trillion"), (10**9, "billion"), (10**6, "million")):
        if 10**7 <= count < 10**15 and count >= size:
            return f"{readable(count / size)} {word} steps"
    return "1 step" if count == 1 else f"{readable(count, 2)} steps"


def ratio_text(ratio: float) -> str:
    if not math.isfinite(ratio):
        return "flat"
    return f"{ratio:.1f} : 1" if ratio < 99.95 else f"{readable(ratio, 2)} : 1"


def parse_number(text: str, what: str) -> float:
    """Take 0.03, 0,03, 1e-7, and whatever `readable` writes below 1,000."""
    typed = re.sub(r"\s*[×x*]\s*10\^?", "e", text.strip().translate(_PLAIN))
    try:
        value = float(typed)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{what} must be a number such as 0.03 or 1e-7, not “{text.strip()}”.")
    return value


def parse_quantity(text: str, what: str, like: float = 0.0) -> float:
    """A number of any size, in which 1,650 could mean two things. A typical value may decide."""
    if not re.fullmatch(r"[-−+]?[1-9]\d{0,2},\d{3}", typed := text.strip()):
        return parse_number(text, what)
    readings = typed.replace(",", ""), typed.replace(",", ".")
    for value in (parse_number(reading, what) for reading in readings):
        if abs(like) / 10 < abs(value) < abs(like) * 10:
            return value
    raise InputError(f"“{typed}” could be {' or '.join(readings)}; write it without the comma.")


def typed_form(value: float, digits: int) -> str:
    """For a field, where a comma would be a decimal one."""
    return readable(value, digits).replace(",", "")


def parse_count(text: str, what: str) -> int:
    """Take 1500, 1,500, 1.500, 1 500 and 1e6."""
    typed = text.strip()
    if re.fullmatch(r"[1-9]\d{0,2}([,.'\s]\d{3})+", typed):
        typed = re.sub(r"\D", "", typed)
    if not re.fullmatch(r"[-+]?\d{1,20}([eE]\+?\d{1,2})?", typed):
        raise InputError(f"{what} must be a whole number such as 1500, not “{text.strip()}”.")
    return int(float(typed))
