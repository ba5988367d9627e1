"""SVG: the figure as vectors, with letters as outlines."""

from typing import BinaryIO

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from explorer.export.page import Page
from explorer.export.still import PIXELS_AN_INCH, buffer_for, paint_page
from explorer.progress import Progress


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    (page,) = pages
    with buffer_for(file) as buffer:
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version loses clipping
        svg.setOutputDevice(buffer)
        svg.setResolution(PIXELS_AN_INCH)
        svg.setSize(QSize(*page.settings.size))
        svg.setViewBox(QRect(0, 0, *page.settings.size))
        svg.setTitle(page.document_title)
        svg.setDescription(page.description)
        with QPainter(svg) as painter:
            paint_page(painter, page)
