"""What all the sidebar's boxes share."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from explorer.scene.resolve.result import Result
from explorer.window.preferences import Preferences
from explorer.window.session import Session


class Box(QWidget):
    """Shows the session's result whenever that changes, unless it is out of sight."""

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self.session, self.preferences = session, preferences
        session.changed.connect(self._refresh)
        preferences.changed.connect(self._refresh)

    def show_result(self, result: Result) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.show_result(self.session.result)

    def _refresh(self) -> None:
        if self.isVisible() and not self.session.waiting:
            self.show_result(self.session.result)
