"""A question's choices as cards, and the feedback under them."""

import math
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.figures.paint.canvas import CENTRE, Canvas
from explorer.figures.slide.block import Block, block
from explorer.figures.style import Theme, mix
from explorer.lecture.questions import Feedback, feedback_on
from explorer.lecture.slide_parts import Question

# In type sizes.
_GAP, _PADDING, _LETTER_ROOM, _MARK_ROOM, _BADGE = 0.4, 0.3, 2.05, 1.6, 0.6
_TICK = np.array([[-0.9, 0.05], [-0.3, 0.65], [0.9, -0.7]])
_CROSS = np.array([[[-0.7, -0.7], [0.7, 0.7]], [[-0.7, 0.7], [0.7, -0.7]]])


class Card(NamedTuple):
    choice: int
    rect: QRectF
    words: Block


class AnswerState(NamedTuple):
    """How far a question has been answered."""

    chosen: int | None
    guessed: bool  # a place was clicked
    revealed: bool


class Choices:
    """In pixels from its top left corner. Its height does not depend on the answer."""

    def __init__(
        self, question: Question, pixels: float, width: float, formulas: bool, backwards: bool
    ) -> None:
        self._question, self._pixels, self._width = question, pixels, width
        self._formulas, self._backwards = formulas, backwards
        self._listed = [i for i, each in enumerate(question.choices) if each.theta is None]
        count = len(self._listed)
        grids = [self._grid(columns) for columns in {1, 2, 3, count} if 0 < columns <= count]
        self.cards = min(grids, key=self._dislike, default=[])
        self._feedback_top = _GAP * pixels + (self.cards[-1].rect.bottom() if self.cards else 0)
        answers = [
            *range(len(question.choices)),
            *([None] if count < len(question.choices) else []),
        ]
        heights = (self._words(feedback_on(question, each)).height for each in answers)
        self.height = self._feedback_top + max(heights, default=0)

    def paint(self, canvas: Canvas, corner: QPointF, state: AnswerState) -> None:
        for letter, card in zip(ascii_uppercase, self.cards, strict=False):
            self._paint_card(canvas, card, card.rect.translated(corner), letter, state)
        if feedback := shown_feedback(self._question, state):
            words, ink = self._words(feedback), ink_for(feedback.right, canvas.theme)
            left, top = corner.x(), corner.y() + self._feedback_top
            indent = self._width - words.room
            words.paint(canvas, left if words.backwards else left + indent, top, ink)
            if feedback.right is not None:
                x = left + (self._width - indent / 2 if words.backwards else indent / 2)
                y = top + (words.words[0][2] if words.words else self._pixels) - 0.36 * self._pixels
                paint_mark(canvas, x, y, 0.4 * self._pixels, feedback.right, ink)

    def _words(self, feedback: Feedback) -> Block:
        indent = 0 if feedback.right is None else _MARK_ROOM * self._pixels
        return block(feedback.text, self._pixels, self._width - indent, self._formulas)

    def _grid(self, columns: int) -> list[Card]:
        pixels, gap = self._pixels, _GAP * self._pixels
        width = (self._width + gap) / columns - gap
        room = width - (_LETTER_ROOM + _MARK_ROOM) * pixels
        choices = self._question.choices
        blocks = [block(choices[i].text, pixels, room, self._formulas) for i in self._listed]
        cards, top = [], 0.0
        for first in range(0, len(blocks), columns):
            row = blocks[first : first + columns]
            height = max(1.3 * pixels, *(each.height for each in row)) + 2 * _PADDING * pixels
            for column, words in enumerate(row):
                left = (columns - 1 - column if self._backwards else column) * (width + gap)
                rect = QRectF(left, top, width, height)
                cards.append(Card(self._listed[first + column], rect, words))
            top += height + gap
        return cards

    def _dislike(self, cards: list[Card]) -> float:
        """Of a grid: its height, and more for lines that wrap or a last row that is not full."""
        if cards[0].words.room < 3 * self._pixels and cards[0].rect.width() < self._width - 1:
            return math.inf
        wraps = max(len(card.words.lines) for card in cards) - 1
        ragged = len(cards) % sum(card.rect.top() == 0 for card in cards) > 0
        shrunk = any(
            size < 0.9 * self._pixels for card in cards for *_, size in card.words.formulas
        )
        return cards[-1].rect.bottom() + (1.2 * wraps + 2 * ragged + 6 * shrunk) * self._pixels

    def _paint_card(
        self, canvas: Canvas, card: Card, rect: QRectF, letter: str, state: AnswerState
    ) -> None:
        theme, pixels, unit = canvas.theme, self._pixels, canvas.unit
        right, chosen = feedback_on(self._question, card.choice).right, card.choice == state.chosen
        marked = chosen or (state.revealed and bool(right))
        ink = ink_for(right, theme) if marked else theme.muted
        edge = max(round((0.13 if chosen else 0.05) * pixels), 1)
        ground = mix(theme.paper, ink, 0.1 if marked else 0.04)
        rounding = 0.35 * pixels
        canvas.box(rect, ink if marked else theme.rule, rounding=rounding / unit)
        inner = rect.adjusted(edge, edge, -edge, -edge)
        canvas.box(inner, ground, rounding=max(rounding - edge, 1) / unit)

        def across(distance: float) -> float:
            return rect.right() - distance if self._backwards else rect.left() + distance

        x, y, radius = across(_LETTER_ROOM * pixels / 2), rect.center().y(), _BADGE * pixels
        canvas.box(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), ink, 1, radius / unit)
        canvas.text(letter, x, y, 0.8 * pixels / unit, theme.paper, CENTRE, bold=True)
        words, start = card.words, across(_LETTER_ROOM * pixels)
        left = start - words.room if self._backwards else start
        if words.backwards != self._backwards:  # such as a bare number among Arabic choices
            left += (words.room - words.width) * (1 if self._backwards else -1)
        passed_over = state.revealed and right is False and not chosen
        words.paint(canvas, left, y - words.height / 2, theme.muted if passed_over else theme.ink)
        if marked and right is not None:
            x = across(rect.width() - 0.55 * _MARK_ROOM * pixels)
            paint_mark(canvas, x, y, 0.42 * pixels, right, ink)


def shown_feedback(question: Question, state: AnswerState) -> Feedback | None:
    """On the answer given or, once revealed without one, the right choice's own."""
    if state.chosen in range(len(question.choices)):
        return feedback_on(question, state.chosen)
    if state.guessed:
        return feedback_on(question, None)
    explained = (each.feedback for each in question.choices if each.right and each.feedback)
    text = next(explained, "") if state.revealed else ""
    return Feedback(text, True) if text else None


def ink_for(right: bool | None, theme: Theme) -> str:
    return {True: theme.scaled, False: theme.danger, None: theme.ink}[right]


def paint_mark(canvas: Canvas, x: float, y: float, radius: float, right: bool, ink: str) -> None:
    """A tick or a cross."""
    strokes = np.hstack([_TICK[:-1], _TICK[1:]]).reshape(-1, 2, 2) if right else _CROSS
    width = 0.34 * radius / (canvas.unit * canvas.style.weight)
    canvas.lines((strokes * radius + (x, y)).reshape(-1, 4), ink, width)
