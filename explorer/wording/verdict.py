"""One sentence on what a run does and why, and a second that ties it to the data."""

from typing import NamedTuple

import numpy as np

from explorer.maths.descent import Descent
from explorer.maths.objectives.objective import Run
from explorer.maths.objectives.surface import Surface
from explorer.maths.optimizers import OPTIMIZERS
from explorer.maths.stepping import SteppedRun
from explorer.scene.resolve.cures import Cause, Diagnosis, diagnosis
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.text.notation import Notation
from explorer.text.numbers import readable, steps_text
from explorer.wording import reasons, symptoms
from explorer.wording.function_verdict import function_verdict

_ON_THE_STAR = 0.025  # of the view
_FEW_STEPS = 30  # a run that needs no more is not slow, whatever could still be saved
_MANY_STEPS = 500
_SWINGING = 150  # steps that momentum may take to die down, whatever the bowl


class Verdict(NamedTuple):
    sentence: str
    reason: str = ""
    cause: Cause | None = None  # why an unfinished run is slow


def verdict(plotted: PlottedRun, notation: Notation) -> Verdict:
    run = plotted.run
    if isinstance(run, SteppedRun) and run.left_domain:
        undefined = f"{plotted.scaled_cost.cost_symbol} is undefined"
        return Verdict(f"Stops at step {run.steps:,}: the next would land where {undefined}.")
    if run.diverged:
        return Verdict(_divergence(plotted, notation), _why_limit(plotted, notation))
    if run.steps_needed == 0:
        unstable = run.alpha > (plotted.alpha_limit or np.inf)
        warning = f"{notation.rate} is above the limit, so any other start would overshoot."
        return Verdict("Converged already: it starts at the minimum.", warning if unstable else "")
    if isinstance(run, SteppedRun) and run.departure is not None:
        sentence = f"At the minimum, but not for good: it leaves again at step {run.departure:,}."
        return Verdict(sentence, _why_restless(plotted, notation))
    if isinstance(run.objective, Surface):
        return Verdict(function_verdict(plotted, run.objective, notation))
    if run.converged:
        return Verdict(_arrival(plotted), _why_so_many_steps(plotted, notation))
    if not run.objective.attained:
        return _without_minimum(plotted, notation)
    found = diagnosis(plotted)
    if found and (found.exact or _is_held_back(plotted, found)):
        return _slowness(plotted, found, notation)
    return _observation(plotted, notation)


def settings_line(plotted: PlottedRun, notation: Notation, with_limit: bool = True) -> str:
    alpha, limit, cost = plotted.run.alpha, plotted.alpha_limit, plotted.scaled_cost
    name = "" if plotted.optimizer == "gd" else f"{OPTIMIZERS[plotted.optimizer].label}, "
    line = f"{name}{notation.rate} = "
    if not with_limit or limit is None or plotted.settings.decay:
        return line + readable(alpha) + (", decaying" if plotted.settings.decay else "")
    digits = next((n for n in range(3, 12) if readable(alpha, n) != readable(limit, n)), 3)
    line, edge = line + readable(alpha, digits), readable(limit, digits)
    if not cost.quadratic:
        return f"{line}; local limit {edge} near the minimum"
    held_at_zero = (cost.objective.lasso * (cost.objective.minimum == 0)).any()
    return f"{line}, safe below {edge}" if held_at_zero else f"{line}, diverges above {edge}"


def standing(run: Run) -> str:
    """A run's result in a word or two, for a race."""
    if run.diverged:
        return "diverges"
    if isinstance(run, SteppedRun) and run.departure is not None:
        return "does not stay"
    return f"over {run.steps:,}" if run.steps_needed is None else readable(run.steps_needed, 2)


def _divergence(plotted: PlottedRun, notation: Notation) -> str:
    run, rate = plotted.run, notation.rate
    first, last = run.cost(0), run.cost(run.steps)
    if plotted.scaled_cost.function and last < min(first, run.objective.lowest):
        return f"Runs off downhill: {plotted.scaled_cost.cost_symbol} falls without limit."
    if not abs(last) < 1e50 * abs(first):
        return f"Diverges towards NaN, as {rate} is too large: stopped at step {run.steps:,}."
    if plotted.settings.decay:
        return f"Blows up: {rate} has not yet decayed enough."
    if plotted.scaled_cost.quadratic and plotted.alpha_limit:
        return f"Diverges: {rate} is too large, so each step overshoots more."
    symbol = plotted.scaled_cost.cost_symbol
    return f"Blows up, as {rate} is too large: {symbol} rises to {readable(last)}."


def _why_limit(plotted: PlottedRun, notation: Notation) -> str:
    cost, rate = plotted.scaled_cost, notation.rate
    if not (isinstance(plotted.run, Descent) and cost.problem):
        return ""
    if plotted.plane.is_curve:
        return f"Each step lands higher up the other side. Try a smaller {rate}."
    # Z-scores leave the correlation matrix as the Hessian, beside a 1 for the intercept.
    steepest = (cost.problem.summary.root**2).sum(axis=1).max(initial=1)
    plain = cost.model.intercept and not cost.model.strength and not cost.amount
    if plain and plotted.run.alpha * cost.model.factor < 2 / steepest:
        return f"The steepest direction sets the limit. Z-scored, this {rate} is safe."
    return f"The steepest direction sets the limit. Try a smaller {rate}."


