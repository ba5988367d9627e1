"""Where, in the first rows of a file or sheet, the header is and the data begin."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from statistics import median_low

from explorer.tables.cells.kinds import Kind, is_mostly_numbers, kinds_of, kinds_of_rows

Row = list[str]

HEAD_ROWS = 1000
HEAD_CELLS = 10_000  # fewer rows are looked at if they are wide

_RULE = re.compile(r"[-=_+:|─-╿\s]*")
_COMMENT = re.compile(r"\s*(#+|//|%+(?=\s))(?!\s*(of\b|N/?A\b))\s*")
_UNIT = re.compile(
    r"""[(\[<].*[)\]>] | in\ .+ | units?:?.* | .{0,6}[%$€£°²³µ].{0,6} | \w{1,4}/\w{1,4}\^?\d?
    | [kcmnd]?[mgsl]\^?[23]? | (sq\.?\ ?)?(ft|feet|in|mi|m)\.?\^?[23]? | [km]?(w|wh|hz|pa|j|v)
    | lbs?|oz|h|hrs?|min|sec|yrs?|mph|mpg|hp|rpm|ppm|psi|bar|deg\ ?[cf]?|usd|eur|gbp|count|pcs
    | (year|month|day|hour|minute|second|meter|metre|dollar|euro|pound|gram|inche|mile)s
    | percent|numeric|number|int(eger)?|float|double|string|text|[fiu](8|16|32|64)|str|bool""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Layout:
    """Which rows of a file or sheet are its header and its data, and which columns are numbers."""

    width: int
    numeric: tuple[int, ...]  # the columns that hold mostly numbers
    first_data: int  # index among the rows looked at, like header_at
    header_at: int | None = None
    header: Sequence[str] = ()  # as wide as the table, or empty
    row_names: bool = False  # the header was one field short, as R writes it
    group_at: int | None = None  # a row above the header that names groups of its columns
    named_index: bool = False  # pandas printed a name over its index


def is_blank(row: Row) -> bool:
    """Empty, or a ruled line. A row of single dashes is an observation that lacks its values."""
    text = "".join(row).strip()
    return not text or (bool(_RULE.fullmatch(text)) and max(len(c.strip()) for c in row) > 2)


def is_comment(row: Row) -> bool:
    return bool(row and _COMMENT.match(row[0])) and kinds_of(row[:1]) == [Kind.WORDS]


def filled_width(row: Row) -> int:
    """The number of cells up to the last that is not empty."""
    return next((i + 1 for i in reversed(range(len(row))) if row[i].strip()), 0)


def count_numbers_and_words(kinds: Sequence[Kind], numeric: Sequence[int]) -> tuple[int, int]:
    """How many numbers and how many words a row has where numbers belong."""
    found = [kinds[i] for i in numeric if i < len(kinds)]
    words = found.count(Kind.WORDS)
    return len(found) - words - found.count(Kind.MISSING), words


