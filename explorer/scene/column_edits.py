"""Choosing the target and the features in the window, where a category counts as one column."""

from collections.abc import Sequence

import numpy as np

from explorer.errors import InputError
from explorer.scene import edits
from explorer.scene.models import MODELS
from explorer.scene.scene import Dataset, Scene
from explorer.tables.choosing import choose_columns, levels_of, terms_of
from explorer.tables.derived import term_name
from explorer.tables.table import Column, Table

_MOST_CLASSES = 12  # that are listed as targets
_FIRST_ROWS = 1000


def feature_choices(table: Table) -> list[str]:
    return [c.name for c in table.columns if c.values is not None or levels_of(c)]


def target_choices(table: Table, target: str) -> list[str]:
    """The columns of numbers, and then each class that can be set against the rest."""
    numeric = [column.name for column in table.columns if column.values is not None]
    in_use = table.column(target).category or target
    classes = [
        term_name(column.name, level)
        for column in table.columns
        for levels in [levels_of(column) or (_numbered(column) if column.name == in_use else ())]
        for level in (levels if len(levels) <= _MOST_CLASSES else ())
    ]
    return list(dict.fromkeys([*numeric, *classes, target]))


def _numbered(column: Column) -> Sequence[str]:
    """The classes of a column that holds a few whole numbers, such as 0, 1 and 2."""
    if column.values is None or len(np.unique(column.values[:_FIRST_ROWS])) > _MOST_CLASSES:
        return ()
    values = np.unique(column.values[np.isfinite(column.values)])
    repeat = 2 < len(values) <= len(column.values) / 2
    return [f"{value:.0f}" for value in values] if repeat and not np.any(values % 1) else ()


def chosen_features(data: Dataset) -> list[str]:
    """The features, with a category's name in place of its terms if all of them are in use."""
    table, names = data.source.unedited.table, list(data.features)
    for category, places in data.categories.items():
        if {data.features[place] for place in places} == set(terms_of(table.column(category))):
            for place in places:
                names[place] = category
    return list(dict.fromkeys(names))


def has_two_classes(data: Dataset) -> bool:
    values = np.asarray(data.source.table.column(data.target).values)
    values = values[np.isfinite(values)]
    if not len(values) or (low := values.min()) == (high := values.max()):
        return False
    return bool(np.all((values == low) | (values == high)))


def with_columns(scene: Scene, features: Sequence[str], target: str) -> Scene:
    """The model follows a new target: logistic for one class, and linear for many values."""
    if scene.data is None:
        return scene
    if not features:
        raise InputError("Keep at least one feature.")
    old, table = scene.data.target, scene.data.source.unedited.table
    features, target = choose_columns(table, features, target)
    scene = edits.with_selection(scene, features=features, target=target)
    if target == old or scene.data is None:
        return scene
    if table.column(target).category:
        return edits.with_model(scene, kind="logistic")
    if MODELS[scene.model.kind].classifies and not has_two_classes(scene.data):
        return edits.with_model(scene, kind="linear")
    return scene


def with_column(scene: Scene, slot: int, name: str | None) -> Scene:
    """Slot 0 is the target, and 1 the first feature. A column in use already trades places."""
    if scene.data is None:
        return scene
    table = scene.data.source.unedited.table

    def whole(name: str | None) -> str | None:
        return name and ((table.has_numbers(name) and table.column(name).category) or name)

    columns: list[str | None] = [scene.data.target, *chosen_features(scene.data), None]
    slot = min(slot, len(columns) - 1)
    for other, used in enumerate(columns):
        same = used == name if slot and other else whole(used) == whole(name)
        if name is not None and same and other != slot:
            if columns[slot] is None:
                raise InputError(f"“{name}” is in use already; choose another column.")
            columns[other] = columns[slot] if slot else whole(columns[slot])
            break
    columns[slot] = name
    target, *features = filter(None, columns)
    if slot and not table.has_numbers(target):  # a category has become the target
        target = terms_of(table.column(target))[-1]
    return with_columns(scene, features, target)
