"""The one place where the Scene changes: with undo, the morph, and slow work in the background."""

import time
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractAnimation, QEasingCurve, QObject, QVariantAnimation, Signal
from PySide6.QtGui import QUndoStack

from explorer.errors import Cancelled, InputError
from explorer.progress import Progress, reporting_to
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.window.undo import Change
from explorer.window.widgets.jobs import Jobs

MORPH_MILLISECONDS = 1200
PATIENCE = 0.1  # seconds of work on the window's thread before it moves to the background
_UNDO_DEPTH = 200


class Session(QObject):
    """`scene` is what the user has asked for; `result` is what is in sight, even mid-morph."""

    changed = Signal()
    opened = Signal()  # a new subject has arrived
    failed = Signal(str)
    waiting_changed = Signal()

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.scene = scene
        self.result: Result = resolve(scene)
        self.history = QUndoStack(self)
        self.history.setUndoLimit(_UNDO_DEPTH)
        self.jobs = Jobs(self)
        self.jobs.abandoned.connect(self._give_up)
        self.jobs.failed.connect(self.failed)
        self.concealed = False
        self._slow: Scene | None = None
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

    def edit(self, label: str, change: Callable[[Scene], Scene], gesture: object = None) -> bool:
        """Apply a change, or report why not and keep what there was.

        Changes that carry the same gesture, such as one drag, are undone together.
        """
        try:
            with reporting_to(impatient()):
                scene = change(self.scene)
            self._quickly(scene)
        except InputError as error:
            self.changed.emit()  # so that the controls go back to the truth
            self.failed.emit(str(error))
            return False
        except Cancelled:  # the change itself needs a result that is still on its way
            return False
        if scene == self.scene:
            self.changed.emit()
        else:
            self.history.push(Change(label, self.go_to, self.scene, scene, gesture))
        return True

    def open(self, scene: Scene) -> None:
        if self.edit(f"open {scene.title}", lambda _: scene):
            self.opened.emit()

    def go_to(self, scene: Scene, gesture: object = None) -> None:
        """Show a scene without recording it; for the commands on the undo stack."""
        before, shown, self.scene = self.scene, self.result.scene, scene
        if self.morphing and scene.amount == before.amount and scene.same_cost(shown):
            self._show_partway(shown.amount)
            return
        self._morph.stop()
        at_once = gesture is not None or self.waiting or scene == self._slow
        if at_once or scene.amount == shown.amount or not scene.same_cost(shown):
            self._show(scene)
            return
        self._morph.setDuration(round(MORPH_MILLISECONDS * abs(scene.amount - shown.amount)))
        self._morph.setStartValue(float(shown.amount))
        self._morph.setEndValue(float(scene.amount))
        self._morph.start()
        self._show_partway(shown.amount)

    def conceal(self, concealed: bool) -> None:
        """While a slide asks what will happen, no control may give it away."""
        if concealed != self.concealed:
            self.concealed = concealed
            self.changed.emit()

    def shut_down(self) -> None:
        self._morph.stop()
        self.jobs.shut_down()

    def _quickly(self, scene: Scene) -> Result | None:
        """The result, unless it takes too long to wait for."""
        if scene == self._slow:
            return None
        try:
            with reporting_to(impatient()):
                return resolve(scene)
        except Cancelled:
            self._slow = scene
            return None

    def _show_partway(self, amount: float) -> None:
        if self.morphing:
            method = self.scene.method if self.scene.amount else self.result.scene.method
            self._show(replace(self.scene, method=method, amount=min(max(amount, 0.0), 1.0)))

    def _show(self, scene: Scene) -> None:
        try:
            result = self._quickly(scene)
        except InputError as error:  # only a slide from a file can get this far
            self._give_up()
            self.failed.emit(str(error))
            return
        if result:
            self._deliver(result)
            return
        self._morph.stop()  # frames that slow would be no animation
        wanted = self.scene
        self.jobs.start("Computing…", lambda _: resolve(wanted), self._deliver)
        self.waiting_changed.emit()

    def _deliver(self, result: Result) -> None:
        waited, self._slow = self._slow is not None, None
        self.jobs.stop()
        self.result = result
        self.changed.emit()
        if waited:
            self.waiting_changed.emit()

    def _give_up(self) -> None:
        """Return to what is in sight."""
        self._morph.stop()
        self.scene = self.result.scene
        self._deliver(self.result)


def impatient() -> Progress:
    """A progress listener that gives up on work that is too slow for the window's thread."""
    deadline = time.monotonic() + PATIENCE

    def check(share: float) -> None:
        if time.monotonic() > deadline:
            raise Cancelled

    return check
