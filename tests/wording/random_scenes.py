"""Seeded tables and settings of every kind, and an independent test of convergence."""

import numpy as np
from msgspec.structs import replace

from explorer.maths.optimizers import Settings
from explorer.scene import edits
from explorer.scene.resolve.learning_rates import alpha_at
from explorer.scene.scene import Dataset, Model, Scene, Source
from explorer.tables.table import Column, Table


def random_table(random, features, classes=False):
    rows = int(random.integers(30, 150))
    shared = random.choice([0, 0.5, 3]) * random.normal(size=(rows, 1))
    x = random.normal(size=(rows, features)) + shared
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    y = x @ (random.normal(size=features) * random.choice([0.05, 1, 1], features)) + random.normal()
    y += random.normal(size=rows) * random.choice([0.8, 2] if classes else [0.01, 0.3, 2])
    y = 1.0 * (y > np.quantile(y, 0.4)) if classes else y * 10 ** random.uniform(-1, 4)
    x += random.choice([0, 0, 2, 8]) * random.uniform(0.5, 1.5, features)
    x *= 10 ** (random.choice([0, 0.5, 1.5]) * random.normal(size=features))
    names = tuple(f"x{place + 1}" for place in range(features))
    table = Table("random", (*map(Column, names, x.T.copy()), Column("y", y)))
    return Dataset(Source(table, "random"), names, "y")


def random_scene(seed, kind="linear", optimizers=("gd",), penalties=("none",)):
    random = np.random.default_rng(seed)
    data = random_table(random, int(random.choice([1, 2, 2, 2, 3, 4])), kind == "logistic")
    penalty, intercept = str(random.choice(penalties)), random.random() > 0.1
    strength = 0.0 if penalty == "none" else float(10 ** random.uniform(-1, 1))
    model = Model(
        kind, intercept or len(data.features) == 1, penalty, strength, random.random() < 0.5
    )
    scene = Scene(
        data,
        model=model,
        method=str(random.choice(["zscore", "zscore", "max", "mean", "whiten"])),
        amount=float(random.choice([0, 0, 1])),
        optimizer=str(random.choice(optimizers)),
        settings=Settings(),
        iterations=int(random.choice([5, 60, 60, 400])),
    )
    factor = float(random.choice([1, 1, 1, 0.02, 0.3, 1.5, 10]))
    return edits.with_alpha(scene, scene.amount, factor * alpha_at(scene, scene.amount))


def has_arrived(plotted, step, run=None):
    """The documented rule, in the original units."""
    cost, run = plotted.scaled_cost, run or plotted.run
    best, theta = (cost.scaling.to_original(t) for t in (cost.objective.minimum, run.theta(step)))
    sigma = cost.problem.training.x.std(axis=0)
    largest = np.abs(best[-len(sigma) :] * sigma).max() or cost.objective.typical_cost**0.5
    sigma = np.append(1, sigma)[-len(best) :]
    allowed = np.maximum(0.01 * np.abs(best), 0.001 * largest / sigma)
    close = (np.abs(theta - best) <= allowed).all()
    return bool(close and run.cost(step) <= 1.001 * cost.objective.lowest)


def longer(scene, iterations):
    return replace(scene, iterations=int(iterations))
