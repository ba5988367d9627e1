"""The command line's scene options, and the Scene or lecture that they describe."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.lecture import course
from explorer.lecture.file import is_lecture, load_lecture
from explorer.lecture.slides import Lecture
from explorer.maths.optimizers import OPTIMIZERS
from explorer.maths.scaling import METHODS
from explorer.progress import report
from explorer.scene import edits, sources
from explorer.scene.checking import check, why_not_optimizer
from explorer.scene.generated import RANGES, generated_data
from explorer.scene.resolve.problem import problem_of
from explorer.scene.scene import Recipe, Scene
from explorer.scene.side_views.registry import DETAILS
from explorer.tables.reading import ReadOptions
from explorer.text.numbers import parse_count, parse_number, parse_quantity

_SETTINGS = ("momentum", "decay", "batch_size")
_NEED_DATA: tuple[str, ...] = (
    "features",
    "target",
    "skip_lines",
    "model",
    "degree",
    "roots",
    "no_intercept",
)
_NEED_DATA += ("ridge", "lasso", "moons", "hold_out", "predict")
_WHOLE = ("iterations", "degree", "moons", "seed", "batch_size", "rows", "row")


@dataclass(frozen=True)
class Opening:
    scene: Scene  # of a lecture, that of its first slide
    lecture: Lecture | None = None
    path: Path | None = None  # of the lecture, if it is as in its file
    lesson: str = ""


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", nargs="?", metavar="SOURCE", help="a table or a lecture file")
    add = parser.add_argument_group("in place of SOURCE").add_argument
    add("--sample", metavar="NAME", help=", ".join(sources.samples()))
    add("--lesson", metavar="NAME", help=f"{', '.join(course.lessons())} or all")
    add("--function", metavar="EXPR", help="f in x and y, or a surface's name such as rosenbrock")
    add("--generate", nargs="*", metavar="PART=VALUE", help=f"data made from {', '.join(RANGES)}")
    add = parser.add_argument_group("data").add_argument
    add("--features", nargs="+", metavar="COLUMN", help="names, or numbers from 1")
    add("--target", metavar="COLUMN", help="the column to predict")
    add("--sheet", help="a workbook's sheet, by name or number")
    add("--decimal", choices=("point", "comma"), help="how to read numbers such as 1,234")
    add("--skip-lines", nargs="+", metavar="N", help="switch off the rows on these lines")
    add("--data", type=Path, metavar="TABLE", help="newer data for a lecture's slides")
    add = parser.add_argument_group("model").add_argument
    add("--model", choices=("linear", "logistic"))
    add("--degree", metavar="D", help="polynomial terms up to this degree, at most 10")
    add("--no-products", action="store_true", help="powers only, no x₁x₂")
    add("--roots", action="store_true", help="add each feature's square root")
    add("--no-intercept", action="store_true")
    add("--ridge", metavar="L", help="add (λ/2m) Σ θ²")
    add("--lasso", metavar="L", help="add (λ/m) Σ |θ|")
    add("--moons", metavar="N", help="add so many random, useless features")
    add("--hold-out", metavar="SHARE", help="keep rows from training, such as 0.3")
    add("--seed", metavar="N", help="of the moons, the held-out rows and the batches")
    add("--predict", nargs="+", metavar="X", help="raw feature values")
    add = parser.add_argument_group("descent").add_argument
    add("--scaling", choices=("none", *METHODS), help="default: none")
    add("--alpha", metavar="A", help="the learning rate; default: suggested from the data")
    add("--iterations", metavar="N", help="from 0 to 1,000,000; default: 60")
    add("--tolerance", metavar="E", help="stop when J falls by less than this")
    add("--start", nargs="+", metavar="T", help="θ in the original units, intercept first")
    add("--optimizer", choices=OPTIMIZERS)
    add("--momentum", metavar="B", help="default: 0.9")
    add("--batch-size", metavar="N", help="for minibatch, or to make sgd take so many rows")
    add("--decay", metavar="D", help="step k uses α / (1 + D·k)")
    add(
        "--race", nargs="+", choices=(*OPTIMIZERS, "all"), metavar="NAME", help="optimizers, or all"
    )
    add("--several-rates", action="store_true", help="too small, good, oscillating and diverging")
    add = parser.add_argument_group("picture").add_argument
    add("--compare", action="store_true", help="raw and scaled side by side")
    add("--same-alpha", action="store_true", help="one learning rate raw and scaled")
    add("--view", choices=DETAILS, help="a view beside the contours; `run` prints its numbers")
    add("--row", metavar="N", help="the row that the step view works out, from 1")
    add("--axes", nargs=2, metavar="I", help="the two parameters shown, counting from 0")
    add("--marks", nargs="+", choices=("components", "field", "axes"), help="on the contours")
    add("--true-scale", action="store_true", help="never stretch an axis")
    add("--others-best", action="store_true", help="parameters not shown at their best values")
    add("--linear-cost", action="store_true", help="J on a linear axis")


def opening(given: argparse.Namespace) -> Opening:
    subjects = (given.source, given.sample, given.lesson, given.function, given.generate)
    if sum(subject is not None for subject in subjects) > 1:
        raise InputError("Give only one of SOURCE, --sample, --lesson, --function and --generate.")
    reading = ReadOptions(sheet=given.sheet, decimal=given.decimal)
    path = Path(given.source) if given.source is not None else None
    if given.lesson is None and not (path and is_lecture(path)):
        if given.data:
            raise InputError("--data replaces the data of a lecture; name the lecture as SOURCE.")
        return Opening(_with_options(_subject(given, path, reading), given))

    saved = load_lecture(path) if path else course.lesson(given.lesson)
    lecture = (
        saved.with_table(sources.read_source(given.data, reading, report)) if given.data else saved
    )
    scenes = (_with_options(_with_columns(slide.scene, given), given) for slide in lecture.slides)
    slides = (
        replace(slide, scene=scene) for slide, scene in zip(lecture.slides, scenes, strict=True)
    )
    lecture = Lecture(tuple(slides))
    scene = lecture.slides[0].scene if lecture.slides else sources.sample_scene()
    title = "" if path else course.lessons().get(given.lesson, "The course")
    return Opening(scene, lecture, path.resolve() if path and lecture == saved else None, title)


def _subject(given: argparse.Namespace, path: Path | None, reading: ReadOptions) -> Scene:
    if path:
        source = sources.read_source(path, reading, report)
        target = given.target or (
            sources.class_column(source) if given.model == "logistic" else None
        )
        return Scene(sources.chosen_data(source, given.features, target))
    if given.function is not None:
        for name in _NEED_DATA:
            if getattr(given, name) not in (None, False):
                raise InputError(f"--{name.replace('_', '-')} needs data, and a function has none.")
        return sources.function_scene(given.function)
    if given.generate is not None:
        return _with_columns(Scene(generated_data(_recipe(given.generate))), given)
    name = sources.OPENING_SAMPLE if given.sample is None else given.sample
    return _with_columns(sources.sample_scene(name), given)


def _recipe(parts: list[str]) -> Recipe:
    values: dict[str, Any] = {}
    for name, _, text in (part.partition("=") for part in parts):
        if name not in RANGES:
            raise InputError(f"--generate takes parts such as ratio=10, from {', '.join(RANGES)}.")
        values[name] = (parse_count if name in _WHOLE else parse_number)(text, name)
    return Recipe(**values)


def _with_columns(scene: Scene, given: argparse.Namespace) -> Scene:
    if scene.function or not (given.features or given.target):
        return scene
    data = sources.chosen_data(scene.data.source, given.features, given.target or scene.data.target)
    return edits.with_data(scene, data)


def _numbers(given: argparse.Namespace, *names: str) -> dict[str, Any]:
    """Those of the named options that were given."""
    return {
        name: (parse_count if name in _WHOLE else parse_number)(text, f"--{name.replace('_', '-')}")
        for name in names
        if (text := getattr(given, name)) is not None
    }


def _with_options(scene: Scene, given: argparse.Namespace) -> Scene:
    for apply in (_with_rows, _with_model, _with_descent, _with_picture):
        scene = apply(scene, given)
    return scene


def _with_rows(scene: Scene, given: argparse.Namespace) -> Scene:
    if not given.skip_lines:
        return scene
    table, off = scene.data.source.table, set(scene.data.switched_off)
    rows = {table.line(row): row for row in range(table.rows)}
    for line in (parse_count(part, "Each of --skip-lines") for part in given.skip_lines):
        if line not in rows:
            raise InputError(f"Line {line:,} of {table.name} holds no row of data.")
        off.add(rows[line])
    return edits.with_data(scene, replace(scene.data, switched_off=frozenset(off)))


def _with_model(scene: Scene, given: argparse.Namespace) -> Scene:
    inputs = _numbers(given, "degree", "seed")
    if given.hold_out is not None:
        inputs["held_out"] = parse_number(given.hold_out, "--hold-out")
    inputs |= {"products": False} if given.no_products else {}
    inputs |= {"roots": True} if given.roots else {}
    for fields in (inputs, _numbers(given, "moons")):
        check(replace(edits.afresh(scene), inputs=replace(scene.inputs, **fields)))
        scene = edits.with_inputs(scene, **fields)
    if given.ridge is not None and given.lasso is not None:
        raise InputError("Give --ridge or --lasso, not both.")
    for penalty, strength in _numbers(given, "ridge", "lasso").items():
        scene = edits.with_model(scene, penalty=penalty, strength=strength)
    scene = edits.with_model(scene, kind=given.model or scene.model.kind)
    return edits.with_model(scene, intercept=False) if given.no_intercept else scene


def _with_descent(scene: Scene, given: argparse.Namespace) -> Scene:
    if given.scaling == "none":
        scene = replace(scene, amount=0.0)
    elif given.scaling:
        scene = edits.with_method(scene, given.scaling)
    if given.optimizer:
        batched = given.optimizer == "sgd" and given.batch_size is not None
        scene = edits.with_optimizer(scene, "minibatch" if batched else given.optimizer)
    settings = replace(scene.settings, **_numbers(given, "seed", *_SETTINGS))
    scene = replace(scene, settings=settings, **_numbers(given, "iterations", "tolerance"))
    if given.start:
        start = tuple(parse_quantity(part, "Each part of --start") for part in given.start)
        scene = edits.fitted_to_all(replace(scene, start=start))
    for alpha in _numbers(given, "alpha").values():
        scene = edits.with_alpha(scene, scene.amount, alpha)
    if given.race:
        for name in set(given.race) - {"all"}:
            if reason := why_not_optimizer(scene, name):
                raise InputError(reason)
        scene = edits.with_rivals(scene, tuple(OPTIMIZERS if "all" in given.race else given.race))
    return edits.with_several_rates(scene, True) if given.several_rates else scene


def _with_picture(scene: Scene, given: argparse.Namespace) -> Scene:
    flags = {name: True for name in ("true_scale", "others_best") if getattr(given, name)}
    scene = replace(scene, log_cost=scene.log_cost and not given.linear_cost, **flags)
    scene = replace(scene, marks=scene.marks | frozenset(given.marks or ()))
    scene = edits.with_detail(scene, name=given.view or scene.detail.name)
    for row in _numbers(given, "row").values():
        count = len(problem_of(scene.data, scene.inputs).training.y)
        if not 1 <= row <= count:
            raise InputError(f"--row must be from 1 to {count:,}.")
        scene = edits.with_detail(scene, row=row - 1)
    if given.predict:
        query = tuple(parse_quantity(part, "Each part of --predict") for part in given.predict)
        scene = edits.with_detail(scene, query=query)
    if given.axes:
        first, second = (parse_count(part, "Each part of --axes") for part in given.axes)
        scene = edits.with_axes(scene, (first, second))
    check(scene)
    if given.same_alpha:
        scene = edits.with_same_alpha(scene, True)
    return edits.with_compare(scene, True) if given.compare else scene
