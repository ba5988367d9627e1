"""resolve(): from a Scene to whole runs. Each stage is cached, so a change redoes only its part."""

import numpy as np
from msgspec.structs import replace

from explorer.caching import remembered
from explorer.errors import InputError
from explorer.maths.plane import Plane
from explorer.scene.checking import check
from explorer.scene.resolve.companions import companions, held_out_run, main_label
from explorer.scene.resolve.cures import diagnosis
from explorer.scene.resolve.curve_view import curve_view
from explorer.scene.resolve.home_view import (
    THINNEST_TRUE_SHAPE,
    HomeView,
    box_view,
    home_view,
    horizon_of,
)
from explorer.scene.resolve.learning_rates import alpha_at, alpha_limit
from explorer.scene.resolve.penalty_path import penalty_path
from explorer.scene.resolve.plotted_run import PlottedRun, plotted_run, run_on
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost, cost_at
from explorer.scene.scene import Scene, Zoom
from explorer.scene.side_views.registry import SIDE_VIEWS

_DRAFT_SECONDS = 0.0021  # for the steps of all its runs; half where contours must be traced
_RUN_SECONDS = 0.00015  # of that, for each run whatever its length
_FEWEST_STEPS, _FEWEST_STEPS_IN_ALL = 10, 50

_around_origin = remembered(4)(HomeView.around_origin)


@remembered(2)
def resolve(scene: Scene) -> Result:
    """Raises InputError if the scene is impossible. Slow work reports to progress.py."""
    result = _result(scene, scene.iterations)
    _prepare_drawing(result)
    _prepare_verdicts(result)
    _prepare_view(scene)
    return result


@remembered(1)
def draft(scene: Scene, before: Result) -> Result:
    """The first steps of the scene's runs, for a frame in motion. `before` is a whole result."""
    result = _result(scene, _draft_steps(before, scene.iterations), before.scene)
    _prepare_drawing(result)
    if not result.cut_short:
        _prepare_verdicts(result)
    if scene.display.side_view.name != before.scene.display.side_view.name:
        _prepare_view(scene)
    return result


def _draft_steps(before: Result, iterations: int) -> int:
    """A round number that the runs have time for, or all where few would be left out.

    It rests on `before`, and so holds still through a motion.
    """
    paces = [plotted.run.pace for plotted in before.runs if plotted.run.pace]
    if not paces:
        return iterations
    seconds = _DRAFT_SECONDS / (1 if before.main_runs[0].plane.exact else 2)
    few = max(_FEWEST_STEPS_IN_ALL // len(paces), _FEWEST_STEPS)
    affordable = (seconds - _RUN_SECONDS * len(paces)) / sum(paces)
    steps = max(round(float(f"{affordable:.1g}")), few)
    return steps if steps + few < iterations else iterations


def _result(scene: Scene, steps: int, draft_after: Scene | None = None) -> Result:
    check(scene)
    amounts = (0.0, scene.amount) if scene.compare else (scene.amount,)
    main_runs = tuple(_main_run(scene, cost_at(scene, amount), steps) for amount in amounts)
    if scene.display.side_view.query is not None and main_runs[0].scaled_cost.problem:
        main_runs[0].scaled_cost.problem.check_query(scene.display.side_view.query)
    holding_out = scene.inputs.held_out and scene.data
    held_out = tuple(map(held_out_run, main_runs)) if holding_out else ()
    pinned = scene.pinned
    if pinned and steps < scene.iterations:
        pinned = replace(pinned, iterations=min(pinned.iterations, steps))
    shortened = replace(scene, iterations=steps, pinned=pinned)
    return Result(
        scene,
        main_runs,
        tuple(companions(shortened, plotted) for plotted in main_runs),
        held_out,
        tuple(_zoom_at(scene, amount) for amount in amounts),
        draft_after,
    )


def _prepare_drawing(result: Result) -> None:
    """What may take long is done here, where it can move to the background, and not in painting."""
    for plotted in result.held_out:
        _ = plotted.drawn_costs
    for plotted in result.main_runs:
        penalty_path(plotted.scaled_cost)


def _prepare_verdicts(result: Result) -> None:
    for plotted in result.runs:
        if not plotted.run.converged and plotted in result.main_runs:
            diagnosis(plotted)


def _prepare_view(scene: Scene) -> None:
    view = SIDE_VIEWS.get(scene.display.side_view.name)
    if view and view.prepare:
        view.prepare(scene)


def framing(scene: Scene, cost: ScaledCost) -> tuple[Plane, HomeView]:
    """What a cost's plot shows, whatever runs on it."""
    count = len(cost.objective.minimum)
    first = int(cost.scaling.intercept and count > 2)
    plane = _plane(
        cost, scene.display.axes or (first, first + 1)[:count], scene.display.others_best
    )
    if scene.display.framed_start:  # or framing the start checks it
        _check_start(cost, scene.start)
    home = _home(
        cost,
        plane,
        scene.display.framed_start or scene.start,
        scene.display.true_scale,
        horizon_of(scene),
    )
    return plane, home


def _main_run(scene: Scene, cost: ScaledCost, steps: int) -> PlottedRun:
    plane, home = framing(scene, cost)
    optimizer, settings, alpha = (scene.optimizer, scene.settings, alpha_at(scene, cost.amount))
    run = run_on(cost, optimizer, settings, alpha, scene.start, steps, scene.tolerance)
    limit, label = alpha_limit(scene, cost, optimizer), main_label(scene, cost, alpha)
    told = label, scene.several_rates, steps < scene.iterations
    return plotted_run(cost, plane, home, run, optimizer, settings, scene.start, limit, *told)


def _check_start(cost: ScaledCost, start: tuple[float, ...] | None) -> None:
    with np.errstate(over="ignore"):
        height = float(cost.objective.value(cost.from_original(start)))
    if cost.function and not abs(height) < 1e250:
        raise InputError(f"{cost.cost_symbol} is undefined there; start somewhere else.")
    if not height < 1e250:
        raise InputError("The start is so far from the minimum that J overflows.")


def _zoom_at(scene: Scene, amount: float) -> Zoom:
    raw, scaled, rest = scene.display.raw_zoom, scene.display.scaled_zoom, 1 - amount
    return Zoom(
        rest * raw.x + amount * scaled.x,
        rest * raw.y + amount * scaled.y,
        raw.width**rest * scaled.width**amount,
        raw.height**rest * scaled.height**amount,
    )


@remembered(6)
def _plane(cost: ScaledCost, axes: tuple[int, ...], others_best: bool) -> Plane:
    return Plane(cost.objective, cost.root, axes, others_best)


@remembered(6)
def _home(
    cost: ScaledCost,
    plane: Plane,
    start: tuple[float, ...] | None,
    true_scale: bool,
    horizon: float,
) -> HomeView:
    _check_start(cost, start)
    if plane.is_curve:
        return curve_view(cost, cost.from_original(start))
    if cost.function:
        return box_view(cost.function.box, cost.from_original(start))
    if cost.model.penalty != "none" and plane.ratio <= THINNEST_TRUE_SHAPE:
        # The view holds still as λ changes, so that it is the minimum that is seen to move.
        free = cost.without_penalty()
        free_plane = _plane(free, tuple(plane.axes), False)
        if free.objective.attained and free_plane.ratio <= THINNEST_TRUE_SHAPE:
            return _around_origin(_home(free, free_plane, start, True, horizon))
    return home_view(plane, cost.from_original(start), true_scale, horizon)
