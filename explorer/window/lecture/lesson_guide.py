"""In a lesson: a line that says what to do now, the hint, and the list of lessons."""

from string import ascii_uppercase

from PySide6.QtWidgets import QWidget

from explorer.lecture import course as lessons
from explorer.window.commands import Commands
from explorer.window.figure_view import FigureView
from explorer.window.lecture.course import Course
from explorer.window.lecture.deck import Deck
from explorer.window.widgets.basics import Button, button, column, label, row


class LessonGuide(QWidget):
    def __init__(self, deck: Deck, course: Course, view: FigureView, commands: Commands) -> None:
        super().__init__()
        self._deck, self._course, self._view = deck, course, view
        self._turned_to: object = None
        self.line = label(wrap=True)
        self.hint = Button(commands["hint"])
        self.lessons = button("Lessons", "The whole course (F2)", course.show_list)
        self.setLayout(column(None, self.line, row(self.hint, self.lessons, None), None))
        self.setContentsMargins(8, 0, 8, 0)
        deck.moved.connect(self._show)
        deck.unanswered.connect(self._insist)
        self._show()

    def _show(self) -> None:
        deck, slide = self._deck, self._deck.slide
        if slide is None or not deck.in_lesson:
            return
        skipped = deck.first_uncovered < deck.index == len(deck.lecture.slides) - 1
        reminder = f"You skipped slide {deck.first_uncovered + 1}. " if skipped else ""
        self.line.setText(reminder + self._advice())
        self.hint.setVisible(deck.has_hint)
        self.lessons.setVisible(self._course.present is not None)
        wants_keys = deck.awaits_answer or slide.goal_cost is not None
        if wants_keys and slide is not self._turned_to and not deck.in_hall:
            self._view.setFocus()
        self._turned_to = slide

    def _insist(self) -> None:
        self.line.setText(f"Answer first; a guess will do. {self._advice()}")
        self._view.setFocus()

    def _advice(self) -> str:
        deck, slide, question = self._deck, self._deck.slide, self._deck.question
        assert slide is not None
        pointing = "in the plot, or point with the arrow keys and press Enter."
        if question and deck.awaits_answer:
            if question.has_places:
                return f"Click a place {pointing}"
            last = ascii_uppercase[(len(question.choices) - 1) % 26]
            return f"Click an answer, or press its letter, from A to {last}."
        if slide.goal_cost is not None and slide.unfold == "start":
            return "Type your answer into Start, on the left, and press Enter."
        if slide.goal_cost is not None:
            return f"Put the start: click {pointing}"
        if slide.goal_steps is not None:
            return "Use any of the controls. R returns to the slide."
        if deck.index < len(deck.lecture.slides) - 1:
            return "Next, or PageDown, goes on."
        if following := self._course.following:
            return f"This is the last slide. Next leads on to {lessons.lessons()[following]}."
        return "This is the last slide."
