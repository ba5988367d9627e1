"""Contours that are not ellipses: traced roughly while things move, and sharply at rest."""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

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
# Pixels by which a slice may move before it is traced anew. Until then its picture slides along,
# and is true to about a pixel. Lasso's corners stay on the axes, so they allow less.
_SLIDE, _SLIDE_WITH_LASSO, _WITHOUT_SLIDING = 6, 2, 0.7
_MARKER_SLACK = 1 / 32  # for the marker; the tips of a thin contour move many times as far
_STILL = np.zeros(2)


class _Move(NamedTuple):
    """How a tracing must move to stand for another step."""

    shift: Floats  # in pixels, as far as contours can slide
    slide: tuple[int, int] | None  # in whole pixels; None if it must be traced anew


@dataclass(eq=False)
class _TracedSlice:
    """The contours of the slice through one step's θ."""

    at: StepView
    tracing: Tracing
    drawing: CachedDrawing
    highlights: dict[bytes, list[Floats]] = field(default_factory=dict)  # the last two
    moves: dict[bytes, _Move] = field(default_factory=dict)  # likewise


class TracedContours:
    def __init__(
        self, plane: Plane, home: HomeView, axes: Axes, unit: float, kind: ModelKind
    ) -> None:
        self._kind = kind
        self._plane, self._home, self._area, self._unit = plane, home, axes.area, unit
        middle, size = middle_of(axes.area), np.array(axes.area.size().toTuple())
        self._view = Viewport(middle, size / 2, axes.centre, axes.scale)
        self._steepness = math.hypot(*(plane.root / axes.scale).flat)
        self._held_root = plane.whole_root[:, plane.held]
        self._slides = bool(plane.held) and plane.objective.attained
        slide = _SLIDE_WITH_LASSO if plane.objective.lasso.any() else _SLIDE
        self._slack = slide if self._slides else _WITHOUT_SLIDING
        self._rough: _TracedSlice | None = None
        self._sharp: _TracedSlice | None = None
        self._shown: _TracedSlice | None = None
        self._moving = False  # when it was last painted

    def paint(self, canvas: Canvas, now: StepView, ink: str | None) -> None:
        traced = self._shown
        if not canvas.moving:
            traced = self._sharp_at(now)
        elif traced is None or self._slide(traced, now) is None:
            traced = self._rough_at(now)
        slide = self._slide(traced, now) or (0, 0)
        traced.drawing.paint(canvas, partial(self._draw, traced.tracing), slide)
        self._shown, self._moving = traced, canvas.moving
        if ink:
            for line in self._through(self._rough_at(now) if canvas.moving else traced, now):
                canvas.curve(line, ink, 1.4)

    def lowest(self, now: StepView) -> Floats | None:
        shown, plane = self._shown, self._plane
        if (
            shown
            and isinstance(shown.tracing, RayTracing)
            and plane.held
            and plane.ratio < math.inf
        ):
            return shown.tracing.origin + (self._slide(shown, now) or _STILL)
        return None

    def outlines(self, now: StepView) -> list[Floats]:
        if (shown := self._shown) is None:
            return []
        slide = self._slide(shown, now) or _STILL
        return [
            max(band.lines, key=len) + slide for band in shown.tracing.bands[::-1] if band.lines
        ]

    def changes(self, before: StepView, after: StepView) -> Floats | None:
        shown, rough = self._shown, self._rough
        if shown is None or rough is None or not self._moving or before.gone != after.gone:
            return None
        slide = self._slide(shown, after)
        if slide is None or slide != self._slide(shown, before):
            return None
        if self._slide(rough, after) is None:
            return None
        old, new = ([] if now.gone else self._through(rough, now) for now in (before, after))
        return np.concatenate([np.zeros((0, 2)), *([] if old is new else old + new)])

    def _through(self, traced: _TracedSlice, now: StepView) -> list[Floats]:
        """The contour through the marker. In motion, places that are very near share one."""
        shift = self._move(traced, now).shift
        point = now.theta[self._plane.axes] - shift / self._view.scale
        place = (
            np.rint(np.concatenate([now.here, shift]) / _MARKER_SLACK) if self._moving else point
        )
        if (key := place.tobytes()) not in traced.highlights:
            traced.highlights = dict(list(traced.highlights.items())[-1:])
            traced.highlights[key] = [line + shift for line in traced.tracing.through(point)]
        return traced.highlights[key]

    def _rough_at(self, now: StepView) -> _TracedSlice:
        if self._rough is None or self._slide(self._rough, now) is None:
            self._rough = self._trace(now, rough=True)
        return self._rough

    def _sharp_at(self, now: StepView) -> _TracedSlice:
        held = self._plane.held
        if self._sharp is None or (self._sharp.at.theta[held] != now.theta[held]).any():
            self._sharp = self._trace(now, rough=False)
        return self._sharp

    def _slide(self, traced: _TracedSlice, now: StepView) -> tuple[int, int] | None:
        return self._move(traced, now).slide

    def _move(self, traced: _TracedSlice, now: StepView) -> _Move:
        """A frame asks many times, for this step and the one before."""
        if not self._plane.held:
            return _Move(_STILL, (0, 0))
        if (key := now.theta.tobytes()) not in traced.moves:
            traced.moves = dict(list(traced.moves.items())[-1:])
            traced.moves[key] = self._measured_move(traced, now)
        return traced.moves[key]

    def _measured_move(self, traced: _TracedSlice, now: StepView) -> _Move:
        moved, shift = (now.theta - traced.at.theta).take(self._plane.held), _STILL
        if self._slides and isinstance(traced.tracing, RayTracing) and moved.any():
            shift = moved.dot(traced.tracing.drift)
        right, down = shift.tolist()
        near = math.dist(traced.at.centre.tolist(), now.centre.tolist()) < self._slack
        if not self._kind.quadratic:  # its shape changes too, as far as the margins move
            margins = math.hypot(*self._held_root.dot(moved).tolist())
            near = near and margins <= self._slack * self._steepness
        near = near and math.hypot(right, down) < self._slack
        return _Move(shift, (round(right), round(down)) if near else None)

    def _trace(self, now: StepView, rough: bool) -> _TracedSlice:
        plane, view = self._plane, self._view
        drawing = CachedDrawing(self._area.adjusted(-_SLIDE, -_SLIDE, _SLIDE, _SLIDE))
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
