"""The choices that outlast one export, and reading them from what is typed."""

import re

from msgspec import Struct

from explorer.errors import InputError
from explorer.figures.options import PANELS
from explorer.text.typed import parse_number

SIZES = {"16:9": (1920, 1080), "4:3": (1600, 1200), "square": (1200, 1200), "4K": (3840, 2160)}
THEME_LABELS = {"light": "Light", "dark": "Dark", "print": "Print (greyscale)"}
ANIMATIONS = {"descent": "Descent, step by step", "morph": "Morph, raw to scaled"}
_MOST_BUILD_UP = 200
_SHORTEST_SIDE, _LONGEST_SIDE, _MOST_PIXELS, _THINNEST = 100, 16_000, 64_000_000, 20
_SMALLEST_TEXT, _LARGEST_TEXT = 50, 160
_MIN_SECONDS, _MAX_SECONDS = 0.5, 600

Size = tuple[int, int]


class Settings(Struct, frozen=True):
    format: str = "png"  # the file's ending
    size: Size = SIZES["16:9"]
    theme: str = "light"
    panel: str = "all"
    text_size: float = 100  # per cent
    settings_line: bool = True
    data_line: bool = True
    transparent: bool = False
    animation: str = "descent"
    seconds: float | None = None
    notes: bool = False  # in the handout
    full_slides: bool = False  # a lecture's PDF is slides to project, and not a handout
    answers: bool = True  # a lecture's questions are followed by their answers

    def checked(self) -> "Settings":
        """Raises InputError for the first value that cannot be used."""
        short, long = sorted(self.size)
        size = "The size {}x{}".format(*self.size)
        if short < _SHORTEST_SIDE:
            raise InputError(f"{size} is too small: each side needs {_SHORTEST_SIDE} pixels.")
        if long > _LONGEST_SIDE or short * long > _MOST_PIXELS:
            most = f"{_LONGEST_SIDE:,} pixels a side and {_MOST_PIXELS // 10**6} million in all"
            raise InputError(f"{size} is too large: keep within {most}.")
        if long > _THINNEST * short:
            raise InputError(f"{size} is too thin: keep a side within {_THINNEST} times the other.")
        for name, known in (("theme", THEME_LABELS), ("panel", PANELS), ("animation", ANIMATIONS)):
            if getattr(self, name) not in known:
                raise InputError(f"The {name} must be one of {', '.join(known)}.")
        if not _SMALLEST_TEXT <= self.text_size <= _LARGEST_TEXT:
            raise InputError(f"The text size must be from {_SMALLEST_TEXT} to {_LARGEST_TEXT}%.")
        if self.seconds is not None and not _MIN_SECONDS <= self.seconds <= _MAX_SECONDS:
            raise InputError(f"The length must be from {_MIN_SECONDS} to {_MAX_SECONDS} seconds.")
        return self


def parse_size(text: str) -> Size:
    """Take 1280x720, 1280 × 720 or the name of a preset."""
    typed = text.strip().lower()
    presets = {name.lower(): size for name, size in SIZES.items()}
    if typed in presets:
        return presets[typed]
    found = re.fullmatch(r"(\d{1,12})\s*[x×*]\s*(\d{1,12})", typed)
    if not found:
        examples = f"pixels such as 1280x720, or one of {', '.join(SIZES)}"
        raise InputError(f"The size must be {examples}, not “{text.strip()}”.")
    return int(found[1]), int(found[2])


def parse_text_size(text: str) -> int:
    return round(parse_number(text.strip().removesuffix("%"), "The text size"))


def parse_seconds(text: str) -> float:
    return parse_number(text.strip().removesuffix("s"), "The length in seconds")


def parse_build_up(text: str, last: int) -> tuple[int, ...]:
    """Take "0-3, 10, last", or "auto" for 0, 1, 2, 5, 10, 20 … and the last step."""
    typed = text.strip().lower()
    if typed == "auto":
        return round_steps(last)
    steps: set[int] = set()
    typed = re.sub(r"\s*[-–]\s*", "-", typed.replace("last", str(last)))
    for part in re.split(r"[,;\s]+", typed.strip(",; ")):
        # No leading zeros, so that 1,000 is not taken for the steps 1 and 0.
        found = re.fullmatch(r"(0|[1-9]\d{0,11})(?:-(\d{1,12}))?", part)
        if not found:
            raise InputError(
                f"The build-up must list steps, such as 0-3,10,last, not “{text.strip()}”."
            )
        low, high = sorted(checked_step(int(end), last) for end in found.groups(found[1]))
        steps.update(range(low, high + 1)[: _MOST_BUILD_UP + 1])
        if len(steps) > _MOST_BUILD_UP:
            raise InputError(f"A build-up has at most {_MOST_BUILD_UP} steps: list fewer.")
    return tuple(sorted(steps))


def round_steps(last: int) -> tuple[int, ...]:
    """0, 1, 2, 5, 10, 20 … and the last."""
    steps = (digit * 10**power for power in range(7) for digit in (1, 2, 5))
    return tuple(sorted({0, last, *(step for step in steps if step < last)}))


def checked_step(step: int, last: int) -> int:
    if not 0 <= step <= last:
        raise InputError(f"This run has no step {step:,}: choose one from 0 to {last:,}.")
    return step
