"""The features and the target, and how the file was read."""

from collections.abc import Callable
from dataclasses import replace as replace_option
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout

from explorer.scene import edits
from explorer.scene.result import Result
from explorer.scene.scene import Data
from explorer.tables.choosing import usable_columns
from explorer.tables.reading import ReadOptions
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import column, label
from explorer.window.widgets.choice import Choice

_DECIMALS = {"point": "1,234.5  (decimal point)", "comma": "1.234,5  (decimal comma)"}


class ColumnsBox(Box):
    def __init__(
        self, session: Session, preferences: Preferences, reread: Callable[[ReadOptions], None]
    ) -> None:
        super().__init__(session, preferences)
        self._shown: Data | None = None

        def read_with(option: str, value: str) -> None:
            reread(replace_option(session.scene.data.source.options, **{option: value}))  # type: ignore[arg-type]

        self.sheet = Choice("Sheet", "The workbook's sheet", partial(read_with, "sheet"))
        self.decimal = Choice(
            "Numbers", "This file's numbers can be read in two ways", partial(read_with, "decimal")
        )
        self.features = [
            Choice(f"Feature {slot + 1}", "A column to predict from", partial(self._put, slot + 1))
            for slot in range(2)
        ]
        self.target = Choice("Target", "The column to predict", partial(self._put, 0))
        self.notes = label(role="quiet", wrap=True)
        self._form = QFormLayout(verticalSpacing=4)
        for choice in (self.sheet, self.decimal, *self.features, self.target):
            self._form.addRow(choice.accessibleName(), choice)
        self.setLayout(column(self._form, self.notes))

    def show_result(self, result: Result) -> None:
        data = result.scene.data
        source, table = data.source, data.source.table
        if data != self._shown:
            self._shown, self._names = data, {name: name for name in usable_columns(table)}
        self.features[0].offer(self._names, data.features[0])
        self.features[1].offer({None: "(none)", **self._names}, (*data.features, None)[1])
        self.target.offer(self._names, data.target)
        rereadable = bool(source.path or source.pasted)
        decimal = source.options.decimal or table.guessed_decimal
        self._form.setRowVisible(self.sheet, rereadable and len(table.sheets) > 1)
        self._form.setRowVisible(self.decimal, rereadable and decimal is not None)
        self.sheet.offer({name: name for name in table.sheets}, table.sheet)
        self.decimal.offer(_DECIMALS, decimal)
        self.notes.setText(" ".join(result.problem.codings))
        self.notes.setVisible(bool(self.notes.text()))

    def _put(self, slot: int, name: str | None) -> None:
        """Slot 0 is the target. A column that is in use already trades places."""
        data = self.session.scene.data
        columns: list[str | None] = [data.target, *data.features, None]
        if name is not None and name in columns:
            if columns[slot] is None:
                self.session.changed.emit()
                self.session.failed.emit(f"“{name}” is in use already; choose another column.")
                return
            columns[columns.index(name)] = columns[slot]
        columns[slot] = name
        target, *features = filter(None, columns)
        chosen = replace(data, target=target, features=tuple(features))
        self.session.edit("columns", lambda scene: edits.with_data(scene, chosen))
