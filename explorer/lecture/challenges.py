"""How the runs in sight fare against a slide's challenge."""

import math

from explorer.lecture.slides import Slide
from explorer.scene.resolve.companions import MY_RUN, PINNED
from explorer.scene.resolve.result import Result
from explorer.text.numbers import readable, steps_text


def challenge_status(slide: Slide, result: Result) -> tuple[str, bool]:
    """A sentence on how the runs in sight fare against any challenge, and whether one solves it."""
    if not slide.is_challenge:
        return "", False
    scene, asked, run = result.scene, slide.scene, result.main_runs[-1].run
    if not scene.same_cost(asked):
        return "The challenge is for the slide's own data and model; R returns to them.", False
    if slide.goal_cost is not None:
        solved, state = run.cost(0) < slide.goal_cost, f"the start has J = {readable(run.cost(0))}"
    elif scene.start != asked.start:
        return "The challenge is from the slide's own start; R returns to it.", False
    elif result.cut_short:
        return "Counting the steps…", False
    else:
        entrants, goal = _entrants(result), slide.goal_steps or 0
        name, needed = min(entrants, key=lambda entrant: max(entrant[1], goal))
        solved = needed <= goal
        if math.isinf(needed):
            state = "no run gets there" if entrants[1:] else "this run does not get there"
        else:
            state = steps_text(int(needed)) + (f" for “{name}”" if name and entrants[1:] else "")
    return f"{'✓ Solved' if solved else 'Not yet'}: {state}.", bool(solved)


def _entrants(result: Result) -> list[tuple[str, float]]:
    """The name and the steps needed of each run from the scene's start, the main run first."""
    scene, pinned, found = result.scene, result.scene.pinned, []
    same = scene.start, scene.model.solve_intercept
    fair_pin = pinned is not None and (pinned.start, pinned.solve_intercept) == same
    for main, others in zip(result.main_runs[::-1], result.companions[::-1], strict=True):
        side = ("scaled" if main.scaled_cost.amount else "raw") if scene.compare else ""
        for each in (main, *others):
            if each.tint != MY_RUN and (each.tint != PINNED or fair_pin):
                name = ", ".join(filter(None, (each.label, "" if each.tint == PINNED else side)))
                needed = each.run.steps_needed
                found.append((name, math.inf if needed is None else needed))
    return found
