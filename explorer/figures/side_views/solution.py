"""The normal equation with this data's matrices, beside descent's θ and its count of operations."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from explorer.figures.panel import Panel, PartCache
from explorer.figures.style import Style
from explorer.figures.typeset import forms
from explorer.figures.typeset.boxes import SMALL, Box, Setter, beside, stacked
from explorer.figures.typeset.forms import HIDDEN, Entries, Page, Parameters, Texts, number
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.side_views import solution
from explorer.text.numbers import readable, scientific

_CELL = "−000,000"
_WIDE_CELL = "−0.000×10⁰⁰"
_METHODS = {"descent": "descent", "exact": "one jump"}
_INKS = {"descent": "run", "exact": "ink"}
_LONGEST_ANSWER = (
    "They differ in units, and because descent has not converged yet: it needs 10,000,000 steps."
)
_ASSUMPTIONS = (
    "Rough counts for n parameters and m = 1,000 rows (n, if more), assuming the 1,000,000 steps "
    "needed here at every n."
)


class SolutionForm(NamedTuple):
    parameters: Parameters
    scaled: bool
    ridge: bool
    intercept: bool
    singular: str
    operations: str  # descent's operations, as a formula
    entry: str  # as wide as an entry of the matrices
    cell: str  # and of θ

    @property
    def most_cuts(self) -> tuple[int, int]:
        return 4, self._spare_rows + 2

    def blocks(self, setter: Setter, narrower: int, shorter: int) -> list[Box]:
        """Narrower cuts the matrices, then names; shorter cuts rows, operations, matrices."""
        rows = self.parameters.most_shown - min(shorter, self._spare_rows)
        shorter -= self._spare_rows
        blocks = [setter.centred(*self._equation(setter))]
        if shorter < 2:
            size = min(rows, (4, 3, 3, 2, 2)[narrower])
            blocks.append(setter.centred(self._matrices(setter, size, whole=narrower < 2)))
        if self.singular:
            blocks.append(setter.paragraph("singular", self.singular, SMALL, "danger"))
        table = self._comparison(setter, self.parameters.shown(rows), named=narrower < 4)
        blocks += [setter.centred(table), setter.paragraph("why", _LONGEST_ANSWER)]
        if shorter < 1:
            blocks.append(self._operations(setter))
        return blocks

    @property
    def _spare_rows(self) -> int:
        return max(self.parameters.most_shown - 3, 0)

    def _equation(self, setter: Setter) -> list[Box]:
        unknown = "(b, θ)" if self.intercept and setter.notation.intercept == "b" else "θ"
        penalty = ""
        if self.ridge:
            penalty = " + λL" if self.intercept else " + λI"
        power = "^+" if self.singular else "⁻¹"
        lines = [setter.formula(f"{unknown} = (XᵀX{penalty}){power} Xᵀy", 1.3)]
        if self.ridge:
            lines.append(setter.remark("ridge"))
        return lines

    def _matrices(self, setter: Setter, size: int, whole: bool) -> Box:
        """The first rows and columns, with dots for the rest."""
        cut = size < len(self.parameters.names)

        def vector(key: str, like: str) -> Box:
            cells = [[setter.blank((key, i), like, SMALL)] for i in range(size)]
            return setter.matrix([*cells, [setter.dots(0, 1)]] if cut else cells)

        rows = [
            [setter.blank(("gram", i, j), self.entry, SMALL) for j in range(size)]
            for i in range(size)
        ]
        if cut:
            rows = [[*row, setter.dots(1, 0)] for row in rows]
            rows.append([setter.dots(0, 1)] * size + [setter.dots(1, 1)])
        power = "+" if self.singular else "−1"
        boxes = [setter.words("= "), setter.matrix(rows, power), vector("xty", self.entry)]
        if whole:
            boxes += [setter.words(" = "), vector("answer", self.cell)]
        return beside(*boxes)

    def _comparison(self, setter: Setter, shown: list[int], named: bool) -> Box:
        units = ("scaled", "original") if self.scaled else ("original",)
        columns = [(method, unit) for unit in units for method in _METHODS]
        heads = [setter.words(_METHODS[method], SMALL, bold=True) for method, _ in columns]
        rows: list[list[Box] | None] = [[Box(0), *heads], None]
        if self.scaled:
            rows.insert(0, [Box(0), *(setter.note(unit) for _, unit in columns)])
        for index in shown:
            label = setter.words(self.parameters.symbols[index] + " ", bold=True)
            if named:
                spare = setter.width / setter.em - 7.5 * len(columns)
                room = min(max(spare, 4.2), 10) * setter.em
                label = beside(label, setter.name(self.parameters.names[index], room))
            cells = [
                setter.blank((f"{method} {unit}", index), self.cell, ink=_INKS[method])
                for method, unit in columns
            ]
            rows.append([label, *cells])
        if more := len(self.parameters.names) - len(shown):
            rows.append([setter.note(f"{more} more"), *[setter.dots(0, 1)] * len(columns)])
        return setter.table(rows, spread=True)

    def _operations(self, setter: Setter) -> Box:
        def line(key: str, label: Box, ink: str = "ink") -> list[Box]:
            like = "n = 100,000"
            return [label, *(setter.blank((key, place), like, SMALL, ink) for place in range(3))]

        rows = [
            line("n", setter.words("Operations", SMALL, bold=True), "muted"),
            None,
            line("solving", setter.formula("one jump: n³ + m·n²", SMALL)),
            line("descending", setter.formula(self.operations, SMALL), "run"),
        ]
        table = setter.centred(setter.table(rows, gap=0.4, spread=True))
        assumed = setter.paragraph("assumptions", _ASSUMPTIONS, SMALL, "muted")
        return stacked(table, Box(0, 0.25 * setter.em), assumed)


def build(
    rect: QRectF, style: Style, result: Result, revealed: bool, cached: PartCache
) -> list[Panel]:
    plotted = result.main_runs[-1]
    cost, solved = plotted.scaled_cost, revealed and style.shows("minimum")
    exact = cached(_ExactTexts, cost, tuple(plotted.plane.axes), solved)
    rule, rows = OPTIMIZERS[plotted.optimizer], cost.objective.rows
    operations = "m·n" if rule.batch_size(rows, plotted.settings) == rows else "batch·n"
    operations = "(n³ + m·n²)" if rule.uses_hessian else operations

    diverged = plotted.run.diverged and revealed
    wide = diverged or exact.longest("exact scaled", "exact original") > len(_CELL)
    form = SolutionForm(
        Parameters.of(plotted, style.notation),
        bool(cost.amount),
        bool(cost.model.ridge),
        cost.scaling.intercept,
        exact.texts["singular"],
        f"descent: steps × {operations}",
        _CELL if exact.longest("gram", "xty") <= len(_CELL) else "−0.000×10⁰",
        _WIDE_CELL if wide else _CELL,
    )
    page = cached(Page, rect, style, form)
    counts = cached(_Counts, plotted, revealed and style.shows("verdict") and not plotted.cut_short)
    return [page, cached(Entries, page, plotted, revealed, _texts, exact, counts)]


class _ExactTexts:
    """The equation and its answer, which depend on no run."""

    def __init__(self, cost: ScaledCost, axes: tuple[int, ...], solved: bool) -> None:
        (gram, xty), best = solution.products(cost), cost.objective.minimum
        cause, ridge = solution.singular_cause(cost), cost.model.ridge
        strength, intercept = f"λ = {readable(ridge, 5)}", cost.scaling.intercept
        singular = f"Singular: no inverse, as {cause}. "
        texts: Texts = {
            "title": "Normal equation, scaled X" if cost.amount else "Normal equation",
            "ridge": f"{strength}; L is I with a 0 for the intercept" if intercept else strength,
            "singular": cause and singular + "The pseudo-inverse picks the smallest solution.",
        }
        gram += np.diag(ridge * cost.scaling.penalised)
        for i, row in enumerate(gram[:4, :4].tolist()):
            texts.update((("gram", i, j), number(entry)) for j, entry in enumerate(row))
            texts["xty", i] = number(float(xty[i]))
        original = cost.scaling.to_original(best)
        for i in {*range(min(len(best), forms.MOST_SHOWN)), *axes}:
            for key, theta in (("exact scaled", best), ("exact original", original)):
                texts[key, i] = number(float(theta[i])) if solved else HIDDEN
            texts["answer", i] = texts["exact scaled", i]
        self.texts = texts

    def longest(self, *rows: str) -> int:
        keyed = self.texts.items()
        return max(len(text) for key, text in keyed if isinstance(key, tuple) and key[0] in rows)


class _Counts:
    """Of operations, which depend on no step."""

    def __init__(self, plotted: PlottedRun, judged: bool) -> None:
        self.texts: Texts = {"assumptions": solution.assumptions(plotted) if judged else ""}
        for place, count in enumerate(solution.operations(plotted)):
            self.texts["n", place] = f"n = {count.n:,}"
            self.texts["solving", place] = _roughly(count.normal_equation)
            self.texts["descending", place] = _roughly(count.descent) if judged else HIDDEN


def _texts(
    page: Page, plotted: PlottedRun, revealed: bool, exact: _ExactTexts, counts: _Counts, step: int
) -> Texts:
    theta, texts = plotted.run.theta(step), exact.texts | counts.texts
    told = revealed and page.style.shows("minimum", "verdict") and not plotted.cut_short
    texts["why"] = solution.why_different(plotted, step, page.style.notation) if told else ""
    texts["headline"] = f"step {step:,}"
    shown = page.shown_parameters("descent original")
    original = plotted.scaled_cost.scaling.to_original(theta)
    for unit, values in (("scaled", theta.tolist()), ("original", original.tolist())):
        texts.update(((f"descent {unit}", index), number(values[index])) for index in shown)
    return texts


def _roughly(count: float) -> str:
    if math.isinf(count):
        return "never"
    return readable(count) if count < 1e6 else scientific(count, 2)
