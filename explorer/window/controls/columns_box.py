"""The features and the target, the two parameters shown, and how the file was read."""

from collections.abc import Callable
from dataclasses import replace as replace_option
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QMenu

from explorer.errors import InputError
from explorer.scene import edits
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.tables.choosing import usable_columns
from explorer.tables.reading import ReadOptions
from explorer.tables.table import Table
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import Button, column, describe, label, menu_text
from explorer.window.widgets.choice import Choice

_DECIMALS = {"point": "1,234.5  (decimal point)", "comma": "1.234,5  (decimal comma)"}


class ColumnsBox(Box):
    def __init__(
        self, session: Session, preferences: Preferences, reread: Callable[[ReadOptions], None]
    ) -> None:
        super().__init__(session, preferences)
        self._table: Table | None = None
        self._names: dict[str | None, str] = {}

        def read_with(option: str, value: Any) -> None:
            if data := session.scene.data:
                reread(replace_option(data.source.options, **{option: value}))

        self.sheet = Choice("Sheet", "The workbook's sheet", partial(read_with, "sheet"))
        self.decimal = Choice(
            "Numbers", "This file's numbers can be read in two ways", partial(read_with, "decimal")
        )
        self.features = [
            Choice(f"Feature {slot}", "A column to predict from", partial(self._put, slot))
            for slot in (1, 2)
        ]
        self.more = Button("More features")
        describe(
            self.more, "More features", "Descent runs in all of them, and you pick the two axes"
        )
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_features)
        self.more.setMenu(self.menu)
        self.more.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.target = Choice("Target", "The column to predict", partial(self._put, 0))
        self.axes = [
            Choice(name, "A parameter to draw the contours over", partial(self._show_on, side))
            for side, name in enumerate(("Across", "Up"))
        ]
        self.notes = label(role="quiet", wrap=True)
        self._form = QFormLayout(verticalSpacing=4)
        for each in (self.sheet, self.decimal, *self.features, self.more, self.target, *self.axes):
            self._form.addRow("" if each is self.more else each.accessibleName(), each)
        self.setLayout(column(self._form, self.notes))

    def show_result(self, result: Result) -> None:
        data, plotted = result.scene.data, result.main_runs[0]
        if data is None:
            return
        source, table, cost = data.source, data.source.table, plotted.scaled_cost
        if table is not self._table:
            self._table, self._names = table, {name: name for name in usable_columns(table)}
        self.features[0].offer(self._names, data.features[0])
        self.features[1].offer({None: "(none)", **self._names}, (*data.features, None)[1])
        self.target.offer(self._names, data.target)
        self.more.setText(
            f"and {len(data.features) - 2} more…" if data.features[2:] else "More features…"
        )
        self._form.setRowVisible(self.more, len(self._names) > 3)
        notation = self.preferences.notation
        parameters = {
            i: f"{cost.symbol(i, notation)} {name}"
            for i, name in enumerate(cost.names)
            if i or not cost.solves_intercept
        }
        for choice, shown in zip(self.axes, plotted.plane.axes, strict=True):
            choice.offer(parameters, shown)
        rereadable = bool(source.path or source.pasted)
        decimal = table.guessed_decimal and (source.options.decimal or table.guessed_decimal)
        self._form.setRowVisible(self.sheet, rereadable and len(table.sheets) > 1)
        self._form.setRowVisible(self.decimal, rereadable and decimal is not None)
        self.sheet.offer({name: name for name in table.sheets}, table.sheet)
        self.decimal.offer(_DECIMALS, decimal)
        self.notes.setText(" ".join(result.problem.codings if result.problem else ()))
        self.notes.setVisible(bool(self.notes.text()))

    def _put(self, slot: int, name: str | None) -> None:
        """Slot 0 is the target. A column that is in use already trades places."""

        def change(scene: Scene) -> Scene:
            if scene.data is None:
                return scene
            columns: list[str | None] = [scene.data.target, *scene.data.features, None]
            if name is not None and name in columns:
                if columns[slot] is None:
                    raise InputError(f"“{name}” is in use already; choose another column.")
                columns[columns.index(name)] = columns[slot]
            columns[slot] = name
            target, *features = filter(None, columns)
            return edits.with_selection(scene, target=target, features=tuple(features))

        self.session.edit("columns", change)

    def _list_features(self) -> None:
        if (data := self.session.scene.data) is None:
            return
        offered = [name for name in self._names if name and name != data.target]
        self.menu.clear()
        self.menu.addAction("All of them", partial(self._use, features=tuple(offered)))
        self.menu.addAction("Only the first two", partial(self._use, features=data.features[:2]))
        self.menu.addSeparator()
        for name in offered:
            others = tuple(each for each in data.features if each != name)
            flipped = others if name in data.features else (*others, name)
            action = self.menu.addAction(menu_text(name), partial(self._use, features=flipped))
            action.setCheckable(True)
            action.setChecked(name in data.features)

    def _use(self, **columns: Any) -> None:
        self.session.edit("columns", lambda s: edits.with_selection(s, **columns))

    def _show_on(self, side: int, index: int) -> None:
        axes = list(self.session.scene.display.axes or self.session.result.main_runs[0].plane.axes)
        axes[1 - side] = axes[side] if axes[1 - side] == index else axes[1 - side]
        axes[side] = index
        self.session.edit("axes", lambda scene: edits.with_axes(scene, (axes[0], axes[1])))
