"""PNG: the figure as pixels, with its description inside."""

from typing import BinaryIO

from PySide6.QtCore import QSize

from explorer.export.page import Page
from explorer.export.still import render_image, write_png
from explorer.progress import Progress


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    (page,) = pages
    image = render_image(page.result, page.steps[1], QSize(*page.settings.size), page.worded)
    image.setText("Description", page.description)
    write_png(file, image)
