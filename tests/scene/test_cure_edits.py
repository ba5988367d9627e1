"""A cure that is applied needs the steps that it promised."""

import numpy as np
import pytest
from msgspec.structs import replace

from explorer.scene.cure_edits import with_cause_cured
from explorer.scene.resolve.cures import diagnosis
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.side_views.features import numbers, offer_for, why_not
from tests.figures.painting import scene_of

ONE_FEATURE = "--features 1"


@pytest.mark.parametrize("amount", [0.0, 0.3, 1.0])
@pytest.mark.parametrize(
    "options",
    [
        "",
        "--solve-intercept",
        "--no-intercept",
        "--ridge 30 --scaling max",
        "--scaling whiten",
        "--degree 2 --alpha 5",
        "--start 100 -20 30 --compare",
        "--optimizer momentum",
        ONE_FEATURE,
        f"{ONE_FEATURE} --ridge 30",
    ],
)
def test_the_cured_run_needs_the_promised_steps(options, amount):
    scene = replace(scene_of(options), amount=amount)
    offer = offer_for(resolve(scene).main_runs[0])
    assert offer.cures
    for cause, cure in offer.cures.items():
        cured = resolve(with_cause_cured(scene, cause)).main_runs[-1 if cure.method else 0]
        assert (cured.run.alpha, cured.run.steps_needed) == (cure.alpha, cure.steps)


def test_no_cure_makes_log_loss_bounce(tmp_path):
    a, b, noise = np.random.default_rng(3).normal(size=(3, 100))
    rows = np.column_stack([600 + 80 * a, 0.3 + 0.1 * b, a - b + noise > 0])
    np.savetxt(tmp_path / "loans.csv", rows, delimiter=",")
    scene = scene_of(f'"{(tmp_path / "loans.csv").as_posix()}" --model logistic')
    *slow, scaled, _ = (
        resolve(with_cause_cured(scene, cause)).main_runs[0].run
        for cause in offer_for(resolve(scene).main_runs[0]).cures
    )
    assert len(slow) == 2 and scaled.converged
    for run in slow:
        assert (np.diff(run.costs(np.arange(run.steps + 1))) < 1e-12).all()


def test_only_what_can_be_applied_is_offered():
    def offered(options):
        return list(offer_for(resolve(scene_of(options)).main_runs[0]).cures)

    assert offered("") == ["alpha", "intercept", "ranges", "correlation"]
    assert offered(ONE_FEATURE) == ["alpha", "ranges"]
    assert offered("--solve-intercept --scaling zscore") == ["alpha", "correlation"]
    assert offered("--solve-intercept --scaling whiten") == ["alpha"]


def test_the_cause_of_divergence_is_the_rate():
    assert offer_for(resolve(scene_of("--degree 4 --alpha 1")).main_runs[0]).cause == "alpha"


def test_one_parameter_has_no_ellipse():
    scene = scene_of(ONE_FEATURE)
    assert why_not(scene) is None
    assert "two parameters" in why_not(replace(scene, model=replace(scene.model, intercept=False)))


def test_the_printed_numbers_are_those_of_the_rows():
    result = resolve(scene_of("--view features --solve-intercept"))
    found, x = numbers(result), result.problem.training.x
    (ellipse,) = found["ellipses"]
    np.testing.assert_allclose(ellipse["centre"], x.mean(axis=0))
    assert ellipse["ratio"] == pytest.approx(np.linalg.cond(np.cov(x.T)) ** 0.5)
    assert found["steps_now"] == result.main_runs[0].run.steps_needed


@pytest.mark.parametrize("sample", ["auto-mpg", "houses-five", "penguins"])
def test_on_whitened_features_only_alpha_can_be_the_cause(sample):
    scene = scene_of(f"--sample {sample} --scaling whiten --solve-intercept --alpha 0.3")
    assert diagnosis(resolve(scene).main_runs[0]).cause == "alpha"
