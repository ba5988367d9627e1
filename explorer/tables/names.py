"""Making column names, and finding a column or sheet by what the user typed."""

import unicodedata
from collections.abc import Sequence

from explorer.errors import InputError
from explorer.tables.phrases import listed, quoted


def unique_names(header: Sequence[str]) -> list[str]:
    """A name for each cell: on one line, never blank, never repeated."""
    written = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in header]
    reserved = set(written)
    names: dict[str, None] = {}
    copies: dict[str, int] = {}
    for position, cell in enumerate(written, 1):
        name = stem = cell or f"column {position}"
        while name in names or (name != cell and name in reserved):
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem} ({copies[stem]})"
        names[name] = None
    return list(names)


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def find_name(names: Sequence[str], wanted: str, noun: str) -> str:
    """The name meant: as written, or but for case and padding, or by its number from 1."""
    if wanted.strip() in names:
        return wanted.strip()
    key = folded(wanted)
    alike = [name for name in names if folded(name) == key]
    if len(alike) > 1:
        choices = listed([quoted(name) for name in alike])
        raise InputError(f"{quoted(wanted)} fits the {noun}s {choices}; write it exactly.")
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    if found := alike[0] if alike else by_number.get(key):
        return found
    choices = listed([quoted(name, 80) for name in names], 50)
    raise InputError(f"There is no {noun} {quoted(wanted)}; the {noun}s are {choices}.")
