"""The normal equation with this data's matrices, beside descent's θ and its count of operations."""

import math
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from explorer.figures.panel import Panel, PartCache
from explorer.figures.style import Style
from explorer.figures.typeset import forms
from explorer.figures.typeset.boxes import SMALL, Box, Setter, beside, stacked
from explorer.figures.typeset.forms import HIDDEN, Page, Parameters, Texts, number
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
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
    cost, fixed = plotted.scaled_cost, _fixed_texts(plotted, style, revealed)
    rule, rows = OPTIMIZERS[plotted.optimizer], cost.objective.rows
    operations = "m·n" if rule.batch_size(rows, plotted.settings) == rows else "batch·n"
    operations = "(n³ + m·n²)" if rule.uses_hessian else operations

    def longest(*names: str) -> int:
        return max(len(fixed[key]) for key in fixed if isinstance(key, tuple) and key[0] in names)

    diverged = plotted.run.diverged and revealed
    wide = diverged or longest("exact scaled", "exact original") > len(_CELL)
    form = SolutionForm(
        Parameters.of(plotted, style.notation),
        bool(cost.amount),
        bool(cost.model.ridge),
        cost.scaling.intercept,
        fixed["singular"],
        f"descent: steps × {operations}",
        _CELL if longest("gram", "xty") <= len(_CELL) else "−0.000×10⁰",
        _WIDE_CELL if wide else _CELL,
    )
    texts = partial(_texts, plotted, fixed, revealed)
    return forms.panels(rect, style, form, cached, plotted, revealed, texts)


def _fixed_texts(plotted: PlottedRun, style: Style, revealed: bool) -> Texts:
    """All that is the same at every step."""
    cost, ridge = plotted.scaled_cost, plotted.scaled_cost.model.ridge
    (gram, xty), best = solution.products(cost), cost.objective.minimum
    solved, judged = (revealed and style.shows(part) for part in ("minimum", "verdict"))
    judged = judged and not plotted.cut_short
    cause, intercept = solution.singular_cause(cost), cost.scaling.intercept
    strength = f"λ = {readable(ridge, 5)}"
    singular = f"Singular: no inverse, as {cause}. The pseudo-inverse picks the smallest solution."
    texts: Texts = {
        "title": "Normal equation, scaled X" if cost.amount else "Normal equation",
        "ridge": f"{strength}; L is I with a 0 for the intercept" if intercept else strength,
        "singular": singular if cause else "",
        "assumptions": solution.assumptions(plotted) if judged else "",
    }
    for i in range(min(len(best), 4)):
        gram[i, i] += ridge * cost.scaling.penalised[i]
        texts.update((("gram", i, j), number(gram[i, j])) for j in range(min(len(best), 4)))
        texts["xty", i] = number(xty[i])
        texts["answer", i] = number(best[i]) if solved else HIDDEN
    listed = {*range(min(len(best), forms.MOST_SHOWN)), *plotted.plane.axes}
    for unit, theta in (("scaled", best), ("original", cost.scaling.to_original(best))):
        texts.update(((f"exact {unit}", i), number(theta[i]) if solved else HIDDEN) for i in listed)
    for place, count in enumerate(solution.operations(plotted)):
        texts["n", place] = f"n = {count.n:,}"
        texts["solving", place] = _roughly(count.normal_equation)
        texts["descending", place] = _roughly(count.descent) if judged else HIDDEN
    return texts


def _texts(plotted: PlottedRun, fixed: Texts, revealed: bool, page: Page, step: int) -> Texts:
    theta, texts = plotted.run.theta(step), dict(fixed)
    told = revealed and page.style.shows("minimum", "verdict") and not plotted.cut_short
    texts["why"] = solution.why_different(plotted, step, page.style.notation) if told else ""
    texts["headline"] = f"step {step:,}"
    shown = forms.shown_parameters(page, "descent original")
    original = plotted.scaled_cost.scaling.to_original(theta)
    for unit, values in (("scaled", theta), ("original", original)):
        texts.update(((f"descent {unit}", index), number(values[index])) for index in shown)
    return texts


def _roughly(count: float) -> str:
    if math.isinf(count):
        return "never"
    return readable(count) if count < 1e6 else scientific(count, 2)
