"""Opening a scene on a typed function or a surface of the gallery, and naming its parts."""

import math
import re
from itertools import pairwise

import numpy as np

from explorer.errors import InputError
from explorer.maths.formula.evaluation import Formula, parse
from explorer.maths.formula.parsing import PAIRS, read_variables
from explorer.maths.objectives.surface import DEFAULT_BOX, Surface, default_start, gallery
from explorer.scene.scene import Function, Scene

_LOWERED = str.maketrans("012", "₀₁₂")


def function_scene(text: str, count: int | None = None) -> Scene:
    """A surface of the gallery by its name, or a typed formula over `count` variables.

    Without a count, it has as many as it names.
    """
    if entry := gallery().get(text):
        function = Function(entry.formula, entry.box, text)
        return Scene(function, start=entry.start, iterations=entry.iterations)
    count = count or len(read_variables(text))
    surface = _around_minimum(parse(text, one_variable=count == 1), count)
    if count == 1:
        surface = _close_up(surface)
    start = default_start(surface)
    if count == 1:  # a round number, so that the first step can be checked by hand
        rounded = start.round(-math.floor(math.log10(np.ptp(surface.box) / 8))) + 0.0
        usable = np.isfinite(surface.value(rounded)) and surface.gradient(rounded).any()
        start = rounded if usable else start
    function = Function(" ".join(_without_idle_heading(text).split()), surface.box)
    return Scene(function, start=tuple(start.tolist()))


def variables_of(function: Function) -> tuple[str, ...]:
    """As they are shown, in the order of the axes."""
    names = read_variables(function.text)
    if len(names) < len(function.box) // 2:
        first = next(pair for pair in PAIRS if names[0] in pair)
        names = first if names[0] in ("y", first[0]) else (names[0], first[0])
    return tuple(name.translate(_LOWERED) for name in names)


def symbol_of(function: Function) -> str:
    """The function's own letter: J or L if it was typed so, and else f."""
    typed = re.match(r"\s*([JL])\s*[(=]", function.text, re.IGNORECASE)
    return typed[1].upper() if typed else "f"


def check_function(function: Function) -> None:
    box = function.box
    if len(box) not in (2, 4) or not all(
        1e-12 < high - low < 1e12 for low, high in zip(box[::2], box[1::2], strict=True)
    ):
        raise InputError("A function's box must run from lower to higher in each variable.")
    if len(box) < 2 * len(read_variables(function.text)):
        raise InputError("A function's box needs a range for each variable.")


def _without_idle_heading(text: str) -> str:
    """A heading stays if it names the function, or a variable that the formula leaves out."""
    body = text.rpartition("=")[2]
    idle = symbol_of(Function(text, ())) == "f" and read_variables(body) == read_variables(text)
    return body if idle else text


def _around_minimum(formula: Formula, count: int) -> Surface:
    """In the usual box, unless the minimum only shows from further away."""
    boxes = (tuple(side * zoom for side in DEFAULT_BOX[: 2 * count]) for zoom in (1, 3, 10, 100))
    usual = None
    for surface, wider in pairwise(Surface(formula, box) for box in boxes):
        usual = usual or surface
        if surface.fades:  # from further away, its tail would pass for a level floor
            return usual
        beaten = wider.attained and wider.lowest < surface.lowest - surface.allowed_excess
        if surface.attained and not beaten:
            return surface
    assert usual is not None
    return wider if wider.attained and not usual.attained else usual


def _close_up(curve: Surface) -> Surface:
    """Around a curve's minima, or the dips between them would be lost under its steep sides."""
    if not curve.attained or len(curve.minima) > 4:
        return curve
    low, high = float(curve.minima.min()), float(curve.minima.max())
    margin = 0.45 * (high - low) or max(1.2 * abs(low), 3.6)
    closer = Surface(curve.formula, (low - margin, high + margin))
    same = abs(closer.lowest - curve.lowest) <= curve.allowed_excess
    return closer if closer.attained and same else curve
