"""A slide's question: its answers, which are words or places, and the feedback on each."""

from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from explorer.lecture import slide_parts
from explorer.lecture.checking import MOST_CHOICES
from explorer.lecture.slide_parts import Question
from explorer.lecture.slides import Slide
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.editor.page import Page, spliced
from explorer.window.lecture.editor.place_picker import PlacePicker
from explorer.window.lecture.editor.text_fields import Line
from explorer.window.widgets.basics import CheckBox, button, column, holder, row
from explorer.window.widgets.choice import Choice

_ELSEWHERE = -1
_RADII = {0.04: "Very near", 0.08: "Near", 0.16: "Roughly", 0.3: "Anywhere around"}


class QuestionPage(Page):
    def __init__(self, deck: Deck, picker: PlacePicker) -> None:
        super().__init__(deck)
        self._chosen = 0
        self.ask = CheckBox(
            "Ask first",
            "The caption is the question. The path and the verdict hide until it is answered.",
            lambda ask: deck.edit("ask first", ask=ask),
        )
        self.answer = Line("Answer", "It then takes the caption's place", self.into("answer"))
        self.add_choice = button("Add choice", "An answer in words", self._add)
        tip = "An answer to click: choose its place in the plot"
        self.add_place = button("Add place", tip, lambda: picker.ask(self._add))
        self.which = Choice("Choice", "The answer that is being edited", self._choose)
        self.right = CheckBox("Right", "This is a right answer", lambda on: self._change(right=on))
        self.delete = button("Delete", "Remove this answer", self._delete)
        self.text = Line("Choice", "The words to choose", lambda t, g: self._change(g, text=t))
        tip = "How near a click must be"
        self.radius = Choice("Nearness", tip, lambda radius: self._change(radius=radius))
        self.radius.setFixedWidth(150)
        self.feedback = Line("Feedback", "Shown to whoever answers so", self._set_feedback)
        self._chooser = holder(row(self.which, self.right, self.delete))
        self._details = holder(row(self.text, self.radius, self.feedback))
        adding = row(self.add_choice, self.add_place, self._chooser, None)
        adding.setStretch(2, 100)
        self.setLayout(column(row(self.ask, self.answer), adding, self._details, None, spacing=4))

    @property
    def _question(self) -> Question:
        return self.slide.question or Question()

    def show_slide(self, slide: Slide) -> None:
        choices = self._question.choices
        places = self._question.has_places
        self.ask.setChecked(slide.ask)
        self.answer.show_text(slide.answer)
        self.answer.setEnabled(slide.ask or bool(slide.answer))
        self.add_choice.setEnabled(not places and len(choices) < MOST_CHOICES)
        self.add_place.setEnabled(not choices or (places and len(choices) < MOST_CHOICES))
        for part in (self._chooser, self._details):
            part.setVisible(bool(choices))
        if not choices:
            return
        names = {place: _name(place, each) for place, each in enumerate(choices)}
        names |= {_ELSEWHERE: "Anywhere else"} if places else {}
        self._chosen = self._chosen if self._chosen in names else len(choices) - 1
        self.which.offer(names, self._chosen)
        real, choice = self._chosen != _ELSEWHERE, choices[self._chosen]
        self.right.setChecked(real and choice.right)
        self.right.setEnabled(real)
        self.delete.setEnabled(real)
        self.text.setVisible(real and choice.theta is None)
        self.text.show_text(choice.text)
        self.radius.setVisible(real and choice.theta is not None)
        self.radius.offer(
            {choice.radius: f"{choice.radius:.0%} of the view"} | _RADII, choice.radius
        )
        self.feedback.show_text(choice.feedback if real else self._question.elsewhere)

    def _choose(self, place: int) -> None:
        """The figure shows what whoever answers so will see."""
        self._chosen = place
        if place == _ELSEWHERE:
            plotted = self.deck.session.result.main_runs[-1]
            start = plotted.scaled_cost.scaling.to_original(plotted.run.theta(0))
            self.deck.answer(None, tuple(start.tolist()))
        else:
            self.deck.answer(place, self._question.choices[place].theta)

    def _add(self, theta: tuple[float, ...] | None = None) -> None:
        choices = self._question.choices
        self._chosen = len(choices)
        new = slide_parts.Choice(right=theta is not None and not choices, theta=theta)
        self._put(replace(self._question, choices=(*choices, new)), ask=True)
        (self.text if theta is None else self.feedback).setFocus()

    def _delete(self) -> None:
        self._put(replace(self._question, choices=spliced(self._question.choices, self._chosen)))

    def _set_feedback(self, text: str, gesture: object) -> None:
        if self._chosen == _ELSEWHERE:
            self._put(replace(self._question, elsewhere=text), gesture)
        else:
            self._change(gesture, feedback=text)

    def _change(self, gesture: object = None, **fields: Any) -> None:
        choices, place = self._question.choices, self._chosen
        changed = spliced(choices, place, replace(choices[place], **fields))
        self._put(replace(self._question, choices=changed), gesture)

    def _put(self, question: Question, gesture: object = None, **fields: Any) -> None:
        self.deck.edit(
            "question", gesture, question=question if question.choices else None, **fields
        )
        if question.choices:
            self._choose(self._chosen)


def _name(place: int, choice: slide_parts.Choice) -> str:
    name = f"Place {place + 1}" if choice.theta else f"{ascii_uppercase[place % 26]}  {choice.text}"
    return f"{name} ✓" if choice.right else name
