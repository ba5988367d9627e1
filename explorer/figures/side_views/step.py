"""The update rule with this step's numbers: a column of arithmetic for each parameter."""

import math
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from explorer.figures.paint.canvas import CENTRE, LEFT
from explorer.figures.panel import Keep, Panel
from explorer.figures.style import Look
from explorer.figures.typeset.boxes import SMALL, Box, Setter, beside
from explorer.figures.typeset.forms import (
    HIDDEN,
    Page,
    Parameters,
    Texts,
    adding_up,
    filled,
    number,
    sheet,
)
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.resolve.plotted_run import Trace
from explorer.scene.resolve.result import Result
from explorer.scene.side_views.step import WorkedRow, WorkedStep, worked_row, worked_step
from explorer.text.notation import Notation
from explorer.text.numbers import readable

_CELL = "−000.0000"
_WIDE_CELL = "−0.0000×10⁰⁰"
_MOST_COLUMNS = 8
_SYMBOLS = {"momentum": "β", "rms_smoothing": "ρ", "beta1": "β₁", "beta2": "β₂"}
# What is left out, in turn, as the page gets shorter.
_GRADIENT_FORMULA, _ROW_TERMS, _ROW, _OLD_STATE, _NAMES = range(1, 6)


class StepForm(NamedTuple):
    parameters: Parameters
    optimizer: str
    workings: tuple[str, ...]
    kind: str  # of the model, or "function"
    penalty: str
    intercept: bool
    batched: bool
    rows_like: str  # as wide as the number of rows in the gradient
    cell: str

    @property
    def most_cuts(self) -> tuple[int, int]:
        return max(self._columns - 2, 0) + 1, _NAMES

    def blocks(self, setter: Setter, narrower: int, shorter: int) -> list[Box]:
        # The rule's own lines label its rows, until dropping them would save one of three columns.
        spare = max(self._columns - 3, 0)
        apart = narrower > spare
        shown = self.parameters.shown(self._columns - narrower + apart)
        rules = [self._spelt(line) for line in OPTIMIZERS[self.optimizer].rule if line[0] != "g"]
        last = rules.pop() + " − shrink" * (self.penalty == "lasso")
        head = [
            setter.formula(last, 1.3),
            setter.blank("settings", "", SMALL, "muted", align=CENTRE),
        ]
        if apart:
            pairs = [",    ".join(rules[first : first + 2]) for first in range(0, len(rules), 2)]
            head[:0] = [setter.formula(pair, SMALL) for pair in pairs]
        if self.batched:
            head.append(setter.blank("batch", "", SMALL, "muted", align=CENTRE))
        if self.penalty == "lasso":
            head.append(setter.blank("lasso", "", SMALL, "muted", align=CENTRE))
        blocks = [setter.centred(*head)]
        if shorter < _GRADIENT_FORMULA:
            blocks.append(setter.centred(self._gradient_formula(setter)))
        labels = {} if apart else {line.split(" ")[0]: line for line in rules}
        rows = self._rows(setter, shown, labels, shorter)
        blocks.append(setter.centred(setter.table(rows, spread=True)))
        blocks.append(setter.blank("cost", "", 1.1, bold=True, align=CENTRE))
        if self.kind != "function" and shorter < _ROW:
            indent = max(row[0].width for row in rows if row)
            blocks.append(self._hypothesis(setter, shown if shorter < _ROW_TERMS else [], indent))
        return blocks

    @property
    def _columns(self) -> int:
        return min(len(self.parameters.names), _MOST_COLUMNS)

    @property
    def _nabla(self) -> str:
        return "∇f" if self.kind == "function" else "∇J"

    def _spelt(self, formula: str) -> str:
        return formula.replace("g", self._nabla) if self.optimizer == "gd" else formula

    def _gradient_formula(self, setter: Setter) -> Box:
        name = "g" if self.batched else self._nabla
        if self.kind == "function":
            return setter.formula("θ = (x, y),    ∇f = (∂f/∂x, ∂f/∂y)")
        count = setter.blank("rows", self.rows_like, SMALL, align=CENTRE)
        if "m" not in self.workings and not self.batched:  # Adam has an m of its own
            count = setter.words("m", SMALL)
        boxes = [setter.formula(f"{name} = "), setter.fraction(setter.words("1", SMALL), count)]
        boxes.append(setter.formula(" Σ (h − y)·x"))
        if self.penalty == "ridge":
            rows = "rows" if "m" in self.workings else "m"
            share = setter.fraction(setter.words("λ", SMALL), setter.words(rows, SMALL))
            boxes += [setter.words(" + "), share, setter.formula(" θ")]
            boxes += [setter.note("  (weights only)")] * self.intercept
        return beside(*boxes)

    def _rows(
        self, setter: Setter, shown: list[int], labels: dict[str, str], shorter: int
    ) -> list[list[Box] | None]:
        line = partial(self._line, setter, shown)
        heads = self.parameters.heads(setter, shown, setter.blank("", self.cell).width)
        more = [Box(0)] * (len(shown) < len(self.parameters.names))
        rows: list[list[Box] | None] = [[Box(0), *head, *more] for head in heads]
        rows = [*rows[: 1 if shorter >= _NAMES else 2], None]
        name = self._nabla if self.optimizer == "gd" else f"g = {self._nabla}"
        rows.append(line("gradient", "g" if self.batched else name))
        for name in self.workings:
            if not name.startswith("old"):
                label = labels.get(name, name)
                if name == "√v̂" and labels:  # v̂ has a line in the rule, but no row
                    label = f"√{labels['v̂'].replace(':= ', ':= √(')})"
                rows.append(line(name, label, SMALL if label != name else 1))
            elif shorter < _OLD_STATE:
                rows.append(line(name, name, ink="muted"))
        descent = self._spelt(OPTIMIZERS[self.optimizer].rule[-1].split(" − ", 1)[1])
        rows += [None, line("theta", "θ"), line("descent", descent)]
        if self.penalty == "lasso":
            rows.append(line("shrink", "shrink"))
        return [*rows, None, line("new", "new θ", ink="run")]

    def _line(
        self,
        setter: Setter,
        shown: list[int],
        key: str,
        label: str,
        size: float = 1,
        ink: str = "ink",
    ) -> list[Box]:
        cells = [setter.blank((key, index), self.cell, ink=ink) for index in shown]
        cells += [setter.dots(1, 0)] * (len(shown) < len(self.parameters.names))
        strong = ink == "run"
        return [setter.formula(label, size, "ink" if strong else ink, strong), *cells]

    def _hypothesis(self, setter: Setter, shown: list[int], indent: float) -> Box:
        has_b = self.intercept and setter.notation.intercept == "b"
        score = "θᵀx + b" if has_b else "θᵀx"
        formula = f"h = σ({score}) = " if self.kind == "logistic" else f"h = {score} = "
        value = setter.blank("h", f"{self.cell},  y = 000,000", align=LEFT)
        lines = [beside(setter.formula(formula), value)]
        if shown:
            rows = [self._line(setter, shown, "x", "x"), self._line(setter, shown, "term", "θ·x")]
            rows[0][0] = rows[0][0]._replace(width=indent)  # so that both tables' columns line up
            lines.insert(0, setter.table(rows, spread=True))
        return setter.centred(setter.blank("row", "", SMALL, "muted", align=CENTRE), *lines)


