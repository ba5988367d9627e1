"""The scene options of all three commands, and reading them as Options."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.lecture import course
from explorer.options import CHOICES, Options
from explorer.scene import sources
from explorer.scene.generated import RANGES
from explorer.scene.scene import HIGHEST_DEGREE, Recipe
from explorer.text.typed import parse_count, parse_number


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    def add(
        name: str,
        metavar: str | None = None,
        help: str | None = None,
        parse: Callable[[str, str], float] | None = None,
        **more: Any,
    ) -> None:
        """With no metavar it is a switch or, if Options lists its values, a choice."""
        if choices := CHOICES.get(name.removeprefix("--")):
            more |= {"metavar": metavar or f"{{{','.join(choices)}}}"}
        else:
            more |= {"metavar": metavar} if metavar else {"action": "store_true"}
        if parse:
            more["type"] = lambda text: parse(text, name)
        group.add_argument(name, help=help, **more)

    count, number = parse_count, parse_number
    parser.add_argument(
        "source", nargs="?", type=Path, metavar="SOURCE", help="a table or a lecture file"
    )
    group = parser.add_argument_group("in place of SOURCE")
    add("--sample", "NAME", ", ".join(sources.samples()))
    add("--lesson", "NAME", f"{', '.join(course.lessons())} or all")
    add("--function", "EXPR", "f in x and y, or a surface's name such as rosenbrock")
    add("--generate", "PART=VALUE", f"data made from {', '.join(RANGES)}", nargs="*")
    group = parser.add_argument_group("data")
    add("--features", "COLUMN", "names, numbers from 1, or formulas such as log(area)", nargs="+")
    add("--target", "COLUMN", "the column to predict")
    add("--positive", "VALUE", "logistic regression of this value of the target against the rest")
    add("--names", "NAME", "for all the columns, in order", nargs="+")
    add("--target-file", "FILE", "the target, if it is in a file of its own", type=Path)
    add("--encoding", "NAME", "such as cp1250, if names come out garbled")
    add("--sheet", "SHEET", "a workbook's sheet, by name or number")
    add("--decimal", help="how to read numbers such as 1,234")
    add("--skip-lines", "N", "switch off the rows on these lines", count, nargs="+")
    add("--data", "TABLE", "newer data for a lecture's slides", type=Path)
    group = parser.add_argument_group("model")
    add("--model")
    add("--degree", "D", f"polynomial terms up to this degree, at most {HIGHEST_DEGREE}", count)
    add("--no-products", help="powers only, no x₁x₂")
    add("--roots", help="add each feature's square root")
    add("--no-intercept")
    add("--solve-intercept", help="θ₀ takes its best value at every step; only the weights descend")
    add("--descend-intercept", help="θ₀ descends too, as run and export have it on a table")
    add("--cost", help="of least squares: with 1/2m (the default), or 1/m")
    add("--ridge", "L", "add (λ/2m) Σ θ²", number)
    add("--lasso", "L", "add (λ/m) Σ |θ|", number)
    add("--moons", "N", "add so many random, useless features", count)
    add("--hold-out", "SHARE", "keep rows from training, such as 0.3", number)
    add("--seed", "N", "of the moons, the held-out rows and the batches", count)
    add("--predict", "X", "raw feature values", number, nargs="+")
    group = parser.add_argument_group("descent")
    add("--scaling", help="default: none")
    add("--alpha", "A", "the learning rate; default: suggested from the data", number)
    add("--iterations", "N", "from 0 to 1,000,000; default: 60", count)
    add("--tolerance", "E", "stop when J falls by less than this", number)
    add("--start", "T", "θ in the original units, intercept first", number, nargs="+")
    add("--optimizer")
    add("--momentum", "B", "default: 0.9", number)
    add("--batch-size", "N", "for minibatch, or to make sgd take so many rows", count)
    add("--decay", "D", "step k uses α / (1 + D·k)", number)
    add("--race", "NAME", "optimizers, or all", nargs="+")
    add("--several-rates", help="too small, good, oscillating and diverging")
    add("--my-run", "FILE", "your own θ at each step, to be checked against a right run", type=Path)
    group = parser.add_argument_group("picture")
    add("--compare", help="raw and scaled side by side")
    add("--same-alpha", help="one learning rate raw and scaled")
    add("--view", help="a view beside the contours; `run` prints its numbers")
    add("--row", "N", "the row that the step view works out, from 1", count)
    add("--axes", "I", "the two parameters shown, counting from 0", count, nargs=2)
    add("--marks", help="on the contours", nargs="+")
    add("--true-scale", help="never stretch an axis")
    add("--others-best", help="parameters not shown at their best values")
    add("--linear-cost", help="J on a linear axis")


def scene_options(given: argparse.Namespace) -> Options:
    values: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name in Options.__struct_fields__
        if (value := getattr(given, name)) is not None
    }
    if given.generate is not None:
        values["generate"] = _recipe(given.generate)
    return Options(**values)


def _recipe(parts: list[str]) -> Recipe:
    values: dict[str, Any] = {}
    for name, _, text in (part.partition("=") for part in parts):
        if name not in RANGES:
            raise InputError(f"--generate takes parts such as ratio=10, from {', '.join(RANGES)}.")
        values[name] = (parse_count if name in ("rows", "seed") else parse_number)(text, name)
    return Recipe(**values)
