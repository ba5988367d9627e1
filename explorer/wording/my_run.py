"""Where the user's own run leaves a right one, and why."""

from math import isclose

import numpy as np

from explorer.maths.scaling import METHODS
from explorer.scene.resolve.mistakes import same_scaling
from explorer.scene.resolve.my_progress import Trouble, trouble_of
from explorer.scene.resolve.my_run import Finding
from explorer.text.notation import Notation
from explorer.text.numbers import readable, steps_text
from explorer.wording.symptoms import steps_left
from explorer.wording.verdict import Verdict

_PLAIN = ("agrees", "other_alpha", "other_scaling", "no_axis")  # each step is right for its α and x
_ABOUT_ALPHA = ("no_mean", "factor_two", "other_alpha")
_BY_SIGMA = "That is the variance. A z-score divides by its square root, σ."


def my_run_verdict(finding: Finding, notation: Notation) -> Verdict:
    steps, row = finding.recording.steps, finding.first_difference
    trouble = trouble_of(finding) if finding.kind in _PLAIN else None
    if finding.kind == "same_rows":
        sentence, reason = _same_rows(finding)
    elif row is None:
        sentence, reason = _right(finding, trouble, notation)
    elif finding.kind == "other_scaling" and not finding.cost.amount:
        sentence, reason = _scaled_unlike_plot(finding, trouble, notation)
    else:
        when = "at" if steps[row] - steps[row - 1] == 1 else "by"
        what = f"parts {when} step {steps[row]:,}"
        if trouble and trouble.remedy.zscored and finding.kind != "other_alpha":
            what = trouble.kind  # its scaling is to blame for that
        mistake, reason = _mistake(finding, trouble, notation)
        sentence = f"Your run {what}: {mistake}."
    return Verdict(sentence, " ".join([reason, *_remarks(finding, notation)]))


def _right(finding: Finding, trouble: Trouble | None, notation: Notation) -> tuple[str, str]:
    if trouble:
        sentence = f"Your code is right, but it {trouble.kind}: {_why(finding, trouble, notation)}."
        return sentence, _cure(finding, trouble, notation)
    return (
        f"Your run is right: it agrees for all {steps_text(int(finding.recording.steps[-1]))}.",
        f"It is plain descent at {notation.rate} = {readable(finding.meant_alpha, 6)}.",
    )


def _why(finding: Finding, trouble: Trouble, notation: Notation) -> str:
    if trouble.kind == "diverges":
        times = finding.alpha / finding.guess.cost.objective.alpha_limit
        excess = f"{readable(times, 2)}×" if times >= 1.1 else "just over"
        return f"{notation.rate} is {excess} the limit"
    if trouble.kind == "bounces":
        return f"{notation.rate} is too large"
    if trouble.steps is None:
        return "the valley is narrow" if trouble.remedy.zscored else f"{notation.rate} is too small"
    return f"it needs {steps_left(trouble.steps)}"


def _fares(finding: Finding, trouble: Trouble, notation: Notation) -> str:
    return f"It {trouble.kind}: {_why(finding, trouble, notation)}."


def _cure(finding: Finding, trouble: Trouble, notation: Notation) -> str:
    remedy, rate, limit = trouble.remedy, notation.rate, finding.guess.cost.objective.alpha_limit
    alpha = f"{rate} = {readable(remedy.alpha)}"
    cure = f"Z-score the features and take {alpha}" if remedy.zscored else f"Take {alpha}"
    if remedy.zscored and trouble.kind == "diverges":
        return f"{cure}, or else keep {rate} below {readable(limit)}."
    if remedy.steps is not None and remedy.steps < np.inf:
        return f"{cure}: then it needs {steps_text(int(remedy.steps))}."
    return f"{cure}."


def _same_rows(finding: Finding) -> tuple[str, str]:
    thetas = finding.recording.thetas
    which = "row" if (thetas[0] == thetas[1]).all() else "later row"
    advice = "If your code changes θ in place, record theta.copy() at each step."
    if not (thetas % 1).any():
        advice = "Check that θ holds floats, not integers, and that each new θ is stored."
    return f"Your run stands still: every {which} is the same.", advice


def _scaled_unlike_plot(
    finding: Finding, trouble: Trouble | None, notation: Notation
) -> tuple[str, str]:
    """Scaling is no mistake, so it is the plot that should change."""
    theirs = finding.guess.cost
    if theirs.method not in METHODS.values():
        return f"Your run scales by {theirs.method.formula}.", _BY_SIGMA
    also = " y too," if finding.guess.target != (0, 1) else ""
    fares = f"{_fares(finding, trouble, notation)} " if trouble and not _lacks_mean(finding) else ""
    return (
        f"Your run scales{also} by {theirs.method.formula}, but Scaling is off here.",
        f"{fares}Turn Scaling on, with {theirs.method.label}, to compare like with like.",
    )


