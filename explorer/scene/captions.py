"""Numbers from the run in a slide's words, so that they stay true when the data changes."""

import re
from collections.abc import Callable
from functools import lru_cache

from explorer.scene.companions import held_out_trace
from explorer.scene.lecture import Slide
from explorer.scene.numbers import ratio_text, readable, steps_text
from explorer.scene.result import Result, resolve
from explorer.scene.trace import Trace

NUMBERS: dict[str, Callable[[Trace], str]] = {
    "alpha": lambda trace: readable(trace.run.alpha),
    "limit": lambda trace: readable(trace.alpha_limit or trace.bowl.objective.alpha_limit),
    "ratio": lambda trace: ratio_text(trace.plane.ratio),
    "needed": lambda trace: (
        "endless steps" if trace.run.steps_needed is None else steps_text(trace.run.steps_needed)
    ),
    "steps": lambda trace: steps_text(trace.run.steps),
    "start cost": lambda trace: readable(trace.run.cost(0)),
    "cost": lambda trace: readable(trace.run.cost(trace.run.steps)),
    "lowest": lambda trace: readable(trace.bowl.objective.lowest),
    "held out": lambda trace: _held_out(trace),
    "rows": lambda trace: f"{trace.bowl.objective.rows:,}",
}
_PLACE = re.compile(rf"\{{(raw )?({'|'.join(NUMBERS)})\}}")


def _held_out(trace: Trace) -> str:
    if trace.bowl.problem is None or trace.bowl.problem.held_out is None:
        return "unknown"
    return readable(held_out_trace(trace).run.cost(trace.run.steps))


@lru_cache(maxsize=64)
def filled(text: str, slide: Slide) -> str:
    """Replace {needed} and the like. Side by side, {raw needed} is that of the raw run."""
    if not _PLACE.search(text):
        return text
    traces = resolve(slide.scene).traces
    return _PLACE.sub(lambda found: NUMBERS[found[2]](traces[0 if found[1] else -1]), text)


def challenge_status(slide: Slide, result: Result) -> str:
    """How the run in sight fares against the slide's challenge, if it sets one."""
    if slide.goal_steps is None:
        return ""
    scene, asked, needed = result.scene, slide.scene, result.traces[-1].run.steps_needed
    if not scene.same_bowl(asked) or scene.start != asked.start:
        return "The challenge is for the slide's own data, model and start; R returns to them."
    if needed is not None and needed <= slide.goal_steps:
        return f"✓ Solved: {steps_text(needed)}."
    now = "does not get there" if needed is None else f"needs {steps_text(needed)}"
    return f"Not yet: this run {now}, and the goal is {slide.goal_steps:,}."
