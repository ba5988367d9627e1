"""The grid of cells. Its selection is the picked rows, whether by the plot, mouse or keyboard."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView

from explorer.figures.paint.fonts import font, text_width
from explorer.figures.style import Theme, mix
from explorer.window.table.binning import Mask
from explorer.window.table.header import Header
from explorer.window.table.rows import Rows
from explorer.window.widgets.basics import label

_SWITCH_WIDTH, _REASON_WIDTH, _COLUMN_WIDTH = 32, 124, 84
_SAMPLED = 30  # cells of a column, to find its width
_WIDEST = 170


class Grid(QTableView):
    toggle_asked = Signal()
    off_asked = Signal()

    def __init__(self, rows: Rows, theme: Theme) -> None:
        super().__init__()
        self._rows, self.header = rows, Header(rows, theme, self)
        self._corner = label("line", "quiet")
        self._corner.setParent(self)
        self._corner.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        self._corner.setAutoFillBackground(True)
        self._fitted: set[int] = set()
        self.setHorizontalHeader(self.header)
        self.setModel(rows)
        for header in (self.header, self.verticalHeader()):
            # Or Qt walks through the selected cells whenever it paints a section.
            header.setSelectionModel(QItemSelectionModel(rows, self))
        self.header.setDefaultSectionSize(_COLUMN_WIDTH)
        self.header.sectionResized.connect(self.header.place_plots)
        self.verticalHeader().setDefaultSectionSize(24)
        self.verticalHeader().setResizeContentsPrecision(0)
        self.setAccessibleName("Rows")
        self.setFont(font(12, tabular=True))
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setMinimumHeight(170)
        rows.modelReset.connect(self._fitted.clear)

    @property
    def picked(self) -> Mask:
        found = np.zeros(len(self._rows.problem.selection.used), bool)
        for block in self.selectionModel().selection():  # type: ignore[attr-defined]
            found[self._rows.listed[block.top() : block.bottom() + 1]] = True
        return found

    def show_columns(self, theme: Theme, explaining: bool) -> None:
        self.header.theme = theme
        tint = mix(theme.paper, theme.raw, 0.2)  # as picked points have in the plot
        sheet = f"QTableView {{ selection-background-color: {tint}; selection-color: {theme.ink} }}"
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)
        self.setColumnWidth(0, _REASON_WIDTH if explaining else _SWITCH_WIDTH)
        self._follow_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            if not self.selectionModel().hasSelection():
                self.selectRow(self.currentIndex().row())
            self.toggle_asked.emit()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.off_asked.emit()
        else:
            super().keyPressEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            self._follow_columns()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._corner.setGeometry(1, 1, self.verticalHeader().width(), self.header.height())
        self._follow_columns()

    def _follow_columns(self) -> None:
        """Widen each column for its first cells as it comes into sight, and give it its plot."""
        section = max(self.columnAt(0), 1)
        while 0 < section < self.header.count():
            if self.columnViewportPosition(section) > self.viewport().width():
                break
            if section not in self._fitted:
                self._fitted.add(section)
                lines = range(min(self._rows.rowCount(), _SAMPLED))
                texts = [self._rows.index(line, section).data() for line in lines]
                widest = max((text_width(text[:40], 12, tabular=True) for text in texts), default=0)
                width = max(min(int(widest) + 14, _WIDEST), self.columnWidth(section))
                self.setColumnWidth(section, width)
            section += 1
        self.header.place_plots()
