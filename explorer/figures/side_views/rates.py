"""The steps needed against α, raw and scaled. A click or a drag sets α."""

import math

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import BOTTOM_ROOM, Axes, paint_heading, plot_area
from explorer.figures.geometry import clip_segments, dashed
from explorer.figures.labels import Label, LabelPlacer, Places, Placing
from explorer.figures.paint.canvas import Canvas
from explorer.figures.panel import DragAction, Panel, PartCache
from explorer.figures.run_styles import MARKER, ink_of, main_shape, shape_of
from explorer.figures.style import LABEL, NOTE, Style
from explorer.maths.arrays import Floats
from explorer.maths.curvature import three_digits
from explorer.maths.forecast import MOST_STEPS_COUNTED
from explorer.maths.stepping import SteppedRun
from explorer.scene import edits
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.scene.side_views.rates import Sweep, same_sweeps, sweeps
from explorer.text.numbers import readable, steps_text

_MOST_CURVES = 3  # raw, scaled and part of the way
_LINE = 19  # units for each line under the plot
_SNAP = 5  # units within which a click takes the best α


def build(
    rect: QRectF, style: Style, result: Result, revealed: bool, cached: PartCache
) -> list[Panel]:
    # A draft has no time for new sweeps. It keeps the last ones' axes, and draws no curves.
    before = result.draft_after
    swept = before if before and not same_sweeps(before, result.scene) else result.scene
    found = sweeps(swept)
    drawn = revealed and swept is result.scene
    surround = cached(RatesSurround, rect, style, found[:2], len(result.main_runs), revealed, drawn)
    each = (
        cached(_SweepCurve, sweep, surround.axes, style, row) for row, sweep in enumerate(found)
    )
    shown = tuple(each) if drawn else ()
    # Each curve has its own, since their labels have the same words.
    places = tuple(cached(Places, "rates", row) for row in range(_MOST_CURVES))
    curves = cached(RateCurves, surround.axes, style, shown, result.scene.compare, places)
    panels: list[Panel] = [surround, curves]
    for line, plotted in enumerate(result.main_runs):
        judged = drawn and not plotted.cut_short
        panels.append(cached(PresentRate, curves, surround.line(line), plotted, judged))
    return panels


class RatesSurround(Panel):
    """Heading, axes and note. The raw and scaled curves set its ranges, so drags leave it still."""

    def __init__(
        self,
        rect: QRectF,
        style: Style,
        ends: tuple[Sweep, ...],
        lines: int,
        revealed: bool,
        has_curves: bool,
    ) -> None:
        super().__init__(rect, style)
        self._note, self._has_curves = _note(ends) if revealed else "", has_curves
        self._lines, notes = lines, 1 if self._note else 0
        if ends[0].budget is not None:
            notes = 2  # lines
        area = plot_area(rect, style.unit, _LINE * lines + 16.5 * notes + 2)
        low = min(float(each.alphas[0]) for each in ends)
        high = max(max(float(each.alphas[-1]), each.limit or 0) for each in ends)
        # A curve leaves by the top at its limit, so only its other end sets the range.
        counts = [float(each.steps[each.steps < np.inf][0]) for each in ends if each.best]
        most = max([*counts, ends[0].budget or 100]) if revealed else 1e4
        best = min([each.best[1] for each in ends if each.best and revealed], default=1)
        fewest = max(min(best, most / 100), 1)
        room = (most / fewest) ** 0.12
        self.axes = Axes.spanning(
            area,
            np.array([low, fewest / room]),
            np.array([high * max((high / low) ** 0.08, 2), most * room]),
            (True, True),
        )
        self.region = self.region.subtracted(area.toRect())
        for line in range(lines):
            self.region = self.region.subtracted(self.line(line).toRect())

    def line(self, number: int) -> QRectF:
        area, unit = self.axes.area, self.style.unit
        top, bottom = (
            round(area.bottom() + (BOTTOM_ROOM + _LINE * each) * unit)
            for each in (number, number + 1)
        )
        return QRectF(area.left(), top, self.rect.right() - area.left(), bottom - top)

    def paint(self, canvas: Canvas, step: int) -> None:
        paint_heading(canvas, self.axes.area, "Steps to the minimum", canvas.theme.ink)
        name = f"learning rate {self.style.notation.rate}, log scale"
        self.axes.paint(canvas, (name, "steps, log scale"))
        if self._note and self._has_curves:
            room = self.line(self._lines)
            room.setBottom(self.rect.bottom())
            canvas.paragraph(self._note, room, NOTE, canvas.theme.muted)


