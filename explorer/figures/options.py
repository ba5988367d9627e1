"""What a figure shows beside the result itself, and in what style."""

from dataclasses import dataclass, replace

from explorer.lecture.captions import filled
from explorer.lecture.slides import Slide

PANELS = {"all": "Whole figure", "contours": "Contours", "cost": "Cost", "detail": "Side view"}


@dataclass(frozen=True)
class FigureOptions:
    theme: str = "light"
    notation: str = "theta"
    title: str = ""
    caption: str = ""
    answer: str = ""  # takes the place of the caption once revealed
    faded: bool = False  # the words were written for another run than the one in sight
    note: str = ""  # at the foot, on the right
    note_is_success: bool = False  # the note says that a challenge is solved
    settings: bool = True  # the α line under each verdict
    data_line: bool = False  # names the data: in place of a caption, or else at the foot
    panel: str = "all"  # a key of PANELS
    revealed: bool = True  # False hides the path and the verdict
    transparent: bool = False
    text_scale: float = 1.0
    line_weight: float = 1.0
    high_contrast: bool = False
    smallest_unit: float = 0.0  # the least Style.unit, which keeps type legible in a small window

    def for_slide(self, slide: Slide, revealed: bool = True) -> "FigureOptions":
        """Both texts are kept, so that the plots stay in place when the answer shows."""
        texts = (filled(text, slide) for text in (slide.title, slide.caption, slide.answer))
        title, caption, answer = texts
        return replace(self, title=title, caption=caption, answer=answer, revealed=revealed)
