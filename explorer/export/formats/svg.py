"""SVG: the figure as vectors, with letters as outlines."""

from typing import BinaryIO

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from explorer.export.page import Page
from explorer.export.settings import Settings
from explorer.export.still import PIXELS_AN_INCH, buffer_for, paint_page
from explorer.progress import Progress


def write(file: BinaryIO, pages: list[Page], settings: Settings, progress: Progress) -> None:
    (page,), size = pages, QSize(*settings.size)
    with buffer_for(file) as buffer:
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version loses clipping
        svg.setOutputDevice(buffer)
        svg.setResolution(PIXELS_AN_INCH)
        svg.setSize(size)
        svg.setViewBox(QRect(0, 0, *settings.size))
        svg.setTitle(page.document_title)
        svg.setDescription(page.description)
        with QPainter(svg) as painter:
            paint_page(painter, page, size)
