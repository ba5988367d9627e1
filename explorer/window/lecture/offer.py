"""A line at the foot of the window that offers what a crash left, and blocks nothing."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QStatusBar

from explorer.window.widgets.basics import button, holder, label, row


def offer_recovery(window: QMainWindow, recover: QAction) -> None:
    bar = QStatusBar(sizeGripEnabled=False)
    now = button("&Bring them back", recover.toolTip(), recover.trigger, "strong")
    later = button("&Not now", "The Lecture menu has them too", bar.hide)
    news = label("There are unsaved slides from when the app last ended.")
    bar.addPermanentWidget(holder(row(news, now, later, None, margin=6)), 1)
    recover.triggered.connect(bar.hide)
    window.setStatusBar(bar)
