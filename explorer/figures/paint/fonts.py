"""The shipped font, and fitting words into the room that there is."""

from functools import cache, lru_cache
from threading import get_ident

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

from explorer.resources import ASSETS

LINE_HEIGHT = 1.28
_TO_ZEROS = str.maketrans("123456789", "0" * 9)
_SMALLEST_SHARE = 0.7  # text shrinks this far to fit before it is cut short


@cache
def family() -> str:
    for path in sorted((ASSETS / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))
    return "Inter"


def font(pixels: int, bold: bool = False, tabular: bool = False) -> QFont:
    return _font(pixels, bold, tabular, get_ident())


@lru_cache(maxsize=256)
def _font(pixels: int, bold: bool, tabular: bool, thread: int) -> QFont:
    """Exports paint on other threads, and Qt's fonts cannot be shared between threads."""
    made = QFont(family())
    made.setPixelSize(max(pixels, 1))
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Unhinted grey text has the same widths at any resolution and no colour fringes in files.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    made.setFeature(QFont.Tag("calt"), 0)  # or a user's "2x3" and "->" would be redrawn
    if tabular:
        made.setFeature(QFont.Tag("tnum"), 1)
    return made


@lru_cache(maxsize=256)
def _metrics(pixels: int, bold: bool, tabular: bool, thread: int) -> QFontMetricsF:
    return QFontMetricsF(font(pixels, bold, tabular))


@lru_cache(maxsize=2048)
def text_width(text: str, pixels: int, bold: bool = False, tabular: bool = False) -> float:
    if tabular and (zeros := text.translate(_TO_ZEROS)) != text:  # as wide, and measured before
        return text_width(zeros, pixels, bold, tabular)
    return _metrics(pixels, bold, tabular, get_ident()).horizontalAdvance(text)


@lru_cache(maxsize=256)
def fit(text: str, pixels: int, bold: bool, width: float, lines: int) -> tuple[list[str], int]:
    """The text as at most so many lines of this width, and the size at which it fits."""
    pixels = max(pixels, 1)
    for size in range(pixels, max(int(pixels * _SMALLEST_SHARE), 1) - 1, -1):
        wrapped = wrap(text, size, bold, width)
        fits = all(text_width(line, size, bold) <= width for line in wrapped)
        if fits and len(wrapped) * size <= lines * pixels and (lines > 1 or len(wrapped) == 1):
            return wrapped, size
    metrics = QFontMetricsF(font(size, bold))
    kept = [*wrapped[: lines - 1], " ".join(wrapped[lines - 1 :])]
    return [metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in kept], size


def wrap(text: str, pixels: int, bold: bool, width: float) -> list[str]:
    if "\n" not in text and text_width(text, pixels, bold) <= width:
        return [text]
    space = text_width(" ", pixels, bold)
    lines = []
    for paragraph in text.split("\n"):
        words: list[str] = []
        used = 0.0
        for word in paragraph.split(" "):
            length = text_width(word, pixels, bold)
            if words and used + length > width - 1:
                lines.append(" ".join(words))
                words, used = [], 0.0
            words.append(word)
            used += length + space
        lines.append(" ".join(words))
    return lines


@lru_cache(maxsize=16)
def broken_at_clause(sentence: str, pixels: int, width: float, height: float) -> str:
    """A bold sentence that needs two lines reads best when broken at its colon."""
    if height > 2 * pixels and text_width(sentence, pixels, True) > width:
        broken = sentence.replace(": ", ":\n", 1)
        if all(text_width(line, pixels, True) <= width for line in broken.split("\n")):
            return broken
    return sentence
