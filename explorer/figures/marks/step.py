"""One step taken apart: the gradient's components, or its part beside momentum's."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.axes import Axes
from explorer.figures.contours.step_view import StepView
from explorer.figures.geometry import inside
from explorer.figures.marks.base import Annotation, Mark, annotation, slope
from explorer.figures.paint.canvas import Canvas, dashed
from explorer.figures.style import Style
from explorer.maths.arrays import Floats
from explorer.maths.optimizers import OPTIMIZERS
from explorer.maths.stepping import SteppedRun
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.numbers import readable

_SHORTEST, _TANGENT, _SQUARE = 62, 32, 13  # units


class Parts(NamedTuple):
    """Two arrows from the marker, in pixels as drawn. They add up to a third."""

    arrows: Floats  # (2, 2)
    names: tuple[str, str]
    inks: tuple[str, str]
    normal: Floats | None  # the direction that meets the contour at a right angle, if one is drawn
    note: str


class StepArrows(Mark):
    def __init__(self, axes: Axes, style: Style, plotted: PlottedRun) -> None:
        super().__init__(axes, style, plotted)
        self.moves = plotted.run.steps > 0
        self._known: tuple[int, Parts | None] = -1, None

    def parts(self, now: StepView) -> Parts | None:
        """None where there is no slope to draw."""
        if self._known[0] != now.step:
            with np.errstate(all="ignore"):
                self._known = now.step, self._take_apart(now)
        return self._known[1]

    def paint_over(self, canvas: Canvas, now: StepView) -> None:
        if not (parts := self.parts(now)):
            return
        here, unit, theme = now.here, canvas.unit, canvas.theme
        tip = here + parts.arrows.sum(axis=0)
        if parts.normal is not None:
            along = np.array([-parts.normal[1], parts.normal[0]]) * unit
            # The square lies on the side that the longer of the other arrows leaves free.
            along *= -1 if (parts.arrows @ along).max() > -(parts.arrows @ along).min() else 1
            corner = np.array([along, along + parts.normal * unit, parts.normal * unit])
            canvas.curve(here + np.outer((-_TANGENT, _TANGENT), along), theme.ink, 1.2)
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
        ends, reach = np.vstack([parts.arrows, parts.arrows.sum(axis=0)]), 3 * self.style.unit
        spots = now.here + (np.linspace(0, 1, 5)[1:, None, None] * ends).reshape(-1, 2)
        boxes = [QRectF(x - reach, y - reach, 2 * reach, 2 * reach) for x, y in spots.tolist()]
        left, top = (now.here - 4 * reach).tolist()
        return [*boxes, QRectF(left, top, 8 * reach, 8 * reach)]

    def _take_apart(self, now: StepView) -> Parts | None:
        plotted, theme, notation = self.plotted, self.style.theme, self.style.notation
        run, shown, theta = plotted.run, plotted.plane.axes, plotted.run.theta(now.step)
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
        ends = np.vstack([arrows, arrows.sum(axis=0)])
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
        return Parts(arrows * factor, names, inks, normal, "; ".join(notes))

    def _factor(self, length: float, fits: bool) -> float:
        """A round number of times by which arrows of this length become legible."""
        shortest = _SHORTEST * self.style.unit
        if length < 0.75 * shortest:  # a step that is nearly long enough is better left true
            return _round_above(shortest / length)
        return 1.0 if fits or length < 2.5 * shortest else 1 / _round_above(length / 2.5 / shortest)


def _round_above(value: float) -> float:
    decade = 10.0 ** math.floor(math.log10(value))
    return next(lead * decade for lead in (1, 2, 3, 5, 10, 20) if lead * decade >= value)
