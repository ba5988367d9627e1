"""How deep, cached work tells whoever started it how far it is, and learns that it should stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Progress = Callable[[float], None]  # takes a share from 0 to 1; may raise errors.Cancelled
_listener: ContextVar[Progress | None] = ContextVar("listener", default=None)


def report(share: float) -> None:
    if listener := _listener.get():
        listener(share)


@contextmanager
def reporting_to(listener: Progress) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
