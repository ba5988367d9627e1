"""Data made to order, with exactly the ranges and the correlation asked for."""

import numpy as np

from explorer.caching import remembered
from explorer.errors import InputError
from explorer.scene.scene import Dataset, Recipe, Source
from explorer.tables.table import Column, Table

TITLE = "Your own data (generated)"
# The lowest and highest value of each part of a recipe.
RANGES = {
    "ratio": (1, 1000),
    "offset": (0, 5),
    "correlation": (-0.99, 0.99),
    "noise": (0, 2),
    "rows": (5, 5000),
    "seed": (0, 2**32 - 1),
}


def generated_data(recipe: Recipe) -> Dataset:
    return Dataset(_source(recipe), ("x₁", "x₂"), "y")


@remembered(2)
def _source(recipe: Recipe) -> Source:
    for name, (low, high) in RANGES.items():
        if not low <= getattr(recipe, name) <= high:
            raise InputError(f"The generated data's {name} must be from {low:,} to {high:,}.")
    draws = np.random.default_rng(recipe.seed).uniform(-1, 1, (recipe.rows, 3))
    # Three columns with mean 0, σ 1 and no correlation at all, so that chance adds no tilt.
    basis, triangle = np.linalg.qr(draws - draws.mean(axis=0))
    first, other, noise = (basis * np.sign(np.diag(triangle)) * recipe.rows**0.5).T
    second = recipe.correlation * first + (1 - recipe.correlation**2) ** 0.5 * other
    x1, x2 = (first + recipe.offset) * recipe.ratio, second + recipe.offset
    y = 2 + 4 * x1 / recipe.ratio + 3 * x2 + 5 * recipe.noise * noise
    table = Table(TITLE, (Column("x₁", x1), Column("x₂", x2), Column("y", y)))
    return Source(table, TITLE, recipe=recipe)
