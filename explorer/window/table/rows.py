"""The table's cells as Qt's item model, and the edits that are made through it."""

from datetime import date, timedelta
from html import escape
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QWidget

from explorer.errors import InputError
from explorer.maths.arrays import Steps
from explorer.scene import edits, table_edits
from explorer.scene.resolve.problem import Problem
from explorer.scene.scene import Dataset, Scene
from explorer.text.numbers import readable
from explorer.text.typed import parse_number
from explorer.window.session import Session

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Rows(QAbstractTableModel):
    """A first column of switches, then the table's own. Cells are made only as they are shown."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._parent = session, parent
        assert session.result.problem is not None
        self.problem = session.result.problem
        self.listed = np.arange(0)  # the rows of the table that the grid lists
        self._explaining = False

    def show(self, problem: Problem, listed: Steps, explaining: bool) -> None:
        """`explaining` says beside each switch why it is off."""
        old, new = self.problem.data.source, problem.data.source
        self._explaining = explaining
        same = new.lineage is old.lineage and len(new.table.columns) == len(old.table.columns)
        if same and np.array_equal(listed, self.listed):
            self.problem = problem
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(listed) - 1, len(new.table.columns))
            )
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(new.table.columns))
            return
        self.beginResetModel()
        self.problem, self.listed = problem, listed
        self.endResetModel()

    def switch(self, places: Steps, on: bool) -> bool:
        """Switch rows of the table on or off, as one step to undo."""
        shown, rows = self.problem.data, frozenset(places.tolist())

        def change(scene: Scene) -> Scene:
            off = _still(shown, scene).switched_off
            return edits.with_selection(scene, switched_off=off - rows if on else off | rows)

        return self._session.edit("rows", change)

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.listed)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self.problem.data.source.table.columns) + 1

    def flags(self, index: _Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if not index.column():
            return flags | Qt.ItemFlag.ItemIsUserCheckable
        cells = self.problem.data.source.table.columns[index.column() - 1]
        return flags if cells.values is None or cells.coding else flags | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        data = self.problem.data
        if orientation == Qt.Orientation.Vertical:
            shown = role == _Role.DisplayRole
            return f"{data.source.table.line(int(self.listed[section])):,}" if shown else None
        name = data.source.table.columns[section - 1].name if section else "use"
        if role == _Role.ToolTipRole:
            return f"<p>{escape(name)}</p>"
        if role != _Role.DisplayRole:
            return None
        behind = data.source.unedited.table.columns_behind
        roles = dict.fromkeys(behind(data.features), "feature")
        roles |= dict.fromkeys(behind([data.target]), "target")
        return f"{name}\n{roles.get(name, '') if section else ''}"

    def data(self, index: _Index, role: int = 0) -> Any:
        place, problem = int(self.listed[index.row()]), self.problem
        if role == _Role.ForegroundRole and not problem.selection.used[place]:
            return self._parent.palette().placeholderText()
        if not index.column():
            if role == _Role.CheckStateRole:
                used = problem.selection.used[place]
                return Qt.CheckState.Checked if used else Qt.CheckState.Unchecked
            if role == _Role.ToolTipRole and (reason := self._why_unused(place)):
                return f"<p>{escape(reason)}</p>"
            return (
                self._why_unused(place) if role == _Role.DisplayRole and self._explaining else None
            )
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
        if cells.since and 0 <= value <= (date.max - cells.since).days:
            return f"{cells.since + timedelta(int(value))} = {readable(value, 7)}"
        return f"{cells.coding[int(value)]} = {value:.0f}" if cells.coding else readable(value, 12)

    def setData(self, index: _Index, value: Any, role: int = 0) -> bool:
        shown, place = self.problem.data, int(self.listed[index.row()])
        field = index.column()

        def change(scene: Scene) -> Scene:
            data = _still(shown, scene)
            if not field:
                return edits.with_selection(scene, switched_off=data.switched_off ^ {place})
            name = data.source.table.columns[field - 1].name
            number = parse_number(value, name)
            return edits.with_data(scene, table_edits.moved(data, place, {name: number}))

        if field:  # the keyboard's way to move a point
            return value != self.data(index, _Role.EditRole) and self._session.edit("value", change)
        switchable = self.problem.selection.used[place] or place in shown.switched_off
        return bool(switchable) and self._session.edit("rows", change)

    def _why_unused(self, place: int) -> str:
        if self.problem.selection.used[place]:
            return ""
        lacked = [name for name, rows in self.problem.selection.lacking.items() if place in rows]
        return f"lacks {', '.join(lacked)}" if lacked else "switched off"


def _still(shown: Dataset, scene: Scene) -> Dataset:
    """The scene's data, with any edits not yet in sight, provided it has the rows shown."""
    data = scene.data
    same_rows = data and data.source.table.rows == shown.source.table.rows
    if not (data and same_rows and data.source.unedited is shown.source.unedited):
        raise InputError("The table was being replaced, so that change was not made.")
    return data
