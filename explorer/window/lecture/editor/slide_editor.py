"""The tabs, and the page that is chosen."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from explorer.lecture.slide_parts import Parts
from explorer.window.figure_view import FigureView
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.editor.challenge_page import ChallengePage
from explorer.window.lecture.editor.figure_page import FigurePage
from explorer.window.lecture.editor.labels_page import LabelsPage
from explorer.window.lecture.editor.page import Page
from explorer.window.lecture.editor.place_picker import PlacePicker
from explorer.window.lecture.editor.question_page import QuestionPage
from explorer.window.lecture.editor.words_page import WordsPage
from explorer.window.widgets.basics import CheckBox, button, column, holder, label, row

_TIPS = {
    "Words": "The title, the caption and your notes",
    "Figure": "The range of steps, the parts that show, and their names",
    "Labels": "Labels and arrows, pinned to the plot",
    "Question": "Ask first, with choices or places to click",
    "Challenge": "A goal to reach, with a hint and an explanation",
}


class SlideEditor(QWidget):
    def __init__(self, deck: Deck, view: FigureView) -> None:
        super().__init__()
        self._deck, self._tab, self._picking = deck, "Words", False
        picker = PlacePicker(view, deck)
        self.words, self.figure = WordsPage(deck), FigurePage(deck)
        self.labels, self.question = LabelsPage(deck, view, picker), QuestionPage(deck, picker)
        self.challenge = ChallengePage(deck)
        pages = self.words, self.figure, self.labels, self.question, self.challenge
        self._pages: dict[str, Page] = dict(zip(_TIPS, pages, strict=True))
        self.tabs = {
            name: button(name, tip, partial(self.turn_to, name), "tab")
            for name, tip in _TIPS.items()
        }
        self.other_columns = CheckBox(
            "Keep the other columns",
            "Save the whole table, and not only the columns that the slides use",
            deck.keep_other_columns,
        )
        self.reveal = button("Reveal", "Show the answer", lambda: deck.pick(deck.index))
        self._veil = _notice("Hidden while the slide asks its question.", self.reveal)
        cancel = button("Cancel", "Or press Esc", picker.cancel)
        self._prompt = _notice(
            "Click a place in the contours, or use the arrows and Enter.", cancel
        )
        self._stack = QStackedWidget()
        for page in (*pages, self._veil, self._prompt):
            self._stack.addWidget(page)
        for name, tab in self.tabs.items():
            tab.setCheckable(True)
            tab.setFixedWidth(tab.fontMetrics().horizontalAdvance(f"{name} •") + 24)
        self._top = holder(row(*self.tabs.values(), None, self.other_columns, spacing=0))
        self.setLayout(column(self._top, self._stack, spacing=3))
        picker.toggled.connect(self._show_picking)
        self.labels.grabbed.connect(partial(self.turn_to, "Labels"))
        deck.moved.connect(self._show_slide)
        self._show_slide()

    @property
    def tab_groups(self) -> tuple[QWidget, ...]:
        return self._top, self._stack.currentWidget() or self._stack

    def turn_to(self, tab: str) -> None:
        if (focus := self._stack.focusWidget()) and tab != self._tab:
            focus.clearFocus()  # or Qt would pass it to a field of the new page
        self._tab = tab
        self._show_slide()

    def start_typing(self) -> None:
        self.turn_to("Words")
        self.words.title.setFocus()

    def _show_picking(self, picking: bool) -> None:
        self._picking = picking
        self._show_slide()

    def _show_slide(self) -> None:
        slide, lecture = self._deck.slide, self._deck.lecture
        if slide is None:
            return
        # Anyone may be looking at the window, and the other pages can tell the answer.
        veiled = not self._deck.revealed and self._tab != "Words"
        page = self._pages[self._tab]
        page.show_slide(slide)
        self._stack.setCurrentWidget(
            self._prompt if self._picking else self._veil if veiled else page
        )
        used = {
            "Figure": slide.parts != Parts(),
            "Labels": bool(slide.callouts),
            "Question": slide.ask,
            "Challenge": slide.is_challenge,
        }
        for name, tab in self.tabs.items():
            tab.setChecked(name == self._tab)
            tab.setText(f"{name} •" if used.get(name) else name)
        self.other_columns.setChecked(lecture.keep_other_columns)
        self.other_columns.setVisible(not all(source.built_in for source in lecture.sources))


def _notice(text: str, action: QWidget) -> QWidget:
    return holder(column(None, row(None, label(text), action, None), None))
