"""The inside of a contour plot: rings, path, start, minimum and next step."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QRegion

from explorer.figures.axes import Axes
from explorer.figures.canvas import Canvas
from explorer.figures.geometry import bounds, clip_segments, inside
from explorer.figures.labels import Label, LabelPlacer
from explorer.figures.panel import Panel
from explorer.figures.rings import Rings
from explorer.figures.theme import NOTE, Look, mix
from explorer.figures.timeline import Timeline
from explorer.figures.trail import Trail
from explorer.maths.arrays import Floats, Steps
from explorer.scene.numbers import ratio_text, readable
from explorer.scene.result import Trace
from explorer.scene.scene import View

MARKER = 5.6
_VISIBLY_ELSEWHERE = 14


def marker_shape(trace: Trace) -> str:
    return "diamond" if trace.bowl.amount > 0.5 else "circle"


class Moment(NamedTuple):
    """What moves, in pixels, at one step."""

    step: int
    here: Floats
    next: Floats
    centre: Floats
    contour: Floats
    in_sight: bool


class ContourPanel(Panel):
    def __init__(
        self, axes: Axes, look: Look, rings: Rings, trace: Trace, view: View, revealed: bool
    ) -> None:
        super().__init__(axes.area, look)
        self.axes, self.rings, self.trace, self.view = axes, rings, trace, view
        self._revealed = revealed
        self.ink = look.theme.run_colour(trace.bowl.amount)
        points = axes.pixels(trace.drawn_points)
        # A run that blows up is drawn until it has left for good. The slice then stays where it
        # was, or it would follow the run far out and leave the plot empty.
        self._last_seen, count = trace.run.steps, len(points)
        if trace.run.diverged:
            seen = int(np.flatnonzero(inside(points, axes.area)).max(initial=0))
            self._last_seen, count = int(trace.drawn_steps[seen]), seen + 3
        self._trail = Trail(trace.drawn_steps[:count], points[:count], axes.area, look, self.ink)
        self.start = points[0]
        self.star = axes.pixels(trace.bowl.objective.minimum[trace.plane.axes])
        self._timeline = Timeline(self._moments, trace.run.steps if revealed else 0)
        self._recent: dict[int, Moment] = {}

        markers = np.array([self.start, self.star])
        self._placer = LabelPlacer(axes.area, look.unit, [self._trail.segments], markers)
        self.labels = self._stretch_note()
        self.labels += self._placer.place("minimum", self.star, look.theme.ink, self.labels)
        self.labels += self._placer.place("start", self.start, look.theme.ink, self.labels)
        self._centre_label: tuple[list[float], list[Label]] = ([], [])

    def moment(self, step: int) -> Moment:
        step = min(step, self.trace.run.steps) if self._revealed else 0
        if step not in self._recent:
            row = self._timeline.at(step)
            here, centre, contour = row[:2], row[4:6], np.empty((0, 2))
            if step <= self._last_seen:
                contour = self.rings.ellipses.outline(centre, float(row[6]))
            moment = Moment(
                step, here, row[2:4], centre, contour, self.rect.contains(*here.tolist())
            )
            self._recent = dict(list(self._recent.items())[-1:]) | {step: moment}
        return self._recent[step]

    def reading(self, pixel: Floats, step: int) -> str:
        """θ and J under the pointer, to as many digits as a pixel resolves."""
        point = self.axes.values(pixel)
        digits = np.log10(np.abs(point * self.axes.scale) + 1).astype(int).clip(1, 14) + 1
        parts = [
            f"{self.look.notation.parameter(index)} = {readable(value, count)}"
            for index, value, count in zip(self.trace.plane.axes, point, digits, strict=True)
        ]
        theta = self.trace.run.theta(min(self.moment(step).step, self._last_seen))
        cost = self.trace.plane.value(point, theta)
        return "    ".join([*parts, f"J = {readable(cost, max(4, digits.min()))}"])

    def paint(self, canvas: Canvas, step: int) -> None:
        now, theme, shape = self.moment(step), canvas.theme, marker_shape(self.trace)
        with canvas.clipped(self.rect):
            self.rings.paint(canvas, now.centre)
            canvas.curve(now.contour, mix(self.ink, theme.band_high, 0.3), 1.4)
            if self._revealed:
                self._trail.paint(canvas, now.step, now.here if len(now.contour) else None)
            labels = self.labels
            if self._centre_is_marked(now):
                canvas.marker(now.centre, "plus", theme.muted, 4)
                labels = labels + self._label_centre(now.centre)
            for label in labels:
                label.paint(canvas)
            canvas.marker(self.start, shape, self.ink, MARKER, hollow=True)
            if self._revealed and now.in_sight:
                self._paint_next_step(canvas, now)
                if now.step:
                    canvas.marker(now.here, shape, self.ink, MARKER)
            elif self._revealed:
                self._point_off_plot(canvas, now, labels)
            canvas.marker(self.star, "star", theme.ink, 7.5)

    def damage(self, old: int, new: int) -> QRegion:
        before, after = self.moment(old), self.moment(new)
        if before.step == after.step:
            return QRegion()
        slide = self.rings.slide(after.centre)
        same_rings = slide is not None and slide == self.rings.slide(before.centre)
        if self._centre_is_marked(before) or self._centre_is_marked(after):
            same_rings &= (before.centre.round() == after.centre.round()).all()
            same_rings &= self._centre_is_marked(before) == self._centre_is_marked(after)
        if not (same_rings and before.in_sight and after.in_sight):
            return self.region
        between = self._trail.between(*sorted((before.step, after.step)))
        ends = np.array([before.here, before.next, after.here, after.next])
        points = np.concatenate([before.contour, after.contour, between, ends])
        return QRegion(bounds(points, 11 * self.look.unit * self.look.weight, self.rect))

    def _moments(self, steps: Steps) -> Floats:
        """For each step: the pixels of θ, the next θ and the rings' centre; then θ's radius."""
        run, plane, pixels = self.trace.run, self.trace.plane, self.axes.pixels
        thetas = run.thetas(np.append(steps, min(steps[-1] + 1, run.steps)))
        points, sliced = pixels(thetas[:, plane.axes]), thetas[:-1]
        if steps[-1] > self._last_seen:
            sliced = run.thetas(np.minimum(steps, self._last_seen))
        centres = pixels(plane.centre(sliced))
        return np.column_stack([points[:-1], points[1:], centres, plane.radius(sliced)])

    def _centre_is_marked(self, now: Moment) -> bool:
        apart = math.dist(now.centre.tolist(), self.star.tolist())
        return apart > _VISIBLY_ELSEWHERE * self.look.unit and self.trace.plane.ratio < math.inf

    def _label_centre(self, centre: Floats) -> list[Label]:
        at = centre.round()
        if self._centre_label[0] != at.tolist():
            held, look = self.trace.plane.held, self.look
            text = (
                f"lowest for this {look.notation.parameter(held[0]) if len(held) == 1 else 'slice'}"
            )
            placed = self._placer.place(text, at, look.theme.muted, self.labels, NOTE)
            self._centre_label = at.tolist(), placed
        return self._centre_label[1]

    def _paint_next_step(self, canvas: Canvas, now: Moment) -> None:
        if math.dist(now.here.tolist(), now.next.tolist()) > 2 * MARKER * canvas.unit:
            tip = now.next
            if not self.rect.contains(*tip.tolist()):
                tip = clip_segments(now.here[None], tip[None], self.rect.adjusted(-1, -1, 1, 1))[0][
                    0, 2:
                ]
            canvas.arrow(now.here, tip, canvas.theme.ink)

    def _point_off_plot(self, canvas: Canvas, now: Moment, others: list[Label]) -> None:
        """An arrow at the edge towards the marker, with where it is."""
        area, trace = self.rect, self.trace
        origin = self.start if inside(self.start, area) else np.array(area.center().toTuple())
        edge = clip_segments(origin[None], now.here[None], area.adjusted(2, 2, -2, -2))[0]
        if not len(edge):
            return
        tip = edge[0, 2:]
        tail = tip - (now.here - origin) / math.dist(now.here, origin) * 24 * canvas.unit
        ink = canvas.theme.danger if trace.run.diverged else self.ink
        canvas.arrow(tail, tip, ink, 2.6)
        index = trace.plane.axes[int(np.abs(now.here - origin).argmax())]
        text = (
            f"{self.look.notation.parameter(index)} = {readable(trace.run.theta(now.step)[index])}"
        )
        for label in self._placer.place(text, tail, ink, others):
            label.paint(canvas)

    def _stretch_note(self) -> list[Label]:
        frame = self.trace.frame
        if not frame.stretched:
            return []
        name = self.look.notation.parameter(self.trace.plane.axes[int(frame.stretch.argmax())])
        factor = readable(frame.stretch.max(), 2 if frame.stretch.max() > 1.5 else 3)
        text = f"true shape {ratio_text(self.trace.plane.ratio)}; {name} stretched {factor}×"
        return [Label.in_corner(text, self.rect, self.look)]
