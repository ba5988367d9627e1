"""Opening a scene on a typed function, or on a surface of the gallery."""

import numpy as np

from explorer.errors import InputError
from explorer.maths.formula.evaluation import parse
from explorer.maths.objectives.surface import DEFAULT_BOX, Surface, default_start, gallery
from explorer.scene.scene import Function, Scene


def function_scene(text: str) -> Scene:
    """A surface of the gallery by its name, or a typed formula."""
    if entry := gallery().get(text):
        function = Function(entry.formula, entry.box, text)
        return Scene(function, start=entry.start, iterations=entry.iterations)
    formula = parse(text)
    boxes = [tuple(side * zoom for side in DEFAULT_BOX) for zoom in (1, 3, 10, 100)]
    # The usual view, unless the minimum only shows from further away.
    surfaces = (Surface(formula, (a, b, c, d)) for a, b, c, d in boxes)
    usual = next(surfaces)
    surface = usual if usual.attained else next((s for s in surfaces if _is_bowl(s)), usual)
    function = Function(" ".join(text.rpartition("=")[2].split()), surface.box)
    return Scene(function, start=tuple(map(float, default_start(surface))))


def _is_bowl(surface: Surface) -> bool:
    return surface.attained and surface.condition_number < np.inf


def check_function(function: Function) -> None:
    lows, highs = function.box[::2], function.box[1::2]
    if len(function.box) != 4 or not all(
        1e-12 < b - a < 1e12 for a, b in zip(lows, highs, strict=True)
    ):
        raise InputError("A function's box must run from lower to higher x and y.")
