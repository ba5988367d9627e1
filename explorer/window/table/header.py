"""The grid's header: each column's name over a histogram of the rows in use."""

from operator import is_

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from explorer.figures.paint.fonts import font, text_width
from explorer.figures.style import Theme, colour
from explorer.tables.table import Column
from explorer.text.numbers import readable
from explorer.window.table.binning import Histogram, Mask, histogram
from explorer.window.table.rows import Rows

_NAME, _ROLE, _BARS, _ENDS = 20, 13, 30, 16  # heights in pixels, from the top
_INSET = 6
_MOST_BINS = 20
_LOWEST_BAR = 0.08  # of the highest, so that a single outlier has a bar that can be seen
_SMALL_TYPE = 10
_Align = Qt.AlignmentFlag


class Bars(pg.GraphicsView):  # type: ignore[misc]
    """One column's histogram, without axes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("background: transparent")
        self._box = pg.ViewBox(enableMenu=False, enableMouse=False)
        self.setCentralItem(self._box)
        self.item = pg.BarGraphItem(x0=[0], width=1, height=[0])
        self._box.addItem(self.item)
        self.histogram: Histogram | None = None
        self._inputs: tuple[Column, Mask, Theme] | None = None

    def show_column(self, column: Column, used: Mask, theme: Theme) -> None:
        if self._inputs and all(map(is_, self._inputs, (column, used, theme))):
            return
        self._inputs = column, used, theme
        self.histogram = histogram(np.asarray(column.values)[used], _MOST_BINS)
        counts = self.histogram.counts if self.histogram else np.zeros(1, int)
        heights = np.where(counts, np.maximum(counts / max(counts.max(), 1), _LOWEST_BAR), 0)
        places = np.arange(len(counts))
        self.item.setOpts(
            x0=places, width=0.9, height=heights, pen=pg.mkPen(None), brush=theme.ring
        )
        self._box.setRange(xRange=(0, len(counts)), yRange=(0, 1), padding=0)


class Header(QHeaderView):
    """Only the columns in sight have a plot; one that scrolls away hands its plot on."""

    def __init__(self, rows: Rows, theme: Theme, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._rows, self.theme = rows, theme
        self.plots: dict[int, Bars] = {}  # by section
        self._spare: list[Bars] = []
        self.setMinimumSectionSize(30)

    def sizeHint(self) -> QSize:
        return QSize(0, _NAME + _ROLE + _BARS + _ENDS)

    def place_plots(self) -> None:
        problem = self._rows.problem
        columns = problem.data.source.table.columns
        last = self.logicalIndexAt(self.viewport().width())
        sections = range(max(self.logicalIndexAt(0), 1), (len(columns) if last < 0 else last) + 1)
        wanted = [each for each in sections if columns[each - 1].values is not None]
        for section in self.plots.keys() - wanted:
            self._spare.append(self.plots.pop(section))
            self._spare[-1].hide()
        for section in wanted:
            if section not in self.plots:
                self.plots[section] = self._spare.pop() if self._spare else Bars(self.viewport())
            plot, left = self.plots[section], self.sectionViewportPosition(section)
            plot.show_column(columns[section - 1], problem.selection.used, self.theme)
            width = self.sectionSize(section) - 2 * _INSET
            plot.setGeometry(left + _INSET, _NAME + _ROLE, width, _BARS)
            plot.show()
        self.viewport().update()

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        heading = self._rows.headerData(section, self.orientation(), Qt.ItemDataRole.DisplayRole)
        name, _, role = heading.rpartition("\n")
        painter.fillRect(rect, self.palette().window())
        painter.setPen(colour(self.theme.rule))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        painter.drawLine(rect.topLeft(), rect.bottomLeft())

        def write(text: str, top: int, height: int, pixels: int, align: _Align) -> None:
            area = QRect(rect.left() + 4, rect.top() + top, rect.width() - 8, height)
            painter.setFont(font(pixels))
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, align | _Align.AlignVCenter, text)

        painter.setPen(colour(self.theme.ink))
        write(name, 1, _NAME, 12, _Align.AlignHCenter)
        painter.setPen(colour(self.theme.muted))
        write(role, _NAME - 2, _ROLE, _SMALL_TYPE, _Align.AlignHCenter)
        if section in self.plots and (found := self.plots[section].histogram):
            top, ends = _NAME + _ROLE + _BARS, _ends(found)
            if found.low == found.high:
                write(ends[0], top, _ENDS, _SMALL_TYPE, _Align.AlignHCenter)
            elif sum(text_width(end, _SMALL_TYPE) for end in ends) < rect.width() - 12:
                write(ends[0], top, _ENDS, _SMALL_TYPE, _Align.AlignLeft)
                write(ends[1], top, _ENDS, _SMALL_TYPE, _Align.AlignRight)


def _ends(found: Histogram) -> tuple[str, str]:
    """The lowest and highest value, with enough digits to tell them apart."""
    pairs = [(readable(found.low, n), readable(found.high, n)) for n in (3, 6, 15)]
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
