"""Two features against each other on equal axes, with their ellipse."""

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes, paint_heading, plot_area
from explorer.figures.geometry import corners, inside
from explorer.figures.paint.canvas import CENTRE, LEFT, RIGHT, Canvas
from explorer.figures.paint.fonts import LINE_HEIGHT, text_width
from explorer.figures.panel import Panel
from explorer.figures.style import LABEL, NOTE, Style, mix
from explorer.maths.arrays import Floats
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.side_views.features import scatter_of
from explorer.text.numbers import ratio_text
from explorer.wording.features import explain_scatter, feature_name, scatter_note, thinness_note

_TURN = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_MARGIN = 1.14
_THINNEST_SEEN = 70  # a ratio
_CROWD = 120  # rows, beyond which the dots are smaller
_SPECK = 8  # units
_INSET = 7  # units between a note and the frame


class ScatterPanel(Panel):
    def __init__(self, rect: QRectF, style: Style, cost: ScaledCost, first: int, second: int):
        """`first` and `second` are the places in θ of the contours' axes."""
        super().__init__(rect, style)
        self._cost, self.scatter = cost, scatter_of(cost, first, second)
        self._names = feature_name(cost, first), feature_name(cost, second)
        outline = self.scatter.centre + _CIRCLE @ self.scatter.semi_axes
        self.axes = _equal_axes(plot_area(rect, style.unit), outline, self.scatter.points)
        self.outline, self.dots = self.axes.pixels(outline), self.axes.pixels(self.scatter.points)

    def explanation(self, pixel: Floats) -> str:
        if not self.style.shows("ratio"):
            return ""
        return explain_scatter(self.scatter, self._cost, self.style.notation)

    def paint(self, canvas: Canvas, step: int) -> None:
        theme, scatter, area = canvas.theme, self.scatter, self.axes.area
        ink = theme.run_colour(self._cost.amount)
        ratio = ratio_text(scatter.ratio) if self.style.shows("ratio") else ""
        paint_heading(canvas, area, self._cost.title, ink, ratio)
        self.axes.paint(canvas, self._names, boxed=True)
        canvas.fill(self.outline, ink=mix(theme.paper, ink, 0.09), smooth=False)
        x, y = centre = self.axes.pixels(scatter.centre)
        if not scatter.about_mean:
            cross = np.array([[area.left(), y, area.right(), y], [x, area.top(), x, area.bottom()]])
            canvas.lines(cross, theme.rule, canvas.hairline, capped=False)
        canvas.curve(self.outline, ink, 2.4)
        radius = 2.7 if len(self.dots) <= _CROWD else 2.0
        canvas.markers(self.dots, "circle", mix(theme.muted, theme.paper, 0.15), radius, 0)
        canvas.marker(centre, "plus", theme.ink, 4.6)
        if np.ptp(self.dots, axis=0).max() < _SPECK * canvas.unit and scatter.rows > 1:
            self._name_speck(canvas)
        self._paint_notes(canvas)

    def _name_speck(self, canvas: Canvas) -> None:
        """Rows that lie far from 0 shrink to one dot, which would pass for a single row."""
        speck, (across, up) = self.dots.mean(axis=0), np.abs(self.scatter.semi_axes[0])
        canvas.marker(speck, "circle", canvas.theme.muted, 4)
        # Beside the ellipse, which is then a line: to its right or, if it lies flat, above it.
        shift, align = ((16, 0), LEFT) if up > across / 4 else ((0, -20), CENTRE)
        x, y = speck + canvas.unit * np.array(shift)
        room = (self.axes.area.right() - x) / (1 - align)
        canvas.text("all the rows", x, y, LABEL, canvas.theme.ink, align, room=room)

    def _paint_notes(self, canvas: Canvas) -> None:
        """Each in a corner that the data leaves free, if there is one."""
        notes = [(scatter_note(self.scatter), NOTE, canvas.theme.muted)]
        if self.scatter.ratio > _THINNEST_SEEN and self.style.shows("ratio"):
            notes.insert(0, (thinness_note(self.scatter), LABEL, canvas.theme.ink))
        unit, inset = canvas.unit, _INSET * canvas.unit
        area = self.axes.area.adjusted(inset, inset, -inset, -inset)
        drawn, free = np.vstack([self.outline, self.dots]), [0, 2, 1, 3]
        for note, size, ink in notes:
            lines, height = note.split("\n"), size * LINE_HEIGHT * unit
            width = max(text_width(line, round(size * unit)) for line in lines)
            for corner in free:
                right, bottom = corner in (1, 2), corner in (2, 3)
                x, y = corners(area)[corner]
                top = y - height * len(lines) if bottom else y
                rect = QRectF(x - width if right else x, top, width, height * len(lines))
                if width <= area.width() and not inside(drawn, rect.adjusted(-4, -4, 4, 4)).any():
                    canvas.box(rect, canvas.theme.paper)  # over the lines through the origin
                    for number, line in enumerate(lines):
                        middle = top + (number + 0.5) * height
                        canvas.text(line, x, middle, size, ink, RIGHT if right else LEFT)
                    free = [other for other in free if (other in (2, 3)) != bottom]
                    break


def _equal_axes(area: QRectF, *shown: Floats) -> Axes:
    points = np.vstack(shown)
    low, high = points.min(axis=0), points.max(axis=0)
    per_pixel = _MARGIN * float(((high - low) / (area.width(), area.height())).max())
    scale = 1 / (per_pixel or max(float(np.abs(high).max()), 1) / area.height())
    return Axes(area, (low + high) / 2, np.array([scale, -scale]))
