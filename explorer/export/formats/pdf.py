"""PDF: the figure as vectors, on pages of its own size."""

import re
import string
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import BinaryIO

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter, QRawFont, QTextLayout

from explorer.export.page import Page
from explorer.export.still import PIXELS_AN_INCH, buffer_for, paint_page
from explorer.figures.paint.fonts import font
from explorer.progress import Progress


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    points = QSizeF(*pages[0].settings.size) * 72 / PIXELS_AN_INCH
    paper = QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    with pdf_writer(file, paper, pages[0].document_title) as pdf, QPainter(pdf) as painter:
        whole = paper.sizePoints()  # rounded, which would leave a sliver at the edge
        painter.scale(whole.width() / points.width(), whole.height() / points.height())
        for index, page in enumerate(pages):
            progress(index / len(pages))
            if index:
                pdf.newPage()
            paint_page(painter, page)


@contextmanager
def pdf_writer(file: BinaryIO, paper: QPageSize, title: str) -> Iterator[QPdfWriter]:
    with buffer_for(made := BytesIO()) as buffer:
        pdf = QPdfWriter(buffer)
        pdf.setResolution(PIXELS_AN_INCH)
        pdf.setPageSize(paper)
        pdf.setPageMargins(QMarginsF())
        pdf.setTitle(title)
        pdf.setCreator("Descent Explorer")
        yield pdf
    file.write(_copyable(made.getvalue()))


def _copyable(pdf: bytes) -> bytes:
    """Qt tells readers that tabular digits are private-use characters, and a space a tab.

    Each code in its tables is swapped for one as long, so that nothing else in the file moves.
    """
    tabular = font(12, tabular=True)
    meant: dict[int, str] = {}
    for letter in f"{string.digits}{string.punctuation}−×· ":
        line = QTextLayout(letter, tabular)
        line.beginLayout()
        line.createLine()
        line.endLayout()
        meant |= {glyph: letter for run in line.glyphRuns() for glyph in run.glyphIndexes()}
    glyphs = QRawFont.fromFont(tabular).glyphIndexesForString

    def mended(code: re.Match[bytes]) -> bytes:
        letter = chr(int(code[1], 16))
        return b"<%04X>" % ord(" " if letter == "\t" else meant.get(glyphs(letter)[0], letter))

    def table(found: re.Match[bytes]) -> bytes:
        return re.sub(rb"<(0009|E[0-9A-F]{3})>", mended, found[0])

    return re.sub(rb"(?<=> )\[[<>0-9A-F \n]+\](?=\nendbfrange)", table, pdf)
