"""What a slide says in words, or in numbers that are no placeholders, is held to its run."""

import re

import numpy as np
import pytest
from pytest import approx

from explorer.scene import edits
from explorer.wording.oddities import why_singular
from tests.lecture.course_facts import SLIDES, Facts, texts_of


def falls(values):
    return (np.diff(values) < 0).all()


# Each gives the things that must hold.
CLAIMS = {
    "Three taxi rides": lambda f: [
        f.says("{} km cost €{}, one of {} km €{}, and one of {} km €{}", *np.c_[f.x, f.y].ravel())
    ],
    "The line misses": lambda f: [
        f.says("predicts €{}, €{} and €{}", *f.h()),
        f.says("fares are €{}, €{} and €{}", *f.y),
        f.says("negative: {}, {} and {}", *(f.h() - f.y)),
    ],
    "The cost scores a line": lambda f: [
        f.says(" + ".join(["(\\text{{{}}})^2"] * 3) + "}}{{{}}}", *(f.h() - f.y), len(f.y)),
        f.costs[0] == approx(f.j()),
    ],
    "Try €4 a km": lambda f: [
        f.says("predicts €{}, €{} and €{}. The real fares are €{}, €{} and €{}", *f.h(), *f.y),
        f.says("errors are {}, {} and {}", *(f.h() - f.y)),
        f.right_number == f.j([4]) == f.j([2]),
    ],
    "Every weight has a cost": lambda f: [
        each.text == f"€{each.theta[0]:g} a km: J = {f.j(each.theta):g}"
        for each in f.slide.callouts
    ],
    "Find the best weight": lambda f: [f.is_right(f.best), not f.is_right(f.scene.start)],
    "The minimum": lambda f: [f.scene.start == approx(f.best), f.lowest > 0],
    "Read the map": lambda f: [
        [np.sign(round(f.j(each.theta) - f.j(), 9)) for each in f.slide.callouts] == [1, -1, 0],
        f.right.endswith(f.slide.callouts[2].text),
    ],
    "Find the best line": lambda f: [f.is_right(f.best), not f.is_right(f.scene.start)],
    "The best line": lambda f: [f.scene.start == approx(f.best)],
    "Feel the slope": lambda f: [f.says("it is {}: negative", f.slope(*f.scene.start))],
    "Which way is down?": lambda f: [f.best[0] < f.scene.start[0], "smaller" in f.right],
    "Take the next step": lambda f: [
        f.right_number == approx(f.thetas[1, 0]),
        f.scene.start == approx((before := Facts(SLIDES["One step"])).thetas[1]),
        f.moves[0] == approx(before.moves[0] / 2),
    ],
    "Gradient descent": lambda f: [falls(f.moves[:, 0]), f.run.converged],
    "The cost curve": lambda f: [f.run.converged],
    "The rule in numbers": lambda f: [
        f.moves[0] == approx(Facts(SLIDES["Two parameters, two slopes"]).moves[0]),
        f.moves[0] == approx(-f.run.alpha * (f.h() - f.y) @ np.c_[np.ones(5), f.x] / 5),
    ],
    "Challenge: a single step": lambda f: [
        f.says("is ${}\\alpha$ long, and it has to cover {}", -f.slope(1), f.best[0] - 1),
        f.says("$\\alpha = {}$", (f.best[0] - 1) / -f.slope(1)),
    ],
    "A small rate is slow": lambda f: [falls(f.costs), not f.run.converged],
    "A bolder rate": lambda f: [
        f.is_right(f.thetas[1]),
        not f.is_right(f.best),
        f.says("\\cdot {} =", -f.slope(*f.scene.start)),
        f.run.converged,
    ],
    "Bolder still": lambda f: [falls(-f.costs), f.right == "Rise"],
    "The limit": lambda f: [f.costs == approx(f.costs[0]), f.at(0.21).run.diverged],
    "Try several rates": lambda f: [f.rivals["too large"].diverged, f.scene.display.log_cost],
    "Challenge: under 8 steps": lambda f: [
        f.at(0.3).run.steps_needed > 8,
        f.at(1).run.steps_needed is None,
        f.at(0.65).run.steps_needed == min(f.at(a / 20).run.steps_needed for a in range(1, 20)),
    ],
    "Which weight is more sensitive?": lambda f: [
        f.says("€{} apart. $\\theta_2$ moves them only €{} apart", *np.ptp(f.x, axis=0))
    ],
    "Guess the rings": lambda f: [f.rise(1, 0) > 10 * f.rise(0, 1), "tall" in f.right],
    "What 8 : 1 means": lambda f: [
        round(f.ratio) == 8,
        f.ratio == approx(f.x[:, 0].std() / f.x[:, 1].std()),
        f.rise(1, 0) == approx(f.rise(0, f.ratio)),
    ],
    "Read the shape": lambda f: [
        f.right.startswith(f"x₁, {f.x[:, 0].std() / f.x[:, 1].std():g} times"),
        f.rise(1, 0) == approx(f.rise(0, 7)),
    ],
    "Into the valley": lambda f: [f.moves[0, 1] > 10 * f.moves[0, 2] > 0, "across" in f.right],
    "Which weight settles first?": lambda f: [
        f.thetas[-1, 1] == approx(f.best[1], rel=0.01),
        f.thetas[-1, 2] < 0.9 * f.best[2],
        f.right.startswith("θ₁"),
    ],
    "Work out a z-score": lambda f: [
        f.right_number == approx((42 - f.x[:, 0].mean()) / f.x[:, 0].std(), abs=0.05)
    ],
    "Scale both features": lambda f: [f.but(amount=1.0).ratio == approx(1), f.right == "Circles"],
    "Straight to the star": lambda f: [f.aim > 0.9999, f.raw.run.converged, f.run.converged],
    "Challenge: under 10 steps": lambda f: [
        f.plotted.home.stretched,
        f.at(0.999 * f.plotted.alpha_limit).run.steps_needed > 1000,
        f.but(amount=1.0).at(1).run.steps_needed < 4,
    ],
    "Has it converged?": lambda f: [
        f.scene.same_run(SLIDES["Let θ₀ descend too"].scene),
        f.costs[50] - f.costs[-1] < 0.01 * f.costs[0],
        f.costs[-1] > 10 * f.lowest,
    ],
    "The hidden θ₀ lags behind": lambda f: [
        f.thetas[-1, 0] < f.best[0] / 10,
        (f.thetas[-1, 1:] > f.best[1:]).all(),
        f.x.mean(axis=0).prod() > 10 * abs(np.cov(f.x.T)[0, 1]),  # the means make the tilt
    ],
    "Why θ₀ is slow": lambda f: [f.x.min() > 0, f.moves[-1, 0] > 0 > f.moves[-1, 1], f.ratio > 5],
    "Which part is the cure?": lambda f: [
        f.but(method="range", amount=1.0).trades_with_intercept,
        not f.but(method="mean", amount=1.0).trades_with_intercept,
        "mean" in f.right,
    ],
    "Z-scores free θ₀": lambda f: [f.run.converged, f.best[0] == approx(f.y.mean())],
    "Are the rings round?": lambda f: [
        np.corrcoef(f.x.T)[0, 1] > 0.8,
        f.rise(1, 1) > 10 * f.rise(1, -1),
        "other way" in f.right,
    ],
    "Whitening can": lambda f: [f.ratio == approx(1)],
    "Challenge: under 4 steps": lambda f: [f.but(method="whiten").at(1).run.steps_needed == 1],
    "No slope at the bottom": lambda f: [
        f.says("is ${}\\theta_1 - {}$", f.slope(1) - f.slope(0), -f.slope(0)),
        f.scene.start == approx(f.best),
    ],
    "Do the two agree?": lambda f: [
        f.right_number == approx(f.but(amount=0.0).best[1], abs=0.05),
        f.right_number == approx(f.best[1] / f.x[:, 0].std(), abs=0.05),
    ],
    "When there is no single answer": lambda f: ["same information" in why_singular(f.cost)],
    "Challenge: solve it yourself": lambda f: [
        f.says("is ${}\\theta_1 - {}$", f.slope(1) - f.slope(0), -f.slope(0))
    ],
    "A line is not enough": lambda f: [f.run.converged],
    "Add the square": lambda f: [
        f.run.converged,
        f.lowest < Facts(SLIDES["A line is not enough"]).lowest,
    ],
    "Powers need scaling": lambda f: [
        f.raw.run.steps_needed > 1000 * f.run.steps_needed,
        f.ratio > 5,
    ],
    "Keep some rows back": lambda f: [
        f.scene.inputs.held_out == 0.5,
        f.held_out == approx(f.lowest, rel=0.2),
    ],
    "Add useless features": lambda f: [
        f.says("{} more features", f.scene.inputs.moons),
        f.costs[-1] < (before := Facts(SLIDES["Keep some rows back"])).costs[-1] / 2,
        f.held_out > 3 * before.held_out,
    ],
    "Ridge pulls the weights in": lambda f: (
        abs(f.best) < abs(f.after(edits.with_model, strength=1.0).best)
    )[1:],
    "Lasso switches weights off": lambda f: [
        f.best[3] == 0 != f.after(edits.with_model, penalty="ridge").best[3]
    ],
    "A penalty cures the overfit": lambda f: [
        f.says("the {} useless", f.scene.inputs.moons),
        (f.thetas[-1, 3:] == 0).mean() > 0.5,
        f.held_out < Facts(SLIDES["Add useless features"]).held_out / 3,
    ],
    "Yes or no": lambda f: [f.run.converged, not f.but(amount=0.0).run.converged],
    "Several hollows": lambda f: [
        len(f.cost.objective.minima) == 4,
        f.slide.callouts[0].theta == approx(f.best, abs=0.01),
        *(np.hypot(*f.cost.objective.gradient(np.array(c.theta))) < 0.05 for c in f.slide.callouts),
        f.is_right(f.thetas[-1]),
        not f.is_right(f.best),
    ],
    "A saddle": lambda f: [
        (speeds := np.hypot(*f.moves.T)).min() < 0.15 * min(speeds[0], speeds[-1])
    ],
    "Momentum": lambda f: [
        f.rivals["Momentum"].converged,
        not f.run.converged,
        f.rivals["Momentum"].alpha == f.run.alpha,
    ],
    "Does Adam replace scaling?": lambda f: [
        f.run.converged,
        *(not f.but(amount=0.0, compare=False).at(a).run.converged for a in (0.1, 1, 10, 100)),
    ],
    "Challenge: under 150 steps": lambda f: [
        f.but(optimizer="newton").run.steps_needed < 10,
        *(not f.at(a).run.converged for a in (0.0003, 0.001, 0.002, 0.003, 0.01)),
    ],
}


@pytest.mark.parametrize("title", CLAIMS)
def test_the_claims_are_true(title):
    held = [bool(each) for each in CLAIMS[title](Facts(SLIDES[title]))]
    assert held and all(held), held


def test_every_number_that_was_typed_has_a_claim():
    """But for 0 and 1, indices, powers, and a challenge's own goal."""
    for title, slide in SLIDES.items():
        words = re.sub(r"\{[a-z][^{}]*\}|[_^]\d|under \d+", "", " ".join(texts_of(slide)))
        assert title in CLAIMS or not re.search(r"[2-9]|[01]\.?\d", words), title
