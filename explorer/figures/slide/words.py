"""A slide's title, caption and choices: how large they are, and where."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from explorer.figures.paint.canvas import CENTRE, LEFT, Canvas
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.panel import Panel
from explorer.figures.rectangles import whole
from explorer.figures.slide.block import block
from explorer.figures.slide.choices import AnswerState, Choices
from explorer.figures.style import TITLE, Style, mix
from explorer.lecture.slide_parts import Question
from explorer.maths.arrays import Floats

CAPTION = 21.0  # units
# Above the plots, each of these sizes in turn may take this share of the height.
_ABOVE = ((1.0, 0.36), (0.9, 0.42), (0.82, 0.6), (0.72, 0.6))
_COLUMN = 0.42  # of the width, beside a single plot
_IN_A_COLUMN = 1.15  # the words' size there
_WORTH_A_COLUMN = 0.19  # of the height
_ALONE, _TITLE_ALONE, _MARGIN_ALONE = 1.5, 1.9, 0.05
_SHRINKING = 0.9
_FADING = 0.6


class Words(NamedTuple):
    """All that a slide may come to say, so that nothing moves when the answer shows."""

    title: str
    caption: str
    answer: str
    question: Question | None
    formulas: bool
    room_for: tuple[str, ...] = ()  # other texts that may take the caption's place


class Column:
    """The words one under another, in pixels from its top left corner."""

    def __init__(
        self, words: Words, width: float, unit: float, airy: bool = False, align: float = LEFT
    ) -> None:
        self.width, pixels, formulas = width, CAPTION * unit, words.formulas
        self.title = block(words.title, TITLE * unit, width, formulas, True, align)
        self.caption, self.answer = (
            block(text, pixels, width, formulas) for text in (words.caption, words.answer)
        )
        gap = (0.7 if airy else 0.15) * pixels
        others = (block(text, pixels, width, formulas) for text in words.room_for)
        body = max(each.height for each in (self.caption, self.answer, *others))
        self.caption_top = self.title.height + (gap if self.title.height and body else 0)
        self.height = self.choices_top = self.caption_top + body
        self.choices = None
        if words.question and words.question.choices:
            backwards = (self.caption if words.caption else self.title).backwards
            self.choices = Choices(words.question, pixels, width, formulas, backwards)
            self.choices_top += max(gap, 0.4 * pixels) if self.choices.cards else 0
            self.height = self.choices_top + self.choices.height


class Arrangement(NamedTuple):
    column: Column
    rect: QRectF  # of the words
    beside: bool  # the plots are beside the words, and not under them


@lru_cache(maxsize=32)
def arranged(
    words: Words, room: tuple[float, float, float, float], unit: float, plots: int
) -> Arrangement:
    """The words as large as they can be in the room, which they share with so many plots."""
    left, top, width, height = room
    if not plots:
        margin = _MARGIN_ALONE * width
        only_title = not (words.caption or words.answer or words.question or any(words.room_for))
        scale, align = (_TITLE_ALONE, CENTRE) if only_title else (_ALONE, LEFT)
        column = _shrunk(words, width - 2 * margin, 0.94 * height, scale * unit, True, align)
        top += 0.42 * (height - column.height)
        return Arrangement(column, QRectF(left + margin, top, column.width, column.height), False)
    column = Column(words, width, unit)
    beside = plots == 1 and width > 1.2 * height and column.height > _WORTH_A_COLUMN * height
    if beside:
        narrow = _shrunk(words, _COLUMN * width, height, _IN_A_COLUMN * unit, True)
        if narrow.caption.pixels >= 0.8 * CAPTION * unit:
            return Arrangement(narrow, QRectF(left, top, narrow.width, narrow.height), True)
    for scale, share in _ABOVE:
        column = Column(words, width, scale * unit)
        if column.height <= share * height:
            break
    else:
        column = _shrunk(words, width, share * height, scale * unit, False)
    return Arrangement(column, QRectF(left, top, width, column.height), False)


def _shrunk(
    words: Words, width: float, height: float, unit: float, airy: bool, align: float = LEFT
) -> Column:
    column = Column(words, width, unit, airy, align)
    while column.height > height and column.caption.pixels > 2:
        unit *= min(max((height / column.height) ** 0.5, 0.5), _SHRINKING)
        column = Column(words, width, unit, airy, align)
    return column


class WordsPanel(Panel):
    def __init__(
        self, rect: QRectF, style: Style, column: Column, state: AnswerState, faded: bool
    ) -> None:
        super().__init__(whole(rect.adjusted(-3, -1, 3, 2)), style)
        self.column, self._corner, self._state = column, rect.topLeft(), state
        self.caption = column.answer if state.revealed and column.answer.lines else column.caption
        theme, self._faded = style.theme, faded
        self._ink = mix(theme.ink, theme.paper, _FADING) if faded else theme.ink
        self._drawing = CachedDrawing(self.rect)

    @property
    def cards(self) -> dict[int, QRectF]:
        """Where in the figure each choice is offered."""
        cards = self.column.choices.cards if self.column.choices else []
        return {card.choice: card.rect.translated(self._choices_corner) for card in cards}

    def choice_at(self, pixel: Floats) -> int | None:
        at = QPointF(*pixel.tolist())
        return next((choice for choice, card in self.cards.items() if card.contains(at)), None)

    @property
    def _choices_corner(self) -> QPointF:
        return self._corner + QPointF(0, self.column.choices_top)

    def paint(self, canvas: Canvas, step: int) -> None:
        self._drawing.paint(canvas, self._draw)

    def _draw(self, canvas: Canvas) -> None:
        column, left, top = self.column, self._corner.x(), self._corner.y()
        column.title.paint(canvas, left, top, self._ink)
        self.caption.paint(canvas, left, top + column.caption_top, self._ink)
        if column.choices:
            column.choices.paint(canvas, self._choices_corner, self._state)
            if self._faded:
                under = QRectF(self.rect)
                under.setTop(self._choices_corner.y() - 1)
                canvas.box(under, canvas.theme.paper, _FADING)
