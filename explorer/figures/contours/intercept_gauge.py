"""A slim gauge above the contours: a θ₀ that descends but is not drawn, against its best value."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.paint.canvas import RIGHT, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.panel import Panel
from explorer.figures.run_styles import ink_of, shape_of
from explorer.figures.style import NOTE, Style
from explorer.figures.timeline import Timeline
from explorer.maths.arrays import Floats
from explorer.scene.resolve.companions import MY_RUN
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.numbers import readable
from explorer.wording.explanations import explain_intercept

GAUGE_ROOM = 20  # units
_VALUE_ROOM = 104
_OVERHANG = 3  # units past the track's end, where a value that is off the scale waits
_FINEST = 1 / 8  # pixels; a smaller move is not worth a repaint


def needs_gauge(plotted: PlottedRun) -> bool:
    return plotted.scaled_cost.scaling.intercept and 0 in plotted.plane.held


class InterceptGauge(Panel):
    def __init__(
        self, rect: QRectF, style: Style, runs: tuple[PlottedRun, ...], revealed: bool
    ) -> None:
        super().__init__(rect, style)
        plotted, revealed = runs[0], revealed and style.shows("path")
        mine = [each for each in runs if each.tint == MY_RUN and revealed]
        self._mine = [(each, Timeline(each.run.thetas, each.run.steps)) for each in mine]
        self._plotted, self._revealed, run, unit = plotted, revealed, plotted.run, style.unit
        self._values = Timeline(plotted.thetas, run.steps)
        objective = run.objective
        self._start, self._best = float(run.start[0]), float(objective.minimum[0])
        self._goal = f"best {readable(self._best)}" if objective.attained else "no best"
        self._goal = self._goal if style.shows("minimum") else ""
        self._left = rect.left() + _VALUE_ROOM * unit
        self._right = rect.right() - text_width(self._goal, round(NOTE * unit)) - 14 * unit
        # The start is on the left, and the track holds every step of a run that does not blow up.
        self._way = self._best - self._start or abs(self._best) or 1.0
        steady = plotted.drawn_thetas[: 1 if run.diverged or not revealed else None, 0]
        shares = [
            1.0,
            *((float(end) - self._start) / self._way for end in (steady.min(), steady.max())),
        ]
        if run.diverged and revealed:  # it leaves by either end, clear of the start and the star
            shares = [-0.2, 1.2]
        overhang = _OVERHANG * unit
        self._edges = self._left - overhang, self._right + overhang
        self._low, self._high = max(min(shares), -1e6), min(max(shares), 1e6)

    def x_of(self, value: float) -> float:
        share = ((value - self._start) / self._way - self._low) / (self._high - self._low)
        x = self._left + share * (self._right - self._left)
        return min(max(x, self._edges[0]), self._edges[1])

    def explanation(self, pixel: Floats) -> str:
        return explain_intercept(self._plotted, self.style.notation)

    def damage(self, old: int, new: int) -> QRegion:
        region, unit = QRegion(), self.style.unit
        if not self._revealed:
            return region
        top, height, reach = self.rect.top(), self.rect.height(), 7 * unit
        for values in (self._values, *(values for _, values in self._mine)):
            before, after = float(values.at(old)[0]), float(values.at(new)[0])
            left, right = sorted((self.x_of(before), self.x_of(after)))
            if round(left / _FINEST) != round(right / _FINEST):
                region += QRectF(
                    left - reach, top, right - left + 2 * reach, height
                ).toAlignedRect()
            if readable(before) != readable(after):
                region += QRectF(self.rect.left(), top, (_VALUE_ROOM - 8) * unit, height).toRect()
        return region & self.region

    def paint(self, canvas: Canvas, step: int) -> None:
        theme, unit, plotted = canvas.theme, canvas.unit, self._plotted
        value = float(self._values.at(step if self._revealed else 0)[0])
        y, ink = self.rect.top() + 8 * unit, ink_of(plotted, theme)
        text, room = (
            f"{self.style.notation.intercept} = {readable(value)}",
            (_VALUE_ROOM - 10) * unit,
        )
        canvas.text(text, self.rect.left() + 1, y, NOTE, ink, tabular=True, room=room)
        canvas.text(self._goal, self.rect.right() - 1, y, NOTE, theme.muted, RIGHT)
        start, here, small = self.x_of(self._start), self.x_of(value), 1 / self.style.weight
        canvas.line((self._left, y, self._right, y), theme.rule, 2 * small)
        canvas.line((start, y, here, y), ink, 2 * small)
        self._mark(canvas, plotted, here, y)
        for mine, values in self._mine:
            self._mark(canvas, mine, self.x_of(float(values.at(step)[0])), y)
        if plotted.run.objective.attained and self.style.shows("minimum"):
            canvas.markers(
                np.array([[self.x_of(self._best), y]]), "star", theme.ink, 5.5 * small, rim=small
            )

    def _mark(self, canvas: Canvas, plotted: PlottedRun, x: float, y: float) -> None:
        """The run's own shape, or an arrowhead where its value is off the scale."""
        place, ink, small = np.array([[x, y]]), ink_of(plotted, canvas.theme), 1 / self.style.weight
        if x in self._edges:
            outwards = 1 if x == self._edges[1] else -1
            head = np.array([[5, 0], [-6, 5], [-6, -5]]) * outwards * canvas.unit
            canvas.fill(place + head, ink=ink if plotted.tint == MY_RUN else canvas.theme.danger)
        else:
            canvas.markers(place, shape_of(plotted), ink, 3.8 * small, rim=small)
