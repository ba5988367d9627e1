"""Colours and sizes."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from PySide6.QtGui import QColor

from explorer.text.notation import Notation

# Type sizes, in units of Style.unit.
TITLE, HEADING, VERDICT, LABEL, TICK, NOTE = 29.0, 19.0, 16.5, 14.0, 13.0, 12.5
PROMPT = "prompt"  # the part "What will happen?", which a question with choices hides


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    muted: str
    rule: str
    band_low: str  # the band of lowest cost
    band_high: str
    ring: str
    raw: str
    scaled: str
    danger: str
    violet: str  # this and the next three are accents, for marks and rows; in print they are greys
    blue: str
    ochre: str
    magenta: str
    rivals: tuple[str, ...]  # for the runs of a race; they differ without red and green too
    dashes: bool = False  # whether rivals need broken lines to be told apart

    def run_colour(self, amount: float) -> str:
        return mix(self.raw, self.scaled, amount)

    def sharpened(self) -> "Theme":
        """For a projector, which washes out greys."""
        muted, rule = mix(self.muted, self.ink, 0.4), mix(self.rule, self.ink, 0.4)
        return replace(self, muted=muted, rule=rule, ring=mix(self.ring, self.ink, 0.2))


_ON_WHITE = (
    "#684800", "#6030c0", "#183000", "#2870f0", "#701848",
    "#004880", "#a858a8", "#300830", "#000078",
)  # fmt: skip
_ON_BLACK = (
    "#b88000", "#b068f8", "#b8f8a8", "#98a8f8", "#f85088",
    "#00a0b0", "#f8d000", "#f8f8f8", "#f8c0f8",
)  # fmt: skip
THEMES = {
    "light": Theme(
        paper="#ffffff",
        ink="#1a2230",
        muted="#566176",
        rule="#c3c9d4",
        band_low="#a4c3e6",
        band_high="#f3f7fc",
        ring="#5b89bd",
        raw="#cf5600",
        scaled="#007a5a",
        danger="#c2182b",
        violet="#8a3fc2",
        blue="#0a58b0",
        ochre="#8f6a00",
        magenta="#c2186b",
        rivals=_ON_WHITE,
    ),
    "dark": Theme(
        paper="#12161e",
        ink="#eef2f8",
        muted="#a3aec2",
        rule="#3d4657",
        band_low="#2b5283",
        band_high="#151d2b",
        ring="#5585bd",
        raw="#ff9b47",
        scaled="#45dcb0",
        danger="#ff7b88",
        violet="#cf9bff",
        blue="#7db8ff",
        ochre="#f0d04a",
        magenta="#ff7fbd",
        rivals=_ON_BLACK,
    ),
    "print": Theme(
        paper="#ffffff",
        ink="#000000",
        muted="#404040",
        rule="#999999",
        band_low="#d6d6d6",
        band_high="#fcfcfc",
        ring="#8c8c8c",
        raw="#000000",
        scaled="#555555",
        danger="#000000",
        violet="#333333",
        blue="#666666",
        ochre="#333333",
        magenta="#666666",
        rivals=("#707070",) * 3 + ("#000000",) * 3 + ("#404040",) * 3,
        dashes=True,
    ),
}


@dataclass(frozen=True)
class Style:
    """A figure's colours, notation, size and parts. Type and lines are multiples of `unit`."""

    theme: Theme = field(hash=False)  # every panel is looked up by its style
    notation: Notation = field(hash=False)
    unit: float  # pixels
    weight: float = 1.0  # of lines, against type
    hidden: frozenset[str] = frozenset()  # keys of slide_parts.HIDABLE, and PROMPT
    texts: tuple[tuple[str, str], ...] = ()  # keys of slide_parts.REWORDABLE, each with its text

    def shows(self, *parts: str) -> bool:
        return self.hidden.isdisjoint(parts)

    def text(self, key: str, usual: str) -> str:
        return dict(self.texts).get(key) or usual

    def of_raw_plot(self) -> "Style":
        """For the first of two plots side by side, which has a heading and verdict of its own."""
        if not self.texts:
            return self
        own = tuple((key, self.text(f"raw_{key}", "")) for key in ("heading", "verdict"))
        return replace(self, texts=self.texts + own)

    @property
    def rule(self) -> float:
        """The width, in units, of borders and ticks: whole pixels, more of them as figures grow."""
        return max(round(0.93 * self.unit), 1) / (self.unit * self.weight)


@lru_cache(maxsize=512)
def colour(name: str, opacity: float = 1.0) -> QColor:
    made = QColor(name)
    made.setAlphaF(opacity)
    return made


@lru_cache(maxsize=512)
def mix(first: str, second: str, share: float) -> str:
    """The colour that is `share` of the way from the first to the second."""
    ends = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(one + share * (other - one)) for one, other in ends).hex()
