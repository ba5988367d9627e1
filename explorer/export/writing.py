"""Carrying out a request: all of its files, or none."""

from collections.abc import Collection
from pathlib import Path

from explorer.export.request import Request, table_files
from explorer.files import replacing_all
from explorer.progress import Progress, reporting_to


def export(
    request: Request, path: Path, progress: Progress, keep: Collection[Path] = ()
) -> list[Path]:
    """Gives the files written. It replaces neither the slides' tables nor a file in `keep`."""
    request.check()
    files, done = request.files(path), 0.0
    keep = [*keep, *table_files(slide.scene for slide in request.slides)]

    def advance(share: float) -> None:
        nonlocal done
        done = (index + share) / len(files)
        progress(done)

    # A slow resolve() must hear of a cancel, but its own share says nothing of the whole.
    with reporting_to(lambda share: progress(done)), replacing_all(list(files), keep) as drafts:
        write = request.format.writer()
        for index, pages in enumerate(files.values()):
            advance(0.0)
            with drafts[index].open("r+b") as file:  # which cannot bring back a removed draft
                write(file, pages, request.settings, advance)
        progress(1.0)
    return list(files)
