"""Putting the user's own run into a scene."""

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.scene import edits
from explorer.scene.checking import check
from explorer.scene.resolve.companions import my_finding
from explorer.scene.resolve.my_run import looks_like_run
from explorer.scene.resolve.scaled_cost import cost_at
from explorer.scene.scene import Scene
from explorer.tables.history import History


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


def is_my_run(scene: Scene, history: History) -> bool:
    """Whether what was dropped on a scene is a run on its data, and not new data."""
    if history.is_labelled or scene.data is None:
        return history.is_labelled
    cost = cost_at(edits.with_intercept_solved(scene, False), float(scene.amount >= 0.5))
    try:
        return not any(history.names) and looks_like_run(history, cost)
    except InputError:  # it has too many or too few columns
        return False
