"""Whether changes come as a drag, and how much time the hand leaves between them."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

_FRAME = 1 / 60  # seconds


class Motion:
    def __init__(self) -> None:
        self.dragging = False  # while an edit carries on the gesture of the edit before it
        self._gesture: object = None
        self._pauses: deque[float] = deque(maxlen=3)  # from a result to the drag's next move
        self._shown_at = 0.0

    @property
    def frames_to_spare(self) -> float:
        """The longest of the last pauses, so that two quick moves do not hurry a slow drag."""
        return max([_FRAME, *self._pauses]) / _FRAME

    @contextmanager
    def editing(self, gesture: object) -> Iterator[None]:
        self.dragging, self._gesture = gesture is not None and gesture is self._gesture, gesture
        if self.dragging:
            self._pauses.append(_idle_clock() - self._shown_at)
        else:
            self._pauses.clear()
        try:
            yield
        finally:
            self.dragging = False

    def note_result(self) -> None:
        self._shown_at = _idle_clock()


def _idle_clock() -> float:
    """It stands still while this thread works, so that slow painting is not taken for a pause."""
    return time.monotonic() - time.thread_time()