def _note(ends: tuple[Sweep, ...]) -> str:
    if not any(each.scaled_cost.objective.attained for each in ends):
        return "There is no minimum to reach, so steps cannot be counted."
    if all(each.best and not each.best[1] for each in ends):
        return "The start is at the minimum already."
    budget, never = ends[0].budget, [each.name for each in ends if not each.best]
    which = "" if len(never) == len(ends) else f" {' or '.join(never)}"
    if budget is None:
        needs = f"needs over {steps_text(MOST_STEPS_COUNTED)}"
        return f"Every{which} run {needs}." if never else ""
    note = f"Each dot is a real run of {steps_text(budget)}; crosses did not arrive."
    return f"{note} No{which} run did." if never else note


class _SweepCurve:
    def __init__(self, sweep: Sweep, axes: Axes, style: Style, row: int) -> None:
        self.sweep, self.ink = sweep, style.theme.run_colour(sweep.scaled_cost.amount)
        self.shape = main_shape(sweep.scaled_cost.amount)
        area, self.arrives = axes.area, sweep.steps < np.inf
        self.points = axes.pixels(np.column_stack([sweep.alphas, sweep.steps.clip(1, 1e30)]))
        self.points[~self.arrives, 1] = area.top() + (6 + 9 * row) * style.unit
        joined = self.arrives[:-1] & self.arrives[1:]
        self.segments = clip_segments(self.points[:-1][joined], self.points[1:][joined], area)[0]
        self.best = None
        if sweep.best and sweep.best[1]:
            self.best = axes.pixels(np.array(sweep.best, dtype=float))
        self.limit_line = np.empty((0, 4))
        if sweep.limit and style.shows("limit"):
            x = axes.pixels(np.array([sweep.limit, 1.0]))[0]
            self.limit_line = dashed(
                np.array([x, area.top()]), np.array([x, area.bottom()]), style.unit, 4
            )

    def distance(self, pixel: Floats) -> float:
        spots = self.points[self.arrives | (self.sweep.budget is not None)]
        spots = np.vstack(
            [spots, self.limit_line[:, :2], self.segments.reshape(-1, 2, 2).mean(axis=1)]
        )
        return float(np.hypot(*(spots - pixel).T).min(initial=np.inf))


class RateCurves(Panel):
    def __init__(
        self,
        axes: Axes,
        style: Style,
        curves: tuple[_SweepCurve, ...],
        compare: bool,
        places: tuple[Places, ...],
    ) -> None:
        super().__init__(axes.area, style)
        self.axes, self.curves, self._compare = axes, curves, compare
        self._places = places
        self._labels: dict[bool, list[Label]] = {}

    def labels(self, moving: bool = False) -> list[Label]:
        """In motion they keep their last places."""
        steady = moving and False not in self._labels
        if steady not in self._labels:
            self._labels[steady] = self._place_labels(steady)
        return self._labels[steady]

    def paint(self, canvas: Canvas, step: int) -> None:
        dirty, reach = canvas.dirty(self.rect), 4 * canvas.unit * self.style.weight
        with canvas.clipped(self.rect):
            for curve in self.curves:
                for lines, width in ((curve.limit_line, 1.0), (curve.segments, 2.2)):
                    near = lines[:, 2] > dirty.left() - reach
                    near &= lines[:, 0] < dirty.right() + reach
                    canvas.lines(lines[near], curve.ink, width)
                if curve.sweep.budget and curve.sweep.scaled_cost.objective.attained:
                    canvas.markers(curve.points[curve.arrives], curve.shape, curve.ink, 2.6, 0)
                    canvas.markers(curve.points[~curve.arrives], "cross", curve.ink, 2.8, 0)
            for label in self.labels(canvas.moving):
                label.paint(canvas)
            for curve in self.curves[:2]:
                if curve.best is not None:
                    canvas.marker(curve.best, "star", curve.ink, 8.5)

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        if not self.curves or not self.rect.contains(*pixel.tolist()):
            return None
        curve = min(self.curves, key=lambda each: each.distance(pixel))
        sweep, amount = curve.sweep, curve.sweep.scaled_cost.amount

        def change(scene: Scene, to: Floats) -> Scene:
            x = min(max(float(to[0]), self.rect.left()), self.rect.right())
            alpha = three_digits(self.axes.values(np.array([x, 0.0]))[0])
            best = curve.best
            if sweep.best and best is not None and math.dist(to, best) < _SNAP * self.style.unit:
                alpha = sweep.best[0]
            if not scene.function and (amount or not self._compare):
                scene = replace(scene, amount=amount)
            return edits.with_alpha(scene, amount, alpha)

        return DragAction(self.style.notation.rate, change)

    def _place_labels(self, steady: bool) -> list[Label]:
        curves, unit, area = self.curves[:2], self.style.unit, self.rect
        paths = [lines for each in self.curves for lines in (each.segments, each.limit_line[::2])]
        markers = [each.points[~each.arrives] for each in curves if each.sweep.budget]
        markers += [each.best[None] for each in curves if each.best is not None]
        hidden = np.vstack([np.empty((0, 2)), *markers])
        placers = {
            curve: LabelPlacer(area, unit, paths, hidden, placing=Placing(places, steady))
            for curve, places in zip(self.curves, self._places, strict=False)
        }
        labels: list[Label] = []
        for curve in curves:
            if curve.sweep.best and curve.best is not None:
                alpha, steps = curve.sweep.best
                text = f"best {readable(alpha)}: {steps_text(steps)}"
                labels += placers[curve].place(text, curve.best, curve.ink, labels, NOTE)
        for curve in curves:
            sweep = curve.sweep
            if sweep.limit and len(curve.limit_line):
                name = "limit" if sweep.scaled_cost.quadratic else "local limit"
                text = f"{name} {readable(sweep.limit)}"
                high = curve.best is not None and curve.best[1] > area.center().y()
                top = area.top() + (34 if sweep.budget else 12) * unit
                at = np.array([curve.limit_line[0, 0], top if high else area.bottom() - 12 * unit])
                labels += placers[curve].place(text, at, curve.ink, labels, NOTE)
        for curve in self.curves if len(curves) > 1 else ():
            spots = curve.points[curve.arrives] if len(curve.segments) else curve.points
            if curve.sweep.scaled_cost.objective.attained:
                share = 0.15 + 0.4 * curve.sweep.scaled_cost.amount
                x = spots[0, 0] + share * (spots[-1, 0] - spots[0, 0])
                at = np.array([x, np.interp(x, *spots.T)])
                labels += placers[curve].place(curve.sweep.name, at, curve.ink, labels)
        return labels


