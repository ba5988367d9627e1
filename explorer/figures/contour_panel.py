"""The contour plot: rings, path, start, minimum and next step, with the verdict under it."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import BOTTOM_ROOM, LEFT_ROOM, Axes, paint_heading, plot_area
from explorer.figures.canvas import Canvas
from explorer.figures.geometry import bounds, clip_segments, inside
from explorer.figures.labels import Label, LabelPlacer
from explorer.figures.panel import Layer, Panel
from explorer.figures.rings import Rings
from explorer.figures.theme import LABEL, NOTE, VERDICT, Look, mix
from explorer.figures.trail import Trail
from explorer.figures.type import LINE_HEIGHT, broken_at_clause
from explorer.maths.arrays import Floats
from explorer.scene.numbers import ratio_text, readable
from explorer.scene.result import Trace
from explorer.scene.scene import View
from explorer.scene.verdict import settings_line, verdict

MARKER = 5.6
_DRIFT = 0.3  # pixels that the rings may lag behind their true place during playback
_VISIBLY_ELSEWHERE = 14


def verdict_room(rect: QRectF, unit: float) -> float:
    """The units kept under a plot for its verdict: two lines of it if the panel is narrow."""
    return (2 if rect.width() < 560 * unit else 1) * VERDICT * LINE_HEIGHT + 26


def marker_shape(trace: Trace) -> str:
    return "diamond" if trace.bowl.amount > 0.5 else "circle"


@dataclass(frozen=True, eq=False)
class Moment:
    """What moves, in pixels, at one step."""

    step: int
    theta: Floats
    sliced_at: Floats
    here: Floats
    next: Floats
    centre: Floats
    contour: Floats


@dataclass
class _Backdrop:
    """The rings' centre and the labels that go with it."""

    centre: Floats
    labels: list[Label]
    centre_marked: bool
    layer: Layer | None = None


