"""Each verdict's claim, checked on random tables and settings by running what it implies."""

import re

import numpy as np
import pytest
from msgspec.structs import replace

from explorer.scene import edits
from explorer.scene.resolve.cures import diagnosis
from explorer.scene.resolve.pipeline import resolve
from explorer.text.notation import NOTATIONS
from explorer.wording.verdict import verdict
from tests.wording.random_scenes import has_arrived, longer, random_scene

OTHERS = ("sgd", "minibatch", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "newton")
FAMILIES = {
    "least squares": {"penalties": ("none", "none", "ridge")},
    "lasso": {"penalties": ("lasso",)},
    "logistic": {"kind": "logistic", "penalties": ("none", "ridge")},
    "other optimizers": {"optimizers": OTHERS},
}


def main_run(scene):
    return resolve(scene).main_runs[0]


def judged(family, count):
    for seed in range(count):
        scene = random_scene(seed, **FAMILIES[family])
        yield scene, main_run(scene), verdict(main_run(scene), NOTATIONS["theta"])


def at_alpha(scene, alpha):
    return edits.with_alpha(scene, scene.amount, float(alpha))


def cured(scene, cause):
    """The scene with this cause and those before it cured, at its suggested α."""
    scene = replace(scene, alphas=())
    if cause != "alpha":
        scene = edits.with_intercept_solved(scene, True)
    method = {"ranges": "zscore", "correlation": "whiten"}.get(cause)
    return edits.with_method(scene, method) if method else scene


def fewest_steps(scene):
    shares = np.append(np.linspace(0.5, 0.98, 25), [0.99, 0.995, 0.999])
    runs = (main_run(at_alpha(scene, main_run(scene).alpha_limit * share)).run for share in shares)
    return max(min(run.steps_needed if run.steps_needed is not None else 1e18 for run in runs), 1)


@pytest.mark.parametrize("family", FAMILIES)
def test_status_and_sentence_agree_with_the_run(family):
    seen = set()
    for scene, plotted, said in judged(family, 80):
        run, needed = plotted.run, plotted.run.steps_needed
        seen.add(plotted.status)
        assert ("onverge" in said.sentence) == (plotted.status == "converged"), said
        assert said.cause is None or plotted.status == "unfinished"
        if plotted.status == "converged":
            further = main_run(longer(scene, max(run.steps, needed + 60))).run
            steps = np.linspace(needed, further.steps, 30).astype(int)
            assert all(has_arrived(plotted, step, further) for step in steps), said
            assert not needed or not has_arrived(plotted, needed - 1)
        elif plotted.status == "diverged":
            further = main_run(longer(scene, 3000)).run
            assert further.cost(further.steps) > 100 * run.cost(0), said
        elif leaves := re.search(r"leaves again at step ([\d,]+)", said.sentence):
            step = int(leaves[1].replace(",", ""))
            further = main_run(longer(scene, step)).run
            assert has_arrived(plotted, step - 1, further) and not has_arrived(
                plotted, step, further
            )
        else:
            assert not has_arrived(plotted, run.steps), said
    assert seen >= {"converged", "unfinished"}


@pytest.mark.parametrize("family", ["least squares", "lasso", "logistic"])
def test_a_run_needs_the_steps_that_are_stated(family):
    checked = 0
    for scene, plotted, said in judged(family, 80):
        found = re.search(r"needs (about )?([\d,]+) steps", said.sentence)
        stated = int(found[2].replace(",", "")) if found else 0
        if stated and not found[1] and stated <= 10**6:
            further = main_run(longer(scene, stated)).run
            assert has_arrived(plotted, stated, further) and further.converged
            assert not has_arrived(plotted, stated - 1, further)
            checked += 1
        elif stated and stated <= 1000:
            assert stated / 2 <= main_run(longer(scene, 2 * stated)).run.steps_needed
            checked += 1
    assert checked > 10


def test_the_cause_is_the_cure_that_cuts_the_steps_most():
    causes = set()
    for scene, plotted, said in judged("least squares", 70):
        if said.cause is None or len(scene.data.features) == 1:
            continue
        steps, shares = [plotted.run.steps_needed or 1e18], {}
        for cause in ("alpha", "intercept", "ranges", "correlation"):
            steps.append(fewest_steps(cured(scene, cause)))
            shares[cause] = steps[-2] / steps[-1]
        assert shares[said.cause] >= max(shares.values()) / 1.3, (said, shares)
        causes.add(said.cause)
    assert len(causes) == 4


def test_each_cure_leaves_the_steps_that_it_promises():
    for scene, plotted, _ in judged("least squares", 40):
        for cure in diagnosis(plotted).cures if len(scene.data.features) > 1 else ():
            run = main_run(at_alpha(cured(scene, cure.cause), cure.alpha)).run
            assert run.steps_needed == cure.steps


@pytest.mark.parametrize("family", ["lasso", "logistic", "other optimizers"])
def test_the_cure_that_is_named_helps_where_there_is_no_formula(family):
    def left(scene):
        run = main_run(longer(scene, 200)).run
        excess = (
            run.costs(np.arange(190, 201)).mean() - run.objective.lowest
        ) / run.objective.lowest
        return (run.steps_needed if run.converged else np.inf), excess

    checked = 0
    for scene, plotted, said in judged(family, 60):
        if said.cause == "alpha":
            smaller = "smaller" in said.reason
            tried = [
                at_alpha(scene, plotted.run.alpha * k ** (-1 if smaller else 1))
                for k in (1.5, 4, 20)
            ]
            assert min(map(left, tried)) < left(scene), said
        elif said.cause:
            one_feature = len(scene.data.features) == 1  # θ₀ is an axis, and z-scores cure it
            cure = cured(scene, "ranges" if one_feature else said.cause)
            assert left(cure) < left(scene), said
        checked += bool(said.cause)
    assert checked > 10
