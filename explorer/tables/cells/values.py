"""The values of many cells at once. How one cell of a shape reads tells how all of them do."""

import math
import re
from contextlib import suppress
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from explorer.tables.cells.blocks import Block
from explorer.tables.cells.kinds import DecimalMark, comma_number, point_number

_DECORATION = "$€£%\xa0\u202f"
_EXACT_DIGITS = 15  # a float holds such a whole number exactly, so one division rounds correctly


def number_in(cell: str, decimal: DecimalMark) -> float:
    """The cell read with the given decimal mark or, failing that, with the other."""
    readers = (point_number, comma_number) if decimal == "point" else (comma_number, point_number)
    for read in readers:
        if (value := read(cell)) is not None:
            return value
    return math.nan


def numbers_in(block: Block, decimal: DecimalMark) -> NDArray[np.float64]:
    """What `number_in` gives for each cell."""
    values = np.full(len(block.codes), np.nan)
    for shape, places, cells in block.by_shape():
        if place_values := _place_values(shape, decimal):
            weights, divisor = place_values
            digits = cells.view(np.uint8).reshape(len(cells), -1) - ord("0")
            values[places] = np.einsum("ij,j->i", digits, weights) / divisor
            continue
        text = b"\n".join(cells.tolist()).decode()
        if _suits_float(shape, decimal):
            values[places] = list(map(float, _undecorated(text, decimal).split("\n")))
        else:
            values[places] = [number_in(cell, decimal) for cell in text.split("\n")]
    return values


@lru_cache(maxsize=4096)
def _place_values(shape: str, decimal: DecimalMark) -> tuple[NDArray[np.float64], float] | None:
    """Each byte's weight and a divisor, if the value is the digits over a power of ten."""
    digits = "".join(re.findall(r"\d", shape))
    if not digits.isascii() or not 0 < len(digits) <= _EXACT_DIGITS:
        return None
    is_digit = np.isin(list(shape.encode()), list(b"01"))
    weights = np.zeros(len(is_digit))
    weights[is_digit] = [10**power for power in reversed(range(len(digits)))]
    value = number_in(shape, decimal)
    for power in range(len(digits) + 1):
        if int(digits) / 10**power == abs(value):
            return weights, math.copysign(10**power, value)
    return None


@lru_cache(maxsize=4096)
def _suits_float(shape: str, decimal: DecimalMark) -> bool:
    """Whether float(), which is many times faster, reads this shape rightly."""
    with suppress(ValueError):
        return float(_undecorated(shape, decimal)) == number_in(shape, decimal)
    return False


def _undecorated(text: str, decimal: DecimalMark) -> str:
    for mark in _DECORATION + ("," if decimal == "point" else "."):
        text = text.replace(mark, "")
    return text.replace(",", ".")
