"""A page of worked mathematics: a form that is set once, and the numbers that fill it in."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, Protocol

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import TOP_ROOM, paint_heading
from explorer.figures.geometry import segments_of
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.panel import Panel
from explorer.figures.run_styles import ink_of
from explorer.figures.style import Style
from explorer.figures.typeset.boxes import Blank, Box, Setter, Stroke, Words
from explorer.maths.arrays import Floats
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.notation import Notation
from explorer.text.numbers import readable, superscript

Texts = dict[Hashable, str]  # for each blank, and for "title" and "headline" in the heading
HIDDEN = "?"
MOST_SHOWN = 8  # parameters
_LARGEST, _COMFORTABLE = 23.0, 14.5  # body type, in units
_LEAST_GAP, _MOST_GAP = 0.45, 1.5  # between blocks, in ems


class Form(Protocol):
    """Hashable, and without any number that a drag changes, so that it is seldom set again."""

    @property
    def most_cuts(self) -> tuple[int, int]:
        """How many times it can be made narrower, and shorter."""

    def blocks(self, setter: Setter, narrower: int, shorter: int) -> list[Box]: ...


class Parameters(NamedTuple):
    """The heads of a table with a column or a row for each parameter."""

    symbols: tuple[str, ...]
    names: tuple[str, ...]
    axes: tuple[int, ...]

    @classmethod
    def of(cls, plotted: PlottedRun, notation: Notation) -> "Parameters":
        cost = plotted.scaled_cost
        symbols = tuple(cost.symbol(index, notation) for index in range(len(cost.names)))
        return cls(symbols, cost.names, tuple(plotted.plane.axes))

    @property
    def most_shown(self) -> int:
        return min(len(self.names), MOST_SHOWN)

    def shown(self, count: int) -> list[int]:
        """The contour plot's two axes, and then the first of the others."""
        ranked = dict.fromkeys([*self.axes, *range(len(self.names))])
        return sorted(list(ranked)[: max(count, 2)])

    def heads(self, setter: Setter, shown: list[int], room: float) -> list[list[Box]]:
        rows = [[setter.words(self.symbols[index], bold=True) for index in shown]]
        if any(self.names):
            rows.append([setter.name(self.names[index], room) for index in shown])
        return rows


class Page(Panel):
    """The form at the largest size that fits. It is cut before it gets hard to read."""

    def __init__(self, rect: QRectF, style: Style, form: Form) -> None:
        super().__init__(rect, style)
        unit = style.unit
        self.area = rect.adjusted(20 * unit, TOP_ROOM * unit, -6 * unit, -4 * unit)
        self._form = form
        self.em, blocks = self._fitted()
        spare = self.area.height() - sum(block.height for block in blocks)
        gap = min(spare / len(blocks), _MOST_GAP * self.em)
        self.fixed: list[tuple[float, float, Box]] = []  # all but the blanks, with their places
        self.blanks: dict[Hashable, tuple[Blank, float, float, Box]] = {}
        top = self.area.top() + gap / 2
        for block in blocks:
            for x, y, box in block.leaves(self.area.left(), top + block.up):
                if isinstance(box.content, Blank):
                    self.blanks[box.content.key] = box.content, x, y, box
                else:
                    self.fixed.append((x, y, box))
            top += block.height + gap
        self._fixed_reaches = [_reach(*placed) for placed in self.fixed]
        heading = rect.adjusted(0, 0, 0, self.area.top() - rect.bottom()).toAlignedRect()
        self.reaches = {key: _reach(x, y, box) for key, (_, x, y, box) in self.blanks.items()}
        self.reaches |= dict.fromkeys(("title", "headline"), heading)
        self.blank_region = _region(list(self.reaches.values()))

    def shown_parameters(self, row: str) -> list[int]:
        """The parameters for which a row has blanks, keyed (row, index)."""
        return [key[1] for key in self.blanks if isinstance(key, tuple) and key[0] == row]

    def paint(self, canvas: Canvas, step: int) -> None:
        for (x, y, box), reach in zip(self.fixed, self._fixed_reaches, strict=True):
            if not canvas.region.intersects(reach):
                continue
            content = box.content
            if isinstance(content, Words):
                ink = getattr(canvas.theme, content.ink)
                canvas.text(
                    content.text, x, y, content.pixels / canvas.unit, ink, bold=content.bold
                )
            elif isinstance(content, Stroke):
                points, ink = np.add(content.points, (x, y)), getattr(canvas.theme, content.ink)
                if content.thickness:
                    width = content.thickness / (canvas.unit * canvas.style.weight)
                    canvas.lines(segments_of(points), ink, width)
                else:
                    canvas.fill(points, ink=ink)

    def _fitted(self) -> tuple[int, list[Box]]:
        unit, cuts = self.style.unit, [0, 0]
        em = max(round(_COMFORTABLE * unit), min(13, round(18 * unit)), 1)
        while True:
            blocks, over = self._set(em, cuts)
            ways = [way for way in (0, 1) if over[way] and cuts[way] < self._form.most_cuts[way]]
            if not ways:
                break
            cuts[ways[0]] += 1
        while any(over) and em > 1:
            em -= 1
            blocks, over = self._set(em, cuts)
        too_large = round(_LARGEST * unit) + 1
        while too_large - em > 1:
            middle = (em + too_large) // 2
            larger, over = self._set(middle, cuts)
            if any(over):
                too_large = middle
            else:
                em, blocks = middle, larger
        return em, blocks

    def _set(self, em: int, cuts: list[int]) -> tuple[list[Box], tuple[bool, bool]]:
        """The blocks, and whether they are too wide and too tall."""
        width = self.area.width()
        blocks = self._form.blocks(Setter(em, width, self.style.notation), *cuts)
        height = sum(block.height + _LEAST_GAP * em for block in blocks)
        widest = max(block.width for block in blocks)
        return blocks, (widest > width + 0.5, height > self.area.height())


