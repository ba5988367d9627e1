"""The features and the target, the two parameters shown, and how the file was read."""

from collections.abc import Callable
from dataclasses import replace as replace_option
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout

from explorer.scene import edits
from explorer.scene.resolve.result import Result
from explorer.tables.reading import ReadOptions
from explorer.tables.rows.text import CODE_PAGES, encoding_title
from explorer.window.controls.box import Box
from explorer.window.controls.column_picker import ColumnPicker
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import button, column, label, row
from explorer.window.widgets.choice import Choice

_DECIMALS = {"point": "1,234.5  (decimal point)", "comma": "1.234,5  (decimal comma)"}


class ColumnsBox(Box):
    def __init__(
        self,
        session: Session,
        preferences: Preferences,
        reread: Callable[[ReadOptions], None],
        ask_target_file: Callable[[], None],
    ) -> None:
        super().__init__(session, preferences)

        def read_with(option: str, value: Any) -> None:
            if data := session.scene.data:
                options = replace_option(data.source.options, **{option: value})
                reread(replace_option(options, names=()) if option == "sheet" else options)

        self.sheet = Choice("Sheet", "The workbook's sheet", partial(read_with, "sheet"))
        self.decimal = Choice(
            "Numbers", "This file's numbers can be read in two ways", partial(read_with, "decimal")
        )
        self.encoding = Choice(
            "Text", "Choose another code page if names are garbled", partial(read_with, "encoding")
        )
        self.picker = ColumnPicker(session, preferences)
        self.renaming = button("Rename the columns…", "For every figure", self.picker.ask_names)
        self.target_file = button(
            "Take the target from a file…", "Where x and y are in two files", ask_target_file
        )
        self.axes = [
            Choice(name, "A parameter to draw the contours over", partial(self._show_on, side))
            for side, name in enumerate(("Across", "Up"))
        ]
        self.notes = label(role="quiet", wrap=True)
        self._form = QFormLayout(verticalSpacing=4)
        for each in (self.sheet, self.decimal, self.encoding, *self.axes):
            self._form.addRow(each.accessibleName(), each)
        buttons = row(self.renaming, None), row(self.target_file, None)
        self.setLayout(column(self.picker, self._form, self.notes, *buttons))

    def show_result(self, result: Result) -> None:
        data, plotted = result.scene.data, result.main_runs[0]
        if data is None:
            return
        source, table, cost = data.source, data.source.table, plotted.scaled_cost
        self.picker.setVisible(source.built_in)  # for the user's own table it is under Data
        self.renaming.setVisible(not source.built_in)
        self.target_file.setVisible(source.path is not None)
        notation = self.preferences.notation
        parameters = {
            i: f"{cost.symbol(i, notation)} {name}"
            for i, name in enumerate(cost.names)
            if i or not cost.solves_intercept
        }
        for choice, shown in zip(self.axes, plotted.plane.axes, strict=False):
            choice.offer(parameters, shown)
        for choice in self.axes:
            self._form.setRowVisible(choice, not plotted.plane.is_curve)
        rereadable = bool(source.path or source.pasted)
        decimal = table.guessed_decimal and (source.options.decimal or table.guessed_decimal)
        self._form.setRowVisible(self.sheet, rereadable and len(table.sheets) > 1)
        self._form.setRowVisible(self.decimal, rereadable and decimal is not None)
        self.sheet.offer({name: name for name in table.sheets}, table.sheet)
        self._form.setRowVisible(self.encoding, rereadable and table.encoding is not None)
        encodings = (*CODE_PAGES, "utf-8", table.encoding or "utf-8")
        self.encoding.offer({name: encoding_title(name) for name in encodings}, table.encoding)
        self.decimal.offer(_DECIMALS, decimal)
        self.notes.setText(" ".join(result.problem.codings if result.problem else ()))
        self.notes.setVisible(bool(self.notes.text()))

    def _show_on(self, side: int, index: int) -> None:
        axes = list(self.session.scene.display.axes or self.session.result.main_runs[0].plane.axes)
        axes[1 - side] = axes[side] if axes[1 - side] == index else axes[1 - side]
        axes[side] = index
        self.session.edit("axes", lambda scene: edits.with_axes(scene, (axes[0], axes[1])))
