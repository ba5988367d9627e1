"""Changes to a Scene that touch more than one field. Each returns a new Scene."""

import math
from typing import Any

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.maths.arrays import Floats
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.checking import solves_intercept, why_not_optimizer
from explorer.scene.functions import function_scene
from explorer.scene.resolve.curve_view import curve_points
from explorer.scene.resolve.learning_rates import alpha_at
from explorer.scene.resolve.pipeline import framing, resolve
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.scaled_cost import cost_at
from explorer.scene.scene import MOST_ITERATIONS, Dataset, PinnedRun, Scene, Zoom, parameter_count
from explorer.scene.side_views.registry import DIALS, SIDE_VIEWS

# The run


def with_alpha(scene: Scene, amount: float, alpha: float | None) -> Scene:
    """Set the α of the run at this amount of scaling. None returns to the suggested one."""
    if scene.same_alpha is not None and alpha is not None:
        return replace(scene, same_alpha=alpha)
    if 0 < amount < 1:
        return replace(scene, partway_alpha=None if alpha is None else (amount, alpha))
    key = scene.optimizer, scene.method if amount else "none"
    alphas = [each for each in scene.alphas if each[:2] != key]
    if alpha is not None:
        alphas.append((*key, alpha))
    return replace(scene, alphas=tuple(sorted(alphas)), partway_alpha=None, same_alpha=None)


def with_alpha_stepped(scene: Scene, amount: float, up: bool) -> Scene:
    """Move α to the next of … 0.01, 0.03, 0.1, 0.3 … that is over a tenth away."""
    beyond = alpha_at(scene, amount) * (1.1 if up else 1 / 1.1)
    return with_alpha(scene, amount, _next_round(beyond, up, (1, 3)))


def with_iterations_stepped(scene: Scene, up: bool) -> Scene:
    """Move the iterations to the next of 0, 1, 2, 5, 10, 20 …"""
    count = int(_next_round(scene.iterations or 0.5, up, (1, 2, 5)))
    return replace(scene, iterations=min(count, MOST_ITERATIONS))


def with_same_alpha(scene: Scene, same: bool) -> Scene:
    """Give every scaling one α, or each its own again."""
    return replace(scene, same_alpha=alpha_to_share(scene) if same else None)


def alpha_to_share(scene: Scene) -> float:
    """The raw run's α if that is in sight or was set by the user; else the present one."""
    return alpha_at(scene, 0.0 if scene.compare or has_own_raw_alpha(scene) else scene.amount)


def has_own_raw_alpha(scene: Scene) -> bool:
    return any(each[:2] == (scene.optimizer, "none") for each in scene.alphas)


def with_method(scene: Scene, method: str) -> Scene:
    scene = with_display(scene, scaled_zoom=Zoom())
    return _with_start_in_view(replace(scene, method=method, amount=1.0, partway_alpha=None))


def with_scaling_flipped(scene: Scene) -> Scene:
    return with_amount(scene, float(scene.amount < 0.5))


def with_amount(scene: Scene, amount: float) -> Scene:
    """With no scaling there is nothing to compare, so side by side ends."""
    return _with_start_in_view(replace(scene, amount=amount, compare=scene.compare and amount > 0))


def _with_start_in_view(scene: Scene) -> Scene:
    """A view holds still while the start is dragged. In other units the start may be far away."""
    if scene.display.framed_start is None:
        return scene
    cost = cost_at(scene, scene.amount)
    plane, home = framing(scene, cost)
    away = cost.from_original(scene.start)[plane.axes] - home.centre[: len(plane.axes)]
    in_view = (abs(away) <= (home.size / home.stretch)[: len(away)] / 2).all()
    return scene if in_view else fitted_to_all(scene)


def with_compare(scene: Scene, compare: bool) -> Scene:
    """Side by side needs something to compare, so it turns scaling on."""
    return replace(scene, compare=compare, amount=scene.amount or float(compare))


def with_optimizer(scene: Scene, name: str) -> Scene:
    return replace(scene, optimizer=name, partway_alpha=None, same_alpha=None)


def with_rivals(scene: Scene, rivals: tuple[str, ...]) -> Scene:
    return replace(scene, rivals=rivals, several_rates=scene.several_rates and not rivals)


def with_race_flipped(scene: Scene) -> Scene:
    """All optimizers, with enough steps for most of them to arrive; or none."""
    if scene.rivals:
        return with_rivals(scene, ())
    return replace(with_rivals(scene, tuple(OPTIMIZERS)), iterations=max(scene.iterations, 300))


def with_several_rates(scene: Scene, several: bool) -> Scene:
    return replace(scene, several_rates=several, rivals=() if several else scene.rivals)


def with_pin_flipped(scene: Scene) -> Scene:
    if scene.pinned:
        return replace(scene, pinned=None)
    how = scene.method, scene.amount, scene.optimizer, scene.settings, alpha_at(scene, scene.amount)
    limits = scene.start, scene.iterations, scene.tolerance
    return replace(scene, pinned=PinnedRun(*how, *limits, scene.model.solve_intercept))


def with_start_at(scene: Scene, plotted: PlottedRun, point: Floats) -> Scene:
    """Move the start to a point (2,) of a run's plot, without moving the view."""
    theta = plotted.plane.theta_at(point[: len(plotted.plane.axes)], plotted.run.start)
    before = scene.start or (0.0,) * len(theta)
    start = tuple(plotted.scaled_cost.scaling.to_original(theta).tolist())
    scene = replace(scene, start=start, alpha_start=scene.alpha_start or before)
    return with_display(scene, framed_start=scene.display.framed_start or before)


