"""Numbers as people read them: 340,413 and 4.3×10⁻⁷, never 3.40413e+05."""

import math

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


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
