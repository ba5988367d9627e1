"""The learning rate: a field and a marked logarithmic slider for each run in sight."""

import math
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from explorer.figures.paint.fonts import font, text_width
from explorer.figures.style import THEMES, Theme, colour
from explorer.scene import edits
from explorer.scene.resolve.learning_rates import suggested_alpha
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.text.numbers import readable
from explorer.text.typed import parse_number
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import CheckBox, column, label, row
from explorer.window.widgets.field import Field, number_text
from explorer.window.widgets.slider import Slider

_DECADES, _DECADES_BELOW_LIMIT = 3.6, 2.8
_LIMIT_SHARE = _DECADES_BELOW_LIMIT / _DECADES
_LIMIT_LABELS = {"diverges": "diverges", "local": "local limit"}
_TITLE_WIDTH = 146
_SNAP = 1  # pixels


@dataclass(frozen=True)
class AlphaMarks:
    theme: Theme
    suggested: float | None  # as a share of the track
    limit: Literal["diverges", "local"] | None  # whether it holds everywhere or near the minimum


class AlphaSlider(Slider):
    marks = AlphaMarks(THEMES["light"], 0.0, None)

    def paint_marks(self, painter: QPainter) -> None:
        theme, limit = self.marks.theme, self.marks.limit
        self.paint_track(painter, 0, 1, colour(theme.rule))
        if self.marks.suggested is None:
            return
        suggested, edge = self.x_of(self.marks.suggested), self.x_of(_LIMIT_SHARE)
        left = min(suggested, edge) - text_width("suggested", 11) - 4
        marks = [(suggested, theme.muted, "suggested", left)]
        if limit == "diverges":
            self.paint_track(painter, _LIMIT_SHARE, 1, colour(theme.danger))
        if limit:
            marks.append((edge, theme.danger, _LIMIT_LABELS[limit], edge + 4))
        painter.setFont(font(11))
        for x, ink, text, left in marks:
            painter.fillRect(QRectF(x - 0.5, 5, 1, 26), colour(ink))
            painter.setPen(colour(ink))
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
        # Or in the morph, each new title would lay out the sidebar again.
        self.title.setFixedSize(_TITLE_WIDTH, self.field.sizeHint().height())
        self.slider = AlphaSlider(name, "Drag to bend the whole path", self._dragged)
        self.slider.setFixedHeight(36)
        self.field.stepped.connect(self._stepped)
        self.slider.stepped = self._stepped
        self.setLayout(column(row(self.title, None, self.field), self.slider, spacing=2))

    def show_run(self, plotted: PlottedRun, suggested: float, title: str, theme: Theme) -> None:
        slider, alpha, cost = self.slider, plotted.run.alpha, plotted.scaled_cost
        # A limit that holds only near the minimum may lie far from any useful α.
        limit = plotted.alpha_limit
        near = limit is not None and (cost.quadratic or suggested <= limit < 100 * suggested)
        self._limit = limit if limit and near else 10 * suggested
        self.title.setText(title)
        self.field.show_value(number_text(alpha, 3 if 0 < cost.amount < 1 else 6))
        kind: Literal["diverges", "local"] = "diverges" if cost.quadratic else "local"
        marks = AlphaMarks(theme, max(self._share(suggested), 0), kind if near else None)
        if self._session.concealed:
            marks = AlphaMarks(theme, None, None)
        if marks != slider.marks:
            slider.marks = marks
            slider.update()
        slider.ink = colour(theme.run_colour(cost.amount))
        slider.show_share(self._share(alpha))

    def _share(self, alpha: float) -> float:
        return _LIMIT_SHARE + (math.log10(alpha) - math.log10(self._limit)) / _DECADES

    def _amount(self, scene: Scene) -> float:
        return 0.0 if self._raw else scene.amount

    def _typed(self, text: str) -> bool:
        def change(scene: Scene) -> Scene:
            alpha = parse_number(text, "The learning rate") if text.strip() else None
            return edits.with_alpha(scene, self._amount(scene), alpha)

        return self._session.edit("learning rate", change)

    def _stepped(self, up: bool) -> None:
        self._session.edit(
            "learning rate", lambda s: edits.with_alpha_stepped(s, self._amount(s), up)
        )

    def _dragged(self, share: float, gesture: object) -> None:
        alpha: float | None = float(
            f"{self._limit * 10 ** ((share - _LIMIT_SHARE) * _DECADES):.3g}"
        )
        off_mark = abs(share - (self.slider.marks.suggested or -1)) * self.slider.track_width()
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
        self.same.hide()
        self.setLayout(column(self.raw, self.main, self.same, spacing=4))

    def show_result(self, result: Result) -> None:
        scene, theme, rate = result.scene, self.preferences.theme, self.preferences.notation.rate
        self.raw.setVisible(scene.compare)
        # Scaling has its own α, so whoever set the raw one is offered it back.
        left_behind = self.session.scene.amount == 1 and edits.has_own_raw_alpha(scene)
        self.same.setVisible(scene.compare or scene.same_alpha is not None or left_behind)
        self.same.setChecked(scene.same_alpha is not None)
        if self.same.isVisible():
            shared = "" if scene.compare else f" ({readable(edits.alpha_to_share(scene))})"
            self.same.setText(f"Same {rate} raw and scaled{shared}")
        titles = [f"Learning rate {rate}"]
        if scene.compare:
            scaled = "scaled" if scene.amount == 1 else result.main_runs[-1].scaled_cost.title
            titles = [f"{rate}, raw", f"{rate}, {scaled}"]
        rows = (self.raw, self.main)[-len(titles) :]
        for each, plotted, title in zip(rows, result.main_runs, titles, strict=True):
            each.show_run(
                plotted, suggested_alpha(scene, plotted.scaled_cost, scene.optimizer), title, theme
            )
