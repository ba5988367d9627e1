"""What surrounds a contour plot: its heading, shape, ticks and names."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes
from explorer.figures.paint.canvas import RIGHT, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.panel import Panel
from explorer.figures.style import HEADING, TICK, Style
from explorer.maths.arrays import Floats
from explorer.maths.plane import Plane
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.text.numbers import readable
from explorer.wording.explanations import explain_shape, shape_words

_LONGEST_NAME = 32  # characters, before a stretch


@dataclass(frozen=True)
class Headings:
    title: str
    ink: str
    shape: str  # in bold
    whole_shape: str  # after it, where parameters that are not drawn make the bowl thinner
    names: tuple[str, str]
    explained: Plane | None  # the explanation is worded only when it is asked for
    explain: Callable[[], str] = field(compare=False)

    @classmethod
    def of(cls, plotted: PlottedRun, style: Style, revealed: bool = True) -> "Headings":
        cost, notation = plotted.scaled_cost, style.notation
        if plotted.plane.is_curve:
            first = axis_name(cost, 0, style, key="x")
            second = style.text("y", f"{cost.cost_symbol}({cost.symbol(0, notation)})")
        else:
            first, second = (
                axis_name(cost, index, style, stretch, key)
                for index, stretch, key in zip(
                    plotted.plane.axes, plotted.home.stretch, "xy", strict=True
                )
            )
        shape, whole_shape = shape_words(plotted, notation) if style.shows("ratio") else ("", "")
        return cls(
            cost.title,
            style.theme.run_colour(cost.amount),
            shape,
            whole_shape if revealed else "",  # it decides the steps
            (first, second),
            plotted.plane if shape and revealed else None,
            partial(explain_shape, plotted, notation),
        )


def contour_axes(area: QRectF, *window: float) -> Axes:
    """Equal scales, but for the stretch. `window` is the centre, the size and the stretch."""
    x, y, width, height, across, upward = window
    scale = min(area.width() / width, area.height() / height)
    return Axes(area, np.array([x, y]), np.array([across * scale, -upward * scale]))


def curve_axes(area: QRectF, *window: float) -> Axes:
    """The window fills the area."""
    centre, size, stretch = np.reshape(window, (3, 2))
    return Axes(area, centre, stretch / size * (area.width(), -area.height()))


class ContourSurround(Panel):
    def __init__(
        self, rect: QRectF, style: Style, axes: Axes, headings: Headings, gauge: QRectF
    ) -> None:
        """The heading lies above the `gauge`, which may be empty."""
        super().__init__(rect, style)
        self.region = self.region.subtracted(axes.area.toRect()).subtracted(gauge.toRect())
        self._axes, self._headings = axes, headings
        self._y = axes.area.top() - gauge.height() - 17 * style.unit

    def explanation(self, pixel: Floats) -> str:
        over_heading = pixel[1] < self._axes.area.top()
        return self._headings.explain() if over_heading and self._headings.explained else ""

    def paint(self, canvas: Canvas, step: int) -> None:
        headings = self._headings
        title, shape, whole_shape = headings.title, headings.shape, headings.whole_shape
        area, unit, theme, y = self._axes.area, canvas.unit, canvas.theme, self._y
        wanted = sum(text_width(text, round(HEADING * unit), True) for text in (title, shape))
        wanted += text_width(whole_shape, round(TICK * unit)) + 12 * unit
        # A long heading reaches over the ticks, and only then shrinks.
        left = max(min(area.left(), area.right() - wanted), self.rect.left() + 4 * unit)
        shrink, right = min((area.right() - left) / wanted, 1), area.right()
        right -= canvas.text(whole_shape, right, y + 2 * unit, TICK * shrink, theme.ink, RIGHT)
        size = HEADING * max(shrink, 0.75)
        right -= canvas.text(shape, right, y, size, theme.ink, RIGHT, bold=True)
        canvas.text(title, left, y, size, headings.ink, bold=True, room=right - left - 6 * unit)
        self._axes.paint(canvas, headings.names, boxed=True)


def axis_name(
    cost: ScaledCost, index: int, style: Style, stretch: float = 1.0, key: str = ""
) -> str:
    """An author may overwrite it under `key`, but a stretch is always told."""
    name, told = cost.names[index], ""
    if stretch > 1.005:
        told = f"; axis stretched {readable(stretch, 2 if stretch > 1.5 else 3)}×"
    if told and len(name) > _LONGEST_NAME:  # or the stretch would be what is cut off
        name = name[: _LONGEST_NAME - 1] + "…"
    if cost.amount and index >= cost.scaling.intercept:
        name += ", whitened" if cost.method.decorrelates else ", scaled"
    return style.text(key, f"{cost.symbol(index, style.notation)}  {name}".strip()) + told
