"""The inside of the plot of one parameter: the curve, its tangent, the hops and the minimum."""

import math

import numpy as np
from PySide6.QtGui import QRegion

from explorer.figures.contours.curve import Curve, Hops, along
from explorer.figures.contours.panel import ContourPanel
from explorer.figures.geometry import bounds, clip_path, dashed, inside, middle_of
from explorer.figures.labels import Label, LabelPlacer
from explorer.figures.marks.base import slope
from explorer.figures.paint.canvas import Canvas
from explorer.figures.panel import Panel
from explorer.figures.path_namer import PathNamer
from explorer.figures.run_styles import MARKER
from explorer.figures.slide.pins import Pins
from explorer.figures.style import NOTE, Style
from explorer.maths.arrays import Floats
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.scene import Zoom
from explorer.text.numbers import readable

_TANGENT = 80  # units to each side
_HEIGHTS = (1.0, 1.7, 0.45, 2.4, 1.35, 0.75, 2.05, 0.2)  # of the arcs of each run


class CurvePanel(ContourPanel):
    """It shares no drawing with the contours, but is clicked, dragged and zoomed as they are."""

    previews = True

    def __init__(
        self,
        curve: Curve,
        style: Style,
        marks: frozenset[str],
        runs: tuple[PlottedRun, ...],
        zoom: Zoom,
        revealed: bool,
        pins: Pins | None = None,
    ) -> None:
        Panel.__init__(self, curve.axes.area, style)
        self.axes, self.zoom, self.plotted, self.curve = curve.axes, zoom, runs[0], curve
        self._wanted, self.pins, self._has_tangent = (
            marks,
            pins,
            revealed and style.shows("tangent"),
        )
        self._revealed = revealed = revealed and style.shows("path")
        cost, theme = self.plotted.scaled_cost, style.theme
        self.hops = [
            Hops(each, self.axes, style, _HEIGHTS[place % len(_HEIGHTS)])
            for place, each in enumerate(runs if revealed else runs[:1])
        ]
        lowest = np.append(cost.objective.minimum, cost.objective.lowest)
        self.start = self.hops[0].start
        self.star = (
            self.axes.pixels(lowest) if cost.objective.attained and style.shows("minimum") else None
        )
        self._unpenalised = np.empty((0, 4))
        if cost.model.penalises:
            self._unpenalised = Curve(self.axes, cost.without_penalty()).segments

        markers = np.array([self.start, self.start if self.star is None else self.star])
        paths = [each.segments for each in self.hops if revealed]
        self._placer = LabelPlacer(
            self.rect,
            style.unit,
            [*paths, curve.segments],
            markers,
            taken=pins.taken if pins else (),
        )
        self.labels = []
        if self.star is not None:
            self._add_label("lowest found" if cost.function else "minimum", self.star, theme.ink)
        if style.shows("start"):
            self._add_label("start", self.start, theme.ink)
        if len(free := self._unpenalised):
            self._add_label("λ = 0", free[len(free) * 4 // 5, :2], theme.blue)
        if "jump" in marks and self.star is not None:
            self._add_label("one jump", (self.start + self.star) / 2, theme.blue)
        if len(paths) > 1:
            self._label_runs(PathNamer(self.rect, style.unit, paths, markers), runs)

    def theta_under(self, pixel: Floats, step: int) -> Floats:
        return self.axes.values(pixel)[:1]

    def tangent(self, step: int) -> tuple[Floats, float]:
        """Its ends (2, 2), the uphill one first, and its slope. No ends if there is no slope."""
        run, here = self.plotted.run, self.hops[0].hop(step)[0]
        with np.errstate(all="ignore"):
            rise = float(slope(run.objective, run.theta(min(step, run.steps)))[0])
            way = self.axes.scale * (1, rise) * math.copysign(1, rise)
            way *= _TANGENT * self.style.unit / np.hypot(*way)
        return np.array([here + way, here - way] if np.isfinite(way).all() else []), rise

    def paint(self, canvas: Canvas, step: int) -> None:
        step, theme, main = step if self._revealed else 0, canvas.theme, self.hops[0]
        hop, labels = main.hop(step), self.labels
        with canvas.clipped(self.rect):
            self.curve.paint(canvas)
            self._paint_marks(canvas)
            if self.pins:
                self.pins.paint_under(canvas)
            if self._has_tangent and inside(hop[0], self.rect):
                labels = labels + self._paint_tangent(canvas, step, hop[0])
            for each in self.hops[::-1] if self._revealed else []:
                each.paint(canvas, step)
            if self._revealed and inside(hop[0], self.rect):
                labels = labels + self._paint_next_hop(canvas, hop, labels)
            elif self._revealed:
                labels = labels + self._point_away(canvas, step, hop[0])
            for label in labels:
                label.paint(canvas)
            if self.style.shows("start"):
                canvas.marker(self.start, main.shape, main.ink, MARKER, hollow=True)
            for each in self.hops[::-1] if self._revealed and (step or canvas.glide) else []:
                here = along(each.hop(step), canvas.glide)
                canvas.marker(here, each.shape, each.ink, MARKER if each is main else MARKER - 1)
            if self.star is not None:
                canvas.marker(self.star, "star", theme.ink, 7.5)
            if canvas.preview is not None:
                self._paint_preview(canvas, canvas.preview)
            if self.pins:
                self.pins.paint_over(canvas)

    def damage(self, old: int, new: int) -> QRegion:
        return self.region if self._revealed and old != new else QRegion()

    def gliding(self, step: int) -> QRegion:
        arcs = np.vstack([each.hop(step) for each in self.hops])
        return QRegion(bounds(arcs, 11 * self.style.unit * self.style.weight, self.rect))

    def _add_label(self, text: str, at: Floats, ink: str) -> None:
        self.labels += self._placer.place(text, at, ink, self.labels)

    def _paint_preview(self, canvas: Canvas, original: Floats) -> None:
        """A dot on the curve, above or below the pointer."""
        cost = self.plotted.scaled_cost
        if original.shape == (1,):
            with np.errstate(all="ignore"):
                theta = cost.scaling.from_original(original)
                dot = self.axes.pixels(np.append(theta, cost.objective.value(theta)))
            if inside(dot, self.rect):
                canvas.marker(dot, "circle", canvas.theme.ink, MARKER - 1)

    def _paint_marks(self, canvas: Canvas) -> None:
        theme, unit = canvas.theme, canvas.unit
        canvas.lines(self._unpenalised, theme.blue, 1.1)
        if "jump" in self._wanted and self.star is not None:
            for start, tip in clip_path(np.array([self.start, self.star]), self.rect).reshape(
                -1, 2, 2
            ):
                if (length := math.dist(start, tip)) > 24 * unit:
                    canvas.arrow(start, tip + (start - tip) * 9 * unit / length, theme.blue, 2.6)
        if "field" in self._wanted:  # along the foot of the plot, which way is downhill
            for piece in self.curve.pieces:
                for x in np.arange(piece[0, 0] + 23 * unit, piece[-1, 0], 46 * unit):
                    before, after = np.interp([x - 2, x + 2], *piece.T)
                    way = np.array([np.sign(after - before) * 11 * unit, 0])
                    middle = np.array([x, self.rect.bottom() - 9 * unit])
                    canvas.arrow(middle - way, middle + way, theme.muted, 1.1)

    def _paint_tangent(self, canvas: Canvas, step: int, here: Floats) -> list[Label]:
        """With a plumb line to θ's axis. Gives the label of its slope."""
        (ends, rise), ink = self.tangent(step), canvas.theme.violet
        foot = np.array([here[0], self.rect.bottom()])
        canvas.lines(dashed(foot, here, canvas.unit, 3), canvas.theme.muted, 0.9)
        if not len(ends):
            return []
        canvas.curve(ends, ink, 1.8)
        flat = abs(rise * self.axes.scale[1]) < 1e-4 * self.axes.scale[0]
        text = "slope ≈ 0" if flat else f"slope {readable(rise, 3)}"
        end = ends[ends[:, 0].argmax()] if flat else ends[0]
        return self._placer.place(
            text, end if inside(end, self.rect) else ends[1], ink, self.labels
        )

    def _paint_next_hop(self, canvas: Canvas, hop: Floats, others: list[Label]) -> list[Label]:
        """As an arrow and, if the step is taken apart, as its move along θ."""
        theme, here, unit = canvas.theme, hop[0], canvas.unit
        segments = clip_path(hop, self.rect.adjusted(-1, -1, 1, 1))
        if math.dist(here, hop[-1]) < 2 * MARKER * unit or not len(segments):
            return []
        tip = segments[-1, 2:]
        shaft = segments[np.hypot(*(segments[:, 2:] - tip).T) > 9 * unit]
        canvas.lines(shaft, theme.ink, 1.8)
        canvas.arrow(shaft[-1, 2:] if len(shaft) else here, tip, theme.ink)
        if "components" not in self._wanted or not inside(hop[-1], self.rect):
            return []
        corner, ink = np.array([tip[0], here[1]]), theme.violet
        canvas.lines(dashed(corner, tip, unit, 3), theme.muted, 0.9)
        canvas.arrow(here, corner, ink, 2.0)
        plain = self.plotted.optimizer == "gd"
        text = f"−{self.style.notation.rate} × slope" if plain else "move"
        return self._placer.place(text, corner, ink, others, NOTE)

    def _point_away(self, canvas: Canvas, step: int, here: Floats) -> list[Label]:
        """An arrow at the edge towards a marker that is out of sight. Gives where that is."""
        run, area = self.plotted.run, self.rect.adjusted(2, 2, -2, -2)
        tip = here.clip(area.topLeft().toTuple(), area.bottomRight().toTuple())
        way = tip - middle_of(area)
        tail = tip - way * 24 * canvas.unit / (math.hypot(*way) or 1)
        ink = canvas.theme.danger if run.diverged else self.hops[0].ink
        canvas.arrow(tail, tip, ink, 2.6)
        symbol = self.plotted.scaled_cost.symbol(0, self.style.notation)
        text = f"{symbol} = {readable(run.theta(min(step, run.steps))[0])}"
        return self._placer.place(text, tail, ink, self.labels)
