"""A copy of the unsaved lecture, written at each change, so that a crash loses nothing."""

import os
import uuid
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from explorer.errors import InputError
from explorer.lecture.file import SUFFIX, load_lecture, save_lecture
from explorer.lecture.slides import Lecture


class Orphan(NamedTuple):
    """What a crash left."""

    lecture: Lecture
    origin: Path | None  # the lecture's own file, if it has one
    digest: str  # of that file, as the crashed window knew it


class Recovery:
    """Each window locks its copy. A copy whose lock is free was left by a crash."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_of(self._path)

    def keep(self, lecture: Lecture, origin: Path | None, digest: str = "") -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.parent.chmod(0o700)  # the table may be for its owner's eyes only
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        _origin_note(self._path).write_bytes(os.fsencode(f"{origin or ''}\0{digest}"))
        save_lecture(lecture, self._path)

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)
        _origin_note(self._path).unlink(missing_ok=True)
        self._lock.unlock()

    def adopt_orphan(self, of: Path | None = None) -> Orphan | None:
        """The newest lecture that a crash left, of any file or of one.

        From here on, its copy is this window's.
        """
        copies = sorted(self._path.parent.glob(f"[!.]*{SUFFIX}"), key=lambda p: -p.stat().st_mtime)
        for path in copies:
            lock, note = _lock_of(path), _origin_note(path)
            noted = os.fsdecode(note.read_bytes()) if note.exists() else ""
            named, _, digest = noted.partition("\0")
            origin = Path(named) if named else None
            if of in (None, origin) and lock.tryLock(0):
                try:
                    lecture = load_lecture(path)
                except InputError:  # perhaps a newer version's, which will want it
                    lock.unlock()
                    continue
                self.discard()
                self._path, self._lock = path, lock
                return Orphan(lecture, origin, digest)
        return None


def _origin_note(path: Path) -> Path:
    return path.with_suffix(".origin")


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only its owner's death frees it, however long the lecture
    return lock
