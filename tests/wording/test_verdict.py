import numpy as np
import pytest
from msgspec.structs import replace

from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Dataset, Model, Scene, Source
from explorer.tables.reading import read_text
from explorer.text.notation import NOTATIONS
from explorer.wording.verdict import verdict
from tests.figures.painting import scene_of
from tests.wording.random_scenes import has_arrived


def main_run(options):
    return resolve(scene_of(options) if isinstance(options, str) else options).main_runs[-1]


def said(plotted):
    return " ".join(verdict(plotted, NOTATIONS["theta"])[:2])


def scene_on(rows, **fields):
    table = read_text("\n".join(",".join(map(str, row)) for row in rows), "rows")
    *features, target = (column.name for column in table.columns)
    return Scene(Dataset(Source(table, "rows"), tuple(features), target), **fields)


@pytest.mark.parametrize(
    ("options", "words", "status"),
    [
        (
            "",
            "θ₀ is slow to follow: needs 3,831 steps. With θ₀ the valley is long, as size lies far",
            "unfinished",
        ),
        ("--solve-intercept --iterations 9", "size spreads 3.4× as wide as bedrooms", "unfinished"),
        (
            "--sample houses-five --scaling zscore --optimizer rmsprop --iterations 200",
            "leaves again at step",
            "unfinished",
        ),
        ("--sample penguins --no-intercept", "lies far from 0: needs", "unfinished"),
        ("--lasso 1 --alpha 0.012 --iterations 3", "Diverges", "diverged"),
        ("--scaling max --optimizer nesterov --decay 0.01 --alpha 1.19", "Blows up", "diverged"),
        ("--sample penguin-sex --alpha 1", "α is too large", "diverged"),
        ("--scaling zscore", "Straight down a round bowl: converges in 17 steps", "converged"),
        ("--scaling zscore --alpha 0.001", "α is too small", "unfinished"),
        ("--scaling zscore --alpha 1.99", "α is near the limit", "unfinished"),
        ("--alpha 0.02 --iterations 1", "Diverges", "diverged"),
        ("--alpha 50", "towards NaN, as α is too large: stopped at step 8", "diverged"),
        ("--function (x-3)^2+(y+20)^2", "Converges to the star", "converged"),
        ("--degree 3 --scaling zscore", "bedrooms² and bedrooms³ are correlated", "unfinished"),
        ("--function x^2+y^2 --alpha 1", "Bounces", "unfinished"),
        ("--function x^2+y^2 --alpha 1.5 --iterations 1", "Overshoots", "unfinished"),
        ("--optimizer adam --iterations 0", "No steps yet", "unfinished"),
        (
            "--function (x-1000)^2+y^2 --alpha 0.1 --iterations 1000",
            "Settles in a dip",
            "unfinished",
        ),
        ("--sample houses-five --scaling zscore --axes 0 1", "Converges in", "converged"),
        ("--sample houses-ft2", "Bounces, then stalls", "unfinished"),
        ("--sample houses-ft2 --tolerance 1", "Stopped by the test", "unfinished"),
        ("--sample auto-mpg --scaling zscore", "correlated (r\u00a0=\u00a00.86)", "converged"),
        ("--sample auto-mpg --scaling whiten", "round bowl", "converged"),
        ("--sample penguin-sex --scaling zscore", "Converges in", "converged"),
        ("--optimizer momentum --alpha 0.03 --iterations 2", "Diverges", "diverged"),
        ("--scaling zscore --optimizer sgd --iterations 300", "each batch", "unfinished"),
        ("--function x^2-y^2 --start 1 0 --iterations 200", "saddle", "unfinished"),
        ("--function (x^2-1)^2+0.3x+y^2 --start 1.5 1 --iterations 400", "local min", "unfinished"),
        ("--function x^2+y^2 --start 1 1", "Converges to the star", "converged"),
        ("--function sqrt(x)+y^2 --start 1 1 --alpha 0.4", "undefined", "unfinished"),
    ],
)
def test_the_verdict_gives_the_reason(options, words, status):
    plotted = main_run(options)
    assert words in said(plotted)
    assert plotted.status == status


def test_scaling_is_offered_as_the_remedy_only_where_it_is_one():
    for alpha, safe in ((1.0, True), (1.1, False)):
        options = f"--sample auto-mpg --alpha {alpha}"
        assert ("is safe" in said(main_run(options))) == safe
        assert main_run(options + " --scaling zscore").run.diverged != safe


