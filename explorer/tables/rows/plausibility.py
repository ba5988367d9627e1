"""Refusing text that only looks like a table: prose, markup, or numbers split at their commas."""

import re
from itertools import pairwise

from explorer.errors import InputError
from explorer.tables.phrases import quoted
from explorer.tables.rows.layout import Layout, Row
from explorer.tables.rows.splitting import NumberedRow, Splitter

_MARKUP = re.compile(rb'\s*(?:\{\s*"|\[\s*[\[{]|<(?:\?xml|!doctype|html|table))', re.IGNORECASE)


def check_not_markup(name: str, text: bytes) -> None:
    if _MARKUP.match(text):
        raise InputError(
            f"{quoted(name)} is XML, HTML, or JSON that is not a list of records; save the table "
            "as CSV or xlsx."
        )


def no_table(name: str) -> InputError:
    return InputError(f"{quoted(name)} holds text, but no table of numbers.")


def check_plausible(name: str, head: list[NumberedRow], layout: Layout, splitter: Splitter) -> None:
    rows = [row for _, row in head[layout.first_data :] if any(row)]
    full = [row for row in rows if len(row) == layout.width]
    by_blanks = splitter.separator.strip(" ") == ""
    if not rows or (by_blanks and _is_prose(layout, len(full) / len(rows))):
        raise no_table(name)
    if splitter.separator == "," and _has_bare_commas(head, layout, full):
        raise InputError(
            f"Line {head[layout.first_data][0]} has more cells than the header has names; if "
            "numbers hold commas, quote them or separate the columns by semicolons."
        )


def _is_prose(layout: Layout, share_full: float) -> bool:
    """Any sentence with a number in it splits at blanks into a row of sorts."""
    numbers = len(layout.numeric)
    if (layout.header or layout.width == 1) and share_full == 1:
        return False
    return numbers < 2 or (not layout.header and 2 * numbers < layout.width and share_full < 0.8)


def _has_bare_commas(head: list[NumberedRow], layout: Layout, full: list[Row]) -> bool:
    """Unquoted commas inside numbers (399,900 or 1,5) leave every row wider than the header."""
    if layout.row_names:
        labels = [row[0].strip() for row in full]
        counting = all(label.isdecimal() and len(label) < 19 for label in labels) and all(
            int(second) == int(first) + 1 for first, second in pairwise(labels)
        )
        return 0 in layout.numeric and not counting
    if layout.header:
        names = head[layout.header_at or 0][1]
        unnamed = [row[-1].strip() for row in full if len(row) > len(names)]
        return bool(unnamed) and all(map(str.isdecimal, unnamed))
    names = head[layout.first_data - 1][1] if layout.first_data else []
    whole = not any("." in cell for row in full for cell in row)
    return whole and 1 < len(names) < layout.width <= 2 * len(names)
