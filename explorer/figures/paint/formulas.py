"""A LaTeX formula as outlines, which any canvas can fill."""

import re
import warnings
from collections.abc import Callable
from functools import lru_cache
from threading import Lock
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from explorer.maths.arrays import Floats

_SIZE = 200  # large, so that Qt cuts the curves finely
_LARGEST = 200  # type sizes
_OTHER_SCRIPT = re.compile("[\u0530-\u1cff\u2e80-\uffff\U0001f000-\U0010ffff]")  # not in its font
_typesetting = Lock()  # exports run on other threads, and ziamath's font has state


class Formula(NamedTuple):
    """In type sizes, from the left end of its baseline."""

    glyphs: list[list[Floats]]  # the loops (k, 2) of each
    width: float
    ascent: float
    descent: float


@lru_cache(maxsize=1024)
def formula(latex: str, display: bool) -> Formula | None:
    """None if it cannot be typeset. Give it only what `markup.pieces` finds."""
    if _OTHER_SCRIPT.search(latex):
        return None
    with _typesetting, warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from ziamath.config import config  # not at launch; it loads its font in an outdated way
        from ziamath.zmath import Latex

    try:
        with _typesetting:
            config.svg2 = False  # each glyph as a path of its own
            typeset = Latex(latex, size=_SIZE, inline=not display)
            shapes, box = typeset.svgxml(), typeset.node.bbox
        glyphs = [loops for shape in shapes.iter() if (loops := _loops(shape))]
    except Exception:  # it has no errors of its own, and fails in many ways
        return None
    if not glyphs:
        return None
    points = np.vstack([loop for loops in glyphs for loop in loops])
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    if np.abs(points).max() > _LARGEST:
        return None
    left = min(left, 0)
    glyphs = [[loop - (left, 0) for loop in loops] for loops in glyphs]
    return Formula(glyphs, max(right, box.xmax / _SIZE) - left, -top, bottom)


def _loops(shape: Element) -> list[Floats]:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if shape.tag == "rect":
        path.addRect(*(float(shape.get(name, 0)) for name in ("x", "y", "width", "height")))
    pens: dict[str, Callable[..., None]] = {
        "M": path.moveTo,
        "L": path.lineTo,
        "Q": path.quadTo,
        "C": path.cubicTo,
    }
    for command, numbers in re.findall(r"([MLQC])([^A-Z]*)", shape.get("d", "")):
        pens[command](*map(float, numbers.replace(",", " ").split()))
    if shape.get("stroke"):  # \boxed and \cancel
        stroker = QPainterPathStroker()
        stroker.setWidth(float(shape.get("stroke-width", 1)))
        path = stroker.createStroke(path)
    # Where a shape overlaps itself, a canvas would leave a hole.
    outlines = path.simplified().toSubpathPolygons()
    return [np.array([(at.x(), at.y()) for at in each.toList()]) / _SIZE for each in outlines]
