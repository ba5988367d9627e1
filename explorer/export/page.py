"""One picture or animation of an export, and the words that go into the file beside it."""

import re
from dataclasses import dataclass

from explorer.export.settings import Settings
from explorer.figures.options import PANELS, FigureOptions
from explorer.lecture.captions import filled
from explorer.lecture.slides import Slide
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.result import Result
from explorer.text.notation import NOTATIONS
from explorer.wording.figure_notes import data_line
from explorer.wording.verdict import verdict

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Page:
    slide: Slide
    settings: Settings
    options: FigureOptions  # without the slide's words
    number: str = ""  # tells its file from the others

    @property
    def result(self) -> Result:
        """Computed only when asked for, since that may be slow."""
        return resolve(self.slide.scene)

    @property
    def worded(self) -> FigureOptions:
        """The options with the slide's title, caption and answer."""
        return self.options.for_slide(self.slide, self.options.revealed)

    @property
    def steps(self) -> tuple[int, int]:
        """The first and last step to show. A still picture shows the last."""
        return self.slide.steps(self.result.steps) if self.options.revealed else (0, 0)

    @property
    def moves(self) -> bool:
        return self.slide.motion != "still" and self.options.revealed

    @property
    def document_title(self) -> str:
        return printable(self.worded.title) or "Gradient descent"

    @property
    def notes(self) -> str:
        return printable(filled(self.slide.notes, self.slide))

    @property
    def description(self) -> str:
        """The alt text, for those who cannot see the figure. A question keeps its answer back."""
        result, options = self.result, self.options
        part = "" if options.panel == "all" else f" ({PANELS[options.panel]})"
        sentences = [f"Plot of gradient descent{part}.", data_line(result)]
        for plotted in result.main_runs:
            outcome = "The path is hidden."
            if options.revealed:
                outcome = verdict(plotted, NOTATIONS[options.notation]).sentence
            sentences.append(f"{plotted.scaled_cost.title}. {outcome}")
        if others := ", ".join(plotted.label for plotted in result.companions[0]):
            sentences.append(f"Other runs: {others}.")
        return printable(" ".join(filter(None, sentences)))


def printable(text: str) -> str:
    """The text without the characters that XML forbids, which would make a file unreadable."""
    return _NOT_XML.sub(" ", text.replace("\r\n", "\n"))
