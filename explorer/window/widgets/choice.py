"""A drop-down list that reports only what the user chose."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionComboBox

from explorer.window.widgets.basics import describe

_FLAGS = Qt.ItemDataRole.UserRole - 1  # the role in which an item keeps its flags


class Choice(QComboBox):
    def __init__(self, name: str, tip: str, chosen: Callable[[Any], object]) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=4)
        describe(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self._options: dict[Any, str] = {}
        self.activated.connect(lambda index: chosen(list(self._options)[index]))

    @property
    def value(self) -> Any:
        return list(self._options)[self.currentIndex()]

    def offer(self, options: Mapping[Any, str], current: Any) -> None:
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.clear()
            self.addItems(list(options.values()))
        self.setCurrentIndex(list(options).index(current) if current in options else -1)

    def rule_out(self, reasons: Mapping[Any, str | None]) -> None:
        """Disable the options that have a reason, which becomes their tooltip."""
        # Not by model().item(): PySide keeps that object after Qt frees it, and later crashes.
        usable = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        for row, key in enumerate(self._options):
            self.setItemData(row, 0 if reasons[key] else usable.value, _FLAGS)
            self.setItemData(row, reasons[key] or "", Qt.ItemDataRole.ToolTipRole)

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """A name that is too long ends in dots, and not in half a letter."""
        super().initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        elide = self.fontMetrics().elidedText
        option.currentText = elide(option.currentText, Qt.TextElideMode.ElideRight, room)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 520))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the sidebar must not change the scene
