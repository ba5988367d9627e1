"""A slide's title, caption and notes."""

from explorer.lecture.placeholders import NUMBERS
from explorer.lecture.slides import Slide
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.editor.page import Page
from explorer.window.lecture.editor.text_fields import Line, Lines
from explorer.window.widgets.basics import CheckBox, column, holder, row

_NUMBERS = "These become numbers from the run: " + ", ".join(f"{{{name}}}" for name in NUMBERS)


class WordsPage(Page):
    def __init__(self, deck: Deck) -> None:
        super().__init__(deck)
        self.title = Line("Title", f"The slide's title. {_NUMBERS}", self.into("title"))
        self.caption = Lines("Caption", f"Enter starts a line. {_NUMBERS}", self.into("caption"))
        self.caption.setPlaceholderText("Caption: {needed} is a number, $\\alpha$ a formula")
        tip = "For you alone: they stay on the laptop while you present"
        self.notes = Lines("Notes", tip, self.into("notes"))
        self.formulas = CheckBox(
            "Formulas",
            "Typeset what is between two $",
            lambda on: deck.edit("formulas", formulas=on),
        )
        words = holder(column(row(self.title, self.formulas), self.caption, spacing=4))
        self.tab_groups = words, self.notes
        layout = row(*self.tab_groups)
        layout.setStretch(0, 5)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def show_slide(self, slide: Slide) -> None:
        self.title.show_text(slide.title)
        self.caption.show_text(slide.caption)
        self.notes.show_text(slide.notes)
        self.notes.setVisible(self.deck.revealed)
        self.formulas.setChecked(slide.formulas)
        self.formulas.setVisible(not slide.formulas or "$" in slide.title + slide.caption)
