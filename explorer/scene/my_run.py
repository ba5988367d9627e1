"""Putting the user's own run into a scene."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.maths.scaling import METHODS
from explorer.progress import Progress
from explorer.scene import edits
from explorer.scene.checking import check
from explorer.scene.resolve.companions import my_finding
from explorer.scene.resolve.learning_rates import alpha_at
from explorer.scene.resolve.my_run import as_recorded, looks_like_run
from explorer.scene.resolve.scaled_cost import ScaledCost, cost_at
from explorer.scene.scene import Scene, Source
from explorer.scene.sources import read_source
from explorer.tables.history import MOST_NUMBERS, History, history_in, printed_history
from explorer.tables.reading import ReadOptions


class OwnSettings(NamedTuple):
    """Those of the user's run that a scene should take on. None leaves one as it is."""

    method: str | None = None
    alpha: float | None = None
    alpha_was_set: bool = False  # by the user; it is only carried over to the run's scaling
    unscaled: bool = False  # the Scaling that the last run turned on goes off again


def own_settings(scene: Scene, history: History, taken: Sequence[OwnSettings] = ()) -> OwnSettings:
    """Its scaling if Scaling is off, and its α if none was set. What was set is what was meant.

    An α or a scaling that the scene only took on from an earlier run was not set.
    """
    end = scene.nearer_end
    # After Undo, the scene has the settings of a run before the last.
    fitting = [own for own in taken if own.alpha == alpha_at(scene, end)] or taken
    last = fitting[-1] if fitting else None
    if last and not last.alpha_was_set and scene.my_run and last.alpha == alpha_at(scene, end):
        scene = edits.with_alpha(scene, end, None)
    if last and scene.my_run and scene.amount == 1 and last.method == scene.method:
        own = own_settings(edits.with_amount(scene, 0.0), history)
        return own._replace(unscaled=own.method is None)
    try:
        scene = with_my_run(scene, history)
    except InputError:  # adding the run reports it
        return OwnSettings()
    finding = my_finding(scene)
    theirs, end = finding.guess.cost, finding.cost.amount
    names = (name for name, method in METHODS.items() if method == theirs.method)
    method = next(names, None) if theirs.amount and not end else None
    if edits.with_alpha(scene, end, None) != scene:
        return OwnSettings(method, finding.meant_alpha if method else None, True)
    # Taking on an α that is m times too large would call a missing 1/m right.
    keeps = finding.alpha_if_summed or (finding.alpha == finding.meant_alpha and not method)
    return OwnSettings(method, None if keeps else finding.alpha)


def with_own_settings(scene: Scene, history: History, own: OwnSettings) -> Scene:
    scene = edits.with_optimizer(scene, "gd") if scene.optimizer != "gd" else scene
    if own.method:
        scene = edits.with_method(scene, own.method)
    elif own.unscaled:
        scene = edits.with_amount(scene, 0.0)
    if own.alpha:
        scene = edits.with_alpha(scene, scene.nearer_end, own.alpha)
    return with_my_run(scene, history)


def with_my_run(scene: Scene, history: History) -> Scene:
    """Beside plain descent from the same start, for as many steps. It descends θ₀, so that does."""
    scene = edits.with_intercept_solved(edits.with_rivals(scene, ()), False)
    if scene.optimizer != "gd":
        scene = edits.with_optimizer(scene, "gd")
    if scene.data and not scene.model.lasso:  # else `check` refuses it
        history = as_recorded(history, _cost(scene))
    settings = replace(scene.settings, decay=0.0)
    scene = replace(scene, my_run=history, settings=settings, several_rates=False, tolerance=None)
    check(scene)
    finding = my_finding(scene)
    start = tuple(finding.original_thetas[0].tolist())
    return edits.with_start(replace(scene, iterations=int(finding.recording.steps[-1])), start)


def data_or_run(scene: Scene, origin: Path | str, progress: Progress) -> Source | History:
    """What a file or pasted text is, when nobody has said."""
    try:
        source = read_source(origin, ReadOptions(), progress)
    except InputError as error:
        printed = printed_history(origin)
        if printed is None or scene.data is None:
            raise
        if is_my_run(scene, printed) or not printed.rows[:1].any():  # it starts from zeros
            return printed
        raise InputError(f"{error} If it is your run, first open the data that it fits.") from None
    table, histories = source.table, []
    if table.rows * len(table.columns) <= MOST_NUMBERS:
        with suppress(InputError):
            histories.append(printed_history(origin))
        if all(column.values is not None and not column.coding for column in table.columns):
            histories.append(history_in(table, source.path))
    return next((each for each in histories if each and is_my_run(scene, each)), source)


def is_my_run(scene: Scene, history: History) -> bool:
    """Whether what was dropped on a scene is a run on its data, and not new data."""
    if history.is_labelled or scene.data is None:
        return history.is_labelled
    if history.is_lost:  # adding it says why
        return True
    cost = _cost(scene)
    try:
        return history.has_fitting_names and looks_like_run(as_recorded(history, cost), cost)
    except InputError:  # it has too many or too few columns
        return False


def _cost(scene: Scene) -> ScaledCost:
    return cost_at(edits.with_intercept_solved(scene, False), scene.nearer_end)
