"""A live page: one HTML file in which Scaling, α and playback work without Python."""

from typing import BinaryIO

from explorer.export.live.document import live_page
from explorer.export.page import Page
from explorer.progress import Progress


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    file.write(live_page(pages, progress).encode())
