"""Every weight against the step. Each has a lane and a scale of its own, so any size is legible."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from explorer.figures.axes import BOTTOM_ROOM, TOP_ROOM, paint_heading, within
from explorer.figures.geometry import dashed
from explorer.figures.paint.canvas import CENTRE, RIGHT, Canvas
from explorer.figures.paint.fonts import text_width
from explorer.figures.panel import Panel, PartCache
from explorer.figures.run_styles import ink_of, shape_of
from explorer.figures.style import LABEL, NOTE, TICK, Style, mix
from explorer.figures.ticks import linear_ticks
from explorer.figures.timeline import Timeline
from explorer.maths.arrays import Floats, Steps
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.text.numbers import readable

_LOWEST_LANE, _TWO_LINES, _VALUE_ROOM = 20, 36, 92  # units
_SPARE_LANES = 2  # their height goes to the lanes that are shared
_BLOWN_UP = 400  # times the first cost; there a diverging run leaves its lanes


class Lane(NamedTuple):
    kind: str  # "shown" on the contours, "moon" or "other"
    weights: tuple[int, ...]  # several only where there are too many for a lane each


def build(
    rect: QRectF, style: Style, result: Result, revealed: bool, cached: PartCache
) -> list[Panel]:
    plotted = result.main_runs[-1]
    steps = result.steps_on_axis(revealed)
    surround = cached(
        WeightsSurround,
        rect,
        style,
        plotted.scaled_cost,
        tuple(plotted.plane.axes),
        steps,
        revealed,
    )
    return [surround, cached(WeightsPanel, surround, plotted, revealed)]


def _lanes(cost: ScaledCost, axes: tuple[int, ...], most: int) -> list[Lane]:
    """A lane for each weight if so many fit. Else the others share one, and then the moons."""
    count = len(cost.names)
    first_moon = count - (cost.problem.inputs.moons if cost.problem else 0)
    rest = [index for index in range(count) if index not in axes]
    moons = [index for index in rest if index >= first_moon]
    others = [index for index in rest if index < first_moon]
    lanes = [Lane("shown", (index,)) for index in axes]
    room = most - 2 if count <= most else most - 2 - _SPARE_LANES
    for kind, indices, kept in (("moon", moons, 1 if others else 0), ("other", others, 0)):
        alone = len(indices) if len(indices) <= room - kept else min(max(room - kept - 1, 0), 3)
        own = [Lane(kind, (index,)) for index in indices[:alone]]
        if alone < len(indices):
            own.append(Lane(kind, tuple(indices[alone:])))
        lanes, room = lanes + own, room - len(own)
    return sorted(lanes, key=lambda lane: (len(lane.weights) > 1, lane.weights[0]))


class WeightsSurround(Panel):
    """The heading, the lanes' places and names, and the axis of steps."""

    def __init__(
        self,
        rect: QRectF,
        style: Style,
        cost: ScaledCost,
        axes: tuple[int, ...],
        steps: int,
        revealed: bool,
    ) -> None:
        super().__init__(rect, style)
        unit, self.steps, self._scaled_cost = style.unit, steps, cost
        self.has_goal = revealed and cost.objective.attained and style.shows("minimum")
        names = min(0.25 * rect.width(), 150 * unit)
        left, bottom = names + 18 * unit, (BOTTOM_ROOM + 16) * unit
        self.area = within(rect, left, TOP_ROOM * unit, _VALUE_ROOM * unit, bottom)
        self.lanes = _lanes(cost, axes, int(self.area.height() / (_LOWEST_LANE * unit)))
        # Each lane gets the least that holds its text; the important ones share most of the rest.
        least = min(_LOWEST_LANE * unit, self.area.height() / len(self.lanes))
        shares = np.array(
            [4.0 if each.kind == "shown" or len(each.weights) > 1 else 1.5 for each in self.lanes]
        )
        heights = least + (self.area.height() - least * len(shares)) * shares / shares.sum()
        self.edges = self.area.top() + np.append(0, heights.cumsum())
        self.live = self.area.adjusted(-7 * unit, 0, 0, 0)
        self.live.setRight(rect.right())
        self.region = self.region.subtracted(self.live.toRect())

    def x_of(self, steps: Steps) -> Floats:
        return self.area.left() + steps * (self.area.width() / max(self.steps, 1))

    def paint(self, canvas: Canvas, step: int) -> None:
        area, unit, theme, cost = self.area, canvas.unit, canvas.theme, self._scaled_cost
        left = self.rect.left() + 10 * unit
        whole = QRectF(left, area.top(), self.rect.right() - left, area.height())
        units = "Raw" if not cost.amount else "Scaled" if cost.amount == 1 else cost.title
        paint_heading(canvas, whole, f"{units} weights", theme.ink)
        room = self.live.left() - left - 2 * unit
        for lane, top, bottom in zip(self.lanes, self.edges[:-1], self.edges[1:], strict=True):
            ink = theme.muted if lane.kind == "other" else theme.ink
            bold, y = lane.kind == "shown", (top + bottom) / 2
            symbol, name = self._words(lane)
            if bottom - top < _TWO_LINES * unit:
                name = name.replace("phase ", "") if lane.kind == "moon" else name
                canvas.text(f"{symbol} {name}", left, y, TICK, ink, bold=bold, room=room)
            else:
                canvas.text(symbol, left, y - 8 * unit, LABEL, ink, bold=bold, room=room)
                canvas.text(name, left, y + 9 * unit, TICK, ink, room=room)

        bottom, last = area.bottom() + 0.5, max(self.steps, 1)
        widest = text_width(f"{last:,}", round(TICK * unit)) + 26 * unit
        ticks = linear_ticks(0, last * (1 + 1e-9), min(area.width() / widest, 8), whole=True)
        canvas.line((area.left(), bottom, area.right(), bottom), theme.rule, 1 / unit)
        for x, label in zip(self.x_of(np.array(ticks.values)).tolist(), ticks.labels, strict=True):
            canvas.line((x, bottom, x, bottom + 4 * unit), theme.rule, 1 / unit)
            canvas.text(label, x, bottom + 14 * unit, TICK, theme.muted, CENTRE)
        canvas.text("step", area.center().x(), bottom + 32 * unit, LABEL, theme.ink, CENTRE)
        note = "Each on its own scale. Grey line: 0."
        note += " Dashes: the minimum." if self.has_goal else ""
        canvas.text(note, left, bottom + 52 * unit, NOTE, theme.muted, room=whole.width())

    def _words(self, lane: Lane) -> tuple[str, str]:
        if len(lane.weights) > 1:
            return f"{len(lane.weights)} more", "moon phases" if lane.kind == "moon" else "weights"
        index = lane.weights[0]
        cost = self._scaled_cost
        solved = ", solved" if cost.solves_intercept and index == 0 else ""
        return cost.symbol(index, self.style.notation), cost.names[index] + solved