def with_start(scene: Scene, start: tuple[float, ...] | None) -> Scene:
    """Begin elsewhere, with the view and the suggested α that suit that start.

    Two numbers make a function of one variable a surface over two.
    """
    if scene.function and start and (len(start), parameter_count(scene)) == (2, 1):
        scene = replace(scene, subject=function_scene(scene.function.text, 2).subject, pinned=None)
    return fitted_to_all(replace(scene, start=start, alpha_start=None))


# The view


def with_display(scene: Scene, **fields: Any) -> Scene:
    return replace(scene, display=replace(scene.display, **fields))


def with_zoom(scene: Scene, amount: float, zoom: Zoom) -> Scene:
    return with_display(
        scene,
        raw_zoom=zoom if amount < 1 else scene.display.raw_zoom,
        scaled_zoom=zoom if amount > 0 else scene.display.scaled_zoom,
    )


def with_zooms_moved(scene: Scene, factor: float = 1, right: float = 0, up: float = 0) -> Scene:
    """Zoom every plot about its middle, and pan it by shares of its size."""
    result = resolve(scene)
    for plotted, zoom in zip(result.main_runs, result.zooms, strict=True):
        centre, size = plotted.home.box(plotted.home.zoomed(zoom, factor))
        centre += size.max() / plotted.home.stretch * (right, up)
        scene = with_zoom(scene, plotted.scaled_cost.amount, plotted.home.zoom(centre, size))
    return scene


def fitted_to_all(scene: Scene) -> Scene:
    return with_display(scene, framed_start=None, raw_zoom=Zoom(), scaled_zoom=Zoom())


def fitted_to_paths(scene: Scene) -> Scene:
    for plotted in resolve(scene).main_runs:
        # Only the first steps of a run that blows up can share a picture.
        points = curve_points(plotted) if plotted.plane.is_curve else plotted.drawn_points
        points = points[: 12 if plotted.run.diverged else None]
        scene = with_zoom(scene, plotted.scaled_cost.amount, plotted.home.zoom_around(points))
    return scene


def with_axes(scene: Scene, axes: tuple[int, int]) -> Scene:
    return with_display(fitted_to_all(scene), axes=axes)


def with_side_view(scene: Scene, **fields: Any) -> Scene:
    return with_display(scene, side_view=replace(scene.display.side_view, **fields))


def with_dials(scene: Scene, **values: float) -> Scene:
    dials = dict(scene.display.side_view.dials) | values
    moved = ((key, value) for key, value in sorted(dials.items()) if value != DIALS[key].default)
    return with_side_view(scene, dials=tuple(moved))


# The data and the model


def with_data(scene: Scene, data: Dataset) -> Scene:
    """Change the rows or columns. New columns have new units, so α and the start begin afresh."""
    old, scene = scene.data, replace(scene, subject=data)
    if old and (data.features, data.target) == (old.features, old.target):
        return scene
    return with_side_view(afresh(scene), query=None)


def with_selection(scene: Scene, **fields: Any) -> Scene:
    """Change the features, the target, the rows switched off, or their source."""
    return with_data(scene, replace(scene.data, **fields)) if scene.data else scene


def with_inputs(scene: Scene, **fields: Any) -> Scene:
    """More or fewer terms begin afresh; a moon phase only adds a weight, which starts at 0."""
    changed = replace(scene, inputs=replace(scene.inputs, **fields))
    added, count = parameter_count(changed) - parameter_count(scene), parameter_count(changed)
    if not added:
        return changed
    if set(fields) != {"moons"}:
        return afresh(changed)
    start = scene.start and (*scene.start, *(0.0,) * added)[:count]
    axes = (int(scene.model.intercept), count - 1) if added > 0 else None
    return with_display(replace(afresh(changed), start=start), axes=axes)


def with_model(scene: Scene, **fields: Any) -> Scene:
    """Whatever the new model rules out steps aside."""
    old, scene = scene.model, replace(scene, model=replace(scene.model, **fields))
    if old.kind != scene.model.kind:
        scene = replace(scene, model=replace(scene.model, cost="half-mse"))
    if (old.kind, old.intercept) != (scene.model.kind, scene.model.intercept):
        scene = afresh(scene)
    scene = _without_impossible_view(scene)
    if scene.pinned and why_not_optimizer(scene, scene.pinned.optimizer):
        scene = replace(scene, pinned=None)
    return scene


def with_intercept_solved(scene: Scene, solved: bool) -> Scene:
    """A solved θ₀ cannot be an axis. An α that was set is kept."""
    scene = with_model(scene, solve_intercept=solved)
    on_axis = solves_intercept(scene) and 0 in (scene.display.axes or ())
    return with_display(fitted_to_all(scene), axes=None) if on_axis else scene


def afresh(scene: Scene) -> Scene:
    """With nothing left that was set for other parameters. The user's run stays if it can."""
    try:
        if scene.my_run:
            scene.my_run.columns(parameter_count(scene))
    except InputError:
        scene = replace(scene, my_run=None)
    alphas = {"alphas": (), "partway_alpha": None, "same_alpha": None, "raw_share": None}
    scene = _without_impossible_view(scene)
    return replace(with_display(with_start(scene, None), axes=None), pinned=None, **alphas)


def _without_impossible_view(scene: Scene) -> Scene:
    view = SIDE_VIEWS.get(scene.display.side_view.name)
    return with_side_view(scene, name="") if view and view.why_not(scene) else scene


def _next_round(value: float, up: bool, leads: tuple[int, ...]) -> float:
    decade = math.floor(math.log10(value))
    numbers = [
        float(f"{lead}e{power}") for power in range(decade - 1, decade + 3) for lead in leads
    ]
    if up:
        return min(number for number in numbers if number > value)
    return max(number for number in numbers if number < value)
