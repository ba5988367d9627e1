"""Putting the user's own run into a scene."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.progress import Progress
from explorer.scene import edits
from explorer.scene.checking import check
from explorer.scene.resolve.companions import my_finding
from explorer.scene.resolve.my_run import looks_like_run
from explorer.scene.resolve.scaled_cost import cost_at
from explorer.scene.scene import Scene, Source
from explorer.scene.sources import read_source
from explorer.tables.history import MOST_NUMBERS, History, history_in, printed_history
from explorer.tables.reading import ReadOptions


def with_my_run(scene: Scene, history: History) -> Scene:
    """Beside plain descent from the same start, for as many steps. It descends θ₀, so that does."""
    scene = edits.with_intercept_solved(edits.with_rivals(scene, ()), False)
    if scene.optimizer != "gd":
        scene = edits.with_optimizer(scene, "gd")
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
    cost = cost_at(edits.with_intercept_solved(scene, False), float(scene.amount >= 0.5))
    try:
        return history.has_fitting_names and looks_like_run(history, cost)
    except InputError:  # it has too many or too few columns
        return False
