"""The settings of the view beside the contours. Only those of the open view are shown."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout

from explorer.scene import edits
from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.text.numbers import parse_count, parse_number, parse_quantity, typed_form
from explorer.window.commands import Commands
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import CheckBox, column, holder, label, row
from explorer.window.widgets.dial import Dial
from explorer.window.widgets.field import Field

_TOGGLES = {"step": ("mark field", "mark axes"), "rates": ("several_rates",)}


class DetailBox(Box):
    def __init__(self, session: Session, preferences: Preferences, commands: Commands) -> None:
        super().__init__(session, preferences)
        self._commands = commands
        self.row = Field("Row", "The row for which h is worked out", self._set_row, 88)
        self._row_line = holder(row(label("Work out h for row"), None, self.row))
        self.turn = Dial(
            "Turn", "Or drag the view sideways", partial(self._set, "turn"), (-180, 180), decimals=0
        )
        self.tilt = Dial(
            "Tilt", "0 looks straight down", partial(self._set, "tilt"), (0, 1), decimals=2
        )
        self.toggles = {
            name: CheckBox(
                commands[name].text(), commands[name].toolTip(), partial(self._flip, name)
            )
            for names in _TOGGLES.values()
            for name in names
        }
        self.queries: list[Field] = []
        self._names: tuple[str, ...] = ()
        self._form = QFormLayout(verticalSpacing=4)
        self._query = holder(column(self._form))
        self.hint = label(role="quiet", wrap=True)
        parts = self._row_line, self.turn, self.tilt, *self.toggles.values(), self._query, self.hint
        self.setLayout(column(*parts, spacing=4))

    def show_result(self, result: Result) -> None:
        scene, problem = result.scene, result.problem
        detail, features = scene.detail, len(scene.data.features)
        solid = detail.name == "fit" and features == 2 and scene.model.kind == "linear"
        for dial, value in ((self.turn, detail.turn), (self.tilt, detail.tilt)):
            dial.setVisible(detail.name == "bowl" or solid)
            dial.show_value(round(value, 2))
        self._row_line.setVisible(detail.name == "step" and problem is not None)
        self.row.show_value(
            str(min(detail.row, len(problem.training.y) - 1) + 1) if problem else ""
        )
        for name, box in self.toggles.items():
            box.setVisible(name in _TOGGLES.get(detail.name, ()))
            box.setChecked(self._commands[name].isChecked())
        self.hint.setText("Drag a point, click to add one, or right-click one to remove it.")
        self.hint.setVisible(detail.name == "fit" and features == 1)
        self._query.setVisible(detail.name == "predict")
        if detail.name == "predict" and problem:
            self._show_query(problem, detail.query or problem.typical_query)

    def _show_query(self, problem: Problem, query: tuple[float, ...]) -> None:
        if problem.data.features != self._names:
            self._names, self.queries = problem.data.features, []
            while self._form.rowCount():
                self._form.removeRow(0)
            for place, name in enumerate(self._names):
                field = Field(name, f"A raw value of {name}", partial(self._set_query, place))
                self.queries.append(field)
                title = label(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 150))
                self._form.addRow(title, field)
        for field, value in zip(self.queries, query, strict=True):
            field.show_value(typed_form(value, 8))

    def _flip(self, name: str, on: bool) -> None:
        self._commands[name].trigger()

    def _set(self, name: str, text: str, gesture: object) -> bool:
        def change(scene: Scene) -> Scene:
            return edits.with_detail(scene, **{name: parse_number(text, f"The {name}")})

        return self.session.edit(name, change, gesture)

    def _set_row(self, text: str) -> bool:
        return self.session.edit(
            "row", lambda s: edits.with_detail(s, row=max(parse_count(text, "The row"), 1) - 1)
        )

    def _set_query(self, place: int, text: str) -> bool:
        def change(scene: Scene) -> Scene:
            problem = self.session.result.problem
            query = list(scene.detail.query or (problem.typical_query if problem else ()))
            query[place] = parse_quantity(text, self._names[place], like=query[place])
            return edits.with_detail(scene, query=tuple(query))

        return self.session.edit("prediction", change)
