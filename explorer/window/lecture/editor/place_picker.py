"""Asking the author for a place in the plot."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from explorer.window.figure_view import FigureView
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.plot_cursor import Place, PlotCursor, place_at

_Take = Callable[[tuple[float, ...]], object]


class PlacePicker(QObject):
    toggled = Signal(bool)

    def __init__(self, view: FigureView, deck: Deck) -> None:
        super().__init__(view)
        self._view, self._deck = view, deck
        self._take: _Take | None = None
        self._cursor = PlotCursor(view)
        deck.moved.connect(self.cancel)

    def ask(self, take: _Take) -> None:
        """`take` is given the θ of the next click, in the original units."""
        slide, session = self._deck.slide, self._deck.session
        if slide is None or not slide.scene.same_cost(session.scene):
            session.refuse("The figure shows other data than the slide. Update it, or press R.")
        elif "contours" in slide.parts.hidden:
            session.refuse("Places are in the contours, which this slide hides.")
        else:
            self._take = take
            self._view.installEventFilter(self)
            self._view.setFocus()
            self.toggled.emit(True)

    def cancel(self) -> None:
        if self._take:
            self._take = None
            self._view.removeEventFilter(self)
            self._cursor.hide()
            self.toggled.emit(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent) and kind == QEvent.Type.MouseButtonPress:
            if event.button() != Qt.MouseButton.LeftButton or event.modifiers():
                return False  # panning
            self._give(place_at(self._view, event.position()))
            return True
        if not isinstance(event, QKeyEvent):
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        elif not self._cursor.uses(event):
            return False
        elif kind == QEvent.Type.KeyPress:
            self._give(self._cursor.press(event))
        event.accept()
        return True

    def _give(self, place: Place | None) -> None:
        if place and (take := self._take):
            self.cancel()
            take(place.theta)
