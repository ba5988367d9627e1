"""A message or a progress bar that floats over a widget, so that nothing moves to make room."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from explorer.window.widgets.basics import button, column, label, row

_WIDEST, _NARROWEST = 620, 280
_ERROR_SECONDS = 3  # for which no progress bar may replace an error


class Banner(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self.button = button("OK", "Close this message", self._dismiss)
        self._cancel: Callable[[], object] | None = None
        self._opened_at, self._low = 0.0, False
        self._layout = layout = row(
            column(self.message, self._bar), self.button, spacing=14, margin=12
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        parent.installEventFilter(self)
        self.hide()

    def tell(self, text: str, error: bool = False) -> None:
        """An error stays until it is closed or the next change; other news fades once read."""
        self._open(text, error, None)
        if not error:
            self._timer.start(2000 + 55 * len(text))

    def keep_low(self, low: bool) -> None:
        """Float at the foot of the widget, and not at its top right."""
        if low != self._low:
            self._low = low
            self._place()

    def clear_error(self) -> None:
        if self.isVisible() and self.property("error"):
            self.hide()

    def show_progress(self, text: str, share: float, cancel: Callable[[], object]) -> None:
        fresh = time.monotonic() - self._opened_at < _ERROR_SECONDS
        if self.isVisible() and self.property("error") and fresh:
            return
        if not self.isVisible() or text != self.message.text():
            self._open(text, False, cancel)
        self._bar.setValue(round(share * 1000))

    def end_progress(self) -> None:
        if self._cancel:
            self._cancel = None
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _open(self, text: str, error: bool, cancel: Callable[[], object] | None) -> None:
        self._timer.stop()
        self._cancel, self._opened_at = cancel, time.monotonic()
        self.message.setText(text)
        self._bar.setVisible(cancel is not None)
        self.button.setText("Cancel" if cancel else "OK")
        self.setProperty("error", error)
        self.style().polish(self)
        self.show()
        self._place()
        self.raise_()

    def _dismiss(self) -> None:
        if self._cancel:
            self._cancel()
        self.hide()

    def _place(self) -> None:
        parent = self.parentWidget()
        assert parent is not None
        self._layout.activate()  # or the height is still that of the last message
        # At the top right, under the headings, a falling cost leaves room.
        width = _WIDEST if self._low else max(round(0.27 * parent.width()), _NARROWEST)
        width = min(parent.width() - 24, width)
        height = self.heightForWidth(width)
        if self._low:
            self.setGeometry(
                (parent.width() - width) // 2, parent.height() - height - 8, width, height
            )
        else:
            self.setGeometry(parent.width() - width - 12, parent.height() // 10, width, height)
