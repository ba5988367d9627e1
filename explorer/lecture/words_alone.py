"""A slide of words alone is one whose plots are all hidden."""

from msgspec.structs import replace

from explorer.lecture.slide_parts import Parts

_PLOTS = frozenset({"contours", "cost", "view"})


def is_words_alone(parts: Parts) -> bool:
    return parts.hidden >= _PLOTS


def with_words_alone(parts: Parts, alone: bool) -> Parts:
    return replace(parts, hidden=parts.hidden | _PLOTS if alone else parts.hidden - _PLOTS)
