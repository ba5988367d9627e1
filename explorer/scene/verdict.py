"""One sentence on what a run does and why, in its own numbers."""

from dataclasses import dataclass

from explorer.maths.descent import MOST_STEPS_COUNTED, Descent
from explorer.scene.notation import Notation
from explorer.scene.numbers import readable, steps_text
from explorer.scene.result import Trace

_ROUND = 1.15  # a ratio below this looks round
_NARROW = 3.0
_ZIGZAG = -0.3  # a step that multiplies the distance left by less than this visibly overshoots


@dataclass(frozen=True)
class Verdict:
    kind: str
    sentence: str


def verdict(trace: Trace, notation: Notation) -> Verdict:
    run, rate = trace.run, notation.rate
    if run.diverged:
        return Verdict("diverging", f"Diverges: {rate} is too large, so each step overshoots more.")
    if run.converged:
        return _arrival(trace)

    needed = run.steps_needed
    needs = "needs " + (steps_text(needed) if needed else f"over {steps_text(MOST_STEPS_COUNTED)}")
    zigzags = run.factors[0] < _ZIGZAG
    if run.stopped_by_test:
        return Verdict("stopped", f"Stopped by the test {_shortfall(run)}: {needs}.")
    if _stalled(run):
        return Verdict("stalled", f"Stalls {_shortfall(run)} in a nearly flat valley: {needs}.")
    if zigzags and run.factors[0] <= -1:
        return Verdict("zigzag", f"Bounces for ever: {rate} is exactly at the limit.")
    if zigzags and trace.plane.ratio > _NARROW:
        return Verdict("zigzag", f"Zigzags across a narrow valley: {needs}.")
    if zigzags and run.factors[0] < -abs(run.factors[-1]):
        return Verdict("zigzag", f"Zigzags, as {rate} is near the limit: {needs}.")
    if run.alpha < run.objective.suggested_alpha / 2:
        return Verdict("small", f"Crawls, as {rate} is too small: {needs}.")
    if reason := _why_oval(trace):
        return Verdict("oval", f"Still oval, as {reason}: {needs}.")
    if run.objective.condition_number > _NARROW**2:
        return Verdict("slow", f"Creeps along a long valley: {needs}.")
    return Verdict("short", f"On its way, but cut short: {needs}.")


def settings_line(trace: Trace, notation: Notation, revealed: bool = True) -> str:
    alpha, limit = trace.run.alpha, trace.run.objective.alpha_limit
    if not revealed:
        return f"{notation.rate} = {readable(alpha)}"
    digits = next((n for n in range(3, 12) if readable(alpha, n) != readable(limit, n)), 3)
    line = f"{notation.rate} = {readable(alpha, digits)}, diverges above {readable(limit, digits)}"
    return line + (". Whitening gives circles." if is_correlated(trace) else "")


def is_correlated(trace: Trace) -> bool:
    """Whether the ellipses are oval after scaling because the shown features are correlated."""
    bowl = trace.bowl
    return (
        bowl.amount == 1
        and bowl.method.centres
        and not bowl.objective.flat
        and trace.plane.ratio > _ROUND
        and abs(_correlation(trace)) > 0.1
    )


def oddities(trace: Trace) -> list[str]:
    """A sentence for each thing about the data that would make the picture puzzling."""
    problem = trace.bowl.problem
    summary, names = problem.summary, problem.data.features
    constant = [names[index] for index in summary.redundant if not summary.sigma[index]]
    repeated = [names[index] for index in summary.redundant if summary.sigma[index]]
    causes = []
    if summary.rows <= len(names):
        causes.append(f"{len(names) + 1} parameters need more rows than {summary.rows}")
    else:
        if constant:
            causes.append(f"{_listed(constant)} never {'vary' if constant[1:] else 'varies'}")
        if repeated:
            causes.append(f"{_listed(repeated)} carry the same information")
    notes = []
    if causes:
        notes.append(f"Many fits are equally good, as {' and '.join(causes)}; ★ is the smallest.")
    if not summary.target_variance:
        notes.append(f"The target, {problem.data.target}, never varies.")
    elif not summary.unexplained:
        notes.append("The fit is exact: the lowest J is 0.")
    return notes


def _arrival(trace: Trace) -> Verdict:
    run = trace.run
    if not run.steps_needed:
        return Verdict("converged", "Converged already: it starts at the minimum.")
    steps = steps_text(run.steps_needed)
    if reason := _why_oval(trace):
        return Verdict("oval", f"Converges in {steps}; still oval, as {reason}.")
    if run.factors[0] < _ZIGZAG:
        return Verdict("converged", f"Zigzags, but converges in {steps}.")
    if trace.plane.ratio < _ROUND:
        return Verdict("converged", f"Straight down a round bowl: converges in {steps}.")
    return Verdict("converged", f"Curves in, and converges in {steps}.")


def _why_oval(trace: Trace) -> str | None:
    bowl = trace.bowl
    if is_correlated(trace):
        return f"the features are correlated (r\u00a0=\u00a0{readable(_correlation(trace), 2)})"
    if bowl.amount == 1 and trace.plane.ratio > _ROUND and not bowl.method.centres:
        return "this scaling does not centre"
    return None


def _correlation(trace: Trace) -> float:
    first, second = trace.plane.axes
    correlation = trace.bowl.problem.summary.correlation
    return float(correlation[first - 1, second - 1]) if first and second else 0.0


def _stalled(run: Descent) -> bool:
    """The steep direction has settled, the cost curve is flat, and the end is nowhere near."""
    settled = abs(float(run.factors[0])) ** run.steps < 0.05
    far = run.steps_needed is None or run.steps_needed > 100 * run.steps
    recent = run.cost(run.steps * 3 // 4) - run.cost(run.steps)
    return settled and far and recent < 0.01 * (run.cost(0) - run.cost(run.steps))


def _shortfall(run: Descent) -> str:
    cost, lowest = run.cost(run.steps), run.objective.lowest
    if not lowest:
        return f"at J = {readable(cost)} instead of 0"
    if cost > 3 * lowest:
        return f"at {readable(cost / lowest, 2)}× the lowest J"
    return f"{readable(100 * (cost / lowest - 1), 2)}% above the lowest J"


def _listed(names: list[str]) -> str:
    if len(names) > 3:
        names = [*names[:2], f"{len(names) - 2} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
