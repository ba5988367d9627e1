"""Refusing the parts of a slide that cannot be drawn."""

from typing import TYPE_CHECKING

from explorer.errors import InputError
from explorer.lecture.slide_parts import CONTROLS, HIDABLE, REWORDABLE
from explorer.scene.scene import parameter_count
from explorer.tables.phrases import quoted

if TYPE_CHECKING:
    from explorer.lecture.slides import Slide

MOST_CHOICES, MOST_CALLOUTS = 12, 40
_LARGEST_NUMBER, LARGEST_OFFSET = 1e100, 5000


def check_parts(slide: "Slide") -> None:
    """Raise InputError. The slide's scene must have passed its own check."""
    for keys, known, verb in (
        (slide.parts.hidden, HIDABLE, "hidden"),
        (dict(slide.parts.texts), REWORDABLE, "overwritten"),
        (slide.controls or (), CONTROLS, "shown as a control"),
    ):
        if unknown := sorted(set(keys) - set(known)):
            raise InputError(
                f"{quoted(unknown[0])} cannot be {verb}. These can: {', '.join(known)}."
            )
    choices = slide.question.choices if slide.question else ()
    if len(choices) > MOST_CHOICES or len(slide.callouts) > MOST_CALLOUTS:
        raise InputError(f"A slide has at most {MOST_CHOICES} choices and {MOST_CALLOUTS} labels.")
    for number, callout in enumerate(slide.callouts, 1):
        _check_place(callout.theta, slide, f"Label {number}")
        if not all(abs(each) <= LARGEST_OFFSET for each in callout.offset):
            raise InputError(f"Label {number} must have an offset within ±{LARGEST_OFFSET:,}.")
    for number, choice in enumerate(choices, 1):
        if choice.theta is not None:
            _check_place(choice.theta, slide, f"Choice {number}")
        if not 0 < choice.radius <= 10:
            raise InputError(f"Choice {number} must have a radius above 0, and at most 10.")


def _check_place(theta: tuple[float, ...], slide: "Slide", name: str) -> None:
    if len(theta) != (count := parameter_count(slide.scene)):
        raise InputError(f"{name} has a θ of {len(theta)} numbers, but the model has {count}.")
    if not all(abs(value) <= _LARGEST_NUMBER for value in theta):
        raise InputError(f"{name} must have a θ within ±1e100.")
