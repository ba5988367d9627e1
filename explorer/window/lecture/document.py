"""The lecture as a file: opening, saving, and asking before work is lost."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from explorer.errors import InputError
from explorer.lecture.file import SUFFIX, save_lecture
from explorer.lecture.slides import Lecture
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.recovery import Recovery
from explorer.window.preferences import Preferences
from explorer.window.widgets.banner import Banner

_Answer = QMessageBox.StandardButton
_PAUSE_IN_TYPING = 300  # milliseconds


class Document(QObject):
    changed = Signal()

    def __init__(
        self, window: QWidget, deck: Deck, preferences: Preferences, banner: Banner
    ) -> None:
        super().__init__(window)
        self._window, self._deck, self._preferences, self._banner = (
            window,
            deck,
            preferences,
            banner,
        )
        self.path: Path | None = None
        self.lesson = ""  # the name of the built-in lesson that is open
        self._saved = deck.lecture
        self._recovery = Recovery(preferences.folder / "recovery")
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_IN_TYPING)
        self._timer.timeout.connect(self.keep_for_recovery)
        deck.edited.connect(self._timer.start)
        deck.edited.connect(self.changed)

    @property
    def unsaved(self) -> bool:
        return self._deck.lecture != self._saved

    @property
    def name(self) -> str:
        untitled = "Untitled lecture" if self._deck.lecture.slides else ""
        return self.path.name if self.path else self.lesson or untitled

    def open(self, lecture: Lecture, path: Path | None = None, lesson: str = "") -> None:
        saved_before = self._saved
        if self.may_close():
            if path and path == self.path and self._saved is not saved_before:
                return  # the question has just saved over the file that was read
            self.path, self.lesson, self._saved = path, lesson, lecture
            self._deck.open(lecture)
            if path:
                self._preferences.add_recent_file(path)
                self.recover(path)

    def recover(self, of: Path | None = None) -> None:
        """Bring back what a crash left unsaved: of any lecture, or of the one just opened."""
        if found := self._recovery.adopt_orphan(of):
            lecture, self.path = found
            if of:  # as a change, so that the saved version is one Undo away
                self._deck.change("recovery", lecture, 0)
            else:
                self._deck.open(lecture)
            undo = " Undo returns to the saved version." * bool(of)
            self._banner.tell(f"The unsaved changes to “{self.name}” are back.{undo}")

    def save(self) -> bool:
        return self._write(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        dialog = QFileDialog(self._window, "Save the lecture", "", f"Lectures (*{SUFFIX})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        dialog.selectFile(str(self.path or f"lecture{SUFFIX}"))
        names = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        return bool(names) and self._write(Path(names[0]))

    def may_close(self) -> bool:
        """Ask about unsaved work. False if the user would rather stay."""
        if not self.unsaved:
            return True
        answers = _Answer.Save | _Answer.Discard | _Answer.Cancel
        text = f"Save the changes to “{self.name}”?"
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Unsaved lecture", text, answers, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(_Answer.Save)
        answer = box.exec()
        box.deleteLater()
        return self.save() if answer == _Answer.Save else answer == _Answer.Discard

    def keep_for_recovery(self) -> None:
        try:
            if self.unsaved:
                self._recovery.keep(self._deck.lecture, self.path)
            else:
                self._recovery.discard()
        except (InputError, OSError) as error:
            self._banner.tell(f"No recovery copy could be kept, so save often. {error}", error=True)

    def shut_down(self) -> None:
        self._timer.stop()
        self._saved = self._deck.lecture
        self._recovery.discard()

    def _write(self, path: Path) -> bool:
        try:
            save_lecture(self._deck.lecture, path)
        except InputError as error:
            self._banner.tell(str(error), error=True)
            return False
        self.path, self.lesson, self._saved = path.resolve(), "", self._deck.lecture
        self._preferences.add_recent_file(path)
        self._recovery.discard()
        self.changed.emit()
        return True
