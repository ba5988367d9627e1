"""Applying one of the cures that the Features view offers."""

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.scene import edits
from explorer.scene.resolve.cures import Cause, Cure
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Scene
from explorer.scene.side_views.features import offer_for


def with_cure(scene: Scene, amount: float, cure: Cure) -> Scene:
    """The run that a cure counts the steps of. `amount` is the scaling of the run to be cured."""
    settings = replace(scene.settings, decay=0.0)
    scene = replace(edits.with_optimizer(scene, "gd"), settings=settings)
    if cure.solve_intercept:
        scene = edits.with_intercept_solved(scene, True)
    if cure.method:
        return edits.with_alpha(edits.with_method(scene, cure.method), 1.0, cure.alpha)
    if not scene.compare:  # a click in the middle of a morph cures the run that was in sight
        scene = edits.with_amount(scene, amount)
    return edits.with_alpha(scene, amount, cure.alpha)


def with_cause_cured(scene: Scene, cause: Cause) -> Scene:
    plotted = resolve(scene).main_runs[0]
    offer = offer_for(plotted)
    if offer is None or cause not in offer.cures:
        raise InputError("That cure does not apply to this run.")
    return with_cure(scene, plotted.scaled_cost.amount, offer.cures[cause])
