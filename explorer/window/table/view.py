"""The table's window: a scatter plot over the grid, with one set of picked rows between them."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from explorer.scene import edits
from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.result import Result
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.table.binning import Mask
from explorer.window.table.grid import Grid
from explorer.window.table.placement import FigureRoom, beside
from explorer.window.table.rows import Rows
from explorer.window.table.scatter import Scatter
from explorer.window.table.statistics import Statistics
from explorer.window.widgets.basics import button, column, holder, label, row, set_title
from explorer.window.widgets.choice import Choice
from explorer.wording.statistics import picked_text, unplaced_text

_TABS = {
    "all": ("All rows", "List every row, under each column's histogram"),
    "picked": ("Picked", "List the rows that were picked"),
    "unused": ("Left out", "List the rows that lack a value or are switched off"),
    "scaling": ("Scaling", "Each feature's range, mean and σ, before and after scaling"),
}
_NOTES_SHOWN = 140  # characters; longer notes go under Left out


class TableView(Box):
    def __init__(self, session: Session, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(session, preferences)
        self.setParent(parent, Qt.WindowType.Dialog)
        self._shown: object = None
        self._tab, self._kept = "all", np.arange(0)  # the rows that the Picked tab lists
        self._plotted = {"across": "", "up": ""}
        self.rows = Rows(session, self)
        self.summary, self.status = label(role="quiet", wrap=True), label()
        self.unplaced = label(role="quiet", wrap=True)
        self.up = Choice("Up", "The column to plot upwards", partial(self._plot, "up"))
        self.across = Choice("Across", "The column to plot across", partial(self._plot, "across"))
        self.zoom = button("Zoom", "Zoom to all points, or to the rows in use", self._fit)
        self.scatter = Scatter(preferences.theme)
        self.off = button("Switch off", "Leave out the picked rows (Space)", self._switch_off)
        self.on = button("Switch on", "Use the picked rows again (Space)", self._switch_on)
        self.restore = button("All on", "Switch every row on again", self._switch_all_on)
        self.tabs = {
            name: button(text, tip, partial(self._open_tab, name), "tab")
            for name, (text, tip) in _TABS.items()
        }
        for tab in self.tabs.values():
            tab.setCheckable(True)
        self.grid = Grid(self.rows, preferences.theme)
        self.statistics = Statistics(session, preferences)
        self._lay_out()
        self.setGeometry(beside(parent))
        FigureRoom(self, parent)
        self.grid.setFocus()

        self.scatter.picked.connect(self._pick)
        self.scatter.drawn.connect(self._show_zoom)
        self.grid.selectionModel().selectionChanged.connect(self._show_picked)
        self.grid.off_asked.connect(self._switch_off)
        self.grid.toggle_asked.connect(self._toggle)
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
        if self._shown == (problem, self.preferences.theme):
            return
        old, data, first = self.rows.problem.data, problem.data, self._shown is None
        self._shown = problem, self.preferences.theme
        other_table = old.source.lineage is not data.source.lineage
        if other_table or old.source.table.rows != data.source.table.rows:
            self._kept = np.arange(0)
            self._tab = "all" if self._tab == "picked" else self._tab
        names = {
            each.name: each.name for each in data.source.table.columns if each.values is not None
        }
        names |= {name: name for name in (*data.features, data.target)}  # such as log(area)
        other_columns = (old.features, old.target) != (data.features, data.target)
        if first or other_table or other_columns or not names.keys() >= {*self._plotted.values()}:
            self._plotted = {"across": data.features[0], "up": data.target}
        self.across.offer(names, self._plotted["across"])
        self.up.offer(names, self._plotted["up"])
        set_title(self, data.source.title)
        notes = " ".join(problem.notes)
        self.summary.setText(
            notes if len(notes) <= _NOTES_SHOWN else f"{problem.rows_used} More under Left out."
        )
        self.notes.setPlainText("" if len(notes) <= _NOTES_SHOWN else notes)
        self._show_scatter(problem)
        self._show_list(problem)

    def _lay_out(self) -> None:
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName("Notes on reading the table")
        self.notes.setFixedHeight(76)
        axes = row(self.up, label("against", "quiet"), self.across, self.zoom)
        axes.setStretch(0, 1)
        axes.setStretch(2, 1)
        switches = row(self.status, None, self.off, self.on)
        switches.addStrut(self.off.sizeHint().height())  # the same height without the buttons
        tabs = row(*self.tabs.values(), None, self.restore, spacing=0)
        tabs.addStrut(self.restore.sizeHint().height())
        below = holder(column(self.notes, self.grid, self.statistics))
        layout = column(
            axes, self.scatter, self.unplaced, switches, tabs, below, self.summary, margin=8
        )
        layout.setStretchFactor(self.scatter, 4)
        layout.setStretchFactor(below, 5)
        self.setLayout(layout)

    def _show_scatter(self, problem: Problem) -> None:
        across, up = (problem.data.source.table.column(name) for name in self._plotted.values())
        self.scatter.show_rows(across, up, problem.selection.used, self.preferences.theme)
        self.unplaced.setText(unplaced_text(self.scatter.unplaced))
        self.unplaced.setVisible(bool(self.scatter.unplaced))

    def _show_list(self, problem: Problem) -> None:
        used, tab = problem.selection.used, self._tab
        if tab == "picked":
            listed = self._kept
        else:
            listed = np.flatnonzero(~used) if tab == "unused" else np.arange(len(used))
        self.rows.show(problem, listed, explaining=tab == "unused")
        self.grid.show_columns(self.preferences.theme, explaining=tab == "unused")
        self.grid.setVisible(tab != "scaling")
        self.statistics.setVisible(tab == "scaling")
        self.notes.setVisible(tab == "unused" and bool(self.notes.toPlainText()))
        self.restore.setVisible(bool(problem.data.switched_off))
        for name, each in self.tabs.items():
            each.setChecked(name == tab)
        self._show_picked()

    def _show_picked(self) -> None:
        picked, problem = self.grid.picked, self.rows.problem
        self.scatter.show_picked(picked)
        self.status.setText(picked_text(int(picked.sum())))
        places = np.flatnonzero(picked & ~problem.selection.used).tolist()
        self.on.setEnabled(not problem.data.switched_off.isdisjoint(places))
        self.off.setEnabled(bool((picked & problem.selection.used).any()))
        for each in (self.on, self.off):
            each.setVisible(bool(picked.any()))
        self.tabs["picked"].setEnabled(bool(len(self._kept) or picked.any()))

    def _show_zoom(self) -> None:
        self.zoom.setText("Fit used" if self.scatter.shows_all else "Fit all")
        self.zoom.setEnabled(
            not (self.scatter.shows_all and self.rows.problem.selection.used.all())
        )

    def _fit(self) -> None:
        self.scatter.fit(everything=not self.scatter.shows_all)

    def _plot(self, axis: str, name: str) -> None:
        self._plotted[axis] = name
        self._show_scatter(self.rows.problem)

    def _open_tab(self, tab: str) -> None:
        if tab == "picked" and self.grid.picked.any():
            self._pick(self.grid.picked, adding=False)
        elif tab == "picked":
            self._pick(np.isin(np.arange(len(self.grid.picked)), self._kept), adding=False)
        else:
            self._tab = tab
            self._show_list(self.rows.problem)

    def _pick(self, picked: Mask, adding: bool) -> None:
        """The grid lists just these rows, so that any number of them is one block to select."""
        self._kept = np.flatnonzero(picked | self.grid.picked if adding else picked)
        self._tab = "picked" if len(self._kept) else "all"
        self.grid.selectionModel().reset()
        self._show_list(self.rows.problem)
        self.grid.setFocus()
        if len(self._kept):
            keep = QItemSelectionModel.SelectionFlag.NoUpdate
            self.grid.selectionModel().setCurrentIndex(self.rows.index(0, 0), keep)
            self.grid.selectAll()

    def _toggle(self) -> None:
        if self.off.isEnabled():
            self._switch_off()
        else:
            self._switch_on()

    def _switch_off(self) -> None:
        self.rows.switch(np.flatnonzero(self.grid.picked), on=False)

    def _switch_on(self) -> None:
        self.rows.switch(np.flatnonzero(self.grid.picked), on=True)

    def _switch_all_on(self) -> None:
        self.session.edit("rows", lambda s: edits.with_selection(s, switched_off=frozenset()))
