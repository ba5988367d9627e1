"""A prediction worked from the top down: raw values, scaled, multiplied by θ, and summed."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF

from explorer.figures.paint.canvas import CENTRE, LEFT
from explorer.figures.panel import Panel, PartCache
from explorer.figures.style import Style
from explorer.figures.typeset import forms
from explorer.figures.typeset.boxes import SMALL, Box, Setter, beside
from explorer.figures.typeset.forms import HIDDEN, Entries, Page, Parameters, Texts, number
from explorer.maths.objectives.log_loss import sigmoid
from explorer.scene.models import ModelKind
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.resolve.scaled_cost import ScaledCost
from explorer.scene.side_views.predict import (
    Prediction,
    Query,
    brief,
    caution,
    prediction,
    query_of,
)

_CELL = "−000,000"
_WIDE_CELL = "−0.0000×10⁰⁰"
_MOST_GIVEN = 3  # raw values that are written out above the table
_LONGEST_CAUTION = (
    "Extrapolating: a fairly long name is outside the training range of 100 to 1,000."
)
# What is left out, in turn, as the page gets shorter.
_FORMULA, _GIVEN, _STATISTICS = range(1, 4)


class PredictForm(NamedTuple):
    parameters: Parameters
    shift: str  # the symbol of what is subtracted, if anything is
    divisor: str  # empty for raw features
    whitened: bool
    kind: ModelKind
    intercept: bool
    expanded: bool  # whether the terms are more than the features
    cautioned: bool
    cell: str

    @property
    def most_cuts(self) -> tuple[int, int]:
        return max(self.parameters.most_shown - 2, 0), _STATISTICS

    def blocks(self, setter: Setter, narrower: int, shorter: int) -> list[Box]:
        blocks = []
        if self.expanded and shorter < _GIVEN:
            blocks.append(setter.remark("given"))
        if self.divisor and shorter < _FORMULA:
            blocks.append(setter.centred(self._scaling(setter)))
        shown = self.parameters.shown(self.parameters.most_shown - narrower)
        blocks.append(setter.centred(self._table(setter, shown, shorter < _STATISTICS)))
        verdict = setter.blank("verdict", "", 1.3, "run", True, CENTRE)
        blocks.append(setter.centred(self._sum(setter), verdict))
        blocks.append(setter.remark("settled"))
        ink = "danger" if self.divisor else "muted"
        blocks.append(setter.blank("mistake", "", 1 if self.divisor else SMALL, ink, align=CENTRE))
        if self.cautioned:
            blocks.append(setter.paragraph("caution", _LONGEST_CAUTION, SMALL, "danger"))
        return blocks

    @property
    def _x(self) -> str:
        return "x′" if self.divisor else "x"

    def _scaling(self, setter: Setter) -> Box:
        above = setter.words(f"x − {self.shift}" if self.shift else "x")
        fraction = setter.fraction(above, setter.words(self.divisor))
        source = "  from the training rows" + (", then decorrelated" if self.whitened else "")
        return beside(setter.words("x′ = "), fraction, setter.note(source))

    def _table(self, setter: Setter, shown: list[int], statistics: bool) -> Box:
        more = len(self.parameters.names) - len(shown)

        def line(key: str, label: str, ink: str = "ink") -> list[Box]:
            cells = [setter.blank((key, index), self.cell, ink=ink) for index in shown]
            rest = setter.blank("rest", self.cell) if key == "term" else setter.dots(1, 0)
            return [setter.formula(label, ink=ink), *cells, *([rest] if more else [])]

        room = setter.blank("", self.cell).width + 0.3 * setter.em
        heads = self.parameters.heads(setter, shown, room)
        ends = [Box(0), setter.note(f"{more} more")]
        if more:
            heads = [[*head, end] for head, end in zip(heads, ends, strict=True)]
        rows: list[list[Box] | None] = [[Box(0), *head] for head in heads]
        rows += [None, line("raw", "raw x")]
        if self.divisor:
            if statistics and self.shift:
                rows.append(line("shift", self.shift, "muted"))
            if statistics:
                rows.append(line("divisor", self.divisor, "muted"))
            rows.append(line("scaled", "x′"))
        rows += [line("theta", "θ"), None, line("term", f"θ·{self._x}")]
        return setter.table(rows, gap=0.6, spread=True)

    def _sum(self, setter: Setter) -> Box:
        score = setter.score(self._x, self.intercept)
        total = setter.blank("score", self.cell, align=LEFT)
        if not self.kind.link:
            return beside(setter.formula(f"h = {score} = "), total)
        link = setter.formula(self.kind.hypothesis.format(score="z"))
        if self.kind.link is sigmoid:  # written out
            link = setter.fraction(setter.words("1", SMALL), setter.formula("1 + e^−^z", SMALL))
        first, h = setter.formula(f"z = {score} = "), setter.blank("h", "0.00000", align=LEFT)
        return beside(first, total, setter.words("  h = "), link, setter.words(" = "), h)


def build(
    rect: QRectF, style: Style, result: Result, revealed: bool, cached: PartCache
) -> list[Panel]:
    plotted = result.main_runs[-1]
    cost = plotted.scaled_cost
    query = cached(query_of, cost, result.scene.display.side_view.query)
    given = cached(_QueryTexts, cost, query, revealed and style.shows("minimum"))
    largest = max(abs(cost.objective.minimum).max(), abs(query.raw).max())
    form = PredictForm(
        Parameters.of(plotted, style.notation),
        *_symbols(cost),
        cost.method.decorrelates,
        cost.kind,
        cost.scaling.intercept,
        len(query.raw) - cost.scaling.intercept > len(query.values),
        bool(given.texts["caution"]),
        _WIDE_CELL if largest >= 1e7 or (plotted.run.diverged and revealed) else _CELL,
    )
    page = cached(Page, rect, style, form)
    return [page, cached(Entries, page, plotted, revealed, _texts, given)]


def _symbols(cost: ScaledCost) -> tuple[str, str]:
    """Of what is subtracted and of the divisor. Part of the way they are neither μ nor σ."""
    if not cost.amount:
        return "", ""
    centred = cost.method.shift and cost.scaling.intercept
    if cost.amount < 1:
        return "shift" if centred else "", "scale"
    return cost.method.shift_symbol if centred else "", cost.method.divisor_symbol


class _QueryTexts:
    """The query, its scaling and its answer at the minimum, which depend on no step."""

    def __init__(self, cost: ScaledCost, query: Query, solved: bool) -> None:
        self.query, self._intercept = query, cost.scaling.intercept
        self.texts: Texts = {
            "title": "Prediction",
            "given": _given(cost, query),
            "caution": caution(cost, query),
            "mistake": "Raw features: there is no scaling to forget.",
            "settled": "",
        }
        known = solved and cost.objective.attained
        self.best = prediction(cost, cost.objective.minimum, query.scaled) if known else None

    def with_columns(self, shown: list[int]) -> Texts:
        for index in shown:
            if ("raw", index) not in self.texts:
                for name in ("raw", "shift", "divisor", "scaled"):
                    unscaled = name in ("shift", "divisor") and index < self._intercept
                    value = float(getattr(self.query, name)[index])
                    self.texts[name, index] = "" if unscaled else number(value)
        return self.texts


def _texts(page: Page, plotted: PlottedRun, revealed: bool, given: _QueryTexts, step: int) -> Texts:
    cost, theta, shown = plotted.scaled_cost, plotted.run.theta(step), page.shown_parameters("raw")
    right = prediction(cost, theta, given.query.scaled)
    *terms, score = forms.terms_adding_up(right.terms, shown, right.score)
    texts = given.with_columns(shown) | {"headline": f"step {step:,}"}
    answers: Texts = {"rest": terms[-1], "score": score, "h": number(right.value, 4)}
    answers["verdict"] = f"{_target(cost)}: {_outcome(right) if cost.kind.link else score}"
    if given.best and not math.isclose(given.best.value, right.value, rel_tol=1e-3):
        texts["settled"] = f"Not final: at the minimum it is {_outcome(given.best)}"
    if cost.amount:
        mistaken = _outcome(prediction(cost, theta, given.query.raw)) if revealed else HIDDEN
        texts["mistake"] = f"Forgetting to scale x gives {mistaken}"
    for index, term in zip(shown, terms, strict=False):
        answers["term", index], texts["theta", index] = term, number(float(theta[index]))
    if not revealed:
        answers = dict.fromkeys(answers, HIDDEN)
        answers["verdict"] = f"{_target(cost)}: {HIDDEN}"
    return texts | answers


def _given(cost: ScaledCost, query: Query) -> str:
    assert cost.problem is not None
    pairs = zip(cost.problem.data.features[:_MOST_GIVEN], query.values, strict=False)
    parts = [f"{brief(name)} = {number(value)}" for name, value in pairs]
    if len(query.values) > _MOST_GIVEN:
        parts.append("…")
    if cost.problem.inputs.moons:
        parts.append("moons at their mean")
    return ",  ".join(parts)


def _target(cost: ScaledCost) -> str:
    assert cost.problem is not None
    return brief(cost.problem.data.target)


def _outcome(found: Prediction) -> str:
    if found.label is None:
        return number(found.value)
    chance = max(found.value, 1 - found.value)
    percent = "over 99.9%" if chance > 0.999 else f"{chance:.1%}"
    return f"{brief(found.label)}, {percent} likely"
