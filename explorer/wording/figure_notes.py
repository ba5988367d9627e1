"""The sentences around a figure that say what it shows."""

from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.scene.side_views.bowl import MOST_ROWS, is_sampled
from explorer.text.notation import Notation
from explorer.text.numbers import readable
from explorer.wording.oddities import oddities


def data_line(result: Result) -> str:
    """The table, its rows and the columns in use. Empty for a function."""
    problem = result.problem
    if problem is None:
        return ""
    data, used, count = problem.data, len(problem.selection.y), len(problem.names)
    total = data.source.table.rows
    features = " and ".join(problem.names) if count < 3 else f"{count} features"
    rows = f"{used:,} of {total:,}" if used < total else f"{total:,}"
    held = f", {len(problem.held_out.y):,} held out" if problem.held_out else ""
    noun = "rows" if total > 1 else "row"
    line = f"{data.source.title}, {rows} {noun}{held}: {data.target} from {features}."
    return f"{line} Same data, same starting model." if result.scene.compare else line


def footnote(result: Result, notation: Notation, tell_divergence: bool, tangent: bool) -> str:
    """What the contours show and hold fixed, and whether the shape is true."""
    first = result.main_runs[0]
    plane, cost, model = first.plane, first.scaled_cost, first.scaled_cost.model
    text = f"{'Curve' if plane.is_curve else 'Contours'}: {cost.cost_symbol}"
    if cost.kind.loss:
        text += f" ({cost.kind.loss})"
    if model.penalty != "none":
        text += f" including {model.penalty} (λ = {readable(model.strength)}),"
    if cost.solves_intercept:
        text += f" with {notation.intercept} solved"
    if plane.is_curve and not cost.function:
        text += " with no intercept"
    others = f"the other {len(plane.held)} {'weights' if cost.solves_intercept else 'parameters'}"
    held = _held(first, notation, others)
    text += held.replace(" with", " and", 1) if cost.solves_intercept else held
    if plane.held and not plane.others_best:
        if result.companions[0] and first.label:
            text += f" in the run “{first.label}”"
        if tell_divergence and any(plotted.run.diverged for plotted in result.main_runs):
            text += ", until the run leaves the plot"
    parts = [*oddities(result.main_runs[-1].scaled_cost), text.removesuffix(",") + "."]
    if cost.scaling.intercept and not cost.solves_intercept:
        parts.insert(-1, intercept_note(first, notation))
    if len(result.main_runs) > 1 and model.penalises:
        parts.append("Scaling changes the weights’ penalty, so the two costs differ.")
    if plane.is_curve and tangent:
        parts.append("The straight line is its tangent.")
    elif not plane.is_curve and not any(plotted.home.stretched for plotted in result.main_runs):
        parts.append("Both axes to the same scale.")
    return " ".join(parts)


def intercept_note(plotted: PlottedRun, notation: Notation) -> str:
    """Which of the two algorithms the figure shows."""
    cost = plotted.scaled_cost
    if not cost.scaling.intercept:
        return ""
    return f"{notation.intercept} {'is solved' if cost.solves_intercept else 'descends'}."


def bowl_note(plotted: PlottedRun, notation: Notation) -> str:
    """What the height in the Bowl view is."""
    cost, held = plotted.scaled_cost, plotted.plane.held
    text = f"Height: {cost.cost_symbol}"
    if is_sampled(cost):
        text += f" from {MOST_ROWS:,} of the rows"
    others = _held(plotted, notation, f"the other {len(held)}")
    if cost.solves_intercept:
        others = f" with {notation.intercept} solved{others.replace(' with', ' and', 1)}"
    text += others
    return text + ("; the path is laid on it." if held else ".")


def _held(plotted: PlottedRun, notation: Notation, several: str) -> str:
    """Where the parameters that are not plotted are held. `several` names more than one."""
    held, state = plotted.plane.held, "best" if plotted.plane.others_best else "current"
    if len(held) == 1:
        return f" with {plotted.scaled_cost.symbol(held[0], notation)} at its {state} value"
    return f" with {several} at their {state} values" if held else ""