class PresentRate(Panel):
    """A run's own α: a marker on its curve, and a line of text under the plot."""

    def __init__(
        self, curves: RateCurves, line: QRectF, plotted: PlottedRun, revealed: bool
    ) -> None:
        super().__init__(line, curves.style)
        style, area, run = curves.style, curves.rect, plotted.run
        self._curves = curves
        self._ink, self._shape = ink_of(plotted, style.theme), shape_of(plotted)
        needed = run.steps_needed if revealed else None
        x, y = curves.axes.pixels(np.array([run.alpha, float(needed or 1)])).tolist()
        on_curve = -math.inf if run.diverged else self._height_of_curve(plotted, x)
        rate = f" = {readable(run.alpha)}" if style.shows("alpha") else ""
        self.text = present = (
            f"{style.notation.rate}{rate}" if rate else f"This {style.notation.rate}"
        )
        if needed is not None:
            self.text += f" needs {steps_text(needed)}"
        elif (
            revealed and isinstance(run, SteppedRun) and run.departure
        ):  # it ended just as it swung through the minimum
            self.text, y = f"{self.text} is close at step {run.steps:,}, for now", on_curve
        elif revealed:
            y = on_curve
            if run.diverged:
                self.text += " diverges"
            elif run.objective.attained:
                self.text += f" is not there after {steps_text(run.steps)}"
        if not style.shows("verdict"):
            self.text = present
        self.has_dot = revealed and style.shows("verdict")  # its height is the steps needed

        reach = (MARKER + 4) * style.unit * style.weight
        self.at = np.array([x, y]).clip(
            (area.left(), area.top() + reach), (area.right(), area.bottom() - reach / 2)
        )
        beyond = {"left": x < area.left(), "right": x > area.right(), "triangle": y < area.top()}
        self._pointer = next((shape for shape, out in beyond.items() if out), self._shape)
        strip = QRectF(self.at[0] - reach, self.at[1] - reach, 2 * reach, 0)
        strip.setBottom(area.bottom() + reach)
        self.region += QRegion(strip.toAlignedRect())

    def paint(self, canvas: Canvas, step: int) -> None:
        foot = np.array([self.at[0], self._curves.rect.bottom()])
        canvas.marker(foot, "triangle", self._ink, 3)
        if self.has_dot:
            canvas.marker(self.at, self._pointer, self._ink, MARKER - 0.6)
        x, y, unit = self.rect.left(), self.rect.center().y(), canvas.unit
        canvas.legend_marker(x, y, self._shape, self._ink)
        room = self.rect.width() - 22 * unit
        canvas.text(self.text, x + 20 * unit, y, LABEL, self._ink, room=room)

    def drag_action(self, pixel: Floats, secondary: bool) -> DragAction | None:
        return self._curves.drag_action(pixel, secondary)

    def _height_of_curve(self, plotted: PlottedRun, x: float) -> float:
        """For a run that ended before it arrived; off the top where the curve has nothing."""
        for curve in self._curves.curves:
            if curve.sweep.scaled_cost is plotted.scaled_cost:
                heights = np.where(curve.arrives, curve.points[:, 1], -1e12)
                return float(np.interp(x, curve.points[:, 0], heights, -1e12, -1e12))
        return -math.inf
