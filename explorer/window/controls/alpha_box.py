"""The learning rate: a field and a marked logarithmic slider for each run in sight."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from explorer.figures.theme import THEMES, Theme, colour
from explorer.figures.type import font, text_width
from explorer.scene import edits
from explorer.scene.numbers import parse_number, readable
from explorer.scene.result import Result, Trace
from explorer.scene.scene import Scene
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import CheckBox, column, label, row
from explorer.window.widgets.field import Field
from explorer.window.widgets.slider import Slider

_DECADES, _DECADES_BELOW_LIMIT = 3.6, 2.8
_LIMIT_SHARE = _DECADES_BELOW_LIMIT / _DECADES
_SNAP = 1  # pixels


class AlphaSlider(Slider):
    theme: Theme = THEMES["light"]
    suggested_share = 0.0

    def paint_marks(self, painter: QPainter) -> None:
        danger, muted = colour(self.theme.danger), colour(self.theme.muted)
        self.paint_track(painter, 0, _LIMIT_SHARE, colour(self.theme.rule))
        self.paint_track(painter, _LIMIT_SHARE, 1, danger)
        limit, suggested = self.x_of(_LIMIT_SHARE), self.x_of(self.suggested_share)
        painter.setFont(font(11))
        for x, ink, text, left in (
            (suggested, muted, "suggested", suggested - text_width("suggested", 11) - 4),
            (limit, danger, "diverges", limit + 4),
        ):
            painter.fillRect(QRectF(x - 0.5, 5, 1, 26), ink)
            painter.setPen(ink)
            painter.drawText(QPointF(left, 31), text)


class AlphaRow(QWidget):
    """The α of the raw run, or else of the run that the Scaling switch governs."""

    def __init__(self, session: Session, raw: bool) -> None:
        super().__init__()
        self._session, self._raw, self._limit = session, raw, 1.0
        name = "Learning rate of the raw run" if raw else "Learning rate"
        tip = "The size of each step. Type 0.03 or 1e-7, or nothing for the suggested value."
        self.title = label(role="heading")
        self.field = Field(name, tip, self._typed, 104)
        self.slider = AlphaSlider(name, "Drag to bend the whole path", self._dragged)
        self.slider.setFixedHeight(36)
        self.field.stepped.connect(self._stepped)
        self.slider.stepped = self._stepped
        self.setLayout(column(row(self.title, None, self.field), self.slider, spacing=2))

    def show_trace(self, trace: Trace, title: str, theme: Theme) -> None:
        objective, slider = trace.bowl.objective, self.slider
        self._limit = objective.alpha_limit
        self.title.setText(title)
        alpha = trace.run.alpha
        self.field.show_value(
            readable(alpha, 3 if 0 < trace.bowl.amount < 1 else 6).replace(",", "")
        )
        marks = (theme, self._share(objective.suggested_alpha))
        if marks != (slider.theme, slider.suggested_share):
            slider.theme, slider.suggested_share = marks
            slider.update()
        slider.ink = colour(theme.run_colour(trace.bowl.amount))
        slider.show_share(self._share(alpha))

    def _share(self, alpha: float) -> float:
        return _LIMIT_SHARE + (math.log10(alpha) - math.log10(self._limit)) / _DECADES

    def _amount(self, scene: Scene) -> float:
        return 0.0 if self._raw else scene.amount

    def _typed(self, text: str) -> None:
        def change(scene: Scene) -> Scene:
            alpha = parse_number(text, "The learning rate") if text.strip() else None
            return edits.with_alpha(scene, self._amount(scene), alpha)

        self._session.edit("learning rate", change)

    def _stepped(self, up: bool) -> None:
        self._session.edit(
            "learning rate", lambda s: edits.with_alpha_stepped(s, self._amount(s), up)
        )

    def _dragged(self, share: float, gesture: object) -> None:
        alpha: float | None = float(
            f"{self._limit * 10 ** ((share - _LIMIT_SHARE) * _DECADES):.3g}"
        )
        off_mark = abs(share - self.slider.suggested_share) * self.slider.track_width()
        if off_mark < _SNAP and self._session.scene.same_alpha is None:
            alpha = None
        self._session.edit(
            "learning rate", lambda s: edits.with_alpha(s, self._amount(s), alpha), gesture
        )


class AlphaBox(Box):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        self.raw, self.main = AlphaRow(session, raw=True), AlphaRow(session, raw=False)
        self.same = CheckBox(
            "Same α for both",
            "Use one learning rate with and without scaling",
            lambda same: session.edit("same α", lambda scene: edits.with_same_alpha(scene, same)),
        )
        self.setLayout(column(self.raw, self.main, self.same, spacing=4))

    def show_result(self, result: Result) -> None:
        scene, theme, rate = result.scene, self.preferences.theme, self.preferences.notation.rate
        self.raw.setVisible(scene.compare)
        self.same.setVisible(scene.compare or scene.same_alpha is not None)
        self.same.setChecked(scene.same_alpha is not None)
        self.same.setText(f"Same {rate} raw and scaled")
        if scene.compare:
            self.raw.show_trace(result.traces[0], f"{rate}, raw", theme)
        title = f"{rate}, scaled" if scene.compare else f"Learning rate {rate}"
        self.main.show_trace(result.traces[-1], title, theme)
