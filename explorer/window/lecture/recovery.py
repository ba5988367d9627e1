"""A copy of the unsaved lecture, written at each change, so that a crash loses nothing."""

import os
import uuid
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QLockFile

from explorer.errors import InputError
from explorer.lecture.file import SUFFIX, load_lecture, save_lecture
from explorer.lecture.slides import Lecture
from explorer.tables.reading import ReadOptions


class Orphan(NamedTuple):
    """What a crash left."""

    lecture: Lecture
    origin: Path | None  # the lecture's own file, if it has one
    digest: str  # of that file, as the crashed window knew it


class _Private(msgspec.Struct):
    """What a lecture file does not say. The copy itself always holds whole tables."""

    keep_other_columns: bool
    tables: list[tuple[Path | None, ReadOptions]]  # the file of each source, and how it was read
    runs: list[bytes]  # the file of each slide's own run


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
        _private_note(self._path).write_bytes(
            msgspec.json.encode(_private_of(lecture), enc_hook=_path_bytes)
        )
        save_lecture(replace(lecture, keep_other_columns=True), self._path)

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)
        _origin_note(self._path).unlink(missing_ok=True)
        _private_note(self._path).unlink(missing_ok=True)
        self._lock.unlock()

    def has_orphan(self) -> bool:
        return any(_lock_of(path).tryLock(0) for path in self._copies())

    def adopt_orphan(self, of: Path | None = None) -> Orphan | None:
        """The newest lecture that a crash left, of any file or of one.

        From here on, its copy is this window's.
        """
        for path in self._copies():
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
                return Orphan(_restored(lecture, _private_note(path)), origin, digest)
        return None

    def _copies(self) -> list[Path]:
        """The newest first."""
        return sorted(self._path.parent.glob(f"[!.]*{SUFFIX}"), key=lambda p: -p.stat().st_mtime)


def _private_of(lecture: Lecture) -> _Private:
    read = [source.unedited for source in lecture.sources]
    runs = [slide.scene.my_run for slide in lecture.slides]
    return _Private(
        lecture.keep_other_columns,
        [(source.path, source.options) for source in read],
        [os.fsencode(run.path if run else "") for run in runs],
    )


def _restored(lecture: Lecture, note: Path) -> Lecture:
    """The lecture as it was in the window, knowing the files that no export may replace."""
    try:
        private = msgspec.json.decode(note.read_bytes(), type=_Private, dec_hook=_path_of)
    except (OSError, msgspec.DecodeError):  # the crash came while it was being written
        return replace(lecture, keep_other_columns=False)
    for source, (path, options) in zip(lecture.sources, private.tables, strict=False):
        source.unedited.path, source.unedited.options = path, options
    for place, (slide, file) in enumerate(zip(lecture.slides, private.runs, strict=False)):
        if run := slide.scene.my_run:
            scene = replace(slide.scene, my_run=replace(run, path=os.fsdecode(file)))
            lecture = lecture.spliced(place, place + 1, replace(slide, scene=scene))
    return replace(lecture, keep_other_columns=private.keep_other_columns)


def _path_bytes(path: Path) -> list[int]:
    """A file's name need not be text."""
    return list(os.fsencode(path))


def _path_of(kind: type, numbers: list[int]) -> Path:
    return Path(os.fsdecode(bytes(numbers)))


def _private_note(path: Path) -> Path:
    return path.with_suffix(".private")


def _origin_note(path: Path) -> Path:
    return path.with_suffix(".origin")


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only its owner's death frees it, however long the lecture
    return lock
