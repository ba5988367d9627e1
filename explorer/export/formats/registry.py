"""The export formats. The dialog, the command's checks and the writing follow from these."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import BinaryIO

from explorer.export.formats import numpy_script, steps_table
from explorer.export.page import Page
from explorer.progress import Progress
from explorer.scene.scene import Scene

Writer = Callable[[BinaryIO, list[Page], Progress], None]


@dataclass(frozen=True)
class Format:
    label: str
    writer: Callable[[], Writer]  # imports it when needed, since Qt and encoders load slowly
    still: bool = False  # it can show the figure at one step
    moves: bool = False  # it can show the figure animated
    transparent: bool = False  # it can leave out the background
    one_file: bool = False  # its writer gets all the pages, and not one for each numbered file
    by_click: bool = False  # a slide becomes a page for each click
    asks: bool = False  # it puts a slide's question to the reader itself
    notes: bool = False  # it prints the slides' notes only if asked to
    for_lecture: "Format | None" = None  # what a whole lecture becomes instead
    package: str = ""  # an optional package that it needs
    preview: Callable[[Page, Progress], list[list[str]] | str] | None = None  # if it is not drawn
    why_not: Callable[[Scene], str | None] = lambda scene: None

    @property
    def drawn(self) -> bool:
        """Whether it shows the figure, and so needs Qt."""
        return self.still or self.moves

    @property
    def answers(self) -> bool:
        """Whether a question's answer is a page of its own, which can be left out."""
        return self.drawn and not self.asks


def _png() -> Writer:
    from explorer.export.formats import png

    return png.write


def _svg() -> Writer:
    from explorer.export.formats import svg

    return svg.write


def _pdf() -> Writer:
    from explorer.export.formats import pdf

    return pdf.write


def _handout() -> Writer:
    from explorer.export.formats import handout

    return handout.write


def _gif() -> Writer:
    from explorer.export.formats import gif

    return gif.write


def _mp4() -> Writer:
    from explorer.export.formats import mp4

    return mp4.write


def _powerpoint() -> Writer:
    from explorer.export.formats import powerpoint

    return powerpoint.write


def _html() -> Writer:
    from explorer.export.formats import html

    return html.write


_HANDOUT = Format("PDF", _handout, still=True, transparent=True, one_file=True, notes=True)
FORMATS = {  # by the file's ending
    "png": Format("PNG picture", _png, still=True, transparent=True),
    "svg": Format("SVG drawing", _svg, still=True, transparent=True),
    "pdf": Format("PDF", _pdf, still=True, transparent=True, for_lecture=_HANDOUT),
    "gif": Format("GIF animation", _gif, moves=True),
    "mp4": Format("MP4 video", _mp4, moves=True, package="av"),
    "pptx": Format("PowerPoint", _powerpoint, still=True, moves=True, one_file=True, by_click=True),
    "html": Format("Live web page", _html, moves=True, one_file=True, asks=True),
    "csv": Format("CSV of the steps", lambda: steps_table.write, preview=steps_table.preview),
    "py": Format(
        "Python script",
        lambda: numpy_script.write,
        preview=numpy_script.preview,
        why_not=numpy_script.why_not,
    ),
}


def format_of(ending: str, whole_lecture: bool, full_slides: bool = False) -> Format:
    """`full_slides` declines the handout that a whole lecture would become."""
    usual = FORMATS[ending]
    if not (whole_lecture and usual.for_lecture):
        return usual
    return replace(usual, one_file=True, by_click=True) if full_slides else usual.for_lecture
