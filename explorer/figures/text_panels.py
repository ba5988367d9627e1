"""The words above and below the plots."""

from PySide6.QtCore import QRectF

from explorer.figures.paint.canvas import RIGHT, Canvas
from explorer.figures.panel import Panel
from explorer.figures.style import LABEL, NOTE, Look
from explorer.scene.resolve.result import Result
from explorer.text.notation import Notation
from explorer.text.numbers import readable
from explorer.wording.oddities import oddities

UNTIL_IT_LEAVES = ", until the run leaves the plot"


class TextPanel(Panel):
    def __init__(
        self, rect: QRectF, look: Look, text: str, size: float, ink: str, bold: bool
    ) -> None:
        super().__init__(rect, look)
        self.text, self._size, self._ink, self._bold = text, size, ink, bold

    def paint(self, canvas: Canvas, step: int) -> None:
        canvas.paragraph(
            self.text, self.rect.adjusted(1, 0, 0, 0), self._size, self._ink, bold=self._bold
        )


class FootPanel(Panel):
    """The footnote, which gives way to a note on the right so that nothing else has to move."""

    def __init__(self, rect: QRectF, look: Look, text: str, note: str) -> None:
        super().__init__(rect, look)
        self.text, self.note = text, note

    def paint(self, canvas: Canvas, step: int) -> None:
        rect, theme = self.rect, canvas.theme
        ink = theme.scaled if self.note.startswith("✓") else theme.ink
        y, room = rect.top() + 9 * canvas.unit, rect.width() * 0.6
        taken = canvas.text(self.note, rect.right() - 1, y, LABEL, ink, RIGHT, bold=True, room=room)
        free = rect.adjusted(1, 0, -taken - 16 * canvas.unit * bool(taken), 0)
        canvas.paragraph(self.text, free, NOTE, theme.muted)


def data_line(result: Result) -> str:
    problem = result.problem
    if problem is None:
        return ""
    data, used, count = problem.data, len(problem.selection.y), len(problem.names)
    features = " and ".join(problem.names) if count < 3 else f"{count} features"
    rows = f"{used:,} of " * (used < data.source.table.rows) + f"{data.source.table.rows:,}"
    held = f", {len(problem.held_out.y):,} held out" if problem.held_out else ""
    noun = "rows" if data.source.table.rows > 1 else "row"
    line = f"{data.source.title}, {rows} {noun}{held}: {data.target} from {features}."
    return line + " Same data, same starting model." * result.scene.compare


def footnote(result: Result, notation: Notation, revealed: bool) -> str:
    """What the contours show and hold fixed, and whether the shape is true."""
    plane, bowl = result.traces[0].plane, result.traces[0].bowl
    model, held = bowl.model, plane.held
    text = f"Contours: {bowl.cost_symbol}"
    if model.kind == "logistic":
        text += " (log loss)"
    if model.penalty != "none":
        text += f" including {model.penalty} (λ = {readable(model.strength)}),"
    state = "best" if plane.others_best else "current"
    if len(held) == 1:
        text += f" with {bowl.symbol(held[0], notation)} at its {state} value"
    elif held:
        text += f" with the other {len(held)} parameters at their {state} values"
    if held and not plane.others_best:
        if result.companions[0] and result.traces[0].label:
            text += f" in the run “{result.traces[0].label}”"
        if revealed and any(trace.run.diverged for trace in result.traces):
            text += UNTIL_IT_LEAVES
    parts = [*oddities(result.traces[-1].bowl), text.removesuffix(",") + "."]
    if not any(trace.frame.stretched for trace in result.traces):
        parts.append("Both axes to the same scale.")
    return " ".join(parts)
