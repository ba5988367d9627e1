"""A lecture as a PDF to print: each slide on an A4 page, with or without its notes."""

from typing import BinaryIO

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from explorer.export.formats.pdf import pdf_writer
from explorer.export.page import Page
from explorer.export.still import paint_page
from explorer.figures.paint.fonts import font, wrap
from explorer.figures.style import THEMES, colour
from explorer.progress import Progress

_MARGIN, _NOTES_SIZE, _LINE = 40, 15, 22  # pixels, at 96 to the inch
_FIGURE_SHARE = 0.6  # of the paper's height, at most, where notes follow
_THEME = THEMES["print"]


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    (width, height), notes = pages[0].settings.size, pages[0].settings.notes
    with pdf_writer(file, QPageSize(QPageSize.PageSizeId.A4), pages[0].document_title) as pdf:
        if width > height and not notes:
            pdf.setPageOrientation(QPageLayout.Orientation.Landscape)
        with QPainter(pdf) as painter:
            handout = _Handout(pdf, painter)
            for index, page in enumerate(pages):
                progress(index / len(pages))
                handout.new_page(page.number.lstrip("0"))
                bottom = handout.add_figure(page, notes)
                if notes:
                    handout.add_notes(page.notes, bottom)


class _Handout:
    def __init__(self, pdf: QPdfWriter, painter: QPainter) -> None:
        self._pdf, self._painter, self._number = pdf, painter, ""
        paper = QRectF(0, 0, pdf.width(), pdf.height())
        self._room = paper.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - _LINE)

    def new_page(self, number: str) -> None:
        if self._number:
            self._pdf.newPage()
        self._number = number
        self._painter.setFont(font(12))
        self._painter.setPen(colour(_THEME.muted))
        foot = QRectF(self._room.bottomLeft(), QSizeF(self._room.width(), _LINE))
        corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        self._painter.drawText(foot, corner, f"Slide {number}")

    def add_figure(self, page: Page, above_notes: bool) -> float:
        """Paints the figure, and gives the y of its lower edge."""
        room, painter, size = self._room, self._painter, QSizeF(*page.settings.size)
        height = room.height() * (_FIGURE_SHARE if above_notes else 1)
        scale = min(room.width() / size.width(), height / size.height())
        place = QRectF(QPointF(), size * scale)
        place.moveCenter(room.center())
        if above_notes:
            place.moveTop(room.top())
        painter.save()
        painter.translate(place.topLeft())
        painter.scale(scale, scale)
        paint_page(painter, page)
        painter.restore()
        return place.bottom()

    def add_notes(self, text: str, top: float) -> None:
        """Long notes run on to further pages."""
        room, y = self._room, top + _LINE
        for line in wrap(text.strip(), _NOTES_SIZE, False, room.width() - _MARGIN / 2):
            y += _LINE
            if y > room.bottom():
                self.new_page(self._number)
                y = room.top() + _LINE
            self._painter.setFont(font(_NOTES_SIZE))
            self._painter.setPen(colour(_THEME.ink))
            self._painter.drawText(QPointF(room.left() + _MARGIN / 4, y), line)
