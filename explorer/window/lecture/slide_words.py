"""The words that the present slide puts over the figure, with their numbers filled in."""

from dataclasses import replace

from explorer.errors import Cancelled
from explorer.figures.options import FigureOptions
from explorer.lecture.captions import challenge_status, worded
from explorer.lecture.slides import Slide
from explorer.progress import reporting_to
from explorer.window.lecture.deck import Deck
from explorer.window.session import impatient
from explorer.window.widgets.jobs import Jobs


class SlideWords:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self.jobs = Jobs(deck)
        self._wording: Slide | None = None  # whose numbers are being computed

    def worded(self, slide: Slide) -> Slide:
        """The slide with its numbers filled in or, while they are being computed, with gaps."""
        if slide != self._wording:
            try:
                with reporting_to(impatient()):
                    return worded(slide)
            except Cancelled:
                self._wording = slide
                self.jobs.start("", lambda _: worded(slide), self._show_words)
        return worded(slide, waiting=True)

    def _show_words(self, _: Slide) -> None:
        self._wording = None
        self._deck.moved.emit()

    def options(self, plain: FigureOptions) -> FigureOptions:
        """The slide's words belong over the figure for as long as it shows the slide's subject."""
        deck, slide = self._deck, self._deck.slide
        if slide is None or deck.session.waiting or not deck.on_slide:
            return plain
        note, solved = challenge_status(slide, deck.session.result)
        faded = not (note or slide.scene.same_run(deck.session.scene))
        note = "Changed from the slide; R returns to it." if faded else note
        words = self.worded(slide)
        options = plain.for_slide(words, deck.revealed, deck.clicks)
        if note and not faded and deck.revealed:
            task = options.answer or options.caption
            task = f"{task}\nHint: {words.hint}".strip() if deck.hinted and words.hint else task
            solution = words.explanation or task
            # Room is kept for the caption that is not shown, so solving moves no plot.
            shown, other = (solution, task) if solved else (task, solution)
            options = replace(options, answer=shown, caption=other)
        return replace(
            options,
            question=options.question if deck.question else None,
            chosen=deck.chosen,
            guess=deck.guess,
            note=note,
            note_is_success=solved,
            faded=faded,
        )
