"""The settings of the view beside the contours. Only those of the open view are shown."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout

from explorer.errors import InputError
from explorer.scene import edits
from explorer.scene.resolve.problem import Problem, problem_of
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.scene.side_views.registry import DIALS, SIDE_VIEWS, controls_of
from explorer.text.typed import parse_count, parse_number
from explorer.window.commands import Commands
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import CheckBox, column, holder, label, row
from explorer.window.widgets.dial import Dial
from explorer.window.widgets.field import Field, number_text


class SideViewBox(Box):
    def __init__(self, session: Session, preferences: Preferences, commands: Commands) -> None:
        super().__init__(session, preferences)
        self._commands = commands
        self.row = Field("Row", "The row for which h is worked out", self._set_row, 88)
        self._row_line = holder(row(label("Work out h for row"), None, self.row))
        self.dials = {
            key: Dial(
                dial.label,
                dial.tip,
                partial(self._set, key),
                (dial.low, dial.high),
                decimals=dial.decimals,
            )
            for key, dial in DIALS.items()
        }
        self.toggles = {
            name: CheckBox(
                commands[name].text(), commands[name].toolTip(), partial(self._flip, name)
            )
            for view in SIDE_VIEWS.values()
            for name in view.controls.commands
        }
        self.queries: list[Field] = []
        self._names: tuple[str, ...] = ()
        self._form = QFormLayout(verticalSpacing=4)
        self._query = holder(column(self._form))
        self.hint = label(role="quiet", wrap=True)
        parts = *self.dials.values(), *self.toggles.values(), self._query, self.hint
        self.setLayout(column(self._row_line, *parts, spacing=4))

    def show_result(self, result: Result) -> None:
        problem, state = result.problem, result.scene.display.side_view
        controls = controls_of(result.scene)
        for key, dial in self.dials.items():
            dial.setVisible(DIALS[key] in controls.dials)
            dial.show_value(round(DIALS[key].value(state), 2))
        self._row_line.setVisible(controls.row)
        if problem:
            self.row.show_value(str(min(state.row, len(problem.training.y) - 1) + 1))
        for name, box in self.toggles.items():
            box.setVisible(name in controls.commands)
            box.setChecked(self._commands[name].isChecked())
        self.hint.setText(controls.hint)
        self.hint.setVisible(bool(controls.hint))
        self._query.setVisible(controls.query)
        if controls.query and problem:
            self._show_query(problem, state.query or problem.typical_query)

    def _show_query(self, problem: Problem, query: tuple[float, ...]) -> None:
        if problem.data.features != self._names:
            self._names, self.queries = problem.data.features, []
            while self._form.rowCount():
                self._form.removeRow(0)
            for name in self._names:
                field = Field(name, f"A raw value of {name}", partial(self._set_query, name))
                self.queries.append(field)
                title = label(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 150))
                self._form.addRow(title, field)
        for field, value in zip(self.queries, query, strict=True):
            field.show_value(number_text(value, 8))

    def _flip(self, name: str, on: bool) -> None:
        self._commands[name].trigger()

    def _set(self, name: str, text: str, gesture: object) -> bool:
        def change(scene: Scene) -> Scene:
            return edits.with_dials(scene, **{name: parse_number(text, f"The {name}")})

        return self.session.edit(name, change, gesture)

    def _set_row(self, text: str) -> bool:
        return self.session.edit(
            "row", lambda s: edits.with_side_view(s, row=max(parse_count(text, "The row"), 1) - 1)
        )

    def _set_query(self, name: str, text: str) -> bool:
        def change(scene: Scene) -> Scene:
            if scene.data is None or name not in scene.data.features:
                raise InputError(f"{name} is no longer a feature.")
            typical = problem_of(scene.data, scene.inputs).typical_query
            query = list(scene.display.side_view.query or typical)
            query[scene.data.features.index(name)] = parse_number(text, name)
            return edits.with_side_view(scene, query=tuple(query))

        return self.session.edit("prediction", change)
