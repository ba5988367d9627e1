"""The command. It imports Qt only where it draws."""

import argparse
import io
import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from explorer.errors import InputError
from explorer.options import add_scene_options, opening_scene, with_options
from explorer.qt import start_qt
from explorer.scene.notation import NOTATIONS
from explorer.scene.numbers import parse_count
from explorer.scene.result import resolve
from explorer.scene.scene import Scene

_ABOUT = {
    "": "Open the window. `descent-explorer run` prints the numbers instead, and "
    "`descent-explorer export` writes a figure; each has its own --help.",
    "run": "Run gradient descent and print the numbers.",
    "export": "Write a figure. It needs no display.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}; see {self.prog} --help.")


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes lack θ
    words = list(sys.argv[1:] if arguments is None else arguments)
    # argparse would take -1e-3 for an option; the typographic minus reads as the same number.
    words = [re.sub(r"^-(?=[\d.,]+([eE][-+]?\d+)?$)", "−", word) for word in words]
    command = words.pop(0) if words and words[0] in ("run", "export") else ""
    try:
        given = _parser(command).parse_args(words)
        return {"": _open_window, "run": _run, "export": _export}[command](given)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _parser(command: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=f"descent-explorer {command}".strip(), description=_ABOUT[command])
    add_scene_options(parser)
    if command:
        parser.add_argument(
            "--notation", choices=NOTATIONS, default="theta", help="θ/α, w/b or θ/η"
        )
    if command == "run":
        parser.add_argument("--json", action="store_true", help="print one JSON object")
    if command == "export":
        add = parser.add_argument_group("export").add_argument
        add("-o", "--output", type=Path, required=True, metavar="FILE")
        add("--size", default="1920x1080")
        add("--step", metavar="N", help="default: the last")
        add("--theme", choices=("light", "dark", "print"), default="light")
    return parser


@contextmanager
def _progress(text: str) -> Iterator[Callable[[float], None]]:
    """On a terminal, shows the share done of work that takes over half a second."""
    began, shown = time.monotonic(), ""

    def show(share: float) -> None:
        nonlocal shown
        if time.monotonic() - began > 0.5 and sys.stderr.isatty():
            shown = f"{text} {share:.0%}"
            print(shown, end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr)


def _scene(given: argparse.Namespace) -> Scene:
    with _progress("Reading") as progress:
        return with_options(opening_scene(given, progress), given)


def _open_window(given: argparse.Namespace) -> int:
    scene = _scene(given)
    resolve(scene)
    start_qt(on_screen=True)
    from explorer.window.app import run_window

    return run_window(scene, None, None, "")


def _run(given: argparse.Namespace) -> int:
    from explorer.scene.report import report, report_text

    result, notation = resolve(_scene(given)), NOTATIONS[given.notation]
    if given.json:
        print(json.dumps(report(result, notation), allow_nan=False), flush=True)
    else:
        print(report_text(result, notation), flush=True)
    return 0


def _export(given: argparse.Namespace) -> int:
    result = resolve(_scene(given))
    start_qt(on_screen=False)
    from PySide6.QtCore import QSize

    from explorer.export.still import save_png
    from explorer.figures.dress import Dress

    step = result.steps if given.step is None else parse_count(given.step, "--step")
    size = QSize(*map(int, given.size.split("x")))
    save_png(given.output, result, step, size, Dress(given.theme, given.notation, data_line=True))
    return 0