def _mistake(finding: Finding, trouble: Trouble | None, notation: Notation) -> tuple[str, str]:
    """Its name, and what to do about it."""
    rate, rows = notation.rate, finding.cost.objective.rows
    times, fitted = finding.alpha / finding.meant_alpha, readable(finding.alpha, 6)
    if finding.kind == "no_mean":
        longer = f"Each step is {readable(times)}× too long"
        also = "" if round(times) == rows else ", and check the 2 in your cost"
        return "1/m is missing", f"{longer}. Divide the gradient by m = {rows:,}{also}."
    if finding.kind == "factor_two":
        theirs, ours, length = ("1/m", "1/2m", "twice") if times > 1 else ("1/2m", "1/m", "half")
        steps = f"Each step is {length} as long, as if {rate} were {fitted}."
        if not finding.cost.quadratic:
            return f"its gradient is {length} as large", steps
        return f"its cost has {theirs}, not {ours}", f"{steps} Both costs have the same minimum."
    if finding.kind == "other_alpha":
        advice = f"Otherwise it is plain descent. Set the {rate} that you meant, to check 1/m too."
        if trouble:
            advice = f"{_fares(finding, trouble, notation)} {_cure(finding, trouble, notation)}"
        mistake = f"its {rate} is {fitted}, not {readable(finding.meant_alpha, 6)}"
        return mistake, _if_summed(finding, notation) or advice
    if finding.kind == "unknown":
        return "no usual mistake explains it", _worked_step(finding, notation)
    if finding.kind == "other_scaling":
        return _scaling(finding, trouble, notation)
    if finding.intercept_missing:
        advice = "The weights descend rightly. If X has no column of ones, add one."
        return f"it has no {notation.intercept}", advice
    return {
        "uphill": ("the sign is wrong", f"Each step goes uphill. Subtract {rate} × the gradient."),
        "one_at_a_time": (
            "it updates one parameter at a time",
            "Work out the whole gradient before any parameter changes.",
        ),
        "intercept_stuck": (
            f"{notation.intercept} never moves",
            f"The weights descend rightly. {notation.intercept} needs its step too, with x₀ = 1.",
        ),
        "integers": (
            "θ is cut to whole numbers",
            "An array of integers drops the fractions. Start from floats, as np.zeros gives.",
        ),
        "no_axis": (
            "it scales all features together",
            "Each feature needs its own numbers: add axis=0, as in X.mean(axis=0).",
        ),
    }[finding.kind]


def _scaling(finding: Finding, trouble: Trouble | None, notation: Notation) -> tuple[str, str]:
    theirs, advice = finding.guess.cost, "It is right for that, and is drawn in this plot's units."
    if trouble and trouble.remedy.zscored and not theirs.amount:
        advice = f"Unscaled, {_why(finding, trouble, notation)}. Scale them before the loop."
    elif trouble and trouble.remedy.zscored:
        advice = _cure(finding, trouble, notation)
    elif trouble:
        advice = f"{_fares(finding, trouble, notation)} {_cure(finding, trouble, notation)}"
    elif _lacks_mean(finding):
        advice = "It is drawn in this plot's units."
    if finding.guess.target != (0, 1):
        return f"it scales y too, by {theirs.method.formula}", advice
    if not theirs.amount:
        return "its features are not scaled", advice
    if {theirs.method.divisor_symbol, finding.cost.method.divisor_symbol} == {"σ", "s"}:
        return f"its σ divides by {'m − 1' if theirs.method.divisor_symbol == 's' else 'm'}", advice
    return (
        f"it scales by {theirs.method.formula}",
        advice if theirs.method in METHODS.values() else _BY_SIGMA,
    )


def _lacks_mean(finding: Finding) -> bool:
    return isclose(finding.alpha, finding.meant_alpha * finding.cost.objective.rows)


def _if_summed(finding: Finding, notation: Notation) -> str:
    if not (meant := finding.alpha_if_summed):
        return ""
    product = f"{readable(finding.alpha, 6)} is {readable(meant)} × m"
    return f"{product}: if you meant {notation.rate} = {readable(meant)}, 1/m is missing."


def _worked_step(finding: Finding, notation: Notation) -> str:
    """The parameter that is furthest off at the first difference, worked out."""
    recording, row = finding.recording, finding.first_difference or 0
    (theta, gradient), alpha = finding.right_step(), finding.meant_alpha
    right, theirs = theta - alpha * gradient, recording.thetas[row]
    index = int((np.abs(right - theirs) / recording.slack[row]).argmax())
    values = right[index], theirs[index], theta[index], gradient[index]
    digits = next((n for n in range(4, 12) if len({readable(v, n) for v in values[:2]}) == 2), 12)
    should, yours, before, slope = (readable(value, digits) for value in values)
    slope = f"({slope})" if gradient[index] < 0 else slope
    sum_ = f"{before} − {readable(alpha, 6)} × {slope} = {should}"
    return f"{finding.cost.symbol(index, notation)} should be {sum_}; yours is {yours}."


def _remarks(finding: Finding, notation: Notation) -> list[str]:
    remarks, theirs = [], finding.guess.cost
    if finding.kind not in _PLAIN and not same_scaling(theirs, finding.cost):
        scaled = f"It scales by {theirs.method.formula}."
        remarks.append(scaled if theirs.amount else "Its features are not scaled.")
    if finding.kind not in _ABOUT_ALPHA and finding.alpha != finding.meant_alpha:
        fitted = f"Its {notation.rate} is {readable(finding.alpha, 6)}"
        if _lacks_mean(finding):
            remarks.append(f"{fitted} = {readable(finding.meant_alpha, 6)} × m: 1/m is missing.")
        else:
            remarks.append(f"{fitted}. {_if_summed(finding, notation)}".strip())
    if finding.stride > 1:
        remarks.append(f"Its rows are {finding.stride:,} steps apart.")
    if finding.intercept_last:
        remarks.append(f"Your last column is {notation.intercept}.")
    if finding.cost_factor == 0 and finding.kind not in ("unknown", "same_rows"):
        remarks.append("The J that you list is not the cost of these θ.")
    elif finding.cost_factor not in (None, 0, 1):
        remarks.append(f"Your J is {readable(finding.cost_factor or 1)}× ours.")
    if finding.cost_lost_at and not finding.cost.quadratic:  # a squared error only overflows
        remarks.append(f"Your J is not finite at step {finding.cost_lost_at:,}, as with log(0).")
    return remarks
