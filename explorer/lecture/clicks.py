"""What a slide shows after each click. The stage and the exports both follow it."""

from typing import NamedTuple

from explorer.lecture.slides import Slide


class Stop(NamedTuple):
    step: int
    revealed: bool = True  # False while a question hides the path and the verdict
    clicks: int = 0  # since the run's end; callouts appear by this
    played: bool = False  # the run plays up to here


def stops(slide: Slide, length: int) -> list[Stop]:
    """As the slide opens, and after each click, for a run of this length."""
    first, last = slide.steps(length)
    found = [Stop(first, not slide.ask)]
    if slide.motion == "step":
        found += map(Stop, range(first + 1, last + 1))
    elif last > first:
        found.append(Stop(last, played=True))
    if not found[-1].revealed:
        found.append(Stop(last))
    later = sorted({callout.click for callout in slide.callouts} - {0})
    return found + [Stop(last, clicks=click) for click in later]
