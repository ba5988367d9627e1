"""Tables printed by pandas, numpy, polars or R, which may not show all their data."""

import re
from collections.abc import Sequence
from itertools import pairwise

from explorer.errors import InputError
from explorer.tables.cells.kinds import kinds_of
from explorer.tables.phrases import quoted
from explorer.tables.rows.layout import Layout
from explorer.tables.rows.splitting import NumberedRow

_DOTS = r"(?:\.\.\.|[…⋮⋯⋱])"
_BORDER = r'[\s,;|│┆"]'
# pandas prints two dots in a narrow column. Between commas, two dots are a missing value.
_ROW_OF_DOTS = re.compile(rf"{_BORDER}*+(?:{_DOTS}{_BORDER}*+)++|\s*+(?:\.{{2,3}}\s++)++")
_CELL_OF_DOTS = re.compile(rf"(?:^|{_BORDER}){_DOTS}(?:$|{_BORDER})")
_FOOTER = re.compile(
    r"""\s*+ (?: \[\ reached\ .*max\.print  # R
    | \#\ (?:ℹ|i|(?:…|\.\.\.)\ with)\ [\d,]+\ more\ (?:row|variable)  # tibble
    | \d+\ variables?(?:\(s\))?\ not\ shown  # data.table
    | only\ showing\ top\ \d+\ row  # Spark
    | \d+\ (?:row|column)s?\ (?:and\ \d+\ rows?\ )?omitted )  # Julia""",
    re.VERBOSE,
)
_DATA_TABLE_ROW = re.compile(r"\s*\d+: ")
_ARRAY = re.compile(r"\s*(?:(?:array|matrix|tensor)\(\[|\[\[\s*[-\d.e+]+ +[-\d.])")
_SAVE_INSTEAD = "save the whole table as CSV (to_csv, savetxt, write_csv or write.csv)"


def check_no_rows_omitted(lines: Sequence[tuple[int, str]]) -> None:
    """`lines` are the first and the last lines of the text, each with its number."""
    below_numbers = False
    for (_, above), (line, text) in pairwise([(0, ""), *lines]):
        below_numbers = below_numbers or any(map(str.isdigit, above))
        is_gap = _ROW_OF_DOTS.fullmatch(text) or (
            text.strip() == "---" and _DATA_TABLE_ROW.match(above)
        )
        if _FOOTER.match(text) or (is_gap and below_numbers):
            raise _cut_short(line, text)


def check_not_array(lines: Sequence[tuple[int, str]]) -> None:
    """A printed array wraps its rows at will, so even a whole one is no table."""
    for line, text in lines:
        if _ARRAY.match(text):
            raise InputError(f"Line {line:,} begins a printed array; {_SAVE_INSTEAD}.")
        if any(kind.is_number for kind in kinds_of(re.split(_BORDER, text))):
            return


def check_no_columns_omitted(
    lines: Sequence[tuple[int, str]], head: Sequence[NumberedRow], layout: Layout
) -> None:
    """`head` holds the first rows as they were split, the header among them."""
    texts = dict(lines)
    data = [(line, texts.get(line, "")) for line, row in head[layout.first_data :] if any(row)]
    if not data:
        return
    if layout.header_at is None:
        column_of_dots = data[:2]
    else:
        header_line = head[layout.header_at][0]
        header = texts.get(header_line, "")
        column_of_dots = [(header_line, header), data[0]]
        if not layout.header[0].strip():
            _check_not_wrapped(lines, header, *data[0])
    if column_of_dots and all(_CELL_OF_DOTS.search(text) for _, text in column_of_dots):
        raise _cut_short(column_of_dots[0][0], "...")


def has_named_index(
    lines: Sequence[tuple[int, str]], head: Sequence[NumberedRow], layout: Layout
) -> bool:
    """pandas sets its index flush left under `columns.name`, and the values flush right."""
    if layout.header_at is None or layout.width < 3 or not layout.header[0]:
        return False
    texts = dict(lines)
    header = texts.get(head[layout.header_at][0], "")
    rows = [texts.get(line, "") for line, row in head[layout.first_data :] if any(row)]
    labels = {row.partition(" ")[0] for row in rows}
    return (
        len(labels) == len(rows) > 2
        and all(map(str.isdecimal, labels))
        and min(map(len, labels)) < len(layout.header[0])
        and all(set() < set(_word_ends(row)[1:]) <= set(_word_ends(header)) for row in rows)
    )


def _word_ends(line: str) -> list[int]:
    return [word.end() for word in re.finditer(r"\S+", line)]


def _check_not_wrapped(
    lines: Sequence[tuple[int, str]], header: str, first_line: int, first_row: str
) -> None:
    """A wide table is printed in blocks, each with other names over the same row names."""
    for (line, text), (_, below) in pairwise(lines):
        names = text.split()
        are_names = names and not any(kind.is_number for kind in kinds_of(names))
        restarts = text.startswith(" ") and below.split()[:1] == first_row.split()[:1]
        if text.rstrip().endswith(" \\") or (
            line > first_line and restarts and are_names and names != header.split()
        ):
            raise InputError(
                f"Line {line:,} shows that this printout wraps its columns into several blocks; "
                f"{_SAVE_INSTEAD}."
            )


def _cut_short(line: int, text: str) -> InputError:
    return InputError(
        f"{quoted(text)} on line {line:,} shows that this printout leaves out rows or columns; "
        f"{_SAVE_INSTEAD}."
    )
