"""The words above and below the plots."""

from PySide6.QtCore import QRectF

from explorer.figures.canvas import RIGHT, Canvas
from explorer.figures.panel import Panel
from explorer.figures.theme import LABEL, NOTE, Look
from explorer.scene.notation import Notation
from explorer.scene.result import Result
from explorer.scene.verdict import oddities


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
    data, rows = result.scene.data, result.problem.summary.rows
    features = (
        " and ".join(data.features) if len(data.features) < 3 else f"{len(data.features)} features"
    )
    line = f"{data.source.title}, {rows:,} row{'s' * (rows > 1)}: {data.target} from {features}."
    return line + " Same data, same starting model." * result.scene.compare


def footnote(result: Result, notation: Notation) -> str:
    """What the contours hold fixed, and whether the shape is true."""
    plane = result.traces[0].plane
    state = "best" if plane.others_best else "current"
    if len(plane.held) == 1:
        parts = [f"Contours: J with {notation.parameter(plane.held[0])} at its {state} value."]
    elif plane.held:
        parts = [
            f"Contours: J with the other {len(plane.held)} parameters at their {state} values."
        ]
    else:
        parts = ["Contours: J."]
    if plane.held and not plane.others_best and any(trace.run.diverged for trace in result.traces):
        parts[0] = parts[0].removesuffix(".") + ", until the run leaves the plot."
    if not any(trace.frame.stretched for trace in result.traces):
        parts.append("Both axes to the same scale.")
    return " ".join([*oddities(result.traces[-1]), *parts])
