"""The words that go into files beside the picture."""

import re

from explorer.export.request import Page
from explorer.figures.options import PANELS
from explorer.figures.text_panels import data_line
from explorer.lecture.captions import filled
from explorer.text.notation import NOTATIONS
from explorer.wording.verdict import verdict

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the characters that XML forbids, which would make a file unreadable."""
    return _NOT_XML.sub(" ", text.replace("\r\n", "\n"))


def caption_of(page: Page) -> str:
    options = page.worded
    return printable(options.answer if options.answer and options.revealed else options.caption)


def notes_of(page: Page) -> str:
    return printable(filled(page.slide.notes, page.slide))


def description(page: Page) -> str:
    """What the figure shows, for those who cannot see it. A question does not tell its answer."""
    result, options = page.result, page.options
    part = "" if options.panel == "all" else f" ({PANELS[options.panel]})"
    sentences = [f"Plot of gradient descent{part}.", data_line(result)]
    for plotted in result.main_runs:
        outcome = "The path is hidden."
        if options.revealed:
            outcome = verdict(plotted, NOTATIONS[options.notation])
        sentences.append(f"{plotted.scaled_cost.title}. {outcome}")
    if others := ", ".join(plotted.label for plotted in result.companions[0]):
        sentences.append(f"Other runs: {others}.")
    return printable(" ".join(filter(None, sentences)))
