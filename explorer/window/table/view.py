"""The table itself: which rows are used, and what scaling does to each feature."""

from typing import Any

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QTableView, QTableWidget, QTableWidgetItem, QWidget

from explorer.errors import InputError
from explorer.figures.paint.fonts import font
from explorer.scene import edits, table_edits
from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import cost_at
from explorer.scene.scene import Model, Scene
from explorer.text.numbers import readable
from explorer.text.typed import parse_number
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import CheckBox, button, column, label, row, set_title
from explorer.wording.statistics import advice, feature_statistics

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_STATISTICS = ("range", "mean", "σ", "scaled range", "scaled mean", "scaled σ")


class Rows(QAbstractTableModel):
    """A first column of switches, then the table's own. Cells are made only as they are shown."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._parent = session, parent
        assert session.result.problem is not None
        self._problem = session.result.problem
        self._rows = np.arange(0)

    def show(self, problem: Problem, only_unused: bool) -> None:
        used, table = problem.selection.used, problem.data.source.table
        rows = np.flatnonzero(~used) if only_unused else np.arange(len(used))
        same = problem.data.source.lineage is self._problem.data.source.lineage
        if same and np.array_equal(rows, self._rows):
            self._problem = problem
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(table.columns)))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(table.columns))
        else:
            self.beginResetModel()
            self._problem, self._rows = problem, rows
            self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self._rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self._problem.data.source.table.columns) + 1

    def flags(self, index: _Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if not index.column():
            return flags | Qt.ItemFlag.ItemIsUserCheckable
        cells = self._problem.data.source.table.columns[index.column() - 1]
        return flags if cells.values is None or cells.coding else flags | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        data = self._problem.data
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return f"line {data.source.table.line(int(self._rows[section])):,}"
        if not section:
            return "use\n"
        name = data.source.table.columns[section - 1].name
        roles = dict.fromkeys(data.features, "feature") | {data.target: "target"}
        return f"{name}\n{roles.get(name, '')}"

    def data(self, index: _Index, role: int = 0) -> Any:
        place, problem = int(self._rows[index.row()]), self._problem
        if role == _Role.ForegroundRole and not problem.selection.used[place]:
            return self._parent.palette().placeholderText()
        if not index.column():
            if role == _Role.CheckStateRole:
                used = problem.selection.used[place]
                return Qt.CheckState.Checked if used else Qt.CheckState.Unchecked
            return self._why_unused(place) if role == _Role.DisplayRole else None
        cells = problem.data.source.table.columns[index.column() - 1]
        if role == _Role.TextAlignmentRole and cells.values is not None:
            return _RIGHT
        if role == _Role.EditRole and cells.values is not None:
            return "" if np.isnan(cells.values[place]) else f"{cells.values[place]:.15g}"
        if role != _Role.DisplayRole:
            return None
        if cells.values is None:
            return cells.texts[place] if cells.texts else ""
        value = float(cells.values[place])
        if np.isnan(value):
            return "–"
        return f"{cells.coding[int(value)]} = {value:.0f}" if cells.coding else readable(value, 12)

    def setData(self, index: _Index, value: Any, role: int = 0) -> bool:
        shown, place = self._problem.data, int(self._rows[index.row()])
        field = index.column()

        def change(scene: Scene) -> Scene:
            data = scene.data  # which may hold edits whose result is still on its way
            same_rows = data and data.source.table.rows == shown.source.table.rows
            if not (data and same_rows and data.source.unedited is shown.source.unedited):
                raise InputError("The table was being replaced, so that change was not made.")
            if not field:
                return edits.with_selection(scene, switched_off=data.switched_off ^ {place})
            name = data.source.table.columns[field - 1].name
            number = parse_number(value, name)
            return edits.with_data(scene, table_edits.moved(data, place, {name: number}))

        if field:  # the keyboard's way to move a point
            return value != self.data(index, _Role.EditRole) and self._session.edit("value", change)
        switchable = self._problem.selection.used[place] or place in shown.switched_off
        return bool(switchable) and self._session.edit("rows", change)

    def _why_unused(self, place: int) -> str:
        if self._problem.selection.used[place]:
            return ""
        lacked = [name for name, rows in self._problem.selection.lacking.items() if place in rows]
        return f"lacks {', '.join(lacked)}" if lacked else "switched off"


class TableView(Box):
    def __init__(self, session: Session, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(session, preferences)
        self.setParent(parent, Qt.WindowType.Dialog)
        self._shown: object = None
        self.summary, self.advice = label(wrap=True), label(wrap=True)
        self.statistics = QTableWidget(0, len(_STATISTICS))
        self.statistics.setAccessibleName("Features before and after scaling")
        self.statistics.setHorizontalHeaderLabels(_STATISTICS)
        self.statistics.horizontalHeader().setSectionResizeMode(
            QHeaderView.ResizeMode.ResizeToContents
        )
        self.statistics.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.statistics.horizontalHeader().setMinimumSectionSize(62)
        self.rows = Rows(session, self)
        self.grid = QTableView()
        self.grid.setAccessibleName("Rows")
        self.grid.setModel(self.rows)
        self.grid.setFont(font(13, tabular=True))
        self.grid.horizontalHeader().setDefaultSectionSize(116)
        for table in (self.grid, self.statistics):
            table.setTabKeyNavigation(False)
            table.verticalHeader().setDefaultSectionSize(26)
        self.only_unused = CheckBox(
            "Only the rows left out",
            "List the rows that lack a value or are switched off",
            lambda _: self.show_result(session.result),
        )
        self.restore = button("Switch all rows on", "Use every row again", self._switch_all_on)
        self.scaled_by = label(role="quiet")
        parts = (self.summary, row(self.only_unused, None, self.restore), self.grid)
        layout = column(*parts, self.scaled_by, self.statistics, self.advice, spacing=8, margin=12)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.resize(660, 600)
        self.move(parent.pos())  # over the sidebar, so that the figure can be watched
        for key, run in (
            (QKeySequence.StandardKey.Cancel, self.close),
            (QKeySequence.StandardKey.Undo, session.history.undo),
            (QKeySequence.StandardKey.Redo, session.history.redo),
        ):
            QShortcut(key, self, run)

    def show_result(self, result: Result) -> None:
        problem = result.problem
        if problem is None:
            self.hide()
            return
        cost = cost_at(
            replace(result.scene, model=Model(intercept=result.scene.model.intercept)), 1.0
        )
        if self._shown == (cost, self.only_unused.isChecked()):
            return
        self._shown = cost, self.only_unused.isChecked()
        source = problem.data.source
        set_title(self, source.title)
        self.summary.setText(" ".join(problem.notes))
        self.restore.setEnabled(bool(problem.data.switched_off))
        self.rows.show(problem, self.only_unused.isChecked())

        features = feature_statistics(problem, cost)
        self.scaled_by.setText(
            f"Each feature, raw and scaled ({cost.method.label}: {cost.method.formula})"
        )
        self.statistics.setRowCount(len(features))
        self.statistics.setVerticalHeaderLabels([feature.name for feature in features])
        self.statistics.setFixedHeight(44 + 26 * min(len(features), 5))
        for line, feature in enumerate(features):
            cells = []
            for low, high, mean, sigma in (feature.raw, feature.scaled):
                cells += [
                    f"{readable(low)} to {readable(high)}",
                    readable(mean, 4),
                    readable(sigma, 4),
                ]
            for place, text in enumerate(cells):
                item = QTableWidgetItem(text)
                item.setTextAlignment(_RIGHT)
                self.statistics.setItem(line, place, item)
        self.advice.setText(advice(problem))

    def _switch_all_on(self) -> None:
        self.session.edit("rows", lambda s: edits.with_selection(s, switched_off=frozenset()))
