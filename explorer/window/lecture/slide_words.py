"""Filling in the numbers of a slide's words, off the window's thread if they are slow."""

from PySide6.QtCore import QObject, Signal

from explorer.errors import Cancelled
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
