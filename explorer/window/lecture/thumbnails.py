"""The strip of slides. Its pictures and its titles' numbers are made off the window's thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from dataclasses import replace

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QImage, QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from explorer.errors import Cancelled, InputError
from explorer.figures.figure import Figure
from explorer.figures.options import FigureOptions
from explorer.figures.paint.fonts import font
from explorer.lecture.captions import filled, worded
from explorer.lecture.markup import plain
from explorer.lecture.slides import Slide
from explorer.progress import reporting_to
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Scene
from explorer.window.lecture.deck import Deck
from explorer.window.preferences import Preferences

_DRAWN = QSize(496, 280)
_FRAME = QSize(8, 24)  # around a picture, with its title
_Key = tuple[Scene, int, FigureOptions, Slide | None]  # the slide, if its words are drawn


class Thumbnails(QListWidget):
    picked = Signal(int)
    _drawn = Signal(object, QImage)
    _filled = Signal(object, str)

    def __init__(self, deck: Deck, preferences: Preferences, width: int = 124) -> None:
        super().__init__()
        self.picture_size = _DRAWN.scaled(width, width, Qt.AspectRatioMode.KeepAspectRatio)
        self.cell = self.picture_size + _FRAME
        self._deck, self._preferences = deck, preferences
        self._pictures: dict[_Key, QImage | None] = {}
        self._titles: dict[Slide, str] = {}  # by _title_key
        self._is_shut_down = False
        self._pool = ThreadPoolExecutor(max_workers=1)
        self.setAccessibleName("Slides")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # PageUp and PageDown go through the slides
        self.setItemDelegate(_Cells(self))
        self.setMinimumSize(self.cell.width() + 8, self.cell.height() + 12)
        self.itemPressed.connect(lambda item: self.picked.emit(self.row(item)))
        self._drawn.connect(self._keep)
        self._filled.connect(self._keep_title)
        deck.edited.connect(self._fill)
        deck.moved.connect(self._follow)
        preferences.changed.connect(self._fill)
        self._fill()

    def picture(self, row: int) -> QImage | None:
        """None until it has been drawn. Only the slides in sight are asked for."""
        key = self._key(self._deck.lecture.slides[row])
        if key not in self._pictures:
            self._pictures[key] = None
            self._pool.submit(self._draw, key)
        return self._pictures[key]

    def is_ahead(self, row: int) -> bool:
        """In a lesson, a slide after one that is unseen or unanswered could give an answer away."""
        deck = self._deck
        return deck.learning and row >= deck.first_uncovered and row != deck.index

    def shut_down(self) -> None:
        self._pictures.clear()
        self._titles.clear()
        self._is_shut_down = True
        self._pool.shutdown(cancel_futures=True)

    def dropEvent(self, event: QDropEvent) -> None:
        gap = round((event.position().x() + self.horizontalOffset()) / self.cell.width())
        event.setDropAction(Qt.DropAction.IgnoreAction)  # the deck moves the slide, undoably
        event.accept()
        if not self._deck.learning:  # a slip would end the lesson, and show every answer
            self._deck.move_to(min(gap - (gap > self._deck.index), self.count() - 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar, turn = self.horizontalScrollBar(), event.angleDelta()
        bar.setValue(bar.value() - turn.x() - turn.y())

    def _follow(self) -> None:
        """Keep the present slide in sight and, when clicking through, the next one too."""
        if self._deck.in_lesson:
            self._show_titles()
        if (
            self._deck.under_way
            and not QApplication.mouseButtons()
            and (following := self.item(self._deck.index + 1))
        ):
            self.scrollToItem(following)
        self.setCurrentRow(self._deck.index)
        self.scrollTo(self.currentIndex())

    def _key(self, slide: Slide) -> _Key:
        """A question is drawn as it is asked, since the strip is in sight during a lesson."""
        first, last = slide.steps(slide.scene.iterations)
        options = FigureOptions(
            self._preferences.theme_name, parts=slide.parts, revealed=not slide.ask, line_weight=2.0
        )
        question = slide.asked_question
        if question and question.has_places:  # it hides the minimum
            options = replace(options, question=question)
        words = slide if slide.words_alone else None
        return slide.scene, first if slide.ask else last, options, words

    def _fill(self) -> None:
        slides = self._deck.lecture.slides
        wanted = set(map(self._key, slides))
        self._pictures = {key: each for key, each in self._pictures.items() if key in wanted}
        titled = set(map(_title_key, slides))
        self._titles = {key: each for key, each in self._titles.items() if key in titled}
        while self.count() > len(slides):
            self.takeItem(self.count() - 1)
        while self.count() < len(slides):
            self.addItem(QListWidgetItem())
        self._show_titles()
        self.setCurrentRow(self._deck.index)

    def _show_titles(self) -> None:
        for row, slide in enumerate(self._deck.lecture.slides[: self.count()]):
            title = "" if self.is_ahead(row) else self._title(_title_key(slide))
            self.item(row).setText(f"{row + 1}  {plain(title, slide.formulas)}")
        self.viewport().update()

    def _title(self, key: Slide) -> str:
        """With gaps until its numbers have been computed."""
        if key not in self._titles:
            self._titles[key] = with_gaps = worded(key, waiting=True).title
            if with_gaps != key.title and not self._is_shut_down:
                self._pool.submit(self._fill_title, key)
        return self._titles[key]

    def _fill_title(self, key: Slide) -> None:
        with suppress(Cancelled), _only_while(lambda: key in self._titles):
            self._filled.emit(key, filled(key.title, key))

    def _keep_title(self, key: Slide, title: str) -> None:
        if key in self._titles:
            self._titles[key] = title
            self._show_titles()

    def _draw(self, key: _Key) -> None:
        scene, step, options, words = key
        image = QImage(_DRAWN, QImage.Format.Format_RGB32)
        try:
            with _only_while(lambda: key in self._pictures):
                result, figure = resolve(scene), Figure()
                options = options.for_slide(words, options.revealed) if words else options
                figure.show(result, min(step, result.steps), image.size(), options)
        except (Cancelled, InputError):  # the slide says why when it is shown
            return
        with QPainter(image) as painter:
            figure.paint(painter)
        smoothly = Qt.TransformationMode.SmoothTransformation
        self._drawn.emit(key, image.scaledToWidth(2 * self.picture_size.width(), smoothly))

    def _keep(self, key: _Key, image: QImage) -> None:
        if key in self._pictures:
            self._pictures[key] = image
            self.viewport().update()


def _title_key(slide: Slide) -> Slide:
    """Only what the title depends on, so that typing a caption leaves it alone."""
    return Slide(slide.scene, slide.title, last=slide.last, formulas=slide.formulas)


def _only_while(is_wanted: Callable[[], bool]) -> AbstractContextManager[object]:
    """Slow work within it raises Cancelled once it is no longer wanted."""

    def check(share: float) -> None:
        if not is_wanted():
            raise Cancelled

    return reporting_to(check)


class _Cells(QStyledItemDelegate):
    def __init__(self, strip: Thumbnails) -> None:
        super().__init__(strip)
        self._strip = strip

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return self._strip.cell

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        cell, palette = option.rect, option.palette
        frame = QRect(cell.topLeft() + QPoint(4, 4), self._strip.picture_size)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if not self._strip.is_ahead(index.row()) and (picture := self._strip.picture(index.row())):
            painter.drawImage(frame, picture)
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.setPen(QPen(palette.accent(), 3) if chosen else QPen(palette.mid(), 1))
        painter.drawRect(frame)
        painter.setPen(palette.text().color())
        painter.setFont(font(11, chosen))
        text = painter.fontMetrics().elidedText(
            index.data(), Qt.TextElideMode.ElideRight, frame.width()
        )
        painter.drawText(frame.left(), frame.bottom() + 16, text)
        painter.restore()