def _why_restless(plotted: PlottedRun, notation: Notation) -> str:
    rule = OPTIMIZERS[plotted.optimizer]
    if rule.has_momentum:
        return "Momentum carries it past. More iterations let it settle."
    if rule.needs_rows:
        return f"Each batch pulls its own way. A smaller or decaying {notation.rate} calms it."
    return f"As the gradients fade, {rule.label} lengthens its steps until they overshoot."


def _arrival(plotted: PlottedRun) -> str:
    run, manner = plotted.run, "Converges"
    if isinstance(run, Descent):
        if swing := symptoms.swing(plotted):
            manner = f"{swing}, but converges"
        elif plotted.plane.is_curve:
            manner = "Converges"
        elif run.objective.condition_number < reasons.ROUND**2:
            manner = "Straight down a round bowl: converges"
        elif reasons.ROUND < plotted.plane.ratio < np.inf:
            manner = "Curves in, and converges"
    return f"{manner} in {steps_text(run.steps_needed or 0)}."


def _why_so_many_steps(plotted: PlottedRun, notation: Notation) -> str:
    """The drawn rings explain a run that arrives soon; a long one may have a hidden cause."""
    found = diagnosis(plotted) if (plotted.run.steps_needed or 0) > _MANY_STEPS else None
    if found is None or found.cause is None or found.cause == "alpha" or not found.exact:
        return reasons.why_shape(plotted, notation)
    cure = reasons.cure_for(plotted, found, notation)
    return f"{reasons.why_slow(plotted, found.cause, notation)} {cure}"


def _without_minimum(plotted: PlottedRun, notation: Notation) -> Verdict:
    run, separable = plotted.run, "the classes are separable, so the weights grow for ever."
    if symptoms.unsteadiness(plotted) == "alpha" or run.cost(run.steps) > run.cost(0):
        sentence = f"Bounces at J = {readable(run.cost(run.steps))}: {notation.rate} is too large."
        return Verdict(sentence, f"Nor is there a minimum: {separable}", "alpha")
    return Verdict(f"No minimum: {separable}", "A penalty such as ridge would give it one.")


def _is_held_back(plotted: PlottedRun, found: Diagnosis) -> bool:
    """Whether the bowl's shape or a small α keeps the run away, more than any noise or swinging."""
    run, unsteady = plotted.run, symptoms.unsteadiness(plotted)
    if run.cost(run.steps) > run.cost(0) or unsteady == "alpha" or found.steps == np.inf:
        return False
    has_momentum = OPTIMIZERS[plotted.optimizer].has_momentum
    if unsteady or has_momentum:
        return found.steps > 3 * max(run.steps, _SWINGING if has_momentum else 0)
    return found.steps > run.steps / 2


def _observation(plotted: PlottedRun, notation: Notation) -> Verdict:
    run, rule, rate = plotted.run, OPTIMIZERS[plotted.optimizer], notation.rate
    where, unsteady = symptoms.shortfall(run), symptoms.unsteadiness(plotted)
    sentence, off = symptoms.observed(plotted, notation, where), _furthest_off(plotted, notation)
    if unsteady == "alpha" or (run.cost(run.steps) > run.cost(0) and not unsteady):
        return Verdict(sentence, f"{off} Try a smaller {rate}.".strip(), "alpha")
    suggested = rule.suggested_alpha(run.objective, run.start, plotted.settings)
    if not unsteady and run.steps and run.alpha < suggested / 3:
        larger = f"{off} Try {rate} = {readable(suggested)}.".strip()
        return Verdict(f"Crawls, as {rate} is too small: {symptoms.still(run)}.", larger, "alpha")
    return Verdict(sentence, off if off or unsteady else reasons.why_shape(plotted, notation))