class Entries(Panel):
    """What is written in a page's heading and blanks at each step."""

    def __init__(
        self,
        page: Page,
        plotted: PlottedRun,
        revealed: bool,
        texts: Callable[..., Texts],
        *details: object,
    ) -> None:
        """`texts(page, plotted, revealed, *details, step)` fills the blanks."""
        super().__init__(page.rect, page.style)
        self.page, self._ink = page, ink_of(plotted, page.style.theme)
        self._last = plotted.run.steps if revealed else 0
        self._texts = lru_cache(maxsize=3)(partial(texts, page, plotted, revealed, *details))
        self.region = page.blank_region

    def texts(self, step: int) -> Texts:
        return self._texts(min(step, self._last))

    def damage(self, old: int, new: int) -> QRegion:
        before, after, reaches = self.texts(old), self.texts(new), self.page.reaches
        return _region([reach for key, reach in reaches.items() if before[key] != after[key]])

    def paint(self, canvas: Canvas, step: int) -> None:
        texts, unit, page, wanted = self.texts(step), canvas.unit, self.page, canvas.region
        if wanted.intersects(page.reaches["title"]):
            paint_heading(canvas, page.area, texts["title"], self._ink, texts["headline"])
        for key, (blank, x, y, box) in page.blanks.items():
            if not wanted.intersects(page.reaches[key]):
                continue
            text, pixels, bold = texts[key], blank.pixels, blank.bold
            ink = self._ink if blank.ink == "run" else getattr(canvas.theme, blank.ink)
            if blank.align is None:
                canvas.paragraph(text, _room(x, y, box), pixels / unit, ink)
                continue
            # With tabular digits, a centred sentence stands still while its numbers change.
            while pixels > 1 and text_width(text, pixels, bold, True) > box.width:
                pixels -= 1  # a number must never be cut short
            x += blank.align * box.width
            canvas.text(text, x, y, pixels / unit, ink, blank.align, bold=bold, tabular=True)


def number(value: float, digits: int = 5) -> str:
    if math.isnan(value):
        return "undefined"
    return readable(value, digits if 1e-3 <= abs(value) < 1e7 else min(digits, 4))


def adding_up(terms: Sequence[float], total: float, digits: int = 7) -> list[str]:
    """The terms and their total to the same decimal place, chosen so that they add up as shown.

    The place shows about five digits of the smallest, but at most `digits` of the largest.
    """
    values = [*terms, total]
    sizes = [abs(value) for value in values if value]
    if not sizes or not all(map(math.isfinite, values)) or max(sizes) < 1e-290:
        return [number(value) for value in values]
    top = math.floor(math.log10(max(sizes)))
    power = 0 if -4 <= top < 7 else top
    finest = top - 4 if power else min(max(top, 0) + 1 - digits, top - 2, 0)
    first = max(min(math.floor(math.log10(min(sizes))) - 4, 0 if top < 7 else top), finest)
    nearby = (-1, 1, -2, 2) if first > finest else (1, -1, 2)
    coarsest = min(power, max(top - 3, first))
    places = [first + change for change in (0, *nearby) if first + change <= coarsest]
    for place in (*places, first):
        counts = [round(value / 10.0**place) for value in values]
        if not (short := counts[-1] - sum(counts[:-1])):
            break
    # Failing that, the terms that were nearest to rounding the other way do so.
    nearest = sorted(range(len(terms)), key=lambda i: (counts[i] - terms[i] / 10.0**place) * short)
    for index in nearest[: abs(short)]:
        counts[index] += 1 if short > 0 else -1
    decimals, tail = power - place, f"×10{superscript(power)}" if power else ""
    texts = [f"{count / 10**decimals:z,.{decimals}f}{tail}".replace("-", "−") for count in counts]
    # Beside a far larger term, one would read 0.0000×10³⁸: it is better shown as itself.
    return [
        number(value, 3) if power and abs(count) < 10 else text
        for value, count, text in zip(values, counts, texts, strict=True)
    ]


def terms_adding_up(terms: Floats, shown: list[int], total: float) -> list[str]:
    """The shown terms, then the sum of any others, then the total."""
    listed = terms[shown].tolist()
    if len(shown) < len(terms):
        listed.append(total - sum(listed))
    return adding_up(listed, total, 6)


def _reach(x: float, y: float, box: Box) -> QRect:
    if isinstance(box.content, Stroke):
        xs, ys = zip(*box.content.points, strict=True)
        room = QRectF(x + min(xs), y + min(ys), max(xs) - min(xs), max(ys) - min(ys))
        margin = box.content.thickness
        return _padded(room.adjusted(-margin, -margin, margin, margin))
    return _padded(_room(x, y, box))


def _room(x: float, y: float, box: Box) -> QRectF:
    return QRectF(x, y - box.up, box.width, box.height)


def _padded(room: QRectF) -> QRect:
    return room.toAlignedRect().adjusted(-1, -1, 1, 1)


def _region(rects: list[QRect]) -> QRegion:
    """Rectangles on one line are joined, since Qt clips to a few far faster than to many."""
    lines: dict[int, QRect] = {}
    for rect in rects:
        lines[rect.top()] = rect.united(lines.get(rect.top(), rect))
    region = QRegion()
    for line in lines.values():
        region += line
    return region
