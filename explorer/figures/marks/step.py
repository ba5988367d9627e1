"""One step taken apart: the gradient's components, or its part beside momentum's."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes
from explorer.figures.contours.step_view import StepView
from explorer.figures.geometry import dashed, inside
from explorer.figures.marks.base import Annotation, Mark, annotation, slope
from explorer.figures.paint.canvas import Canvas
from explorer.figures.style import Style
from explorer.maths.arrays import Floats
from explorer.maths.optimizers import OPTIMIZERS
from explorer.maths.stepping import SteppedRun
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.numbers import readable

_SHORTEST, _TANGENT, _SQUARE = 62, 32, 13  # units
_WITH_SUM = np.array([[1.0, 0], [0, 1], [1, 1]])


class Parts(NamedTuple):
    """Two arrows from the marker, in pixels as drawn. They add up to a third."""

    ends: Floats  # (3, 2) of the two and of their sum
    names: tuple[str, str]
    inks: tuple[str, str]
    normal: Floats | None  # the direction that meets the contour at a right angle, if one is drawn
    note: str

    @property
    def arrows(self) -> Floats:
        return self.ends[:2]


class StepArrows(Mark):
    def __init__(self, axes: Axes, style: Style, plotted: PlottedRun) -> None:
        super().__init__(axes, style, plotted)
        self.moves = plotted.run.steps > 0
        self._known: dict[int, Parts | None] = {}  # for the last two steps

    def parts(self, now: StepView) -> Parts | None:
        """None where there is no slope to draw."""
        if now.step not in self._known:
            with np.errstate(all="ignore"):
                self._known = dict([*self._known.items()][-1:]) | {now.step: self._take_apart(now)}
        return self._known[now.step]

    def paint_over(self, canvas: Canvas, now: StepView) -> None:
        if not (parts := self.parts(now)):
            return
        here, unit, theme = now.here, canvas.unit, canvas.theme
        tip = here + parts.ends[2]
        if parts.normal is not None:
            along = np.array([-parts.normal[1], parts.normal[0]]) * unit
            # The square lies on the side that the longer of the other arrows leaves free.
            leanings = (parts.arrows @ along).tolist()
            along *= -1 if max(leanings) > -min(leanings) else 1
            corner = np.array([along, along + parts.normal * unit, parts.normal * unit])
            canvas.curve(here + np.array([-along, along]) * _TANGENT, theme.ink, 1.2)
            canvas.curve(here + _SQUARE * corner, theme.ink, 1.2)
        for arrow, ink in zip(parts.arrows, parts.inks, strict=True):
            canvas.lines(dashed(here + arrow, tip, unit, 3), theme.muted, 0.9)
            if math.hypot(*arrow) > 3 * unit:
                canvas.arrow(here, here + arrow, ink, 2.0)
        canvas.arrow(here, tip, theme.ink)

    def annotations(self, now: StepView) -> list[Annotation]:
        ink = self.style.theme.ink
        if not (parts := self.parts(now)):
            return [Annotation("no slope to draw here", None, ink)]
        named = zip(parts.names, parts.arrows, parts.inks, strict=True)
        found = [
            annotation(f"{name} ≈ 0" if math.hypot(*arrow) < 1 else name, now.here + arrow, own)
            for name, arrow, own in named
        ]
        return [*found, Annotation(parts.note, None, ink)] if parts.note else found

    def kept_clear(self, now: StepView) -> list[QRectF]:
        if not (parts := self.parts(now)):
            return []
        (x, y), reach = now.here.tolist(), 3 * self.style.unit
        spots = [
            (x + share * right - reach, y + share * down - reach)
            for right, down in parts.ends.tolist()
            for share in (0.25, 0.5, 0.75, 1)
        ]
        boxes = [QRectF(left, top, 2 * reach, 2 * reach) for left, top in spots]
        return [*boxes, QRectF(x - 4 * reach, y - 4 * reach, 8 * reach, 8 * reach)]

    def extent(self, now: StepView) -> Floats:
        reach = _TANGENT * self.style.unit
        ends = [[-reach, -reach], [reach, reach]]
        if parts := self.parts(now):
            ends += parts.ends.tolist()
        return now.here + ends

    def _take_apart(self, now: StepView) -> Parts | None:
        plotted, theme, notation = self.plotted, self.style.theme, self.style.notation
        run, shown, theta = plotted.run, plotted.plane.axes, now.theta
        stepped = run if isinstance(run, SteppedRun) else None
        batch = stepped.batch(now.step) if stepped else None
        carried = stepped.momentum_move(now.step) if stepped else None
        true_to_size = OPTIMIZERS[plotted.optimizer].along_gradient
        if stepped and carried is not None:
            move = dict(stepped.explain(now.step))["move"]
            arrows = np.array([move - carried, carried])[:, shown]
            names, inks = ("gradient", "momentum"), (theme.violet, theme.magenta)
            downhill, perpendicular, true_to_size = arrows[0], true_to_size, True
        else:
            alpha = stepped.alpha_at(now.step) if stepped else run.alpha
            downhill = -alpha * slope(run.objective, theta, batch)[shown]
            arrows, inks, perpendicular = np.diag(downhill), (theme.violet,) * 2, True
            rate = f"{notation.rate} " if true_to_size else ""
            lead = f"−{rate}∂{plotted.scaled_cost.cost_symbol}/∂"
            first, second = (lead + plotted.scaled_cost.symbol(index, notation) for index in shown)
            names = first, second

        rounding = (np.abs(arrows) <= 1e-14 * np.abs(theta[shown])).all()
        arrows, downhill = arrows * self.axes.scale, downhill * self.axes.scale
        ends = _WITH_SUM @ arrows
        length = float(np.hypot(*ends.T).max())
        if rounding or not 1e-3 < length < 1e200:
            return None
        factor = self._factor(length, bool(inside(now.here + ends, self.axes.area).all()))
        notes = [] if batch is None else ["gradient of this batch"]
        if not true_to_size:
            factor = _SHORTEST * 1.2 * self.style.unit / length
            notes.append("gradient: direction only")
        elif factor != 1:
            change = "enlarged" if factor > 1 else "shortened"
            notes.append(f"arrows {change} {readable(max(factor, 1 / factor))}×")
        creased = run.objective.lasso[shown][theta[shown] == 0].any()
        distorted = plotted.home.stretched or plotted.plane.others_best
        size = math.hypot(*downhill)
        square = perpendicular and batch is None and not (creased or distorted) and size > 0
        normal = downhill / size if square else None
        return Parts(ends * factor, names, inks, normal, "; ".join(notes))

    def _factor(self, length: float, fits: bool) -> float:
        """A round number of times by which arrows of this length become legible."""
        shortest = _SHORTEST * self.style.unit
        if length < 0.75 * shortest:  # a step that is nearly long enough is better left true
            return _round_above(shortest / length)
        return 1.0 if fits or length < 2.5 * shortest else 1 / _round_above(length / 2.5 / shortest)


def _round_above(value: float) -> float:
    decade = 10.0 ** math.floor(math.log10(value))
    return next(lead * decade for lead in (1, 2, 3, 5, 10, 20) if lead * decade >= value)
