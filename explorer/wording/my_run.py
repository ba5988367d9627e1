"""Where the user's own run leaves a right one, and why."""

import numpy as np

from explorer.scene.resolve.my_run import Finding
from explorer.text.notation import Notation
from explorer.text.numbers import readable, steps_text
from explorer.wording.verdict import Verdict


def my_run_verdict(finding: Finding, notation: Notation) -> Verdict:
    steps, row = finding.recording.steps, finding.first_difference
    if finding.kind == "agrees" or row is None:
        sentence = f"Your run is right: it agrees for all {steps_text(int(steps[-1]))}."
        reason = f"It is plain descent at {notation.rate} = {readable(finding.meant_alpha, 6)}."
    else:
        when = "at" if steps[row] - steps[row - 1] == 1 else "by"
        mistake, reason = _mistake(finding, notation)
        sentence = f"Your run parts {when} step {steps[row]:,}: {mistake}."
    remarks = [reason, *_remarks(finding, notation)]
    return Verdict(sentence, " ".join(remarks))


def _mistake(finding: Finding, notation: Notation) -> tuple[str, str]:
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
        advice = f"Set {rate} to the one that you meant, and 1/m is checked too."
        meant = readable(finding.meant_alpha, 6)
        return f"its {rate} is {fitted}, not {meant}", f"Otherwise it is plain descent. {advice}"
    if finding.kind == "unknown":
        return "no usual mistake explains it", _worked_step(finding, notation)
    mistake, advice = {
        "uphill": ("the sign is wrong", f"Each step goes uphill. Subtract {rate} × the gradient."),
        "one_at_a_time": (
            "it updates one parameter at a time",
            "Work out the whole gradient before any parameter changes.",
        ),
        "intercept_stuck": (
            f"{notation.intercept} never moves",
            f"The weights descend rightly. {notation.intercept} needs its step too, with x₀ = 1.",
        ),
        "other_scaling": _scaling(finding),
    }[finding.kind]
    return mistake, advice if times == 1 else f"{advice} Its {rate} is {fitted}."


def _scaling(finding: Finding) -> tuple[str, str]:
    theirs, right = finding.guess.cost, "It is right for that, and is drawn in this plot's units."
    if finding.guess.target != (0, 1):
        return f"it scales y too, by {theirs.method.formula}", right
    if not theirs.amount:
        return "its features are not scaled", right
    if {theirs.method.divisor_symbol, finding.cost.method.divisor_symbol} == {"σ", "s"}:
        divisor = "m − 1" if theirs.method.divisor_symbol == "s" else "m"
        if finding.cost.amount:
            return f"its σ divides by {divisor}", right
    return f"it scales by {theirs.method.formula}", right


def _worked_step(finding: Finding, notation: Notation) -> str:
    """The parameter that is furthest off at the first difference, worked out."""
    recording, row = finding.recording, finding.first_difference or 0
    if not np.ptp(recording.thetas, axis=0).any():
        return "Every row is the same. If your code changes θ in place, record a copy at each step."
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
    remarks = []
    if finding.intercept_last:
        remarks.append(f"Your last column is {notation.intercept}.")
    if finding.cost_factor == 0 and finding.kind != "unknown":
        remarks.append("The J that you list is not the cost of these θ.")
    elif finding.cost_factor not in (None, 0, 1):
        remarks.append(f"Your J is {readable(finding.cost_factor or 1)}× ours.")
    return remarks
