"""Contours that are not ellipses: traced roughly while things move, and sharply at rest."""

import math
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from explorer.figures.axes import Axes
from explorer.figures.contours.step_view import StepView
from explorer.figures.geometry import middle_of
from explorer.figures.paint.canvas import CENTRE, Canvas
from explorer.figures.paint.layer import CachedDrawing
from explorer.figures.style import NOTE, mix
from explorer.maths.arrays import Floats
from explorer.maths.objectives.surface import Surface
from explorer.maths.plane import Plane
from explorer.scene.models import ModelKind
from explorer.scene.resolve.home_view import HomeView
from explorer.tracing.levels import Tracing, Viewport
from explorer.tracing.rays import RayTracing

_THINNEST_VALLEY = 24  # units from the floor to the outermost ring
_SLACK = 0.7  # pixels by which the slice may move before it is traced anew
_MARKER_SLACK = 1 / 32  # and the marker; the tips of a thin contour move many times as far


@dataclass(eq=False)
class _TracedSlice:
    """The contours of the slice through one step's θ."""

    at: StepView
    tracing: Tracing
    drawing: CachedDrawing
    highlights: dict[bytes, list[Floats]] = field(default_factory=dict)

    def through(self, point: Floats, key: bytes) -> list[Floats]:
        """The contour through θ. Points with the same key share one; the last two are kept."""
        if key not in self.highlights:
            self.highlights = dict(list(self.highlights.items())[-1:])
            self.highlights[key] = self.tracing.through(point)
        return self.highlights[key]


class TracedContours:
    def __init__(
        self, plane: Plane, home: HomeView, axes: Axes, unit: float, kind: ModelKind
    ) -> None:
        self._kind = kind
        self._plane, self._home, self._area, self._unit = plane, home, axes.area, unit
        middle, size = middle_of(axes.area), np.array(axes.area.size().toTuple())
        self._view = Viewport(middle, size / 2, axes.centre, axes.scale)
        self._steepness = math.hypot(*(plane.root / axes.scale).flat)
        self._rough: _TracedSlice | None = None
        self._sharp: _TracedSlice | None = None
        self._shown: _TracedSlice | None = None

    def paint(self, canvas: Canvas, now: StepView, ink: str | None) -> None:
        traced = self._shown
        if not canvas.moving:
            traced = self._sharp_at(now)
        elif traced is None or not self._serves(traced, now):
            traced = self._rough_at(now)
        traced.drawing.paint(canvas, partial(self._draw, traced.tracing))
        self._shown = traced
        if ink:
            point = now.theta[self._plane.axes]
            source = self._rough_at(now) if canvas.moving else traced
            for line in source.through(point, _place(now) if canvas.moving else point.tobytes()):
                canvas.curve(line, ink, 1.4)

    def lowest(self, now: StepView) -> Floats | None:
        tracing, plane = self._shown and self._shown.tracing, self._plane
        if isinstance(tracing, RayTracing) and plane.held and plane.ratio < math.inf:
            return tracing.origin
        return None

    def outlines(self, now: StepView) -> list[Floats]:
        bands = self._shown.tracing.bands[::-1] if self._shown else []
        return [max(band.lines, key=len) for band in bands if band.lines]

    def changes(self, before: StepView, after: StepView) -> Floats | None:
        shown, rough = self._shown, self._rough
        if (
            shown is None
            or shown.drawing.layer is None
            or rough is None
            or before.gone != after.gone
        ):
            return None
        if not all(self._serves(each, after) for each in {shown, rough}):
            return None
        lines = []
        if not after.gone and _place(before) != _place(after):
            for now in (before, after):
                lines += rough.through(now.theta[self._plane.axes], _place(now))
        return np.concatenate([np.zeros((0, 2)), *lines])

    def _rough_at(self, now: StepView) -> _TracedSlice:
        if self._rough is None or not self._serves(self._rough, now):
            self._rough = self._trace(now, rough=True)
        return self._rough

    def _sharp_at(self, now: StepView) -> _TracedSlice:
        held = self._plane.held
        if self._sharp is None or (self._sharp.at.theta[held] != now.theta[held]).any():
            self._sharp = self._trace(now, rough=False)
        return self._sharp

    def _serves(self, traced: _TracedSlice, now: StepView) -> bool:
        """Whether the held parameters have moved the contours by less than a pixel."""
        plane = self._plane
        if not plane.held:
            return True
        if not math.dist(traced.at.centre.tolist(), now.centre.tolist()) < _SLACK:
            return False
        if self._kind.quadratic:
            return True
        # Any other cost changes its shape too, about as far as the margins move.
        moved = plane.whole_root[:, plane.held] @ (now.theta - traced.at.theta)[plane.held]
        return math.hypot(*moved.tolist()) <= _SLACK * self._steepness

    def _trace(self, now: StepView, rough: bool) -> _TracedSlice:
        plane, view, drawing = self._plane, self._view, CachedDrawing(self._area)
        if isinstance(plane.objective, Surface):
            from explorer.tracing.grid import GridTracing  # only this needs contourpy

            return _TracedSlice(now, GridTracing(plane.objective, view, rough), drawing)
        home, least = self._home, _THINNEST_VALLEY * self._unit
        cost = self._kind.slice(plane, now.theta, rough)
        return _TracedSlice(now, RayTracing(cost, view, home.reach, home.spacing, least), drawing)

    def _draw(self, tracing: Tracing, canvas: Canvas) -> None:
        theme = canvas.theme
        for band in tracing.bands:
            ink = mix(theme.band_low, theme.band_high, band.shade)
            canvas.fill(*band.loops, ink=ink, smooth=False)
        for band in tracing.bands:
            for line in band.lines:
                canvas.curve(line, theme.ring, 0.8)
        if tracing.note:
            x, y = self._area.center().x(), self._area.top() + 16 * canvas.unit
            canvas.text(tracing.note, x, y, NOTE, theme.ink, CENTRE, room=self._area.width() - 8)


def _place(now: StepView) -> bytes:
    return np.rint(now.here / _MARKER_SLACK).tobytes()
