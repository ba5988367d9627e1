"""A picture of what an export will write, drawn off the window's thread."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QFontDatabase, QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QPlainTextEdit, QTableWidget, QTableWidgetItem, QWidget

from explorer.export.clip import FRAMES_A_SECOND, clip_of
from explorer.export.page import Page
from explorer.export.request import Request
from explorer.export.still import render_image
from explorer.figures.style import THEMES, mix
from explorer.lecture.slides import Slide
from explorer.memory import return_freed_memory
from explorer.progress import Progress
from explorer.scene.resolve.result import Result
from explorer.tables.phrases import counted
from explorer.window.widgets.banner import Banner
from explorer.window.widgets.basics import column, describe, label, row
from explorer.window.widgets.jobs import Jobs
from explorer.window.widgets.slider import Slider

_LARGEST = QSize(2000, 2000)  # type and lines scale with the size, so more would look the same
_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio
_KEPT_BACK = "The file has the answer. Reveal it on the slide to preview it."


class _Preview(NamedTuple):
    content: QImage | list[list[str]] | str  # or a table's header and first rows, or a script
    summary: str
    total: int  # of the pages or frames that there are to look through
    position: int  # among those


class ExportPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._request: Request | None = None
        self._open_question: Slide | None = None
        self._index: int | None = None  # None is a clip's end, or the first page
        self._shown = _Preview(QImage(), "", 1, 0)
        self.picture = _Picture()
        self.table = QTableWidget()
        self.table.setTabKeyNavigation(False)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.verticalHeader().hide()
        describe(self.table, "Preview of the table", "The first lines; the file has every digit")
        self.table.hide()
        self.code = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.code.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        self.code.document().setDefaultFont(fixed)
        describe(self.code, "Preview of the script", "It needs only numpy")
        self.code.hide()
        self.summary = label(role="quiet")
        self.slider = Slider("Page or frame", "Look through the pages or frames", self._slide)
        self.slider.stepped = lambda up: self._go_to(self._shown.position + (1 if up else -1))
        self.slider.hide()
        self.slider.setFixedWidth(240)
        self.summary.setMinimumHeight(self.slider.height())
        layout = column(self.picture, self.table, self.code, row(self.summary, None, self.slider))
        for place in range(3):
            layout.setStretch(place, 1)
        self.setLayout(layout)
        self._banner = Banner(self)
        self.jobs = Jobs(self._banner)

    def show_request(self, request: Request, open_question: Slide | None) -> None:
        """The answer to an `open_question` is kept back, since the class may see the dialog."""
        before, self._request = self._request, request
        self._open_question = open_question
        if before is None or _sequence(before) != _sequence(request):
            self._index = None
        self._draw()

    def clear(self) -> None:
        """Stop drawing, and let go of the picture."""
        self.jobs.cancel()
        self.picture.image = QImage()
        self._shown = self._shown._replace(content=QImage())
        return_freed_memory()

    def _slide(self, share: float, gesture: object) -> None:
        self._go_to(round(share * (self._shown.total - 1)))

    def _go_to(self, index: int) -> None:
        self._index = min(max(index, 0), self._shown.total - 1)
        self._shown = self._shown._replace(position=self._index)
        self.slider.show_share(self._index / max(self._shown.total - 1, 1))
        self._draw()

    def _draw(self) -> None:
        assert self._request is not None
        self._banner.clear_error()
        work = partial(_render, self._request, self._open_question, self._index)
        self.jobs.start("Drawing the preview…", work, self._show)

    def _show(self, preview: _Preview) -> None:
        assert self._request is not None
        self._shown = preview
        if isinstance(preview.content, list):
            self._fill_table(*preview.content)
        elif isinstance(preview.content, str):
            if preview.content != self.code.toPlainText():  # or playback would reset the scrolling
                self.code.setPlainText(preview.content)
        else:
            self.picture.show_image(preview.content, THEMES[self._request.settings.theme].paper)
        self.table.setVisible(isinstance(preview.content, list))
        self.code.setVisible(isinstance(preview.content, str))
        self.picture.setVisible(isinstance(preview.content, QImage))
        self.summary.setText(preview.summary)
        self.slider.show_share(preview.position / max(preview.total - 1, 1))
        self.slider.setVisible(preview.total > 1)

    def _fill_table(self, header: list[str], *rows: list[str]) -> None:
        self.table.setRowCount(len(rows))
        self.table.setColumnCount(len(header))
        self.table.setHorizontalHeaderLabels(header)
        for down, cells in enumerate(rows):
            for across, cell in enumerate(cells):
                item = QTableWidgetItem(cell)
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                self.table.setItem(down, across, item)
        self.table.resizeColumnsToContents()


class _Picture(QWidget):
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
        place = QRect(QPoint(), self.image.size().scaled(self.size() - QSize(2, 2), _KEEP_SHAPE))
        place.moveCenter(self.rect().center())
        pixels = place.size() * self.devicePixelRatioF()
        scaled = self.image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
        with QPainter(self) as painter:
            painter.fillRect(place.adjusted(-1, -1, 1, 1), self.palette().mid())
            painter.fillRect(place, QBrush(self._chequer))
            painter.drawImage(place, scaled)


def _sequence(request: Request) -> tuple[object, ...]:
    """What the slider goes through. While this stays the same, it keeps its position."""
    return request.whole_lecture, request.build_up, request.slides[0].motion


def _render(
    request: Request, open_question: Slide | None, index: int | None, progress: Progress
) -> _Preview:
    settings, format, pages = request.settings, request.format, request.pages()
    count = len(pages)
    shown = min(index or 0, count - 1)
    page, noun = pages[shown], "page" if format.one_file else "file"
    in_sight = page.slide == open_question or not request.whole_lecture
    if open_question and in_sight and page.options.revealed:
        image = _image(page.unanswered, page.result, 0)
        return _Preview(image, _KEPT_BACK, *((count, shown) if request.whole_lecture else (1, 0)))
    parts = [f"{noun} {shown + 1} of {count}"] if count > 1 else []
    if page.skipped:
        parts.append(f"skips {counted(page.skipped, 'step')}")
    if format.preview:
        summary = ", ".join([f"Steps 0 to {page.steps[1]:,}", *parts])
        return _Preview(format.preview(page, progress), summary, count, shown)

    result, step = page.result, page.steps[1]
    if page.moves and format.moves and not format.asks:
        clip = clip_of(page)
        parts.append(f"{clip.frames / FRAMES_A_SECOND:.1f} seconds with its pauses")
        if count == 1:
            count = len(clip.shots)
            shown = count - 1 if index is None else min(index, count - 1)
            result, step = clip.shots[shown].resolved()
    summary = ", ".join(["{} × {}".format(*settings.size), *parts])
    return _Preview(_image(page, result, step), summary, count, shown)


def _image(page: Page, result: Result, step: int) -> QImage:
    size = QSize(*page.settings.size)
    return render_image(
        result, step, size.scaled(size.boundedTo(_LARGEST), _KEEP_SHAPE), page.worded
    )
