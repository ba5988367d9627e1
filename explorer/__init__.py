"""Descent Explorer: gradient descent and feature scaling, drawn true.

From Python, begin with `explorer.descend`. docs/python.md describes it.
"""

TYPE_CHECKING = False  # typing itself is slow to import
if TYPE_CHECKING:
    from explorer.api import InputError, Run, descend

__all__ = ["InputError", "Run", "descend"]


def __getattr__(name: str) -> object:
    """The interface loads on first use, so that `import explorer` costs nothing."""
    if name not in __all__:
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    from explorer import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
