"""The figure: the panels for a Result, and painting them. The window and exports both use it."""

import math
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QRegion

from explorer.figures.contours.panel import ContourPanel
from explorer.figures.layout import Layout
from explorer.figures.options import FigureOptions
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.qt_canvas import QtCanvas
from explorer.figures.paint.sprites import Sprites
from explorer.figures.panel import Panel
from explorer.figures.slide.words import WordsPanel
from explorer.maths.arrays import Floats
from explorer.scene.resolve.result import Result

_Made = TypeVar("_Made")


class Figure:
    """Call `show` for each change. It keeps the parts that did not change, and says what did."""

    def __init__(self) -> None:
        self.panels: list[Panel] = []
        self.step, self.glide = 0, 0.0
        self._preview: Floats | None = None
        self._shown: tuple[Result, QSize, FigureOptions] | None = None
        self._parts: dict[Hashable, Any] = {}
        self._sprites = Sprites()

    def show(
        self, result: Result, step: int, size: QSize, options: FigureOptions, glide: float = 0.0
    ) -> QRegion:
        """Gives the region to paint again. `glide` is the share of the way to the next step."""
        kept, damage = set(self.panels), QRegion()
        if self._shown != (result, size, options):
            self._lay_out(result, size, options)
            for panel in kept.symmetric_difference(self.panels):
                damage += panel.region
            if self._shown is None or self._shown[1:] != (size, options):
                damage = QRegion(0, 0, size.width(), size.height())
            self._shown = result, size, options
            kept.intersection_update(self.panels)
        if step != self.step:
            for panel in kept:
                damage += panel.damage(self.step, step)
        if (step, glide) != (self.step, self.glide):
            for at in {at for at, share in ((step, glide), (self.step, self.glide)) if share}:
                for panel in kept:
                    damage += panel.gliding(at)
        self.step, self.glide = step, glide
        return damage

    def preview(self, theta: Floats | None) -> QRegion:
        """Show the model of another θ, in the original units, in the panels that can."""
        damage, panels = QRegion(), [panel for panel in self.panels if panel.previews]
        if panels and _same(theta, self._preview):  # as in a zoom about the pointer
            return damage
        for panel in panels:
            damage += panel.region
        self._preview = theta
        return damage

    def choice_at(self, pixel: Floats) -> int | None:
        """The choice, by its place in the question, whose card lies under a pixel."""
        words = (panel for panel in self.panels if isinstance(panel, WordsPanel))
        return next((panel.choice_at(pixel) for panel in words), None)

    def callout_at(self, pixel: Floats) -> int | None:
        """The callout, by its place in `options.callouts`, whose label lies under a pixel."""
        pins = (panel.pins for panel in self.panels if isinstance(panel, ContourPanel))
        found = (each.callout_at(pixel) for each in pins if each)
        return next((index for index in found if index is not None), None)

    def paint(self, painter: QPainter, region: QRegion | None = None, moving: bool = False) -> None:
        """Paint all, or the region that the painter is clipped to.

        While `moving`, cached images stand in for slow parts, true to half a pixel.
        """
        self.draw(self.canvas(painter, region, moving))

    def canvas(self, painter: QPainter, region: QRegion | None, moving: bool) -> Canvas:
        return QtCanvas(painter, self.style, region, self._sprites if moving else None)

    def draw(self, canvas: Canvas) -> None:
        """Draw on any canvas, such as one that records."""
        assert self._shown is not None
        _, size, options = self._shown
        canvas.region = canvas.region.intersected(QRect(0, 0, size.width(), size.height()))
        canvas.preview, canvas.glide = self._preview, self.glide
        if not options.transparent:
            canvas.box(QRectF(canvas.region.boundingRect()), canvas.theme.paper)
        for panel in self.panels:
            if not (part := canvas.region.intersected(panel.region)).isEmpty():
                canvas.wants_all = part == panel.region
                panel.paint(canvas, self.step)
        canvas.wants_all = False

    def _lay_out(self, result: Result, size: QSize, options: FigureOptions) -> None:
        before, self._parts = self._parts, {}

        def cached(kind: Callable[..., _Made], *inputs: Any) -> _Made:
            key = (kind, *[each.getRect() if type(each) is QRectF else each for each in inputs])
            made: _Made = before.get(key) or kind(*inputs)
            self._parts[key] = made
            return made

        layout = Layout(result, size, options, cached)
        self.panels, self.style = layout.panels, layout.style


def _same(first: Floats | None, second: Floats | None) -> bool:
    """But for rounding."""
    if first is None or second is None or len(first) != len(second):
        return first is second
    return all(map(math.isclose, first.tolist(), second.tolist()))
