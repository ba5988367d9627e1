"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from explorer.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write. It takes the path's place only if all goes well."""
    path = path.resolve()
    draft = path.with_name(f".{path.stem[:80]}.{uuid4().hex[:8]}.part{path.suffix}")
    try:
        draft.touch()
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        reason = (
            "its folder does not exist" if not path.parent.is_dir() else error.strerror or error
        )
        raise InputError(f"Cannot write {path.name}: {reason}.") from error
