"""The Python interface: a thin layer over what the command uses."""

from explorer.api.descending import descend
from explorer.api.keywords import InputError
from explorer.api.run import Run

__all__ = ["InputError", "Run", "descend"]
