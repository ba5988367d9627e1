"""Each feature's range, mean and σ before and after scaling, and whether it needs scaling."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from explorer.figures.paint.fonts import font
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost, cost_at
from explorer.scene.scene import Model
from explorer.text.numbers import readable
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import column, label
from explorer.wording.statistics import advice, feature_statistics

_HEADINGS = ("", "range", "mean", "σ")


class Statistics(Box):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        self._shown: ScaledCost | None = None
        self.scaled_by, self.advice = label(role="quiet", wrap=True), label(wrap=True)
        self.table = table = QTableWidget(0, len(_HEADINGS))
        table.setAccessibleName("Features before and after scaling")
        table.setHorizontalHeaderLabels(_HEADINGS)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        table.horizontalHeader().setStretchLastSection(True)
        table.verticalHeader().setDefaultSectionSize(24)
        table.verticalHeader().hide()
        table.setFont(font(12, tabular=True))
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        self.setLayout(column(self.scaled_by, table, self.advice))

    def show_result(self, result: Result) -> None:
        if result.problem is None:
            return
        plain = replace(result.scene, model=Model(intercept=result.scene.model.intercept))
        cost = cost_at(plain, 1.0)
        if cost is self._shown:
            return
        self._shown, method = cost, cost.method
        self.scaled_by.setText(f"Each feature, raw and scaled ({method.label}: {method.formula})")
        self.advice.setText(advice(result.problem))
        lines = []
        for feature in feature_statistics(result.problem, cost):
            lines += [(feature.name, feature.raw), ("    scaled", feature.scaled)]
        self.table.setRowCount(len(lines))
        for line, (name, (low, high, mean, sigma)) in enumerate(lines):
            self.table.setItem(line, 0, QTableWidgetItem(name))
            texts = f"{readable(low)} to {readable(high)}", readable(mean, 4), readable(sigma, 4)
            for place, text in enumerate(texts, 1):
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                self.table.setItem(line, place, item)
