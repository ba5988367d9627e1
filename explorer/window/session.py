"""The one place where the Scene changes: with undo, and with the morph between scalings."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractAnimation, QEasingCurve, QObject, QVariantAnimation, Signal
from PySide6.QtGui import QUndoStack

from explorer.errors import InputError
from explorer.scene.result import Result, resolve
from explorer.scene.scene import Scene
from explorer.window.undo import Change

MORPH_MILLISECONDS = 1200
_UNDO_DEPTH = 200


class Session(QObject):
    """`scene` is what the user has asked for; `result` is what is in sight, even mid-morph."""

    changed = Signal()
    opened = Signal()  # new data has arrived
    failed = Signal(str)

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.scene = scene
        self.result: Result = resolve(scene)
        self.history = QUndoStack(self)
        self.history.setUndoLimit(_UNDO_DEPTH)
        self._morph = QVariantAnimation(self)
        self._morph.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._morph.valueChanged.connect(self._show_partway)
        self._morph.finished.connect(lambda: self._show(self.scene))

    @property
    def morphing(self) -> bool:
        return self._morph.state() == QAbstractAnimation.State.Running

    def change(self, label: str, gesture: object = None, **fields: Any) -> bool:
        return self.edit(label, lambda scene: replace(scene, **fields), gesture)

    def edit(self, label: str, change: Callable[[Scene], Scene], gesture: object = None) -> bool:
        """Apply a change, or report why not and keep what there was.

        Changes that carry the same gesture, such as one drag, are undone together.
        """
        try:
            scene = change(self.scene)
            resolve(scene)
        except InputError as error:
            self.changed.emit()  # so that the controls go back to the truth
            self.failed.emit(str(error))
            return False
        if scene == self.scene:
            self.changed.emit()
        else:
            self.history.push(Change(label, self.go_to, self.scene, scene, gesture))
        return True

    def open(self, scene: Scene) -> None:
        if self.edit(f"open {scene.data.source.title}", lambda _: scene):
            self.opened.emit()

    def go_to(self, scene: Scene, gesture: object = None) -> None:
        """Show a scene without recording it; for the commands on the undo stack."""
        before, shown, self.scene = self.scene, self.result.scene, scene
        if scene.amount == before.amount and scene.data == shown.data and self.morphing:
            self._show_partway(shown.amount)
            return
        self._morph.stop()
        if scene.amount == shown.amount or scene.data != shown.data or gesture is not None:
            self._show(scene)
            return
        self._morph.setDuration(round(MORPH_MILLISECONDS * abs(scene.amount - shown.amount)))
        self._morph.setStartValue(float(shown.amount))
        self._morph.setEndValue(float(scene.amount))
        self._morph.start()
        self._show_partway(shown.amount)

    def _show_partway(self, amount: float) -> None:
        if self.morphing:
            method = self.scene.method if self.scene.amount else self.result.scene.method
            self._show(replace(self.scene, method=method, amount=min(max(amount, 0.0), 1.0)))

    def _show(self, scene: Scene) -> None:
        self.result = resolve(scene)
        self.changed.emit()
