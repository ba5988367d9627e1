"""A slider that jumps to the pointer, can carry marks, and says which drag a move belongs to."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSlider

from explorer.window.widgets.basics import describe

_NOTCHES = 1_000_000
_INSET = 10
_TRACK_Y = 11
_KEY_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1}


class Slider(QSlider):
    """Its position is a share from 0 to 1. `moved(share, gesture)` reports the user's moves."""

    def __init__(self, name: str, tip: str, moved: Callable[[float, object], object]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        describe(self, name, tip)
        self.setRange(0, _NOTCHES)
        self.setSingleStep(_NOTCHES // 50)
        self.setPageStep(_NOTCHES // 10)
        self.setFixedHeight(2 * _TRACK_Y)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.ink: QColor | None = None
        self.stepped: Callable[[bool], object] | None = None  # replaces the arrow keys' small moves
        self._moved, self._gesture = moved, object()
        self.actionTriggered.connect(lambda _: moved(self.sliderPosition() / _NOTCHES, object()))

    @property
    def share(self) -> float:
        return self.value() / _NOTCHES

    def show_share(self, share: float) -> None:
        self.setValue(round(min(max(share, 0), 1) * _NOTCHES))

    def x_of(self, share: float) -> float:
        return _INSET + share * self.track_width()

    def track_width(self) -> float:
        return max(self.width() - 2 * _INSET, 1)

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() in _KEY_STEPS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.stepped and event.key() in _KEY_STEPS:
            self.stepped(_KEY_STEPS[Qt.Key(event.key())] > 0)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()
        self.setSliderDown(event.button() == Qt.MouseButton.LeftButton)
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            share = (event.position().x() - _INSET) / self.track_width()
            self.show_share(share)  # at once, even if the result takes a while
            self._moved(min(max(share, 0.0), 1.0), self._gesture)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, share = self.palette(), self.share
        ground, track = palette.window(), palette.mid().color()
        ink = (self.ink or palette.accent().color()) if self.isEnabled() else track
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), ground)
            self.paint_track(painter, share, 1, track)
            self.paint_track(painter, 0, share, ink)
            self.paint_marks(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rim = palette.text() if self.hasFocus() else ground
            painter.setPen(Qt.PenStyle.NoPen)
            handle = QPointF(self.x_of(share), _TRACK_Y)
            for brush, radius in ((rim, 9), (QBrush(ink), 7)):
                painter.setBrush(brush)
                painter.drawEllipse(handle, radius, radius)

    def paint_track(self, painter: QPainter, start: float, end: float, ink: QColor) -> None:
        width = self.track_width()
        painter.fillRect(
            QRectF(_INSET + start * width, _TRACK_Y - 2, (end - start) * width, 4), ink
        )

    def paint_marks(self, painter: QPainter) -> None:
        """For subclasses: what lies between the track and the handle."""
