"""What surrounds a contour plot: its heading, ticks and names, and the verdict under it."""

from PySide6.QtCore import QRectF

from explorer.figures.axes import BOTTOM_ROOM, LEFT_ROOM, Axes, paint_heading, plot_area
from explorer.figures.canvas import Canvas
from explorer.figures.panel import Panel
from explorer.figures.theme import LABEL, VERDICT, Look
from explorer.figures.type import LINE_HEIGHT, broken_at_clause
from explorer.maths.plane import Plane
from explorer.scene.framing import Frame
from explorer.scene.numbers import ratio_text
from explorer.scene.result import Bowl, Trace
from explorer.scene.scene import View
from explorer.scene.verdict import settings_line, verdict

_SETTINGS_ROOM = 26


def verdict_room(rect: QRectF, unit: float) -> float:
    """The units kept under a plot for its verdict: two lines of it if the panel is narrow."""
    return (2 if rect.width() < 560 * unit else 1) * VERDICT * LINE_HEIGHT + _SETTINGS_ROOM


class ContourFrame(Panel):
    def __init__(
        self, rect: QRectF, look: Look, bowl: Bowl, plane: Plane, frame: Frame, view: View
    ) -> None:
        unit = look.unit
        area = plot_area(rect, unit, verdict_room(rect, unit))
        split = round(area.bottom() + BOTTOM_ROOM * unit)
        super().__init__(rect.adjusted(0, 0, 0, split - rect.bottom()), look)
        self.region = self.region.subtracted(area.toRect())
        self._bowl, self._plane = bowl, plane
        centre, size = frame.box(view)
        scale = min(area.width() / size[0], area.height() / size[1])
        self.axes = Axes(area, centre, frame.stretch * (scale, -scale))
        left = area.left() - (LEFT_ROOM - 14) * unit * (rect.width() < 400 * unit)
        self.below = QRectF(left, split, rect.right() - left - 4 * unit, rect.bottom() - split)

    def paint(self, canvas: Canvas, step: int) -> None:
        ink = canvas.theme.run_colour(self._bowl.amount)
        paint_heading(canvas, self.axes.area, self._bowl.title, ink, ratio_text(self._plane.ratio))
        first, second = (self._axis_name(index) for index in self._plane.axes)
        self.axes.paint(canvas, (first, second), boxed=True)

    def _axis_name(self, index: int) -> str:
        bowl = self._bowl
        name = ("intercept", *bowl.problem.data.features)[index]
        if index and bowl.amount:
            name += ", whitened" if bowl.method.decorrelates else ", scaled"
        return f"{self.look.notation.parameter(index)}  {name}"


class VerdictPanel(Panel):
    def __init__(
        self, rect: QRectF, look: Look, trace: Trace, revealed: bool, settings: bool
    ) -> None:
        super().__init__(rect, look)
        theme = look.theme
        self.sentence, self._ink = "What will happen?", theme.ink
        if revealed:
            self.sentence = verdict(trace, look.notation).sentence
            self._ink = theme.danger if trace.run.diverged else theme.run_colour(trace.bowl.amount)
        shown = settings or not revealed
        self._settings = settings_line(trace, look.notation, revealed) if shown else ""

    def paint(self, canvas: Canvas, step: int) -> None:
        unit = canvas.unit
        room = self.rect.adjusted(1, 2 * unit, -1, (3 - _SETTINGS_ROOM) * unit)
        sentence = broken_at_clause(
            self.sentence, round(VERDICT * unit), room.width(), room.height()
        )
        y = canvas.paragraph(sentence, room, VERDICT, self._ink, bold=True) + 12 * unit
        canvas.text(self._settings, room.left(), y, LABEL, canvas.theme.muted, room=room.width())
