"""An inset for rings that are too thin to be seen as rings."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes
from explorer.figures.contours.step_view import StepView
from explorer.figures.ellipses import Ellipses
from explorer.figures.geometry import corners, middle_of
from explorer.figures.marks.base import Mark
from explorer.figures.paint.canvas import CENTRE, Canvas
from explorer.figures.style import NOTE, Style, mix
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.numbers import readable

_THINNEST = 50  # on the screen; thinner rings look like parallel lines
_SHOWN_RATIO = 5
_SIDE, _MARGIN, _CAPTION = 136, 8, 38  # units
_TURN = np.linspace(0, 2 * np.pi, 65)
_RADII = (1.0, 0.68, 0.36)


def too_thin(axes: Axes, style: Style, plotted: PlottedRun) -> bool:
    """Stretching an axis cannot widen a tilted valley. The inset needs a corner to itself."""
    plane, room = plotted.plane, min(axes.area.width(), axes.area.height()) / style.unit
    if not (plane.exact and _THINNEST < plane.ratio < math.inf and style.shows("shape", "minimum")):
        return False
    return room > 2.2 * _SIDE and np.linalg.cond(plane.root / axes.scale) > _THINNEST


class WidenedRings(Mark):
    """Three of the rings, at their true tilt, in the corner that is furthest from the valley."""

    def __init__(self, axes: Axes, style: Style, plotted: PlottedRun) -> None:
        super().__init__(axes, style, plotted)
        unit, ellipses = style.unit, Ellipses(plotted.plane.root / axes.scale, axes.area)
        across, along = ellipses.directions
        side = _SIDE * unit
        inset = side / 2 + _MARGIN * unit
        places = corners(axes.area.adjusted(inset, inset, -inset, -inset))
        focus, start = axes.pixels(np.array([plotted.home.focus, plotted.drawn_points[0]]))
        apart = np.abs((places - focus) @ across)
        first_step = start - np.outer(np.linspace(0, 2, 20), (start - focus) @ across * across)
        apart -= 1e4 * (np.abs(places[:, None] - first_step).max(axis=2) < inset).any(axis=1)
        x, y = places[(apart - 0.2 * places[:, 1]).argmax()].tolist()  # rather at the top
        self.rect = QRectF(x - side / 2, y - side / 2, side, side)
        grid = np.linspace(-side / 2, side / 2, 8)
        self.markers = np.stack(np.meshgrid(x + grid, y + grid), axis=-1).reshape(-1, 2)

        room = self.rect.adjusted(8 * unit, 8 * unit, -8 * unit, -_CAPTION * unit)
        ring = np.outer(np.cos(_TURN), along) + np.outer(np.sin(_TURN), across) / _SHOWN_RATIO
        self._ring = ring * (np.array(room.size().toTuple()) / np.ptp(ring, axis=0)).min()
        self._middle = middle_of(room)
        factor = ellipses.steepness / ellipses.gentleness / _SHOWN_RATIO
        self._caption = "The same rings,", f"{readable(float(f'{factor:.2g}'))}× wider"

    def paint_under(self, canvas: Canvas, now: StepView) -> None:
        theme, rect, unit = canvas.theme, self.rect, canvas.unit
        if not canvas.wants(rect.x(), rect.y(), rect.width(), rect.height()):
            return
        canvas.box(rect, theme.rule, rounding=6)
        canvas.box(rect.adjusted(unit, unit, -unit, -unit), theme.paper, rounding=5)
        for radius in _RADII:
            outline = self._middle + radius * self._ring
            canvas.fill(outline, ink=mix(theme.band_low, theme.band_high, radius - _RADII[-1]))
            canvas.curve(outline, theme.ring, 0.8)
        for line, text in zip((28, 13), self._caption, strict=True):
            x, y = rect.center().x(), rect.bottom() - line * unit
            canvas.text(text, x, y, NOTE, theme.muted, CENTRE, room=rect.width() - 8 * unit)
