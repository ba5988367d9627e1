"""Whether an update rule reproduces someone's recorded steps, allowing for their rounding."""

from collections.abc import Callable, Iterator
from copy import copy
from itertools import islice

import numpy as np

from explorer import progress
from explorer.maths.arrays import Floats, Steps

Rule = Callable[[Floats, float], Floats]  # from θ and α to the next θ
_SUMMING = 1e-9  # the share by which two right programs may differ, from the order of their sums
_SINGLE = 2e-5  # the same, in single precision
_LONGEST_FIT = 20_000  # steps


def rounding(values: Floats) -> Floats:
    """How far each value (k, n) may lie from the one that was computed before it was printed.

    A column was printed to so many decimals, or to so many digits; the coarser is assumed.
    """
    sample = values[:: len(values) // 200 + 1]
    written = np.char.partition(np.vectorize(np.format_float_scientific)(np.abs(sample)), "e")
    digits = np.char.str_len(written[..., 0]) - 1
    decimals = np.where(sample == 0, 0, digits - 1 - written[..., 2].astype(int))
    # One that never moves shows nothing of its precision, so it takes that of the others.
    still = np.ptp(values, axis=0) == 0
    digits, decimals = (
        np.where(still, each.max(), each.max(axis=0)) for each in (digits, decimals)
    )
    magnitudes = np.floor(np.log10(np.abs(values).clip(1e-300)))
    last_digit = np.maximum(10.0 ** -decimals.clip(0), 10.0 ** (magnitudes + 1 - digits))
    # print(theta) gives each row eight decimals, unless that row needs an exponent.
    by_numpy = (magnitudes >= -4) & (values.round(8) == values)
    return 0.51 * np.where(by_numpy, last_digit.clip(1e-8), last_digit)


class Recording:
    """θ (k, n) at some steps (k,), of which the first is 0."""

    def __init__(self, steps: Steps, thetas: Floats) -> None:
        self.steps, self.thetas = steps, thetas
        with np.errstate(over="ignore"):
            single = (thetas.astype(np.float32) == thetas).all()
        printed = rounding(thetas)
        # Seven or eight digits are all that single precision prints.
        single |= (printed > 1e-9 * np.abs(thetas)).all()
        noise = _SINGLE if single else _SUMMING
        sizes = np.maximum.accumulate(np.abs(thetas), axis=0)
        # A parameter that should be 0 holds nothing but the rounding of the others.
        self.slack = printed + noise * (sizes + 0.01 * sizes.max(axis=1, keepdims=True))
        whole = (thetas[0] == thetas[0].round()).all()  # a start such as 0 or 1 is exact
        # Traced back to the start, or a run that explodes would excuse any difference.
        shrunk = sizes[1].max() / (sizes[2].max() or 1) if len(thetas) > 2 else 0
        self._doubt = noise * np.abs(thetas[1]) * 1e-3 * shrunk if whole else self.slack[0]

    def at_steps(self, steps: Steps) -> "Recording":
        other = copy(self)
        other.steps = steps
        return other

    def first_difference(self, rule: Rule, alpha: float) -> int | None:
        """The first row that the rule does not reach from the same start; None if there is none."""
        start, nudged = self.thetas[0], None
        for row, theta in enumerate(self.replay(rule, alpha, start), 1):
            off = np.abs(theta - self.thetas[row])
            if (off <= self.slack[row]).all():
                continue
            # What the start's own rounding has grown to is only worked out once it matters.
            nudged = nudged or [
                enumerate(self.replay(rule, alpha, start + nudge), 1)
                for nudge in np.diag(self._doubt)
            ]
            others = [next(other for at, other in each if at == row) for each in nudged]
            with np.errstate(invalid="ignore"):
                grown = np.abs(np.array(others) - theta).sum(axis=0)
                if not (off <= self.slack[row] + grown).all():
                    return row
        return None

    def growth(self) -> float:
        """The factor by which each step is longer than the one before, at the end."""
        before, last = np.abs(np.diff(self.thetas[-3:], axis=0)).max(axis=1)
        return float((last / before) ** (1 / np.diff(self.steps)[-1])) if before else 0.0

    def fitted_alpha(self, rule: Rule, near: float = 0.0) -> float | None:
        """The roundest α at which the rule reproduces every row, if there is one."""
        alpha: float | None = near
        for rows in (1, 3, 30):
            rows = min(rows, int(self.steps.searchsorted(_LONGEST_FIT)) - 1)
            alpha = self._refined(rule, alpha, rows) if rows and alpha is not None else None
        if alpha is None or not alpha > 0:
            return None
        rounded = dict.fromkeys(float(f"{alpha:.{digits}g}") for digits in range(1, 13))
        return next((a for a in rounded if self.first_difference(rule, a) is None), None)

    def replay(self, rule: Rule, alpha: float, theta: Floats) -> Iterator[Floats]:
        """θ at each recorded step after the first."""
        for first, last in zip(self.steps[:-1], self.steps[1:], strict=True):
            for step in range(first, last):
                with np.errstate(all="ignore"):
                    theta = rule(theta, alpha)
                if step % 64 == 63:
                    progress.report(step / self.steps[-1])
            yield theta

    def _refined(self, rule: Rule, alpha: float, rows: int) -> float | None:
        """By Gauss and Newton's method on the first rows; None if they are far from any fit."""

        def misses(rate: float) -> Floats:
            reached = np.array([*islice(self.replay(rule, rate, self.thetas[0]), rows)])
            allowed = self.slack[1 : rows + 1] + self._doubt
            return ((reached - self.thetas[1 : rows + 1]) / allowed).ravel()

        with np.errstate(all="ignore"):
            if not alpha:  # as if all the steps were equal
                unit = (rule(self.thetas[0], 1e-9) - self.thetas[0]) * 1e9
                alpha = float(np.abs(self.thetas[1] - self.thetas[0]).max() / np.abs(unit).max())
                alpha /= int(self.steps[1])
            distance = np.inf
            for _ in range(20):
                missed = misses(alpha)
                before, distance = distance, float(np.linalg.norm(missed))
                if not abs(distance - before) > 1e-3 * distance:  # it comes no closer
                    break
                slope = (misses(alpha * (1 + 1e-7)) - missed) / (alpha * 1e-7)
                change = float(-(slope @ missed) / (slope @ slope))
                if not abs(change) > 1e-10 * abs(alpha):
                    break
                alpha = min(max(alpha + change, alpha / 3), alpha * 3)
        return alpha if np.isfinite(alpha) and np.abs(missed).max() < 1000 else None
