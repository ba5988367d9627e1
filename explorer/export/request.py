"""One export as the command and the dialog both describe it, its pages, and writing them."""

import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from msgspec import structs

from explorer.errors import InputError
from explorer.export.formats.registry import Format, format_of
from explorer.export.page import Page
from explorer.export.sequence import asked_and_answered, clicked_through, morph_into, with_solution
from explorer.export.settings import Settings, checked_step
from explorer.figures.options import FigureOptions
from explorer.files import replacing_all
from explorer.lecture.slides import Slide
from explorer.progress import Progress, reporting_to
from explorer.resources import PACKAGED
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
        return format_of(self.settings.format, self.whole_lecture, self.settings.full_slides)

    def pages(self) -> list[Page]:
        """Slow for a format that follows the clicks, which must know how long each run is."""
        settings, options, format = self.settings, self._figure_options(), self.format
        if self.build_up:
            first, digits = self.slides[0], len(str(max(self.build_up)))
            slides = (structs.replace(first, motion="still", last=step) for step in self.build_up)
            return [Page(slide, settings, options, f"{slide.last:0{digits}}") for slide in slides]
        pages: list[Page] = []
        digits = max(len(str(len(self.slides))), 2)
        for index, slide in enumerate(self.slides, 1):
            number = f"{index:0{digits}}" if len(self.slides) > 1 else ""
            page = Page(slide, settings, options, number)
            if slide.ask and format.answers and self.whole_lecture and not settings.answers:
                page = page.unanswered
            if format.by_click:
                clicked = clicked_through(page, format.moves)
                if pages and format.moves:
                    pages += morph_into(clicked[0], pages[-1].slide.scene)
                pages += with_solution(clicked) if self.whole_lecture else clicked
            elif format.answers and (self.whole_lecture or format.one_file):
                pages += with_solution(asked_and_answered(page))
            else:
                pages.append(page)
        return pages

    def files(self, path: Path) -> list[Path]:
        """Those that an export to this path writes."""
        numbers = [""] if self.format.one_file else [page.number for page in self.pages()]
        return [path.with_stem(f"{path.stem}-{number}") if number else path for number in numbers]

    def check(self) -> None:
        """Refuse at once what would fail later."""
        format, (width, height) = self.format, self.settings.size
        if format.package and find_spec(format.package) is None:
            if PACKAGED:
                raise InputError(
                    f"This download cannot write {self.settings.format.upper()}: use GIF or "
                    "PowerPoint, or install Descent Explorer with uv and its [video] option."
                )
            need = f"{self.settings.format.upper()} needs the package {format.package}"
            raise InputError(f"{need}: {_how_to_install(format.package)}, or use another format.")
        for number, slide in enumerate(self.slides, 1):
            if reason := format.why_not(slide.scene):
                raise InputError(f"Slide {number}: {reason}" if self.whole_lecture else reason)
        plays = not self.question and any(slide.motion == "play" for slide in self.slides)
        moves = format.moves and (not format.still or plays)
        too_large = width * height > _MOST_CLIP_PIXELS or max(width, height) > _LONGEST_CLIP_SIDE
        if moves and too_large:
            raise InputError(f"{width}x{height} is too large for an animation: at most 4096x2304.")
        if self.whole_lecture or not format.drawn:
            return
        slide, scene = self.slides[0], self.slides[0].scene
        has_words = slide.title or slide.caption or slide.answer or slide.question
        if not (has_words or Page(slide, self.settings, self._figure_options()).has_plots):
            raise InputError("Nothing is left to show: hide fewer plots, or add a title.")
        if moves and self.settings.animation == "morph" and scene.function:
            raise InputError("A function has no features to scale: animate the descent instead.")
        if self.settings.panel == "detail" and not scene.display.side_view.name:
            raise InputError("This figure has no side view: open one, or choose another panel.")

    def write(self, path: Path, progress: Progress, keep: Collection[Path] = ()) -> list[Path]:
        """Writes all the files or none. It replaces no slide's table, and no file in `keep`."""
        self.check()
        files, write, done = self.files(path), self.format.writer(), 0.0
        keep = [*keep, *table_files(slide.scene for slide in self.slides)]

        def advance(share: float) -> None:
            nonlocal done
            progress(done := (index + share) / len(files))

        # A slow resolve() must hear of a cancel, but its own share says nothing of the whole.
        with reporting_to(lambda share: progress(done)), replacing_all(files, keep) as drafts:
            every = self.pages()
            by_file = [every] if self.format.one_file else [[page] for page in every]
            for index, pages in enumerate(by_file):
                advance(0.0)
                with drafts[index].open("wb") as file:
                    write(file, pages, advance)
            progress(1.0)
        return files

    def _figure_options(self) -> FigureOptions:
        return FigureOptions(
            self.settings.theme,
            self.notation,
            settings=self.settings.settings_line,
            data_line=self.settings.data_line,
            panel=self.settings.panel,
            revealed=not self.question,
            transparent=self.settings.transparent and self.format.transparent,
            text_scale=self.settings.text_size / 100,
        )


def _how_to_install(package: str) -> str:
    """Every way of installing gives the program a private environment, which a bare pip misses."""
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f"run `pipx inject descent-explorer {package}`"
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f"run your `uv tool install` again with `--with {package}`"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if find_spec("pip") is None:  # uv made the environment
        return f"run `uv pip install --python {python} {package}`"
    return f"run `{python} -m pip install {package}`"


def table_files(scenes: Iterable[Scene]) -> list[Path]:
    """The files that the scenes' tables were read from, even if a table was edited since."""
    scenes = list(scenes)
    tables = [file for scene in scenes if scene.data for file in scene.data.source.files]
    runs = [scene.my_run.path for scene in scenes if scene.my_run]
    return [*tables, *(Path(path) for path in runs if path)]


def with_steps(slide: Slide, first: int | None, last: int | None, length: int) -> Slide:
    """The slide with the steps that were typed, for a run of this length. None keeps its own."""
    if last is not None:
        slide = structs.replace(slide, last=checked_step(last, length))
    if first is not None:
        slide = structs.replace(slide, first=checked_step(first, length))
        if slide.last is not None and first > slide.last:
            raise InputError(f"The first step must not come after the last, {slide.last:,}.")
    return slide
