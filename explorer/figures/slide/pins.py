"""What a slide pins to a plot: callouts, a guess, and the right place."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.figures.axes import Axes
from explorer.figures.geometry import clip_segments, inside, middle_of
from explorer.figures.paint.canvas import CENTRE, Canvas
from explorer.figures.slide.block import Block, block
from explorer.figures.slide.choices import ink_for, paint_mark
from explorer.figures.style import Style
from explorer.lecture.questions import feedback_on, plotted_point, reach
from explorer.lecture.slide_parts import Callout, Question
from explorer.maths.arrays import Floats
from explorer.scene.resolve.plotted_run import PlottedRun

# In units.
_SIZE, _WIDEST, _PADDING, _SHORT_OF_POINT, _GUESS = 17.0, 270, np.array([8, 3.5]), 7, 10
_FLIPS = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
_TURN = np.linspace(0, 2 * np.pi, 73)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


class Pinned(NamedTuple):
    callouts: tuple[Callout, ...]
    question: Question | None
    chosen: int | None
    guess: tuple[float, ...] | None
    revealed: bool
    formulas: bool


class Tag(NamedTuple):
    """Words on a plot, in pixels."""

    callout: int | None  # None for the name of a right place
    rect: QRectF
    words: Block
    ink: str
    point: Floats | None  # where its arrow leads


class Pins:
    def __init__(self, axes: Axes, style: Style, plotted: PlottedRun, pinned: Pinned) -> None:
        self._axes, self._style, self._plotted, self._pinned = axes, style, plotted, pinned
        self.tags: list[Tag] = []
        self.places: list[Floats] = []  # the outlines (k, 2) of the right ones
        for index, each in enumerate(pinned.callouts):
            at = self._pixel(each.theta)
            if at is not None and inside(at, axes.area.adjusted(-1, -1, 1, 1)):
                self._add_tag(index, each.text, at, np.array(each.offset), each.arrow)
        question = pinned.question or Question()
        for choice in question.choices if pinned.revealed else ():
            if choice.right and (at := self._pixel(choice.theta)) is not None:
                self._add_place(at, choice.radius, choice.text)
        self._arrows = [ends for tag in self.tags if len(ends := self._arrow(tag))]
        self.guess = self._pixel(pinned.guess)
        chosen = pinned.chosen if pinned.chosen in range(len(question.choices)) else None
        self._right = feedback_on(question, chosen).right

    @property
    def taken(self) -> list[QRectF]:
        """What the plot's own labels keep off."""
        rects = [tag.rect for tag in self.tags]
        for tail, tip in self._arrows:
            half = math.dist(tail, tip) / 8
            rects += [_square(tail + share * (tip - tail), half) for share in (0.2, 0.45, 0.7)]
        if self.guess is not None:
            rects.append(_square(self.guess, _GUESS * self._style.unit))
        return rects

    def callout_at(self, pixel: Floats) -> int | None:
        under = (tag for tag in self.tags[::-1] if tag.rect.contains(QPointF(*pixel.tolist())))
        return next((tag.callout for tag in under), None)

    def paint_under(self, canvas: Canvas) -> None:
        for outline in self.places:
            canvas.fill(outline, ink=canvas.theme.scaled, opacity=0.16)
            canvas.curve(outline, canvas.theme.scaled, 2.2)

    def paint_over(self, canvas: Canvas) -> None:
        theme, unit = canvas.theme, canvas.unit
        for ends in self._arrows:
            canvas.lines(ends.reshape(1, 4), theme.paper, 4.2, 0.75, capped=False)
            canvas.arrow(ends[0], ends[1], theme.ink, 2.0)
        for _, rect, words, ink, _ in self.tags:
            if words.lines and canvas.wants(rect.x(), rect.y(), rect.width(), rect.height()):
                edge = max(round(1.2 * unit), 1)
                canvas.box(rect, ink, rounding=6)
                canvas.box(rect.adjusted(edge, edge, -edge, -edge), theme.paper, rounding=4.8)
                middle = rect.center()
                words.paint(canvas, middle.x() - words.room / 2, middle.y() - words.height / 2, ink)
        if self.guess is not None and inside(self.guess, self._axes.area):
            (x, y), ink = self.guess.tolist(), ink_for(self._right, theme)
            canvas.marker(self.guess, "circle", ink, _GUESS / canvas.style.weight)
            if self._right is None:
                canvas.text("?", x, y, 1.4 * _GUESS, theme.paper, CENTRE, bold=True)
            else:
                paint_mark(canvas, x, y, 0.56 * _GUESS * unit, self._right, theme.paper)

    def _pixel(self, theta: tuple[float, ...] | None) -> Floats | None:
        point = plotted_point(self._plotted, theta or ())
        if point is None:
            return None
        if self._plotted.plane.is_curve:
            with np.errstate(all="ignore"):
                point = np.append(point, self._plotted.scaled_cost.objective.value(point))
        return self._axes.pixels(point) if np.isfinite(point).all() else None

    def _add_place(self, at: Floats, radius: float, name: str) -> None:
        area, unit = self._axes.area, self._style.unit
        is_curve, radii = self._plotted.plane.is_curve, reach(self._plotted, radius)
        pixels = min(float(radii[0] * abs(self._axes.scale[0])), 1e4)
        if np.abs(at).max() > 1e5:
            return
        if is_curve:  # only θ counts there, at any height
            left, right, top, bottom = at[0] - pixels, at[0] + pixels, -10, area.bottom() + 10
            self.places.append(
                np.array([[left, top], [left, bottom], [right, bottom], [right, top]])
            )
        else:
            self.places.append(at + pixels * _CIRCLE)
        if name and inside(at, area):
            above = at[1] > area.center().y()
            gap = (0 if is_curve else pixels / unit) + 22
            self._add_tag(None, name, at, np.array([0, -gap if above else gap]), False)

    def _add_tag(
        self, callout: int | None, text: str, at: Floats, offset: Floats, arrow: bool
    ) -> None:
        """Its middle lies `offset` units from the point, as far as the plot's edges allow."""
        area, unit, theme = self._axes.area, self._style.unit, self._style.theme
        room = min(_WIDEST * unit, 0.6 * area.width())
        for size in (_SIZE, 0.8 * _SIZE, 0.6 * _SIZE):
            words = block(text, size * unit, room, self._pinned.formulas, align=CENTRE)
            if words.height < 0.6 * area.height():
                break
        half = np.array([words.width, words.height]) / 2 + _PADDING * unit
        free = np.maximum(np.array([area.width(), area.height()]) / 2 - half - 3 * unit, 0)
        # Where an edge or its own size would put it on its point, it moves to a side that is free.
        clear = half + (_SHORT_OF_POINT + 18) * unit
        wanted = [offset * unit]
        if arrow and offset.any():
            ways = [*(offset * unit * _FLIPS), clear * (0, -1), clear * (0, 1)]
            wanted = [way / min((np.abs(way) / clear).max(), 1) for way in ways]
        middles = (at + np.array(wanted)).clip(middle_of(area) - free, middle_of(area) + free)
        middle = middles[(np.abs(middles - at) / clear).max(axis=1).clip(max=0.8).argmax()]
        rect = QRectF(*(middle - half).tolist(), *(2 * half).tolist())
        ink = theme.scaled if callout is None else theme.ink
        self.tags.append(Tag(callout, rect, words, ink, at if arrow else None))

    def _arrow(self, tag: Tag) -> Floats:
        """Its ends (2, 2), or none if there is no room for it."""
        if tag.point is None or inside(tag.point, tag.rect):
            return np.empty((0, 2))
        tail = clip_segments(middle_of(tag.rect)[None], tag.point[None], tag.rect)[0][0, 2:]
        length, short = math.dist(tail, tag.point), _SHORT_OF_POINT * self._style.unit
        if length < 1.5 * short:
            return np.empty((0, 2))
        return np.array([tail, tag.point + (tail - tag.point) * short / length])


def _square(middle: Floats, half: float) -> QRectF:
    return QRectF(middle[0] - half, middle[1] - half, 2 * half, 2 * half)
