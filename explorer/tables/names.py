"""Making the names in a file safe to show, unique, and easy to match."""

import re
import unicodedata
from collections.abc import Sequence

# Marks of direction and of zero width. The joiners are not among them: Persian and emoji need them.
INVISIBLE = (
    "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069"
    "\u206a\u206b\u206c\u206d\u206e\u206f\ufeff"
)
_INVISIBLE_OR_COLOUR_CODE = re.compile(rf"[{INVISIBLE}]|\x1b\[[0-9;]*m")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufff9-\ufffb\ufffe\uffff]")


def visible(text: str) -> str:
    """The text without colour codes and marks of direction."""
    return _INVISIBLE_OR_COLOUR_CODE.sub("", text)


def safe_name(text: str) -> str:
    """The text on one line, with nothing that commands a terminal or reverses the text around it.

    Marks of direction and colour codes are dropped, and other control characters become U+FFFD.
    """
    one_line = " ".join(visible(text).split())
    return _UNPRINTABLE.sub("\ufffd", one_line)


def unique_names(written: Sequence[str], noun: str) -> list[str]:
    """A safe name for each column or sheet, never blank and never repeated."""
    safe = [unicodedata.normalize("NFC", safe_name(text)) for text in written]
    reserved = set(safe)
    names: dict[str, None] = {}
    copies: dict[str, int] = {}
    for position, given in enumerate(safe, 1):
        name = stem = given or f"{noun} {position}"
        while name in names or (name != given and name in reserved):
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem} ({copies[stem]})"
        names[name] = None
    return list(names)


def folded(name: str) -> str:
    """The name in a form that ignores case, padding and invisible characters."""
    return safe_name(unicodedata.normalize("NFKC", name).casefold())
