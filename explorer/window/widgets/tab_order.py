"""Tab goes through controls as they lie on the screen, whenever each was built."""

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

_LINE = 16  # pixels within which controls count as one row


class TabOrder(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        # A field gives up the focus on Enter, and Tab goes on from it.
        self._last: QWidget | None = None
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._remember)

    def move(self, areas: list[QWidget], forward: bool) -> bool:
        order = [control for area in areas for control in _controls(area)]
        if not order:
            return False
        place = order.index(self._last) if self._last in order else -int(forward)
        reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        control = order[(place + (1 if forward else -1)) % len(order)]
        control.setFocus(reason)
        for area in areas:
            if isinstance(area, QScrollArea) and area.isAncestorOf(control):
                area.ensureWidgetVisible(control)
        return True

    def _remember(self, old: QWidget | None, new: QWidget | None) -> None:
        self._last = new or self._last


def _controls(area: QWidget) -> list[QWidget]:
    """Row by row. An area that is read column by column lists those in `tab_groups`."""
    if groups := getattr(area, "tab_groups", None):
        return [control for group in groups for control in _controls(group)]
    found = [
        each
        for each in (area, *area.findChildren(QWidget))
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and each.isVisible()
        and each.isEnabled()
        and each.focusProxy() is None
    ]
    middles = {each: each.mapToGlobal(QPoint(0, each.height() // 2)) for each in found}
    rows: list[list[QWidget]] = []
    for each in sorted(found, key=lambda each: middles[each].y()):
        if not rows or middles[each].y() - middles[rows[-1][0]].y() > _LINE:
            rows.append([])
        rows[-1].append(each)
    return [each for row in rows for each in sorted(row, key=lambda each: middles[each].x())]
