"""What the hall sees: the figure on a whole screen, with controls that hide themselves."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QCursor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget

from explorer.figures.options import FigureOptions
from explorer.scene.side_views.registry import controls_of
from explorer.window.commands import Commands
from explorer.window.controls.alpha_box import AlphaBox
from explorer.window.controls.iterations_box import IterationsBox
from explorer.window.controls.scaling_box import ScalingBox
from explorer.window.controls.side_view_box import SideViewBox
from explorer.window.figure_view import FigureView
from explorer.window.lecture.overview import Overview
from explorer.window.playback import Playback
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import Button, column, holder, label, row

_IDLE_MILLISECONDS = 2500
_SPOTLIGHT_SHARE = 0.16  # its radius, against the screen's height
_EDGE = 48  # pixels at the foot within which the pointer brings the controls
_WIDEST = 1060  # pixels that the controls spread over
_SHADE = QColor(0, 0, 0, 150)


class Overlay(QFrame):
    """The controls along the foot. The figure shrinks to fit above them, so they cover nothing."""

    placed = Signal(int)  # the height that it now takes

    def __init__(
        self, stage: QWidget, session: Session, preferences: Preferences, commands: Commands
    ) -> None:
        super().__init__(stage)
        self.setObjectName("overlay")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.scaling = ScalingBox(session, preferences)
        self.alpha = AlphaBox(session, preferences)
        self.iterations = IterationsBox(session, preferences)
        self.side_view = SideViewBox(session, preferences, commands)
        rows = (
            ("smaller text", "larger text", "spotlight", "reset"),
            ("previous", "next", "overview", "leave"),
        )
        buttons = (row(*(Button(commands[name]) for name in names)) for names in rows)
        self._boxes = {
            box: holder(column(box, None))
            for box in (self.scaling, self.alpha, self.iterations, self.side_view)
        }
        last = column(None, *buttons)  # at the foot, so that Next stays put as the controls grow
        layout = row(*self._boxes.values(), last, spacing=22, margin=14)
        for place, stretch in enumerate((1, 1, 1, 2)):
            layout.setStretch(place, stretch)
        self.setLayout(layout)
        self.hide()

    def offer(self, predicting: bool) -> None:
        """A prediction's fields replace two controls, or they would leave little room for it."""
        self._boxes[self.side_view].setVisible(predicting)
        for box in (self.alpha, self.iterations):
            self._boxes[box].setVisible(not predicting)
        self._place()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        elif event.type() == QEvent.Type.HideToParent:
            self.placed.emit(0)
        return super().event(event)

    def _place(self) -> None:
        stage = self.parentWidget()
        assert stage is not None
        margin = max(stage.width() - _WIDEST, 0) // 2
        self.setContentsMargins(margin, 0, margin, 0)
        height = max(self.heightForWidth(stage.width()), self.minimumSizeHint().height())
        self.setGeometry(0, stage.height() - height, stage.width(), height)
        self.placed.emit(height if self.isVisible() else 0)

    def in_use(self) -> bool:
        focus = QApplication.focusWidget()
        typing = isinstance(focus, QLineEdit) and focus.isModified() and self.isAncestorOf(focus)
        held = QApplication.mouseButtons() or QApplication.activePopupWidget()
        # It may have appeared under a pointer that has not moved since.
        pointed_at = self.underMouse() or self.rect().contains(self.mapFromGlobal(QCursor.pos()))
        return pointed_at or typing or bool(held)


class Stage(FigureView):
    blanked = Signal(bool)

    def __init__(
        self, session: Session, playback: Playback, preferences: Preferences, commands: Commands
    ) -> None:
        super().__init__(session, playback, preferences, FigureOptions())
        self.setWindowTitle("Presenting – Descent Explorer")
        self.blank = False
        self.spotlight: QPointF | None = None
        self.overview: Overview | None = None
        self.overlay = Overlay(self, session, preferences, commands)
        self.overlay.placed.connect(self._make_room)
        self.signpost = label("Controls ▴", "signpost")  # shows the way to them
        self.signpost.setParent(self)
        self.signpost.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.signpost.hide()
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MILLISECONDS)
        self._idle.timeout.connect(self.put_overlay_away)

    def show_slide(self, options: FigureOptions) -> None:
        self.set_options(options)
        self._fill_overlay()

    def set_blank(self, blank: bool) -> None:
        self.close_overview()
        if blank != self.blank:
            self.blank = blank
            self.blanked.emit(blank)
        self.put_overlay_away(at_once=True)
        self.update()

    def toggle_spotlight(self) -> None:
        pointer = QPointF(self.mapFromGlobal(self.cursor().pos()))
        place = pointer if QRectF(self.rect()).contains(pointer) else QPointF(self.rect().center())
        self.spotlight = place if self.spotlight is None else None
        self.put_overlay_away(at_once=True)
        self.update()

    def show_overview(self, overview: Overview) -> None:
        self.set_blank(False)
        self._idle.stop()
        self.overview = overview
        overview.show()
        overview.setFocus()

    def close_overview(self) -> None:
        if self.overview:
            self.overview.shut_down()
            self.overview.hide()
            self.overview.deleteLater()
            self.overview = None
            self.setFocus()

    def takes_clicks(self) -> bool:
        return super().takes_clicks() and not self.blank and self.spotlight is None

    def bring_overlay(self) -> None:
        self.signpost.hide()
        self.overlay.show()
        self._fill_overlay()
        self._idle.start()

    def put_overlay_away(self, at_once: bool = False) -> None:
        if not at_once and self.overlay.isVisible() and self.overlay.in_use():
            self._idle.start()
            return
        self.setFocus()
        self.overlay.hide()
        self.signpost.hide()
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.forget_pointer()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.spotlight is not None:
            self.update(self._lit().toAlignedRect().adjusted(-2, -2, 2, 2))
            self.spotlight = event.position()
            self.update(self._lit().toAlignedRect().adjusted(-2, -2, 2, 2))
        elif not self.blank:
            super().mouseMoveEvent(event)
            self._idle.start()
            if event.buttons() or self.overlay.isVisible():
                return
            # Pointing at the figure must not move it.
            if event.position().y() > self.height() - _EDGE:
                self.bring_overlay()
            else:
                self._show_signpost()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.blank:
            self.set_blank(False)
        elif self.spotlight is not None:
            self.toggle_spotlight()
        else:
            super().mousePressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fill_overlay()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.blank:
            with QPainter(self) as painter:
                painter.fillRect(event.rect(), Qt.GlobalColor.black)
            return
        super().paintEvent(event)
        if self.spotlight is not None:
            shade = QPainterPath()
            shade.addRect(self.rect())
            shade.addEllipse(self._lit())
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.fillPath(shade, _SHADE)

    def _lit(self) -> QRectF:
        radius, middle = _SPOTLIGHT_SHARE * self.height(), self.spotlight or QPointF()
        return QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius)

    def _fill_overlay(self) -> None:
        if self.overlay.isVisible():
            self.overlay.offer(controls_of(self._session.scene).query)

    def _show_signpost(self) -> None:
        size = self.signpost.sizeHint()
        self.signpost.resize(size)
        self.signpost.move((self.width() - size.width()) // 2, self.height() - size.height())
        self.signpost.show()

    def _make_room(self, height: int) -> None:
        if height != self.contentsMargins().bottom():
            self.setContentsMargins(0, 0, 0, height)
            self.refresh()
