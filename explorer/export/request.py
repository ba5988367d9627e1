"""One export as the command and the dialog both describe it, and the pages that it comes to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from msgspec import structs

from explorer.errors import InputError
from explorer.export.settings import CLIPS, PICTURES, Settings, checked_step
from explorer.figures.options import FigureOptions
from explorer.lecture.slides import Slide
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.result import Result

_MOST_CLIP_PIXELS, _LONGEST_CLIP_SIDE = 4096 * 2304, 4096  # what H.264 players take


@dataclass(frozen=True)
class Page:
    """One picture or clip. It is resolved only when asked, since that may be slow."""

    slide: Slide
    options: FigureOptions  # without the slide's words
    number: str = ""  # tells its file from the others

    @property
    def result(self) -> Result:
        return resolve(self.slide.scene)

    @property
    def worded(self) -> FigureOptions:
        return self.options.for_slide(self.slide, self.options.revealed)

    @property
    def steps(self) -> tuple[int, int]:
        """The first and last step to show. A still picture shows the last."""
        return self.slide.steps(self.result.steps) if self.options.revealed else (0, 0)

    @property
    def moves(self) -> bool:
        return self.slide.motion != "still" and self.options.revealed


@dataclass(frozen=True)
class Request:
    settings: Settings
    notation: str
    slides: tuple[Slide, ...]  # a lone scene is one slide
    whole_lecture: bool = False
    question: bool = False  # hide the path and the verdict
    build_up: tuple[int, ...] = ()

    @property
    def is_handout(self) -> bool:
        return self.whole_lecture and self.settings.format == "pdf"

    @property
    def is_one_document(self) -> bool:
        return self.is_handout or self.settings.format == "pptx"

    def pages(self) -> list[Page]:
        options = self.settings.options(self.notation)
        options = replace(
            options,
            revealed=not self.question,
            transparent=options.transparent and self.settings.format in PICTURES,
        )
        if self.build_up:
            digits = len(str(max(self.build_up)))
            still = structs.replace(self.slides[0], motion="still")
            return [
                Page(structs.replace(still, last=step), options, f"{step:0{digits}}")
                for step in self.build_up
            ]
        return list(self._slide_pages(options))

    def paths(self, path: Path) -> list[Path]:
        """The files that an export to this path writes."""
        if self.is_one_document:
            return [path]
        return [
            path.with_stem(f"{path.stem}-{page.number}") if page.number else path
            for page in self.pages()
        ]

    def check(self) -> None:
        """Refuse at once what would fail later."""
        ending, (width, height) = self.settings.format, self.settings.size
        if ending == "mp4" and find_spec("av") is None:
            raise InputError(
                "MP4 needs the package av: run `pip install av`, or export a GIF instead."
            )
        moves = ending in CLIPS or (ending == "pptx" and any(page.moves for page in self.pages()))
        too_large = width * height > _MOST_CLIP_PIXELS or max(width, height) > _LONGEST_CLIP_SIDE
        if moves and too_large:
            raise InputError(
                f"The size {width}x{height} is too large for an animation: keep within 4096x2304."
            )
        if self.whole_lecture or ending == "csv":
            return
        scene = self.slides[0].scene
        if moves and self.settings.animation == "morph" and scene.function:
            raise InputError("A function has no features to scale: animate the descent instead.")
        if self.settings.panel == "detail" and not scene.display.side_view.name:
            raise InputError("This figure has no side view: open one, or choose another panel.")

    def _slide_pages(self, options: FigureOptions) -> Iterator[Page]:
        ending, digits = self.settings.format, max(len(str(len(self.slides))), 2)
        asks = ending != "csv" and (self.whole_lecture or ending == "pptx") and options.revealed
        for index, slide in enumerate(self.slides, 1):
            number = f"{index:0{digits}}" * (self.whole_lecture and len(self.slides) > 1)
            if slide.ask and asks:
                yield Page(slide, replace(options, revealed=False), f"{number}a")
                number += "b"
            yield Page(slide, options, number)


def with_steps(slide: Slide, first: int | None, last: int | None, length: int) -> Slide:
    """The slide with the steps that were typed, for a run of this length. None keeps its own."""
    if last is not None:
        slide = structs.replace(slide, last=checked_step(last, length))
    if first is not None:
        slide = structs.replace(slide, first=checked_step(first, length))
        if slide.last is not None and first > slide.last:
            raise InputError(f"The first step must not come after the last, {slide.last:,}.")
    return slide
