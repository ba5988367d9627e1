"""A picture of what an export will write, drawn off the window's thread."""

from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget

from explorer.export.clip import clip_of
from explorer.export.request import Request
from explorer.export.settings import CLIPS
from explorer.export.steps_table import csv_lines
from explorer.export.still import render_image
from explorer.figures.style import THEMES, mix
from explorer.progress import Progress, reporting_to
from explorer.text.numbers import readable
from explorer.window.widgets.banner import Banner
from explorer.window.widgets.basics import column, describe, label, row
from explorer.window.widgets.jobs import Jobs
from explorer.window.widgets.slider import Slider

_LARGEST = QSize(2000, 2000)  # type and lines scale with the size, so more would look the same
_LINES = 21
_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio


class _Glimpse(NamedTuple):
    content: QImage | list[str]  # or the first lines of a table
    summary: str
    places: int  # the pages or frames that there are to look through
    place: int


class ExportPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._request: Request | None = None
        self._place: int | None = None  # None is a clip's end, or the first page
        self._shown = _Glimpse(QImage(), "", 1, 0)
        self.sheet = _Sheet()
        self.table = QTableWidget()
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        describe(self.table, "Preview of the table", "The first lines; the file has every digit")
        self.table.hide()
        self.summary = label(role="quiet")
        self.slider = Slider("Page or frame", "Look through the pages or frames", self._slide)
        self.slider.stepped = lambda up: self._go_to(self._shown.place + (1 if up else -1))
        self.slider.hide()
        self.slider.setFixedWidth(240)
        self.summary.setMinimumHeight(self.slider.height())
        layout = column(self.sheet, self.table, row(self.summary, None, self.slider))
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._banner = Banner(self)
        self.jobs = Jobs(self._banner)

    def show_request(self, request: Request) -> None:
        before, self._request = self._request, request
        if before is None or _kind(before) != _kind(request):
            self._place = None
        self._draw()

    def _slide(self, share: float, gesture: object) -> None:
        self._go_to(round(share * (self._shown.places - 1)))

    def _go_to(self, place: int) -> None:
        self._place = min(max(place, 0), self._shown.places - 1)
        self._shown = self._shown._replace(place=self._place)
        self.slider.show_share(self._place / max(self._shown.places - 1, 1))
        self._draw()

    def _draw(self) -> None:
        request, place = self._request, self._place
        assert request is not None
        self._banner.clear_error()
        self.jobs.start(
            "Drawing the preview…", lambda progress: _glimpse(request, place, progress), self._show
        )

    def _show(self, glimpse: _Glimpse) -> None:
        assert self._request is not None
        self._shown = glimpse
        if isinstance(glimpse.content, list):
            self._fill_table(*(line.split(",") for line in glimpse.content))
        else:
            self.sheet.show_image(glimpse.content, THEMES[self._request.settings.theme].paper)
        self.table.setVisible(isinstance(glimpse.content, list))
        self.sheet.setVisible(self.table.isHidden())
        self.summary.setText(glimpse.summary)
        self.slider.show_share(glimpse.place / max(glimpse.places - 1, 1))
        self.slider.setVisible(glimpse.places > 1)

    def _fill_table(self, header: list[str], *rows: list[str]) -> None:
        self.table.setRowCount(len(rows))
        self.table.setColumnCount(len(header))
        self.table.setHorizontalHeaderLabels(header)
        for down, cells in enumerate(rows):
            for across, cell in enumerate(cells):
                item = QTableWidgetItem(cell and readable(float(cell), 6))
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                self.table.setItem(down, across, item)
        self.table.resizeColumnsToContents()


class _Sheet(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(360, 240)
        self.image, self._chequer = QImage(), QPixmap(16, 16)

    def show_image(self, image: QImage, paper: str) -> None:
        self.image = image
        self._chequer.fill(QColor(paper))
        with QPainter(self._chequer) as painter:
            for corner in (0, 8):
                painter.fillRect(corner, corner, 8, 8, QColor(mix(paper, "#808080", 0.16)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        ratio, room = self.devicePixelRatioF(), self.size() - QSize(2, 2)
        smooth = Qt.TransformationMode.SmoothTransformation
        scaled = self.image.scaled(room * ratio, _KEEP_SHAPE, smooth)
        scaled.setDevicePixelRatio(ratio)
        place = QRectF(self.rect().topLeft(), QSizeF(scaled.size()) / ratio)
        place.moveCenter(QRectF(self.rect()).center())
        whole = place.toRect()
        with QPainter(self) as painter:
            painter.fillRect(whole.adjusted(-1, -1, 1, 1), self.palette().mid())
            painter.fillRect(whole, QBrush(self._chequer))
            painter.drawImage(whole.topLeft(), scaled)


def _kind(request: Request) -> tuple[object, ...]:
    return request.whole_lecture, request.build_up, request.slides[0].motion


def _glimpse(request: Request, place: int | None, progress: Progress) -> _Glimpse:
    with reporting_to(progress):
        progress(0.0)  # a newer preview may have taken its place while it waited
        settings, pages = request.settings, request.pages()
        count = len(pages)
        index = min(place or 0, count - 1)
        page = pages[index]
        noun = "page" if request.is_one_document else "file"
        parts = [f"{noun} {index + 1} of {count}"] * (count > 1)
        if settings.format == "csv":
            lines = list(islice(csv_lines(page, progress), _LINES))
            return _Glimpse(
                lines, ", ".join([f"Steps 0 to {page.steps[1]:,}", *parts]), count, index
            )

        result, step = page.result, page.steps[1]
        if page.moves and settings.format in (*CLIPS, "pptx"):
            clip = clip_of(page, settings)
            parts.append(f"{clip.seconds:.1f} seconds with its pauses")
            if count == 1:
                count = len(clip.shots)
                index = count - 1 if place is None else min(place, count - 1)
                result, step = clip.shots[index].resolved()
        size = QSize(*settings.size)
        size = size.scaled(size.boundedTo(_LARGEST), _KEEP_SHAPE)
        summary = ", ".join(["{} × {}".format(*settings.size), *parts])
        return _Glimpse(render_image(result, step, size, page.worded), summary, count, index)
