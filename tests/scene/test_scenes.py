"""What resolve() makes of scenes: rates, the morph, verdicts, framing and models."""

from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.linear_model import LinearRegression

from explorer.errors import InputError
from explorer.figures import pace
from explorer.scene import edits
from explorer.scene.resolve.learning_rates import alpha_at
from explorer.scene.resolve.result import resolve
from explorer.scene.sources import sample_scene, samples
from explorer.text.notation import NOTATIONS
from explorer.text.numbers import parse_count, parse_number, parse_quantity, readable
from explorer.wording.verdict import settings_line, verdict
from tests.figures.painting import scene_of

THETA = NOTATIONS["theta"]


def trace_of(options):
    return resolve(scene_of(options)).traces[-1]


def morph(scene):
    return [resolve(replace(scene, amount=t)).traces[0] for t in np.linspace(0, 1, 21).tolist()]


def test_the_opening_morph_counts_shape_and_steps_down_from_the_same_model():
    traces = morph(sample_scene())
    ratios = [trace.plane.ratio for trace in traces]
    needed = [trace.run.steps_needed for trace in traces]
    assert (round(ratios[0], 1), round(ratios[-1], 1)) == (7.4, 1.0)
    assert ratios == sorted(ratios, reverse=True)
    assert needed[0] > 1000 and needed[-1] < 20
    assert all(later <= earlier for earlier, later in pairwise(needed))
    np.testing.assert_allclose([trace.run.cost(0) for trace in traces], traces[0].run.cost(0))


def test_a_thinner_bowl_always_looks_thinner():
    traces = sorted(morph(sample_scene("houses-ft2")), key=lambda trace: trace.plane.ratio)
    shown = [np.linalg.cond(trace.plane.root / trace.frame.stretch) for trace in traces]
    assert all(thinner > rounder for rounder, thinner in pairwise(shown))
    assert traces[-1].plane.ratio > 700 and shown[-1] < 32
    assert not any(trace.frame.stretched for trace in traces if trace.plane.ratio < 22)


def test_each_scaling_and_optimizer_keeps_its_own_rate():
    scene = edits.with_alpha(edits.with_alpha(sample_scene(), 0.0, 0.004), 1.0, 0.7)
    scene = edits.with_alpha(scene, 0.5, 0.02)
    assert [alpha_at(scene, amount) for amount in (0.0, 0.5, 1.0)] == [0.004, 0.02, 0.7]
    assert alpha_at(edits.with_method(scene, "range"), 1.0) != 0.7
    assert alpha_at(edits.with_optimizer(scene, "adam"), 0.0) != 0.004
    assert alpha_at(edits.with_same_alpha(scene, True), 1.0) == 0.004


@pytest.mark.parametrize(
    ("options", "words", "status"),
    [
        ("", "Zigzags across a narrow valley: needs 2,306 steps", "unfinished"),
        ("--scaling zscore", "Straight down a round bowl: converges in 17 steps", "converged"),
        ("--scaling zscore --alpha 0.001", "α is too small", "unfinished"),
        ("--scaling zscore --alpha 1.99", "α is near the limit", "unfinished"),
        ("--alpha 0.02 --iterations 1", "Diverges", "diverged"),
        ("--alpha 50", "towards NaN, as α is too large: stopped at step 8", "diverged"),
        ("--function (x-3)^2+(y+20)^2", "lowest point in view", "converged"),
        ("--degree 3 --scaling zscore", "not shown", "unfinished"),
        ("--function x^2+y^2 --alpha 1", "Bounces", "unfinished"),
        ("--function x^2+y^2 --alpha 1.5 --iterations 1", "Overshoots", "unfinished"),
        ("--optimizer adam --iterations 0", "No steps yet", "unfinished"),
        ("--function (x-1000)^2+y^2 --alpha 0.1 --iterations 1000", "and settles", "unfinished"),
        ("--sample houses-five --scaling zscore --axes 0 1", "Converges in", "converged"),
        ("--sample houses-ft2", "Stalls", "unfinished"),
        ("--sample houses-ft2 --tolerance 1", "Stopped by the test", "unfinished"),
        ("--sample auto-mpg --scaling zscore", "correlated (r\u00a0=\u00a00.86)", "converged"),
        ("--sample auto-mpg --scaling whiten", "round bowl", "converged"),
        ("--sample penguin-sex --scaling zscore", "Converges in", "converged"),
        ("--optimizer momentum --alpha 0.03 --iterations 2", "Diverges", "diverged"),
        ("--scaling zscore --optimizer sgd --iterations 300", "each batch", "unfinished"),
        ("--function x^2-y^2 --start 1 0 --iterations 200", "saddle", "unfinished"),
        ("--function (x^2-1)^2+0.3x+y^2 --start 1.5 1 --iterations 400", "local min", "unfinished"),
        ("--function x^2+y^2 --start 1 1", "lowest point in view", "converged"),
        ("--function sqrt(x)+y^2 --start 1 1 --alpha 0.4", "undefined", "unfinished"),
    ],
)
def test_the_verdict_gives_the_reason(options, words, status):
    trace = trace_of(options)
    assert words in verdict(trace, THETA)
    assert trace.status == status