def build(rect: QRectF, look: Look, result: Result, revealed: bool, keep: Keep) -> list[Panel]:
    trace = result.traces[-1]
    bowl, first = trace.bowl, worked_step(trace, 0)
    sizes = abs(bowl.objective.minimum)
    extreme = trace.run.diverged * revealed or sizes.max() >= 1e7 or 0 < sizes.min() < 1e-4
    form = StepForm(
        Parameters.of(trace, look.notation),
        trace.optimizer,
        tuple(first.workings),
        "function" if bowl.function else bowl.model.kind,
        bowl.model.penalty if bowl.model.strength else "none",
        bowl.scaling.intercept,
        first.batch is not None,
        "0" * len(f"{first.batch.size if first.batch else bowl.objective.rows:,}"),
        _WIDE_CELL if extreme and not bowl.function else _CELL,
    )
    texts = partial(_texts, trace, worked_row(bowl, result.scene.detail.row), revealed)
    return sheet(rect, look, form, keep, trace, revealed, texts)


def _texts(trace: Trace, row: WorkedRow | None, revealed: bool, page: Page, step: int) -> Texts:
    worked, shown = worked_step(trace, step), filled(page, "theta")
    texts: Texts = {
        "title": OPTIMIZERS[trace.optimizer].label,
        "figure": f"step {step:,} → {step + 1:,}",
        "settings": _settings(trace, worked, step, page.look.notation),
        "rows": f"{worked.batch.size if worked.batch else trace.bowl.objective.rows:,}",
        "cost": _costs(trace.bowl.cost_symbol, worked, revealed),
    }
    if batch := worked.batch:
        which = f"row {batch.first_row:,}" if batch.size == 1 else f"{batch.size:,} rows"
        place = f"batch {batch.number:,} of {batch.of:,} in epoch {batch.epoch:,}"
        texts["batch"] = f"g is from {which}: {place}"
    texts["lasso"] = _shrinking(trace, worked, page.look.notation)
    vectors = {"gradient": worked.gradient} | worked.workings
    for index in shown:
        theta, descent = float(worked.theta[index]), float(worked.descent[index])
        parts = [float(worked.new_theta[index]), descent, float(worked.shrink[index])]
        column = dict(
            zip(("new", "descent", "shrink", "theta"), adding_up(parts, theta), strict=True)
        )
        column |= {name: number(float(vector[index])) for name, vector in vectors.items()}
        if not revealed:
            column = dict.fromkeys(column, HIDDEN) | {"theta": number(theta, 6)}
        texts.update(((name, index), text) for name, text in column.items())
    if row:
        texts |= _row_texts(trace, row, worked, shown)
    return texts


