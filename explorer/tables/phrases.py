"""Pieces of the sentences that tell the user about a table."""

from collections.abc import Sequence

from explorer.tables.names import safe_name


def quoted(text: str, longest: int = 40) -> str:
    """Text from a file as it may stand in a message: safe, short and in quotation marks."""
    text = safe_name(text[: 10 * longest])
    return f"“{text if len(text) <= longest else text[: longest - 1] + '…'}”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], most: int = 30) -> str:
    shown = [str(item) for item in items[:most]]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def on_lines(lines: Sequence[int]) -> str:
    return f"line{'' if len(lines) == 1 else 's'} {listed(lines, 4)}"
