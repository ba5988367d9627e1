"""Painting the figure at one step, for the formats and for the clipboard."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from explorer.export.page import Page
from explorer.figures.figure import Figure
from explorer.figures.options import FigureOptions
from explorer.scene.resolve.result import Result

PIXELS_AN_INCH = 96
_WITH_ALPHA = QImage.Format.Format_ARGB32_Premultiplied


def render_image(result: Result, step: int, size: QSize, options: FigureOptions) -> QImage:
    image = QImage(size, _WITH_ALPHA if options.transparent else QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.transparent)
    figure = Figure()
    figure.show(result, step, size, options)
    with QPainter(image) as painter:
        figure.paint(painter)
    return image


def paint_page(painter: QPainter, page: Page) -> None:
    figure = Figure()
    figure.show(page.result, page.steps[1], QSize(*page.settings.size), page.worded)
    figure.paint(painter)


def write_png(file: BinaryIO, image: QImage) -> None:
    with buffer_for(file) as buffer:
        image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs want bytes; Qt does not


@contextmanager
def buffer_for(file: BinaryIO) -> Iterator[QBuffer]:
    """Qt writes to memory and Python to the file, since Qt's writers do not report a full disk."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    yield buffer
    file.write(buffer.data().data())
