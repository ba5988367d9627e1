"""The command line's scene options, and the Scene that they describe."""

import argparse
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.maths.scaling import METHODS
from explorer.scene import edits, sources
from explorer.scene.numbers import parse_count, parse_number
from explorer.scene.scene import Scene
from explorer.tables.reading import ReadOptions


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", nargs="?", metavar="SOURCE", help="a table")
    add = parser.add_argument_group("data").add_argument
    add("--sample", metavar="NAME", help=f"in place of SOURCE: {', '.join(sources.samples())}")
    add("--features", nargs="+", metavar="COLUMN", help="names, or numbers from 1")
    add("--target", metavar="COLUMN", help="the column to predict")
    add("--sheet", help="a workbook's sheet, by name or number")
    add("--decimal", choices=("point", "comma"), help="how to read numbers such as 1,234")
    add = parser.add_argument_group("descent").add_argument
    add("--scaling", choices=("none", *METHODS), help="default: none")
    add("--alpha", metavar="A", help="the learning rate; default: suggested from the data")
    add("--iterations", metavar="N", help="from 0 to 1,000,000; default: 60")
    add("--tolerance", metavar="E", help="stop when J falls by less than this")
    add("--start", nargs="+", metavar="T", help="θ in the original units, intercept first")
    add = parser.add_argument_group("picture").add_argument
    add("--compare", action="store_true", help="raw and scaled side by side")
    add("--same-alpha", action="store_true", help="one learning rate raw and scaled")
    add("--true-scale", action="store_true", help="never stretch an axis")
    add("--linear-cost", action="store_true", help="J on a linear axis")


def opening_scene(given: argparse.Namespace, progress: Callable[[float], None]) -> Scene:
    if given.source and given.sample:
        raise InputError("Give either a file or --sample, not both.")
    if given.source:
        options = ReadOptions(sheet=given.sheet, decimal=given.decimal)
        source = sources.read_source(Path(given.source), options, progress)
        return Scene(sources.chosen_data(source, given.features, given.target))
    scene = sources.sample_scene(given.sample or sources.OPENING_SAMPLE)
    if given.features or given.target:
        target = given.target or scene.data.target
        scene = edits.with_data(
            scene, sources.chosen_data(scene.data.source, given.features, target)
        )
    return scene


def with_options(scene: Scene, given: argparse.Namespace) -> Scene:
    if given.scaling == "none":
        scene = replace(scene, amount=0.0)
    elif given.scaling:
        scene = edits.with_method(scene, given.scaling)
    if given.iterations is not None:
        scene = replace(scene, iterations=parse_count(given.iterations, "--iterations"))
    if given.tolerance is not None:
        scene = replace(scene, tolerance=parse_number(given.tolerance, "--tolerance"))
    if given.start:
        start = tuple(parse_number(part, "Each part of --start") for part in given.start)
        scene = edits.fitted_to_all(replace(scene, start=start))
    if given.true_scale:
        scene = replace(scene, true_scale=True)
    if given.linear_cost:
        scene = replace(scene, log_cost=False)
    if given.alpha is not None:
        scene = edits.with_alpha(scene, scene.amount, parse_number(given.alpha, "--alpha"))
    if given.same_alpha:
        scene = edits.with_same_alpha(scene, True)
    return edits.with_compare(scene, True) if given.compare else scene
