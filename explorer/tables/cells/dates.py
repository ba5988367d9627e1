"""A column of dates, as the days since its earliest."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from functools import lru_cache
from itertools import filterfalse, islice

import numpy as np

from explorer.tables.cells.kinds import is_missing
from explorer.tables.column import Column

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_FORMS = [
    re.compile(form, re.IGNORECASE | re.ASCII)
    for form in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)(?:[-/.月](?P<day>\d\d?)日?|月)?",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})",
        r"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/](?P<year>\d{4}|\d\d)",
        r"(?P<day>\d\d?)[- ](?P<month>[a-z]{3,9})\.?[- ](?P<year>\d{4}|\d\d)",
        r"(?P<month>[a-z]{3,9})\.?[- ](?:(?P<day>\d\d?),? )?(?P<year>\d{4})",
    )
]
_TIME = re.compile(r",? (\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?$", re.IGNORECASE | re.ASCII)
_DAY = 86_400  # seconds
_EPOCH = datetime(1, 1, 1)
_BLOCK = 20_000


def date_column(name: str, texts: Sequence[str], check: Callable[[], None]) -> Column | None:
    """None unless every cell that has a value is a date, which can be read in only one way."""
    for day_first in (True, False):
        if (seconds := _all_seconds(texts, day_first, check)) is not None:
            break
    else:
        return None
    if day_first and is_ambiguous(texts):
        return None
    values = np.fromiter((seconds.get(text, np.nan) for text in texts), np.float64, len(texts))
    first = int(np.nanmin(values) // _DAY)
    return Column(name, (values - first * _DAY) / _DAY, since=date.fromordinal(first + 1))


def is_date(cell: str) -> bool:
    return _seconds(cell, True) is not None or _seconds(cell, False) is not None


def is_ambiguous(texts: Sequence[str]) -> bool:
    """Whether dates such as 3/4/2024 can all be read both day first and month first."""
    differ = False
    if not is_date(next(filterfalse(is_missing, texts), "")):
        return False
    for text in filter(_FORMS[2].match, texts):
        one, other = _seconds(text, True), _seconds(text, False)
        if one is None or other is None:
            return False
        differ |= one != other
    return differ


def _all_seconds(
    texts: Sequence[str], day_first: bool, check: Callable[[], None]
) -> dict[str, float] | None:
    found: dict[str, float] = {}
    cells = iter(texts)
    while block := list(islice(cells, _BLOCK)):
        check()
        for text in block:
            if text in found:
                continue
            if (seconds := _seconds(text, day_first)) is not None:
                found[text] = seconds
            elif not is_missing(text):
                return None
    return found or None


def _seconds(cell: str, day_first: bool) -> float | None:
    """From the start of the year 1."""
    try:
        if cell[4:5] == cell[7:8] == "-" and cell[-1] not in "mM":
            moment = datetime.fromisoformat(cell)
            if moment.tzinfo:
                moment = moment.astimezone(UTC).replace(tzinfo=None)
            return (moment - _EPOCH).total_seconds()
    except (ValueError, OverflowError):
        pass  # 2024-03-01 9:30 is not ISO, but a date all the same
    time = _TIME.search(cell)
    day = _day(cell[: time.start()] if time else cell, day_first)
    if day is None:
        return None
    hour, minute, second, half = time.groups("0") if time else "0000"
    hours = int(hour) if half == "0" else int(hour) % 12 + (12 if half.lower() == "pm" else 0)
    if hours > 23 or int(minute) > 59:
        return None
    return (day.toordinal() - 1) * _DAY + hours * 3600 + int(minute) * 60 + float(second)


@lru_cache(maxsize=4096)
def _day(text: str, day_first: bool) -> date | None:
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if match is None:
        return None
    parts = match.groupdict("1")
    if "first" in parts:
        order = ("day", "month") if day_first else ("month", "day")
        parts |= zip(order, (parts["first"], parts["second"]), strict=True)
    year, month = int(parts["year"]), parts["month"].lower()
    if len(parts["year"]) == 2:
        year += 2000 if year < 50 else 1900
    named = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(month))
    try:
        return date(year, int(month) if month.isdecimal() else next(named, 0), int(parts["day"]))
    except ValueError:
        return None
