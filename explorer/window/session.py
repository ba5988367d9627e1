"""The one place where the Scene changes: with undo, the morph, and slow work in the background."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import (
    QAbstractAnimation,
    QEasingCurve,
    QObject,
    QTimer,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import QUndoStack

from explorer.errors import Cancelled, InputError
from explorer.progress import Progress, reporting_to
from explorer.scene.resolve.pipeline import draft, resolve
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.window.undo import Change
from explorer.window.widgets.jobs import Jobs
from explorer.window.widgets.motion import Motion

MORPH_MILLISECONDS = 1200
PATIENCE = 0.1  # seconds of work on the window's thread before it moves to the background
_SHARE_IN_MOTION = 0.04  # of that, for each frame to spare: a quarter of the frame
_STILL_MILLISECONDS = 150  # without a change, after which a draft gives way to the whole result
_UNDO_DEPTH = 200
_LEAST_COMPARED = 0.001

Edit = Callable[[Scene], Scene]


class Session(QObject):
    """`scene` is what the user has asked for; `result` is what is in sight, even mid-morph."""

    edited = Signal()  # `scene` is another; its result may take a while
    changed = Signal()  # `result` is another, or the controls must show it again
    settled = Signal()  # likewise, but not for each frame of a drag or the morph: once after them
    opened = Signal()  # a new subject has arrived
    failed = Signal(str)
    waiting_changed = Signal()

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.scene = scene
        self.result: Result = resolve(scene)
        self._whole = self.result  # the last that was no draft
        self._motion = Motion()
        self.moving = False  # `result` is a frame within a drag or the morph
        self._settled_at = scene
        self.changed.connect(self._settle)
        self._drafting = False  # a frame of the present motion had no time for the whole
        self._still = QTimer(self, singleShot=True, interval=_STILL_MILLISECONDS)
        self._still.timeout.connect(self._show_whole)
        self.history = QUndoStack(self)
        self.history.setUndoLimit(_UNDO_DEPTH)
        self.jobs = Jobs(self)
        self.jobs.abandoned.connect(self._give_up)
        self.jobs.failed.connect(self.failed)
        self.concealed = self._waited = False
        self._slow: Scene | None = None  # known to take longer than PATIENCE
        self._queued: list[tuple[str, Edit, object]] = []  # the first is running in the background
        self._unshown: list[Scene] = []  # asked for by edits since the last result
        self._when_whole: Callable[[], object] | None = None
        self._morph = QVariantAnimation(self)
        self._morph.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._morph.valueChanged.connect(self._show_partway)
        self._morph.finished.connect(lambda: self._show(self.scene))

    @property
    def morphing(self) -> bool:
        return self._morph.state() == QAbstractAnimation.State.Running

    @property
    def waiting(self) -> bool:
        """Whether `result` is out of date, and the new one is being computed."""
        return self.jobs.busy

    def change(self, label: str, gesture: object = None, **fields: Any) -> bool:
        return self.edit(label, lambda scene: replace(scene, **fields), gesture)

    def edit(self, label: str, change: Edit, gesture: object = None) -> bool:
        """Apply a change, or report why not, keep what there was and return False.

        Changes that carry the same gesture, such as one drag, are undone together. A slow change
        runs in the background, and later ones wait their turn; so `change` must touch no widget.
        """
        if self._queued:
            self._queued.append((label, change, gesture))
            return True
        with self._motion.editing(gesture):
            return self._apply(label, change, gesture)

    def _apply(self, label: str, change: Edit, gesture: object) -> bool:
        try:
            with reporting_to(impatient()):
                scene = change(self.scene)
            self._quickly(scene)
        except InputError as error:
            self.refuse(str(error))
            return False
        except Cancelled:
            self._queued.append((label, change, gesture))
            self._in_background(partial(change, self.scene), self._apply_queued)
            return True
        if scene == self.scene:
            self.edited.emit()
            self.changed.emit()
        else:
            self._unshown.append(scene)
            self.history.push(Change(label, self.go_to, self.scene, scene, gesture))
        return True

    def refuse(self, reason: str) -> None:
        self.changed.emit()  # so that the controls go back to the truth
        self.failed.emit(reason)

    def open(self, scene: Scene) -> None:
        if self._queued:  # they were meant for the scene that this one replaces
            self.go_to(self.scene)
        if self.edit(f"open {scene.title}", lambda _: scene):
            self.opened.emit()

    def go_to(self, scene: Scene, gesture: object = None) -> None:
        """Show a scene without recording it; for the commands on the undo stack."""
        before, shown, self.scene = self.scene, self.result.scene, scene
        self._queued = []
        self.edited.emit()
        if self.morphing and scene.amount == before.amount and scene.same_cost(shown):
            self._show_partway(shown.amount)
            return
        self._morph.stop()
        at_once = gesture is not None or self.waiting
        if at_once or scene.amount == shown.amount or not scene.same_cost(shown):
            self._show(scene)
            return
        self._morph.setDuration(round(MORPH_MILLISECONDS * abs(scene.amount - shown.amount)))
        self._morph.setStartValue(float(shown.amount))
        self._morph.setEndValue(float(scene.amount))
        self._morph.start()
        self._show_partway(shown.amount)

    def when_whole(self, act: Callable[[], object]) -> None:
        """Act now or, if the result is old or a draft, once the whole one is in sight."""
        if self.waiting or self.result.draft_after:
            self._when_whole = act
        else:
            act()

    def conceal(self, concealed: bool) -> None:
        """While a slide asks what will happen, no control may give it away."""
        if concealed != self.concealed:
            self.concealed = concealed
            self.changed.emit()

    def shut_down(self) -> None:
        self._morph.stop()
        self._still.stop()
        self.jobs.shut_down()

    def _quickly(self, scene: Scene) -> Result | None:
        """The result, unless it takes too long to wait for. In motion, a draft may stand in."""
        moving = self._motion.dragging or self.morphing
        if scene == self._slow and not moving:
            return None
        if moving and not self._drafting:
            frames = 1.0 if self.waiting else self._motion.frames_to_spare
            with suppress(Cancelled), reporting_to(impatient(min(frames * _SHARE_IN_MOTION, 1))):
                return resolve(scene)
            self._drafting = True
        try:
            with reporting_to(impatient()):
                return draft(scene, self._whole) if moving else resolve(scene)
        except Cancelled:
            self._slow = scene
            return None

    def _show_partway(self, amount: float) -> None:
        if self.morphing:
            method = self.scene.method if self.scene.amount else self.result.scene.method
            least = _LEAST_COMPARED if self.scene.compare else 0.0  # never raw beside raw
            self._show(replace(self.scene, method=method, amount=min(max(amount, least), 1.0)))

    def _show_whole(self) -> None:
        if not (self.morphing or self.waiting):
            self._show(self.scene)

    def _show(self, scene: Scene) -> None:
        try:
            result = self._quickly(scene)
        except InputError as error:  # only a slide from a file can get this far
            self._give_up()
            self.failed.emit(str(error))
            return
        if result:
            self._deliver(result)
        else:
            self._in_background(partial(resolve, self.scene), self._receive)

    def _in_background(self, work: Callable[[], object], done: Callable[[Any], None]) -> None:
        """`done` gets what `work` returns, or the InputError that it raises."""

        def outcome(_: Progress) -> object:
            try:
                return work()
            except InputError as error:
                return InputError(str(error))  # without the traceback, which holds the rows

        self._morph.stop()  # frames that slow would be no animation
        self.jobs.start("Computing…", outcome, done)
        self._waited = True
        self.waiting_changed.emit()

    def _apply_queued(self, outcome: Scene | InputError) -> None:
        ((label, _, gesture), *later), self._queued = self._queued, []
        self._show(self.scene)  # the change took the place of any work on this result
        if isinstance(outcome, Scene):
            self.edit(label, lambda _: outcome, gesture)
        for each in later:
            self.edit(*each)
        if isinstance(outcome, InputError):
            self.refuse(str(outcome))

    def _receive(self, outcome: Result | InputError) -> None:
        if isinstance(outcome, Result):
            self._deliver(outcome)
            return
        self.result = self._whole
        if self._drop_unshown_edit():
            self._show(self.scene)
        else:
            self._give_up()
        self.failed.emit(str(outcome))

    def _deliver(self, result: Result) -> None:
        self.jobs.stop()
        self.result = result
        self._motion.note_result()
        self.moving = self._motion.dragging or (self.morphing and self.scene is self._settled_at)
        if result.draft_after or self.moving:
            self._still.start()
        else:
            self._still.stop()
        if not result.draft_after:
            self._whole, self._drafting, self._slow, self._unshown = result, False, None, []
        self.changed.emit()
        if self._waited:
            self._waited = False
            self.waiting_changed.emit()
        if act := self._when_whole:
            self._when_whole = None
            self.when_whole(act)

    def _settle(self) -> None:
        if not self.moving:
            self._settled_at = self.scene
            self.settled.emit()

    def _give_up(self) -> None:
        """Return to the last whole result that was in sight."""
        self._morph.stop()
        self.result, self._when_whole = self._whole, None
        while self._drop_unshown_edit():
            pass
        self.scene, self._queued = self.result.scene, []
        self._deliver(self.result)

    def _drop_unshown_edit(self) -> bool:
        """Take the last edit out of the undo history, if its result never came into sight."""
        last = self.history.command(self.history.index() - 1)
        if not isinstance(last, Change) or last.new not in self._unshown:
            return False
        self._unshown.remove(last.new)
        if last.old == self.result.scene or last.old in self._unshown:
            self.scene = last.old
            last.setObsolete(True)
            self.history.undo()  # which only deletes an obsolete command
        else:  # a drag, of which the first part was shown
            self.scene = last.new = self.result.scene
        return True


def impatient(share: float = 1.0) -> Progress:
    """A progress listener that gives up on work that is too slow for the window's thread."""
    deadline = time.monotonic() + share * PATIENCE

    def check(done: float) -> None:
        if time.monotonic() > deadline:
            raise Cancelled

    return check
