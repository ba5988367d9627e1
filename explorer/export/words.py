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
    dress = page.dress
    return printable(dress.answer if dress.answer and dress.revealed else dress.caption)


def notes_of(page: Page) -> str:
    return printable(filled(page.slide.notes, page.slide))


def description(page: Page) -> str:
    """What the figure shows, for those who cannot see it. A question does not tell its answer."""
    result, style = page.result, page.style
    part = "" if style.panel == "all" else f" ({PANELS[style.panel]})"
    sentences = [f"Plot of gradient descent{part}.", data_line(result)]
    for trace in result.traces:
        outcome = "The path is hidden."
        if style.revealed:
            outcome = verdict(trace, NOTATIONS[style.notation])
        sentences.append(f"{trace.bowl.title}. {outcome}")
    if others := ", ".join(trace.label for trace in result.companions[0]):
        sentences.append(f"Other runs: {others}.")
    return printable(" ".join(filter(None, sentences)))
