"""One picture or animation of an export, and the words that go into the file beside it."""

import re
from dataclasses import dataclass, replace

from explorer.export.settings import Settings
from explorer.figures.options import PANELS, FigureOptions
from explorer.lecture.captions import filled
from explorer.lecture.markup import plain
from explorer.lecture.slides import Slide
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.result import Result
from explorer.tables.phrases import counted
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
    step: int | None = None  # the one step that it shows, out of the slide's range
    skipped: int = 0  # the steps just before that one which have no page
    clicks: int | None = None  # since the run's end; None shows every callout
    morphs_from: float | None = None  # the amount of scaling, if it only leads to the next page

    @property
    def unanswered(self) -> "Page":
        return replace(self, options=replace(self.options, revealed=False))

    @property
    def result(self) -> Result:
        """Computed only when asked for, since that may be slow."""
        return resolve(self.slide.scene)

    @property
    def worded(self) -> FigureOptions:
        """The options with the slide's title, caption and answer."""
        options = self.options.for_slide(self.slide, self.options.revealed, self.clicks)
        return options if self.slide.ask else replace(options, question=None)

    @property
    def steps(self) -> tuple[int, int]:
        """The first and last step to show. A still picture shows the last."""
        if self.step is not None:
            return self.step, self.step
        return self.slide.steps(self.result.steps) if self.options.revealed else (0, 0)

    @property
    def moves(self) -> bool:
        plays = self.slide.motion != "still" and self.options.revealed and self.step is None
        return self.has_plots and (plays or self.morphs_from is not None)

    @property
    def has_plots(self) -> bool:
        """False for a slide of words alone."""
        plots = {"contours", "cost", *(["view"] if self.slide.scene.display.side_view.name else [])}
        chosen = {"view" if self.options.panel == "detail" else self.options.panel}
        return not (plots & chosen or plots) <= self.slide.parts.hidden

    @property
    def document_title(self) -> str:
        return self._plain(self.worded.title) or "Gradient descent"

    @property
    def notes(self) -> str:
        """Those of a question or a challenge may tell its answer, so they keep to the answer."""
        slide = self.slide
        if not self.options.revealed or (slide.is_challenge and not self.settings.answers):
            return ""
        hint = slide.hint and f"Hint: {slide.hint}"
        gap = f"The deck skips {counted(self.skipped, 'step')} to get here." if self.skipped else ""
        texts = filter(None, (slide.notes, hint, slide.explanation, gap))
        return "\n".join(self._plain(filled(text, slide)) for text in texts)

    @property
    def description(self) -> str:
        """The alt text, for those who cannot see the figure. It keeps back what the figure does."""
        options = self.worded
        sentences = self._of_plots(options) if self.has_plots else []
        choices = options.question.choices if options.question else ()
        if listed := "; ".join(each.text for each in choices if each.theta is None):
            sentences.append(self._plain(f"Choices: {listed}."))
        if options.revealed:
            right = (f"Right: {c.text}. {c.feedback}" for c in choices if c.right and c.text)
            sentences += map(self._plain, right)
        return printable(" ".join(filter(None, sentences))).strip()

    def _of_plots(self, options: FigureOptions) -> list[str]:
        result, hidden, texts = self.result, options.parts.hidden, dict(options.parts.texts)
        part = "" if options.panel == "all" else f" ({PANELS[options.panel]})"
        named = options.data_line and "footnote" not in hidden
        sentences = [f"Plot of gradient descent{part}.", data_line(result) if named else ""]
        if self.morphs_from is not None:
            return [*sentences, "The contours change shape as the scaling changes."]
        if "contours" in hidden:  # and with them their titles, verdicts and callouts
            return sentences
        for plotted in result.main_runs:
            side = "" if plotted is result.main_runs[-1] else "raw_"
            heading = self._plain(texts.get(f"{side}heading", "")) or plotted.scaled_cost.title
            sentences.append(f"{heading}.")
            if not options.revealed:
                sentences.append("The path is hidden.")
            elif "verdict" not in hidden:
                usual = verdict(plotted, NOTATIONS[options.notation]).sentence
                sentences.append(self._plain(texts.get(f"{side}verdict", "")) or usual)
        if others := ", ".join(plotted.label for plotted in result.companions[0]):
            sentences.append(f"Other runs: {others}.")
        return sentences + [f"Label: {self._plain(each.text)}" for each in options.callouts]

    def _plain(self, text: str) -> str:
        return printable(plain(text, self.slide.formulas))


def printable(text: str) -> str:
    """The text without the characters that XML forbids, which would make a file unreadable."""
    return _NOT_XML.sub(" ", text.replace("\r\n", "\n"))
