"""Numbers from the run in a slide's words, so that they stay true when the data changes."""

import re
from collections.abc import Callable
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.lecture.slides import Slide
from explorer.scene.resolve.companions import held_out_run
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.result import Result
from explorer.text.numbers import ratio_text, readable, steps_text


def _needed(plotted: PlottedRun) -> str:
    run = plotted.run
    if run.steps_needed is not None:
        return steps_text(run.steps_needed)
    if run.diverged or not run.objective.attained:
        return "endless steps"
    return f"over {steps_text(run.steps)}"  # it may well arrive later


def _held_out(plotted: PlottedRun) -> str:
    if plotted.scaled_cost.problem is None or plotted.scaled_cost.problem.held_out is None:
        return "unknown"
    return readable(held_out_run(plotted).run.cost(plotted.run.steps))


NUMBERS: dict[str, Callable[[PlottedRun], str]] = {
    "alpha": lambda plotted: readable(plotted.run.alpha),
    "limit": lambda plotted: (
        readable(plotted.alpha_limit) if plotted.alpha_limit else "no fixed limit"
    ),
    "ratio": lambda plotted: ratio_text(plotted.plane.ratio),
    "needed": _needed,
    "steps": lambda plotted: steps_text(plotted.run.steps),
    "start cost": lambda plotted: readable(plotted.run.cost(0)),
    "cost": lambda plotted: readable(plotted.run.cost(plotted.run.steps)),
    "lowest": lambda plotted: readable(plotted.scaled_cost.objective.lowest),
    "held out": _held_out,
    "rows": lambda plotted: f"{plotted.scaled_cost.objective.rows:,}",
}
_PLACE = re.compile(rf"\{{(raw )?({'|'.join(NUMBERS)})\}}")
_filled: WeakKeyDictionary[Slide, dict[str, str]] = WeakKeyDictionary()  # while the slide lives


def filled(text: str, slide: Slide) -> str:
    """Replace {needed} and the like. {raw needed} is that of the same run on raw features."""
    if not _PLACE.search(text):
        return text
    raw = replace(slide.scene, amount=0.0, compare=False)

    def number(found: re.Match[str]) -> str:
        try:
            return NUMBERS[found[2]](resolve(raw if found[1] else slide.scene).main_runs[-1])
        except InputError:  # showing the slide says why
            return "?"

    known = _filled.setdefault(slide, {})
    if text not in known:
        known[text] = _PLACE.sub(number, text)
    return known[text]


def worded(slide: Slide, waiting: bool = False) -> Slide:
    """The slide with all its numbers filled in or, while `waiting` for them, left as gaps."""
    texts = {name: getattr(slide, name) for name in ("title", "caption", "answer", "notes")}
    done = {
        n: _PLACE.sub("…", text) if waiting else filled(text, slide) for n, text in texts.items()
    }
    return replace(slide, **done)


def challenge_status(slide: Slide, result: Result) -> tuple[str, bool]:
    """A sentence on how the run in sight fares against any challenge, and whether it solves it."""
    if slide.goal_steps is None and slide.goal_cost is None:
        return "", False
    scene, asked, run = result.scene, slide.scene, result.main_runs[-1].run
    if not scene.same_cost(asked):
        return "The challenge is for the slide's own data and model; R returns to them.", False
    if slide.goal_cost is not None:
        solved, state = run.cost(0) < slide.goal_cost, f"the start has J = {readable(run.cost(0))}"
    elif scene.start != asked.start:
        return "The challenge is from the slide's own start; R returns to it.", False
    elif run.steps_needed is None:
        solved, state = False, "this run does not get there"
    else:
        solved, state = run.steps_needed <= (slide.goal_steps or 0), steps_text(run.steps_needed)
    return f"{'✓ Solved' if solved else 'Not yet'}: {state}.", bool(solved)
