"""The steps as CSV: one header line, then step, θ, J and the gradient from step 0."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple
from unicodedata import normalize

import numpy as np

from explorer.export.page import Page
from explorer.maths.arrays import Floats, Steps
from explorer.progress import Progress
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.text.notation import NOTATIONS, Notation
from explorer.text.numbers import readable

_BLOCK = 250  # a gradient over a million rows is slow, and a cancel waits for the block
_PREVIEW_LINES = 21


class _RunColumns(NamedTuple):
    prefix: str
    plotted: PlottedRun
    held_out: PlottedRun | None = None


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    lines = _lines(pages[0], progress)
    header = next(lines)
    # Excel needs a BOM to read other letters than ASCII. numpy would take it for part of a name.
    file.write(f"{header}\r\n".encode("ascii" if header.isascii() else "utf-8-sig"))
    file.writelines(f"{line}\r\n".encode() for line in lines)


def preview(page: Page, progress: Progress) -> list[list[str]]:
    """The header and the first rows, rounded for reading."""
    header, *rows = (line.split(",") for line in islice(_lines(page, progress), _PREVIEW_LINES))
    return [header, *([cell and readable(float(cell), 6) for cell in row] for row in rows)]


def _lines(page: Page, progress: Progress) -> Iterator[str]:
    """No cell needs quotes: each is a number, or a name of letters, digits and underscores."""
    runs, last = list(_runs(page.result)), page.steps[1]
    names = [_column_names(run, NOTATIONS[page.options.notation]) for run in runs]
    yield ",".join(["step", *(name for own in names for name in own)])
    for begin in range(0, last + 1, _BLOCK):
        progress(begin / (last + 1))
        steps = np.arange(begin, min(begin + _BLOCK, last + 1))
        columns = [[str(step) for step in steps.tolist()]]
        for run, own in zip(runs, names, strict=True):
            taken = steps[steps <= run.plotted.run.steps]  # one run may end before another
            rows = _numbers(run, taken).tolist() if len(taken) else []
            blanks = ["," * (len(own) - 1)] * (len(steps) - len(taken))
            columns.append([",".join(map(repr, row)) for row in rows] + blanks)
        yield from map(",".join, zip(*columns, strict=True))


def _runs(result: Result) -> Iterator[_RunColumns]:
    for place, plotted in enumerate(result.main_runs):
        plot = ("raw", "scaled")[place] if result.scene.compare else ""
        yield _RunColumns(plot, plotted, result.held_out[place] if result.held_out else None)
        for number, other in enumerate(result.companions[place], 2):
            yield _RunColumns(f"{plot} run{number} {other.label}", other)


def _column_names(run: _RunColumns, notation: Notation) -> list[str]:
    """Each begins with a word of ours, so that no spreadsheet takes a feature for a formula."""
    cost = run.plotted.scaled_cost
    parameters = [
        f"{cost.symbol(index, notation).replace('θ', 'theta')} {feature}"
        for index, feature in enumerate(cost.names)
    ]
    if cost.solves_intercept:
        parameters[0] += " solved"
    names = [*parameters, cost.cost_symbol, *(f"gradient {name}" for name in parameters)]
    names += [f"original {name}" for name in parameters if cost.amount]
    names += [f"held out {cost.cost_symbol}"] if run.held_out else []
    names = [normalize("NFKC", f"{run.prefix} {name}") for name in names]  # ₁ and ² as 1 and 2
    return [re.sub(r"[\W_]+", "_", name).strip("_") for name in names]


def _numbers(run: _RunColumns, steps: Steps) -> Floats:
    """One row for each step, in the order of the column names."""
    cost = run.plotted.scaled_cost
    with np.errstate(all="ignore"):
        thetas = run.plotted.run.thetas(steps)
        gradients = np.array([cost.objective.gradient(theta) for theta in thetas])
        parts = [thetas, run.plotted.run.costs(steps), gradients]
        parts += [cost.scaling.to_original(thetas)] if cost.amount else []
        parts += [run.held_out.run.costs(steps)] if run.held_out else []
        return np.column_stack(parts)
