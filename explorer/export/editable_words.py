"""The words of a slide that a slide program can set itself, and where the figure has them."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize

from explorer.export.page import Page
from explorer.figures.figure import Figure
from explorer.figures.slide.words import WordsPanel
from explorer.lecture.markup import has_formulas, plain


class Words(NamedTuple):
    name: str  # "Title" or "Caption"
    text: str  # with any formulas on one line
    place: QRectF  # in pixels of the export's size
    pixels: int  # the type size
    centred: bool
    typeset: bool  # it has formulas, and so stays in the picture


def slide_words(page: Page, figure: Figure) -> tuple[list[Words], float]:
    """Those that the page shows, and the height of the strip on top that holds nothing else.

    The figure is left laid out for the page.
    """
    options = page.worded
    figure.show(page.result, 0, QSize(*page.settings.size), options)
    panel = next((each for each in figure.panels if isinstance(each, WordsPanel)), None)
    if panel is None:
        return [], 0
    column, found = panel.column, []
    left, top = panel.rect.center().x() - column.width / 2, panel.rect.top() + 1
    caption = options.answer if panel.caption is column.answer else options.caption
    body = max(column.caption.height, column.answer.height)
    for name, text, block, y, height in (
        ("Title", options.title, column.title, top, column.title.height),
        ("Caption", caption, panel.caption, top + column.caption_top, body),
    ):
        if block.lines:
            place = QRectF(left, y, column.width, height)
            typeset = has_formulas(text, options.formulas)
            centred = block is column.title and not block.backwards and _indented(block.words)
            text = plain(text, options.formulas).strip()
            found.append(Words(name, text, place, block.pixels, centred, typeset))
    others = [each.rect.top() for each in figure.panels if each is not panel]
    drawn = [each.place.top() for each in found if each.typeset]
    return found, max(min([top + column.caption_top + body, *others, *drawn]), 0)


def _indented(words: list[tuple[str, float, float]]) -> bool:
    return all(x > 0 for _, x, _ in words)
