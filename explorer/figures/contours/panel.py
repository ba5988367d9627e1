"""The inside of a contour plot: contours, paths, start, minimum and next step."""

import math
from functools import partial

import numpy as np
from PySide6.QtGui import QRegion

from explorer.caching import remembered
from explorer.figures.axes import Axes
from explorer.figures.contours import naming
from explorer.figures.contours.level_labels import level_labels
from explorer.figures.contours.paths import Trail, Trails, bends
from explorer.figures.contours.step_view import Contours, StepView
from explorer.figures.geometry import bounds, clip_path, clip_segments, dashed, inside, middle_of
from explorer.figures.labels import Label, LabelPlacer, Placing
from explorer.figures.marks.overlay import Marks
from explorer.figures.paint.canvas import Canvas
from explorer.figures.panel import Panel
from explorer.figures.path_namer import PathNamer
from explorer.figures.run_styles import MARKER, coincides, ink_of, shape_of
from explorer.figures.slide.pins import Pins
from explorer.figures.style import NOTE, Style, mix
from explorer.figures.timeline import Timeline
from explorer.maths.arrays import Floats, Steps
from explorer.scene.resolve.companions import MY_RUN
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.scene import Zoom
from explorer.text.numbers import readable

_trail = remembered(0)(Trail)  # a rival's is still in use by the panel before


