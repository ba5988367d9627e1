"""The target and the features, as a sentence: predict this from those."""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton, QFormLayout, QMenu

from explorer.errors import InputError
from explorer.scene import column_edits, edits, table_edits
from explorer.scene.models import MODELS
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.tables.phrases import counted, quoted
from explorer.tables.table import Column, Table
from explorer.text.numbers import readable
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import Button, button, column, describe, menu_text, row
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.typing_dialog import TypingDialog

_FORMULA = ""  # the key of the entry that asks for one; no column has a blank name
_MOST_LISTED = 300  # entries of the menu


class ColumnPicker(Box):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        self._listed_for: tuple[Table, str] | None = None
        self._has_two_classes = lru_cache(1)(column_edits.has_two_classes)  # it reads every row
        self._targets: list[str] = []
        self._features: list[str] = []
        self.target = Choice("Target", "The column to predict", partial(self._put, 0))
        self.features = [
            Choice(f"Feature {slot}", "A column to predict from", partial(self._put, slot))
            for slot in (1, 2)
        ]
        self.more = Button("More features", "inline")
        describe(self.more, "More features", "Add features; you pick the two that are drawn")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_features)
        self.more.setMenu(self.menu)
        self.more.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.naming = _link("Name columns…", "The file has no header", self.ask_names)
        self.model = _link("Use logistic", "The target has two values", self._switch_model)
        form = QFormLayout(verticalSpacing=4)
        form.addRow("Predict", row(self.target, self.naming))
        form.addRow("from", row(*self.features, spacing=4))
        self.setLayout(column(form, row(self.more, None, self.model), spacing=2))

    def show_result(self, result: Result) -> None:
        if (data := result.scene.data) is None:
            return
        table = data.source.unedited.table
        if self._listed_for != (table, data.target):
            self._listed_for = table, data.target
            self._features = column_edits.feature_choices(table)
            self._targets = column_edits.target_choices(table, data.target)
        chosen, formula = column_edits.chosen_features(data), {_FORMULA: "A formula…"}
        offered = {name: name for name in (*self._features, *chosen)} | formula
        self.target.offer({name: name for name in self._targets} | formula, data.target)
        self.features[0].offer(offered, chosen[0])
        self.features[1].offer({None: "(none)", **offered}, (*chosen, None)[1])
        left_out = len(table.columns) - len(data.columns_used)
        parts = [f"{len(chosen) - 2} more"] if chosen[2:] else []
        if left_out:
            parts.append(
                f"{left_out:,} left out"
                if parts or left_out > 99
                else f"{counted(left_out, 'column')} left out"
            )
        self.more.setText(f"{', '.join(parts) or 'More features'}…")
        for choice in (self.target, *self.features):  # a long name is cut short
            describe(
                choice,
                choice.accessibleName(),
                f"{choice.accessibleName()}: {choice.currentText()}",
            )
        self.naming.setVisible(table.lacks_names)
        classifies = MODELS[result.scene.model.kind].classifies
        self.model.setText("Use linear" if classifies else "Use logistic regression")
        self.model.setVisible(classifies or self._has_two_classes(data))

    def ask_names(self) -> None:
        if (data := self.session.scene.data) is None:
            return

        def rename(names: list[str], scene: Scene) -> Scene:
            return (
                replace(scene, subject=table_edits.renamed(scene.data, names))
                if scene.data
                else scene
            )

        fields = [(_first_cells(each), each.name) for each in data.source.table.columns]
        self._ask("Name the columns", "The names appear on every figure.", fields, rename)

    def _ask_formula(self, slot: int) -> None:
        if (data := self.session.scene.data) is None:
            return
        table, used = data.source.table, (data.target, *column_edits.chosen_features(data))
        now = used[min(slot, len(used) - 1)]
        example = next((c.name for c in table.columns if c.values is not None), "x")
        if table.has_numbers(now) and not table.column(now).category:
            example = now
        typed = example if table.column(example).made_from else f"log({example})"

        def put(texts: list[str], scene: Scene) -> Scene:
            if not texts[0].strip():
                raise InputError("Type a formula, such as log(area).")
            return column_edits.with_column(scene, slot, texts[0].strip())

        advice = "Use the names of columns with + − * / ^ and functions such as log and sqrt."
        self._ask("A formula", advice, [("Feature" if slot else "Target", typed)], put)

    def _ask(
        self,
        title: str,
        advice: str,
        fields: list[tuple[str, str]],
        change: Callable[[list[str], Scene], Scene],
    ) -> None:
        def entered(texts: list[str]) -> None:
            changed = change(texts, self.session.scene)
            self.session.edit("columns", lambda _: changed)

        TypingDialog(self.window(), title, advice, fields, entered).open()

    def _put(self, slot: int, name: str | None) -> None:
        if name == _FORMULA:
            self.show_result(self.session.result)
            self._ask_formula(slot)
        else:
            self.session.edit("columns", lambda scene: column_edits.with_column(scene, slot, name))

    def _list_features(self) -> None:
        if (data := self.session.scene.data) is None:
            return
        table, chosen = data.source.unedited.table, column_edits.chosen_features(data)
        in_target = table.columns_behind([data.target])
        offered = [name for name in self._features if name not in in_target]
        self.menu.clear()
        self.menu.addAction("All of them", partial(self._use, offered))
        self.menu.addAction("Only the first two", partial(self._use, chosen[:2]))
        self.menu.addAction("Add a formula…", partial(self._ask_formula, len(chosen) + 1))
        self.menu.addSeparator()
        names = [column.name for column in table.columns if column.name not in in_target]
        for name in dict.fromkeys([*names[:_MOST_LISTED], *chosen]):
            others = [each for each in chosen if each != name]
            flipped = others if name in chosen else [*others, name]
            usable = name in offered or name in chosen
            text = menu_text(name if usable else f"{name} (text)")
            action = self.menu.addAction(text, partial(self._use, flipped))
            action.setCheckable(usable)
            action.setChecked(name in chosen)

    def _use(self, features: list[str]) -> None:
        def change(scene: Scene) -> Scene:
            data = scene.data
            return column_edits.with_columns(scene, features, data.target) if data else scene

        self.session.edit("columns", change)

    def _switch_model(self) -> None:
        kind = "linear" if MODELS[self.session.scene.model.kind].classifies else "logistic"
        self.session.edit("model", lambda scene: edits.with_model(scene, kind=kind))


def _link(text: str, tip: str, clicked: Callable[[], object]) -> QAbstractButton:
    return button(text, tip, clicked, "inline")


def _first_cells(column: Column) -> str:
    """By which the user knows a column that has no name."""
    if column.values is None:
        return quoted((column.texts or [""])[0], 20) + ", …"
    return ",  ".join([*(readable(value) for value in column.values[:2].tolist()), "…"])
