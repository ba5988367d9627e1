"""PDF: the figure as vectors, on a page of its own size."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from explorer.export.page import Page
from explorer.export.still import PIXELS_AN_INCH, buffer_for, paint_page
from explorer.progress import Progress


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    (page,) = pages
    points = QSizeF(*page.settings.size) * 72 / PIXELS_AN_INCH
    paper = QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    with pdf_writer(file, paper, page.document_title) as pdf, QPainter(pdf) as painter:
        whole = paper.sizePoints()  # rounded, which would leave a sliver at the edge
        painter.scale(whole.width() / points.width(), whole.height() / points.height())
        paint_page(painter, page)


@contextmanager
def pdf_writer(file: BinaryIO, paper: QPageSize, title: str) -> Iterator[QPdfWriter]:
    with buffer_for(file) as buffer:
        pdf = QPdfWriter(buffer)
        pdf.setResolution(PIXELS_AN_INCH)
        pdf.setPageSize(paper)
        pdf.setPageMargins(QMarginsF())
        pdf.setTitle(title)
        pdf.setCreator("Descent Explorer")
        yield pdf
