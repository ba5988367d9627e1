"""The update rule with this step's numbers: a column of arithmetic for each parameter."""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from explorer.figures.paint.canvas import CENTRE, LEFT
from explorer.figures.panel import Panel, PartCache
from explorer.figures.style import Style
from explorer.figures.typeset import forms
from explorer.figures.typeset.boxes import SMALL, Box, Setter, beside
from explorer.figures.typeset.forms import HIDDEN, Entries, Page, Parameters, Texts, number
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.models import ModelKind
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.side_views.step import WorkedRow, WorkedStep, worked_row, worked_step
from explorer.text.notation import Notation
from explorer.text.numbers import readable

_CELL = "−000.0000"
_WIDE_CELL = "−0.0000×10⁰⁰"
_SYMBOLS = {"momentum": "β", "rms_smoothing": "ρ", "beta1": "β₁", "beta2": "β₂"}
# What is left out, in turn, as the page gets shorter.
_GRADIENT_FORMULA, _ROW_TERMS, _ROW, _OLD_STATE, _NAMES = range(1, 6)


class StepForm(NamedTuple):
    parameters: Parameters
    optimizer: str
    workings: tuple[str, ...]
    kind: ModelKind | None  # None for a function
    penalty: str
    intercept: bool
    batched: bool
    rows_like: str  # as wide as the number of rows in the gradient
    cell: str
    cost_symbol: str = "J"
    solved: bool = False  # θ₀ takes no step
    doubled: bool = False  # the cost is over m, and not over 2m

    @property
    def most_cuts(self) -> tuple[int, int]:
        return max(self.parameters.most_shown - 2, 0) + 1, _NAMES

    def blocks(self, setter: Setter, narrower: int, shorter: int) -> list[Box]:
        # The rule's own lines label its rows, until dropping them would save one of three columns.
        spare = max(self.parameters.most_shown - 3, 0)
        apart = narrower > spare
        shown = self.parameters.shown(
            self.parameters.most_shown - (narrower - 1 if apart else narrower)
        )
        rule = OPTIMIZERS[self.optimizer]
        rules = {symbol: f"{symbol} := {formula}" for symbol, formula in rule.state_rules.items()}
        last = self._spelt(rule.rule[-1]) + (" − shrink" if self.penalty == "lasso" else "")
        head = [setter.formula(last, 1.3), setter.remark("settings")]
        if apart:
            lines = list(rules.values())
            pairs = [",    ".join(lines[first : first + 2]) for first in range(0, len(lines), 2)]
            head[:0] = [setter.formula(pair, SMALL) for pair in pairs]
        if self.batched:
            head.append(setter.remark("batch"))
        if self.penalty == "lasso":
            head.append(setter.remark("lasso"))
        if self.solved:
            head.append(setter.remark("solved"))
        blocks = [setter.centred(*head)]
        if shorter < _GRADIENT_FORMULA:
            blocks.append(setter.centred(self._gradient_formula(setter)))
        rows = self._rows(setter, shown, {} if apart else rules, shorter)
        blocks.append(setter.centred(setter.table(rows, spread=True)))
        blocks.append(setter.blank("cost", "", 1.1, bold=True, align=CENTRE))
        if self.kind and shorter < _ROW:
            indent = max(row[0].width for row in rows if row)
            blocks.append(self._hypothesis(setter, shown if shorter < _ROW_TERMS else [], indent))
        return blocks

    @property
    def _nabla(self) -> str:
        return f"∇{self.cost_symbol}"

    def _spelt(self, formula: str) -> str:
        return formula.replace("g", self._nabla) if self.optimizer == "gd" else formula

    def _gradient_formula(self, setter: Setter) -> Box:
        name = "g" if self.batched else self._nabla
        if self.kind is None:
            return self._partials(setter)
        count = setter.blank("rows", self.rows_like, SMALL, align=CENTRE)
        if "m" not in self.workings and not self.batched:  # Adam has an m of its own
            count = setter.words("m", SMALL)
        boxes = [
            setter.formula(f"{name} = "),
            setter.fraction(setter.words("2" if self.doubled else "1", SMALL), count),
        ]
        summed = self.kind.gradient
        if self.solved and (self.kind.quadratic or self.batched):
            summed = summed.removesuffix("x") + ("(x − x̄)" if self.kind.quadratic else "(x − c)")
        boxes.append(setter.formula(f" {summed}"))
        if self.penalty == "ridge":
            rows = "rows" if "m" in self.workings else "m"
            share = setter.fraction(
                setter.words("2λ" if self.doubled else "λ", SMALL), setter.words(rows, SMALL)
            )
            boxes += [setter.words(" + "), share, setter.formula(" θ")]
            if self.intercept and not self.solved:
                boxes.append(setter.note("  (weights only)"))
        return beside(*boxes)

    def _partials(self, setter: Setter) -> Box:
        names, f = self.parameters.symbols, self.cost_symbol
        if len(names) == 1:
            return beside(setter.formula(f"∇{f} = "), setter.words(f"d{f}/d{names[0]}, the slope"))
        x, y = names
        return setter.formula(f"θ = ({x}, {y}),    ∇{f} = (∂{f}/∂{x}, ∂{f}/∂{y})")

    def _rows(
        self, setter: Setter, shown: list[int], labels: dict[str, str], shorter: int
    ) -> list[list[Box] | None]:
        line = partial(self._line, setter, shown)
        heads = self.parameters.heads(setter, shown, setter.blank("", self.cell).width)
        more = [Box(0)] if len(shown) < len(self.parameters.names) else []
        rows: list[list[Box] | None] = [[Box(0), *head, *more] for head in heads]
        rows = [*rows[: 1 if shorter >= _NAMES else 2], None]
        name = self._nabla if self.optimizer == "gd" else f"g = {self._nabla}"
        rows.append(line("gradient", "g" if self.batched else name))
        rule = OPTIMIZERS[self.optimizer]
        if shorter < _OLD_STATE:  # a rule's first workings are what it remembered
            rows += [line(name, name, ink="muted") for name in self.workings[: rule.remembers]]
        for name in self.workings[rule.remembers :]:
            label = labels.get(name, name)
            if name == "√v̂" and labels:  # v̂ has a line in the rule, but no row
                label = f"√v̂ := √({rule.state_rules['v̂']})"
            rows.append(line(name, label, SMALL if label != name else 1))
        descent = self._spelt(rule.move)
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
        if len(shown) < len(self.parameters.names):
            cells.append(setter.dots(1, 0))
        strong = ink == "run"
        return [setter.formula(label, size, "ink" if strong else ink, strong), *cells]

    def _hypothesis(self, setter: Setter, shown: list[int], indent: float) -> Box:
        score = setter.score("x", self.intercept)
        assert self.kind is not None
        formula = f"h = {self.kind.hypothesis.format(score=score)} = "
        value = setter.blank("h", f"{self.cell},  y = 000,000", align=LEFT)
        lines = [beside(setter.formula(formula), value)]
        if shown:
            rows = [self._line(setter, shown, "x", "x"), self._line(setter, shown, "term", "θ·x")]
            rows[0][0] = rows[0][0]._replace(width=indent)  # so that both tables' columns line up
            lines.insert(0, setter.table(rows, spread=True))
        return setter.centred(setter.remark("row"), *lines)