def test_swinging_through_the_minimum_is_not_arriving():
    settled = main_run("--scaling zscore --optimizer momentum --iterations 400")
    first = next(step for step in range(400) if has_arrived(settled, step))
    assert first < settled.run.steps_needed
    passing = main_run(f"--scaling zscore --optimizer momentum --iterations {first}")
    assert passing.status == "unfinished" and "leaves again" in said(passing)


@pytest.mark.parametrize("optimizer", ["gd", "momentum"])
def test_a_run_that_starts_on_the_minimum_stays_there_at_any_rate(optimizer):
    scene = scene_on([(1, 0.3), (2, 0.5), (3, 0.7)], start=(0.1, 0.2), optimizer=optimizer)
    plotted = main_run(edits.with_alpha(scene, 0.0, 5.0))
    assert plotted.status == "converged" and "any other start" in said(plotted)
    assert plotted.run.theta(60) == pytest.approx([0.1, 0.2])


def test_a_cost_that_starts_nearly_at_its_lowest_has_not_converged():
    random = np.random.default_rng(0)
    x, noise = random.normal(size=(200, 2)) * (30, 1), random.normal(size=200)
    design = np.column_stack([np.ones(200), x])
    noise -= design @ np.linalg.lstsq(design, noise, rcond=None)[0]
    plotted = main_run(scene_on(np.column_stack([x, noise + 0.02 * x[:, 1]]).tolist()))
    assert plotted.run.cost(0) < 1.001 * plotted.run.objective.lowest
    assert plotted.status == "unfinished" and "J looks settled, but θ₂ is still" in said(plotted)


def test_with_no_intercept_correlation_is_not_blamed_on_centring():
    scene = scene_of("--generate correlation=0.95 --scaling zscore --iterations 3")
    words = said(main_run(replace(scene, model=Model(intercept=False))))
    assert "correlated (r\u00a0=\u00a00.95)" in words and "centre" not in words


def test_separable_classes_are_not_blamed_for_a_rising_cost():
    rows = [(x, x % 7, int(x > 50)) for x in range(30, 70)]
    scene = scene_on(rows, model=Model("logistic"))
    assert said(main_run(scene)).startswith("No minimum")
    sentence = verdict(main_run(edits.with_alpha(scene, 0.0, 1.0)), NOTATIONS["theta"]).sentence
    assert "α is too large" in sentence


@pytest.mark.parametrize(
    ("weights", "begins"), [((0, 5), "Creeps, as"), ((1, 5), "Zigzags, as"), ((9, 0.9), "Bounces")]
)
def test_the_first_word_is_what_the_path_looks_like(weights, begins):
    x = np.array([(a, b) for a in (-8, 8) for b in (-1, 1)])
    rows = np.column_stack([x, x @ weights + (0.1, -0.1, -0.1, 0.1)]).tolist()
    assert said(main_run(scene_on(rows, model=Model(solve_intercept=True)))).startswith(begins)


def test_a_cure_that_leaves_millions_of_steps_is_not_said_to_cure():
    x = np.random.default_rng(0).lognormal((16, 9), 1, size=(80, 2))
    plotted = main_run(scene_on(np.column_stack([x, 70 + x[:, 1] / 5000]).tolist()))
    assert "θ₀ is slow" in said(plotted) and said(plotted).endswith(". Z-scoring cures it.")


def test_a_rate_near_the_limit_is_named_beside_a_larger_cause():
    options = "--generate correlation=0.93 --scaling zscore --solve-intercept"
    limit = main_run(options).alpha_limit
    words = said(main_run(f"{options} --alpha {0.99 * limit}"))
    assert "correlated" in words and "too near the limit as well" in words


def test_only_a_marker_that_stands_still_has_stalled():
    x = np.array([(a, b) for a in (-100, 100) for b in (-1, 1)])
    rows = np.column_stack([x, x @ (1, 5) + (0.1, -0.1, -0.1, 0.1)]).tolist()
    scene = scene_on(rows, model=Model(solve_intercept=True))
    assert said(main_run(edits.with_alpha(scene, 0.0, 2e-6))).startswith("Creeps")
    assert said(main_run(edits.with_alpha(scene, 0.0, 5e-5))).startswith("Stalls")


def test_a_run_that_arrives_late_is_given_the_cause_and_not_the_rings():
    plotted = main_run("--iterations 5000")
    assert plotted.status == "converged" and "With θ₀ the valley is long" in said(plotted)
