"""The scenes that are timed. Any view, model or optimizer in a registry is among them."""

import numpy as np
from msgspec.structs import replace

from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene import edits
from explorer.scene.functions import function_scene
from explorer.scene.models import MODELS
from explorer.scene.resolve.scaled_cost import cost_at
from explorer.scene.scene import Dataset, Model, Scene, Source
from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.scene.sources import generated_scene, sample_scene
from explorer.tables.table import Column, Table

STEPS = 1000


def busy(scene):
    """Like the baseline's: both runs still move after 1,000 steps, and the raw one zigzags."""
    scene = replace(edits.with_compare(scene, True), iterations=STEPS)
    scene = edits.with_alpha(scene, 0.0, cost_at(scene, 0.0).objective.alpha_limit * 0.9985)
    return edits.with_alpha(scene, 1.0, 0.003)


def random_scene(seed, model, rows=200, features=2):
    """Generated data, whose ranges, offsets and correlation are left to chance."""
    random = np.random.default_rng(seed)
    shared, weights, offsets, decades = random.uniform(size=(4, features))  # whatever the rows
    x = random.normal(size=(rows, features)) + shared * random.normal(size=(rows, 1))
    y = x @ (0.5 + weights) + random.logistic(size=rows)
    y = 1.0 * (y > 0) if MODELS[model.kind].classifies else 100 + 20 * y
    x = (x + 5 * offsets) * 100**decades
    names = tuple("abcdefgh"[:features])
    table = Table("generated", (*map(Column, names, x.T.copy()), Column("y", y)))
    return Scene(Dataset(Source(table, table.name), names, "y"), model=model)


def all_scenes():
    """By name, each on a table of its own and at 1,000 steps."""
    changes = {"side by side": lambda scene: edits.with_compare(scene, True)}
    for name in SIDE_VIEWS:
        changes[f"{name} view"] = lambda scene, name=name: edits.with_side_view(scene, name=name)
    for name in OPTIMIZERS:
        changes[name] = lambda scene, name=name: edits.with_optimizer(scene, name)
    changes["race"] = edits.with_race_flipped
    for penalty in ("ridge", "lasso"):
        changes[penalty] = lambda scene, penalty=penalty: edits.with_model(
            scene, penalty=penalty, strength=10.0
        )

    scenes = {}
    for kind in MODELS:
        for way in ("solved", "descends"):
            model = Model(kind, solve_intercept=way == "solved")
            for name, change in changes.items():
                scene = change(random_scene(len(scenes), model))
                view = SIDE_VIEWS.get(scene.display.side_view.name)
                if not (view and view.why_not(scene)):
                    scenes[f"{kind}, θ₀ {way}, {name}"] = scene
    scenes |= {
        "opening sample": sample_scene(),
        "generator": generated_scene(),
        "one feature": changes["fit view"](random_scene(0, Model(), features=1)),
        "five features": changes["fit view"](random_scene(0, Model(), features=5)),
        "function": function_scene("rosenbrock"),
    }
    return {name: replace(scene, iterations=STEPS) for name, scene in scenes.items()}
