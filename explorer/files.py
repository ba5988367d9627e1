"""Writing files whole or not at all, and never over one that must be kept."""

import os
import shutil
import sys
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from explorer.errors import InputError

_WINDOWS_IN_USE = (5, 32, 33)  # its error codes for moving an open file, or onto one


@contextmanager
def replacing(path: Path, keep: Collection[Path] = ()) -> Iterator[Path]:
    """Gives a draft to write. It takes the path's place only if all goes well.

    `keep` lists the files that the content was read from, none of which may be replaced.
    """
    with replacing_all([path], keep) as (draft,):
        yield draft


@contextmanager
def replacing_all(paths: Sequence[Path], keep: Collection[Path] = ()) -> Iterator[list[Path]]:
    """Gives a draft for each path. Either all take their places, or the old files stay."""
    for path in paths:
        _check_replaceable(path, keep)
    targets = [Path(os.path.realpath(path)) for path in paths]  # a symbolic link stays one
    drafts = [_hidden_beside(target, "part") for target in targets]
    try:
        for draft, target in zip(drafts, targets, strict=True):
            with _explaining(target):
                draft.touch(0o600 if target.exists() else 0o666, exist_ok=False)
        with _explaining(targets[0]):
            yield drafts
        for draft, target in zip(drafts, targets, strict=True):
            with _explaining(target):
                _finish(draft, target)
        _put_in_place(drafts, targets)
    finally:
        for draft in drafts:
            with suppress(OSError):
                draft.unlink()


def _check_replaceable(path: Path, keep: Collection[Path] = ()) -> None:
    """Raises InputError if the path holds something that may not or cannot be replaced."""
    with _explaining(path):
        if not path.exists():
            return
        if any(kept.exists() and path.samefile(kept) for kept in keep):
            reason = "that would replace a file that it is made from, so give another name"
        elif not path.is_file():
            reason = f"it is a {'folder' if path.is_dir() else 'device'}, so give another name"
        elif not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            reason = "it is read-only, so give another name"
        else:
            # Renaming a file to itself changes nothing, but Windows refuses it while it is open.
            _move(path.resolve(), path.resolve())
            return
    raise InputError(f"Cannot write {path.name}: {reason}.")


def _finish(draft: Path, target: Path) -> None:
    """Flush the draft to the disk, and let those read it who may read the old file."""
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    with suppress(OSError):  # there may be no old file, and a memory stick has no permissions
        if sys.platform != "win32":
            os.chown(draft, -1, target.stat().st_gid)  # if this fails, the file stays private
        shutil.copymode(target, draft)


def _put_in_place(drafts: list[Path], targets: list[Path]) -> None:
    """Old files wait under hidden names until the last draft is in place, or else come back."""
    backups = {target: _hidden_beside(target, "old") for target in targets[:-1] if target.exists()}
    try:
        for draft, target in zip(drafts, targets, strict=True):
            with _explaining(target):
                if target in backups:
                    _move(target, backups[target])
                _move(draft, target)
    finally:
        failed = drafts[-1].exists()
        for draft, target in zip(drafts[:-1], targets[:-1], strict=True):
            with suppress(OSError):
                if failed and target in backups:
                    _move(backups[target], target)
                elif target in backups:
                    backups[target].unlink()
                elif failed and not draft.exists():  # it is in place, where no file was before
                    target.unlink()


def _move(source: Path, target: Path) -> None:
    for pause in (0.05, 0.15, 0.3):  # on Windows, a virus scanner holds a file for a moment
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _hidden_beside(path: Path, kind: str) -> Path:
    return path.with_name(f".{path.stem[:50]}.{uuid4().hex[:8]}.{kind}{path.suffix}")


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    """Turns the system's errors into a sentence about this file."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or str(error)
        if getattr(error, "winerror", None) in _WINDOWS_IN_USE:
            reason = "it is open in another program, so close it there or give another name"
        elif not path.parent.is_dir():
            reason = "its folder does not exist"
        raise InputError(f"Cannot write {path.name}: {reason}.") from error
