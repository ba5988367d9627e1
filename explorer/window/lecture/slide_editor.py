"""The present slide's words, range of steps, and what a click does."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from explorer.errors import InputError
from explorer.lecture.captions import NUMBERS
from explorer.scene.scene import MOST_ITERATIONS
from explorer.text.typed import parse_count
from explorer.window.lecture.deck import Deck
from explorer.window.session import Session
from explorer.window.widgets.basics import CheckBox, column, describe, holder, label, row
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.field import Field

_MOTIONS = {"play": "Click plays", "step": "Click steps", "still": "Still"}
_LIVE_NUMBERS = "These become numbers from the run: " + ", ".join(f"{{{n}}}" for n in NUMBERS)


class SlideEditor(QWidget):
    def __init__(self, deck: Deck, session: Session) -> None:
        super().__init__()
        self._deck, self._session = deck, session
        self._gestures: dict[tuple[int, str], object] = {}
        self.lines = {name: QLineEdit() for name in ("title", "caption", "answer")}
        for name, line in self.lines.items():
            line.setPlaceholderText(name.capitalize())
            describe(line, name.capitalize(), f"The slide's {name}. {_LIVE_NUMBERS}")
            line.textEdited.connect(partial(self._typed, name))
            line.returnPressed.connect(line.clearFocus)
        self.lines["caption"].setPlaceholderText(
            "Caption: {needed}, {alpha}, {ratio} become numbers"
        )
        self.notes = QPlainTextEdit(tabChangesFocus=True, placeholderText="Notes")
        describe(self.notes, "Notes", "For you alone: they stay on the laptop while you present")
        self.notes.textChanged.connect(lambda: self._typed("notes", self.notes.toPlainText()))
        self.first = Field(
            "First step", "The step at which the slide opens", partial(self._ranged, "first"), 52
        )
        self.last = Field(
            "Last step",
            "The step at which it ends; empty for the end",
            partial(self._ranged, "last"),
            62,
        )
        self.last.setPlaceholderText("end")
        self.motion = Choice(
            "Motion",
            "What the clicker does on this slide",
            lambda motion: deck.edit("motion", motion=motion),
        )
        self.motion.setFixedWidth(112)
        self.ask = CheckBox(
            "Ask first",
            "Hide the path and the verdict until the next click",
            lambda ask: deck.edit("ask first", ask=ask),
        )
        steps = row(label("Steps"), self.first, label("to"), self.last, self.motion, self.ask, None)
        self.other_columns = CheckBox(
            "Keep the other columns",
            "Save the whole table, and not only the columns that the slides use",
            deck.keep_other_columns,
        )
        words = column(self.lines["title"], row(self.lines["caption"], self.lines["answer"]), steps)
        self.tab_groups = holder(words), holder(column(self.notes, self.other_columns))
        layout = row(*self.tab_groups)
        layout.setStretch(0, 3)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        deck.moved.connect(self._show_slide)
        self._show_slide()

    def _show_slide(self) -> None:
        slide = self._deck.slide
        if slide is None:
            return
        for name, line in self.lines.items():
            if line.text() != getattr(slide, name):
                line.setText(getattr(slide, name))
                line.setCursorPosition(0)
        if self.notes.toPlainText() != slide.notes:
            self.notes.blockSignals(True)
            self.notes.setPlainText(slide.notes)
            self.notes.blockSignals(False)
        self.lines["answer"].setVisible(slide.ask or bool(slide.answer))
        self.first.show_value(f"{slide.first:,}")
        self.last.show_value("" if slide.last is None else f"{slide.last:,}")
        self.motion.offer(_MOTIONS, slide.motion)
        self.ask.setChecked(slide.ask)
        lecture = self._deck.lecture
        self.other_columns.setChecked(lecture.keep_other_columns)
        self.other_columns.setVisible(not all(source.built_in for source in lecture.sources))

    def _typed(self, name: str, text: str) -> None:
        place = self._deck.index, name
        self._gestures = {place: self._gestures.get(place, object())}
        self._deck.edit(name, self._gestures[place], **{name: text})

    def _ranged(self, name: str, text: str) -> None:
        if_empty = None if name == "last" else 0
        try:
            step = parse_count(text, "A step") if text.strip() else if_empty
            if not 0 <= (step or 0) <= MOST_ITERATIONS:
                raise InputError(f"A step must be from 0 to {MOST_ITERATIONS:,}.")
        except InputError as error:
            self._show_slide()
            self._session.failed.emit(str(error))
            return
        self._deck.edit("range of steps", **{name: step})
        self._deck.pick(self._deck.index)
