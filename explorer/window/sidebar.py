"""The data and the three controls. All else is folded away below them."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QScrollArea

from explorer.scene.side_views.registry import SIDE_VIEWS, controls_of
from explorer.window.commands import Commands
from explorer.window.controls.alpha_box import AlphaBox
from explorer.window.controls.columns_box import ColumnsBox
from explorer.window.controls.data_box import DataBox
from explorer.window.controls.iterations_box import IterationsBox
from explorer.window.controls.model_box import ModelBox
from explorer.window.controls.optimizer_box import OptimizerBox
from explorer.window.controls.recipe_box import RecipeBox
from explorer.window.controls.run_box import RunBox
from explorer.window.controls.scaling_box import ScalingBox
from explorer.window.controls.side_view_box import SideViewBox
from explorer.window.opener import Opener
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import column, holder, keep_room
from explorer.window.widgets.section import Section

_WIDTH = 290
_AS_NEEDED = ("view", "recipe")  # sections that appear, unfolded, only when they apply


class Sidebar(QScrollArea):
    def __init__(
        self, session: Session, preferences: Preferences, commands: Commands, opener: Opener
    ) -> None:
        super().__init__(widgetResizable=True)
        self._session = session
        self._withheld: frozenset[str] = frozenset()
        self.data = DataBox(session, preferences, commands)
        keep_room(self.data.hint)
        self.scaling = ScalingBox(session, preferences)
        self.alpha = AlphaBox(session, preferences)
        self.iterations = IterationsBox(session, preferences)
        view, columns = (
            partial(SideViewBox, commands=commands),
            partial(ColumnsBox, reread=opener.reread, ask_target_file=opener.ask_target_file),
        )
        self.sections = {
            name: Section(title, tip, partial(box, session, preferences))
            for name, title, tip, box in (
                ("view", "View", "The settings of the view beside the contours", view),
                ("recipe", "Make the data", "Reshape the ellipses", RecipeBox),
                ("columns", "Columns", "The features, the target and the axes", columns),
                (
                    "model",
                    "Model",
                    "Logistic, polynomial, useless features, ridge and lasso",
                    ModelBox,
                ),
                ("optimizer", "Optimizer", "Momentum, Adam and others; race them", OptimizerBox),
                ("start", "Start and stop", "Type the start, or stop when J hardly falls", RunBox),
            )
        }
        for name in _AS_NEEDED:
            self.sections[name].hide()
        opener.opened.connect(self._offer_other_readings)
        folded = column(*self.sections.values(), spacing=2)
        boxes = self.data, self.scaling, self.alpha, self.iterations
        content = holder(column(*boxes, folded, None, spacing=12))
        content.setContentsMargins(14, 8, 4, 8)
        content.setFixedWidth(_WIDTH - 10)  # the rest is for the scroll bar
        self.setWidget(content)
        self.setFixedWidth(_WIDTH)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        session.settled.connect(self._offer_what_applies)
        session.changed.connect(self._keep_secrets)
        self._offer_what_applies()

    def point_to(self, wanted: str) -> None:
        """Unfold only the section with this id, if any, and bring it into sight."""
        for name, section in self.sections.items():
            if name == wanted or name not in _AS_NEEDED:
                section.header.setChecked(name == wanted)
            if name == wanted:
                QTimer.singleShot(30, section, partial(self.ensureWidgetVisible, section, 0, 8))
        self.verticalScrollBar().setValue(0)

    def withhold(self, controls: frozenset[str]) -> None:
        self._withheld = controls
        self._offer_what_applies()

    def _offer_other_readings(self) -> None:
        data = self._session.scene.data
        table = data.source.table if data else None
        if table and (len(table.sheets) > 1 or table.guessed_decimal or table.encoding):
            self.sections["columns"].header.setChecked(True)

    def _keep_secrets(self) -> None:
        """What to look for in the data is often the very answer to a slide's question."""
        self.data.hint.setVisible(not self._session.concealed)

    def _offer_what_applies(self) -> None:
        scene = self._session.result.scene
        if side_view := scene.display.side_view.name:
            self.sections["view"].header.setText(f"{SIDE_VIEWS[side_view].label} view")
        applies = dict.fromkeys(("scaling", "columns", "model"), not scene.function)
        applies["view"] = any(controls_of(scene))
        applies["recipe"] = bool(scene.data and scene.data.source.recipe)
        boxes = {"scaling": self.scaling, "alpha": self.alpha, "iterations": self.iterations}
        for name, part in (*boxes.items(), *self.sections.items()):
            wanted = applies.get(name, True) and name not in self._withheld
            if wanted and name in _AS_NEEDED and part.isHidden():
                self.sections[name].header.setChecked(True)
            part.setVisible(wanted)
