"""A copy of the unsaved lecture, written at each change, so that a crash loses nothing."""

import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile

from explorer.errors import InputError
from explorer.scene.lecture import Lecture
from explorer.scene.lecture_file import SUFFIX, load_lecture, save_lecture


class Recovery:
    """Each window locks its copy. A copy whose lock is free was left by a crash."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_of(self._path)

    def keep(self, lecture: Lecture) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        save_lecture(lecture, self._path)

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)
        self._lock.unlock()

    def adopt_orphan(self) -> Lecture | None:
        """The newest lecture that a crash left. From here on, its copy is this window's."""
        copies = sorted(self._path.parent.glob(f"[!.]*{SUFFIX}"), key=lambda p: -p.stat().st_mtime)
        for path in copies:
            lock = _lock_of(path)
            if lock.tryLock(0):
                try:
                    lecture = load_lecture(path)
                except InputError:  # perhaps a newer version's, which will want it
                    lock.unlock()
                    continue
                self._path, self._lock = path, lock
                return lecture
        return None


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only its owner's death frees it, however long the lecture
    return lock
