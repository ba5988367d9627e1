"""What a slide shows of the figure: which steps, which parts, and under what names."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QToolButton

from explorer.errors import InputError
from explorer.lecture.slide_parts import HIDABLE, REWORDABLE
from explorer.lecture.slides import Slide
from explorer.scene.scene import MOST_ITERATIONS
from explorer.text.typed import parse_count
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.editor.page import Page
from explorer.window.lecture.editor.text_fields import Line
from explorer.window.widgets.basics import Button, CheckBox, column, describe, label, row
from explorer.window.widgets.checklist import Checklist
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.field import Field

_PLOTS = {"contours", "cost", "view"}
_MOTIONS = {"play": "Click plays", "step": "Click steps", "still": "Still"}


class FigurePage(Page):
    def __init__(self, deck: Deck) -> None:
        super().__init__(deck)
        tip = "The step at which the slide opens"
        self.first = Field("First step", tip, partial(self._set_step, "first"), 52)
        tip = "The step at which it ends; empty for the end"
        self.last = Field("Last step", tip, partial(self._set_step, "last"), 62)
        self.last.setPlaceholderText("end")
        tip = "What the clicker does on this slide"
        self.motion = Choice("Motion", tip, lambda motion: deck.edit("motion", motion=motion))
        self.motion.setFixedWidth(112)

        menu = Checklist(self)
        self.parts = {key: menu.addAction(name) for key, name in HIDABLE.items()}
        for key, action in self.parts.items():
            action.setCheckable(True)
            action.triggered.connect(partial(self._flip, key))
        self.shown = Button("Parts")
        describe(self.shown, "Parts", "Untick what this slide leaves out")
        self.shown.setMenu(menu)
        self.shown.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.alone = CheckBox("Words alone", "Leave out every plot", self._set_alone)

        self._key = next(iter(REWORDABLE))
        self.which = Choice("Text to overwrite", "One of the figure's own texts", self._choose)
        self.which.setFixedWidth(210)
        self.text = Line("Your words in its place", "Empty keeps the usual text", self._reword)
        steps = label("Steps"), self.first, label("to"), self.last, self.motion
        parts = row(self.shown, self.alone, None)
        self.setLayout(column(row(*steps, None), parts, row(self.which, self.text), spacing=4))

    def show_slide(self, slide: Slide) -> None:
        self.first.show_value(f"{slide.first:,}")
        self.last.show_value("" if slide.last is None else f"{slide.last:,}")
        self.motion.offer(_MOTIONS, slide.motion)
        hidden, texts = slide.parts.hidden, dict(slide.parts.texts)
        for key, action in self.parts.items():
            action.setChecked(key not in hidden)
        self.shown.setText(f"Parts: {len(hidden)} hidden…" if hidden else "Hide parts…")
        self.alone.setChecked(slide.words_alone)
        names = {key: f"✓ {name}" if key in texts else name for key, name in REWORDABLE.items()}
        self.which.offer(names, self._key)
        self.text.show_text(texts.get(self._key, ""))

    def _set_step(self, name: str, text: str) -> None:
        if_empty = None if name == "last" else 0
        try:
            step = parse_count(text, "A step") if text.strip() else if_empty
            if not 0 <= (step or 0) <= MOST_ITERATIONS:
                raise InputError(f"A step must be from 0 to {MOST_ITERATIONS:,}.")
        except InputError as error:
            self.show_slide(self.slide)
            self.deck.session.failed.emit(str(error))
            return
        self.deck.edit("range of steps", **{name: step})
        self.deck.pick(self.deck.index)

    def _flip(self, key: str, _: bool = False) -> None:
        parts = self.slide.parts
        self.deck.edit("parts", parts=replace(parts, hidden=parts.hidden ^ {key}))

    def _set_alone(self, alone: bool) -> None:
        parts = self.slide.parts
        hidden = parts.hidden | _PLOTS if alone else parts.hidden - _PLOTS
        self.deck.edit("words alone", parts=replace(parts, hidden=hidden))

    def _choose(self, key: str) -> None:
        self._key = key
        self.show_slide(self.slide)

    def _reword(self, text: str, gesture: object) -> None:
        parts = self.slide.parts
        texts = tuple(each for each in (dict(parts.texts) | {self._key: text}).items() if each[1])
        self.deck.edit("text", gesture, parts=replace(parts, texts=texts))
