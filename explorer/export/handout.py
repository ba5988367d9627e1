"""A lecture as a PDF to print: a sheet of A4 for each page, with or without its notes."""

from typing import BinaryIO

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from explorer.export.request import Page
from explorer.export.still import paint_page, pdf_writer
from explorer.export.words import notes_of
from explorer.figures.paint.fonts import font, wrap
from explorer.figures.style import THEMES, colour
from explorer.progress import Progress

_MARGIN, _NOTES_TYPE, _LINE = 40, 15, 22  # pixels, at 96 to the inch
_FIGURE_SHARE = 0.6  # of a sheet's height, at most, where notes follow
_INKS = THEMES["print"]


def write_handout(
    file: BinaryIO, pages: list[Page], size: QSize, notes: bool, progress: Progress
) -> None:
    with pdf_writer(file, QPageSize(QPageSize.PageSizeId.A4), pages[0].worded.title) as pdf:
        if size.width() > size.height() and not notes:
            pdf.setPageOrientation(QPageLayout.Orientation.Landscape)
        with QPainter(pdf) as painter:
            sheets = _Sheets(pdf, painter)
            for index, page in enumerate(pages):
                progress(index / len(pages))
                sheets.begin(page.number.lstrip("0"))
                bottom = sheets.add_figure(page, size, notes)
                if notes and page.options.revealed:  # they may tell a question's answer
                    sheets.add_notes(notes_of(page), bottom)


class _Sheets:
    def __init__(self, pdf: QPdfWriter, painter: QPainter) -> None:
        self._pdf, self._painter, self._number = pdf, painter, ""
        sheet = QRectF(0, 0, pdf.width(), pdf.height())
        self._room = sheet.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - _LINE)

    def begin(self, number: str) -> None:
        if self._number:
            self._pdf.newPage()
        self._number = number
        self._painter.setFont(font(12))
        self._painter.setPen(colour(_INKS.muted))
        foot = QRectF(self._room.bottomLeft(), QSizeF(self._room.width(), _LINE))
        corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        self._painter.drawText(foot, corner, f"Slide {number}")

    def add_figure(self, page: Page, size: QSize, above_notes: bool) -> float:
        """Gives the height at which it ends."""
        room, painter = self._room, self._painter
        height = room.height() * (_FIGURE_SHARE if above_notes else 1)
        scale = min(room.width() / size.width(), height / size.height())
        place = QRectF(QPointF(), QSizeF(size) * scale)
        place.moveCenter(room.center())
        if above_notes:
            place.moveTop(room.top())
        painter.save()
        painter.translate(place.topLeft())
        painter.scale(scale, scale)
        paint_page(painter, page, size)
        painter.restore()
        return place.bottom()

    def add_notes(self, text: str, top: float) -> None:
        """Long notes run on to further sheets."""
        room, y = self._room, top + _LINE
        for line in wrap(text.strip(), _NOTES_TYPE, False, room.width() - _MARGIN / 2):
            y += _LINE
            if y > room.bottom():
                self.begin(self._number)
                y = room.top() + _LINE
            self._painter.setFont(font(_NOTES_TYPE))
            self._painter.setPen(colour(_INKS.ink))
            self._painter.drawText(QPointF(room.left() + _MARGIN / 4, y), line)
