"""The steps of a descent as Python prints them: a list, an array, or a log."""

import re

from explorer.errors import InputError
from explorer.tables.names import visible

_TOKEN = re.compile(
    r"(?P<type>dtype=[\w.]+|np\.float\d+|array|tensor|matrix|grad_fn=<\w+>)"
    r"|(?P<number>[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\bnan\b|\binf\b))"
    r"|(?P<name>[^\W\d]\w*)|(?P<sign>[\[\]()\n])"
)
# A number in brackets, or with a name. But (5.47) alone is how a spreadsheet writes −5.47.
_PRINTED = re.compile(r"(?:\[|\w\(|\((?![\d.,]+\))|[^\W\d]\s*[:=])\s*[-+.]?(?:\d|nan\b|inf\b)")


def is_printed(text: str) -> bool:
    """False for anything that may be a table."""
    head = visible(text[:5000])
    lines = [line for line in head.splitlines()[:20] if line.strip()]
    printed = sum(bool(_PRINTED.search(line)) for line in lines)
    return "{" not in head and 4 * printed > len(lines)


def printed_steps(text: str) -> list[list[tuple[str, float]]]:
    """Each step's numbers, with the name that stands before each.

    A step is an item of the one list that holds everything or else a line, which goes on for as
    long as a bracket is open.
    """
    if "..." in text:
        raise InputError(
            "“...” shows that this printout leaves out steps; save them all with np.savetxt."
        )
    text = visible(text).replace("−", "-")
    by_line: list[list[tuple[str, float]]] = [[]]
    by_item: list[list[tuple[str, float]]] = [[]]
    depth, parentheses, name = 0, 0, ""
    for token in _TOKEN.finditer(text):
        if token["number"]:
            by_line[-1].append((name, float(token[0])))
            by_item[-1].append(("", float(token[0])))
            name = name if depth else ""
        elif token["name"]:
            name = token[0]
        elif token[0] == "[":
            depth += 1
        elif token[0] == "(":
            parentheses += depth > 0
        elif token[0] in "])":
            parentheses -= token[0] == ")" and depth > 0
            depth -= token[0] == "]"
            name = name if depth else ""
            closes = token[0] == "]" or _closes_tuple(text, token.start())
            if depth == 1 and not parentheses and closes:
                by_item.append([])
        elif token[0] == "\n" and not depth:
            by_line.append([])
            name = ""
    lines, items = ([row for row in rows if row] for rows in (by_line, by_item))
    if len(lines) == 1:
        return items if len(by_item) > 1 else [[number] for number in items[0]]
    usual = max({len(row) for row in lines}, key=[len(row) for row in lines].count, default=0)
    return [row for row in lines if len(row) == usual]  # without a log's opening and closing lines


def _closes_tuple(text: str, place: int) -> bool:
    """Whether the bracket at this place ends (1, 2), and not np.float64(1)."""
    return not re.search(r"float\d+\([^(),]*$", text[max(place - 60, 0) : place])
