"""Long work off the window's thread, one job at a time, with progress and cancel."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.errors import Cancelled, InputError
from explorer.progress import Progress
from explorer.window.widgets.banner import Banner


class _Job:
    def __init__(self, text: str, done: Callable[[Any], object]) -> None:
        self.text, self.done, self.share = text, done, 0.0
        self.cancelled = threading.Event()

    def progress(self, share: float) -> None:
        if self.cancelled.is_set():
            raise Cancelled
        self.share = share


class Jobs(QObject):
    """A new job cancels the one before it, whose result is then never delivered."""

    _ended = Signal(object, object)

    def __init__(self, banner: Banner) -> None:
        super().__init__(banner)
        self._banner = banner
        self._job: _Job | None = None
        self._pool = ThreadPoolExecutor(max_workers=1)
        self._timer = QTimer(self, interval=120)
        self._timer.timeout.connect(self._show_progress)
        self._ended.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self, text: str, work: Callable[[Progress], Any], done: Callable[[Any], object]
    ) -> None:
        self.cancel()
        self._job = job = _Job(text, done)
        self._timer.start()
        future = self._pool.submit(work, job.progress)
        future.add_done_callback(lambda future: self._ended.emit(job, future))

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled.set()
            self._end()

    def shut_down(self) -> None:
        self.cancel()
        self._pool.shutdown()

    def _show_progress(self) -> None:
        if self._job:
            self._banner.show_progress(self._job.text, self._job.share, self.cancel)

    def _end(self) -> None:
        self._job = None
        self._timer.stop()
        self._banner.end_progress()

    def _deliver(self, job: _Job, future: "Future[Any]") -> None:
        if job is self._job:
            self._end()
            try:
                job.done(future.result())
            except InputError as error:
                self._banner.tell(str(error), error=True)
