"""Which scenes are possible. A value may have been typed, or read from someone else's file."""

import math
from collections.abc import Collection

from explorer.errors import InputError
from explorer.maths.optimizers import OPTIMIZERS, check_settings
from explorer.maths.scaling import METHODS
from explorer.scene.functions import check_function
from explorer.scene.models import MODELS
from explorer.scene.scene import (
    HIGHEST_DEGREE,
    MARKS,
    MOST_FEATURES,
    MOST_ITERATIONS,
    Dataset,
    PinnedRun,
    Scene,
    parameter_count,
)
from explorer.scene.side_views.registry import DIALS, SIDE_VIEWS

_LARGEST_NUMBER = 1e100
_SMALLEST_ALPHA = 1e-250
MOST_HELD_OUT = 0.8


def solves_intercept(scene: Scene) -> bool:
    """With one weight, θ₀ is an axis of the plot, and descends whatever the model asks."""
    return scene.model.solve_intercept and scene.model.intercept and parameter_count(scene) > 2


def why_not_optimizer(scene: Scene, name: str) -> str | None:
    lasso = not scene.function and scene.model.penalty == "lasso"
    return OPTIMIZERS[name].why_not(not scene.function, lasso)


def check(scene: Scene) -> None:
    """Raise InputError for the first impossible value."""
    if scene.data:
        _check_data(scene.data)
    _check_model(scene)
    _check_run(scene, scene)
    if scene.pinned:
        _check_run(scene.pinned, scene)
    partway = [scene.partway_alpha] if scene.partway_alpha else []
    chosen = [alpha for _, _, alpha in scene.alphas] + [alpha for _, alpha in partway]
    for alpha in [scene.same_alpha, scene.pinned.alpha if scene.pinned else None, *chosen]:
        if alpha is not None:
            _require(alpha > 0, "The learning rate must be greater than 0.")
            within = _SMALLEST_ALPHA <= alpha <= _LARGEST_NUMBER
            _require(within, "The learning rate must be from 1e-250 to 1e100.")
    _require(all(0 < amount < 1 for amount, _ in partway), "A part-way α must lie part of the way.")
    _require(0 < (scene.raw_share or 0.5) < 1, "The raw α's share must lie between 0 and 1.")
    _require(all(name in OPTIMIZERS for name in scene.rivals), "A rival is not an optimizer.")
    _check_picture(scene)
    if scene.my_run:
        _require(scene.data, "Your run needs the table that it was trained on; open that first.")
        scene.my_run.check_fits(parameter_count(scene))
        plain = scene.optimizer == "gd" and not scene.settings.decay and not scene.model.lasso
        _require(
            plain and not solves_intercept(scene),
            "Your run is compared with plain descent of every parameter; remove it first.",
        )


def _require(condition: object, message: str) -> None:
    if not condition:
        raise InputError(message)


def _require_one_of(names: Collection[str], name: str, what: str) -> None:
    if name not in names:
        raise InputError(f"The {what} must be one of {', '.join(names)}.")


def _check_data(data: Dataset) -> None:
    table = data.source.table
    _require(0 < len(data.features) <= MOST_FEATURES, f"Choose 1 to {MOST_FEATURES} features.")
    for name in (*data.features, data.target):
        usable = table.has_numbers(name)
        _require(usable, f"{data.source.title} has no column of numbers named “{name}”.")
    off = data.switched_off
    within = not off or (min(off) >= 0 and max(off) < table.rows)
    _require(within, "A row that is switched off is not in the table.")