def test_scaling_is_offered_as_the_remedy_only_where_it_is_one():
    for alpha, safe in ((1.0, True), (1.1, False)):
        options = f"--sample auto-mpg --alpha {alpha}"
        assert ("is safe" in settings_line(trace_of(options), THETA)) == safe
        assert trace_of(options + " --scaling zscore").run.diverged != safe


def test_a_limit_that_is_only_local_is_never_stated_as_a_fact():
    assert "diverges above 2" in settings_line(trace_of("--scaling zscore"), THETA)
    for options in ("--sample penguin-sex", "--function x^4+x^2+y^2"):
        line = settings_line(trace_of(options), THETA)
        assert "local" in line and "diverges" not in line


@pytest.mark.parametrize("name", list(samples()))
def test_every_sample_is_slow_raw_and_quick_scaled(name):
    raw, scaled = resolve(edits.with_compare(sample_scene(name), True)).traces
    assert (raw.status, scaled.status) == ("unfinished", "converged")


def test_generated_ranges_stretch_and_correlation_survives_scaling():
    assert trace_of("--generate ratio=12").plane.ratio == pytest.approx(12)
    assert trace_of("--generate ratio=12 --scaling zscore").plane.ratio == pytest.approx(1)
    tilted = trace_of("--generate ratio=12 correlation=0.8 --scaling zscore")
    assert tilted.plane.ratio == pytest.approx(3)


def test_training_and_scaling_never_see_the_held_out_rows():
    result = resolve(scene_of("--moons 15 --hold-out 0.5 --scaling zscore --iterations 5000"))
    training, held, bowl = result.problem.training, result.problem.held_out, result.traces[0].bowl
    assert sorted([*training.places, *held.places]) == list(range(60))
    np.testing.assert_allclose(bowl.scaling.shift, training.x.mean(axis=0))
    errors = LinearRegression().fit(training.x, training.y).predict(held.x) - held.y
    assert result.held_out[0].run.cost(5000) == pytest.approx((errors**2).mean() / 2)
    assert result.held_out[0].run.cost(5000) > 2 * result.traces[0].run.cost(5000)


def test_lasso_sets_the_moons_weight_to_exactly_zero():
    trace = trace_of("--moons 1 --scaling zscore --lasso 300")
    assert trace.run.theta(60)[3] == 0 == trace.bowl.objective.minimum[3]
    assert trace.run.theta(60)[1:3].all()
    assert trace_of("--moons 1 --scaling zscore").run.theta(60)[3] != 0


def test_a_ghost_shows_the_same_models_under_another_scaling():
    pinned = edits.with_pin_flipped(sample_scene())
    result = resolve(replace(pinned, amount=1.0))
    (ghost,), raw = result.companions[0], resolve(sample_scene()).traces[0]
    np.testing.assert_allclose(ghost.bowl.objective.value(ghost.drawn_thetas), raw.drawn_costs)


def test_several_rates_do_what_their_labels_say():
    diverging, oscillating, good, small = resolve(
        scene_of("--several-rates --scaling zscore --alpha 0.1")
    ).companions[0]
    assert small.run.steps_needed > 5 * good.run.steps_needed
    assert oscillating.run.factors[0] < 0 and not oscillating.run.diverged
    assert diverging.run.diverged


@pytest.mark.parametrize("steps", [1, 7, 60, 1000, 1_000_000])
def test_playback_starts_slowly_and_ends_in_seconds(steps):
    assert pace.step_at(1.0, steps) <= 4
    assert pace.duration(steps) <= 16
    assert pace.step_at(pace.duration(steps) - 0.01, steps) >= 0.98 * steps - 1
    assert all(pace.step_at(pace.time_of(k, steps), steps) == k for k in (0, steps // 2))


@pytest.mark.parametrize(
    ("value", "text"),
    [(340412.66, "340,413"), (4.33e-7, "4.33×10⁻⁷"), (-0.5, "−0.5"), (2e9, "2×10⁹"), (-0.0, "0")],
)
def test_numbers_are_readable(value, text):
    assert readable(value) == text


def test_typed_numbers():
    assert [parse_quantity("1,650", "x", like) for like in (2238, 3)] == [1650, 1.65]
    for text in ("0.03", "0,03", " 3e-2 ", "3×10⁻²", ".03"):
        assert parse_number(text, "α") == 0.03
    for text in ("1500", "1,500", "1.500", "1 500", "15e2"):
        assert parse_count(text, "n") == 1500
    for parse, text in ((parse_number, "nan"), (parse_count, "1.5"), (parse_quantity, "1,650")):
        with pytest.raises(InputError, match=text):
            parse(text, "It")


def test_swinging_through_the_minimum_is_not_arriving():
    settled = trace_of("--scaling zscore --optimizer momentum --iterations 400").run
    close = settled.costs(np.arange(400)) <= 1.001 * settled.objective.lowest
    first = int(close.argmax())
    assert first < settled.steps_needed
    passing = trace_of(f"--scaling zscore --optimizer momentum --iterations {first}")
    assert passing.run.steps_needed is None and "passing through" in verdict(passing, THETA)
