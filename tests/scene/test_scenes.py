"""What resolve() makes of scenes: rates, the morph, verdicts, framing and models."""

from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.linear_model import LinearRegression

from explorer.scene import edits
from explorer.scene.resolve.learning_rates import alpha_at
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.sources import sample_scene, samples
from explorer.text.notation import NOTATIONS
from explorer.wording.verdict import settings_line
from tests.figures.painting import scene_of

THETA = NOTATIONS["theta"]


def main_run(options):
    return resolve(scene_of(options)).main_runs[-1]


def morph(scene):
    return [resolve(replace(scene, amount=t)).main_runs[0] for t in np.linspace(0, 1, 21).tolist()]


def test_the_opening_morph_counts_shape_and_steps_down_from_the_same_model():
    plotted_runs = morph(sample_scene("houses"))
    ratios = [plotted.plane.ratio for plotted in plotted_runs]
    needed = [plotted.run.steps_needed for plotted in plotted_runs]
    assert (round(ratios[0], 1), round(ratios[-1], 1)) == (7.4, 1.0)
    assert ratios == sorted(ratios, reverse=True)
    assert needed[0] > 1000 and needed[-1] < 20
    assert all(later <= earlier for earlier, later in pairwise(needed))
    np.testing.assert_allclose(
        [plotted.run.cost(0) for plotted in plotted_runs], plotted_runs[0].run.cost(0)
    )


def test_a_thinner_bowl_always_looks_thinner():
    plotted_runs = sorted(
        morph(sample_scene("houses-ft2")), key=lambda plotted: plotted.plane.ratio
    )
    shown = [np.linalg.cond(plotted.plane.root / plotted.home.stretch) for plotted in plotted_runs]
    assert all(thinner > rounder for rounder, thinner in pairwise(shown))
    assert plotted_runs[-1].plane.ratio > 700 and shown[-1] < 16
    assert not any(plotted.home.stretched for plotted in plotted_runs if plotted.plane.ratio < 10)


def test_each_scaling_and_optimizer_keeps_its_own_rate():
    scene = edits.with_alpha(edits.with_alpha(sample_scene("houses"), 0.0, 0.004), 1.0, 0.7)
    scene = edits.with_alpha(scene, 0.5, 0.02)
    assert [alpha_at(scene, amount) for amount in (0.0, 0.5, 1.0)] == [0.004, 0.02, 0.7]
    assert alpha_at(edits.with_method(scene, "range"), 1.0) != 0.7
    assert alpha_at(edits.with_optimizer(scene, "adam"), 0.0) != 0.004
    assert alpha_at(edits.with_same_alpha(scene, True), 1.0) == 0.004


def test_a_limit_that_is_only_local_is_never_stated_as_a_fact():
    assert "diverges above 2" in settings_line(main_run("--scaling zscore"), THETA)
    for options in ("--sample penguin-sex", "--function x^4+x^2+y^2"):
        line = settings_line(main_run(options), THETA)
        assert "local" in line and "diverges" not in line


@pytest.mark.parametrize("name", list(samples()))
def test_every_sample_is_slow_raw_and_quick_scaled(name):
    raw, scaled = resolve(edits.with_compare(sample_scene(name), True)).main_runs
    assert (raw.status, scaled.status) == ("unfinished", "converged")


def test_generated_ranges_stretch_and_correlation_survives_scaling():
    assert main_run("--generate ratio=12").plane.ratio == pytest.approx(12)
    assert main_run("--generate ratio=12 --scaling zscore").plane.ratio == pytest.approx(1)
    tilted = main_run("--generate ratio=12 correlation=0.8 --scaling zscore")
    assert tilted.plane.ratio == pytest.approx(3)


def test_training_and_scaling_never_see_the_held_out_rows():
    result = resolve(scene_of("--moons 15 --hold-out 0.5 --scaling zscore --iterations 5000"))
    training, held, cost = (
        result.problem.training,
        result.problem.held_out,
        result.main_runs[0].scaled_cost,
    )
    assert sorted([*training.places, *held.places]) == list(range(60))
    np.testing.assert_allclose(cost.scaling.shift, training.x.mean(axis=0))
    errors = LinearRegression().fit(training.x, training.y).predict(held.x) - held.y
    assert result.held_out[0].run.cost(5000) == pytest.approx((errors**2).mean() / 2)
    assert result.held_out[0].run.cost(5000) > 2 * result.main_runs[0].run.cost(5000)


def test_lasso_sets_the_moons_weight_to_exactly_zero():
    plotted = main_run("--moons 1 --scaling zscore --lasso 300")
    assert plotted.run.theta(60)[3] == 0 == plotted.scaled_cost.objective.minimum[3]
    assert plotted.run.theta(60)[1:3].all()
    assert main_run("--moons 1 --scaling zscore").run.theta(60)[3] != 0


def test_a_ghost_shows_the_same_models_under_another_scaling():
    pinned = edits.with_pin_flipped(sample_scene("houses"))
    result = resolve(replace(pinned, amount=1.0))
    (pinned,), raw = result.companions[0], resolve(sample_scene("houses")).main_runs[0]
    np.testing.assert_allclose(
        pinned.scaled_cost.objective.value(pinned.drawn_thetas), raw.drawn_costs
    )


def test_several_rates_do_what_their_labels_say():
    diverging, oscillating, good, small = resolve(
        scene_of("--several-rates --scaling zscore --alpha 0.1")
    ).companions[0]
    assert small.run.steps_needed > 5 * good.run.steps_needed
    assert oscillating.run.factors[0] < 0 and not oscillating.run.diverged
    assert diverging.run.diverged


def test_looking_never_changes_a_run():
    scene = scene_of("--optimizer adam")
    dragged = edits.with_start_at(scene, resolve(scene).main_runs[0], np.array([13.0, 20.0]))
    alpha = alpha_at(dragged, 0.0)
    assert alpha == alpha_at(scene, 0.0) != alpha_at(edits.with_start(scene, dragged.start), 0.0)
    looks = edits.fitted_to_all, edits.fitted_to_paths, lambda s: edits.with_axes(s, (0, 2))
    for look in looks:
        assert look(dragged).same_run(dragged) and alpha_at(look(dragged), 0.0) == alpha


def test_side_by_side_ends_when_there_is_no_scaling_to_compare():
    assert len(resolve(edits.with_scaling_flipped(scene_of("--compare"))).main_runs) == 1