def _check_model(scene: Scene) -> None:
    inputs = scene.inputs
    _require_one_of(MODELS, scene.model.kind, "model")
    _require(1 <= inputs.degree <= HIGHEST_DEGREE, f"The degree must be 1 to {HIGHEST_DEGREE}.")
    halved = scene.model.cost == "half-mse" or MODELS[scene.model.kind].quadratic
    _require(halved, "Only least squares has a choice of cost.")
    _require(inputs.moons >= 0, "The number of moon phases cannot be negative.")
    _require(0 <= inputs.seed < 2**32, "The seed must be from 0 to 4,294,967,295.")
    _require(0 <= inputs.held_out <= MOST_HELD_OUT, "Hold out from 0 to 80% of the rows.")
    _require(0 <= scene.model.strength <= _LARGEST_NUMBER, "λ must be from 0 to 1e100.")
    count = parameter_count(scene)
    terms = count - scene.model.intercept
    _require(
        terms <= MOST_FEATURES, f"That makes {terms:,} features; the limit is {MOST_FEATURES}."
    )
    if scene.function:
        check_function(scene.function)
        _require(not scene.amount and not scene.compare, "A function has no features to scale.")


def _check_run(run: Scene | PinnedRun, scene: Scene) -> None:
    _require_one_of(METHODS, run.method, "scaling")
    _require(0 <= run.amount <= 1, "The amount of scaling must be from 0 to 1.")
    _require_one_of(OPTIMIZERS, run.optimizer, "optimizer")
    reason = why_not_optimizer(scene, run.optimizer)
    _require(not reason, reason or "")
    check_settings(run.settings)
    within = 0 <= run.iterations <= MOST_ITERATIONS
    _require(within, f"Iterations must be from 0 to {MOST_ITERATIONS:,}.")
    positive = run.tolerance is None or 0 < run.tolerance < math.inf
    _require(positive, "The stopping test's ε must be greater than 0.")
    _check_start(run.start, scene)


def _check_start(start: tuple[float, ...] | None, scene: Scene) -> None:
    if start is not None:
        count = parameter_count(scene)
        order = ", the intercept first" if scene.model.intercept and scene.data else ""
        _require(len(start) == count, f"The start needs {count} numbers{order}.")
        within = all(abs(value) <= _LARGEST_NUMBER for value in start)
        _require(within, "The start's numbers must lie within ±1e100.")


def _check_picture(scene: Scene) -> None:
    _check_start(scene.alpha_start, scene)
    _check_start(scene.display.framed_start, scene)
    if not scene.display.marks.issubset(MARKS):
        raise InputError(f"The marks are {', '.join(MARKS)}.")
    count, side_view = parameter_count(scene), scene.display.side_view
    distinct = not scene.display.axes or len(set(scene.display.axes) & set(range(count))) == 2
    _require(distinct, f"The axes must be two different ones of the {count} parameters.")
    on_axis = solves_intercept(scene) and 0 in (scene.display.axes or ())
    _require(not on_axis, "The intercept is solved, so it cannot be an axis; let it descend.")
    for zoom in (scene.display.raw_zoom, scene.display.scaled_zoom):
        sizes_fit = all(1e-20 <= size <= 1e20 for size in (zoom.width, zoom.height))
        _require(sizes_fit and abs(zoom.x) + abs(zoom.y) <= 1e20, "The view is too far away.")
    if side_view.name and side_view.name not in SIDE_VIEWS:
        raise InputError(f"The views are {', '.join(SIDE_VIEWS)}.")
    reason = SIDE_VIEWS[side_view.name].why_not(scene) if side_view.name else None
    _require(not reason, reason or "")
    _require(side_view.row >= 0, "The view's row cannot be negative.")
    for key, value in side_view.dials:
        _require(key in DIALS, f"No view has a dial named “{key}”.")
        dial = DIALS[key]
        within = dial.low <= value <= dial.high
        _require(within, f"{dial.label} must be from {dial.low:g} to {dial.high:g}.")
    if side_view.query is not None and scene.data:
        names = scene.data.features
        listed = ", ".join(names) if len(names) < 7 else "the features"
        _require(
            len(side_view.query) == len(names),
            f"A prediction needs one value for each of {listed}.",
        )
        within = all(abs(value) <= _LARGEST_NUMBER for value in side_view.query)
        _require(within, "The values to predict from must lie within ±1e100.")