def _settings(trace: Trace, worked: WorkedStep, step: int, notation: Notation) -> str:
    settings, rule, model = trace.settings, OPTIMIZERS[trace.optimizer], trace.bowl.model
    rate = readable(worked.alpha, 5)
    if settings.decay:
        decay = f"(1 + {readable(settings.decay, 5)}·{step:,})"
        rate = f"{readable(trace.run.alpha, 5)} / {decay} = {rate}"
    parts = [f"{notation.rate} = {rate}"]
    for name, symbol in _SYMBOLS.items():
        parts += [f"{symbol} = {readable(getattr(settings, name), 5)}"] * (name in rule.settings)
    parts += [f"k = {step + 1:,}"] * any("^k" in line for line in rule.rule)
    parts += [f"λ = {readable(model.strength, 5)}"] * (model.penalty != "none")
    parts += ["b moves like w"] * (notation.intercept == "b" and trace.bowl.scaling.intercept)
    return ",  ".join(parts)


def _shrinking(trace: Trace, worked: WorkedStep, notation: Notation) -> str:
    pull = number(worked.alpha * float(trace.bowl.objective.lasso[-1]))
    # The rules that take lasso and have workings all divide the move by their last one.
    divided = "".join(f" over {name}" for name in list(worked.workings)[-1:])
    return f"shrink: {notation.rate}·λ/rows = {pull}{divided}, towards 0 but never past it"


def _costs(symbol: str, worked: WorkedStep, revealed: bool) -> str:
    old, new = worked.cost, worked.new_cost
    if not revealed:
        return f"{symbol} goes from {number(old)} to {HIDDEN}"
    if not math.isfinite(new):
        fate = "is undefined" if math.isnan(new) else "overflows"
        return f"{symbol} is {number(old)}, and then {fate}"
    for digits in (5, 7, 9):
        before, after = readable(old, digits), readable(new, digits)
        if before != after:
            return f"{symbol} {'falls' if new < old else 'rises'} from {before} to {after}"
    return f"{symbol} stays at {number(old, 7)}"


def _row_texts(trace: Trace, row: WorkedRow, worked: WorkedStep, shown: list[int]) -> Texts:
    bowl, terms = trace.bowl, row.terms(worked.theta)
    score, listed = terms.sum(), terms[shown].tolist()
    rest = [float(score) - sum(listed)] * (len(shown) < len(terms))
    *products, total = adding_up(listed + rest, float(score), 6)
    h = number(float(bowl.output(score)), 4) if bowl.model.kind == "logistic" else total
    scaled, first = ", scaled" * bool(bowl.amount), ", with x₀ = 1" * bowl.scaling.intercept
    texts: Texts = {
        "row": f"Row {row.row:,} (line {row.line:,}){scaled}{first}",
        "h": f"{h},  y = {number(row.y)}",
    }
    for index, product in zip(shown, products, strict=False):
        texts["x", index], texts["term", index] = number(float(row.x[index])), product
    return texts
