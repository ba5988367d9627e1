"""The playhead: an index into runs that are already finished."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from explorer.figures import pace
from explorer.window.session import Session

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)
_PAUSE_BEFORE_LOOPING = 1.0  # seconds


class Playback(QObject):
    moved = Signal()
    state_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._wanted: int | None = 0  # None holds the playhead at the end, wherever that moves
        self._seconds, self.glide = 0.0, 0.0  # glide: the share of the way to the next step
        self._until: int | None = None
        self._paced_for = 0
        self.speed, self.loop = 1.0, False
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.opened.connect(self.replay)

    @property
    def last(self) -> int:
        return self._session.result.steps

    @property
    def step(self) -> int:
        return self.last if self._wanted is None else min(self._wanted, self.last)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def play(self, until: int | None = None) -> None:
        if self.step == self.last:
            self._move(0)
        self._until, self._paced_for = until, -1
        self._clock.start()
        self._timer.start()
        self.state_changed.emit()

    def replay(self) -> None:
        self._move(0)
        self.play()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            if self.glide:
                self._move(self.step)
            self.state_changed.emit()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def seek(self, step: int) -> None:
        self.pause()
        self._move(step)

    def hold(self, step: int) -> None:
        """Like `seek`, for a run that may still be on its way and of another length."""
        self.pause()
        self._wanted = step
        self.moved.emit()

    def skip(self, steps: int) -> None:
        self.seek(self.step + steps)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.state_changed.emit()

    def change_speed(self, notches: int) -> None:
        self.set_speed(SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)])

    def set_loop(self, loop: bool) -> None:
        self.loop = loop
        self.state_changed.emit()

    def _move(self, step: int, glide: float = 0.0) -> None:
        before, self.glide = (self.step, self.glide), glide
        self._wanted = None if step >= max(self.last, 1) else max(step, 0)
        if (self.step, self.glide) != before:
            self.moved.emit()

    def _tick(self) -> None:
        if (
            self._session.waiting or self._session.result.cut_short
        ):  # the run to be played has not arrived
            self._clock.restart()
            return
        last = self.last
        if last != self._paced_for:  # a run of another length keeps another pace
            self._seconds, self._paced_for = pace.time_of(self.step, last), last
        self._seconds += self._clock.restart() / 1000 * self.speed
        end = last if self._until is None else min(self._until, last)
        self._move(*min(pace.position_at(self._seconds, last), (end, 0.0)))
        if self.step < end:
            return
        if not self.loop or self._until is not None:
            self.pause()
        elif self._seconds > pace.duration(last) + _PAUSE_BEFORE_LOOPING:
            self._seconds = 0.0
