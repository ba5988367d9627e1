"""Opening scenes: from the shipped samples, a file, or pasted cells."""

import dataclasses
import tomllib
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from explorer.errors import InputError
from explorer.progress import Progress
from explorer.resources import ASSETS
from explorer.scene.edits import with_data
from explorer.scene.functions import function_scene
from explorer.scene.generated import generated_data
from explorer.scene.scene import Dataset, Function, Model, Recipe, Scene, Source
from explorer.tables.choosing import choose_columns, terms_of
from explorer.tables.reading import ReadOptions, read_file, read_text

OPENING_SAMPLE = "flats"


class Sample(msgspec.Struct, frozen=True):
    title: str
    file: str
    features: tuple[str, ...]
    target: str
    hint: str
    start: tuple[float, ...] | None = None
    raw_share: float | None = None
    iterations: int = 60
    model: Model = Model()


@cache
def samples() -> dict[str, Sample]:
    catalogue = (ASSETS / "samples" / "samples.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(catalogue), dict[str, Sample])


@cache
def sample_data(name: str, /) -> Dataset:
    if name not in samples():
        raise InputError(f"There is no sample “{name}”; the samples are {', '.join(samples())}.")
    sample = samples()[name]
    table = read_text((ASSETS / "samples" / sample.file).read_text(encoding="utf-8"), sample.file)
    return Dataset(Source(table, sample.title, sample=name), sample.features, sample.target)


def sample_scene(name: str = OPENING_SAMPLE) -> Scene:
    data, sample = sample_data(name), samples()[name]
    run = {name: getattr(sample, name) for name in ("model", "start", "iterations", "raw_share")}
    return Scene(data, **run)


def generated_scene() -> Scene:
    return Scene(generated_data(Recipe()))


def read_source(origin: Path | str, options: ReadOptions, progress: Progress) -> Source:
    """Read a file or, given text, pasted cells."""
    if isinstance(origin, Path):
        table = read_file(origin, options, progress)
        title = table.name.encode(errors="replace").decode()  # a file's name need not be text
        if options.target_file:
            options = dataclasses.replace(options, target_file=options.target_file.resolve())
        return Source(table, title, path=origin.resolve(), options=options)
    table = read_text(origin, "Pasted cells", options, progress)
    return Source(table, table.name, pasted=origin, options=options)


def chosen_data(
    source: Source,
    features: Sequence[str] | None = None,
    target: str | None = None,
    classifies: bool = False,
    positive: str | None = None,
) -> Dataset:
    """The columns asked for, and sensible ones where none are."""
    return Dataset(source, *choose_columns(source.table, features, target, classifies, positive))


def as_opened(scene: Scene) -> Scene:
    """A sample as it ships, or the user's columns with every setting at its default."""
    subject = scene.subject
    if isinstance(subject, Function):
        return function_scene(subject.gallery or subject.text, len(subject.box) // 2)
    source = subject.source.unedited
    if source.recipe:
        return generated_scene()
    if source.sample and source.sample in samples():
        return sample_scene(source.sample)
    return Scene(Dataset(source, subject.features, subject.target))


def has_columns(source: Source, data: Dataset) -> bool:
    return not lacked_columns(source, data)


def lacked_columns(source: Source, data: Dataset) -> list[str]:
    """Those of the features and the target that another table cannot give."""
    old, new = data.source.unedited.table, source.table
    return [
        name
        for name in (*data.features, data.target)
        if not new.has_numbers(name)
        or new.column(name).made_from not in ((), old.column(name).made_from)
    ]


def _features_in(source: Source, data: Dataset) -> tuple[str, ...]:
    """The same features, but a whole category has a term for each value that it has now."""
    features, old = list(data.features), data.source.unedited.table
    for category in data.categories:
        before = terms_of(old.column(category))
        now = [name for c in source.table.columns if c.name == category for name in terms_of(c)]
        if before and now and set(before) != set(now) and set(before) <= set(features):
            place = min(map(features.index, before))
            features[place:] = [*now, *(name for name in features[place:] if name not in before)]
    return tuple(features)


def _still_off(data: Dataset, source: Source) -> frozenset[int]:
    """The rows of a newer table that equal, in the columns in use, those switched off."""
    if not data.switched_off:
        return frozenset()
    names = (*data.features, data.target)
    old, new = (
        np.column_stack([np.asarray(each.table.column(name).values) for name in names])
        + 0.0  # turns −0 into 0, so that equal numbers have equal bytes
        for each in (data.source, source)
    )
    off = sorted(data.switched_off)
    wanted: dict[bytes, list[int]] = {}
    for row in off:
        wanted.setdefault(old[row].tobytes(), []).append(row)
    equal: dict[bytes, list[int]] = {values: [] for values in wanted}
    for row in np.flatnonzero(np.isin(new[:, -1], old[off, -1])).tolist():
        equal.get(new[row].tobytes(), []).append(row)
    found = []
    for values, rows in wanted.items():
        # Among equal rows, each takes the nearest that keeps the order and leaves the rest one.
        others, first = equal[values], 0
        for left, row in zip(range(min(len(rows), len(others)), 0, -1), rows, strict=False):
            last = len(others) - left
            place = bisect_left(others, row, first, last)
            if place > first and row - others[place - 1] <= others[place] - row:
                place -= 1
            found.append(others[place])
            first = place + 1
    return frozenset(found)


def carried_over(scene: Scene, source: Source) -> Scene:
    """The same scene on a table read anew, or a fresh scene if its columns are gone."""
    data = scene.data
    model = Model(solve_intercept=scene.model.solve_intercept)
    if not data or not has_columns(source, data):
        return Scene(chosen_data(source), model=model)
    old = data.source
    kept = Dataset(source, _features_in(source, data), data.target, _still_off(data, source))
    reread = (source.path, source.pasted) == (old.path, old.pasted)
    if reread and _numbers_read(source.options) != _numbers_read(old.options):
        # other numbers, to which the α and the start do not apply
        return Scene(kept, model=model)
    return with_data(scene, kept)


def _numbers_read(options: ReadOptions) -> object:
    return options.sheet, options.decimal, options.target_file
