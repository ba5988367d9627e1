"""resolve(): from a Scene to whole runs. Each stage is cached, so a change redoes only its part."""

from dataclasses import dataclass
from importlib import import_module

import numpy as np

from explorer.caching import remembered
from explorer.errors import InputError
from explorer.maths.plane import Plane
from explorer.scene.checking import check
from explorer.scene.resolve.companions import companions, held_out_trace, main_label
from explorer.scene.resolve.home_view import (
    THINNEST_TRUE_SHAPE,
    Frame,
    box_frame,
    home_frame,
    horizon_of,
)
from explorer.scene.resolve.learning_rates import alpha_at, alpha_limit
from explorer.scene.resolve.penalty_path import penalty_path
from explorer.scene.resolve.plotted_run import Trace, run_on
from explorer.scene.resolve.problem import Problem
from explorer.scene.resolve.scaled_cost import Bowl, bowl_at, without_penalty
from explorer.scene.scene import Scene, View
from explorer.scene.side_views.registry import DETAILS

_trace = remembered(4)(Trace)
_around_origin = remembered(4)(Frame.around_origin)


@dataclass(frozen=True, eq=False)
class Result:
    scene: Scene
    traces: tuple[Trace, ...]  # the main run of each contour plot; side by side, raw comes first
    companions: tuple[tuple[Trace, ...], ...]  # the other runs in each plot
    held_out: tuple[Trace, ...]  # the main runs again, with their cost on the rows held out
    views: tuple[View, ...]

    @property
    def problem(self) -> Problem | None:
        return self.traces[0].bowl.problem

    @property
    def steps(self) -> int:
        return max(trace.run.steps for plot in (self.traces, *self.companions) for trace in plot)


@remembered(2)
def resolve(scene: Scene) -> Result:
    """Raises InputError if the scene is impossible. Slow work reports to progress.py."""
    check(scene)
    amounts = (0.0, scene.amount) if scene.compare else (scene.amount,)
    traces = tuple(_main_trace(scene, bowl_at(scene, amount)) for amount in amounts)
    if scene.detail.query is not None and traces[0].bowl.problem:
        traces[0].bowl.problem.check_query(scene.detail.query)
    holding_out = scene.inputs.held_out and not scene.function
    held_out = tuple(map(held_out_trace, traces)) if holding_out else ()
    result = Result(
        scene,
        traces,
        tuple(companions(scene, trace) for trace in traces),
        held_out,
        tuple(_view_at(scene, amount) for amount in amounts),
    )
    _prepare(result)
    return result


def _prepare(result: Result) -> None:
    """Do what may take long here, where it can move to the background, and not in painting."""
    for trace in result.held_out:
        _ = trace.drawn_costs
    for trace in result.traces:
        penalty_path(trace.bowl)
    name = result.scene.detail.name
    if name and DETAILS[name].is_slow:
        import_module(f"explorer.scene.side_views.{name}").prepare(result)


def _main_trace(scene: Scene, bowl: Bowl) -> Trace:
    first = int(bowl.scaling.intercept and len(bowl.objective.minimum) > 2)
    plane = _plane(bowl, scene.axes or (first, first + 1), scene.others_best)
    _check_start(bowl, scene.start)
    frame = _frame(
        bowl, plane, scene.framed_start or scene.start, scene.true_scale, horizon_of(scene)
    )
    optimizer, settings, alpha = scene.optimizer, scene.settings, alpha_at(scene, bowl.amount)
    run = run_on(bowl, optimizer, settings, alpha, scene.start, scene.iterations, scene.tolerance)
    limit, label = alpha_limit(scene, bowl, optimizer), main_label(scene, bowl, alpha)
    return _trace(bowl, plane, frame, run, optimizer, settings, limit, label)


def _check_start(bowl: Bowl, start: tuple[float, ...] | None) -> None:
    with np.errstate(over="ignore"):
        cost = float(bowl.objective.value(bowl.from_original(start)))
    if bowl.function and not abs(cost) < 1e250:
        raise InputError("f is undefined there; start somewhere else.")
    if not cost < 1e250:
        raise InputError("The start is so far from the minimum that J overflows.")


def _view_at(scene: Scene, amount: float) -> View:
    raw, scaled, rest = scene.raw_view, scene.scaled_view, 1 - amount
    return View(
        rest * raw.x + amount * scaled.x,
        rest * raw.y + amount * scaled.y,
        raw.width**rest * scaled.width**amount,
        raw.height**rest * scaled.height**amount,
    )


@remembered(6)
def _plane(bowl: Bowl, axes: tuple[int, int], others_best: bool) -> Plane:
    return Plane(bowl.objective, bowl.root, axes, others_best)


@remembered(6)
def _frame(
    bowl: Bowl, plane: Plane, start: tuple[float, ...] | None, true_scale: bool, horizon: float
) -> Frame:
    if bowl.function:
        return box_frame(bowl.function.box, bowl.from_original(start))
    _check_start(bowl, start)
    if bowl.model.penalty != "none" and plane.ratio <= THINNEST_TRUE_SHAPE:
        # The view holds still as λ changes, so that it is the minimum that is seen to move.
        free = without_penalty(bowl)
        free_plane = _plane(free, (plane.axes[0], plane.axes[1]), False)
        if free.objective.attained and free_plane.ratio <= THINNEST_TRUE_SHAPE:
            return _around_origin(_frame(free, free_plane, start, True, horizon))
    return home_frame(plane, bowl.from_original(start), true_scale, horizon)