class WeightsPanel(Panel):
    def __init__(self, surround: WeightsSurround, plotted: PlottedRun, revealed: bool) -> None:
        super().__init__(surround.live, surround.style)
        self.region = QRegion(surround.live.toRect())
        self.surround, self._plotted, self._revealed = surround, plotted, revealed
        run, unit, theme = plotted.run, self.style.unit, self.style.theme
        inks = {"shown": ink_of(plotted, theme), "moon": theme.violet, "other": theme.muted}
        self._inks = [inks[lane.kind] for lane in surround.lanes]
        self._shapes = {"shown": shape_of(plotted), "moon": "square", "other": "hexagon"}
        self._alone = [lane.weights[0] for lane in surround.lanes if len(lane.weights) == 1]
        self._timeline = Timeline(run.thetas, run.steps)
        objective = plotted.scaled_cost.objective
        self._goal = objective.minimum if surround.has_goal else None
        self._steps = _plotted_steps(
            run.steps if revealed else 0, 160 if len(run.start) < 15 else 60
        )
        if run.diverged:
            costs = np.abs(run.costs(self._steps))
            calm = int(np.append(costs > _BLOWN_UP * costs[0], True).argmax())
            self._steps = self._steps[: max(calm, 3)]
        thetas = run.thetas(self._steps)
        self._fit_scales(thetas)

        self._xs, ys = surround.x_of(self._steps), self.heights(thetas)
        self._segments = np.empty((len(ys) - 1, ys.shape[1], 4))
        self._segments[..., 0], self._segments[..., 1] = self._xs[:-1, None], ys[:-1]
        self._segments[..., 2], self._segments[..., 3] = self._xs[1:, None], ys[1:]
        travel = np.abs(np.diff(ys, axis=0)).sum(axis=0)
        self._zigzags = travel > 4 * surround.area.width()  # wide lines would merge, and be slow
        left, right = surround.area.left(), surround.area.right()
        self._zeros = np.array([[left, y, right, y] for y in self._zero[self._alone].round() + 0.5])
        dashes = dashed(np.array([left, 0]), np.array([right, 0]), unit, 4)
        goals = np.empty(0) if self._goal is None else self.heights(self._goal)[self._alone]
        self._dashes = np.vstack(
            [np.empty((0, 4)), *(dashes + np.array([0, y, 0, y]) for y in goals)]
        )
        self._values = self.rect.adjusted(
            surround.area.right() + 7 * unit - self.rect.left(), 0, 0, 0
        )

    def heights(self, thetas: Floats) -> Floats:
        """The pixel row of each weight (..., n), held within its lane."""
        return self._zero - thetas.clip(self._low, self._high) * self._scale

    def step_at(self, x: float) -> int:
        area, last = self.surround.area, self.surround.steps
        return round(min(max((x - area.left()) / area.width(), 0), 1) * last)

    def damage(self, old: int, new: int) -> QRegion:
        if not self._revealed:
            return QRegion()
        first, last = sorted((old, new))
        # From the start of the segment that the playhead was in, which changes colour as a whole.
        left = self._xs[max(int(self._steps.searchsorted(first, "right")) - 1, 0)]
        right, reach = (
            self.surround.x_of(np.array([last]))[0],
            8 * self.style.unit * self.style.weight,
        )
        strip = QRectF(left - reach, self.rect.top(), right - left + 2 * reach, self.rect.height())
        return (QRegion(strip.toAlignedRect()) + self._values.toAlignedRect()) & self.region

    def readings(self, step: int) -> list[str]:
        """What stands at the end of each lane."""
        theta, found = self._timeline.at(step), []
        for lane in self.surround.lanes:
            if len(lane.weights) == 1:
                found.append(readable(float(theta[lane.weights[0]])))
            else:
                zeros = int(np.count_nonzero(theta[list(lane.weights)] == 0))
                found.append(f"{zeros} at 0" if zeros else "")
        return found

    def paint(self, canvas: Canvas, step: int) -> None:
        step = min(step, self._plotted.run.steps) if self._revealed else 0
        surround, unit, theme = self.surround, canvas.unit, canvas.theme
        x, ys = float(surround.x_of(np.array([step]))[0]), self.heights(self._timeline.at(step))
        with canvas.clipped(self.rect):
            self._paint_curves(canvas, step)
            canvas.line((x, self.rect.top(), x, self.rect.bottom()), theme.muted, 0.8)
            right, room = self.rect.right() - 4 * unit, self._values.width() - 8 * unit
            for place, text in enumerate(self.readings(step)):
                lane, ink = surround.lanes[place], self._inks[place]
                top, bottom = surround.edges[place : place + 2].tolist()
                y, index, bold = (top + bottom) / 2, lane.weights[0], lane.kind != "other"
                if len(lane.weights) == 1:
                    at, radius = np.array([x, ys[index]]), 4 if lane.kind == "shown" else 2.8
                    shape = self._shapes[lane.kind]
                    gone = self._plotted.run.diverged and step > self._steps[-1]
                    if gone:
                        above = self._timeline.at(step)[index] > 0
                        shape, at[1] = (
                            ("triangle", top + 5 * unit) if above else ("wedge", bottom - 5 * unit)
                        )
                        ink = theme.danger
                    canvas.marker(at, shape, ink, radius)
                    if self._goal is not None and bottom - top >= _TWO_LINES * unit:
                        goal, y = f"best {readable(float(self._goal[index]))}", y - 8 * unit
                        goal = "off the plot" if gone else goal
                        canvas.text(goal, right, y + 17 * unit, NOTE, theme.muted, RIGHT, room=room)
                canvas.text(text, right, y, LABEL, ink, RIGHT, bold=bold, tabular=True, room=room)

    def _paint_curves(self, canvas: Canvas, step: int) -> None:
        theme, reach = canvas.theme, 3 * canvas.unit * self.style.weight
        dirty = canvas.dirty(self.surround.area.adjusted(-reach, 0, reach, 0))
        left, right = dirty.left() - reach, dirty.right() + reach
        edges = self.surround.edges.round().tolist()
        for top, bottom in zip(edges[::2], edges[1::2], strict=False):
            band = QRectF(self.surround.area.left(), top, self.surround.area.width(), bottom - top)
            canvas.box(band, mix(theme.paper, theme.rule, 0.16))
        canvas.lines(self._zeros, theme.rule, 0.9)
        near = (self._dashes[:, 2] > left) & (self._dashes[:, 0] < right)
        canvas.lines(self._dashes[near], theme.ink, 0.8)
        first, last = self._xs.searchsorted((left, right)).tolist()
        first = max(first - 1, 0)
        done = min(max(int(self._steps.searchsorted(step, "right")) - 1, first), last)
        thin = canvas.hairline
        for lane, ink in zip(self.surround.lanes, self._inks, strict=True):
            segments = self._segments[first:last, list(lane.weights)]
            wide = len(lane.weights) == 1 and not self._zigzags[lane.weights[0]]
            width = (2.2 if lane.kind == "shown" else 1.6) if wide else thin
            ahead, behind = segments[done - first :], segments[: done - first]
            canvas.lines(ahead.reshape(-1, 4), mix(ink, theme.paper, 0.6), thin)
            canvas.lines(behind.reshape(-1, 4), ink, width)

    def _fit_scales(self, thetas: Floats) -> None:
        """Each lane holds 0, the minimum and the run."""
        goal = np.zeros(thetas.shape[1])
        if self._goal is not None:  # a shared lane has no dashes
            goal[self._alone] = self._goal[self._alone]
        seen = np.vstack([thetas, goal])
        low, high = seen.min(axis=0).clip(max=0), seen.max(axis=0).clip(min=0)
        # A weight that is 0 but for rounding stays flat, and is not magnified into a curve.
        lengths = np.abs(self._plotted.scaled_cost.root).max(axis=0)
        noise = 1e-10 * ((high - low) * lengths).max() / np.where(lengths > 0, lengths, np.inf)
        flat, size = high - low <= noise, np.maximum(noise * 1e3, 1e-200)
        low, high = np.where(flat, -size, low), np.where(flat, size, high)
        tops, bottoms, edges = np.empty_like(low), np.empty_like(low), self.surround.edges
        for lane, top, bottom in zip(self.surround.lanes, edges[:-1], edges[1:], strict=True):
            weights, gap = list(lane.weights), max(0.14 * (bottom - top), 4 * self.style.unit)
            tops[weights], bottoms[weights] = top + gap, bottom - gap
            if len(weights) > 1:  # those that share a lane share its 0
                high[weights] = np.maximum(high, -low)[weights]
                low[weights] = -high[weights]
        self._low, self._high = low, high
        self._scale = (bottoms - tops) / np.maximum(high - low, 1e-200)
        self._zero = tops + high * self._scale


@lru_cache(maxsize=8)
def _plotted_steps(last: int, count: int) -> Steps:
    """Every early step, then about so many more. The gaps are odd, so that a zigzag stays one."""
    steps, widest = [0], last // count | 1
    while steps[-1] < last:
        steps.append(min(steps[-1] + min(steps[-1] // 6 | 1, widest), last))
    return np.array(steps, dtype=np.int64)
