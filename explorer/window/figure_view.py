"""The figure on screen. It repaints only what a change or a step has touched."""

import html
from dataclasses import replace
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.figures.contours.verdict_panel import VerdictPanel
from explorer.figures.figure import Figure
from explorer.figures.labels import Label
from explorer.figures.options import FigureOptions
from explorer.figures.slide.spoken import spoken
from explorer.window.playback import Playback
from explorer.window.pointer import Pointer
from explorer.window.preferences import Preferences
from explorer.window.session import Session

_REST_MILLISECONDS = 450


class FigureView(QWidget):
    def __init__(
        self, session: Session, playback: Playback, preferences: Preferences, options: FigureOptions
    ) -> None:
        super().__init__()
        self._session, self._playback, self._preferences = session, playback, preferences
        self.figure, self.options = Figure(), options
        self.pointer = Pointer(self.figure, session, playback)
        self.reading: Label | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAccessibleName("Figure")
        self.setMinimumSize(560, 380)
        self._motion = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._motion.timeout.connect(self.come_to_rest)
        session.changed.connect(self.refresh)
        session.waiting_changed.connect(self.update)
        playback.moved.connect(self.refresh)
        preferences.changed.connect(self.set_options)
        self.set_options()

    def set_options(self, options: FigureOptions | None = None) -> None:
        """Theme and notation follow the preferences."""
        theme, notation = self._preferences.theme_name, self._preferences.notation_name
        options = _changed(options or self.options, theme=theme, notation=notation)
        if options != self.options:
            self.options = options
            if not options.revealed:  # at once, as the last verdict may be the answer
                self._describe()
            self.refresh()

    def takes_clicks(self) -> bool:
        """Whether the figure is in plain sight, so that a click means a place in it."""
        return not self._session.waiting

    def forget_pointer(self) -> None:
        self.pointer.position = None
        self._show_reading()

    def refresh(self) -> None:
        if self.isVisible():
            result, step = self._session.result, self._playback.step
            options = _changed(self.options, steady_labels=self._session.moving)
            size = self.contentsRect().size()
            self.update(self.figure.show(result, step, size, options, self._playback.glide))
            self._motion.start()
            self._show_reading()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = self.figure.canvas(painter, event.region(), self._motion.isActive())
            self.figure.draw(canvas)
            if self.reading:
                self.reading.paint(canvas)
            result = self._session.result
            drafted = result.draft_after and result.scene == self._session.scene
            if self._session.waiting and not drafted:  # the figure no longer matches the controls
                canvas.box(QRectF(event.rect()), canvas.theme.paper, 0.88)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pointer.press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        result = self._session.result
        self.pointer.move(event)
        if self._session.result is result:  # or a drag has refreshed everything
            self.setCursor(self.pointer.cursor())
            self._show_reading()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.pointer.release()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.pointer.zoom(event.position(), 1.25 ** (event.angleDelta().y() / 120))

    def leaveEvent(self, event: QEvent) -> None:
        self.forget_pointer()

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.pointer.zoom(event.position(), 1 + event.value())
            return True
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            text = html.escape(self.pointer.explanation())
            QToolTip.showText(event.globalPos(), text and f"<p>{text}</p>", self)  # <p> wraps
            return True
        return super().event(event)

    def _show_reading(self) -> None:
        before = self.reading
        asking = self.options.question is not None and not self.options.revealed
        self.reading, theta = (None, None) if asking else self.pointer.reading()
        self.update(self.figure.preview(theta))
        for reading in (before, self.reading):
            if reading and before is not self.reading:
                self.update(reading.rect.toAlignedRect())

    def come_to_rest(self) -> None:
        """Replace the cached picture by the exact one, and tell screen readers the verdict."""
        self._motion.stop()
        self.update()
        self._describe()

    def _describe(self) -> None:
        panels = [panel for panel in self.figure.panels if isinstance(panel, VerdictPanel)]
        verdicts = [text for panel in panels for text in (panel.sentence, panel.reason)]
        self.setAccessibleDescription(spoken(self.options, verdicts))


@lru_cache(maxsize=4)
def _changed(options: FigureOptions, **fields: Any) -> FigureOptions:
    """Each frame asks for the same again."""
    return replace(options, **fields)
