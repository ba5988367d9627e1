"""The data and the three controls. All else is folded away below them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea

from explorer.window.commands import Commands
from explorer.window.controls.alpha_box import AlphaBox
from explorer.window.controls.columns_box import ColumnsBox
from explorer.window.controls.data_box import DataBox
from explorer.window.controls.iterations_box import IterationsBox
from explorer.window.controls.run_box import RunBox
from explorer.window.controls.scaling_box import ScalingBox
from explorer.window.opener import Opener
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import column, holder
from explorer.window.widgets.section import Section

_WIDTH = 290


class Sidebar(QScrollArea):
    def __init__(
        self, session: Session, preferences: Preferences, commands: Commands, opener: Opener
    ) -> None:
        super().__init__(widgetResizable=True)
        self.data = DataBox(session, preferences, commands["open"], commands["table"])
        self.scaling = ScalingBox(session, preferences)
        self.alpha = AlphaBox(session, preferences)
        self.iterations = IterationsBox(session, preferences)
        self.sections = {
            title: Section(title, tip, partial(box, session, preferences))
            for title, tip, box in (
                (
                    "Columns",
                    "Choose the features and the target",
                    partial(ColumnsBox, reread=opener.reread),
                ),
                ("Start and stop", "Type the start, or stop when J hardly falls", RunBox),
            )
        }
        opener.opened.connect(lambda: self.sections["Columns"].header.setChecked(True))
        folded = column(*self.sections.values(), spacing=2)
        content = holder(
            column(self.data, self.scaling, self.alpha, self.iterations, folded, None, spacing=14)
        )
        content.setContentsMargins(14, 8, 4, 8)
        content.setFixedWidth(
            _WIDTH - 10
        )  # the rest is for the scroll bar, so nothing moves for it
        self.setWidget(content)
        self.setFixedWidth(_WIDTH)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
