"""A pyqtgraph axis with the ticks and type of the rest of the app."""

from html import escape

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from explorer.figures.paint.fonts import font, text_width
from explorer.figures.style import Theme
from explorer.figures.ticks import Ticks, linear_ticks
from explorer.tables.table import Column
from explorer.window.table.binning import Range

RIGHT_MARGIN = 18  # pixels into which the last label may reach
_TYPE = 12  # pixels
_LONGEST_WORD = 70  # pixels


def label_axis(
    axis: pg.AxisItem, column: Column, home: Range, seen: Range, length: float, theme: Theme
) -> None:
    """The plot's coordinates run from 0 to 1 over `home`; `seen` is the part of them in sight."""
    upright, span = axis.orientation == "left", home[1] - home[0]
    low, high = (home[0] + share * span for share in seen)
    pixels = length / (seen[1] - seen[0])  # for the whole of `home`
    if column.coding:
        ticks = Ticks([0, 1], [_elided(word, _LONGEST_WORD) for word in column.coding])
    else:
        ticks = linear_ticks(low, high, length / (32 if upright else 55))
        if not upright and (room := _widest(ticks) + 12) > 55:
            ticks = linear_ticks(low, high, length / room)
    marks = [
        ((value - home[0]) / span, text)
        for value, text in zip(ticks.values, ticks.labels, strict=True)
        if upright or text_width(text, _TYPE) / 2 < (high - value) / span * pixels + RIGHT_MARGIN
    ]
    axis.setTicks([marks])
    axis.setStyle(tickFont=font(_TYPE), tickLength=4, hideOverlappingLabels=False)
    axis.setPen(theme.rule)
    axis.setTextPen(theme.muted)
    origin = f" above {ticks.origin}" if ticks.origin else ""
    name = _elided(column.name, length - text_width(origin, _TYPE)) + origin
    axis.setLabel(escape(name), **{"color": theme.ink, "font-size": f"{_TYPE}px"})  # it is HTML
    if upright:
        # In steps, so that the plot seldom shifts while it is zoomed.
        axis.setWidth(28 + 16 * (_widest(ticks) // 16 + 1))
    else:
        axis.setHeight(40)
    axis.resizeEvent()  # which centres the new name


def _widest(ticks: Ticks) -> float:
    return max((text_width(text, _TYPE) for text in ticks.labels), default=0)


def _elided(text: str, width: float) -> str:
    return QFontMetrics(font(_TYPE)).elidedText(text, Qt.TextElideMode.ElideRight, int(width))
