"""The options of `descent-explorer export`. Qt is imported only once they are found to be good."""

import argparse
from pathlib import Path

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.export.request import Request, with_steps
from explorer.export.settings import (
    ANIMATIONS,
    CLIPS,
    FORMATS,
    PICTURES,
    SIZES,
    THEME_LABELS,
    Settings,
    parse_build_up,
    parse_seconds,
    parse_size,
    parse_text_size,
)
from explorer.figures.options import PANELS
from explorer.lecture.slides import Lecture, Slide
from explorer.options import flag
from explorer.progress import Progress, reporting_to
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Scene
from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.text.notation import NOTATIONS
from explorer.text.typed import parse_count

_MOVING = (*CLIPS, "pptx")
_ONLY_FOR = {
    "transparent": PICTURES,
    "build_up": (*PICTURES, "pptx"),
    "question": (*PICTURES, "pptx"),
    "animate": _MOVING,
    "from_step": _MOVING,
    "seconds": _MOVING,
    "notes": ("pdf",),
}
_FOR_ONE_SLIDE = ("step", "from_step", "build_up", "animate", "title", "caption")
_CLASHES = (
    ("build_up", "step"),
    ("build_up", "from_step"),
    ("build_up", "animate"),
    ("question", "build_up"),
    ("question", "animate"),
)


def add_export_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("export").add_argument
    endings = f"its ending gives the format: {', '.join(FORMATS)}"
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=endings)
    add("--size", default="16:9", help=f"WxH in pixels, or {', '.join(SIZES)}; default: 1920x1080")
    add("--theme", choices=THEME_LABELS, default="light", help="default: light")
    add("--notation", choices=NOTATIONS, default="theta", help="θ/α, w/b or θ/η")
    add("--panel", choices=PANELS, default="all", help="one panel alone; default: all")
    add("--title", metavar="TEXT", help="above the figure")
    add("--caption", metavar="TEXT", help="under the title; {needed} and the like become numbers")
    add("--no-settings", action="store_true", help="leave out the line with the learning rate")
    add("--no-data-line", action="store_true", help="do not name the data in place of a caption")
    add("--text-size", default="100", metavar="PERCENT", help="from 50 to 160; default: 100")
    add("--transparent", action="store_true", help="no background in png, svg and pdf")
    add("--question", action="store_true", help="hide the path and the verdict")
    add = parser.add_argument_group("steps and animation").add_argument
    add("--step", metavar="N", help="the step to show, or to end on; default: the last")
    steps = "numbered pictures of steps such as 0-3,10,last; auto takes 0, 1, 2, 5, 10 …"
    add("--build-up", nargs="?", const="auto", metavar="STEPS", help=steps)
    add("--animate", choices=ANIMATIONS, help="default: descent in gif and mp4, none in pptx")
    add("--from-step", metavar="N", help="where the descent begins; default: 0")
    add("--seconds", metavar="S", help="the length of the motion; default: the window's pace")
    add = parser.add_argument_group("lecture").add_argument
    add("--slide", metavar="N", help="only this slide, counted from 1")
    add("--notes", action="store_true", help="print each slide's notes in the PDF handout")


def export_from_arguments(
    given: argparse.Namespace, scene: Scene, lecture: Lecture | None, progress: Progress
) -> list[Path]:
    """Gives the files written. With a lecture, its slides take the place of the scene."""
    settings = _settings(given)
    if not given.output.parent.is_dir():
        raise InputError(
            f"The folder {given.output.parent} does not exist: create it, or choose another."
        )
    if lecture is not None and not lecture.slides:
        raise InputError("The lecture has no slides: add one in the window first.")
    if lecture is not None and given.slide is None:
        for option in _FOR_ONE_SLIDE:
            if _has(given, option):
                raise InputError(f"{flag(option)} is for one slide: choose it with --slide N.")
        request = Request(settings, given.notation, lecture.slides, True, given.question)
    else:
        if given.notes:
            raise InputError("--notes is for the handout of a whole lecture: leave it out.")
        with reporting_to(lambda share: progress(0.0)):
            request = _one_slide(given, settings, _chosen_slide(given, scene, lecture))
    from explorer.export.writing import export

    return export(request, given.output, progress)


def _settings(given: argparse.Namespace) -> Settings:
    ending = given.output.suffix.lower().removeprefix(".")
    if ending not in FORMATS:
        raise InputError(
            f"The format of “{given.output.name}” is unknown: end it in .{', .'.join(FORMATS)}."
        )
    for option, endings in _ONLY_FOR.items():
        if _has(given, option) and ending not in endings:
            raise InputError(
                f"{flag(option)} does not apply to {ending}: "
                f"leave it out, or write {' or '.join(endings)}."
            )
    for one, other in _CLASHES:
        if _has(given, one) and _has(given, other):
            raise InputError(f"Give either {flag(one)} or {flag(other)}, not both.")
    if given.animate == "morph" and _has(given, "from_step"):
        raise InputError("--from-step does not apply to the morph: choose its step with --step.")
    return Settings(
        format=ending,
        size=parse_size(given.size),
        theme=given.theme,
        panel=given.panel,
        text_size=parse_text_size(given.text_size),
        settings_line=not given.no_settings,
        data_line=not given.no_data_line,
        transparent=given.transparent,
        animation=given.animate or "descent",
        seconds=None if given.seconds is None else parse_seconds(given.seconds),
        notes=given.notes,
    )


def _chosen_slide(given: argparse.Namespace, scene: Scene, lecture: Lecture | None) -> Slide:
    if lecture is None:
        if given.slide is not None:
            raise InputError("--slide needs a lecture: give a lecture file, or leave it out.")
        view = SIDE_VIEWS.get(scene.display.side_view.name)
        worked = view and view.opens_at_start and given.output.suffix.lower()[1:] in PICTURES
        return Slide(scene, motion="still", last=0 if worked else None)
    number, count = parse_count(given.slide, "--slide"), len(lecture.slides)
    if not 1 <= number <= count:
        raise InputError(f"The lecture has no slide {number}: choose one from 1 to {count}.")
    return lecture.slides[number - 1]


def _one_slide(given: argparse.Namespace, settings: Settings, slide: Slide) -> Request:
    words = {name: getattr(given, name) for name in ("title", "caption") if _has(given, name)}
    if "caption" in words:
        words["answer"] = ""  # which would replace it
    slide = replace(slide, **words)
    if settings.format in CLIPS or any(_has(given, o) for o in ("animate", "from_step", "seconds")):
        slide = replace(slide, motion="play")
    length = resolve(slide.scene).steps
    first, last = (
        parse_count(getattr(given, option), flag(option)) if _has(given, option) else None
        for option in ("from_step", "step")
    )
    slide = with_steps(slide, first, last, length)
    build_up = parse_build_up(given.build_up, length) if _has(given, "build_up") else ()
    return Request(settings, given.notation, (slide,), False, given.question, build_up)


def _has(given: argparse.Namespace, option: str) -> bool:
    return getattr(given, option) not in (None, False)
