"""A copy of the unsaved lecture, written at each change, so that a crash loses nothing."""

import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile

from explorer.errors import InputError
from explorer.lecture.file import SUFFIX, load_lecture, save_lecture
from explorer.lecture.slides import Lecture


class Recovery:
    """Each window locks its copy. A copy whose lock is free was left by a crash."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_of(self._path)

    def keep(self, lecture: Lecture, origin: Path | None) -> None:
        """`origin` is the lecture's own file, if it has one."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        _origin_note(self._path).write_text(str(origin or ""), encoding="utf-8")
        save_lecture(lecture, self._path)

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)
        _origin_note(self._path).unlink(missing_ok=True)
        self._lock.unlock()

    def adopt_orphan(self, of: Path | None = None) -> tuple[Lecture, Path | None] | None:
        """The newest lecture that a crash left, of any file or of one; and that file.

        From here on, its copy is this window's.
        """
        copies = sorted(self._path.parent.glob(f"[!.]*{SUFFIX}"), key=lambda p: -p.stat().st_mtime)
        for path in copies:
            lock, note = _lock_of(path), _origin_note(path)
            named = note.read_text(encoding="utf-8") if note.exists() else ""
            origin = Path(named) if named else None
            if of in (None, origin) and lock.tryLock(0):
                try:
                    lecture = load_lecture(path)
                except InputError:  # perhaps a newer version's, which will want it
                    lock.unlock()
                    continue
                self.discard()
                self._path, self._lock = path, lock
                return lecture, origin
        return None


def _origin_note(path: Path) -> Path:
    return path.with_suffix(".origin")


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only its owner's death frees it, however long the lecture
    return lock
