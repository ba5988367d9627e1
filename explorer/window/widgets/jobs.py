"""Long work off the window's thread, one job at a time, with progress and cancel."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from explorer.errors import Cancelled, InputError
from explorer.memory import return_freed_memory
from explorer.progress import Progress, reporting_to
from explorer.window.widgets.banner import Banner


class _Job:
    def __init__(
        self, text: str, work: Callable[[Progress], Any], done: Callable[[Any], object]
    ) -> None:
        self.text, self._work, self.done, self.share = text, work, done, 0.0
        self.stopped = threading.Event()

    def run(self) -> Any:
        self._progress(0.0)
        with reporting_to(self._progress):
            return self._work(self._progress)

    def _progress(self, share: float) -> None:
        if self.stopped.is_set():
            raise Cancelled
        self.share = share


class Jobs(QObject):
    """A new job stops the one before it, whose result is then never delivered."""

    abandoned = Signal()  # by the user, or by an error
    failed = Signal(str)
    _progressed = Signal(str, float)
    _over = Signal()
    _ended = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        """If the parent is a banner, it shows the progress and any error."""
        super().__init__(parent)
        self._job: _Job | None = None
        self._pool = ThreadPoolExecutor(max_workers=1)
        self._timer = QTimer(self, interval=120)
        self._timer.timeout.connect(self._show_progress)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        if isinstance(parent, Banner):
            self.show_progress_in(parent)
            self.failed.connect(lambda message: parent.tell(message, error=True))

    @property
    def busy(self) -> bool:
        return self._job is not None

    def show_progress_in(self, banner: Banner) -> None:
        self._progressed.connect(lambda text, share: banner.show_progress(text, share, self.cancel))
        self._over.connect(banner.end_progress)

    def start(
        self, text: str, work: Callable[[Progress], Any], done: Callable[[Any], object]
    ) -> None:
        if self._job:
            self._job.stopped.set()
        self._job = job = _Job(text, work, done)
        if not self._timer.isActive():
            self._timer.start()
        self._pool.submit(job.run).add_done_callback(lambda future: self._ended.emit(job, future))

    def stop(self) -> None:
        if self._job:
            self._job.stopped.set()
            self._job = None
            self._timer.stop()
            self._over.emit()

    def cancel(self) -> None:
        if self._job:
            self.stop()
            self.abandoned.emit()

    def shut_down(self) -> None:
        self.stop()
        self._pool.shutdown()

    def _show_progress(self) -> None:
        if self._job:
            self._progressed.emit(self._job.text, self._job.share)

    def _deliver(self, job: _Job, future: "Future[Any]") -> None:
        if job is not self._job:
            return_freed_memory()
            return
        if future.exception():
            self.cancel()
        self.stop()
        try:
            job.done(future.result())
        except InputError as error:
            error.__traceback__ = None  # which would tie the work's rows to this frame, in a cycle
            self.failed.emit(str(error))
        return_freed_memory()
