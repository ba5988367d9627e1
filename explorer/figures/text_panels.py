"""The words above and below the plots."""

from PySide6.QtCore import QRectF

from explorer.figures.paint.canvas import RIGHT, Canvas
from explorer.figures.panel import Panel
from explorer.figures.style import LABEL, NOTE, Style
from explorer.maths.arrays import Floats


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

    def __init__(
        self, rect: QRectF, style: Style, text: str, note: str, success: bool, explained: str
    ) -> None:
        super().__init__(rect, style)
        self.text, self.note, self._success, self._explained = text, note, success, explained

    def explanation(self, pixel: Floats) -> str:
        return self._explained

    def paint(self, canvas: Canvas, step: int) -> None:
        rect, theme = self.rect, canvas.theme
        ink = theme.scaled if self._success else theme.ink
        y, room = rect.top() + 9 * canvas.unit, rect.width() * 0.6
        taken = canvas.text(self.note, rect.right() - 1, y, LABEL, ink, RIGHT, bold=True, room=room)
        free = rect.adjusted(1, 0, -taken - 16 * canvas.unit if taken else 0, 0)
        canvas.paragraph(self.text, free, NOTE, theme.muted)
