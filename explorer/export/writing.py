"""Carrying out a request: all of its files, or none."""

from contextlib import ExitStack
from pathlib import Path

from PySide6.QtCore import QSize

from explorer.errors import InputError
from explorer.export import still
from explorer.export.clip import clip_of
from explorer.export.handout import write_handout
from explorer.export.request import Page, Request
from explorer.export.settings import Settings
from explorer.export.shares import share_of
from explorer.export.steps_table import write_csv
from explorer.files import replacing
from explorer.progress import Progress, reporting_to

_STILL_WRITERS = {"png": still.write_png, "svg": still.write_svg, "pdf": still.write_pdf}


def export(request: Request, path: Path, progress: Progress) -> list[Path]:
    """Gives the files written. Older files stay until every new one is complete."""
    request.check()
    paths, pages, done = request.paths(path), request.pages(), 0.0

    def advance(share: float) -> None:
        nonlocal done
        done = share
        progress(share)

    # A slow resolve() must hear of a cancel, but its own share says nothing of the whole.
    with reporting_to(lambda share: progress(done)), ExitStack() as stack:
        drafts = [stack.enter_context(replacing(each)) for each in paths]
        for each in paths:
            if each.is_dir():
                raise InputError(f"Cannot write {each.name}: it is a folder, so give another name.")
        if request.is_one_document:
            _write_document(drafts[0], pages, request.settings, advance)
        else:
            for index, (draft, page) in enumerate(zip(drafts, pages, strict=True)):
                advance(index / len(pages))
                _write_page(draft, page, request.settings, share_of(advance, index, len(pages)))
        advance(1.0)
    return paths


# The encoders are imported late: each takes longer to load than a picture takes to draw.
def _write_document(path: Path, pages: list[Page], settings: Settings, progress: Progress) -> None:
    with path.open("wb") as file:
        if settings.format == "pptx":
            from explorer.export.powerpoint import write_powerpoint

            write_powerpoint(file, pages, settings, progress)
        else:
            write_handout(file, pages, QSize(*settings.size), settings.notes, progress)


def _write_page(path: Path, page: Page, settings: Settings, progress: Progress) -> None:
    size = QSize(*settings.size)
    if settings.format == "mp4":
        from explorer.export.mp4 import write_mp4

        write_mp4(path, clip_of(page, settings), size, progress)
        return
    with path.open("wb") as file:
        if settings.format == "gif":
            from explorer.export.gif import write_gif

            write_gif(file, clip_of(page, settings), size, progress)
        elif settings.format == "csv":
            write_csv(file, page, progress)
        else:
            _STILL_WRITERS[settings.format](file, page, size)
