"""Options, as the command names them, and the Scene or lecture that they describe."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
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
from explorer.scene.functions import function_scene
from explorer.scene.generated import generated_data
from explorer.scene.models import MODELS
from explorer.scene.my_run import with_my_run
from explorer.scene.resolve.problem import problem_of
from explorer.scene.scene import MARKS, Recipe, Scene, Source
from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.tables.edits import lines_of
from explorer.tables.history import History, read_history
from explorer.tables.reading import ReadOptions
from explorer.tables.renaming import with_names


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """None, False and () are options that were not given. docs/command-line.md describes them."""

    source: Path | Source | None = None  # a file, or a table in memory
    sample: str | None = None
    lesson: str | None = None
    function: str | None = None
    generate: Recipe | None = None

    features: tuple[str, ...] = ()
    target: str | None = None
    positive: str | None = None
    names: tuple[str, ...] = ()
    target_file: Path | None = None
    encoding: str | None = None
    sheet: str | None = None
    decimal: Literal["point", "comma"] | None = None
    skip_lines: tuple[int, ...] = ()
    data: Path | None = None

    model: str | None = None
    degree: int | None = None
    no_products: bool = False
    roots: bool = False
    no_intercept: bool = False
    solve_intercept: bool = False
    descend_intercept: bool = False
    cost: str | None = None
    ridge: float | None = None
    lasso: float | None = None
    moons: int | None = None
    hold_out: float | None = None
    seed: int | None = None
    predict: tuple[float, ...] = ()

    scaling: str | None = None
    alpha: float | None = None
    iterations: int | None = None
    tolerance: float | None = None
    start: tuple[float, ...] = ()
    optimizer: str | None = None
    momentum: float | None = None
    batch_size: int | None = None
    decay: float | None = None
    race: tuple[str, ...] = ()
    several_rates: bool = False
    my_run: Path | History | None = None

    compare: bool = False
    same_alpha: bool = False
    view: str | None = None
    row: int | None = None
    axes: tuple[int, int] | None = None
    marks: tuple[str, ...] = ()
    true_scale: bool = False
    others_best: bool = False
    linear_cost: bool = False

    def given(self, *names: str) -> dict[str, Any]:
        """Those of the named options that were given."""
        values = {name: getattr(self, name) for name in names}
        return {n: v for n, v in values.items() if v is not None and v is not False and v != ()}


CHOICES: dict[str, Collection[str]] = {
    "decimal": ("point", "comma"),
    "model": MODELS,
    "cost": ("half-mse", "mse"),
    "scaling": ("none", *METHODS),
    "optimizer": OPTIMIZERS,
    "race": (*OPTIMIZERS, "all"),
    "view": SIDE_VIEWS,
    "marks": MARKS,
}
# With any of these the window, too, runs the algorithm whose numbers `run` prints.
DESCENT_OPTIONS = (
    *("solve_intercept", "descend_intercept", "scaling", "alpha", "iterations", "tolerance"),
    *("start", "optimizer", "momentum", "batch_size", "decay", "race", "several_rates"),
    *("axes", "others_best", "cost", "my_run"),
)
_NEED_FILE = ("names", "target_file", "encoding")
_NEED_DATA = (
    *("features", "target", "positive", "skip_lines", "model", "degree", "roots", "no_intercept"),
    *("ridge", "lasso", "moons", "hold_out", "predict", "solve_intercept", "cost", "my_run"),
)


@dataclass(frozen=True)
class Opening:
    scene: Scene  # of a lecture, that of its first slide
    lecture: Lecture | None = None
    path: Path | None = None  # of the lecture, if it is as in its file
    lesson: str = ""  # the name of a built-in lesson
    note: str = ""  # for the user: what newer data did not reach, or dropped


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def opening(options: Options) -> Opening:
    """Raises InputError for the first option that cannot be used."""
    _check_choices(options)
    if len(options.given("source", "sample", "lesson", "function", "generate")) > 1:
        raise InputError("Give only one of SOURCE, --sample, --lesson, --function and --generate.")
    reading = ReadOptions(**options.given("sheet", "decimal", *_NEED_FILE))
    path = options.source if isinstance(options.source, Path) else None
    if not options.data and (not path or is_lecture(path)):
        in_memory = isinstance(options.source, Source)
        for name in options.given(*_NEED_FILE).keys() - ({"names"} if in_memory else set()):
            raise InputError(f"{flag(name)} is for reading a table from a file, and none is named.")
    if options.lesson is not None:
        saved = course.lesson(options.lesson)
    elif path and is_lecture(path):
        saved = load_lecture(path)
    elif options.data:
        raise InputError("--data replaces the data of a lecture; name the lecture as SOURCE.")
    else:
        return Opening(_with_options(_subject(options, reading), options))

    lecture, note = saved, ""
    if options.data:
        newer = sources.read_source(options.data, reading, report)
        lecture, note = saved.refreshed(newer)
    slides = tuple(
        replace(slide, scene=_with_options(_with_columns(slide.scene, options), options))
        for slide in lecture.slides
    )
    scene = slides[0].scene if slides else sources.sample_scene()
    lesson = course.name_of(options.lesson) if options.lesson else ""
    as_saved = path.resolve() if path and slides == saved.slides else None
    return Opening(scene, replace(lecture, slides=slides), as_saved, lesson, note)


def _check_choices(options: Options) -> None:
    for name, chosen in options.given(*CHOICES).items():
        for value in chosen if isinstance(chosen, tuple) else (chosen,):
            if value not in CHOICES[name]:
                offered = ", ".join(CHOICES[name])
                raise InputError(f"{flag(name)} must be one of {offered}, not “{value}”.")


def _subject(options: Options, reading: ReadOptions) -> Scene:
    if options.source:
        source = options.source
        if isinstance(source, Path):
            source = sources.read_source(source, reading, report)
        elif options.names:
            source = Source(with_names(source.table, options.names), source.title)
        classifies = bool(options.model and MODELS[options.model].classifies)
        features, target = options.features or None, options.target or None
        return Scene(sources.chosen_data(source, features, target, classifies, options.positive))
    if options.function is not None:
        for name in options.given(*_NEED_DATA):
            raise InputError(f"{flag(name)} needs data, and a function has none.")
        return function_scene(options.function)
    if options.generate is not None:
        return _with_columns(Scene(generated_data(options.generate)), options)
    name = sources.OPENING_SAMPLE if options.sample is None else options.sample
    return _with_columns(sources.sample_scene(name), options)


def _with_columns(scene: Scene, options: Options) -> Scene:
    if not scene.data or not options.given("features", "target", "positive"):
        return scene
    features, target = options.features or None, options.target or scene.data.target
    if options.positive is not None and not options.target:
        target = scene.data.source.table.column(target).category or target
        features = features or scene.data.features
    data = sources.chosen_data(scene.data.source, features, target, positive=options.positive)
    return edits.with_data(scene, data)


def _with_options(scene: Scene, options: Options) -> Scene:
    for apply in (_with_rows, _with_model, _with_descent, _with_my_run, _with_picture):
        scene = apply(scene, options)
    return scene


def _with_rows(scene: Scene, options: Options) -> Scene:
    if not (options.skip_lines and scene.data):
        return scene
    table, off = scene.data.source.table, set(scene.data.switched_off)
    lines = lines_of(table)
    for line in options.skip_lines:
        (rows,) = (lines == line).nonzero()
        if not len(rows):
            raise InputError(f"Line {line:,} of {table.name} holds no row of data.")
        off.add(int(rows[-1]))
    return edits.with_selection(scene, switched_off=frozenset(off))


def _with_model(scene: Scene, options: Options) -> Scene:
    inputs = options.given("degree", "seed", "roots")
    if options.hold_out is not None:
        inputs["held_out"] = options.hold_out
    if options.no_products:
        inputs["products"] = False
    for fields in (inputs, options.given("moons")):
        check(replace(edits.afresh(scene), inputs=replace(scene.inputs, **fields)))
        scene = edits.with_inputs(scene, **fields)
    if options.ridge is not None and options.lasso is not None:
        raise InputError("Give --ridge or --lasso, not both.")
    for penalty, strength in options.given("ridge", "lasso").items():
        scene = edits.with_model(scene, penalty=penalty, strength=strength)
    implied = scene.model.kind if options.positive is None else "logistic"
    scene = edits.with_model(scene, kind=options.model or implied)
    scene = edits.with_model(scene, **options.given("cost"))
    ways = options.given("solve_intercept", "descend_intercept", "no_intercept")
    if len(ways) > 1:
        raise InputError(f"Give only one of {' and '.join(map(flag, ways))}.")
    if options.solve_intercept or options.descend_intercept:
        scene = edits.with_intercept_solved(scene, options.solve_intercept)
    return edits.with_model(scene, intercept=False) if options.no_intercept else scene


def _with_descent(scene: Scene, options: Options) -> Scene:
    if options.scaling == "none":
        scene = edits.with_amount(scene, 0.0)
    elif options.scaling:
        scene = edits.with_method(scene, options.scaling)
    if options.optimizer:
        batched = options.optimizer == "sgd" and options.batch_size is not None
        scene = edits.with_optimizer(scene, "minibatch" if batched else options.optimizer)
    settings = replace(scene.settings, **options.given("seed", "momentum", "decay", "batch_size"))
    scene = replace(scene, settings=settings, **options.given("iterations", "tolerance"))
    if options.start:
        scene = edits.with_start(scene, options.start)
    if options.alpha is not None:
        scene = edits.with_alpha(scene, scene.amount, options.alpha)
    if options.race:
        for name in options.race:
            if name != "all" and (reason := why_not_optimizer(scene, name)):
                raise InputError(reason)
        rivals = tuple(OPTIMIZERS) if "all" in options.race else options.race
        scene = edits.with_rivals(scene, rivals)
    return edits.with_several_rates(scene, True) if options.several_rates else scene


def _with_my_run(scene: Scene, options: Options) -> Scene:
    if options.my_run is None:
        return scene
    for name in options.given(
        "solve_intercept", "start", "race", "several_rates", "decay", "tolerance"
    ):
        raise InputError(
            f"--my-run is compared with plain descent from its own start: leave out {flag(name)}."
        )
    if scene.optimizer != "gd":
        raise InputError("--my-run is compared with plain descent: leave out --optimizer.")
    history = read_history(options.my_run) if isinstance(options.my_run, Path) else options.my_run
    return replace(with_my_run(scene, history), **options.given("iterations"))


def _with_picture(scene: Scene, options: Options) -> Scene:
    scene = edits.with_display(
        scene,
        log_cost=scene.display.log_cost and not options.linear_cost,
        marks=scene.display.marks.union(options.marks),
        **options.given("true_scale", "others_best"),
    )
    if options.view:
        scene = edits.with_side_view(scene, name=options.view)
    if options.row is not None and scene.data:
        count = len(problem_of(scene.data, scene.inputs).training.y)
        if not 1 <= options.row <= count:
            raise InputError(f"--row must be from 1 to {count:,}.")
        scene = edits.with_side_view(scene, row=options.row - 1)
    if options.predict and scene.data:
        scene = edits.with_side_view(scene, query=options.predict)
    if options.axes:
        scene = edits.with_axes(scene, options.axes)
    check(scene)
    if options.same_alpha:
        scene = edits.with_same_alpha(scene, True)
    return edits.with_compare(scene, True) if options.compare else scene