class ContourPanel(Panel):
    def __init__(
        self,
        axes: Axes,
        style: Style,
        contours: Contours,
        marks: Marks,
        runs: tuple[PlottedRun, ...],
        zoom: Zoom,
        revealed: bool,
        pins: Pins | None,
        placing: Placing,
    ) -> None:
        """The first run is the main run, through which the slice is taken."""
        super().__init__(axes.area, style)
        self.axes, self.contours, self.zoom, self._marks = axes, contours, zoom, marks
        self.plotted = plotted = runs[0]
        self.pins = pins
        self._revealed = revealed = revealed and style.shows("path")
        dots = len({each.optimizer for each in runs}) == 1 or len(runs) < 3
        shown = runs if revealed else runs[:1]
        self._trail, *self._others = (
            _trail(each, axes, style, dots, bend)
            for each, bend in zip(shown, bends(shown, axes, style.unit), strict=True)
        )
        self._trails = Trails(
            sorted([*self._others, self._trail], key=lambda t: t.plotted.tint == MY_RUN), axes
        )
        self._others_at = [
            Timeline(self._pixels, each.plotted.run.steps, each.plotted) for each in self._others
        ]
        self.start, objective = self._trail.start, plotted.scaled_cost.objective
        lowest = objective.minimum[plotted.plane.axes]
        self.star = axes.pixels(lowest) if objective.attained and style.shows("minimum") else None
        self._timeline = Timeline(self._step_views, plotted.run.steps)
        self._last_views: list[StepView] = []

        last = self.step_view(plotted.run.steps)
        markers = np.array([self.start, self.start if self.star is None else self.star])
        paths = [each.segments for each in (self._trail, *self._others) if revealed]
        valley = partial(naming.valley_of, plotted, axes, style.unit, last.centre)
        obstacles = paths, np.concatenate([markers, marks.markers]), valley
        taken = pins.taken if pins else ()
        self._placer = LabelPlacer(axes.area, style.unit, *obstacles, taken, placing)
        self.labels: list[Label] = []
        if self.star is not None:
            apart = math.dist(last.centre.tolist(), self.star.tolist()) if revealed else 0.0
            sign = naming.signposted(naming.star_name(plotted, style, apart), self.star, self.rect)
            self.labels += self._placer.place(*sign, style.theme.ink, self.labels)
        if style.shows("start"):
            alone = revealed and not self._others
            name = naming.start_name(self._trail, style.unit) if alone else "start"
            self.labels += self._placer.place(name, self.start, style.theme.ink, self.labels)
        if any(each.bulge > 4 * style.unit for each in self._others):
            note = Label.in_corner("Steps are straight; arcs keep the runs apart", axes.area, style)
            self.labels += self._placer.in_free_corner(note, self.labels)
        if self._others and not plotted.cut_short:
            self._label_runs(PathNamer(axes.area, style.unit, paths, markers, placing), runs)
        self._centre_marked: tuple[object, Floats, list[Label]] = (None, np.empty((0, 4)), [])
        self._level_labels: tuple[tuple[bytes, bool] | None, list[Label]] = (None, [])

    def step_view(self, step: int) -> StepView:
        step = min(step, self.plotted.run.steps) if self._revealed else 0
        for view in self._last_views:  # a frame asks for this step and the one before, often
            if view.step == step:
                return view
        row = self._timeline.at(step)
        in_sight, gone = self.rect.contains(*row[:2].tolist()), step > self._trail.last_seen
        view = StepView(step, row[7:], row[:2], row[2:4], row[4:6], float(row[6]), in_sight, gone)
        self._last_views = [view, *self._last_views[:1]]
        return view

    def theta_under(self, pixel: Floats, step: int) -> Floats:
        return self.plotted.plane.theta_at(self.axes.values(pixel), self.step_view(step).theta)

    def reading(self, theta: Floats) -> str:
        """A θ under the pointer and its J, to as many digits as a pixel resolves."""
        cost, axes = self.plotted.scaled_cost, self.plotted.plane.axes
        pixels = np.abs(theta[axes] * self.axes.scale[: len(axes)]).tolist()
        digits = [max(int(math.log10(min(1e14, each + 1))), 1) + 1 for each in pixels]
        parts = [
            f"{cost.symbol(index, self.style.notation)} = {readable(float(theta[index]), count)}"
            for index, count in zip(axes, digits, strict=True)
        ]
        with np.errstate(over="ignore"):
            height = float(cost.objective.value(theta))
        value = "undefined" if math.isnan(height) else f"= {readable(height, max(4, min(digits)))}"
        return "    ".join([*parts, f"{cost.cost_symbol} {value}"])

    def paint(self, canvas: Canvas, step: int) -> None:
        now, theme = self.step_view(step), canvas.theme
        shape, ink = shape_of(self.plotted), self._trail.ink
        with canvas.clipped(self.rect):
            ringless = now.gone or not (now.step or self.style.shows("start"))
            self.contours.paint(canvas, now, None if ringless else mix(ink, theme.band_high, 0.3))
            if self.pins:
                self.pins.paint_under(canvas)
            self._marks.paint_under(canvas, now)
            labels, centre = self.labels, self._marked_centre(now)
            if centre and self.star is not None:  # the way on which the rings will slide
                canvas.lines(self._centre_marks(centre, canvas.moving)[0], theme.muted, 1.1)
            if self._revealed:
                self._trails.paint(canvas, step)
                self._trail.draw_fresh(canvas, now.step, now.here)
            if centre:
                canvas.marker(np.array(centre), "plus", theme.muted, 4)
                labels = labels + self._centre_marks(centre, canvas.moving)[1]
            if self._marks.levels:
                labels = labels + self._label_levels(now, labels, canvas.moving)
            if self._revealed and now.in_sight:
                self._marks.paint_over(canvas, now, self._placer, labels)
            for label in labels:
                label.paint(canvas)
            for other, places in zip(self._others, self._others_at, strict=True):
                here = _glided(
                    places.at(step), places.at(step + 1), 0 if other.bend else canvas.glide
                )
                radius = MARKER + 3.5 if coincides(other.plotted) else MARKER - 1
                canvas.marker(here, shape_of(other.plotted), other.ink, radius)
            if self.style.shows("start"):
                canvas.marker(self.start, shape, ink, MARKER, hollow=True)
            if self._revealed and now.in_sight:
                self._paint_next_step(canvas, now)
                if now.step or canvas.glide:
                    canvas.marker(_glided(now.here, now.next, canvas.glide), shape, ink, MARKER)
            elif self._revealed:
                self._point_off_plot(canvas, now, labels)
            if self.star is not None:
                canvas.marker(self.star, "star", theme.ink, 7.5)
            if self.pins:
                self.pins.paint_over(canvas)

    def damage(self, old: int, new: int) -> QRegion:
        before, after, span = self.step_view(old), self.step_view(new), sorted((old, new))
        parts = []
        if before.step != after.step:
            changes = self.contours.changes(before, after)
            centre_moved = self._marked_centre(before) != self._marked_centre(after)
            in_sight = before.in_sight and after.in_sight
            if self._marks.levels and self._slice_key(before) != self._slice_key(after):
                return self.region
            if changes is None or centre_moved or not in_sight:
                return self.region
            if (marked := self._marks.changes(before, after)) is None:
                return self.region
            ends = np.array([before.here, before.next, after.here, after.next])
            parts += [changes, marked, self._trail.between(*span), ends]
        for other, places in zip(self._others, self._others_at, strict=True):
            parts += [other.between(*span), places.at(old)[None], places.at(new)[None]]
        return self._around(parts)

    def gliding(self, step: int) -> QRegion:
        now = self.step_view(step)
        ends = [np.array([places.at(step), places.at(step + 1)]) for places in self._others_at]
        return self._around([np.array([now.here, now.next]), *ends])

    def _around(self, parts: list[Floats]) -> QRegion:
        """The region that markers at these pixels may cover."""
        if not parts:
            return QRegion()
        margin = (
            (16 if any(coincides(each.plotted) for each in self._others) else 11)
            * self.style.unit
            * self.style.weight
        )
        return QRegion(bounds(np.concatenate(parts), margin, self.rect))

    def _pixels(self, plotted: PlottedRun, steps: Steps) -> Floats:
        return self.axes.pixels(plotted.thetas(steps)[:, plotted.plane.axes])

    def _step_views(self, steps: Steps) -> Floats:
        """A row for each step, which `step_view` takes apart."""
        plotted, plane, count = self.plotted, self.plotted.plane, len(steps)
        # The slice stays where a run left the plot, or it would follow and leave the plot empty.
        sliced = plotted.thetas(np.minimum(steps, self._trail.last_seen))
        thetas = plotted.thetas(np.minimum(np.arange(steps[0], steps[-1] + 2), plotted.run.steps))
        centres = plane.centre(sliced)
        pixels = self.axes.pixels(np.concatenate([thetas[:, plane.axes], centres]))
        places = pixels[:count], pixels[1 : count + 1], pixels[count + 1 :]
        return np.concatenate([*places, plane.radius(sliced, centres)[:, None], sliced], axis=1)

    def _slice_key(self, now: StepView) -> bytes:
        return now.theta[self.plotted.plane.held].tobytes()

    def _label_levels(self, now: StepView, others: list[Label], moving: bool) -> list[Label]:
        key = self._slice_key(now), moving  # rough contours stand in during motion
        if self._level_labels[0] != key:
            contours = self.contours.outlines(now), self.plotted.plane, now.theta, self.axes
            labels = level_labels(*contours, self.style, self._placer, others)
            self._level_labels = key, labels
        return self._level_labels[1]

    def _label_runs(self, namer: PathNamer, runs: tuple[PlottedRun, ...]) -> None:
        for place, plotted in enumerate(runs):
            if text := plotted.label:
                ink, shape = ink_of(plotted, self.style.theme), shape_of(plotted)
                beside = namer.name(place, text, ink, self.labels, NOTE, shape)
                self.labels += beside or self._placer.place(
                    text, namer.middle(place), ink, self.labels, NOTE, shape
                )

    def _marked_centre(self, now: StepView) -> list[float]:
        """The pixel of the slice's own lowest point, if that lies visibly away from the star."""
        centre = self.contours.lowest(now)
        if centre is None or self.star is None:
            return []
        lowest, star = centre.tolist(), self.star.tolist()
        if not math.dist(lowest, star) > naming.VISIBLY_ELSEWHERE * self.style.unit:
            return []
        either_in_sight = self.rect.contains(*lowest) or self.rect.contains(*star)
        return [round(each, 0) for each in lowest] if either_in_sight else []

    def _centre_marks(self, centre: list[float], moving: bool) -> tuple[Floats, list[Label]]:
        """The dashes from the star to the slice's lowest point, and that point's label."""
        if self._centre_marked[0] != (centre, moving):
            style, at = self.style, np.array(centre)
            placer = self._placer.steadied() if moving else self._placer
            track = clip_path(np.array([self.star, at]), self.rect)
            dashes = dashed(track[0, :2], track[0, 2:], style.unit, 3) if len(track) else track
            sign = naming.signposted(naming.centre_name(self.plotted, style), at, self.rect)
            labels = placer.place(*sign, style.theme.muted, self.labels, NOTE)
            self._centre_marked = (centre, moving), dashes, labels
        return self._centre_marked[1:]

    def _paint_next_step(self, canvas: Canvas, now: StepView) -> None:
        if math.dist(now.here.tolist(), now.next.tolist()) > 2 * MARKER * canvas.unit:
            tip, area = now.next, self.rect.adjusted(-1, -1, 1, 1)
            if not area.contains(*tip.tolist()):
                tip = clip_segments(now.here[None], tip[None], area)[0][0, 2:]
            canvas.arrow(now.here, tip, canvas.theme.ink)

    def _point_off_plot(self, canvas: Canvas, now: StepView, others: list[Label]) -> None:
        """An arrow at the edge towards the marker, with where it is."""
        area, plotted = self.rect, self.plotted
        origin = self.start if inside(self.start, area) else middle_of(area)
        edge = clip_segments(origin[None], now.here[None], area.adjusted(2, 2, -2, -2))[0]
        if not len(edge):
            return
        tip = edge[0, 2:]
        tail = tip - (now.here - origin) / math.dist(now.here, origin) * 24 * canvas.unit
        ink = canvas.theme.danger if plotted.run.diverged else self._trail.ink
        canvas.arrow(tail, tip, ink, 2.6)
        beyond = np.abs(now.here - middle_of(area)) - np.array(area.size().toTuple()) / 2
        index = plotted.plane.axes[int(beyond.argmax())]
        value = readable(plotted.run.theta(now.step)[index])
        text = f"{plotted.scaled_cost.symbol(index, self.style.notation)} = {value}"
        for label in self._placer.place(text, tail, ink, others):
            label.paint(canvas)


def _glided(here: Floats, there: Floats, share: float) -> Floats:
    return here + (there - here) * share if share else here
