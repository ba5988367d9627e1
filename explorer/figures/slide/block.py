"""Words and formulas in any language, wrapped into lines."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QTextBoundaryFinder

from explorer.figures.paint.canvas import CENTRE, LEFT, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.paint.formulas import Formula, formula
from explorer.lecture.markup import pieces, reading

# In type sizes. Arabic needs taller lines than Latin, and the formulas' letters are smaller.
_ASCENT, _DESCENT, _TALLER = 1.0, 0.3, 0.08
_FORMULA_SIZE, _AROUND_FORMULA, _AROUND_DISPLAY = 1.14, 0.14, 0.36
_EMPTY_LINE, _BETWEEN_PARAGRAPHS, _INDENT = 0.45, 0.15, 0.95

_INLINE, _DISPLAY = "\ufffc", "\ufff9"  # stand in the text for a formula
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufff9-\uffff]")
_BULLET = re.compile(r"[-*•] +(?=\S)")
# 7 : 1, α = 0.1 and (2, 0.5)
_KEPT_TOGETHER = re.compile(r"\d : \d|(?<!\S)\S{1,2} [=≈] \S|\([-−]?\d\S*, [-−]?\d[^\s)]*\)")
_AS_IN_THE_PLOT = re.compile(r"[\d.,]*\d : \d+|−\d([\d.,]*\d)?")  # never turned round
_LEFT_TO_RIGHT = "\u202a\\g<0>\u202c"
_RIGHT_TO_LEFT = "\u202b{}\u202c"


class Block:
    """In pixels. Paragraphs that run right to left mirror the alignment."""

    def __init__(
        self, text: str, pixels: int, room: float, bold: bool, formulas: bool, align: float
    ) -> None:
        self.pixels, self.room, self._bold, self._align = pixels, room, bold, align
        self.width = self.height = 0.0  # of the widest line, and of all
        self.lines: list[str] = []  # in the order of reading
        self.words: list[tuple[str, float, float]] = []  # each with its left end and baseline
        self.formulas: list[tuple[Formula, float, float, float]] = []  # and with its type size
        text, self._waiting = _with_stand_ins(text, formulas)
        self.backwards = _runs_backwards(text, False)
        text = re.sub(rf" *\n? *{_DISPLAY} *\n? *", f"\n{_DISPLAY}\n", text)
        text = text.replace(f"{_DISPLAY}\n\n{_DISPLAY}", f"{_DISPLAY}\n{_DISPLAY}").strip()
        for number, paragraph in enumerate(text.split("\n") if text else ()):
            self.height += _BETWEEN_PARAGRAPHS * pixels if number else 0
            self._add_paragraph(paragraph.rstrip())

    def paint(self, canvas: Canvas, left: float, top: float, ink: str) -> None:
        if not canvas.wants(left, top, self.room, self.height):
            return
        for text, x, y in self.words:
            canvas.write(text, left + x, top + y, self.pixels, ink, self._bold)
        for typeset, x, y, size in self.formulas:
            for loops in typeset.glyphs:
                canvas.fill(*(loop * size + (left + x, top + y) for loop in loops), ink=ink)

    def _add_paragraph(self, text: str) -> None:
        if not text:
            self.height += _EMPTY_LINE * self.pixels
            return
        backwards, bullet = _runs_backwards(text, self.backwards), _BULLET.match(text)
        indent = _INDENT * self.pixels if bullet else 0
        lines = self._wrapped(text[bullet.end() :] if bullet else text, self.room - indent)
        for number, line in enumerate(lines):
            baseline = self._add_line(line, indent, backwards, text == _DISPLAY)
            if bullet and not number:
                x = self.room - self._measure("•", 0) if backwards else 0
                self.words.append(("•", x, baseline))

    def _wrapped(self, text: str, room: float) -> list[list[str | Formula]]:
        lines: list[list[str | Formula]] = [[]]
        used = 0.0
        for word in self._words(text, room):
            parts: list[str | Formula] = [
                self._waiting.pop(0) if part in (_INLINE, _DISPLAY) else part
                for part in re.split(f"([{_INLINE}{_DISPLAY}])", word)
                if part
            ]
            width = sum(self._measure(part, room) for part in parts)
            space = self._measure(word[len(word.rstrip()) :], room)
            if lines[-1] and used + width - space > room:
                lines.append([])
                used = 0.0
            lines[-1] += parts
            used += width
        return lines

    def _words(self, text: str, room: float) -> Iterator[str]:
        """The parts between which a line may break. A word wider than a line breaks anywhere."""
        joined = {i for each in _KEPT_TOGETHER.finditer(text) for i in range(*each.span())[1:]}
        breaks = _boundaries(text, QTextBoundaryFinder.BoundaryType.Line)
        for start, end in pairwise(i for i in breaks if i not in joined):
            word = text[start:end]
            if self._measure(word.rstrip(), room) <= room:
                yield word
            else:
                letters = _boundaries(word, QTextBoundaryFinder.BoundaryType.Grapheme)
                yield from (word[first:last] for first, last in pairwise(letters))

    def _add_line(
        self, line: list[str | Formula], indent: float, backwards: bool, display: bool
    ) -> float:
        """Gives its baseline."""
        parts: list[str | Formula] = []
        for part in line:
            if parts and isinstance(parts[-1], str) and isinstance(part, str):
                parts[-1] += part
            else:
                parts.append(part)
        if isinstance(parts[-1], str):
            parts[-1] = parts[-1].rstrip()
        self.lines.append("".join(part if isinstance(part, str) else _INLINE for part in parts))
        room, pixels = self.room - indent, self.pixels
        taller = _TALLER if backwards else 0
        ascent, descent = (_ASCENT + taller) * pixels, (_DESCENT + taller) * pixels
        around = (_AROUND_DISPLAY if display else _AROUND_FORMULA) * pixels
        for part in parts:
            if isinstance(part, Formula):
                ascent = max(ascent, part.ascent * self._size(part, room) + around)
                descent = max(descent, part.descent * self._size(part, room) + around)
        widths = [self._measure(part, room) for part in parts]
        along = indent + (room - sum(widths)) * (CENTRE if display else self._align)
        baseline = self.height + ascent
        for part, width in zip(parts, widths, strict=True):
            if isinstance(part, Formula):
                x = self.room - along - width if backwards else along
                self.formulas.append((part, x, baseline, self._size(part, room)))
            elif backwards and part.strip():  # Qt would put a space at either end on the wrong side
                x = self.room - along - self._measure(part.rstrip(), room)
                words = _AS_IN_THE_PLOT.sub(_LEFT_TO_RIGHT, part.strip())
                self.words.append((_RIGHT_TO_LEFT.format(words), x, baseline))
            elif part.strip():
                self.words.append((part, along, baseline))
            along += width
        self.width, self.height = max(self.width, indent + sum(widths)), baseline + descent
        return baseline

    def _size(self, typeset: Formula, room: float) -> float:
        """A formula that is wider than a line shrinks, and leaves room for a full stop."""
        most = max(room - self.pixels / 2, 1) / typeset.width
        return min(_FORMULA_SIZE * self.pixels, most)

    def _measure(self, part: str | Formula, room: float) -> float:
        if isinstance(part, Formula):
            return part.width * self._size(part, room)
        return text_width(part, self.pixels, self._bold)


@lru_cache(maxsize=256)
def block(
    text: str,
    pixels: float,
    room: float,
    formulas: bool,
    bold: bool = False,
    align: float = LEFT,
) -> Block:
    return Block(text, max(round(pixels), 1), max(room, 1), bold, formulas, align)


def _with_stand_ins(text: str, formulas: bool) -> tuple[str, list[Formula]]:
    parts, found = [], []
    for piece in pieces(_UNPRINTABLE.sub(" ", text), formulas):
        if not piece.latex:
            parts.append(piece.typed)
        elif typeset := formula(piece.latex, piece.display):
            parts.append(_DISPLAY if piece.display else _INLINE)
            found.append(typeset)
        else:
            parts.append(_UNPRINTABLE.sub(" ", reading(piece.latex)))
    return "".join(parts), found


def _runs_backwards(text: str, otherwise: bool) -> bool:
    """By most of its letters, since an Arabic sentence may well begin with α or J."""
    kinds = [unicodedata.bidirectional(letter) for letter in text]
    forwards, backwards = kinds.count("L"), kinds.count("R") + kinds.count("AL")
    return 2 * backwards > forwards if forwards or backwards else otherwise


def _boundaries(text: str, kind: QTextBoundaryFinder.BoundaryType) -> list[int]:
    finder, found = QTextBoundaryFinder(kind, text), [0]
    # Qt counts in UTF-16, where some letters take two places.
    places = [i for i, letter in enumerate(text) for _ in range(1 + (letter > "\uffff"))]
    while (place := finder.toNextBoundary()) > 0:
        found.append(places[place] if place < len(places) else len(text))
    return found
