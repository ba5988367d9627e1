"""What a verdict says about a function, checked against formulas whose minima are known."""

import math
import random
import re

import numpy as np
import pytest
from msgspec.structs import replace

from explorer.scene import edits
from explorer.scene.functions import function_scene
from explorer.scene.resolve.pipeline import resolve
from explorer.text.notation import NOTATIONS
from explorer.wording.verdict import verdict
from tests.figures.painting import scene_of

# The lowest value of each, by hand; None where there is no lowest point.
LOWEST = {
    "(x-5)^2": 0,
    "f(x,y) = (x-5)^2": 0,
    "(y+30)^2 + 7": 7,
    "x^4": 0,
    "x^10 + 1": 1,
    "x^4 - 2x^2": -1,
    "w^4 - 3w^2 + w": -3.513905,
    "(x-6)^2 - 5cos(3(x-6))": -5,
    "|x - 1|": 0,
    "max(0, 1 - x)": 0,
    "max(0, 1 - x)^2 + y^2": 0,
    "sin(x)": -1,
    "x - ln(x)": 1,
    "x ln(x)": -1 / math.e,
    "exp(x) - 2x": 2 - 2 * math.log(2),
    "1 - exp(-x^2)": 0,
    "J(w,b) = (w-2)^2 + 3(b+1)^2": 0,
    "x1^2 + 10x2^2 + x1 x2": 0,
    "(x-100)^2 + (y+50)^2": 0,
    "(x+y-12)^2": 0,
    "(x^2 + y^2 - 4)^2": 0,
    "(x^2+y-11)^2 + (x+y^2-7)^2": 0,
    "sin(x) cos(y)": -1,
    "|x| + |y|": 0,
    "1e6 + x^2 + y^2": 1e6,
    "1e-6 (x^2 + 4y^2)": 0,
    **dict.fromkeys(["exp(x) + y^2", "exp(10x) + (y-0.3)^2", "exp(x+y) + (x-y)^2", "exp(x)"]),
    **dict.fromkeys(["exp(-x^2-y^2)", "1 + exp(-x^2)", "tanh(5x)", "ln(1 + exp(-w))", "1/x"]),
    **dict.fromkeys(["x", "x + y", "x^3", "x^3 - 3x", "x^2 - y^2", "-x^2", "ln(x)", "x y"]),
    **dict.fromkeys(["1/(1 + x^2)", "x^3 - 3x + y^2", "1/(1 + exp(-x)) + y^2", "x exp(-x)"]),
}


def judged(scene):
    plotted = resolve(scene).main_runs[0]
    return plotted, verdict(plotted, NOTATIONS["theta"]).sentence


@pytest.mark.parametrize("text", LOWEST)
def test_the_star_is_real_and_each_verdict_is_true(text):
    opened, chance = function_scene(text), random.Random(text)
    first, _ = judged(opened)
    surface = first.scaled_cost.objective
    assert surface.attained == (LOWEST[text] is not None)
    if surface.attained:
        assert surface.lowest == pytest.approx(LOWEST[text], abs=1e-6)

    low, high = np.reshape(surface.box, (-1, 2)).T
    for _ in range(10):
        start = low + (high - low) * [chance.uniform(-0.3, 1.3) for _ in low]
        if not np.isfinite(surface.value(start)):
            continue
        scene = edits.with_start(opened, tuple(start.tolist()))
        scene = edits.with_optimizer(scene, chance.choice(["gd", "gd", "gd", "momentum", "adam"]))
        scene = edits.with_alpha(scene, 0, first.run.alpha * chance.choice([0.1, 1, 1, 3, 10]))
        plotted, sentence = judged(replace(scene, iterations=chance.choice([5, 60, 400])))
        check_claim(plotted, sentence, (sentence, start, plotted.optimizer, plotted.run.alpha))


def check_claim(plotted, sentence, case):
    run, surface = plotted.run, plotted.scaled_cost.objective
    end, last, before = run.theta(run.steps), run.cost(run.steps), run.cost(max(run.steps - 1, 0))
    width, tolerance = np.ptp(surface.box[:2]), surface.allowed_excess
    ways = np.random.default_rng(0).normal(size=(60, len(end)))
    around = surface.value(end + 0.01 * width * ways / np.linalg.norm(ways, axis=1)[:, None])

    assert "view" not in sentence, case
    assert sentence.startswith("Converge") == (plotted.status == "converged"), case
    assert bool(re.match("Diverges|Blows up|Runs off", sentence)) == run.diverged, case
    assert surface.attained or "star" not in sentence, case
    if sentence.startswith("Converge"):
        assert abs(last - surface.lowest) <= tolerance, case
    if "to the star" in sentence:
        assert np.abs(end - surface.minimum).max() < width / 10, case
    if sentence.startswith("Settles"):
        assert np.nanmin(around) >= last - tolerance and abs(last - before) <= tolerance, case
        assert ("local" in sentence) == (last > surface.lowest), case
    if "saddle" in sentence:
        assert around.min() < last < around.max(), case
    if "peak" in sentence:
        assert around.max() < last, case
    if "plateau" in sentence:
        heights = np.nanquantile(surface.value(surface.grid), [0.02, 0.98], method="nearest")
        assert np.linalg.norm(surface.gradient(end)) * width < 0.1 * np.ptp(heights), case
    if sentence.startswith(("Still falling", "Runs off")):
        assert last < before, case
    if sentence.startswith(("Blows up", "Diverges")):
        assert run.costs(np.arange(run.steps + 1)).max() > run.cost(0) or run.steps < 2, case


def test_two_start_values_keep_a_formula_in_x_a_surface():
    plotted, sentence = judged(scene_of("--function (x-5)^2 --start 0 0 --alpha 0.1"))
    assert plotted.run.theta(60) == pytest.approx([5 - 5 * 0.8**60, 0])
    assert sentence.startswith("Converges to the star")


def test_a_lone_y_is_the_second_axis_of_a_surface_and_the_only_one_of_a_curve():
    surface, _ = judged(scene_of("--function y^2 --start 1 2 --alpha 0.25"))
    curve, _ = judged(scene_of("--function y^2 --start 2 --alpha 0.25"))
    assert (surface.run.theta(1).tolist(), curve.run.theta(1).tolist()) == ([1, 1], [1])
    assert (surface.scaled_cost.variables, curve.scaled_cost.variables) == (("x", "y"), ("y",))
