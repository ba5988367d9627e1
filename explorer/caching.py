"""Remembering results, once for all threads, without hoarding them."""

import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import update_wrapper
from threading import Lock
from typing import Any, Generic, ParamSpec, TypeVar

from explorer.progress import report

_Inputs = ParamSpec("_Inputs")
_Result = TypeVar("_Result")
_POLL = 0.02  # seconds between a waiting thread's chances to be cancelled
_caches: list["Cache[Any, Any]"] = []


class Cache(Generic[_Inputs, _Result]):
    """A function that owns its last few results, and finds any other that is still in use.

    So a thumbnail or an export never makes the window compute its own run again. An input that
    is compared by identity is held weakly, so a result that lives on never keeps it alive.
    """

    def __init__(self, compute: Callable[_Inputs, _Result], size: int) -> None:
        self._compute, self._size = compute, size
        self._recent: OrderedDict[int, _Result] = OrderedDict()
        self._alive: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
        self._computing: dict[Hashable, Lock] = {}  # each held by the thread at work
        self._lock = Lock()
        _caches.append(self)

    def __call__(self, *inputs: _Inputs.args, **named: _Inputs.kwargs) -> _Result:
        assert not named, "a second spelling of the same inputs would be a second key"
        key = tuple(map(_held, inputs))
        while True:
            with self._lock:
                if (result := self._alive.get(key)) is not None:
                    return self._keep(result)
                turn = self._computing.setdefault(key, Lock())
                if turn.acquire(blocking=False):
                    break
            while not turn.acquire(timeout=_POLL):
                report(0.0)
            turn.release()
        try:
            result = self._compute(*inputs, **named)
            with self._lock:
                self._alive[key] = result
                return self._keep(result)
        finally:  # if this thread failed or was cancelled, a waiting one takes over
            with self._lock:
                self._computing.pop(key).release()

    def forget(self) -> None:
        with self._lock:
            self._recent.clear()

    def _keep(self, result: _Result) -> _Result:
        self._recent[id(result)] = result
        self._recent.move_to_end(id(result))
        if len(self._recent) > self._size:
            self._recent.popitem(last=False)
        return result


def remembered(size: int) -> Callable[[Callable[_Inputs, _Result]], Callable[_Inputs, _Result]]:
    """Decorates a function with a Cache of its last `size` results."""
    return lambda compute: update_wrapper(Cache(compute, size), compute, updated=())


def forget_unused() -> None:
    """Let go of every result that only a cache holds, before work that needs much memory."""
    for cache in _caches:
        cache.forget()


def _held(value: Any) -> Hashable:
    kind: Any = type(value)
    by_identity = value is not None and kind.__eq__ is object.__eq__
    return weakref.ref(value) if by_identity else value
