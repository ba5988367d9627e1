"""The built-in lessons as a course: the list, the ticks, and where each was left."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QWidget

from explorer.lecture import course
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.document import Document
from explorer.window.preferences import Preferences
from explorer.window.widgets.basics import column, label


class Course(QObject):
    def __init__(
        self, window: QWidget, deck: Deck, document: Document, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._deck = window, deck
        self._document, self._preferences = document, preferences
        self.list: QListWidget | None = None
        deck.edited.connect(self._recall)
        deck.moved.connect(self._remember)

    @property
    def present(self) -> str | None:
        """The name of the lesson that is being taken, if it is one of the course."""
        name = self._document.lesson
        return name if self._deck.in_lesson and name in course.lessons() else None

    @property
    def following(self) -> str | None:
        names = [*course.lessons(), None]
        return names[names.index(self.present) + 1] if self.present else None

    def is_done(self, name: str) -> bool:
        return self._preferences.get(f"course/{name} done") == "yes"

    def place(self, name: str) -> int:
        """The slide at which a lesson was left, from 0."""
        kept = self._preferences.get(f"course/{name} place")
        return int(kept) if kept.isdecimal() else 0

    def open(self, name: str) -> None:
        place, lecture = self.place(name), course.lesson(name)
        self._document.open(lecture, None, name)
        if place and self._deck.lecture is lecture:
            self._deck.go_to(place)

    def lead_on(self) -> None:
        """From the end of a lesson to the next one or, after the last, to the list."""
        if following := self.following:
            self.open(following)
        else:
            self.show_list()

    def show_list(self) -> None:
        names = list(course.lessons())
        dialog = QDialog(self._window)
        dialog.setWindowTitle("The course")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = lessons = QListWidget()
        lessons.setAccessibleName("Lessons")
        lessons.setStyleSheet("QListWidget { font-size: 15px } QListWidget::item { padding: 7px }")
        lessons.addItems([self._entry(name) for name in names])
        to_do = [name for name in names if not self.is_done(name)] or names
        begun = [name for name in to_do if self.place(name)]
        lessons.setCurrentRow(names.index((begun or to_do)[0]))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton("Take this lesson", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(
            True
        )
        for signal in (buttons.accepted, lessons.itemDoubleClicked):
            signal.connect(dialog.accept)
        buttons.rejected.connect(dialog.reject)
        dialog.accepted.connect(lambda: self.open(names[lessons.currentRow()]))
        done = label(f"{sum(map(self.is_done, names))} of {len(names)} lessons done", "quiet")
        dialog.setLayout(column(done, lessons, buttons, spacing=10, margin=14))
        dialog.resize(520, min(120 + 36 * len(names), 600))
        dialog.open()

    def _entry(self, name: str) -> str:
        title, place = course.lessons()[name], self.place(name)
        mark = "✓" if self.is_done(name) else "○"
        return f"{mark}  {title} (at slide {place + 1})" if place else f"{mark}  {title}"

    def _recall(self) -> None:
        """What was covered of a lesson when it was left still counts: all of it, if it is done."""
        if (name := self.present) is None:
            return
        kept = self._preferences.get(f"course/{name} covered").split()
        self._deck.covered.update(int(each) for each in kept if each.isdecimal())
        if self.is_done(name):
            self._deck.covered.update(range(len(self._deck.lecture.slides)))

    def _remember(self) -> None:
        """A lesson that is done opens on its first slide next time."""
        deck, name, put = self._deck, self.present, self._preferences.put
        if name is None or deck.in_hall:
            return
        last = len(deck.lecture.slides) - 1
        if deck.first_uncovered > last:
            put(f"course/{name} done", "yes")
            put(f"course/{name} covered", "")
            put(f"course/{name} place", "0")
            return
        put(f"course/{name} covered", " ".join(map(str, sorted(deck.covered))))
        if deck.index:  # every opening passes through the first slide
            place = deck.first_uncovered if deck.index == last else deck.index
            put(f"course/{name} place", str(place))
