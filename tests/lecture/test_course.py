"""Every claim that a lesson makes in words is held to its run."""

import re

import numpy as np
import pytest
from msgspec.structs import replace

from explorer.lecture.captions import challenge_status, filled
from explorer.lecture.course import lesson, lessons
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from explorer.wording.oddities import why_singular

SLIDES = {slide.title: slide for slide in lesson("all").slides}


class Facts:
    def __init__(self, scene):
        self.scene, self.result = scene, resolve(scene)
        self.plotted, self.raw = self.result.main_runs[-1], self.result.main_runs[0]
        self.run, self.scaled_cost, self.costs = (
            self.plotted.run,
            self.plotted.scaled_cost,
            self.plotted.drawn_costs,
        )
        self.thetas, self.best = self.plotted.drawn_thetas, self.scaled_cost.objective.minimum
        self.moves = np.diff(self.thetas, axis=0)
        self.rivals = {each.label.split(" (")[0]: each.run for each in self.result.companions[-1]}

    def but(self, **fields):
        return Facts(replace(self.scene, **fields))

    def at(self, alpha):
        return Facts(edits.with_alpha(self.scene, self.scene.amount, alpha))

    def penalised(self, penalty, strength):
        return Facts(edits.with_model(self.scene, penalty=penalty, strength=strength))

    @property
    def aim(self):
        """The cosine between the first step and the way to the star, in the plot."""
        step, way = (
            each[self.plotted.plane.axes] for each in (self.moves[0], self.best - self.run.start)
        )
        return step @ way / np.hypot(*step) / np.hypot(*way)

    @property
    def held_out(self):
        return self.result.held_out[0].run.cost(self.run.steps)

    @property
    def ranges(self):
        summary = self.scaled_cost.problem.summary
        return list(zip(summary.low, summary.high, strict=True))

    def squared_error(self, step):
        rows = self.scaled_cost.problem.training
        return ((self.scaled_cost.predict(self.run.theta(step), rows.x) - rows.y) ** 2).mean()


