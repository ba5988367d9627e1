"""A large on/off switch."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from explorer.figures.paint.fonts import font
from explorer.window.widgets.basics import claims_space


class Switch(QAbstractButton):
    """Its knob can rest anywhere between off and on."""

    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setFixedSize(76, 34)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._share, self._ink = 0.0, QColor()

    def show_share(self, share: float, ink: QColor) -> None:
        if (share, ink) != (self._share, self._ink):
            self._share, self._ink = share, ink
            self.update()

    def event(self, event: QEvent) -> bool:
        return claims_space(event) or super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        radius, palette = track.height() / 2, self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(palette.text(), 2) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(self._ink if self.isEnabled() else palette.mid())
            painter.drawRoundedRect(track, radius, radius)
            if self._share in (0, 1):
                painter.setPen(palette.base().color())
                painter.setFont(font(14, bold=True))
                free = track.adjusted(4, 0, -30, 0) if self._share else track.adjusted(30, 0, -4, 0)
                painter.drawText(free, Qt.AlignmentFlag.AlignCenter, "On" if self._share else "Off")
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(palette.base())
            x = track.left() + radius + self._share * (track.width() - 2 * radius)
            painter.drawEllipse(QPointF(x, track.center().y()), radius - 4, radius - 4)
