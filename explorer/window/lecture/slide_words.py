"""A slide's words in the window: their numbers, which may be slow, and a challenge's stages."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from explorer.errors import Cancelled
from explorer.figures.options import FigureOptions
from explorer.lecture.captions import worded
from explorer.lecture.slides import Slide
from explorer.progress import reporting_to
from explorer.window.session import impatient
from explorer.window.widgets.jobs import Jobs


class SlideWords(QObject):
    arrived = Signal()  # numbers that were slow

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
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
        self.arrived.emit()


def with_challenge(
    options: FigureOptions, slide: Slide, hinted: bool, solved: bool
) -> FigureOptions:
    """The task, its hint or the explanation. Each has room, so that no plot moves between them."""
    task = slide.answer or slide.caption
    with_hint = f"{task}\nHint: {slide.hint}".strip() if slide.hint else task
    shown = with_hint if hinted else task
    if solved and slide.explanation:
        shown = slide.explanation
    return replace(options, answer=shown, room_for=(task, with_hint, slide.explanation))
