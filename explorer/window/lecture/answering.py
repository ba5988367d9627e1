"""Answering a slide's question on the figure, by mouse or keyboard."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from explorer.lecture.questions import choice_near
from explorer.scene import edits
from explorer.window.figure_view import FigureView
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.plot_cursor import Place, PlotCursor, place_at

_CONTROL, _ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier


class Answering(QObject):
    """In the hall the keys need Alt, since without it they belong to the clicker."""

    def __init__(self, view: FigureView, deck: Deck) -> None:
        super().__init__(view)
        self._view, self._deck = view, deck
        self.cursor = PlotCursor(view)
        deck.moved.connect(self.cursor.hide)
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            assert isinstance(event, QMouseEvent)
            return self._click(event)
        if kind in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride):
            assert isinstance(event, QKeyEvent)
            return self._key(event)
        return False

    def _asks_for_place(self) -> bool:
        question = self._deck.question
        return bool(question and question.has_places and not self._deck.revealed)

    def _click(self, event: QMouseEvent) -> bool:
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if not plain or self._deck.question is None or not self._view.takes_clicks():
            return False
        position = event.position()
        chosen = self._view.figure.choice_at(np.array([position.x(), position.y()]))
        if chosen is not None:
            self._deck.answer(chosen)
        elif self._asks_for_place() and (place := place_at(self._view, position)):
            self._point_at(place)
        else:
            return False
        return True

    def _key(self, event: QKeyEvent) -> bool:
        deck, slide = self._deck, self._deck.slide
        held = event.modifiers() & (_CONTROL | _ALT)
        listening = held == _ALT if deck.in_hall else deck.in_lesson and not held
        if slide is None or not (listening and deck.on_slide and self._view.takes_clicks()):
            return False
        chosen = self._choice_of(event.key())
        wants_place = self._asks_for_place() or (deck.revealed and slide.goal_cost is not None)
        if chosen is None and not (wants_place and self.cursor.uses(event)):
            return False
        event.accept()
        if event.type() == QEvent.Type.ShortcutOverride:
            return True
        if chosen is not None:
            deck.answer(chosen)
        elif place := self.cursor.press(event):
            self._point_at(place)
        return True

    def _choice_of(self, key: int) -> int | None:
        """A choice is made by its letter or its number."""
        question = self._deck.question
        if question and (self._deck.awaits_answer or self._deck.in_hall):
            for place, choice in enumerate(question.choices):
                if choice.theta is None and key - place in (Qt.Key.Key_A, Qt.Key.Key_1):
                    return place
        return None

    def _point_at(self, place: Place) -> None:
        """As the answer to a question or, in a challenge, as the start."""
        question, panel = self._deck.question, place.panel
        if question and self._asks_for_place():
            self._deck.answer(choice_near(question, panel.plotted, place.theta), place.theta)
        else:
            point = panel.axes.values(place.pixel)
            self._deck.session.edit("start", lambda s: edits.with_start_at(s, panel.plotted, point))