def find_layout(rows: Sequence[Row], keeps_empty_cells: bool) -> Layout | None:
    """The layout that the first rows suggest, or None if no column holds numbers."""
    kinds = kinds_of_rows(rows)
    counts = [sum(kind.is_number for kind in row) for row in kinds]
    with_numbers = [i for i, count in enumerate(counts) if count]
    with_numbers = [i for i in with_numbers if not is_comment(rows[i])] or with_numbers
    if not with_numbers:
        return None
    length = _usual_length(rows, with_numbers, counts, keeps_empty_cells)
    typical = [i for i in with_numbers if len(rows[i]) == length]
    numeric = tuple(
        position
        for position, column in enumerate(zip(*(kinds[i] for i in typical), strict=True))
        if is_mostly_numbers(Counter(column))
    )
    if not numeric:
        return None
    tallies = [count_numbers_and_words(row, numeric) for row in kinds]
    usual = median_low(tallies[i][0] for i in typical)
    full = [i for i in typical if 2 * tallies[i][0] > usual]
    first = next((i for i in full[:5] if not tallies[i][1]), (full or typical)[0])
    width = max(filled_width(rows[i]) for i in typical)

    data = [rows[i] for i in typical if i >= first]
    has_labels = _can_be_row_names(data, width)
    header_at = _find_header(rows[:first], tallies, width, keeps_empty_cells, has_labels)
    if header_at is None:
        below = range(first + 1, min(first + 4, with_numbers[-1]))
        # Stray numbers can stand above the header: a year, or the table's dimensions.
        header_at = next((i for i in below if _names_all(rows[i], kinds[i], width)), None)
    if header_at is None and _is_numbered_header(data[0], data[1:]):
        header_at = first
    if header_at is None:
        while first and _is_sparse_data(rows[first - 1], tallies[first - 1], length):
            first -= 1
        return Layout(length if keeps_empty_cells else width, numeric, first)

    first = header_at + 1
    while first < len(rows) and _is_under_header(rows[first], tallies[first]):
        first += 1
    header, group_at = _uncommented(rows[header_at], width), None
    for upper in (header_at - 1, header_at):
        if 0 <= upper < first - 1 and (joined := _under_groups(rows[upper], rows[upper + 1])):
            header, header_at, group_at = joined, upper + 1, upper
            break
    row_names = has_labels and len(header) == width - 1
    header = ["", *header] if row_names else header
    width = max(length, filled_width(header))
    header = (header + [""] * width)[:width]
    return Layout(width, numeric, first, header_at, header, row_names, group_at)


def _under_groups(groups: Row, names: Row) -> Row | None:
    """Names such as "Town A price", if they repeat and only the row above tells them apart."""
    groups, names = ([cell.strip() for cell in row] for row in (groups, names))
    filled = list(filter(None, names))
    units = sum(bool(_UNIT.fullmatch(name)) for name in filled)
    titles = set(filter(None, groups))
    if len(set(filled)) == len(filled) or len(titles) < 2:
        return None
    spans = len(titles) < len(names) - (not groups[0] and not names[0])
    if not spans or 2 * units > len(filled) or is_blank(names) or is_comment(groups):
        return None
    joined, group = [], ""
    for above, name in zip_longest(groups, names, fillvalue=""):
        group = above or (group if name else "")  # a merged cell has its text on the left
        joined.append(f"{group} {name}".strip())
    named = list(filter(None, joined))
    return joined if len(set(named)) == len(named) else None


def _usual_length(
    rows: Sequence[Row], with_numbers: Sequence[int], counts: Sequence[int], keeps_empty_cells: bool
) -> int:
    """The number of cells in the rows that hold most of the numbers."""
    votes: Counter[int] = Counter()
    most_numbers: dict[int, int] = {}
    for i in with_numbers:
        length = len(rows[i])
        votes[length] += counts[i]
        most_numbers[length] = max(counts[i], most_numbers.get(length, 0))
    usual = votes.most_common(1)[0][0]
    if not keeps_empty_cells and with_numbers[0]:
        # Blanks inside names ("New York") lengthen rows, so a shorter header may be right.
        named = len(rows[with_numbers[0] - 1])
        if named < usual and most_numbers.get(named) == most_numbers[usual]:
            return named
    return usual


def _can_be_row_names(data: Sequence[Row], width: int) -> bool:
    """Whether the first column could label the rows, and so be the one that the header omits."""
    labels = [row[0].strip() for row in data]
    distinct = len(set(labels)) >= 0.9 * len(labels)
    fractions = any(kind in (Kind.POINT, Kind.COMMA) for kind in kinds_of(labels))
    last_filled = sum(bool(row[width - 1].strip()) for row in data)
    return distinct and not fractions and 2 * last_filled > len(data)


