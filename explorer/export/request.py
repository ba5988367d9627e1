"""One export as the command and the dialog both describe it, and the pages that it comes to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from msgspec import structs

from explorer.errors import InputError
from explorer.export.formats.registry import Format, format_of
from explorer.export.page import Page
from explorer.export.settings import Settings, checked_step
from explorer.figures.options import FigureOptions
from explorer.lecture.slides import Slide
from explorer.scene.scene import Scene

_MOST_CLIP_PIXELS, _LONGEST_CLIP_SIDE = 4096 * 2304, 4096  # what H.264 players take


@dataclass(frozen=True)
class Request:
    settings: Settings
    notation: str
    slides: tuple[Slide, ...]  # a lone scene is one slide
    whole_lecture: bool = False
    question: bool = False  # hide the path and the verdict
    build_up: tuple[int, ...] = ()

    @property
    def format(self) -> Format:
        return format_of(self.settings.format, self.whole_lecture)

    def pages(self) -> list[Page]:
        options = self.settings.options(self.notation)
        transparent = options.transparent and self.format.transparent
        options = replace(options, revealed=not self.question, transparent=transparent)
        if self.build_up:
            digits = len(str(max(self.build_up)))
            still = structs.replace(self.slides[0], motion="still")
            return [
                Page(structs.replace(still, last=step), options, f"{step:0{digits}}")
                for step in self.build_up
            ]
        return list(self._slide_pages(options))

    def files(self, path: Path) -> dict[Path, list[Page]]:
        """The files that an export to this path writes, and the pages in each."""
        if self.format.one_file:
            return {path: self.pages()}
        return {
            path.with_stem(f"{path.stem}-{page.number}") if page.number else path: [page]
            for page in self.pages()
        }

    def check(self) -> None:
        """Refuse at once what would fail later."""
        format, (width, height) = self.format, self.settings.size
        if format.package and find_spec(format.package) is None:
            need = f"{self.settings.format.upper()} needs the package {format.package}"
            raise InputError(f"{need}: run `pip install {format.package}`, or use another format.")
        moves = format.moves and (not format.still or any(page.moves for page in self.pages()))
        too_large = width * height > _MOST_CLIP_PIXELS or max(width, height) > _LONGEST_CLIP_SIDE
        if moves and too_large:
            raise InputError(
                f"The size {width}x{height} is too large for an animation: keep within 4096x2304."
            )
        if self.whole_lecture or not format.drawn:
            return
        scene = self.slides[0].scene
        if moves and self.settings.animation == "morph" and scene.function:
            raise InputError("A function has no features to scale: animate the descent instead.")
        if self.settings.panel == "detail" and not scene.display.side_view.name:
            raise InputError("This figure has no side view: open one, or choose another panel.")

    def _slide_pages(self, options: FigureOptions) -> Iterator[Page]:
        """A slide that asks a question becomes two pages, where there can be several."""
        digits = max(len(str(len(self.slides))), 2)
        several = self.whole_lecture or self.format.one_file
        for index, slide in enumerate(self.slides, 1):
            number = f"{index:0{digits}}" if len(self.slides) > 1 else ""
            if slide.ask and several and self.format.drawn and options.revealed:
                yield Page(slide, replace(options, revealed=False), f"{number}a")
                number += "b"
            yield Page(slide, options, number)


def table_files(scenes: Iterable[Scene]) -> list[Path]:
    """The files that the scenes' tables were read from, even if a table was edited since."""
    sources = (scene.data.source.unedited for scene in scenes if scene.data)
    return [source.path for source in sources if source.path]


def with_steps(slide: Slide, first: int | None, last: int | None, length: int) -> Slide:
    """The slide with the steps that were typed, for a run of this length. None keeps its own."""
    if last is not None:
        slide = structs.replace(slide, last=checked_step(last, length))
    if first is not None:
        slide = structs.replace(slide, first=checked_step(first, length))
        if slide.last is not None and first > slide.last:
            raise InputError(f"The first step must not come after the last, {slide.last:,}.")
    return slide
