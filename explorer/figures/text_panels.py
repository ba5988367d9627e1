"""The words above and below the plots."""

from typing import NamedTuple

from PySide6.QtCore import QRectF

from explorer.figures.paint.canvas import RIGHT, Canvas
from explorer.figures.panel import Panel
from explorer.figures.slide.block import Block
from explorer.figures.style import LABEL, NOTE, Style
from explorer.maths.arrays import Floats

_NOTE_SHARE = 0.6  # of the foot; a longer note takes it all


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


class Foot(NamedTuple):
    text: str  # the footnote
    explained: str  # for whoever points at it
    note: Block
    success: bool  # of a challenge, as the note says
    number: str  # of the slide


class FootPanel(Panel):
    """The footnote, which gives way to a note so that nothing else has to move."""

    def __init__(self, rect: QRectF, style: Style, foot: Foot, text_height: float) -> None:
        super().__init__(rect, style)
        self.text, self.foot, self._text_height = foot.text, foot, text_height

    def explanation(self, pixel: Floats) -> str:
        return self.foot.explained

    def paint(self, canvas: Canvas, step: int) -> None:
        rect, theme, unit, note = self.rect, canvas.theme, canvas.unit, self.foot.note
        y = rect.bottom() - 11 * unit
        canvas.text(self.foot.number, rect.right() - 1, y, LABEL, theme.muted, RIGHT, tabular=True)
        free = QRectF(rect.left() + 1, rect.bottom(), note.room, 0)
        free.setTop(rect.bottom() - self._text_height)
        ink, top = theme.scaled if self.foot.success else theme.ink, rect.bottom() - note.height - 1
        if len(note.lines) == 1 and note.width < _NOTE_SHARE * note.room:
            shift = 0 if note.backwards else note.room - note.width
            note.paint(canvas, free.left() + shift, top, ink)
            free.adjust(0, 0, -note.width - 16 * unit, 0)
        elif note.lines:
            note.paint(canvas, free.left(), top, ink)
            return
        if self.text:
            canvas.paragraph(self.text, free, NOTE, theme.muted)
