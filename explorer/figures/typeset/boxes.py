"""Setting mathematics as boxes within boxes, in pixels. forms.py fits and paints them.

A box's y = 0 is the middle of its capitals. Inks are the names of a theme's colours, or "run".
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from explorer.figures.paint.canvas import CENTRE, LEFT, RIGHT
from explorer.figures.paint.fonts import LINE_HEIGHT, text_width, wrap
from explorer.text.notation import Notation

SMALL = 0.86  # the size of notes, against the body's
_SPECIAL = re.compile("(∇|Σ|ᵀ|\\^.|.\u0302)")  # the last is a letter under a hat
_Points = tuple[tuple[float, float], ...]


class Words(NamedTuple):
    text: str
    pixels: int
    ink: str
    bold: bool = False


class Stroke(NamedTuple):
    points: _Points
    thickness: float  # 0 fills the outline
    ink: str


class Blank(NamedTuple):
    """Room for text that changes with the step, so that nothing around it has to move."""

    key: Hashable
    pixels: int
    ink: str
    bold: bool
    align: float | None  # None wraps the text


class Box(NamedTuple):
    width: float
    up: float = 0.0
    down: float = 0.0
    content: Words | Stroke | Blank | None = None
    parts: tuple[tuple[float, float, "Box"], ...] = ()

    @property
    def height(self) -> float:
        return self.up + self.down

    def leaves(self, x: float, y: float) -> Iterator[tuple[float, float, "Box"]]:
        """The boxes within this one that have content, each with its place."""
        if self.content:
            yield x, y, self
        for right, down, part in self.parts:
            yield from part.leaves(x + right, y + down)


def gathered(parts: Sequence[tuple[float, float, Box]]) -> Box:
    return Box(
        max(x + box.width for x, _, box in parts),
        max(box.up - y for _, y, box in parts),
        max(box.down + y for _, y, box in parts),
        parts=tuple(parts),
    )


def beside(*boxes: Box) -> Box:
    parts, x = [], 0.0
    for box in boxes:
        parts.append((x, 0.0, box))
        x += box.width
    return gathered(parts)


def stacked(*boxes: Box, align: float = LEFT) -> Box:
    width, y = max(box.width for box in boxes), -sum(box.height for box in boxes) / 2
    parts = []
    for box in boxes:
        parts.append((align * (width - box.width), y + box.up, box))
        y += box.height
    return gathered(parts)


class Setter:
    """Makes boxes for a page of this width whose body type is `em` pixels."""

    def __init__(self, em: int, width: float, notation: Notation) -> None:
        self.em, self.width, self.notation = em, width, notation

    def words(self, text: str, size: float = 1, ink: str = "ink", bold: bool = False) -> Box:
        """Plain text, such as a user's."""
        pixels = self._pixels(size)
        half = pixels * LINE_HEIGHT / 2
        return Box(text_width(text, pixels, bold), half, half, Words(text, pixels, ink, bold))

    def name(self, text: str, room: float) -> Box:
        """A column's name, cut short rather than shrunk."""
        pixels = self._pixels(SMALL)
        if text_width(text, pixels) > room:
            # Of "district = south" the value tells most, and of "area (m²)" the unit least.
            text = re.sub(r"^.* = |(?<=\w) \([^()]*\)$", "", text)[:60] or text[:60]
        while len(text) > 2 and text_width(text, pixels) > room:
            text = text[:-2].rstrip() + "…"
        return self.words(text, SMALL, "muted")

    def formula(self, text: str, size: float = 1, ink: str = "ink", bold: bool = False) -> Box:
        """Our own text, written with θ and α. It may hold ∇, Σ, ᵀ, hats, and ^ to raise a sign."""
        em, boxes = self._pixels(size), [Box(0)]
        for piece in filter(None, _SPECIAL.split(self.notation.rewritten(text))):
            if piece == "∇":
                boxes.append(_nabla(em, ink))
            elif piece == "Σ":
                boxes.append(self.words(piece, 1.4 * size, ink))
            elif piece[0] in "ᵀ^":
                raised = self.words(piece[1:] or "T", 0.68 * size, ink, bold)
                boxes.append(gathered([(0.03 * em, -0.28 * em, raised)]))
            elif piece[-1] == "\u0302":
                letter = self.words(piece[0], size, ink, bold)
                hat = ((-0.18 * em, -0.3 * em), (0, -0.48 * em), (0.18 * em, -0.3 * em))
                above = Box(0, content=Stroke(hat, 0.075 * em, ink))
                boxes.append(gathered([(0, 0, letter), (letter.width / 2, 0, above)]))
            else:
                boxes.append(self.words(piece, size, ink, bold))
        return beside(*boxes)

    def note(self, text: str) -> Box:
        return self.formula(text, SMALL, "muted")

    def blank(
        self,
        key: Hashable,
        like: str,
        size: float = 1,
        ink: str = "ink",
        bold: bool = False,
        align: float = RIGHT,
    ) -> Box:
        """As wide as the text `like`; or, without one, as the page."""
        pixels = self._pixels(size)
        width = text_width(like, pixels, bold, True) if like else self.width
        half = pixels * LINE_HEIGHT / 2
        return Box(width, half, half, Blank(key, pixels, ink, bold, align))

    def remark(self, key: Hashable) -> Box:
        """A blank for one small, centred line."""
        return self.blank(key, "", SMALL, "muted", align=CENTRE)

    def score(self, x: str, intercept: bool) -> str:
        """θᵀx, with the intercept where the notation keeps it apart."""
        return f"θᵀ{x} + b" if intercept and self.notation.intercept == "b" else f"θᵀ{x}"

    def paragraph(self, key: Hashable, like: str, size: float = 1, ink: str = "ink") -> Box:
        """A blank with as many lines as the text `like` needs."""
        pixels = self._pixels(size)
        half = len(wrap(like, pixels, False, self.width)) * pixels * LINE_HEIGHT / 2
        return Box(self.width, half, half, Blank(key, pixels, ink, False, None))

    def fraction(self, above: Box, below: Box) -> Box:
        width = max(above.width, below.width) + 0.3 * self.em
        return gathered(
            [
                ((width - above.width) / 2, -above.down, above),
                (0, 0, self._rule(width, "ink")),
                ((width - below.width) / 2, below.up, below),
            ]
        )

    def dots(self, across: float, down: float) -> Box:
        """⋯, ⋮ or ⋱, which the font lacks."""
        em, size = self.em, 0.06 * self.em
        dot = Stroke(((-size, -size), (size, -size), (size, size), (-size, size)), 0, "muted")
        places = [(em * (0.5 + across * far), em * down * far) for far in (-0.3, 0, 0.3)]
        parts = tuple((x, y, Box(0, content=dot)) for x, y in places)
        return Box(em, em / 2, em / 2, parts=parts)

    def table(
        self,
        rows: Sequence[Sequence[Box] | None],
        labels: int = 1,
        gap: float = 0.7,
        spread: bool = False,
    ) -> Box:
        """The first `labels` columns lie to the left, the others to the right. None is a rule."""
        columns = zip(*(row for row in rows if row), strict=True)
        widths = [max(box.width for box in column) for column in columns]
        gaps, space = len(widths) - 1, gap * self.em
        if spread:
            space = min(max(space, (self.width - sum(widths)) / gaps), 4 * self.em)
        lines = []
        for row in rows:
            parts, x = [], 0.0
            for place, (box, width) in enumerate(zip(row or (), widths, strict=False)):
                parts.append((x if place < labels else x + (width - box.width), 0.0, box))
                x += width + space
            whole = sum(widths) + gaps * space
            lines.append(gathered(parts) if row else self._rule(whole, "rule", 0.2 * self.em))
        return stacked(*lines)

    def matrix(self, rows: Sequence[Sequence[Box]], power: str = "") -> Box:
        body, em = self.table(rows, labels=0, gap=0.55), self.em
        top, bottom = 0.06 * em - body.up, body.down - 0.06 * em

        def bracket(back: float, tips: float) -> Box:
            points = ((tips, top), (back, top), (back, bottom), (tips, bottom))
            return Box(0.4 * em, content=Stroke(points, 0.07 * em, "ink"))

        boxes = [bracket(0.12 * em, 0.4 * em), body, bracket(0.28 * em, 0)]
        if power:
            raised = self.words(power, SMALL)
            boxes.append(gathered([(0, raised.up - body.up, raised)]))
        return beside(*boxes)

    def centred(self, *boxes: Box) -> Box:
        return stacked(Box(self.width), *boxes, align=CENTRE)

    def _rule(self, width: float, ink: str, margin: float = 0) -> Box:
        return Box(width, margin, margin, Stroke(((0, 0), (width, 0)), 0.06 * self.em, ink))

    def _pixels(self, size: float) -> int:
        return max(round(size * self.em), 1)


def _nabla(em: int, ink: str) -> Box:
    """One outline round the outside and back round the hole, heavier on the top and left."""
    outside = ((0.05, -0.364), (0.73, -0.364), (0.39, 0.38), (0.05, -0.364))
    hole = ((0.2, -0.275), (0.41, 0.185), (0.62, -0.275), (0.2, -0.275))
    points = tuple((x * em, y * em) for x, y in outside + hole)
    return Box(0.76 * em, em / 2, em / 2, Stroke(points, 0, ink))
