"""The runs that share a plot with the main one: rivals, other rates, pinned and held out."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from explorer.caching import remembered
from explorer.maths.arrays import Floats, Steps
from explorer.maths.curvature import three_digits
from explorer.maths.objectives.objective import Run
from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene.checking import why_not_optimizer
from explorer.scene.resolve.learning_rates import alpha_at, alpha_limit, alphas_at, suggested_alpha
from explorer.scene.resolve.my_run import Finding, RecordedRun, finding_for
from explorer.scene.resolve.plotted_run import PlottedRun, plotted_run, run_on
from explorer.scene.resolve.scaled_cost import ScaledCost, cost_at
from explorer.scene.scene import Scene
from explorer.text.numbers import readable

PINNED, HELD_OUT, MY_RUN = -1, -2, -3  # tints


class _Borrowed(Run):
    """Another run, with its path or its cost seen differently."""

    def __init__(self, run: Run) -> None:
        self.original = run
        self.objective, self.start, self.alpha = run.objective, run.start, run.alpha
        self.steps, self.pace = run.steps, run.pace
        self.diverged, self.stopped_by_test = run.diverged, run.stopped_by_test

    def thetas(self, steps: Steps) -> Floats:
        return self.original.thetas(steps)

    def costs(self, steps: Steps) -> Floats:
        return self.original.costs(steps)

    @property
    def steps_needed(self) -> int | None:
        return self.original.steps_needed


class _Rescaled(_Borrowed):
    """The same models, in the coordinates of another scaling."""

    def __init__(self, run: Run, own: ScaledCost, shown: ScaledCost) -> None:
        super().__init__(run)
        self._own, self._shown = own, shown

    def thetas(self, steps: Steps) -> Floats:
        original = self._own.scaling.to_original(self.original.thetas(steps))
        return self._shown.scaling.from_original(original)


class _HeldOut(_Borrowed):
    def __init__(self, run: Run, cost: ScaledCost) -> None:
        super().__init__(run)
        self._scaled_cost = cost

    def costs(self, steps: Steps) -> Floats:
        return self._scaled_cost.held_out_costs(self.original.thetas(steps)).clip(max=1e300)


def companions(scene: Scene, main: PlottedRun) -> tuple[PlottedRun, ...]:
    cost, found = main.scaled_cost, []
    limits = scene.start, scene.iterations, scene.tolerance
    rivals = [name for name in OPTIMIZERS if name in scene.rivals and name != scene.optimizer]
    able = [name for name in rivals if not why_not_optimizer(scene, name)]
    for name, alpha in alphas_at(scene, cost.amount, able).items():
        run, tint = run_on(cost, name, scene.settings, alpha, *limits), list(OPTIMIZERS).index(name)
        found.append(_beside(main, run, name, OPTIMIZERS[name].label, tint, False))
    if scene.several_rates:
        for tint, (name, alpha) in reversed(list(enumerate(_several_rates(scene, cost), 1))):
            if alpha != main.run.alpha:
                run = run_on(cost, scene.optimizer, scene.settings, alpha, *limits)
                label = _rate_label(name, alpha)
                found.append(_beside(main, run, scene.optimizer, label, tint, True))
    if pinned := scene.pinned:
        model = structs.replace(scene.model, solve_intercept=pinned.solve_intercept)
        own = cost_at(structs.replace(scene, model=model), pinned.amount, pinned.method)
        settings = pinned.settings, pinned.alpha, pinned.start, pinned.iterations, pinned.tolerance
        run = _rescaled(run_on(own, pinned.optimizer, *settings), own, cost)
        label = "pinned"
        if (own.method, own.amount) != (cost.method, cost.amount):
            label += ", scaled" if own.amount else ", raw"
        if own.solves_intercept != cost.solves_intercept:
            label += ", intercept solved" if own.solves_intercept else ", intercept descends"
        found.append(_beside(main, run, pinned.optimizer, label, PINNED, False))
    if scene.my_run:
        finding = my_finding(scene)
        found.append(_own(main, finding, cost.amount == scene.amount))
    return tuple(found)


def my_finding(scene: Scene) -> Finding:
    """The user's θ is in the units of the nearer end of the morph."""
    assert scene.my_run is not None
    end = scene.nearer_end
    return finding_for(scene.my_run, cost_at(scene, end), alpha_at(scene, end))


@remembered(2)
def _own(main: PlottedRun, finding: Finding, judged_here: bool) -> PlottedRun:
    own = _beside(main, _recorded_run(main, finding), "gd", "yours", MY_RUN, False)
    return replace(own, finding=finding if judged_here else None)


def _recorded_run(main: PlottedRun, finding: Finding) -> Run:
    """If both runs blow up, the user's ends where the right one is stopped."""
    run, right, steps = RecordedRun(finding, main.scaled_cost), main.run, finding.recording.steps
    if main.cut_short or not (run.diverged and right.diverged and right.steps <= run.steps):
        return run
    alike = main.scaled_cost is finding.cost and np.allclose(right.start, run.start)
    if alike and finding.first_step is None:  # its own rows may be too far apart to draw
        return _Borrowed(right)
    run.steps = int(steps[steps.searchsorted(max(right.steps, finding.first_step or 0))])
    return run


def main_label(scene: Scene, cost: ScaledCost, alpha: float) -> str:
    """What the main run is called among its companions."""
    if scene.my_run and not scene.several_rates:
        return "correct"
    if scene.several_rates:
        names = {rate: name for name, rate in _several_rates(scene, cost)}
        return _rate_label(names.get(alpha, "chosen"), alpha)
    return OPTIMIZERS[scene.optimizer].label if set(scene.rivals) - {scene.optimizer} else ""


def _rate_label(name: str, alpha: float) -> str:
    return f"{name} ({readable(alpha)})"


@remembered(2)
def held_out_run(main: PlottedRun) -> PlottedRun:
    return replace(main, run=_HeldOut(main.run, main.scaled_cost), label="held out", tint=HELD_OUT)


def _several_rates(scene: Scene, cost: ScaledCost) -> list[tuple[str, float]]:
    """Where the limit is exact, so are the names; elsewhere they scale the suggested α."""
    good = suggested_alpha(scene, cost, scene.optimizer)
    limit = alpha_limit(scene, cost, scene.optimizer)
    if limit and cost.quadratic and scene.optimizer == "gd" and not scene.settings.decay:
        good = good if good < 0.75 * limit else limit / 2  # the largest that never overshoots
        rates = {"too small": good / 12, "good": good, "oscillating": limit * 0.97}
        rates["too large"] = limit * 1.1
    else:
        rates = {
            "a tenth": good / 10,
            "a third": good / 3,
            "threefold": good * 3,
            "tenfold": good * 10,
        }
    return [(name, three_digits(rate)) for name, rate in rates.items()]


@remembered(2)
def _rescaled(run: Run, own: ScaledCost, shown: ScaledCost) -> Run:
    return run if own is shown else _Rescaled(run, own, shown)


def _beside(
    main: PlottedRun, run: Run, optimizer: str, label: str, tint: int, has_rate: bool
) -> PlottedRun:
    """The same object while only the main run changes, so that its picture is kept too."""
    how = run, optimizer, main.settings, main.start, None
    told = label, has_rate, main.cut_short, tint
    return plotted_run(main.scaled_cost, main.plane, main.home, *how, *told)
