"""One picture, as pixels or as vectors."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from explorer.export.request import Page
from explorer.export.words import description, printable
from explorer.figures.figure import Figure
from explorer.figures.options import FigureOptions
from explorer.scene.resolve.result import Result

_PIXELS_AN_INCH = 96


def render_image(result: Result, step: int, size: QSize, options: FigureOptions) -> QImage:
    formats = QImage.Format
    image = QImage(
        size, formats.Format_ARGB32_Premultiplied if options.transparent else formats.Format_RGB32
    )
    image.fill(Qt.GlobalColor.transparent)
    figure = Figure()
    figure.show(result, step, size, options)
    with QPainter(image) as painter:
        figure.paint(painter)
    return image


def paint_page(painter: QPainter, page: Page, size: QSize) -> None:
    figure = Figure()
    figure.show(page.result, page.steps[1], size, page.worded)
    figure.paint(painter)


def write_png(file: BinaryIO, page: Page, size: QSize) -> None:
    image = render_image(page.result, page.steps[1], size, page.worded)
    image.setText("Description", description(page))
    with _buffer_for(file) as buffer:
        image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs want bytes; Qt does not


def write_svg(file: BinaryIO, page: Page, size: QSize) -> None:
    with _buffer_for(file) as buffer:
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version loses clipping
        svg.setOutputDevice(buffer)
        svg.setResolution(_PIXELS_AN_INCH)
        svg.setSize(size)
        svg.setViewBox(QRect(QPoint(), size))
        svg.setTitle(printable(page.worded.title) or "Gradient descent")
        svg.setDescription(description(page))
        with QPainter(svg) as painter:
            paint_page(painter, page, size)


def write_pdf(file: BinaryIO, page: Page, size: QSize) -> None:
    points = QSizeF(size) * 72 / _PIXELS_AN_INCH
    paper = QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    with pdf_writer(file, paper, page.worded.title) as pdf, QPainter(pdf) as painter:
        whole = paper.sizePoints()  # rounded, which would leave a sliver at the edge
        painter.scale(whole.width() / points.width(), whole.height() / points.height())
        paint_page(painter, page, size)


@contextmanager
def pdf_writer(file: BinaryIO, paper: QPageSize, title: str) -> Iterator[QPdfWriter]:
    with _buffer_for(file) as buffer:
        pdf = QPdfWriter(buffer)
        pdf.setResolution(_PIXELS_AN_INCH)
        pdf.setPageSize(paper)
        pdf.setPageMargins(QMarginsF())
        pdf.setTitle(printable(title) or "Gradient descent")
        pdf.setCreator("Descent Explorer")
        yield pdf


@contextmanager
def _buffer_for(file: BinaryIO) -> Iterator[QBuffer]:
    """Qt writes to memory and Python to the file, since Qt's writers do not report a full disk."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    yield buffer
    file.write(buffer.data().data())
