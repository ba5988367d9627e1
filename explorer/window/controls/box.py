"""What all the sidebar's boxes share."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from explorer.scene.resolve.result import Result
from explorer.window.preferences import Preferences
from explorer.window.session import Session


class Box(QWidget):
    """Shows the session's result whenever that changes, unless it is out of sight."""

    follows_motion = True  # False if it can wait for the end of a drag or the morph

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self.session, self.preferences = session, preferences
        (session.changed if self.follows_motion else session.settled).connect(self._refresh)
        preferences.changed.connect(self._refresh)

    def show_result(self, result: Result) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.show_result(self.session.result)

    def _refresh(self) -> None:
        if self.isVisible() and not self.session.waiting:
            self.show_result(self.session.result)
