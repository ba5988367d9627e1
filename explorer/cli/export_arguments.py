"""The options of `descent-explorer export`, and reading them as ExportOptions."""

import argparse
from pathlib import Path

from explorer.errors import InputError
from explorer.export.formats.registry import FORMATS
from explorer.export.settings import ANIMATIONS, SIZES, THEME_LABELS, parse_seconds, parse_text_size
from explorer.export_options import ExportOptions, Rewording
from explorer.figures.options import PANELS
from explorer.lecture.slide_parts import HIDABLE, REWORDABLE
from explorer.text.notation import NOTATIONS
from explorer.text.typed import parse_count


def add_export_options(parser: argparse.ArgumentParser) -> None:
    def add_count(name: str, help: str) -> None:
        add(name, type=lambda text: parse_count(text, name), metavar="N", help=help)

    add = parser.add_argument_group("export").add_argument
    endings = f"its ending gives the format: {', '.join(FORMATS)}"
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=endings)
    add("--size", help=f"WxH in pixels, or {', '.join(SIZES)}; default: 1920x1080")
    add("--theme", choices=THEME_LABELS, help="default: light")
    add("--notation", choices=NOTATIONS, help="θ/α, w/b or θ/η")
    add("--panel", choices=PANELS, help="one panel alone; default: all")
    add("--title", metavar="TEXT", help="above the figure")
    add("--caption", metavar="TEXT", help="under the title; {needed} and the like become numbers")
    add("--hide", nargs="+", action="extend", metavar="PART", help=f"any of {', '.join(HIDABLE)}")
    texts = f"your text for one of {', '.join(REWORDABLE)}; may be repeated"
    add("--reword", nargs=2, action="append", metavar=("PART", "TEXT"), help=texts)
    add("--no-settings", action="store_true", help="leave out the line with the learning rate")
    add("--no-data-line", action="store_true", help="do not name the data in place of a caption")
    add("--text-size", type=parse_text_size, metavar="PERCENT", help="50 to 160; default: 100")
    add("--transparent", action="store_true", help="no background, where the format allows")
    add("--question", action="store_true", help="hide the path and the verdict")
    add = parser.add_argument_group("steps and animation").add_argument
    add_count("--step", "the step to show, or to end on; default: the last")
    steps = "numbered pictures of steps such as 0-3,10,last; auto takes 0, 1, 2, 5, 10 …"
    add("--build-up", nargs="?", const="auto", metavar="STEPS", help=steps)
    add("--animate", choices=ANIMATIONS, help="default: descent in gif and mp4, none in pptx")
    add_count("--from-step", "where the descent begins; default: 0")
    add("--seconds", type=parse_seconds, metavar="S", help="of motion; default: the window's pace")
    add = parser.add_argument_group("lecture").add_argument
    add_count("--slide", "only this slide, counted from 1")
    add("--notes", action="store_true", help="print each slide's notes in the PDF handout")
    add("--full-slides", action="store_true", help="a PDF to project, with a page for each click")
    add("--no-answers", action="store_true", help="leave out the answers to the questions")


def export_options(given: argparse.Namespace) -> ExportOptions:
    values = {name: getattr(given, name) for name in ExportOptions.__struct_fields__}
    if given.hide:
        values["hide"] = tuple(given.hide)
    if given.reword:
        for name in dict(given.reword).keys() - REWORDABLE:
            raise InputError(f"--reword has no part “{name}”: choose from {', '.join(REWORDABLE)}.")
        values["reword"] = Rewording(**dict(given.reword))
    return ExportOptions(**{name: value for name, value in values.items() if value is not None})
