"""The band under the figure that appears with the first slide."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from explorer.window.commands import Commands
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.document import Document
from explorer.window.lecture.slide_editor import SlideEditor
from explorer.window.lecture.thumbnails import Thumbnails
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import Button, column, holder, label, row

_HEIGHT, _HEIGHT_WITH_NOTES = 116, 186


class SlideBar(QWidget):
    """It shows the editor; in a lesson, two buttons; while presenting, the notes."""

    def __init__(
        self,
        deck: Deck,
        document: Document,
        session: Session,
        preferences: Preferences,
        commands: Commands,
    ) -> None:
        super().__init__()
        self._deck, self._document = deck, document
        self._presenting = False
        self.thumbnails = Thumbnails(deck, preferences)
        self.editor = SlideEditor(deck, session)
        names = ("add slide", "update slide", "duplicate slide", "delete slide", "previous", "next")
        self.buttons = {name: Button(commands[name]) for name in names}
        grid = QGridLayout()
        grid.setSpacing(4)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, each in enumerate(self.buttons.values()):
            each.setMinimumSize(76, 30)
            grid.addWidget(each, place // 2, place % 2)
        self.close_button, self.place = Button(commands["close lecture"]), label(role="quiet")
        grid.addWidget(self.place, 3, 0, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(self.close_button, 3, 1)
        self.buttons["next"].setProperty("role", "strong")
        self.notes = label(wrap=True)
        self.notes.setStyleSheet("font-size: 18px")
        self._notes_holder = holder(column(self.notes, None))
        layout = row(self.thumbnails, grid, self.editor, self._notes_holder, spacing=8)
        layout.setContentsMargins(10, 2, 10, 8)
        for place, stretch in enumerate((3, 0, 4, 4)):
            layout.setStretch(place, stretch)
        self.setLayout(layout)
        self.tab_groups = *self.buttons.values(), self.close_button, self.editor
        self.thumbnails.picked.connect(self._pick)
        deck.moved.connect(self._show_state)
        document.changed.connect(self._show_state)
        self._show_state()

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self._show_state()

    def _pick(self, index: int) -> None:
        if focus := self.focusWidget():  # or Undo would take back typing, and not the drag
            focus.clearFocus()
        if self.editor.isVisible():
            self._deck.pick(index)
        else:
            self._deck.go_to(index)

    def _show_state(self) -> None:
        slide = self._deck.slide
        editing = not self._presenting and (self._document.unsaved or not self._document.lesson)
        self.editor.setVisible(editing)
        for name, each in self.buttons.items():
            each.setVisible(editing or name in ("previous", "next"))
        self.place.setText(f"{self._deck.index + 1} of {len(self._deck.lecture.slides)}")
        self.place.setVisible(not editing)
        self.close_button.setVisible(not editing and not self._presenting)
        self._notes_holder.setVisible(self._presenting)
        self.notes.setText(self._deck.worded(slide).notes if slide and self._presenting else "")
        self.setFixedHeight(_HEIGHT_WITH_NOTES if self._presenting else _HEIGHT)