def _slowness(plotted: PlottedRun, found: Diagnosis, notation: Notation) -> Verdict:
    run, cost, cause, rate = plotted.run, plotted.scaled_cost, found.cause, notation.rate
    best, off = found.cures[0], _furthest_off(plotted, notation)
    manner = _manner(plotted, found)
    uncured = found.cures[-1].steps > max(found.shares.values())
    if uncured and (offset := reasons.uncentred(cost)):
        cause, story = None, f"{manner}, as {offset}"
        reason = "With no intercept, no scaling can centre the features."
    elif cause is None:
        story, reason = "On its way, but cut short", off
    elif cause != "alpha" and found.exact and found.steps <= _FEW_STEPS:
        story, reason = "On its way, but cut short", off or reasons.why_shape(plotted, notation)
    elif cause == "alpha":
        story, reason = _wrong_alpha(plotted, best.alpha, rate)
        if found.exact:
            reason = (
                f"At {rate} = {readable(best.alpha)} it needs {symptoms.steps_left(best.steps)}."
            )
        reason = f"{off} {reason}".strip()
    else:
        story = {
            "intercept": f"{manner}, as {notation.intercept} is slow to follow",
            "ranges": f"{manner}, as the ranges are unequal",
            "correlation": f"{manner}, as the features are correlated",
        }[cause]
        if cause == "intercept" and reasons.intercept_limits_alpha(cost):
            story = f"{manner}, as {notation.intercept} keeps {rate} small"
        cure = reasons.cure_for(plotted, found, notation)
        if found.shares["alpha"] > reasons.WORTH_A_WORD:
            if run.alpha > best.alpha and found.exact:
                cure = f"{rate} is too near the limit as well."
            elif _is_timid(plotted):
                cure = f"{rate} is too small as well."
        reason = f"{off or reasons.why_slow(plotted, cause, notation)} {cure}"

    needs = (
        f"needs {symptoms.steps_left(found.steps)}" if found.exact else _estimate(plotted, found)
    )
    if not run.steps:
        story = f"No steps yet, at J = {readable(run.cost(0))}"
    elif run.stopped_by_test:
        story = f"Stopped by the test {symptoms.shortfall(run)}"
    elif isinstance(run, Descent) and run.factors[0] <= -1:
        return Verdict(f"Bounces for ever: {rate} is exactly at the limit.", reason, cause)
    return Verdict(f"{story}: {needs}.", reason, cause)


def _manner(plotted: PlottedRun, found: Diagnosis) -> str:
    """What a slow run looks like."""
    steps, swing = plotted.run.steps, symptoms.swing(plotted)
    stalled = steps > 30 and found.steps > 100 * steps and symptoms.stands_still(plotted)
    if not swing:
        return "Stalls" if stalled else "Creeps" if plotted.optimizer == "gd" else "Slow"
    if swing is symptoms.Swing.ZIGZAG and not stalled and found.cause != "intercept":
        return swing.value
    return f"{swing}, then {'stalls' if stalled else 'creeps'}"


def _wrong_alpha(plotted: PlottedRun, best: float, rate: str) -> tuple[str, str]:
    """What is seen, and the cure."""
    if plotted.settings.decay:
        return f"Slows down, as {rate} decays", f"Try less decay, or a larger {rate}."
    if plotted.optimizer == "gd" and plotted.run.alpha > best:
        manner = symptoms.swing(plotted) or "Wobbles"
        return f"{manner}, as {rate} is near the limit", f"Try a smaller {rate}."
    if _is_timid(plotted):
        return f"Crawls, as {rate} is too small", f"Try a larger {rate}."
    return f"On its way, at a cautious {rate}", f"Try a larger {rate}."


def _is_timid(plotted: PlottedRun) -> bool:
    run, rule = plotted.run, OPTIMIZERS[plotted.optimizer]
    return run.alpha < rule.suggested_alpha(run.objective, run.start, plotted.settings) / 2


def _estimate(plotted: PlottedRun, found: Diagnosis) -> str:
    """A count from the Hessian at the minimum where that can be trusted, or else how far off."""
    if (
        plotted.optimizer == "gd"
        and not plotted.settings.decay
        and found.steps > plotted.run.steps * 1.5
    ):
        return f"needs about {symptoms.steps_left(float(f'{found.steps:.1g}'))}"
    return symptoms.still(plotted.run)


def _furthest_off(plotted: PlottedRun, notation: Notation) -> str:
    """Where the run seems to have arrived and has not, names the parameter that is furthest off."""
    cost = plotted.scaled_cost
    objective, theta = cost.objective, plotted.drawn_thetas[-1]
    settled = plotted.drawn_costs[-1] - objective.lowest <= objective.allowed_excess
    if cost.error_scale is None or not (settled or _ends_on_star(plotted)):
        return ""
    errors = np.abs((theta - objective.minimum) @ cost.error_scale)
    hidden = cost.scaling.intercept and 0 not in plotted.plane.axes
    first = int(hidden and errors[1:].max() > 1)  # rather name one that is seen in the plot
    index = first + int(errors[first:].argmax())
    mine, best = (
        float(cost.scaling.to_original(each)[index]) for each in (theta, objective.minimum)
    )
    if errors[index] <= 1:
        return "It looks close, but J is not yet within 0.1% of its lowest."
    off = "still moving"
    if abs(mine - best) < 10 * abs(best) and not cost.is_trough:
        off = f"still {readable(100 * abs(mine / best - 1), 2)}% off"
    seems = "J looks settled" if settled else "It looks close"
    return f"{seems}, but {cost.symbol(index, notation)} is {off}."


def _ends_on_star(plotted: PlottedRun) -> bool:
    plane, home = plotted.plane, plotted.home
    if plane.held:
        return False
    apart = np.abs(plotted.drawn_points[-1] - plotted.scaled_cost.objective.minimum[plane.axes])
    return bool((apart * home.stretch[: len(apart)]).max() < _ON_THE_STAR * home.size.max())