def build(
    rect: QRectF, style: Style, result: Result, revealed: bool, cached: PartCache
) -> list[Panel]:
    plotted = result.main_runs[-1]
    cost = plotted.scaled_cost
    if cost.function:  # a lone variable is itself what moves; two together are θ
        moved = cost.variables[0] if plotted.plane.is_curve else "θ"
        style = replace(style, notation=replace(style.notation, weight=moved))
    page = cached(Page, rect, style, cached(_form, plotted, style.notation, revealed))
    row = cached(worked_row, cost, result.scene.display.side_view.row)
    return [page, cached(Entries, page, plotted, revealed, _texts, row)]


def _form(plotted: PlottedRun, notation: Notation, revealed: bool) -> StepForm:
    cost, first = plotted.scaled_cost, worked_step(plotted, 0)
    sizes = abs(cost.objective.minimum)
    extreme = (plotted.run.diverged and revealed) or sizes.max() >= 1e7 or 0 < sizes.min() < 1e-4
    return StepForm(
        Parameters.of(plotted, notation),
        plotted.optimizer,
        tuple(first.workings),
        None if cost.function else cost.kind,
        cost.model.penalty if cost.model.strength else "none",
        cost.scaling.intercept,
        first.batch is not None,
        "0" * len(f"{first.batch.size if first.batch else cost.objective.rows:,}"),
        _WIDE_CELL if extreme and not cost.function else _CELL,
        cost.cost_symbol,
        cost.solves_intercept,
        cost.model.factor == 2,
    )