def _find_header(
    above: Sequence[Row],
    tallies: Sequence[tuple[int, int]],
    width: int,
    keeps_empty_cells: bool,
    has_labels: bool,
) -> int | None:
    """The row above the data that names most columns; among equals, the nearest."""
    candidates: dict[int, int] = {}
    for i, row in enumerate(above):
        names = _uncommented(row, width)
        filled = sum(bool(name.strip()) for name in names)
        fewest = width - 1 if keeps_empty_cells or has_labels else width
        fits = len(names) >= fewest and (keeps_empty_cells or len(names) <= width)
        alone = filled == 1 and width > 1 and (len(names) == 1 or names[0].strip())
        numbers, words = tallies[i]
        # Years can be names; 17.59 is a measurement beside a stray word.
        measured = numbers >= words and bool({Kind.POINT, Kind.COMMA} & set(kinds_of(row)))
        if fits and words and not (alone or measured or is_blank(row)):
            candidates[i] = min(filled, width) - numbers
    best = None
    for i, named in candidates.items():
        if best is None:
            best = i
        elif above[i] == above[best]:
            continue  # a repeat, perhaps after rows of data that lack values
        elif is_comment(above[i]) != is_comment(above[best]):
            # A first name may begin with #, so a comment loses only to a row as full as itself.
            plain, comment = (best, i) if is_comment(above[i]) else (i, best)
            best = plain if candidates[plain] >= candidates[comment] - 1 else comment
        elif _is_units_under(above[best + 1 : i + 1]) and 2 * candidates[best] > width:
            continue
        elif named + (0 if above[i][0].strip() else 1) >= candidates[best]:  # an index has no name
            best = i
    return best


def _uncommented(row: Row, width: int) -> Row:
    """The row without the comment mark that numpy and gnuplot put before a header."""
    mark = _COMMENT.match(row[0]) if row else None
    if mark is None:
        return row
    if rest := row[0][mark.end() :]:
        return [rest, *row[1:]]
    return row[1:] if len(row) > width else row


def _is_units_under(rows: Sequence[Row]) -> bool:
    """Whether the rows under a header are one row of units or types, perhaps after a ruled line."""
    *between, row = rows
    if not all(is_blank(rule) and filled_width(rule) for rule in between):
        return False
    cells = [cell.strip() for cell in row if cell.strip(" -")]
    units = sum(bool(_UNIT.fullmatch(cell)) for cell in cells)
    return 2 * units >= len(cells) or 2 * len(set(cells)) <= len(cells)


def _names_all(row: Row, kinds: Sequence[Kind], width: int) -> bool:
    """Whether the row has a word for every column, and nothing else."""
    return kinds.count(Kind.WORDS) == width == filled_width(row) and not is_comment(row)


def _is_under_header(row: Row, counts: tuple[int, int]) -> bool:
    """Whether a row just below the header is a rule or holds units, and so is not yet data."""
    numbers, words = counts
    has_currency = any(cell.strip() in ("$", "€", "£") for cell in row)
    return is_blank(row) or (not numbers and (words > 0 or has_currency))


def _is_sparse_data(row: Row, counts: tuple[int, int], length: int) -> bool:
    """Whether a row above the first full one is an observation that lacks some values."""
    numbers, words = counts
    return not is_comment(row) and (
        (numbers > 0 and len(row) == length) or (not words and len(row) > 1)
    )


def _is_numbered_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row names the columns by years or by 0, 1, 2, unlike the cells below it."""
    cells = [cell.strip() for cell in row]
    places = [i for i, kind in enumerate(kinds_of(row)) if kind.is_number]
    if len(places) < 2 or not below or not all(cells[i].isdecimal() for i in places):
        return False
    labels = [int(cells[i]) for i in places]
    under = [other[i].strip() for other in below for i in places]
    if labels == list(range(len(labels))):
        index = [other[0].strip() for other in below]
        shuffled = all(map(str.isdecimal, index)) and len(set(index)) == len(index) > 3
        indexed = not cells[0] and (index[0] == "0" or shuffled)
        return indexed or (len(labels) > 2 and 2 * sum("." in c for c in under) > len(under))
    are_years = all(1900 <= a < b <= 2100 for a, b in pairwise(labels))
    year_like = sum(cell.isdecimal() and 1500 <= int(cell) <= 2500 for cell in under)
    return are_years and 4 * year_like < len(under)