CLAIMS = {
    "Every point is a line": lambda f: len(f.best) == 2 and f.scene.display.side_view.name == "fit",
    "Its cost is a height": lambda f: f.costs[0] == pytest.approx(f.squared_error(0) / 2),
    "How low can it go?": lambda f: f.run.converged and f.costs[-1] > 100,
    "The update rule": lambda f: np.allclose(
        f.moves[0], -f.run.alpha * f.scaled_cost.objective.gradient(f.run.start)
    ),
    "Which way is down?": lambda f: f.aim < 0.5 and not f.plotted.home.stretched,
    "Steps shrink by themselves": lambda f: (np.diff(np.linalg.norm(f.moves, axis=1)) < 0).all(),
    "Too small": lambda f: (np.diff(f.costs) < 0).all() and not f.run.converged,
    "Seven times bolder": lambda f: (
        f.run.alpha == pytest.approx(7 * 0.3)
        and f.at(0.3).run.steps_needed < 20
        and (np.diff(f.costs) > 0).all()
    ),
    "Reading the cost curve": lambda f: (
        f.rivals["too large"].diverged
        and f.rivals["oscillating"].steps_needed > 3 * f.run.steps_needed
        and f.rivals["too small"].steps_needed > 5 * f.run.steps_needed
    ),
    "Every rate at once": lambda f: f.but(amount=0.0).at(f.run.alpha).run.diverged,
    "Unequal ranges make a valley": lambda f: (
        f.ranges == [(4, 20), (1, 5)] and f.plotted.plane.ratio > 5
    ),
    "Scaling makes it round": lambda f: (
        f.aim > 0.9999 and f.but(amount=0.0).scene == SLIDES["Unequal ranges make a valley"].scene
    ),
    "Which weight settles first?": lambda f: (
        f.ranges == [(400, 2000), (1, 5)]
        and abs(f.moves[-1, 1]) < 0.01 * f.thetas[-1, 1]
        and f.thetas[-1, 1] > f.best[1]
        and abs(f.thetas[-1, 2]) < 0.01 * f.best[2]
    ),
    "On real houses": lambda f: f.raw.run.steps_needed > 1000 * f.run.steps_needed,
    "Has it converged?": lambda f: (
        f.costs[-1] > 0.999 * f.costs[30] and f.costs[-1] > 10 * f.scaled_cost.objective.lowest
    ),
    "Correlation tilts the ellipses": lambda f: (
        f.scaled_cost.problem.summary.correlation[0, 1] > 0.8 and f.plotted.plane.ratio > 3
    ),
    "Whitening removes that too": lambda f: (
        f.plotted.plane.ratio == pytest.approx(1) and f.run.converged
    ),
    "One jump": lambda f: (
        not f.scene.amount and np.allclose(f.scaled_cost.objective.gradient(f.best), 0)
    ),
    "Why do my two θ differ?": lambda f: (
        not np.allclose(f.thetas[-1], f.but(amount=0.0).best, rtol=0.2)
        and np.allclose(f.scaled_cost.scaling.to_original(f.thetas[-1]), f.but(amount=0.0).best)
    ),
    "Predicting in real units": lambda f: (
        f.run.converged and f.scene.method == "zscore" and f.scene.amount == 1
    ),
    "When there is no inverse": lambda f: "same information" in why_singular(f.scaled_cost),
    "A curve is still linear regression": lambda f: (
        f.scaled_cost.names[2] == "horsepower²" and f.run.converged and f.best[2] > 0
    ),
    "Powers need scaling": lambda f: f.raw.run.steps_needed > 1000 * f.run.steps_needed,
    "The phase of the moon": lambda f: (
        f.scene.inputs.moons == 24
        and f.scene.inputs.held_out == 0.5
        and f.costs[-1] < (plain := Facts(edits.with_inputs(f.scene, moons=0))).costs[-1]
        and f.held_out > 3 * plain.held_out
    ),
    "Ridge pulls the weights in": lambda f: (np.abs(f.best) < np.abs(f.penalised("none", 0).best))[
        1:
    ].all(),
    "Lasso switches the moon off": lambda f: (
        f.thetas[-1, 3] == 0 != f.penalised("ridge", 600).best[3]
    ),
    "A penalty cures the overfit": lambda f: (
        f.scene.inputs.moons == 24
        and (f.thetas[-1, 3:] == 0).sum() > 12
        and f.held_out < Facts(SLIDES["The phase of the moon"].scene).held_out / 3
    ),
    "Classification": lambda f: f.scaled_cost.model.kind == "logistic" and f.run.converged,
    "Several minima": lambda f: (
        len(minima := f.scaled_cost.objective.minima) == 4
        and np.allclose(
            f.thetas[-1], min(minima, key=lambda m: np.hypot(*(m - f.run.start))), atol=0.01
        )
        and not f.run.converged
    ),
    "A saddle": lambda f: (
        (speeds := np.hypot(*f.moves.T)).min() < 0.15 * min(speeds[0], speeds[-1])
    ),
    "Momentum": lambda f: f.rivals["Momentum"].converged and not f.run.converged,
    "Does Adam make scaling unnecessary?": lambda f: (
        f.run.converged
        and not any(f.but(amount=0.0, compare=False).at(a).run.converged for a in (0.1, 1, 10, 100))
    ),
}
SOLUTIONS = {
    "Challenge: fit it by hand": lambda f: f.but(start=(110.0, 12.0)),
    "Challenge: a single step": lambda f: f.at(1),
    "Challenge: under 40 steps": lambda f: f.at(0.85),
    "Challenge: under 10 steps": lambda f: f.but(amount=1.0).at(0.6),
    "Challenge: under 4 steps": lambda f: f.but(method="whiten").at(0.9),
    "Challenge: match the jump": lambda f: f.but(optimizer="newton"),
    "Challenge: a cubic in under 20 steps": lambda f: f.but(method="whiten"),
    "Challenge: under 150 steps": lambda f: f.but(optimizer="momentum"),
}


def test_the_course_is_whole():
    assert len(lessons()) == 8 and len(lesson("all").slides) == len(SLIDES) >= 25
    assert set(SLIDES) == set(CLAIMS) | set(SOLUTIONS)
    for name in lessons():
        slides = lesson(name).slides
        assert any(slide.ask and slide.answer for slide in slides)
        assert slides[-1].title in SOLUTIONS
    for slide in SLIDES.values():
        words = filled(slide.caption + slide.answer + slide.notes, slide)
        assert not re.search(r"[{}]|endless|unknown", words)


@pytest.mark.parametrize("title", CLAIMS)
def test_the_claim_is_true(title):
    assert CLAIMS[title](Facts(SLIDES[title].scene))


@pytest.mark.parametrize("title", SOLUTIONS)
def test_the_challenge_is_open_and_can_be_solved_but_not_by_cheating(title):
    slide = SLIDES[title]
    facts = Facts(slide.scene)
    assert challenge_status(slide, facts.result)[0].startswith("Not yet")
    assert challenge_status(slide, SOLUTIONS[title](facts).result)[1]
    if slide.goal_steps is not None:
        assert re.search(rf"under {slide.goal_steps + 1}\b|\bone\b", slide.caption)
        there = facts.but(start=tuple(facts.scaled_cost.scaling.to_original(facts.best).tolist()))
        assert "own start" in challenge_status(slide, there.result)[0]
