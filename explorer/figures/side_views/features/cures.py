"""The cures, one on top of another, with the steps left after each. A click applies one."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from explorer.figures.paint.canvas import RIGHT, Canvas
from explorer.figures.panel import DragAction, Panel
from explorer.figures.run_styles import ink_of
from explorer.figures.style import LABEL, NOTE, Style, mix
from explorer.maths.arrays import Floats
from explorer.scene.cure_edits import with_cure
from explorer.scene.resolve.cures import Cause, Cure
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.side_views.features import Offer, causes_of, offer_for
from explorer.wording.features import cure_name, explain_cure, why_no_cures
from explorer.wording.symptoms import steps_left

ROW = 23  # units
_GAP, _PADDING, _NAME_ROOM, _MARK_ROOM = 3, 8, 88, 104


class Row(NamedTuple):
    rect: QRectF
    name: str
    steps: str
    cure: Cure | None = None
    mark: str = ""


def cures_room(plotted: PlottedRun) -> float:
    """In units. A cure that is applied keeps its row, so that nothing moves under the pointer."""
    return ROW * (len(causes_of(plotted.scaled_cost)) + 1)


class CuresPanel(Panel):
    def __init__(self, rect: QRectF, style: Style, plotted: PlottedRun, revealed: bool) -> None:
        super().__init__(rect, style)
        self._plotted, self._revealed = plotted, revealed
        offer = offer_for(plotted)
        self.rows = self._rows(offer) if offer else []

    def _rows(self, offer: Offer) -> list[Row]:
        plotted, unit = self._plotted, self.style.unit
        causes = causes_of(plotted.scaled_cost)
        height = min(ROW * unit, self.rect.height() / (len(causes) + 1))

        def place(number: int) -> QRectF:
            top = self.rect.top() + number * height
            return QRectF(self.rect.left(), top, self.rect.width(), height - _GAP * unit)

        def count(steps: float) -> str:
            return steps_left(steps, offer.exact) if self._revealed else "?"

        def row(number: int, cause: Cause) -> Row:
            name = "+ " + cure_name(cause, self.style.notation, plotted.scaled_cost.quadratic)
            cure = offer.cures.get(cause)
            if cure is None:
                return Row(place(number), name, "done")
            mark = "helps most" if cause == offer.cause and self._revealed else ""
            return Row(place(number), name, count(cure.steps), cure, mark)

        now = self._steps_now(offer) if self._revealed else "?"
        return [Row(place(0), "Now", now), *map(row, range(1, len(causes) + 1), causes)]

    def _steps_now(self, offer: Offer) -> str:
        """What the run itself shows comes before any estimate."""
        run = self._plotted.run
        if self._plotted.cut_short:
            return "…"
        if run.diverged:
            return "diverges"
        if run.steps_needed is not None:
            return steps_left(run.steps_needed, True)
        if not offer.exact and not run.steps < offer.steps < math.inf:
            return f"over {steps_left(run.steps, True)}"
        return steps_left(offer.steps, offer.exact)

    def _cure_at(self, pixel: Floats) -> Cure | None:
        return next((row.cure for row in self.rows if row.rect.contains(QPointF(*pixel))), None)

    def explanation(self, pixel: Floats) -> str:
        if cure := self._cure_at(pixel):
            return explain_cure(cure, self.style.notation)
        return "The steps needed after each cure, on top of those above it."

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        cure, amount = self._cure_at(pixel), self._plotted.scaled_cost.amount
        if cure is None or secondary:
            return None
        return DragAction("cure", lambda scene, _: with_cure(scene, amount, cure), once=True)

    def paint(self, canvas: Canvas, step: int) -> None:
        theme, unit = canvas.theme, canvas.unit
        if not self.rows:
            canvas.paragraph(why_no_cures(self._plotted), self.rect, LABEL, theme.muted)
        for row in self.rows:
            rect, bold, y = row.rect, bool(row.mark), row.rect.center().y()
            ink = theme.ink if row.cure or row is self.rows[0] else theme.muted
            if row.cure:
                tint = ink_of(self._plotted, theme) if bold else theme.muted
                canvas.box(rect, mix(theme.paper, tint, 0.17 if bold else 0.09), rounding=4)
            left, right = rect.left() + _PADDING * unit, rect.right() - _PADDING * unit
            name_room = min(_NAME_ROOM * unit, rect.width() * 0.3)
            canvas.text(row.name, left, y, LABEL, ink, bold=bold, room=name_room)
            left += name_room
            if bold:
                room = min(_MARK_ROOM * unit, rect.width() * 0.32)
                left += canvas.text(row.mark, left, y, NOTE, tint, bold=True, room=room) + 4 * unit
            canvas.text(row.steps, right, y, LABEL, ink, RIGHT, bold=bold, room=right - left)
