"""The band under the figure that appears with the first slide."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from explorer.lecture.markup import plain
from explorer.window.commands import Commands
from explorer.window.figure_view import FigureView
from explorer.window.lecture.answering import Answering
from explorer.window.lecture.course import Course
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.document import Document
from explorer.window.lecture.editor.slide_editor import SlideEditor
from explorer.window.lecture.lesson_guide import LessonGuide
from explorer.window.lecture.thumbnails import Thumbnails
from explorer.window.preferences import Preferences
from explorer.window.widgets.basics import Button, column, holder, label, row

_HEIGHT_IN_A_LESSON, _HEIGHT, _HEIGHT_WITH_NOTES = 116, 132, 186


class SlideBar(QWidget):
    """It shows the editor; in a lesson, what to do next; while presenting, the notes."""

    def __init__(
        self,
        deck: Deck,
        document: Document,
        course: Course,
        view: FigureView,
        preferences: Preferences,
        commands: Commands,
    ) -> None:
        super().__init__()
        self._deck = deck
        self.answering = Answering(view, deck)
        self.thumbnails = Thumbnails(deck, preferences)
        self.editor = SlideEditor(deck, view)
        self.guide = LessonGuide(deck, course, view, commands)
        names = ("add slide", "update slide", "duplicate slide", "delete slide", "previous", "next")
        self.buttons = {name: Button(commands[name]) for name in names}
        grid = QGridLayout()
        grid.setSpacing(4)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, each in enumerate(self.buttons.values()):
            each.setMinimumSize(76, 30)
            grid.addWidget(each, place // 2, place % 2)
        self.close_button, self.place = Button(commands["close lecture"]), label(role="quiet")
        self.close_button.setMinimumSize(76, 30)
        grid.addWidget(self.place, 3, 0, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(self.close_button, 3, 1)
        self.buttons["next"].setProperty("role", "strong")
        self.notes = label(wrap=True)
        self.notes.setStyleSheet("font-size: 18px")
        self._notes_holder = holder(column(self.notes, None))
        layout = row(self.thumbnails, self.guide, grid, self.editor, self._notes_holder, spacing=8)
        layout.setContentsMargins(10, 2, 10, 6)
        for place, stretch in enumerate((3, 2, 0, 4, 4)):
            layout.setStretch(place, stretch)
        self.setLayout(layout)
        self.tab_groups = self.guide, *self.buttons.values(), self.close_button, self.editor
        self.thumbnails.picked.connect(self._pick)
        deck.moved.connect(self.show_state)
        document.changed.connect(self.show_state)
        self.show_state()

    def _pick(self, index: int) -> None:
        if focus := self.focusWidget():  # or Undo would take back typing, and not the drag
            focus.clearFocus()
        if self.editor.isVisible():
            self._deck.pick(index)
        else:
            self._deck.go_to(index)

    def show_state(self) -> None:
        deck, slide = self._deck, self._deck.slide
        presenting, learning = deck.in_hall, deck.learning
        editing = not (presenting or learning)
        self.editor.setVisible(editing)
        self.guide.setVisible(learning)
        for name, each in self.buttons.items():
            each.setVisible(editing or name in ("previous", "next"))
        self.place.setText(f"{deck.index + 1} of {len(deck.lecture.slides)}")
        self.place.setVisible(not editing)
        self.close_button.setVisible(learning)
        self._notes_holder.setVisible(presenting)
        self.notes.setText(
            plain(deck.words.worded(slide).notes, slide.formulas) if slide and presenting else ""
        )
        usual = _HEIGHT_IN_A_LESSON if learning else _HEIGHT
        self.setFixedHeight(_HEIGHT_WITH_NOTES if presenting else usual)
