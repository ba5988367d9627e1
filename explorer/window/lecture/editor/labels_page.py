"""Labels and arrows that are pinned to the plot. On the figure they are chosen and dragged."""

from typing import Any

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from explorer.lecture.checking import LARGEST_OFFSET, MOST_CALLOUTS
from explorer.lecture.slide_parts import Callout
from explorer.lecture.slides import Slide
from explorer.maths.arrays import Floats
from explorer.window.figure_view import FigureView
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.editor.page import Page, spliced
from explorer.window.lecture.editor.place_picker import PlacePicker
from explorer.window.lecture.editor.text_fields import Line
from explorer.window.widgets.basics import CheckBox, button, column, holder, row
from explorer.window.widgets.choice import Choice

_MOST_CLICKS = 100


class LabelsPage(Page):
    grabbed = Signal()  # a label, on the figure

    def __init__(self, deck: Deck, view: FigureView, picker: PlacePicker) -> None:
        super().__init__(deck)
        self._view, self._chosen = view, 0
        self._drag: tuple[Floats, object] | None = None  # the pixel of offset 0, and the gesture
        tip = "Then click the place in the plot that it is about"
        self.add = button("Add label", tip, lambda: picker.ask(self._add))
        self.which = Choice("Label", "Or click a label on the figure", self._choose)
        self.pin = button(
            "Pin elsewhere",
            "Then click its new place. To move only the words, drag them on the figure.",
            lambda: picker.ask(lambda theta: self._change(theta=theta)),
        )
        self.delete = button("Delete", "Remove this label", self._delete)
        self.text = Line("Text", "The label's words", lambda t, g: self._change(g, text=t))
        self.arrow = CheckBox(
            "Arrow", "From the words to the place", lambda on: self._change(arrow=on)
        )
        tip = "Clicks count from the end of the run"
        self.click = Choice("Appears", tip, lambda click: self._change(click=click))
        self.click.setFixedWidth(150)
        rest = row(self.arrow, self.click, None)
        self._chooser = holder(row(self.which, self.pin, self.delete))
        self._details = holder(column(self.text, rest, spacing=4))
        top = row(self.add, self._chooser, None)
        top.setStretch(1, 100)
        self.setLayout(column(top, self._details, None, spacing=4))
        view.installEventFilter(self)

    def show_slide(self, slide: Slide) -> None:
        callouts = slide.callouts
        self.add.setEnabled(len(callouts) < MOST_CALLOUTS)
        for part in (self._chooser, self._details):
            part.setVisible(bool(callouts))
        if not callouts:
            return
        self._chosen = min(self._chosen, len(callouts) - 1)
        chosen = callouts[self._chosen]
        self.which.offer({n: f"{n + 1}  {c.text}" for n, c in enumerate(callouts)}, self._chosen)
        self.text.show_text(chosen.text)
        self.arrow.setChecked(chosen.arrow)
        most = min(max(each.click for each in callouts) + 1, _MOST_CLICKS)
        clicks = {n: f"On click {n}" if n else "From the start" for n in range(most + 1)}
        self.click.offer(clicks, chosen.click)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyPress:
            deleting = event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
            if deleting and self.isVisible() and self.slide.callouts:
                self._delete()
                return True
        if not isinstance(event, QMouseEvent):
            return False
        pixel = np.array([event.position().x(), event.position().y()])
        if kind == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            return self._grab(pixel)
        if kind == QEvent.Type.MouseMove and self._drag and self.slide.callouts:
            origin, gesture = self._drag
            offset = ((pixel - origin) / self._view.figure.style.unit).round(1)
            self._change(
                gesture, offset=tuple(offset.clip(-LARGEST_OFFSET, LARGEST_OFFSET).tolist())
            )
            return True
        if kind == QEvent.Type.MouseButtonRelease:
            self._drag = None
        return False

    def _grab(self, pixel: Floats) -> bool:
        editor, figure = self.parentWidget(), self._view.figure
        among_shown = figure.callout_at(pixel) if editor and editor.isVisible() else None
        if among_shown is None:
            return False
        callouts, clicks = self.slide.callouts, self.deck.clicks
        shown = [n for n, each in enumerate(callouts) if clicks is None or each.click <= clicks]
        self._choose(shown[among_shown])
        self._drag = pixel - np.array(callouts[self._chosen].offset) * figure.style.unit, object()
        self.grabbed.emit()
        return True

    def _choose(self, place: int) -> None:
        self._chosen = place
        self.show_slide(self.slide)

    def _add(self, theta: tuple[float, ...]) -> None:
        self._chosen = len(self.slide.callouts)
        self.deck.edit("add label", callouts=(*self.slide.callouts, Callout("Label", theta)))
        self.text.setFocus()
        self.text.selectAll()

    def _delete(self) -> None:
        self.deck.edit("delete label", callouts=spliced(self.slide.callouts, self._chosen))

    def _change(self, gesture: object = None, **fields: Any) -> None:
        callouts, place = self.slide.callouts, self._chosen
        changed = spliced(callouts, place, replace(callouts[place], **fields))
        self.deck.edit("label", gesture, callouts=changed)
