"""What a figure shows beside the result itself, and in what style."""

from dataclasses import dataclass, replace

from explorer.lecture.captions import worded
from explorer.lecture.slide_parts import Callout, Parts, Question
from explorer.lecture.slides import Slide

PANELS = {"all": "Whole figure", "contours": "Contours", "cost": "Cost", "detail": "Side view"}
_ALL_PARTS = Parts()


@dataclass(frozen=True)
class FigureOptions:
    theme: str = "light"
    notation: str = "theta"
    title: str = ""
    caption: str = ""
    answer: str = ""  # takes the place of the caption once revealed
    room_for: tuple[str, ...] = ()  # other texts that may come to take its place
    formulas: bool = True  # $…$ in those words is typeset
    parts: Parts = _ALL_PARTS
    callouts: tuple[Callout, ...] = ()  # those that have appeared
    question: Question | None = None
    chosen: int | None = None  # the choice that was made, whose feedback is shown
    guess: tuple[float, ...] | None = None  # the θ that was clicked, in the original units
    number: str = ""  # of the slide, such as "3 / 12"
    faded: bool = False  # the words were written for another run than the one in sight
    note: str = ""  # at the foot, such as how a challenge stands; a long one makes the foot taller
    note_is_success: bool = False  # the note says that a challenge is solved
    settings: bool = True  # the α line under each verdict
    data_line: bool = False  # names the data: in place of a caption, or else at the foot
    panel: str = "all"  # a key of PANELS
    revealed: bool = True  # False hides the path and the verdict
    transparent: bool = False
    text_scale: float = 1.0
    line_weight: float = 1.0
    high_contrast: bool = False
    steady_labels: bool = False  # in a drag or the morph, they keep their last places
    smallest_unit: float = 0.0  # the least Style.unit, which keeps type legible in a small window

    def for_slide(
        self, slide: Slide, revealed: bool = True, clicks: int | None = None
    ) -> "FigureOptions":
        """After so many `clicks` past the run's end, or all of them.

        Both texts are kept, so that the plots stay in place when the answer shows.
        """
        slide, clicks = worded(slide), clicks if revealed else 0
        return replace(
            self,
            title=slide.title,
            caption=slide.caption,
            answer=slide.answer,
            revealed=revealed,
            formulas=slide.formulas,
            parts=slide.parts,
            callouts=tuple(c for c in slide.callouts if clicks is None or c.click <= clicks),
            question=slide.question,
        )
