"""The command. It imports Qt only where it draws."""

import argparse
import gc
import io
import json
import os
import re
import signal
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn, TextIO

from msgspec.structs import astuple

from explorer.cli.scene_arguments import add_scene_options, scene_options
from explorer.errors import InputError
from explorer.options import DESCENT_OPTIONS, Opening, Options, opening
from explorer.progress import Progress, reporting_to
from explorer.qt import start_qt
from explorer.scene.resolve.pipeline import resolve
from explorer.tables.names import INVISIBLE
from explorer.text.notation import NOTATIONS
from explorer.text.typed import parse_count

_ABOUT = {
    "": "Open the window. `descent-explorer run` prints the numbers instead, and "
    "`descent-explorer export` writes a figure; each has its own --help.",
    "run": "Run gradient descent and print the numbers.",
    "export": "Write a figure. It needs no display.",
}
_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")  # by name, since Windows lacks the last
_CONTROLS = re.compile(rf"[\x00-\x1f\x7f-\x9f\u2028\u2029{INVISIBLE}]")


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
    if "--function" in words[:-1]:  # and -x^2 too
        place = words.index("--function") + 1
        words[place] = re.sub(r"^-(?!-)", "−", words[place])
    command = words.pop(0) if words and words[0] in ("run", "export") else ""
    try:
        given = make_parser(command).parse_args(words)
        return {"": _open_window, "run": _run, "export": _export}[command](given)
    except InputError as error:
        _print([str(error)], sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def make_parser(command: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=f"descent-explorer {command}".strip(), description=_ABOUT[command])
    add_scene_options(parser)
    if not command:
        parser.add_argument("--version", action="store_true", help="print the version")
    if command == "run":
        add = parser.add_argument_group("output").add_argument
        add("--json", action="store_true", help="print one JSON object")
        add("--notation", choices=NOTATIONS, default="theta", help="θ/α, w/b or θ/η")
        add("--slide", metavar="N", help="of a lecture; default: the first")
    if command == "export":
        from explorer.cli.export_arguments import add_export_options

        add_export_options(parser)
    return parser


def _print(lines: Iterable[str], stream: TextIO) -> None:
    """File names and a lecture's words may hold characters that would command the terminal."""
    print(*(_CONTROLS.sub("\ufffd", line) for line in lines), sep="\n", file=stream, flush=True)


@contextmanager
def _progress(text: str) -> Iterator[Progress]:
    """On a terminal, shows the share done of work that takes over half a second."""
    began, shown = time.monotonic(), ""

    def show(share: float) -> None:
        nonlocal shown
        if time.monotonic() - began > 0.5 and sys.stderr.isatty():
            shown = f"{text} {share:.0%}"
            print(shown, end="\r", file=sys.stderr, flush=True)

    try:
        with reporting_to(show):
            yield show
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr)


@contextmanager
def _stopping_on_signals(progress: Progress) -> Iterator[Progress]:
    """Ctrl+C, SIGTERM and SIGHUP end the work at its next progress, so that drafts are removed.

    The handler itself must not raise: inside a call to Qt, that can become a SystemError.
    """
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda heard, _: received.append(heard))
        for number in signal.Signals
        if number.name in _ENDING_SIGNALS and signal.getsignal(number) != signal.SIG_IGN  # nohup
    }

    def advance(share: float) -> None:
        if received:
            sys.exit(128 + received[0])
        progress(share)

    try:
        yield advance
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _opened(options: Options) -> Opening:
    found = opening(options)
    if found.note:
        _print([found.note], sys.stderr)
    return found


def _open_window(given: argparse.Namespace) -> int:
    if given.version:
        from importlib.metadata import version

        _print([f"Descent Explorer {version('descent-explorer')}"], sys.stdout)
        return 0
    options = scene_options(given)
    with _progress("Opening"):
        found = _opened(options)
        resolve(found.scene)  # so that bad options are refused before any window shows
    start_qt(on_screen=True)
    gc.disable()  # imports leave no garbage, and looking for it takes a tenth of the launch
    from explorer.window.app import run_window

    gc.freeze()
    gc.enable()
    plain_start = not options.given(*options.__struct_fields__)
    return run_window(found, plain_start, as_given=bool(options.given(*DESCENT_OPTIONS)))


def _run(given: argparse.Namespace) -> int:
    from explorer.wording.report import report, report_text

    with _progress("Running"):
        found = _opened(scene_options(given))
        scene = found.scene
        if given.slide is not None:
            from explorer.export_options import chosen_slide

            scene = chosen_slide(found, parse_count(given.slide, "--slide")).scene
        result, notation = resolve(scene), NOTATIONS[given.notation]
        if given.json:
            text = json.dumps(report(result, notation), allow_nan=False)
        else:
            text = report_text(result, notation)
    _print(text.split("\n"), sys.stdout)
    return 0


def _export(given: argparse.Namespace) -> int:
    from explorer.cli.export_arguments import export_options
    from explorer.export_options import save

    options = scene_options(given)
    read = [value for value in astuple(options) if isinstance(value, Path)]
    with _progress("Exporting") as show:
        found = _opened(options)
        with _stopping_on_signals(show) as progress:
            written = save(found, given.output, export_options(given), progress, keep=read)
    _print(map(str, written), sys.stdout)
    return 0