class ContourPanel(Panel):
    def __init__(
        self, rect: QRectF, look: Look, trace: Trace, view: View, revealed: bool, settings: bool
    ) -> None:
        super().__init__(rect, look)
        self.trace, self.view, self._revealed, self._settings = trace, view, revealed, settings
        area = plot_area(rect, look.unit, verdict_room(rect, look.unit))
        centre, size = trace.frame.box(view)
        scale = min(area.width() / size[0], area.height() / size[1])
        self.axes = Axes(area, centre, trace.frame.stretch * (scale, -scale))
        self.live = QRegion(area.toRect())
        self.ink = look.theme.run_colour(trace.bowl.amount)
        self.rings = Rings(trace, self.axes, look.unit)
        points = self.axes.pixels(trace.drawn_points)
        # A run that blows up is drawn until it has left for good. The slice then stays where it
        # was, or it would follow the run far out and leave the plot empty.
        self._last_seen, count = trace.run.steps, len(points)
        if trace.run.diverged:
            seen = int(np.flatnonzero(inside(points, area)).max(initial=0))
            self._last_seen, count = int(trace.drawn_steps[seen]), seen + 3
        self._trail = Trail(trace.drawn_steps[:count], points[:count], area, look.unit, self.ink)
        self.start = points[0]
        self.star = self.axes.pixels(trace.bowl.objective.minimum[trace.plane.axes])
        self._moments: dict[int, Moment] = {}
        self._backdrop: _Backdrop | None = None
        self._path: tuple[Layer, int] | None = None

        markers = np.array([self.start, self.star])
        self._placer = LabelPlacer(area, look.unit, [self._trail.segments], markers)
        self._labels = self._stretch_note()
        self._labels += self._placer.place("minimum", self.star, look.theme.ink, self._labels)
        self._labels += self._placer.place("start", self.start, look.theme.ink, self._labels)

    def moment(self, step: int) -> Moment:
        run = self.trace.run
        step = min(step, run.steps) if self._revealed else 0
        if step not in self._moments:
            thetas = run.thetas(np.array([step, min(step + 1, run.steps)]))
            here, following = self.axes.pixels(thetas[:, self.trace.plane.axes])
            gone = step > self._last_seen
            sliced_at = run.theta(self._last_seen) if gone else thetas[0]
            centre = self.rings.centre(sliced_at)
            contour = np.empty((0, 2)) if gone else self.rings.through(sliced_at, centre)
            self._moments = dict(list(self._moments.items())[-1:])
            self._moments[step] = Moment(
                step, thetas[0], sliced_at, here, following, centre, contour
            )
        return self._moments[step]

    def reading(self, pixel: Floats, step: int) -> str:
        """θ and J under the pointer, to as many digits as a pixel resolves."""
        point = self.axes.values(pixel)
        digits = np.log10(np.abs(point * self.axes.scale) + 1).astype(int).clip(1, 14) + 1
        parts = [
            f"{self.look.notation.parameter(index)} = {readable(value, count)}"
            for index, value, count in zip(self.trace.plane.axes, point, digits, strict=True)
        ]
        cost = self.trace.plane.value(point, self.moment(step).sliced_at)
        return "    ".join([*parts, f"J = {readable(cost, max(4, digits.min()))}"])

    def paint_still(self, canvas: Canvas) -> None:
        trace, area, unit, theme = self.trace, self.axes.area, canvas.unit, canvas.theme
        paint_heading(canvas, area, trace.bowl.title, self.ink, ratio_text(trace.plane.ratio))
        first, second = (self._axis_name(index) for index in trace.plane.axes)
        self.axes.paint(canvas, (first, second), boxed=True)

        top = area.bottom() + (BOTTOM_ROOM + 2) * unit
        left = area.left() - (LEFT_ROOM - 24) * unit * (self.rect.width() < 400 * unit)
        room = QRectF(left, top, area.right() - left, (verdict_room(self.rect, unit) - 26) * unit)
        if self._revealed:
            sentence = verdict(trace, self.look.notation).sentence
            ink = theme.danger if trace.run.diverged else self.ink
        else:
            sentence, ink = "What will happen?", theme.ink
        sentence = broken_at_clause(sentence, round(VERDICT * unit), room.width(), room.height())
        top = canvas.paragraph(sentence, room, VERDICT, ink, bold=True)
        if self._settings or not self._revealed:
            line = settings_line(trace, self.look.notation, self._revealed)
            canvas.text(line, left, top + 12 * unit, LABEL, theme.muted, room=room.width())

    def paint_live(self, canvas: Canvas, step: int, playing: bool) -> None:
        now, theme = self.moment(step), canvas.theme
        if self._backdrop is None or self._has_drifted(now, _DRIFT if playing else 0):
            self._backdrop = self._backdrop_at(now.centre)
        backdrop = self._backdrop
        with canvas.clipped(self.axes.area):
            if playing:
                self._rings_layer(canvas, backdrop).paint(canvas)
            else:
                self.rings.paint(canvas, backdrop.centre)
            canvas.curve(now.contour, mix(self.ink, theme.band_high, 0.3), 1.4)
            if self._revealed:
                self._paint_path(canvas, now, playing)
            if backdrop.centre_marked:
                self._mark(canvas, backdrop.centre, "plus", theme.muted, 4)
            for label in backdrop.labels:
                label.paint(canvas)
            self._mark(canvas, self.start, marker_shape(self.trace), self.ink, MARKER, hollow=True)
            if self._revealed:
                self._paint_marker(canvas, now)
            self._mark(canvas, self.star, "star", theme.ink, 7.5)

    def damage(self, old: int, new: int) -> QRegion:
        before, after = self.moment(old), self.moment(new)
        if before.step == after.step:
            return QRegion()
        heres = np.array([before.here, after.here])
        if self._has_drifted(after, _DRIFT) or not inside(heres, self.axes.area).all():
            return self.live
        between = self._trail.between(*sorted((before.step, after.step)))
        points = np.vstack([before.contour, after.contour, between, heres, before.next, after.next])
        return QRegion(bounds(points, 11 * self.look.unit * self.look.weight, self.axes.area))

    def _has_drifted(self, now: Moment, allowed: float) -> bool:
        return self._backdrop is None or math.dist(now.centre, self._backdrop.centre) > allowed

    def _backdrop_at(self, centre: Floats) -> _Backdrop:
        marked = math.dist(centre, self.star) > _VISIBLY_ELSEWHERE * self.look.unit
        if not marked or not math.isfinite(self.trace.plane.ratio):
            return _Backdrop(centre, self._labels, False)
        held = self.trace.plane.held
        which = f"this {self.look.notation.parameter(held[0])}" if len(held) == 1 else "this slice"
        muted = self.look.theme.muted
        label = self._placer.place(f"lowest for {which}", centre, muted, self._labels, NOTE)
        return _Backdrop(centre, self._labels + label, True)

    def _rings_layer(self, canvas: Canvas, backdrop: _Backdrop) -> Layer:
        if backdrop.layer is None:
            backdrop.layer = Layer(self.axes.area, canvas)
            with backdrop.layer.canvas() as cached:
                self.rings.paint(cached, backdrop.centre)
        return backdrop.layer

    def _paint_path(self, canvas: Canvas, now: Moment, playing: bool) -> None:
        if not playing:
            self._trail.paint_ahead(canvas, now.step)
            self._trail.paint(canvas, 0, now.step)
        else:
            if self._path is None or self._path[1] > now.step:
                self._path = Layer(self.axes.area, canvas), -1
            layer, drawn = self._path
            with layer.canvas() as cached:
                if drawn < 0:
                    self._trail.paint_ahead(cached, now.step)
                self._trail.paint(cached, drawn, now.step)
            self._path = layer, now.step
            layer.paint(canvas)
        if now.step <= self._last_seen:
            self._trail.paint_fresh(canvas, now.step, now.here)

    def _paint_marker(self, canvas: Canvas, now: Moment) -> None:
        area, unit = self.axes.area, canvas.unit
        if not inside(now.here, area):
            self._point_off_plot(canvas, now)
            return
        if math.dist(now.here, now.next) > 2 * MARKER * unit:
            tip = now.next
            if not inside(tip, area):
                tip = clip_segments(now.here[None], tip[None], area)[0][0, 2:]
            canvas.arrow(now.here, tip, canvas.theme.ink)
        if now.step:
            canvas.marker(now.here, marker_shape(self.trace), self.ink, MARKER)

    def _point_off_plot(self, canvas: Canvas, now: Moment) -> None:
        """An arrow at the edge towards the marker, with where it is."""
        unit, area = canvas.unit, self.axes.area
        origin = self.start if inside(self.start, area) else np.array(area.center().toTuple())
        edge = clip_segments(origin[None], now.here[None], area.adjusted(2, 2, -2, -2))[0]
        if not len(edge):
            return
        tip = edge[0, 2:]
        tail = tip - (now.here - origin) / math.dist(now.here, origin) * 24 * unit
        ink = canvas.theme.danger if self.trace.run.diverged else self.ink
        canvas.arrow(tail, tip, ink, 2.6)
        index = self.trace.plane.axes[int(np.abs(now.here - origin).argmax())]
        text = f"{self.look.notation.parameter(index)} = {readable(now.theta[index])}"
        others = self._backdrop.labels if self._backdrop else []
        for label in self._placer.place(text, tail, ink, others):
            label.paint(canvas)

    def _mark(
        self, canvas: Canvas, at: Floats, shape: str, ink: str, radius: float, hollow: bool = False
    ) -> None:
        if self.rect.contains(*at.tolist()):
            canvas.marker(at, shape, ink, radius, hollow)

    def _axis_name(self, index: int) -> str:
        bowl = self.trace.bowl
        name = ("intercept", *bowl.problem.data.features)[index]
        if index and bowl.amount:
            name += ", whitened" if bowl.method.decorrelates else ", scaled"
        return f"{self.look.notation.parameter(index)}  {name}"

    def _stretch_note(self) -> list[Label]:
        stretch = self.trace.frame.stretch
        if stretch.max() < 1.005:
            return []
        name = self.look.notation.parameter(self.trace.plane.axes[int(stretch.argmax())])
        factor = readable(stretch.max(), 2 if stretch.max() > 1.5 else 3)
        text = f"true shape {ratio_text(self.trace.plane.ratio)}; {name} stretched {factor}×"
        return [Label.in_corner(text, self.axes.area, self.look)]
