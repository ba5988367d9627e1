"""Handing freed memory back to the system. Only glibc needs telling, and only it has the calls."""

import ctypes
import sys

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_ARENA_MAX = -8  # of malloc.h


def share_one_heap() -> None:
    """Or each worker thread keeps the most that it ever needed."""
    if mallopt := getattr(_LIBC, "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    """It takes milliseconds, so it is for after large work, and not for after a frame."""
    if trim := getattr(_LIBC, "malloc_trim", None):
        trim(0)
