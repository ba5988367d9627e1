"""The words above and below the plots."""

from PySide6.QtCore import QRectF

from explorer.figures.paint.canvas import RIGHT, Canvas
from explorer.figures.panel import Panel
from explorer.figures.style import LABEL, NOTE, Style
from explorer.scene.resolve.result import Result
from explorer.text.notation import Notation
from explorer.text.numbers import readable
from explorer.wording.oddities import oddities

UNTIL_IT_LEAVES = ", until the run leaves the plot"


class TextPanel(Panel):
    def __init__(
        self, rect: QRectF, style: Style, text: str, size: float, ink: str, bold: bool
    ) -> None:
        super().__init__(rect, style)
        self.text, self._size, self._ink, self._bold = text, size, ink, bold

    def paint(self, canvas: Canvas, step: int) -> None:
        canvas.paragraph(
            self.text, self.rect.adjusted(1, 0, 0, 0), self._size, self._ink, bold=self._bold
        )


class FootPanel(Panel):
    """The footnote, which gives way to a note on the right so that nothing else has to move."""

    def __init__(self, rect: QRectF, style: Style, text: str, note: str, success: bool) -> None:
        super().__init__(rect, style)
        self.text, self.note, self._success = text, note, success

    def paint(self, canvas: Canvas, step: int) -> None:
        rect, theme = self.rect, canvas.theme
        ink = theme.scaled if self._success else theme.ink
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
    plane, cost = result.main_runs[0].plane, result.main_runs[0].scaled_cost
    model, held = cost.model, plane.held
    text = f"Contours: {cost.cost_symbol}"
    if cost.kind.loss:
        text += f" ({cost.kind.loss})"
    if model.penalty != "none":
        text += f" including {model.penalty} (λ = {readable(model.strength)}),"
    state = "best" if plane.others_best else "current"
    if len(held) == 1:
        text += f" with {cost.symbol(held[0], notation)} at its {state} value"
    elif held:
        text += f" with the other {len(held)} parameters at their {state} values"
    if held and not plane.others_best:
        if result.companions[0] and result.main_runs[0].label:
            text += f" in the run “{result.main_runs[0].label}”"
        if revealed and any(plotted.run.diverged for plotted in result.main_runs):
            text += UNTIL_IT_LEAVES
    parts = [*oddities(result.main_runs[-1].scaled_cost), text.removesuffix(",") + "."]
    if not any(plotted.home.stretched for plotted in result.main_runs):
        parts.append("Both axes to the same scale.")
    return " ".join(parts)
