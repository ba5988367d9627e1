"""Two columns against each other, in which rows are picked by a click or a dragged rectangle."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtWidgets import QGraphicsRectItem

from explorer.figures.style import Theme, colour, mix
from explorer.maths.arrays import Floats
from explorer.tables.table import Column
from explorer.window.table.axis import RIGHT_MARGIN, label_axis
from explorer.window.table.binning import (
    Cells,
    Mask,
    Range,
    drawable,
    neighbourhood_sums,
    padded_range,
    within,
)

_CELL = 2  # pixels
_REACH = 10  # pixels from a click to the point that it picks
_MOST_LARGE_MARKS = 600
_MOST_MARKS = 4000  # of one kind; more become a shaded image
_FEW = 6  # rows near one that stands apart
_REDRAW_MILLISECONDS = 40
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class PickingBox(pg.ViewBox):  # type: ignore[misc]
    """The left button picks, the wheel zooms, and the other buttons pan."""

    clicked = Signal(QPointF, bool)  # the second says whether to add to the rows picked before
    framed = Signal(QRectF, bool)

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.disableAutoRange()
        self.setLimits(minXRange=1e-9, minYRange=1e-9, maxXRange=1e3, maxYRange=1e3)
        self.band = QGraphicsRectItem(self)
        self.band.setZValue(1)
        self.band.hide()

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            self.clicked.emit(self.mapToView(event.pos()), bool(event.modifiers() & _ADDING))

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        event.accept()
        if event.button() != Qt.MouseButton.LeftButton or axis is not None:
            moved = self.mapToView(event.lastPos()) - self.mapToView(event.pos())
            self.translateBy(x=None if axis == 1 else moved.x(), y=None if axis == 0 else moved.y())
            return
        band = QRectF(event.buttonDownPos(), event.pos()).normalized() & self.rect()
        self.band.setRect(band)
        self.band.setVisible(not event.isFinish())
        if event.isFinish():
            corners = self.mapToView(band.bottomLeft()), self.mapToView(band.topRight())
            self.framed.emit(QRectF(*corners), bool(event.modifiers() & _ADDING))


class Points(pg.ScatterPlotItem):  # type: ignore[misc]
    def mouseClickEvent(self, event: Any) -> None:
        event.ignore()  # the box picks, among all rows and not only those that are drawn


class Marks:
    """One kind of row. Where there are many, a crowd is shaded and only stragglers are marked."""

    def __init__(self, box: PickingBox, symbol: str, size: int) -> None:
        self.shading = pg.ImageItem(axisOrder="col-major")
        self.points = Points(antialias=True)
        self._symbol, self._size = symbol, size
        box.addItem(self.shading)
        box.addItem(self.points)

    def draw(self, cells: Cells, among: Mask, x: Floats, y: Floats, ink: str, seen: QRectF) -> None:
        counts = cells.counts(among)
        marked = counts > 0
        crowded = counts.sum() > _MOST_MARKS
        if crowded:
            marked &= neighbourhood_sums(counts) <= _FEW
            image = np.empty((*counts.shape, 4), np.uint8)
            image[..., :3] = list(bytes.fromhex(ink[1:]))
            depth = np.log(np.maximum(counts, 1)) / np.log(max(counts.max(), 2))
            image[..., 3] = np.where(counts, 110 + 145 * depth, 0)
            self.shading.setImage(image, autoLevels=False)
            self.shading.setRect(seen)
        self.shading.setVisible(bool(crowded))
        rows = cells.one_each(among)[marked]
        size = self._size - 2 if counts.sum() > _MOST_LARGE_MARKS else self._size
        brush = colour(ink, 0.75)
        self.points.setData(x[rows], y[rows], symbol=self._symbol, size=size, pen=None, brush=brush)


class Scatter(pg.PlotWidget):  # type: ignore[misc]
    """Its coordinates run from 0 to 1 over the last fit, since Qt cannot map 10⁻²⁰ or 10²⁰."""

    picked = Signal(object, bool)  # a Mask, and whether it adds to the rows picked before
    drawn = Signal()

    def __init__(self, theme: Theme) -> None:
        pg.setConfigOption("mouseRateLimit", 0)  # or a quick drag is taken for a click
        box = PickingBox()
        super().__init__(viewBox=box, enableMenu=False)
        self.box, self._theme = box, theme
        self.setAccessibleName("Scatter plot")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard works through the grid
        self.setMinimumHeight(170)
        plot = self.getPlotItem()
        plot.hideButtons()
        plot.setContentsMargins(2, 8, RIGHT_MARGIN, 2)
        self.axes = plot.getAxis("bottom"), plot.getAxis("left")
        for axis in self.axes:
            axis.enableAutoSIPrefix(False)
        self.used_marks = Marks(box, "o", 6)
        self.unused_marks = Marks(box, "x", 9)
        self.picked_marks = Marks(box, "o", 9)
        self.picked_unused_marks = Marks(box, "x", 12)
        self._columns: tuple[Column, ...] = ()
        self._homes: list[Range] = []
        self._x = self._y = np.zeros(0)
        self._placed = self._used = self._picked = np.zeros(0, bool)
        self._cells: Cells | None = None
        self.shows_all = True
        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_MILLISECONDS)
        self._redraw.timeout.connect(self.draw)
        box.sigRangeChanged.connect(self._follow_view)
        box.sigResized.connect(self._follow_view)
        box.clicked.connect(self._pick_nearest)
        box.framed.connect(self._pick_within)

    @property
    def unplaced(self) -> int:
        """How many rows have no point, for lack of a value in either column."""
        return int((~self._placed).sum())

    def show_rows(self, across: Column, up: Column, used: Mask, theme: Theme) -> None:
        before, self._columns = self._columns, (across, up)
        self._used, self._theme = used, theme
        self.setBackground(theme.paper)
        self.box.band.setPen(pg.mkPen(theme.raw))
        self.box.band.setBrush(colour(theme.raw, 0.15))
        if len(self._picked) != len(used):
            self._picked = np.zeros(len(used), bool)
        if before == self._columns:
            self.draw()
            return
        self._placed = drawable(self._values[0]) & drawable(self._values[1])
        self.fit(everything=True)

    def show_picked(self, picked: Mask) -> None:
        self._picked = picked
        self.draw()

    def fit(self, everything: bool) -> None:
        """Zoom to every point, or to those of the rows in use."""
        among = self._placed if everything else self._placed & self._used
        self._homes = [padded_range(values[among]) for values in self._values]
        with np.errstate(over="ignore"):
            self._x, self._y = (
                (values - low) / (high - low)
                for values, (low, high) in zip(self._values, self._homes, strict=True)
            )
        self.box.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
        self._cells = None
        self.draw()

    def draw(self) -> None:
        if not self._columns:
            return
        box, theme = self.box, self._theme
        seen = box.viewRange()
        lengths = box.width(), box.height()
        for parts in zip(self.axes, self._columns, self._homes, seen, lengths, strict=True):
            label_axis(*parts, theme)
        if self._cells is None:
            shape = max(int(lengths[0] / _CELL), 1), max(int(lengths[1] / _CELL), 1)
            self._cells = Cells(self._x, self._y, seen[0], seen[1], shape)
            self._redraw.stop()
        for marks, among, ink in (
            (self.used_marks, self._used & ~self._picked, theme.blue),
            (self.unused_marks, ~self._used & ~self._picked, mix(theme.muted, theme.paper, 0.15)),
            (self.picked_marks, self._used & self._picked, theme.raw),
            (self.picked_unused_marks, ~self._used & self._picked, theme.ink),
        ):
            marks.draw(self._cells, among, self._x, self._y, ink, box.viewRect())
        self.shows_all = len(self._cells.rows) >= self._placed.sum()
        self.drawn.emit()

    @property
    def _values(self) -> list[Floats]:
        return [np.asarray(column.values) for column in self._columns]

    def _follow_view(self) -> None:
        """Until the redraw, the marks that are there move with the view."""
        self._cells = None
        if not self._redraw.isActive():
            self._redraw.start()

    def _pick_within(self, area: QRectF, adding: bool) -> None:
        across, up = (area.left(), area.right()), (area.top(), area.bottom())
        self.picked.emit(within(self._x, self._y, across, up), adding)

    def _pick_nearest(self, at: QPointF, adding: bool) -> None:
        """Rows with equal values share a point, and are picked together."""
        x, y, seen = self._x, self._y, self.box.viewRect()
        dx, dy = (
            _REACH * seen.width() / self.box.width(),
            _REACH * seen.height() / self.box.height(),
        )
        found = within(x, y, (at.x() - dx, at.x() + dx), (at.y() - dy, at.y() + dy))
        if len(rows := np.flatnonzero(found)):
            nearest = rows[np.hypot((x[rows] - at.x()) / dx, (y[rows] - at.y()) / dy).argmin()]
            across, up = self._values
            found = (across == across[nearest]) & (up == up[nearest])
        self.picked.emit(found, adding)
