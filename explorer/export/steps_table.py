"""The steps as CSV: one header line, then step, θ, J and the gradient from step 0."""

import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from explorer.export.request import Page
from explorer.maths.arrays import Floats, Steps
from explorer.progress import Progress
from explorer.scene.notation import NOTATIONS, Notation
from explorer.scene.result import Trace

_BLOCK = 2000
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def write_csv(file: BinaryIO, page: Page, progress: Progress) -> None:
    file.writelines(f"{line}\r\n".encode() for line in csv_lines(page, progress))


def csv_lines(page: Page, progress: Progress) -> Iterator[str]:
    """No cell needs quotes: each is a number, or a name of letters, digits and underscores."""
    traces, notation, last = page.result.traces, NOTATIONS[page.style.notation], page.steps[1]
    names = [_column_names(trace, notation) for trace in traces]
    header = ["step"]
    for prefix, own in zip(_prefixes(traces), names, strict=True):
        header += [prefix + name for name in own]
    yield ",".join(header)
    for begin in range(0, last + 1, _BLOCK):
        progress(begin / (last + 1))
        steps = np.arange(begin, min(begin + _BLOCK, last + 1))
        columns = [[str(step) for step in steps.tolist()]]
        for trace, own in zip(traces, names, strict=True):
            taken = steps[steps <= trace.run.steps]  # one run may end before another
            rows = _numbers(trace, taken).tolist() if len(taken) else []
            blanks = ["," * (len(own) - 1)] * (len(steps) - len(taken))
            columns.append([",".join(map(repr, row)) for row in rows] + blanks)
        yield from map(",".join, zip(*columns, strict=True))


def _prefixes(traces: tuple[Trace, ...]) -> list[str]:
    if len(traces) == 1:
        return [""]
    if len(traces) == 2 and not traces[0].bowl.amount and traces[1].bowl.amount:
        return ["raw_", "scaled_"]
    return [f"run{number}_" for number in range(1, len(traces) + 1)]


def _column_names(trace: Trace, notation: Notation) -> list[str]:
    """Each begins with a word of ours, so that no spreadsheet takes a feature for a formula."""
    features = ("intercept", *trace.bowl.problem.data.features)
    parameters = []
    for index, feature in enumerate(features):
        symbol = notation.parameter(index).replace("θ", "theta").translate(_DIGITS)
        parameters.append(re.sub(r"[\W_]+", "_", f"{symbol}_{feature}").rstrip("_"))
    original = [f"original_{name}" for name in parameters] if trace.bowl.amount else []
    return [*parameters, "J", *(f"gradient_{name}" for name in parameters), *original]


def _numbers(trace: Trace, steps: Steps) -> Floats:
    """One row for each step, in the order of the column names."""
    with np.errstate(over="ignore", invalid="ignore"):
        thetas = trace.run.thetas(steps)
        original = [trace.bowl.scaling.to_original(thetas)] if trace.bowl.amount else []
        gradients = np.array([trace.bowl.objective.gradient(theta) for theta in thetas])
        return np.column_stack([thetas, trace.run.costs(steps), gradients, *original])
