"""Remembering results without hoarding them."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

_Function = TypeVar("_Function", bound=Callable[..., Any])


def remembered(count: int) -> Callable[[_Function], _Function]:
    """Like lru_cache, but a result that is still in use anywhere is found too.

    So a thumbnail or an export never makes the window compute its own run again.
    """

    def decorate(function: _Function) -> _Function:
        alive: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()

        @wraps(function)
        def found_or_made(*inputs: Hashable) -> Any:
            result = alive.get(inputs)
            if result is None:
                result = alive[inputs] = function(*inputs)
            return result

        return cast(_Function, lru_cache(maxsize=count)(found_or_made))

    return decorate