def _texts(
    page: Page, plotted: PlottedRun, revealed: bool, row: WorkedRow | None, step: int
) -> Texts:
    worked, shown = worked_step(plotted, step), page.shown_parameters("theta")
    texts: Texts = {
        "title": OPTIMIZERS[plotted.optimizer].label,
        "headline": f"step {step:,} → {step + 1:,}",
        "settings": _settings(plotted, worked, step, page.style.notation),
        "rows": f"{worked.batch.size if worked.batch else plotted.scaled_cost.objective.rows:,}",
        "cost": _costs(plotted.scaled_cost.cost_symbol, worked, revealed),
    }
    if batch := worked.batch:
        which = f"row {batch.first_row:,}" if batch.size == 1 else f"{batch.size:,} rows"
        place = f"batch {batch.number:,} of {batch.of:,} in epoch {batch.epoch:,}"
        texts["batch"] = f"g is from {which}: {place}"
    if "lasso" in page.blanks:
        texts["lasso"] = _shrinking(plotted, worked, page.style.notation)
    texts["solved"] = _solving(plotted, worked, page.style.notation)
    vectors = {"gradient": worked.gradient} | worked.workings
    for index in shown:
        theta, descent = float(worked.theta[index]), float(worked.descent[index])
        parts = [float(worked.new_theta[index]), descent, float(worked.shrink[index])]
        column = dict(
            zip(("new", "descent", "shrink", "theta"), forms.adding_up(parts, theta), strict=True)
        )
        column |= {name: number(float(vector[index])) for name, vector in vectors.items()}
        if index == 0 and plotted.scaled_cost.solves_intercept:
            ends = {"theta": number(theta), "new": number(parts[0])}
            column = dict.fromkeys(column, "–") | ends | {"descent": "solved"}
        if not revealed:
            column = dict.fromkeys(column, HIDDEN) | {"theta": number(theta, 6)}
        texts.update(((name, index), text) for name, text in column.items())
    if row:
        texts |= _row_texts(plotted, row, worked, shown)
    return texts


def _settings(plotted: PlottedRun, worked: WorkedStep, step: int, notation: Notation) -> str:
    settings, rule, cost = plotted.settings, OPTIMIZERS[plotted.optimizer], plotted.scaled_cost
    rate = readable(worked.alpha, 5)
    if settings.decay:
        decay = f"(1 + {readable(settings.decay, 5)}·{step:,})"
        rate = f"{readable(plotted.run.alpha, 5)} / {decay} = {rate}"
    parts = [f"{notation.rate} = {rate}"]
    for name, symbol in _SYMBOLS.items():
        if name in rule.settings:
            parts.append(f"{symbol} = {readable(getattr(settings, name), 5)}")
    if rule.counts_steps:
        parts.append(f"k = {step + 1:,}")
    if cost.model.penalty != "none":
        parts.append(f"λ = {readable(cost.model.strength, 5)}")
    if notation.intercept == "b" and cost.scaling.intercept and not cost.solves_intercept:
        parts.append("b moves like w")
    return ",  ".join(parts)


def _solving(plotted: PlottedRun, worked: WorkedStep, notation: Notation) -> str:
    intercept = notation.intercept
    if plotted.scaled_cost.kind.quadratic:
        return f"{intercept} is solved for the new weights: ȳ − Σ {notation.weight}·x̄"
    centre = "; c is a weighted mean of x" if worked.batch else ""
    return f"{intercept} is solved, so that Σ (h − y) = 0 over all rows{centre}"


def _shrinking(plotted: PlottedRun, worked: WorkedStep, notation: Notation) -> str:
    pull = number(worked.alpha * float(plotted.scaled_cost.objective.lasso[-1]))
    # The rules that take lasso and have workings all divide the move by their last one.
    divided = "".join(f" over {name}" for name in list(worked.workings)[-1:])
    strength = "2λ" if plotted.scaled_cost.model.factor == 2 else "λ"
    return f"shrink: {notation.rate}·{strength}/rows = {pull}{divided}, towards 0 but never past it"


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


def _row_texts(plotted: PlottedRun, row: WorkedRow, worked: WorkedStep, shown: list[int]) -> Texts:
    cost, terms = plotted.scaled_cost, row.terms(worked.theta)
    score = terms.sum()
    *products, total = forms.terms_adding_up(terms, shown, float(score))
    h = number(float(cost.output(score)), 4) if cost.kind.link else total
    scaled = ", scaled" if cost.amount else ""
    first = ", with x₀ = 1" if cost.scaling.intercept else ""
    texts: Texts = {
        "row": f"Row {row.row:,} (line {row.line:,}){scaled}{first}",
        "h": f"{h},  y = {number(row.y)}",
    }
    for index, product in zip(shown, products, strict=False):
        texts["x", index], texts["term", index] = number(float(row.x[index])), product
    return texts
