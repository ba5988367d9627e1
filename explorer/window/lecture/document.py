"""The lecture as a file: opening, saving, and asking before work is lost."""

import hashlib
import stat
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from explorer.errors import InputError
from explorer.lecture import course
from explorer.lecture.file import SUFFIX, is_lecture, save_lecture
from explorer.lecture.slides import Lecture
from explorer.tables.phrases import listed, quoted
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.loose_edits import LooseEdits
from explorer.window.lecture.recovery import Recovery
from explorer.window.preferences import Preferences
from explorer.window.widgets.banner import Banner

_Answer = QMessageBox.StandardButton
_RECOVERY_DELAY = 300  # milliseconds from a change to its copy, however many changes follow


class Document(QObject):
    changed = Signal()

    def __init__(
        self, window: QWidget, deck: Deck, preferences: Preferences, banner: Banner
    ) -> None:
        super().__init__(window)
        self._window, self._deck = window, deck
        self._preferences, self._banner = preferences, banner
        self.path: Path | None = None
        self.lesson = ""  # the name of the built-in lesson that is open
        self._title = ""  # of that lesson, or of the copy for students that is open
        self._saved = deck.lecture
        self._digest = ""  # of the file, when this window last read or wrote it
        self._interrupted = False
        self._loose_edits = LooseEdits(deck)
        self._recovery = Recovery(preferences.folder / "recovery")
        self._timer = QTimer(self, singleShot=True, interval=_RECOVERY_DELAY)
        self._timer.timeout.connect(self.keep_for_recovery)
        for signal in (deck.edited, self._loose_edits.changed):
            signal.connect(self._keep_soon)
        deck.edited.connect(self.changed)

    @property
    def unsaved(self) -> bool:
        return self._deck.lecture != self._saved

    @property
    def name(self) -> str:
        untitled = "Untitled lecture" if self._deck.lecture.slides else ""
        return self.path.name if self.path else self._title or untitled

    def open(self, lecture: Lecture, path: Path | None = None, lesson: str = "") -> None:
        saved_before, digest = self._saved, _digest_of(path)
        if not self._may_replace():
            return
        if path and path == self.path and self._saved is not saved_before:
            return  # the question has just saved over the file that was read
        if path:
            self._preferences.add_recent_file(path)
        title = course.title(lesson) if lesson else ""
        if lecture.for_students:  # whatever a student makes of it is a new lecture
            lecture = replace(lecture, for_students=False)
            path, title = None, path.name if path else "Lesson"
        self.path, self._saved, self._digest = path, lecture, digest
        self.lesson, self._title = lesson, title
        self._loose_edits.settle(lecture)
        self._deck.open(lecture, as_lesson=bool(title))
        if path:
            self.recover(path)

    @property
    def can_recover(self) -> bool:
        return self._recovery.has_orphan()

    def recover(self, of: Path | None = None) -> None:
        """Bring back what a crash left unsaved: of any lecture, or of the one just opened."""
        if of is None and not (self.can_recover and self._may_replace()):
            return
        orphan = self._recovery.adopt_orphan(of)
        if orphan is None:
            if of is None:
                self._banner.tell("Unsaved slides are kept, but this version cannot read them.")
            return
        if of is None:
            self.path, self._saved = None, Lecture()
            self.lesson = self._title = ""
        lecture, origin, digest = orphan
        if origin and _digest_of(origin) not in ("", digest):
            self._recover_apart(lecture, origin)
            return
        self.path, self._digest = origin, digest
        if of:  # as a change, so that the saved version is one Undo away
            self._deck.change("recovery", lecture, 0)
        else:
            self._deck.open(lecture)
        undo = " Undo returns to the saved version." if of else ""
        self._banner.tell(f"The unsaved changes to “{self.name}” are back.{undo}")

    def save(self) -> bool:
        return self._write(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        path = self._ask_for_path("Save the lecture", self.path or Path(f"lecture{SUFFIX}"))
        return path is not None and self._write(path)

    def save_for_students(self) -> None:
        own = self.path or Path(f"lecture{SUFFIX}")
        path = self._ask_for_path("Save a copy for students", own.with_stem(f"{own.stem} students"))
        if path is None:
            return
        copy = self._deck.lecture.copy_for_students()
        try:
            copy.check()
            save_lecture(copy, path, keep=[self.path] if self.path else [])
        except InputError as error:
            self._refuse(error)
        else:
            self._banner.tell(
                f"“{path.name}” opens as a lesson. It has no notes, and only the columns in use."
            )

    def may_close(self) -> bool:
        """Ask about unsaved slides and table values. False if the user would rather stay."""
        if not (titles := self._loose_edits.titles):
            return self._may_replace()
        lecture = self._loose_edits.added_to(self._deck.lecture)
        also = f" and the changes to “{self.name}”" if self.unsaved else ""
        whole = ", with all the table's columns" if lecture.keep_other_columns else ""
        question = (
            f"Save the edited values of {listed([quoted(title) for title in titles], 3)}{also}?\n\n"
            f"The values are kept as a slide of a lecture{whole}. The table's file is not changed."
        )
        return self._ask_to_save(question, lecture)

    def keep_for_recovery(self) -> None:
        work, began = self._loose_edits.added_to(self._deck.lecture), time.monotonic()
        try:
            if work != self._saved:
                self._recovery.keep(work, self.path, self._digest)
            else:
                self._recovery.discard()
        except (InputError, OSError) as error:
            self._banner.tell(f"No recovery copy could be kept, so save often. {error}", error=True)
        # A huge table is copied less often, so that copying takes a tenth of the time at most.
        self._timer.setInterval(max(_RECOVERY_DELAY, round(10_000 * (time.monotonic() - began))))

    def interrupt(self) -> None:
        """The program must end with no question asked, so leave unsaved work for the next start."""
        self.keep_for_recovery()
        self._interrupted = True

    def shut_down(self) -> None:
        self._timer.stop()
        self._saved = self._deck.lecture
        self._loose_edits.forget()
        if not self._interrupted:
            self._recovery.discard()

    def _may_replace(self) -> bool:
        if self.unsaved and not self._ask_to_save(f"Save the changes to “{self.name}”?"):
            return False
        self._loose_edits.settle(self._deck.lecture)
        return True

    def _ask_for_path(self, title: str, suggested: Path) -> Path | None:
        dialog = QFileDialog(self._window, title, "", f"Lectures (*{SUFFIX})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        dialog.selectFile(str(suggested))
        names = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        if not names:
            return None
        path = Path(names[0])  # with any other ending it would not open as a lecture
        return path if is_lecture(path) else _free_path(path.parent, path.name)

    def _keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _recover_apart(self, lecture: Lecture, origin: Path) -> None:
        """The file was saved again after the crash, so neither version may replace the other."""
        news = f"“{origin.name}” has changed since a crash left unsaved slides of it."
        if self.path:
            copy = _free_path(origin.parent, f"{origin.stem} (recovered)")
            with suppress(InputError):
                _save(lecture, copy, origin, keep=[])
                self._recovery.discard()
                self._preferences.add_recent_file(copy)
                self._tell(f"{news} Those are now in “{copy.name}”, beside it.")
                return
        self.path, self._saved = None, Lecture()
        self._deck.open(lecture)
        self._tell(f"{news} Those are back as an untitled lecture, and the file is untouched.")

    def _ask_to_save(self, question: str, lecture: Lecture | None = None) -> bool:
        """False if the user cancels, or saving fails. `lecture` is saved in place of the deck's."""
        answer = self._tell(question, _Answer.Save | _Answer.Discard | _Answer.Cancel)
        if answer != _Answer.Save:
            return answer == _Answer.Discard
        if lecture:
            self._deck.change("add slide", lecture, self._deck.index)
        return self.save()

    def _tell(self, text: str, answers: _Answer = _Answer.Ok) -> int:
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Unsaved work", text, answers, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(_Answer.Save)
        answer = box.exec()
        box.deleteLater()
        return answer

    def _refuse(self, error: InputError) -> None:
        self._banner.tell(f"Not saved. {str(error)[0].upper()}{str(error)[1:]}", error=True)

    def _write(self, wanted: Path) -> bool:
        lecture, path, data = self._deck.lecture, wanted.resolve(), self._deck.session.scene.data
        if self.path and path == self.path.resolve() and _digest_of(path) not in ("", self._digest):
            path = _free_path(path.parent, path.stem)
        open_table = data.source.unedited.path if data else None
        try:
            lecture.check()  # as opening will
            _save(lecture, path, wanted, keep=[open_table] if open_table else [])
        except InputError as error:
            self._refuse(error)
            return False
        self.path, self._saved, self._digest = path, lecture, _digest_of(path)
        self.lesson = self._title = ""
        self._deck.lesson = None
        self._loose_edits.settle(lecture)
        self._preferences.add_recent_file(path)
        self.keep_for_recovery()
        self.changed.emit()
        others = {quoted(n): None for each in lecture.sources for n in lecture.other_columns(each)}
        if path != wanted.resolve():
            self._tell(
                f"“{wanted.name}” was changed elsewhere after this window read it. Both versions "
                f"are kept: yours is now “{path.name}”."
            )
        elif others and not lecture.keep_other_columns:
            self._banner.tell(f"Saved without {listed([*others], 4)}, which no slide uses.")
        return True


def _save(lecture: Lecture, path: Path, original: Path, keep: list[Path]) -> None:
    """A version that is saved beside the original is as private as that is."""
    save_lecture(lecture, path, keep)
    with suppress(OSError):  # a memory stick has no permissions
        path.chmod(original.stat().st_mode | stat.S_IWUSR)


def _digest_of(path: Path | None) -> str:
    """A fingerprint of a file's content, or "" if there is none to read."""
    if path:
        with suppress(OSError), path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def _free_path(folder: Path, stem: str) -> Path:
    """A lecture's path that no file has yet."""
    stems = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
    return next(path for each in stems if not (path := folder / f"{each}{SUFFIX}").exists())
