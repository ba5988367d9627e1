"""What the editor's pages share."""

from typing import TypeVar

from PySide6.QtWidgets import QWidget

from explorer.lecture.slides import Slide
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.editor.text_fields import Typed

_Item = TypeVar("_Item")


class Page(QWidget):
    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self.deck = deck

    @property
    def slide(self) -> Slide:
        """The editor is in sight only while there is one."""
        assert self.deck.slide is not None
        return self.deck.slide

    def show_slide(self, slide: Slide) -> None:
        raise NotImplementedError

    def into(self, field: str) -> Typed:
        return lambda text, gesture: self.deck.edit(field, gesture, **{field: text})


def spliced(items: tuple[_Item, ...], place: int, *new: _Item) -> tuple[_Item, ...]:
    """With the item at this place replaced, or taken out."""
    return (*items[:place], *new, *items[place + 1 :])
