"""All the marks on one contour plot, and the placing of their labels."""

import math
from itertools import chain
from typing import Any

import numpy as np

from explorer.figures.axes import Axes
from explorer.figures.contours.step_view import StepView
from explorer.figures.labels import Label, LabelPlacer
from explorer.figures.marks.base import Mark
from explorer.figures.marks.penalty import Penalty
from explorer.figures.marks.slopes import DownhillField, EllipseAxes, Jump
from explorer.figures.marks.step import StepArrows
from explorer.figures.marks.widened import WidenedRings, too_thin
from explorer.figures.paint.canvas import Canvas
from explorer.figures.style import NOTE, Style
from explorer.maths.arrays import Floats
from explorer.scene.resolve.plotted_run import PlottedRun

_NEAR = 24  # units


class Marks:
    def __init__(
        self, axes: Axes, style: Style, plotted: PlottedRun, wanted: frozenset[str]
    ) -> None:
        self._area, self._style, self.levels = axes.area, style, "levels" in wanted
        # What stands still comes first, so that its labels do not give way to those that move.
        kinds: dict[type[Mark], bool] = {
            DownhillField: "field" in wanted,
            WidenedRings: too_thin(axes, style, plotted),
            Penalty: plotted.scaled_cost.model.penalty != "none",
            Jump: "jump" in wanted,
            EllipseAxes: "axes" in wanted and plotted.plane.exact,
            StepArrows: "components" in wanted,
        }
        self.parts = [kind(axes, style, plotted) for kind, shown in kinds.items() if shown]
        self.moves = any(part.moves for part in self.parts)  # differs from step to step
        # Pixels (k, 2) that the plot's own labels should leave free.
        self.markers = np.vstack([np.empty((0, 2)), *(part.markers for part in self.parts)])
        self.labels: list[Label] = []
        self._placed_for: tuple[int, list[Label]] | None = None  # the step, and the other labels
        self._placer: LabelPlacer | None = None
        self._searched_at = [math.inf, math.inf]  # the marker's pixel
        self._steadied = False  # since then; at rest, each label gets its best place again

    def paint_under(self, canvas: Canvas, now: StepView) -> None:
        """Between the contours and the path."""
        for part in self.parts:
            part.paint_under(canvas, now)

    def paint_over(
        self, canvas: Canvas, now: StepView, placer: LabelPlacer, labels: list[Label]
    ) -> None:
        """Over the path, under the marker."""
        if placer is not self._placer or (self._steadied and not canvas.moving):
            self._placed_for = self._placed_for and (-1, labels)
        if placer is not self._placer or not canvas.moving:
            self._placer, self._searched_at = placer, [math.inf, math.inf]
        # In a drag, marks are new on each frame; those that stand still are named once it rests.
        if self.moves or self._placed_for or not canvas.moving:
            self._name(now, placer, labels)
        for part in self.parts:
            part.paint_over(canvas, now)
        for label in self.labels:
            label.paint(canvas)

    def changes(self, before: StepView, after: StepView) -> Floats | None:
        """Pixels (k, 2) whose bounding box holds all that differs, or None for everywhere."""
        if not self.moves:
            return np.empty((0, 2))
        if not (self._placer and self._placed_for and self._placed_for[0] == before.step):
            return None
        points = []
        for now in (before, after):
            for extent in (part.extent(now) for part in self.parts if part.moves):
                if extent is None:
                    return None
                points += extent.tolist()
        old = set(map(_look, self.labels))
        self._name(after, self._placer, self._placed_for[1])
        for _, (left, top, right, bottom), leader in old ^ set(map(_look, self.labels)):
            points += [[left, top], [right, bottom], leader[:2] if leader else [left, top]]
        return np.array(points)

    def _name(self, now: StepView, placer: LabelPlacer, others: list[Label]) -> None:
        if self._placed_for != (step := now.step if self.moves else 0, others):
            self._placed_for, here = (step, others), now.here.tolist()
            # While the marker only creeps, labels keep their places beside their points.
            self._steadied = math.dist(self._searched_at, here) < _NEAR * self._style.unit
            self._searched_at = self._searched_at if self._steadied else here
            placer = placer.steadied() if self._steadied else placer
            self.labels = self._place(placer, others, now)

    def _place(self, placer: LabelPlacer, others: list[Label], now: StepView) -> list[Label]:
        placed: list[Label] = []
        annotations = [part.annotations(now) for part in self.parts]
        for text, at, _ in chain(*annotations):
            if at is None:
                note = Label.in_corner(text, self._area, self._style)
                placed += placer.in_free_corner(note, others + placed)
        for part, own in zip(self.parts, annotations, strict=True):
            kept_clear = [Label("", rect, "") for rect in part.kept_clear(now)]
            for text, at, ink in own:
                if at is not None:
                    taken = others + placed + kept_clear
                    placed += placer.place(text, np.array(at), ink, taken, NOTE)
        return placed


def _look(label: Label) -> tuple[str, Any, Any]:
    return label.text, label.rect.getCoords(), label.leader
